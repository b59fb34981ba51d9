package dev.freshet.query.plan.join;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.sql.tree.Expr;
import dev.freshet.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * ASOF JOIN: each left row with the nearest right row that has the same keys, or else with NULLs.
 * All operands read a joined row.
 *
 * @param operator how the left time must compare with the right one
 */
public record AsOfJoin(Input left, Input right, Expr.Operator operator) implements Plan {
  /** One side, with what it is matched by. */
  public record Input(Join.Input rows, List<Operand> keys, Operand time) {}

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    Map<Object, NavigableMap<Object, @Nullable Object[]>> byKey = new HashMap<>();
    @Nullable Object[] noLeft = new Object[left.rows().width()];
    for (@Nullable Object[] row : right.rows().plan().rows(execution)) {
      @Nullable Object[] joined = RowOperations.concat(noLeft, row);
      Object key = RowOperations.matchKey(right.keys(), joined, execution);
      Object time = right.time().evaluate(joined, execution);
      if (key != null && time != null) {
        byKey.computeIfAbsent(key, _ -> new TreeMap<>(Values::compare)).put(time, row);
      }
    }
    List<@Nullable Object[]> result = new ArrayList<>();
    for (@Nullable Object[] row : left.rows().plan().rows(execution)) {
      NavigableMap<Object, @Nullable Object[]> candidates =
          byKey.get(RowOperations.matchKey(left.keys(), row, execution));
      Object time = left.time().evaluate(row, execution);
      Map.Entry<Object, @Nullable Object[]> nearest =
          candidates == null || time == null ? null : nearest(candidates, time);
      @Nullable Object[] joined =
          nearest == null
              ? RowOperations.resized(row, row.length + right.rows().width())
              : execution.carry(nearest.getValue(), RowOperations.concat(row, nearest.getValue()));
      result.add(execution.carry(row, joined));
    }
    return result;
  }

  private Map.@Nullable Entry<Object, @Nullable Object[]> nearest(
      NavigableMap<Object, @Nullable Object[]> byTime, Object time) {
    return switch (operator) {
      case GREATER_OR_EQUAL -> byTime.floorEntry(time);
      case GREATER -> byTime.lowerEntry(time);
      case LESS_OR_EQUAL -> byTime.ceilingEntry(time);
      default -> byTime.higherEntry(time);
    };
  }
}
