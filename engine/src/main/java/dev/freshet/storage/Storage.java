package dev.freshet.storage;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.freshet.clock.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An account's rows, offsets and counters, found by the ids of the objects that they belong to. */
public final class Storage {
  private final Clock clock;
  private final LongObjectHashMap<TableData> tables = new LongObjectHashMap<>();
  private final LongObjectHashMap<StreamData> streams = new LongObjectHashMap<>();
  private final Map<Counter, Long> counters = new HashMap<>();

  private final CommitTimes commitTimes = new CommitTimes();

  private long lastCommit;
  private long transactionCount;
  private @Nullable RowTracer tracer;

  final Locks locks;
  final StorageListener listener;

  public Storage(Clock clock, StorageListener listener) {
    this.clock = clock;
    this.listener = listener;
    this.locks = new Locks(clock);
  }

  /** Turns tracing on, for good. */
  public void trace(RowTracer follower) {
    tracer = follower;
    for (var table : tables) {
      table.value.unpack();
    }
  }

  public @Nullable RowTracer tracer() {
    return tracer;
  }

  public Position now() {
    return new Position(lastCommit, clock.now());
  }

  /** The point that includes all that had committed at a time. */
  public Position positionAt(long time) {
    return new Position(commitTimes.at(time), time);
  }

  /** Starts a transaction for a task run, given by its id, or for 0 if none. */
  public Transaction begin(long taskRun) {
    return new Transaction(this, ++transactionCount, now(), taskRun);
  }

  public TableData table(long id) {
    TableData table = tables.get(id);
    if (table == null) {
      table = new TableData(id, tracer == null);
      tables.put(id, table);
    }
    return table;
  }

  /** The error table of a table, if it has ever had one. */
  public Optional<TableData> errorsOf(long tableId) {
    return Optional.ofNullable(tables.get(HiddenTable.ERRORS.of(tableId)));
  }

  /** Commits changes at once, on their own. With none, nothing happens. */
  public void write(TableData table, List<Change> changes) {
    if (!changes.isEmpty()) {
      Transaction transaction = begin(0);
      transaction.apply(new Write(table, Write.Kind.MERGE, changes));
      transaction.commit();
    }
  }

  /** Fills a new table with the rows, and their identities, that another had after a commit. */
  public void cloneTable(TableData source, long commit, TableData target) {
    target.weighAtLeast(source.weight());
    List<Change> rows = new ArrayList<>();
    source.forEachRowAt(
        commit, (row, values) -> rows.add(new Change(new Row(row.id), null, values)));
    listener.committed(target, target.append(nextPosition(), Write.Kind.INSERT, rows));
  }

  public StreamData stream(long id) {
    return requireNonNull(streams.get(id), "a stream without an offset");
  }

  public void createStream(long id, Offset offset) {
    var stream = new StreamData(id, offset);
    streams.put(id, stream);
    listener.offsetMoved(stream, 0);
  }

  public void moveOffset(StreamData stream, Offset offset, long taskRun) {
    stream.offset = offset;
    listener.offsetMoved(stream, taskRun);
  }

  /** The value that a counter gives next. */
  public long peek(Counter counter, long start) {
    return counters.getOrDefault(counter, start);
  }

  /** Takes a counter's next value. A rollback does not give it back. */
  public long next(Counter counter, long start, long step) {
    long value = peek(counter, start);
    set(counter, value + step);
    return value;
  }

  public void set(Counter counter, long next) {
    counters.put(counter, next);
    listener.counterMoved(counter, next);
  }

  /** Frees what belonged to an object that can never come back. */
  public void discard(long objectId) {
    tables.remove(objectId);
    streams.remove(objectId);
    for (HiddenTable annex : HiddenTable.values()) {
      tables.remove(annex.of(objectId));
    }
  }

  /** Frees the old versions of hidden tables. Only those of error tables are ever read. */
  public void forgetHiddenTableHistory() {
    for (var table : tables) {
      if (HiddenTable.ownerOf(table.key) != table.key && !HiddenTable.ERRORS.includes(table.key)) {
        table.value.forgetUpTo(lastCommit);
      }
    }
  }

  /** Frees the commit times that Time Travel can no longer ask for. */
  public void forgetTimesBefore(long time) {
    commitTimes.forgetBefore(time);
  }

  /** Loads stored state without telling the listener. Each table's commits must come in order. */
  public void restore(
      Iterable<StoredCommit> commits, Map<Long, Offset> offsets, Map<Counter, Long> nextValues) {
    List<Position> positions = new ArrayList<>();
    Map<Long, Map<Long, Row>> liveRows = new HashMap<>();
    for (StoredCommit commit : commits) {
      Map<Long, Row> live = liveRows.computeIfAbsent(commit.tableId(), _ -> new HashMap<>());
      TableData table = table(commit.tableId());
      table.unpack();
      table.append(commit.position(), commit.kind(), changesOf(commit, live));
      positions.add(commit.position());
    }
    positions.sort(Comparator.comparingLong(Position::time));
    positions.forEach(this::restorePosition);
    offsets.forEach((id, offset) -> {
      streams.put(id, new StreamData(id, offset));
      restorePosition(offset.position());
    });
    counters.putAll(nextValues);
  }

  /** Makes sure that new commits are numbered after a stored position. */
  public void restorePosition(Position position) {
    lastCommit = Math.max(lastCommit, position.commit());
    commitTimes.add(position.time(), position.commit());
  }

  private static List<Change> changesOf(StoredCommit commit, Map<Long, Row> live) {
    Map<Row, Change> latest = new IdentityHashMap<>();
    List<Change> changes = new ArrayList<>(commit.versions().size());
    for (StoredCommit.Version version : commit.versions()) {
      Row row = live.computeIfAbsent(version.rowId(), Row::new);
      Change earlier = latest.get(row);
      var change =
          new Change(row, earlier == null ? row.committed : earlier.after(), version.values());
      latest.put(row, change);
      changes.add(change);
      if (version.values() == null) {
        live.remove(version.rowId());
      }
    }
    return changes;
  }

  Position nextPosition() {
    commitTimes.add(clock.now(), ++lastCommit);
    return now();
  }
}
