package dev.freshet.account.stream;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.freshet.account.history.Recorder;
import dev.freshet.account.history.StreamSample;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Change;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Offset;
import dev.freshet.storage.Storage;
import dev.freshet.storage.StreamData;
import dev.freshet.storage.TableData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps count of each stream's pending rows as changes come, at the cost of the changes alone. */
public final class StreamGauges {
  /** A larger map is dropped, since clearing costs as much as it once held. */
  private static final int FEW_ROWS = 64;

  private final Catalog catalog;
  private final Storage storage;
  private final Recorder recorder;
  private final LongObjectHashMap<Gauge> byStream = new LongObjectHashMap<>();
  private final Map<Long, List<Gauge>> byTable = new HashMap<>();

  public StreamGauges(Catalog catalog, Storage storage, Recorder recorder) {
    this.catalog = catalog;
    this.storage = storage;
    this.recorder = recorder;
  }

  public void committed(TableData table, Commit commit) {
    List<Gauge> watching = byTable.get(table.id());
    if (watching == null) {
      return;
    }
    watching.removeIf(gauge -> gauge.stream.object().state().droppedOn() != null);
    for (Gauge gauge : watching) {
      gauge.head += commit.changes().size();
      gauge.add(commit);
      recorder.streamChanged(gauge.sample(0));
    }
  }

  public void offsetMoved(StreamData data, long taskRun) {
    Gauge gauge = byStream.get(data.id());
    if (gauge != null && !gauge.stream.isCurrent()) {
      Gauge old = gauge;
      byTable.values().forEach(watching -> watching.remove(old));
      gauge = null;
    }
    if (gauge == null) {
      gauge = watch(new ChangeStream(catalog, storage, catalog.get(data.id())));
    } else {
      gauge.recount();
    }
    recorder.streamChanged(gauge.sample(taskRun));
  }

  public StreamStatus status(ChangeStream stream, Session session) {
    Gauge gauge = byStream.get(stream.object().id());
    if (gauge == null) {
      gauge = watch(stream);
    }
    return new StreamStatus(
        stream.object(),
        exactCount(stream, session).orElse(gauge.pending),
        stream.isStale(),
        gauge.longestLag());
  }

  /** What a view's stream holds can be known only by reading it, which may fail. */
  private Optional<Long> exactCount(ChangeStream stream, Session session) {
    if (stream.source().holdsRows() && stream.source().kind() != ObjectKind.EXTERNAL_TABLE) {
      return Optional.empty();
    }
    try {
      return Optional.of((long) session.read(stream.object()).rows().size());
    } catch (SqlException _) {
      return Optional.empty();
    }
  }

  private Gauge watch(ChangeStream stream) {
    var gauge = new Gauge(stream);
    gauge.recount();
    gauge.head = gauge.unconsumed;
    byStream.put(stream.object().id(), gauge);
    stream
        .tables()
        .forEach(table -> byTable.computeIfAbsent(table.id(), _ -> new ArrayList<>()).add(gauge));
    return gauge;
  }

  private final class Gauge {
    final ChangeStream stream;

    /** The first change to each row, by its id, since the offset. */
    LongObjectHashMap<Change> firstChanges = new LongObjectHashMap<>();

    long head;
    long unconsumed;
    long pending;
    long maxLag;
    @Nullable Long waitingSince;

    Gauge(ChangeStream stream) {
      this.stream = stream;
    }

    void recount() {
      maxLag = longestLag();
      if (firstChanges.size() > FEW_ROWS) {
        firstChanges = new LongObjectHashMap<>();
      } else if (!firstChanges.isEmpty()) {
        firstChanges.clear();
      }
      unconsumed = 0;
      pending = 0;
      waitingSince = null;
      Offset offset = stream.offset();
      for (CatalogObject table : stream.tables()) {
        TableData data = storage.table(table.id());
        if (offset.initialRows()) {
          int initial = data.versionAt(offset.position().commit()).map(Commit::rowCount).orElse(0);
          unconsumed += initial;
          pending += initial;
          waitingSince = pending == 0 ? null : offset.position().time();
        }
        data.commits(offset.position().commit(), Long.MAX_VALUE).forEach(this::add);
      }
    }

    void add(Commit commit) {
      unconsumed += commit.changes().size();
      if (stream.offset().initialRows()) {
        return;
      }
      for (Change change : commit.changes()) {
        if (stream.appendOnly()) {
          pending += change.before() == null ? 1 : 0;
        } else {
          long id = change.row().id();
          Change first = firstChanges.putIfAbsent(id, change) ? change : firstChanges.get(id);
          pending +=
              netRows(first.before(), change.after()) - netRows(first.before(), change.before());
        }
      }
      if (pending == 0) {
        waitingSince = null;
      } else if (waitingSince == null || commit.position().time() < waitingSince) {
        waitingSince = commit.position().time();
      }
    }

    long longestLag() {
      return waitingSince == null ? maxLag : Math.max(maxLag, storage.now().time() - waitingSince);
    }

    StreamSample sample(long taskRun) {
      return new StreamSample(
          storage.now().time(),
          stream.object().id(),
          stream.offset(),
          head,
          head - unconsumed,
          pending,
          waitingSince,
          stream.staleAfter(),
          taskRun);
    }
  }

  private static int netRows(
      @Nullable Object @Nullable [] before, @Nullable Object @Nullable [] after) {
    if (Arrays.equals(before, after)) {
      return 0;
    }
    return before == null || after == null ? 1 : 2;
  }
}
