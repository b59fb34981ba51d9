package dev.freshet.query.plan;

import dev.freshet.query.expr.Operand;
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
    List<Operand> order = call.order().stream().map(Sort.Key::value).toList();
    Map<@Nullable Object, Leader> leaders = new HashMap<>();
    long[] seen = {0};
    input.forEach(
        execution,
        batch -> {
          for (@Nullable Object[] row : batch) {
            Object key = Keys.forGrouping(Rows.evaluate(call.partitionBy(), row, execution));
            var keyed = new Sort.Keyed(row, Rows.evaluate(order, row, execution));
            Leader leader = leaders.get(key);
            if (leader == null) {
              leaders.put(key, new Leader(keyed, seen[0]));
            } else if (Sort.compare(call.order(), keyed, leader.keyed) < 0) {
              leader.keyed = keyed;
              leader.place = seen[0];
            }
            seen[0]++;
          }
        });
    List<Leader> sorted = new ArrayList<>(leaders.values());
    sorted.sort(Comparator.comparingLong(leader -> leader.place));
    List<@Nullable Object[]> rows = new ArrayList<>(sorted.size());
    for (Leader leader : sorted) {
      @Nullable Object[] row =
          execution.carry(leader.keyed.row(), Rows.resized(leader.keyed.row(), width));
      row[call.slot()] = 1L;
      rows.add(row);
    }
    return rows;
  }
}
