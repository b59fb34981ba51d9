package dev.freshet.query.plan.aggregate;

import static java.util.Objects.requireNonNull;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.IncrementalPlan;
import dev.freshet.query.plan.OperatorState;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.plan.Sort;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Keys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code QUALIFY ROW_NUMBER() OVER (...) = 1}, in one pass and without sorting. As with the window,
 * a tie goes to the earlier row, and the rows keep their order.
 */
public record FirstOfEach(Plan input, Window.Call call, int width) implements Plan {
  private static final class Leader {
    Sort.Keyed keyed;
    long place;

    Leader(Sort.Keyed keyed, long place) {
      this.keyed = keyed;
      this.place = place;
    }
  }

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    var leaders = new Leaders();
    long[] seen = {0};
    input.forEach(
        execution,
        batch -> {
          for (@Nullable Object[] row : batch) {
            leaders.append(seen[0]++, row, execution);
          }
        });
    return leaders.rows(execution);
  }

  /** The same, {@link IncrementalPlan} if it can be. */
  public Plan keptUp() {
    return IncrementalPlan.orPlain(this, input, Leaders::new);
  }

  private final class Leaders implements OperatorState {
    private final List<Operand> order = call.order().stream().map(Sort.Key::value).toList();
    private final Map<@Nullable Object, Leader> byKey = new HashMap<>();

    @Override
    public void append(long id, @Nullable Object[] row, Execution execution) {
      Object key = keyOf(row, execution);
      var keyed = new Sort.Keyed(row, RowOperations.evaluate(order, row, execution));
      Leader leader = byKey.get(key);
      if (leader == null) {
        byKey.put(key, new Leader(keyed, id));
        return;
      }
      int rank = Sort.compare(call.order(), keyed, leader.keyed);
      if (rank < 0 || (rank == 0 && id < leader.place)) {
        leader.keyed = keyed;
        leader.place = id;
      }
    }

    /** The runners-up are not kept, so a leader cannot change. */
    @Override
    public boolean replace(
        long id,
        @Nullable Object @Nullable [] before,
        @Nullable Object @Nullable [] after,
        Execution execution) {
      if (before != null && requireNonNull(byKey.get(keyOf(before, execution))).place == id) {
        return false;
      }
      if (after != null) {
        append(id, after, execution);
      }
      return true;
    }

    @Override
    public int size() {
      return byKey.size();
    }

    @Override
    public List<@Nullable Object[]> rows(Execution execution) {
      List<Leader> sorted = new ArrayList<>(byKey.values());
      sorted.sort(Comparator.comparingLong(leader -> leader.place));
      List<@Nullable Object[]> rows = new ArrayList<>(sorted.size());
      for (Leader leader : sorted) {
        @Nullable Object[] row =
            execution.carry(leader.keyed.row(), RowOperations.resized(leader.keyed.row(), width));
        row[call.slot()] = 1L;
        rows.add(row);
      }
      return rows;
    }

    private @Nullable Object keyOf(@Nullable Object[] row, Execution execution) {
      return Keys.forGrouping(RowOperations.evaluate(call.partitionBy(), row, execution));
    }
  }
}
