package dev.freshet.storage;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A table's committed rows, and the log of versions that led to them. */
public final class TableData {
  /** Row ids start with the table's id, so a clone's new rows never collide with its source's. */
  private static final int ROW_NUMBER_BITS = 36;

  private static final int ROWS_BEFORE_PACKING = 15_000;

  /** A table that is read whole again and again is quicker as objects, if it fits as such. */
  private static final int READS_BEFORE_UNPACKING = 8;

  private static final int MOST_UNPACKED = 500_000;

  private final long id;
  private final Lock lock = new Lock();
  private final List<Commit> log = new ArrayList<>();
  private final List<HashIndex> indexes = new ArrayList<>();

  /** In order of commit. Deleted rows stay until they outnumber the others. */
  private final List<Row> rows = new ArrayList<>();

  /** The rows that come after those, while nothing has needed their identities. */
  private final List<PackedInserts> packed = new ArrayList<>();

  /** The places of the deleted rows, which a random pick passes over without reading them. */
  private final BitSet deleted = new BitSet();

  private final Segments segments = new Segments(rows, packed);

  private boolean mayPack;
  private int packedReads;
  private int rowCount;
  private int weight = 1;
  private @Nullable Integer stampSlot;
  private long lastRowId;
  private long forgottenUpTo;

  TableData(long id, boolean mayPack) {
    this.mayPack = mayPack;
    this.id = id;
    this.lastRowId = id << ROW_NUMBER_BITS;
  }

  public long id() {
    return id;
  }

  public Lock lock() {
    return lock;
  }

  /** How many real rows each of these stands for, when time and cost are estimated. */
  public int weight() {
    return weight;
  }

  /** A table weighs as much as the heaviest rows that it has been given. */
  public void weighAtLeast(int rows) {
    weight = Math.max(weight, rows);
  }

  /** Says in which slot, if any, each commit from now on writes its time. */
  public void stampIn(@Nullable Integer slot) {
    stampSlot = slot;
  }

  void stamp(List<Change> changes, Position position) {
    if (stampSlot == null) {
      return;
    }
    Instant time = Instant.ofEpochMilli(position.time());
    for (Change change : changes) {
      @Nullable Object[] values = change.after();
      if (values != null && stampSlot < values.length) {
        values[stampSlot] = time;
      }
    }
  }

  public int rowCount() {
    return rowCount;
  }

  /** Visits the rows so that they can be changed. */
  public void forEachRow(RowVisitor visitor) {
    unpack();
    readRows(visitor);
  }

  /** Visits the rows only to read them: a row may come as another object each time. */
  public void readRows(RowVisitor visitor) {
    noteRead();
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      if (row.committed != null) {
        visitor.visit(row, row.committed);
      }
    }
    for (PackedInserts inserts : packed) {
      inserts.forEach(change -> visitor.visit(change.row(), requireNonNull(change.after())));
    }
  }

  /** For a read of only some of the rows. */
  Segments segments() {
    noteRead();
    return segments;
  }

  private void noteRead() {
    if (!packed.isEmpty() && ++packedReads > READS_BEFORE_UNPACKING && rowCount < MOST_UNPACKED) {
      unpack();
    }
  }

  /** Gives every row its identity, for good. */
  public void unpack() {
    mayPack = false;
    if (packed.isEmpty()) {
      return;
    }
    segments.forget();
    for (PackedInserts inserts : packed) {
      for (Change change : inserts.unpack()) {
        change.row().committed = change.after();
        add(change.row());
      }
    }
    packed.clear();
  }

  /** Visits the committed rows that hold a key in some slots. */
  public void forEachWith(int[] slots, Object key, RowVisitor visitor) {
    index(slots).forEachWith(key, visitor);
  }

  /** The change that would delete the first committed row that holds a key in some slots. */
  public Optional<Change> deletionOf(int[] slots, Object key) {
    List<Change> found = new ArrayList<>(1);
    forEachWith(slots, key, (row, values) -> found.add(new Change(row, values, null)));
    return found.stream().findFirst();
  }

  /** A committed row, each as likely as any other. The table must not be empty. */
  public Row randomRow(RandomGenerator random) {
    unpack();
    while (true) {
      int place = random.nextInt(rows.size());
      if (!deleted.get(place)) {
        return rows.get(place);
      }
    }
  }

  /** Visits the rows as they were after a commit. */
  public void forEachRowAt(long commit, RowVisitor visitor) {
    List<Change> since = netChanges(commit, Long.MAX_VALUE);
    if (since.isEmpty()) {
      readRows(visitor);
      return;
    }
    NavigableMap<Row, @Nullable Object[]> past = new TreeMap<>(Row.INSERTION_ORDER);
    readRows(past::put);
    for (Change change : since) {
      if (change.before() == null) {
        past.remove(change.row());
      } else {
        past.put(change.row(), change.before());
      }
    }
    past.forEach(visitor::visit);
  }

  /** The table as it was after a commit, to look rows up in. */
  public TableView at(long commit) {
    unpack();
    var past = new TableView(this);
    past.undo(netChanges(commit, Long.MAX_VALUE));
    return past;
  }

  /** The versions after one commit, up to and including another. */
  public List<Commit> commits(long after, long upTo) {
    int from = countUpTo(after);
    return log.subList(from, Math.max(from, countUpTo(upTo)));
  }

  /** Each row's values at the two ends of an interval, in order of insertion. They may be equal. */
  public List<Change> netChanges(long after, long upTo) {
    List<Change> all = new ArrayList<>();
    for (Commit commit : commits(after, upTo)) {
      for (Change change : commit.changes()) {
        all.add(change);
      }
    }
    return netOf(all);
  }

  /** The same of some changes, whose list it sorts. */
  public static List<Change> netOf(List<Change> all) {
    // The sort is stable, so each row's changes end up together and in order.
    all.sort((a, b) -> Long.compare(a.row().id, b.row().id));
    List<Change> net = new ArrayList<>(all.size());
    int next = 0;
    while (next < all.size()) {
      Change first = all.get(next++);
      Change last = first;
      while (next < all.size() && all.get(next).row().id == first.row().id) {
        last = all.get(next++);
      }
      if (first.before() != null || last.after() != null) {
        net.add(first == last ? first : new Change(first.row(), first.before(), last.after()));
      }
    }
    return net;
  }

  /** Visits the rows inserted in an interval, with the values that they were inserted with. */
  public void forEachInsert(long after, long upTo, RowVisitor visitor) {
    for (Commit commit : commits(after, upTo)) {
      for (Change change : commit.changes()) {
        if (change.before() == null && change.after() != null) {
          visitor.visit(change.row(), change.after());
        }
      }
    }
  }

  /** The newest version up to and including a commit. */
  public Optional<Commit> versionAt(long commit) {
    int count = countUpTo(commit);
    return count == 0 ? Optional.empty() : Optional.of(log.get(count - 1));
  }

  /** The number of the commit that made the newest version, or 0 if there is none. */
  public long lastCommit() {
    return log.isEmpty() ? 0 : log.getLast().position().commit();
  }

  /** Frees the versions that nothing can read any more, but for the newest of them. */
  public void forgetUpTo(long commit) {
    int count = countUpTo(commit) - 1;
    if (count > 0) {
      forgottenUpTo = log.get(count - 1).position().commit();
      log.subList(0, count).clear();
    }
  }

  /** Whether the log still holds all that happened after a commit. */
  public boolean remembers(long commit) {
    return commit >= forgottenUpTo;
  }

  long nextRowId() {
    return ++lastRowId;
  }

  HashIndex index(int[] slots) {
    for (HashIndex index : indexes) {
      if (index.covers(slots)) {
        return index;
      }
    }
    var index = new HashIndex(slots);
    forEachRow((row, values) -> index.move(row, null, values));
    indexes.add(index);
    return index;
  }

  Commit append(Position position, Write.Kind kind, List<Change> changes) {
    List<Change> kept = changes;
    if (mayPack && rowCount + changes.size() > ROWS_BEFORE_PACKING && onlyInserts(changes)) {
      kept = pack(changes);
    } else {
      apply(changes);
    }
    var commit = new Commit(position, kind, kept, rowCount);
    log.add(commit);
    return commit;
  }

  private static boolean onlyInserts(List<Change> changes) {
    return changes.stream().allMatch(change -> change.before() == null);
  }

  private List<Change> pack(List<Change> inserts) {
    if (inserts.isEmpty()) {
      return inserts;
    } else if (!packed.isEmpty()) {
      packed.getLast().release();
    }
    packed.add(new PackedInserts(inserts));
    rowCount += inserts.size();
    inserts.forEach(change -> lastRowId = Math.max(lastRowId, change.row().id));
    return packed.getLast();
  }

  private void apply(List<Change> changes) {
    if (!packed.isEmpty()) {
      unpack();
    }
    for (Change change : changes) {
      Row row = change.row();
      if (row.committed != change.before()) {
        throw new IllegalStateException("a row changed under the transaction that had locked it");
      }
      if (change.before() == null) {
        add(row);
        rowCount++;
        lastRowId = Math.max(lastRowId, row.id);
      } else if (change.after() == null) {
        rowCount--;
        deleted.set(row.place);
      }
      row.committed = change.after();
      segments.changed(row);
      for (int i = 0; i < indexes.size(); i++) {
        indexes.get(i).move(row, change.before(), change.after());
      }
    }
    if (rows.size() > 2 * rowCount) {
      rows.removeIf(row -> row.committed == null);
      deleted.clear();
      for (int i = 0; i < rows.size(); i++) {
        rows.get(i).place = i;
      }
      segments.forget();
    }
  }

  private void add(Row row) {
    row.place = rows.size();
    rows.add(row);
  }

  /** Nearly all questions are about the last few versions, so the search starts from the end. */
  private int countUpTo(long commit) {
    int high = log.size();
    int low = high;
    for (int step = 1; low > 0 && log.get(low - 1).position().commit() > commit; step *= 2) {
      high = low - 1;
      low = Math.max(0, low - step);
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (log.get(middle).position().commit() <= commit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
