package dev.freshet.query.plan.aggregate;

import dev.freshet.query.delta.Delta;
import dev.freshet.query.plan.OperatorState;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Keys;
import dev.freshet.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The groups of one grouping set, in the order of their first rows. */
final class Groups implements OperatorState {
  private final Aggregate plan;
  private final BitSet set;
  private final Map<@Nullable Object, Group> byKey = new LinkedHashMap<>();

  /** Without keys there is one group, even of no rows. */
  private final @Nullable Group only;

  /** The keys of the row at hand. It is reused, so a row of a known group makes no garbage. */
  private final @Nullable Object[] keys;

  private final class Group {
    final @Nullable Object[] keys = Groups.this.keys.clone();
    final AggregateCall.Running[] aggregates = new AggregateCall.Running[plan.calls().size()];
    long firstId;
    int size;

    Group(long firstId) {
      this.firstId = firstId;
      int next = 0;
      for (AggregateCall call : plan.calls().values()) {
        aggregates[next++] = call.start();
      }
    }

    void add(@Nullable Object[] row, Execution execution) {
      size++;
      for (AggregateCall.Running aggregate : aggregates) {
        aggregate.add(row, execution);
      }
    }

    boolean remove(@Nullable Object[] row, Execution execution) {
      size--;
      return Arrays.stream(aggregates).allMatch(aggregate -> aggregate.remove(row, execution));
    }
  }

  Groups(Aggregate plan, BitSet set) {
    this.plan = plan;
    this.set = set;
    this.keys = new Object[plan.keys().size()];
    this.only = set.isEmpty() ? new Group(0) : null;
  }

  /** Takes rows without their ids, after which only {@link #change} can take any back. */
  void addAll(List<@Nullable Object[]> batch, Execution execution) {
    var owners = new Group[batch.size()];
    for (int i = 0; i < owners.length; i++) {
      owners[i] = open(0, batch.get(i), execution);
      owners[i].size++;
      execution.carry(batch.get(i), owners[i].keys);
    }
    for (int call = 0; call < plan.calls().size(); call++) {
      for (int i = 0; i < owners.length; i++) {
        owners[i].aggregates[call].add(batch.get(i), execution);
      }
    }
  }

  @Override
  public void append(long id, @Nullable Object[] row, Execution execution) {
    open(id, row, execution).add(row, execution);
  }

  /** A group has its place and its keys from its first row, and does not know its second. */
  @Override
  public boolean replace(
      long id,
      @Nullable Object @Nullable [] before,
      @Nullable Object @Nullable [] after,
      Execution execution) {
    Group from = before == null ? null : find(before, execution);
    Group to = after == null ? null : open(id, after, execution);
    if (from != null
        && from.firstId == id
        && (to != from || !Values.identicalRows(keys, from.keys, keys.length))) {
      return from.size == 1 && after == null && byKey.remove(Keys.forGrouping(from.keys), from);
    }
    if (before != null && (from == null || !from.remove(before, execution))) {
      return false;
    }
    if (after != null && to != null) {
      if (!Arrays.stream(to.aggregates).allMatch(AggregateCall.Running::ignoresOrder)) {
        return false;
      } else if (id < to.firstId) {
        to.firstId = id;
        System.arraycopy(keys, 0, to.keys, 0, keys.length);
      }
      to.add(after, execution);
    }
    return true;
  }

  @Override
  public int size() {
    return byKey.size();
  }

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    List<Group> groups = new ArrayList<>(only != null ? List.of(only) : byKey.values());
    groups.sort(Comparator.comparingLong(group -> group.firstId));
    groups.forEach(group -> rows.add(rowOf(group, execution)));
    return rows;
  }

  /** Takes rows that come and go, and tells how its own change. Gives nothing if it cannot. */
  Optional<Delta> change(Delta input, Execution execution) {
    var output = new Delta();
    Set<Group> touched = new LinkedHashSet<>();
    for (@Nullable Object[] row : input.added()) {
      touch(row, touched, output, execution).add(row, execution);
    }
    for (@Nullable Object[] row : input.removed()) {
      Group group = touch(row, touched, output, execution);
      if (group.size == 1 && only == null) {
        byKey.remove(Keys.forGrouping(group.keys));
        touched.remove(group);
      } else if (!group.remove(row, execution)) {
        return Optional.empty();
      }
    }
    touched.forEach(group -> output.added().add(rowOf(group, execution)));
    return Optional.of(output);
  }

  private Group touch(
      @Nullable Object[] row, Set<Group> touched, Delta output, Execution execution) {
    Group group = open(0, row, execution);
    if (touched.add(group) && (group.size > 0 || only != null)) {
      output.removed().add(rowOf(group, execution));
    }
    return group;
  }

  private @Nullable Object[] rowOf(Group group, Execution execution) {
    @Nullable Object[] row =
        execution.carry(group.keys, RowOperations.resized(group.keys, plan.width()));
    row[keys.length] = set;
    int next = 0;
    for (int slot : plan.calls().keySet()) {
      row[slot] = group.aggregates[next++].result(execution);
    }
    return row;
  }

  private Group open(long id, @Nullable Object[] row, Execution execution) {
    Group group = find(row, execution);
    if (group == null) {
      group = new Group(id);
      byKey.put(Keys.forGrouping(keys), group);
    }
    return group;
  }

  private @Nullable Group find(@Nullable Object[] row, Execution execution) {
    if (only != null) {
      return only;
    }
    for (int i = 0; i < keys.length; i++) {
      keys[i] = set.get(i) ? plan.keys().get(i).evaluate(row, execution) : null;
    }
    return byKey.get(Keys.forGrouping(keys));
  }
}
