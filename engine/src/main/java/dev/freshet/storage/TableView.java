package dev.freshet.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table as one transaction sees it: what is committed, under its own changes. */
public final class TableView {
  private static final int FEW_CHANGES = 32;

  private final TableData table;
  private final ArrayList<Change> changes = new ArrayList<>();
  private Write.@Nullable Kind kind;

  /** The newest change to each row. Most transactions never read what they wrote, so it lags. */
  private Map<Row, Change> latest = Map.of();

  private int folded;

  /** Finds rows by a key made by {@link Keys#forMatching}. */
  public final class Finder {
    private final HashIndex index;
    private final Map<Row, Change> own = latestChanges();
    private final Map<Object, List<Change>> ownByKey = own.isEmpty() ? Map.of() : new HashMap<>();

    private Finder(HashIndex index) {
      this.index = index;
      for (Change change : own.values()) {
        Object key = index.keyOf(change.after());
        if (key != null) {
          ownByKey.computeIfAbsent(key, _ -> new ArrayList<>()).add(change);
        }
      }
    }

    public void forEachWith(Object key, RowVisitor visitor) {
      if (own.isEmpty()) {
        index.forEachWith(key, visitor);
        return;
      }
      index.forEachWith(
          key,
          (row, values) -> {
            if (!own.containsKey(row)) {
              visitor.visit(row, values);
            }
          });
      for (Change change : ownByKey.getOrDefault(key, List.of())) {
        visitor.visit(change.row(), requireNonNull(change.after()));
      }
    }

    /** Makes it quicker to find some keys next. */
    public void prefetch(@Nullable Object[] keys) {
      index.prefetch(keys);
    }

    /** How many rows it looks at for a key. */
    public int count(Object key) {
      return index.count(key) + ownByKey.getOrDefault(key, List.of()).size();
    }
  }

  TableView(TableData table) {
    this.table = table;
  }

  /** Whether anything has ever written to the table, if only no rows. */
  public boolean hasVersion() {
    return kind != null || table.versionAt(Long.MAX_VALUE).isPresent();
  }

  /** Visits the rows so that they can be changed. */
  public void forEachRow(RowVisitor visitor) {
    table.unpack();
    readRows(visitor);
  }

  /** Visits the rows only to read them. */
  public void readRows(RowVisitor visitor) {
    if (changes.isEmpty()) {
      table.readRows(visitor);
      return;
    }
    fold();
    table.readRows((row, committed) -> {
      Change own = latest.get(row);
      if (own == null) {
        visitor.visit(row, committed);
      } else if (own.after() != null) {
        visitor.visit(row, own.after());
      }
    });
    for (Change own : latest.values()) {
      if (own.row().committed == null && own.after() != null) {
        visitor.visit(own.row(), own.after());
      }
    }
  }

  /** A row's values as this transaction sees them, or null if it has deleted the row. */
  public @Nullable Object @Nullable [] valuesOf(Row row) {
    if (changes.size() <= FEW_CHANGES) {
      for (int i = changes.size() - 1; i >= 0; i--) {
        if (changes.get(i).row() == row) {
          return changes.get(i).after();
        }
      }
      return row.committed;
    }
    fold();
    Change own = latest.get(row);
    return own == null ? row.committed : own.after();
  }

  /** Probes an index, which is built on first use and kept up to date from then on. */
  public Finder finder(int[] slots) {
    return new Finder(table.index(slots));
  }

  public int rowCount() {
    int count = table.rowCount();
    for (Change change : changes) {
      count += (change.after() == null ? 0 : 1) - (change.before() == null ? 0 : 1);
    }
    return count;
  }

  /** Shows some rows as they were before a change each. The table must be unpacked. */
  public void undo(List<Change> since) {
    for (Change change : since) {
      Row row = change.row();
      if (row.committed != change.before()) {
        changes.add(new Change(row, row.committed, change.before()));
      }
    }
  }

  Map<Row, Change> latestChanges() {
    if (!changes.isEmpty()) {
      fold();
    }
    return latest;
  }

  void add(Write write) {
    if (!write.makesVersion()) {
      return;
    }
    kind = kind == null || kind == write.kind() ? write.kind() : Write.Kind.MERGE;
    changes.ensureCapacity(changes.size() + write.changes().size());
    for (int i = 0; i < write.changes().size(); i++) {
      Change change = write.changes().get(i);
      if (change.before() == null && change.row().id == 0) {
        change.row().id = table.nextRowId();
      }
      changes.add(change);
    }
  }

  List<Change> ownChanges() {
    return changes;
  }

  TableData table() {
    return table;
  }

  /** Makes the changes a version of the table, if any statement wrote. */
  @Nullable Commit commit(Position position) {
    table.stamp(changes, position);
    return kind == null ? null : table.append(position, kind, changes);
  }

  private void fold() {
    if (folded == 0) {
      latest = new LinkedHashMap<>();
    }
    for (; folded < changes.size(); folded++) {
      latest.put(changes.get(folded).row(), changes.get(folded));
    }
  }
}
