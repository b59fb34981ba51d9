package dev.freshet.query.plan;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import dev.freshet.sql.tree.Query;
import java.util.List;

/**
 * Lets a value that cannot be computed travel in its row's place, as the error itself, so that a
 * table which logs errors can set just that row aside. It travels only while nothing looks at it:
 * through plain columns, UNION ALL, LIMIT and a sort by other columns.
 */
public final class LateFailures {
  private LateFailures() {}

  /** The same rows, whose columns must be read through {@link #raising}. */
  public static Plan of(Plan plan) {
    return switch (plan) {
      case Project(Plan input, List<Operand> values) ->
          new Project(
              values.stream().allMatch(value -> isPlain(value) || value.isConstant())
                  ? of(input)
                  : input,
              values.stream().map(LateFailures::keeping).toList());
      case SetOperation(Query.SetOperator operator, Plan left, Plan right)
          when operator == Query.SetOperator.UNION_ALL ->
          new SetOperation(operator, of(left), of(right));
      case Limit(Plan input, Operand count, Operand offset) -> new Limit(of(input), count, offset);
      case Sort(Plan input, List<Sort.Key> keys)
          when keys.stream().allMatch(key -> isPlain(key.value())) ->
          new Sort(
              of(input),
              keys.stream()
                  .map(
                      key -> new Sort.Key(raising(key.value()), key.descending(), key.nullsFirst()))
                  .toList());
      case SharedRows shared when shared.repeatable() -> of(shared.source());
      default -> plan;
    };
  }

  /** A column that fails where its value did. */
  public static Operand raising(Operand column) {
    return new Operand(
        column.type(),
        (row, environment) -> {
          Object value = column.evaluate(row, environment);
          if (value instanceof SqlException failure) {
            throw failure;
          }
          return value;
        },
        column.described());
  }

  private static Operand keeping(Operand value) {
    return isPlain(value) || value.isConstant()
        ? value
        : new Operand(
            value.type(),
            (row, environment) -> {
              try {
                return value.evaluate(row, environment);
              } catch (SqlException failure) {
                failure.requireSnowflakes();
                return failure;
              }
            });
  }

  private static boolean isPlain(Operand value) {
    return value.evaluator() instanceof Operand.Slot;
  }
}
