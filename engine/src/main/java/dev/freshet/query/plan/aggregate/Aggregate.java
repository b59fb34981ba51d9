package dev.freshet.query.plan.aggregate;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.IncrementalPlan;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.run.Execution;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * GROUP BY. An output row has the keys, then the set of keys that it was grouped by (for GROUPING),
 * and each aggregate in the slot that it was given.
 */
public record Aggregate(
    Plan input,
    List<Operand> keys,
    List<BitSet> sets,
    SortedMap<Integer, AggregateCall> calls,
    int width)
    implements Plan {
  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    Plan inputRows = sets.size() == 1 ? input : held(input.rows(execution));
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (BitSet set : sets) {
      var groups = new Groups(this, set);
      inputRows.forEach(execution, batch -> groups.addAll(batch, execution));
      rows.addAll(groups.rows(execution));
    }
    return rows;
  }

  /** The same, {@link IncrementalPlan} if it can be. */
  public Plan keptUp() {
    return sets.size() == 1 && calls.values().stream().allMatch(call -> call.order().isEmpty())
        ? IncrementalPlan.orPlain(this, input, () -> new Groups(this, sets.getFirst()))
        : this;
  }

  private static Plan held(List<@Nullable Object[]> rows) {
    return _ -> rows;
  }
}
