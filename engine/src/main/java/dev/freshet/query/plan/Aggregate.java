package dev.freshet.query.plan;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Keys;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  private record Group(@Nullable Object[] keys, AggregateCall.Running[] aggregates) {}

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    Plan inputRows = sets.size() == 1 ? input : held(input.rows(execution));
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (BitSet set : sets) {
      for (Group group : groups(inputRows, set, execution)) {
        @Nullable Object[] row = execution.carry(group.keys(), Rows.resized(group.keys(), width));
        row[keys.size()] = set;
        int next = 0;
        for (int slot : calls.keySet()) {
          row[slot] = group.aggregates()[next++].result();
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private static Plan held(List<@Nullable Object[]> rows) {
    return _ -> rows;
  }

  private Collection<Group> groups(Plan rows, BitSet set, Execution execution) {
    Map<@Nullable Object, Group> groups = new LinkedHashMap<>();
    @Nullable Object[] values = new Object[keys.size()];
    Group only = set.isEmpty() ? newGroup(values, execution) : null;
    rows.forEach(
        execution,
        batch -> {
          Group[] owners = new Group[batch.size()];
          for (int i = 0; i < owners.length; i++) {
            owners[i] = only != null ? only : groupOf(batch.get(i), set, values, groups, execution);
            execution.carry(batch.get(i), owners[i].keys());
          }
          for (int call = 0; call < calls.size(); call++) {
            for (int i = 0; i < owners.length; i++) {
              owners[i].aggregates()[call].add(batch.get(i));
            }
          }
        });
    return only != null ? List.of(only) : groups.values();
  }

  /** The values are only room to work in, so that a row of a known group makes no garbage. */
  private Group groupOf(
      @Nullable Object[] row,
      BitSet set,
      @Nullable Object[] values,
      Map<@Nullable Object, Group> groups,
      Execution execution) {
    for (int i = 0; i < values.length; i++) {
      values[i] = set.get(i) ? keys.get(i).evaluate(row, execution) : null;
    }
    Object key = Keys.forGrouping(values);
    Group group = groups.get(key);
    if (group == null) {
      group = newGroup(values.clone(), execution);
      groups.put(key, group);
    }
    return group;
  }

  private Group newGroup(@Nullable Object[] values, Execution execution) {
    var aggregates = new AggregateCall.Running[calls.size()];
    int next = 0;
    for (AggregateCall call : calls.values()) {
      aggregates[next++] = call.start(execution);
    }
    return new Group(values, aggregates);
  }
}
