package dev.freshet.scenario.compare;

import dev.freshet.design.DesignObject;
import dev.freshet.scenario.compare.Shape.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Hierarchy;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which values of a query come from the clock, a sequence or a random function. */
final class Tracer {
  private static final Pattern VARYING_FUNCTION =
      Pattern.compile(
          "CURRENT_(TIMESTAMP|DATE|TIME|SESSION|TRANSACTION)|LOCALTIME(STAMP)?|GETDATE|SYSDATE"
              + "|SYSTIMESTAMP|RANDOM|SEQ[1248]|GETNEXTVAL|LAST_(QUERY_ID|TRANSACTION)"
              + "|SYSTEM\\$(TASK_RUNTIME_INFO|STREAM_GET_TABLE_TIMESTAMP|LAST_CHANGE_COMMIT_TIME)");
  private static final Set<String> COUNTED_NAMES =
      Set.of(
          "NEXTVAL",
          "SQLID",
          "METADATA$ROW_ID",
          "METADATA$FILE_LAST_MODIFIED",
          "METADATA$START_SCAN_TIME");

  private final VaryingColumns known;
  private final DesignObject owner;
  private final Map<String, Shape> ctes = new HashMap<>();

  Tracer(VaryingColumns known, DesignObject owner) {
    this.known = known;
    this.owner = owner;
  }

  boolean varies(Expr expr, List<Shape> scope) {
    boolean itself =
        switch (expr) {
          case Expr.Column column -> varies(column.name(), scope);
          case Expr.Bind bind -> known.variableVaries(owner, bind.name());
          case Expr.SessionVariable variable -> known.sharedVaries("$" + variable.name());
          case Expr.Positional at ->
              scope.stream().anyMatch(shape -> shape.varies(at.position() - 1));
          case Expr.Star star -> expand(star, scope).anyVaries();
          case Expr.Subquery subquery -> of(subquery.query(), scope).anyVaries();
          case Expr.Call call -> varies(call);
          default -> false;
        };
    boolean counts = expr instanceof Expr.Call call && call.function().last().equals("COUNT");
    return itself
        || (!counts && Trees.children(expr).stream().anyMatch(child -> varies(child, scope)));
  }

  private boolean varies(Expr.Call call) {
    String name = call.function().last();
    return VARYING_FUNCTION.matcher(name).matches()
        || (name.equals("UUID_STRING") && call.arguments().isEmpty())
        || known.resultVaries(call.function());
  }

  private boolean varies(Name column, List<Shape> scope) {
    List<String> parts = column.texts();
    String name = column.last();
    if (COUNTED_NAMES.contains(name)) {
      return true;
    }
    String qualifier = parts.size() > 1 ? parts.get(parts.size() - 2) : null;
    List<Shape> candidates =
        scope.stream()
            .filter(shape -> qualifier == null || shape.alias().equals(qualifier))
            .toList();
    return candidates.stream()
        .flatMap(shape -> shape.field(name).stream())
        .findFirst()
        .map(Field::varies)
        .orElseGet(() ->
            candidates.stream().anyMatch(Shape::othersVary)
                || (qualifier == null
                    ? known.variableVaries(owner, name)
                    : known.rowsOf(owner, qualifier).varies(name)));
  }

  Shape of(Query query, List<Shape> outer) {
    return switch (query) {
      case Query.Select select -> select(select, outer);
      case Query.Ordered ordered -> of(ordered.query(), outer);
      case Query.SetOperation both ->
          union(of(both.left(), outer), of(both.right(), outer), both.byName());
      case Query.With with -> {
        with.ctes()
            .forEach(
                cte -> ctes.put(cte.name().text(), of(cte.query(), outer).as("", cte.columns())));
        yield of(with.body(), outer);
      }
      case Query.Values values ->
          values.rows().stream()
              .map(row -> row(row, outer))
              .reduce((first, second) -> union(first, second, false))
              .orElse(Shape.UNKNOWN);
    };
  }

  Shape row(List<Expr> values, List<Shape> scope) {
    return new Shape(
        "",
        IntStream.range(0, values.size())
            .mapToObj(i -> new Field("COLUMN" + (i + 1), varies(values.get(i), scope)))
            .toList(),
        false);
  }

  private static Shape union(Shape left, Shape right, boolean byName) {
    List<Field> fields = new ArrayList<>();
    for (Field field : left.fields()) {
      boolean other = byName ? right.varies(field.name()) : right.varies(fields.size());
      fields.add(new Field(field.name(), field.varies() || other));
    }
    if (byName) {
      right.fields().stream()
          .filter(field -> left.field(field.name()).isEmpty())
          .forEach(fields::add);
    }
    return new Shape("", fields, left.othersVary() || right.othersVary());
  }

  private Shape select(Query.Select select, List<Shape> outer) {
    List<Shape> from = select.from() == null ? List.of() : of(select.from(), outer);
    List<Field> fields = new ArrayList<>();
    boolean othersVary = false;
    for (Query.Item item : select.items()) {
      if (item.expr() instanceof Expr.Star star) {
        Shape all = expand(star, from);
        fields.addAll(withoutJoinKeys(all.fields(), star, select.from()));
        othersVary |= all.othersVary();
      } else {
        List<Shape> scope = concat(concat(from, List.of(new Shape("", fields, false))), outer);
        fields.add(new Field(nameOf(item), varies(item.expr(), scope)));
      }
    }
    return new Shape("", fields, othersVary);
  }

  /** A bare star gives the columns of USING or NATURAL once, and first. */
  private static List<Field> withoutJoinKeys(
      List<Field> all, Expr.Star star, @Nullable Relation from) {
    if (star.qualifier() != null || !(from instanceof Relation.Join join)) {
      return all;
    }
    List<String> names = all.stream().map(Field::name).toList();
    List<String> keys =
        join.natural()
            ? names.stream()
                .filter(name -> Collections.frequency(names, name) > 1)
                .distinct()
                .toList()
            : join.using().stream().map(Identifier::text).filter(names::contains).toList();
    return Stream.concat(
            keys.stream().map(key -> all.get(names.indexOf(key))),
            all.stream().filter(field -> !keys.contains(field.name())))
        .toList();
  }

  private static String nameOf(Query.Item item) {
    if (item.alias() != null) {
      return item.alias().text();
    }
    return item.expr() instanceof Expr.Column column
        ? column.name().last()
        : item.expr().span().text().toUpperCase(Locale.ROOT);
  }

  private Shape expand(Expr.Star star, List<Shape> scope) {
    Name qualifier = star.qualifier();
    List<Shape> shapes =
        scope.stream()
            .filter(shape -> qualifier == null || shape.alias().equals(qualifier.last()))
            .toList();
    return new Shape(
        "",
        shapes.stream()
            .flatMap(shape -> shape.fields().stream())
            .filter(field ->
                star.exclude().stream().noneMatch(name -> name.text().equals(field.name())))
            .map(field -> modified(field, star, scope))
            .toList(),
        shapes.stream().anyMatch(Shape::othersVary));
  }

  private Field modified(Field field, Expr.Star star, List<Shape> scope) {
    return new Field(
        star.rename().stream()
            .filter(rename -> rename.from().text().equals(field.name()))
            .map(rename -> rename.to().text())
            .findFirst()
            .orElse(field.name()),
        star.replace().stream()
            .filter(item -> nameOf(item).equals(field.name()))
            .map(item -> varies(item.expr(), scope))
            .findFirst()
            .orElse(field.varies()));
  }

  List<Shape> of(Relation relation, List<Shape> outer) {
    return switch (relation) {
      case Relation.Table table -> {
        Shape cte = table.name().parts().size() == 1 ? ctes.get(table.name().last()) : null;
        Shape shape = cte != null ? cte : known.shapeOf(table, owner);
        yield aliased(shape.as(table.name().last(), List.of()), table.alias());
      }
      case Relation.Derived derived -> aliased(of(derived.query(), outer), derived.alias());
      case Relation.TableFunction function ->
          aliased(new Shape("", List.of(), varies(function.call(), outer)), function.alias());
      case Relation.Join join -> {
        List<Shape> left = of(join.left(), outer);
        yield concat(left, of(join.right(), concat(left, outer)));
      }
      case Relation.Sample sample -> of(sample.input(), outer);
      case Relation.Boundary boundary -> of(boundary.input(), outer);
      case Hierarchy tree -> of(tree.input(), outer);
      case Relation.Staged _, Relation.Directory _, Relation.Reshaped _, Relation.Unsupported _ ->
          List.of();
    };
  }

  private static List<Shape> aliased(Shape shape, Relation.@Nullable Alias alias) {
    return List.of(alias == null ? shape : shape.as(alias.name().text(), alias.columns()));
  }

  static List<Shape> concat(List<Shape> first, List<Shape> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
