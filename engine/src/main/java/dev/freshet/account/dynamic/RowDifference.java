package dev.freshet.account.dynamic;

import static java.util.Objects.requireNonNull;

import dev.freshet.storage.Change;
import dev.freshet.storage.Keys;
import dev.freshet.storage.RowVisitor;
import dev.freshet.storage.TableData;
import dev.freshet.value.Values;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The changes that turn a dynamic table's rows into those that its query gives now. */
final class RowDifference {
  private RowDifference() {}

  /** A row that differs from one of the same identity, which follows the columns, is an update. */
  static List<Change> between(TableData table, List<@Nullable Object[]> wanted, StoredRows layout) {
    return between(table::forEachRow, wanted, layout);
  }

  /** The same for only some of the table's rows. */
  static List<Change> between(
      Consumer<RowVisitor> rows, List<@Nullable Object[]> wanted, StoredRows layout) {
    int columns = layout.identitySlot();
    Map<@Nullable Object, Deque<Change>> present = new LinkedHashMap<>();
    Deque<@Nullable Object[]> unmatched = new ArrayDeque<>(wanted);
    // Most rows come in the order in which they are stored, and those need no hashing.
    rows.accept((row, stored) -> {
      @Nullable Object[] values = layout.comparable(stored);
      @Nullable Object[] next = unmatched.peek();
      if (next != null
          && next.length == values.length
          && Values.identicalRows(values, next, values.length)) {
        unmatched.remove();
      } else {
        add(present, exactly(values), new Change(row, stored, null));
      }
    });
    List<@Nullable Object[]> missing = new ArrayList<>();
    for (@Nullable Object[] row : unmatched) {
      if (take(present, exactly(row)) == null) {
        missing.add(row);
      }
    }
    Map<@Nullable Object, Deque<Change>> surplus = new LinkedHashMap<>();
    present
        .values()
        .forEach(twins ->
            twins.forEach(
                old -> add(surplus, identity(requireNonNull(old.before()), columns), old)));
    List<Change> changes = new ArrayList<>();
    for (@Nullable Object[] row : missing) {
      Change old = row.length > columns ? take(surplus, identity(row, columns)) : null;
      changes.add(old == null ? Change.insert(row) : new Change(old.row(), old.before(), row));
    }
    surplus.values().forEach(changes::addAll);
    return changes;
  }

  static List<Change> replacingAll(TableData table, List<@Nullable Object[]> wanted) {
    List<Change> changes = new ArrayList<>();
    table.forEachRow((row, stored) -> changes.add(new Change(row, stored, null)));
    wanted.forEach(row -> changes.add(Change.insert(row)));
    return changes;
  }

  /** Values can be equal in SQL and still differ, as one instant does at two offsets from UTC. */
  static List<@Nullable Object> exactly(@Nullable Object[] row) {
    List<@Nullable Object> key = new ArrayList<>(row.length);
    for (Object value : row) {
      key.add(value instanceof BigDecimal ? Values.key(value) : Values.exactKey(value));
    }
    return key;
  }

  private static @Nullable Object identity(@Nullable Object[] row, int columns) {
    return Keys.forGrouping(Arrays.copyOfRange(row, columns, row.length));
  }

  private static void add(
      Map<@Nullable Object, Deque<Change>> rows, @Nullable Object key, Change deletion) {
    rows.computeIfAbsent(key, _ -> new ArrayDeque<>(1)).add(deletion);
  }

  private static @Nullable Change take(
      Map<@Nullable Object, Deque<Change>> rows, @Nullable Object key) {
    Deque<Change> found = rows.get(key);
    return found == null ? null : found.poll();
  }
}
