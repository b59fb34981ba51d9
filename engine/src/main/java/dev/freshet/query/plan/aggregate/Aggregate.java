package dev.freshet.query.plan.aggregate;

import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.IncrementalPlan;
import dev.freshet.query.plan.Narrowing;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.scan.TableScan;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.SelectedRows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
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

  /**
   * The lowest or the highest value of a table's column is found from the bounds of its segments.
   */
  public Optional<Plan> ofExtreme(boolean highest) {
    List<Operand> arguments =
        calls.size() == 1 ? calls.firstEntry().getValue().function().arguments() : List.of();
    if (!keys.isEmpty()
        || !(input instanceof TableScan)
        || arguments.size() != 1
        || !(arguments.getFirst().evaluator() instanceof Operand.Slot(int column))) {
      return Optional.empty();
    }
    Narrowing.Rule rule =
        (slots, table, execution) ->
            execution.tracer() == null
                ? Optional.of(SelectedRows.extreme(table, slots[0], highest))
                : Optional.empty();
    return Optional.of(
        new Aggregate(
            input.narrowedBy(new Narrowing(List.of(column), rule, false)),
            keys,
            sets,
            calls,
            width));
  }

  @Override
  public Optional<Follower> follower(FollowedTables tables) {
    if (sets.size() != 1
        || !calls.values().stream()
            .allMatch(call -> call.order().isEmpty() && call.start().ignoresOrder())) {
      return Optional.empty();
    }
    return input
        .follower(tables)
        .map(rows -> {
          var groups = new Groups(this, sets.getFirst());
          input.forEach(tables.now(), batch -> groups.addAll(batch, tables.now()));
          return () -> rows.next().flatMap(delta -> groups.change(delta.net(), tables.now()));
        });
  }

  private static Plan held(List<@Nullable Object[]> rows) {
    return _ -> rows;
  }
}
