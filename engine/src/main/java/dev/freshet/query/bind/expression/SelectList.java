package dev.freshet.query.bind.expression;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.NamePatterns;
import dev.freshet.catalog.Resolver;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Turns select items into named outputs, with their stars expanded. */
public final class SelectList {
  private SelectList() {}

  /** A column of a SELECT's result. */
  public sealed interface Output {
    String name();

    Operand bind(ExpressionBinder binder);

    String fingerprint(ExpressionBinder binder);
  }

  /** An expression, which sees the aliases of some select items. */
  public record Computed(String name, Expr expr, List<Query.Item> aliases) implements Output {
    @Override
    public Operand bind(ExpressionBinder binder) {
      return binder.seeing(aliases).bind(expr);
    }

    @Override
    public String fingerprint(ExpressionBinder binder) {
      return Fingerprints.of(expr, binder.seeing(aliases));
    }
  }

  /** A column that a star stands for. */
  public record Copied(String name, Field field) implements Output {
    @Override
    public Operand bind(ExpressionBinder binder) {
      return binder.field(field);
    }

    @Override
    public String fingerprint(ExpressionBinder binder) {
      return Fingerprints.of(field);
    }
  }

  public static List<Output> of(List<Query.Item> items, ColumnScope scope) {
    List<Output> outputs = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      Query.Item item = items.get(i);
      if (item.expr() instanceof Expr.Star star) {
        outputs.addAll(expand(star, scope, items.subList(0, i)));
      } else {
        outputs.add(new Computed(nameOf(item), item.expr(), items.subList(0, i)));
      }
    }
    return outputs;
  }

  /** The aliases are those that a REPLACE may name. */
  static List<Output> expand(Expr.Star star, ColumnScope scope, List<Query.Item> aliases) {
    Name qualifier = star.qualifier();
    List<Field> fields = scope.visible(qualifier == null ? List.of() : qualifier.texts());
    if (qualifier != null && fields.isEmpty()) {
      throw Resolver.missing("Object", qualifier.toString()).at(qualifier.span());
    }
    List<Output> outputs = new ArrayList<>();
    for (Field field : fields) {
      if (star.ilike() == null || NamePatterns.like(star.ilike()).test(field.name())) {
        outputs.add(new Copied(field.name(), field));
      }
    }
    for (Identifier excluded : star.exclude()) {
      outputs.remove(indexOf(excluded, outputs));
    }
    for (Query.Item replacement : star.replace()) {
      Identifier column = requireNonNull(replacement.alias());
      outputs.set(
          indexOf(column, outputs), new Computed(column.text(), replacement.expr(), aliases));
    }
    List<Output> original = List.copyOf(outputs);
    for (Expr.Rename rename : star.rename()) {
      int index = indexOf(rename.from(), original);
      outputs.set(
          index,
          switch (original.get(index)) {
            case Copied copied -> new Copied(rename.to().text(), copied.field());
            case Computed computed ->
                new Computed(rename.to().text(), computed.expr(), computed.aliases());
          });
    }
    if (outputs.isEmpty()) {
      throw ErrorCode.COMPILATION.at(star.span(), "SELECT with no columns");
    }
    return outputs;
  }

  private static int indexOf(Identifier column, List<Output> outputs) {
    List<String> names = outputs.stream().map(Output::name).toList();
    if (!names.contains(column.text())) {
      throw ErrorCode.INVALID_IDENTIFIER
          .at(column.span(), "column '" + column.text() + "' does not exist")
          .suggesting(column.text(), names);
    }
    return names.indexOf(column.text());
  }

  public static String nameOf(Query.Item item) {
    if (item.alias() != null) {
      return item.alias().text();
    }
    return item.expr() instanceof Expr.Column column && column.name().computed() == null
        ? column.name().last()
        : item.expr().span().text().toUpperCase(Locale.ROOT);
  }
}
