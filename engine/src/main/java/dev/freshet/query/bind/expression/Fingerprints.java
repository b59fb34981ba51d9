package dev.freshet.query.bind.expression;

import static java.util.stream.Collectors.joining;

import dev.freshet.query.scope.Field;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.Types;
import java.util.List;

/** Tells when two expressions are the same, however their columns are spelt. */
public final class Fingerprints {
  private Fingerprints() {}

  public static String of(Field field) {
    return "#" + field.slot();
  }

  public static String of(Expr expr, ExpressionBinder binder) {
    binder.context().binding().countPart();
    return switch (expr) {
      case Expr.Column column -> column(column.name(), binder);
      case Expr.Positional positional -> of(binder.positional(positional));
      default ->
          Trees.children(expr).stream()
              .map(child -> of(child, binder))
              .collect(
                  joining(",", expr.getClass().getSimpleName() + "<" + detail(expr) + ">(", ")"));
    };
  }

  private static String column(Name written, ExpressionBinder binder) {
    List<String> name = binder.context().name(written);
    Field field = binder.scope().find(name);
    if (field != null) {
      // An expression that repeats a key or an aggregate is not bound again.
      binder.noteUse(field, ExpressionBinder.lastPartOf(written));
      return of(field);
    }
    int alias = binder.aliasOf(name);
    return alias < 0
        ? name.toString()
        : of(binder.aliases().get(alias).expr(), binder.seeing(binder.aliases().subList(0, alias)));
  }

  /** What sets a node apart from others of its class with the same children. */
  private static String detail(Expr expr) {
    return switch (expr) {
      case Expr.Literal literal -> literal.kind() + Identifiers.literal(literal.text());
      case Expr.Binary binary -> binary.operator().name();
      case Expr.Cast cast ->
          Types.resolve(cast.type().name(), cast.type().arguments()) + "," + cast.lenient();
      case Expr.Case choice -> (choice.operand() == null) + "," + (choice.otherwise() == null);
      case Expr.Call call
          when call.options().over() == null && call.options().withinGroup().isEmpty() ->
          call.function() + "," + call.options().distinct();
      case Expr.Not _, Expr.Negate _, Expr.IsNull _, Expr.Between _, Expr.InList _, Expr.Tuple _ ->
          "";
      default -> expr.span().text();
    };
  }
}
