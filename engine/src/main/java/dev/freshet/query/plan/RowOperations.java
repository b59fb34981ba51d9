package dev.freshet.query.plan;

import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.TypedValue;
import dev.freshet.storage.Keys;
import dev.freshet.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Small operations on rows that many operators share. */
public final class RowOperations {
  private RowOperations() {}

  public static List<@Nullable Object[]> of(@Nullable Object[] row) {
    List<@Nullable Object[]> rows = new ArrayList<>(1);
    rows.add(row);
    return rows;
  }

  public static @Nullable Object[] evaluate(
      List<Operand> operands, @Nullable Object[] row, Environment environment) {
    @Nullable Object[] values = new Object[operands.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = operands.get(i).evaluate(row, environment);
    }
    return values;
  }

  public static List<TypedValue> typedValues(
      List<Operand> operands, @Nullable Object[] row, Environment environment) {
    return operands.stream()
        .map(operand -> new TypedValue(operand.type(), operand.evaluate(row, environment)))
        .toList();
  }

  /** The key that a row matches others by, or null if part of it is NULL. */
  public static @Nullable Object matchKey(
      List<Operand> keys, @Nullable Object[] row, Environment environment) {
    return keys.size() == 1
        ? Values.key(keys.getFirst().evaluate(row, environment))
        : Keys.forMatching(evaluate(keys, row, environment));
  }

  public static boolean holds(Operand test, @Nullable Object[] row, Environment environment) {
    return test.evaluate(row, environment) instanceof Boolean truth && truth;
  }

  public static boolean allHold(
      List<Operand> tests, @Nullable Object[] row, Environment environment) {
    for (int i = 0; i < tests.size(); i++) {
      if (!holds(tests.get(i), row, environment)) {
        return false;
      }
    }
    return true;
  }

  public static @Nullable Object[] resized(@Nullable Object[] row, int width) {
    @Nullable Object[] copy = new Object[width];
    System.arraycopy(row, 0, copy, 0, Math.min(width, row.length));
    return copy;
  }

  public static @Nullable Object[] concat(@Nullable Object[] left, @Nullable Object[] right) {
    @Nullable Object[] both = resized(left, left.length + right.length);
    System.arraycopy(right, 0, both, left.length, right.length);
    return both;
  }
}
