package dev.freshet.query.plan.join;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.Lookup;
import dev.freshet.query.plan.Narrowing;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.plan.Threshold;
import dev.freshet.query.run.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One side of a join, with what the join's conditions ask of it.
 *
 * @param offset where its columns start in the joined row
 * @param keys what its rows are matched by
 * @param thresholds those on its columns whose values come from the other side
 */
record JoinSide(Plan plan, int offset, int width, List<Operand> keys, List<Threshold> thresholds) {
  /** A side whose unmatched rows are kept cannot be narrowed. */
  static JoinSide of(
      Join.Input input,
      int offset,
      boolean keepsUnmatched,
      List<Operand> keys,
      List<Conjunct> conditions) {
    int end = offset + input.width();
    Plan plan = input.plan();
    List<Threshold> thresholds = new ArrayList<>();
    for (Conjunct condition : keepsUnmatched ? List.<Conjunct>of() : conditions) {
      for (Narrowing narrowing : condition.narrowings()) {
        plan = narrowing.within(offset, input.width()).map(plan::narrowedBy).orElse(plan);
      }
      for (Threshold threshold : condition.thresholds()) {
        if (threshold.column() >= offset
            && threshold.column() < end
            && (threshold.usage().isWithin(0, offset)
                || threshold.usage().isWithin(end, Integer.MAX_VALUE))) {
          thresholds.add(threshold);
        }
      }
    }
    return new JoinSide(
        plan,
        offset,
        input.width(),
        keys.stream().map(key -> alone(key, offset)).toList(),
        thresholds);
  }

  /** Whether the other side's rows could spare it much reading. */
  boolean isLargeWithThresholds() {
    return !thresholds.isEmpty() && plan.indexedRows() >= Narrowing.FEWEST_ROWS;
  }

  /** Its plan, narrowed by its thresholds to what may match some rows of the other side. */
  Plan near(List<@Nullable Object[]> rows, JoinSide other) {
    Plan narrowed = plan;
    for (Threshold threshold : isLargeWithThresholds() ? thresholds : List.<Threshold>of()) {
      narrowed =
          narrowed.narrowedBy(
              threshold
                  .over(rows, alone(threshold.value(), other.offset))
                  .within(offset, width)
                  .orElseThrow());
    }
    return narrowed;
  }

  /** Its plan, narrowed by those keys that are plain columns to what may match a few rows. */
  Plan matching(List<@Nullable Object[]> rows, JoinSide other) {
    List<Operand> own = new ArrayList<>();
    List<Operand> theirs = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      if (keys.get(i).evaluator() instanceof Operand.Slot) {
        own.add(keys.get(i));
        theirs.add(other.keys.get(i));
      }
    }
    return Narrowing.toKeys(
            own, true, (_, execution) -> Optional.of(Narrowing.keysOf(rows, theirs, execution)))
        .map(plan::narrowedBy)
        .orElse(plan);
  }

  /** Finds the rows of a plan for this side by its keys. Without keys, every row is found. */
  Lookup lookupIn(Plan rows, Execution execution) {
    if (!keys.isEmpty()) {
      return rows.lookup(execution, keys);
    }
    List<@Nullable Object[]> all = rows.rows(execution);
    return _ -> all;
  }

  /** An operand that was bound to the joined row, made to read a row of one side alone. */
  private static Operand alone(Operand operand, int offset) {
    if (offset == 0) {
      return operand;
    } else if (operand.evaluator() instanceof Operand.Slot(int index)) {
      return Operand.slot(operand.type(), index - offset);
    }
    @Nullable Object[] padding = new Object[offset];
    return new Operand(
        operand.type(),
        (row, environment) -> operand.evaluate(RowOperations.concat(padding, row), environment));
  }
}
