package dev.freshet.query.bind.expression;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.plan.join.HierarchyWalk;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the operators that read a row's ancestors in a query with CONNECT BY. */
public final class HierarchyOperators {
  private static final String PRIOR = "PRIOR";
  private static final String ROOT = "CONNECT_BY_ROOT";
  public static final String PATH = "SYS_CONNECT_BY_PATH";

  /** The name of the field that holds a row's parent. No identifier is empty, so none means it. */
  public static final String PARENT = "";

  private HierarchyOperators() {}

  public static boolean isOperator(String name) {
    return name.equals(PRIOR) || name.equals(ROOT) || name.equals(PATH);
  }

  /** PRIOR, CONNECT_BY_ROOT or SYS_CONNECT_BY_PATH. */
  static Operand operator(String name, Expr.Call call, ExpressionBinder binder) {
    Field link = binder.scope().find(List.of(PARENT));
    int arity = name.equals(PATH) ? 2 : 1;
    if (link == null) {
      throw ErrorCode.COMPILATION.error(name + " can only stand in a query with CONNECT BY.");
    } else if (call.arguments().size() != arity) {
      throw ErrorCode.ARGUMENT_TYPES.error(
          name + " takes " + (arity == 1 ? "one argument." : "a value and a separator."));
    } else if (binder.grouping() != null) {
      throw ErrorCode.NOT_GROUPED.error(
          "[" + call.span().text() + "] is not a valid group by expression");
    }
    // Only PRIOR leaves the row's own columns unread, which lets an equality become a lookup.
    ExpressionBinder inner = name.equals(PRIOR) ? binder.atStage(null, null) : binder;
    Operand value = inner.bind(call.arguments().getFirst().value());
    binder.usage().addAllButSlots(inner.usage());
    int width = link.slot() - 1;
    binder.usage().addSlot(link.slot());
    if (!name.equals(PRIOR)) {
      binder.usage().addSlot(width);
    }
    if (name.equals(PATH)) {
      return path(value, binder.bind(call.arguments().getLast().value()), width);
    } else if (name.equals(ROOT)) {
      return new Operand(
          value.type(),
          (row, environment) -> value.evaluate(ancestry(row, width).getFirst(), environment));
    }
    return new Operand(
        value.type(),
        (row, environment) -> {
          @Nullable Object[] parent = HierarchyWalk.parentOf(row, width);
          return parent == null ? null : value.evaluate(parent, environment);
        });
  }

  private static Operand path(Operand value, Operand separator, int width) {
    Operand piece =
        Operators.binary(
            Expr.Operator.CONCAT,
            Coercions.cast(separator, SqlType.TEXT),
            Coercions.cast(value, SqlType.TEXT));
    return new Operand(
        SqlType.TEXT,
        (row, environment) -> {
          var path = new StringBuilder();
          for (@Nullable Object[] ancestor : ancestry(row, width)) {
            if (!(piece.evaluate(ancestor, environment) instanceof String text)) {
              return null;
            }
            path.append(text);
          }
          return path.toString();
        });
  }

  /** The rows from the root down to this one. */
  private static List<@Nullable Object[]> ancestry(@Nullable Object[] row, int width) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (@Nullable Object[] next = row; next != null; next = HierarchyWalk.parentOf(next, width)) {
      rows.add(next);
    }
    return rows.reversed();
  }
}
