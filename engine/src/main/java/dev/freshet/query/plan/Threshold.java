package dev.freshet.query.plan;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Selection;
import dev.freshet.value.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value that a test allows no row of a column to be below, or else above.
 *
 * @param usage what the value depends on
 */
public record Threshold(int column, boolean isLeast, Operand value, ExpressionInputs usage) {
  /** Present if the value is the same for all rows. */
  public Optional<Narrowing> narrowing() {
    return usage.isFixed() && !usage.usesOuter()
        ? Optional.of(over(RowOperations.of(Execution.NO_ROW), value))
        : Optional.empty();
  }

  /**
   * To the rows that pass for any of some others, from each of which an operand gives the value.
   */
  public Narrowing over(List<@Nullable Object[]> others, Operand valueOfOther) {
    Comparator<Object> order = Values::compare;
    return new Narrowing(
        List.of(column),
        (slots, _, execution) ->
            Optional.of(
                others.stream()
                    .flatMap(row -> Stream.ofNullable(valueOfOther.evaluate(row, execution)))
                    .min(isLeast ? order : order.reversed())
                    .<Selection>map(loosest -> new Selection.Beyond(slots[0], loosest, isLeast))
                    .orElse(Selection.NONE)),
        false);
  }
}
