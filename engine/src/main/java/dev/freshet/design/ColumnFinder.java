package dev.freshet.design;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.ingest.FileRegister;
import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the columns of an object from the text alone, so that it works on a draft. */
final class ColumnFinder {
  private static final int DEEPEST_CHAIN = 50;

  private final Design design;
  private final Map<ObjectId, List<TableColumn>> known = new HashMap<>();
  private int depth;

  private record Input(String name, List<TableColumn> columns) {}

  ColumnFinder(Design design) {
    this.design = design;
  }

  List<TableColumn> of(ObjectId id) {
    DesignObject object = design.find(id).orElse(null);
    if (object == null || depth > DEEPEST_CHAIN || known.containsKey(id)) {
      return known.getOrDefault(id, List.of());
    }
    // A view that reads itself finds this.
    known.put(id, List.of());
    depth++;
    Scope scope = object.scope();
    List<TableColumn> columns =
        switch (object.definition()) {
          case Create.Plain _ when object.kind() == ObjectKind.STAGE ->
              FileRegister.directoryColumns().stream()
                  .map(column ->
                      new TableColumn(
                          column.name(),
                          column.type().toString().replaceFirst("\\(.*", ""),
                          false,
                          column.slot() == 0))
                  .toList();
          case Create.Table table when object.kind() == ObjectKind.EXTERNAL_TABLE ->
              Stream.concat(
                      Stream.of(new TableColumn("VALUE", "VARIANT", false, false)),
                      declared(table).stream())
                  .toList();
          case Create.Table table when table.like() != null ->
              of(scope.resolve(ObjectKind.TABLE, table.like()));
          case Create.Table table when table.columns().isEmpty() && table.query() != null ->
              of(
                  table.query(),
                  object.kind() == ObjectKind.TABLE ? scope : object.innerScope(),
                  Map.of());
          case Create.Table table -> declared(table);
          case Create.View view ->
              renamed(of(view.query(), object.innerScope(), Map.of()), view.columns());
          case Create.ChangeStream stream ->
              of(scope.resolve(stream.sourceKind(), stream.source()));
          case Create.Clone clone -> of(scope.resolve(object.kind(), clone.source()));
          default -> List.of();
        };
    depth--;
    known.put(id, columns);
    return columns;
  }

  private List<TableColumn> declared(Create.Table table) {
    List<String> key =
        table.constraints().stream()
            .filter(
                c -> c.kind() == Constraint.Kind.PRIMARY_KEY || c.kind() == Constraint.Kind.UNIQUE)
            .min(Comparator.comparing(Constraint::kind))
            .map(c -> c.columns().stream().map(Identifier::text).toList())
            .orElse(List.of());
    return table.columns().stream()
        .map(c ->
            new TableColumn(
                c.name().text(),
                c.type() == null ? "" : c.type().span().text(),
                c.notNull(),
                key.contains(c.name().text())))
        .toList();
  }

  private static List<TableColumn> renamed(List<TableColumn> columns, List<Identifier> names) {
    if (names.isEmpty()) {
      return columns;
    }
    return IntStream.range(0, names.size())
        .mapToObj(
            i -> named(names.get(i).text(), names.size() == columns.size() ? columns.get(i) : null))
        .toList();
  }

  private static TableColumn named(String name, @Nullable TableColumn origin) {
    return new TableColumn(name, origin == null ? "" : origin.type(), false, false);
  }

  List<TableColumn> of(Query query, Scope scope, Map<String, List<TableColumn>> ctes) {
    return switch (query) {
      case Query.SetOperation operation -> of(operation.left(), scope, ctes);
      case Query.Ordered ordered -> of(ordered.query(), scope, ctes);
      case Query.Values _ -> List.of();
      case Query.With with -> {
        Map<String, List<TableColumn>> visible = new HashMap<>(ctes);
        with.ctes()
            .forEach(cte ->
                visible.put(
                    cte.name().text(), renamed(of(cte.query(), scope, visible), cte.columns())));
        yield of(with.body(), scope, visible);
      }
      case Query.Select select -> {
        List<Input> inputs = inputs(select.from(), scope, ctes);
        yield select.items().stream().flatMap(item -> item(item, inputs)).toList();
      }
    };
  }

  private List<Input> inputs(
      @Nullable Relation relation, Scope scope, Map<String, List<TableColumn>> ctes) {
    return switch (relation) {
      case Relation.Table table -> {
        List<TableColumn> cte = ctes.get(table.name().toString());
        yield input(
            table.name().last(),
            cte == null ? of(scope.resolve(ObjectKind.TABLE, table.name())) : cte,
            table.alias());
      }
      case Relation.Derived derived -> input("", of(derived.query(), scope, ctes), derived.alias());
      case Relation.Boundary boundary -> inputs(boundary.input(), scope, ctes);
      case Relation.Sample sample -> inputs(sample.input(), scope, ctes);
      case Relation.Join join ->
          Stream.concat(
                  inputs(join.left(), scope, ctes).stream(),
                  inputs(join.right(), scope, ctes).stream())
              .toList();
      case null, default -> List.of();
    };
  }

  private static List<Input> input(
      String name, List<TableColumn> columns, Relation.@Nullable Alias alias) {
    return List.of(
        alias == null
            ? new Input(name, columns)
            : new Input(alias.name().text(), renamed(columns, alias.columns())));
  }

  private static Stream<TableColumn> item(Query.Item item, List<Input> inputs) {
    String alias = item.alias() == null ? null : item.alias().text();
    return switch (item.expr()) {
      case Expr.Star star -> expand(star, inputs);
      case Expr.Column(Name name, _) -> {
        String qualifier =
            name.parts().size() > 1 ? name.texts().get(name.parts().size() - 2) : null;
        TableColumn origin =
            visible(inputs, qualifier)
                .filter(c -> c.name().equals(name.last()))
                .findFirst()
                .orElse(null);
        yield Stream.of(named(requireNonNullElse(alias, name.last()), origin));
      }
      case Expr expr -> {
        String type = expr instanceof Expr.Cast cast ? cast.type().span().text() : "";
        yield Stream.of(
            new TableColumn(
                requireNonNullElse(alias, expr.span().text().toUpperCase(Locale.ROOT)),
                type,
                false,
                false));
      }
    };
  }

  private static Stream<TableColumn> expand(Expr.Star star, List<Input> inputs) {
    Set<String> passed = star.exclude().stream().map(Identifier::text).collect(Collectors.toSet());
    Map<String, String> renames = new HashMap<>();
    star.rename().forEach(rename -> renames.put(rename.from().text(), rename.to().text()));
    return visible(inputs, star.qualifier() == null ? null : star.qualifier().last())
        .filter(column -> passed.add(column.name()))
        .map(column -> named(renames.getOrDefault(column.name(), column.name()), column));
  }

  private static Stream<TableColumn> visible(List<Input> inputs, @Nullable String qualifier) {
    return inputs.stream()
        .filter(input -> qualifier == null || input.name().equals(qualifier))
        .flatMap(input -> input.columns().stream());
  }
}
