package dev.freshet.store;

import dev.freshet.account.history.AlertRun;
import dev.freshet.account.history.BuiltStatement;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.ComputePeriod;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.Journal;
import dev.freshet.account.history.Notification;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.StreamSample;
import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.InputException;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Counter;
import dev.freshet.storage.Offset;
import dev.freshet.storage.PackedInserts;
import dev.freshet.store.codec.Fields;
import dev.freshet.store.codec.ObjectJson;
import dev.freshet.store.codec.Segment;
import dev.freshet.verdict.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Stores a run as it proceeds. One that is closed before {@link #finish} leaves nothing behind. */
public final class RunWriter implements Journal, AutoCloseable {
  private static final int SEGMENT_BYTES = 256 << 10;

  private final RunStore store;
  private final Database database;
  private final long number;
  private final PendingRows rows;
  private final SortedMap<Long, Segment.Builder> openSegments = new TreeMap<>();
  private final Map<Long, String> containerNames = new HashMap<>();
  private final Map<Runner, Long> runners = new HashMap<>();
  private final Map<Failure, Long> failures = new HashMap<>();
  private final Map<ChannelFlush.Channel, Long> channels = new HashMap<>();
  private final Map<Counter, Long> movedCounters = new LinkedHashMap<>();
  private long countersMovedAt;
  private @Nullable Runner lastRunner;
  private long lastRunnerSeq;
  private @Nullable GraphAttempt lastGraph;
  private long lastGraphSeq;
  private boolean finished;
  private Instant lastSignOfLife = Instant.now();

  RunWriter(RunStore store, Database database, RunSetup setup, Map<String, String> files) {
    this.store = store;
    this.database = database;
    try {
      this.number = database.write(() -> register(database, setup));
    } catch (InputException error) {
      database.close();
      throw error;
    }
    this.rows = new PendingRows(database, number);
    new TreeMap<>(files).forEach((path, text) -> rows.add(Table.FILES, path, text));
  }

  private static long register(Database database, RunSetup setup) {
    database.update(
        """
        INSERT INTO runs (created_at, scenario, environment, seed, timezone, lenient, default_database, default_schema,
          starts_at, settles_at, scale, cost_model)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        setup.scenario(),
        setup.environment(),
        setup.seed(),
        setup.zone().getId(),
        setup.lenient(),
        setup.database(),
        setup.schema(),
        setup.start(),
        setup.settlesAt(),
        setup.scale(),
        CostRows.json(setup.costs()));
    return database.number("SELECT last_insert_rowid()");
  }

  @Override
  public void objectChanged(long time, ObjectState state) {
    String name = containerNames.getOrDefault(state.parent(), "") + Identifiers.quote(state.name());
    if (state.kind() == ObjectKind.DATABASE || state.kind() == ObjectKind.SCHEMA) {
      containerNames.put(state.id(), name + ".");
    }
    boolean dropped = state.droppedOn() != null;
    boolean started =
        state.definition() instanceof TaskDefinition task && task.activation().started();
    rows.add(
        Table.OBJECTS,
        time,
        state.id(),
        state.kind(),
        name,
        dropped,
        started,
        ObjectJson.write(state));
    if (dropped) {
      closeSegment(state.id());
    }
  }

  @Override
  public void committed(long tableId, Commit commit) {
    if (commit.changes() instanceof PackedInserts packed
        && packed.bytes().length > SEGMENT_BYTES / 4) {
      closeSegment(tableId);
      rows.add(Segment.of(tableId, commit, packed));
      return;
    }
    Segment.Builder segment = openSegments.computeIfAbsent(tableId, Segment.Builder::new);
    segment.add(commit);
    if (segment.size() >= SEGMENT_BYTES) {
      closeSegment(tableId);
    }
  }

  private void closeSegment(long tableId) {
    Segment.Builder segment = openSegments.remove(tableId);
    if (segment != null) {
      rows.add(segment.build());
    }
  }

  @Override
  public void streamChanged(StreamSample sample) {
    Offset offset = sample.offset();
    rows.add(
        Table.STREAM_SAMPLES,
        sample.time(),
        sample.streamId(),
        offset.position().commit(),
        offset.position().time(),
        offset.renewedAt(),
        offset.initialRows(),
        offset.expired(),
        sample.head(),
        sample.consumed(),
        sample.pending(),
        sample.waitingSince(),
        sample.staleAfter(),
        sample.taskRun());
  }

  @Override
  public void counterMoved(long time, Counter counter, long next) {
    if (time != countersMovedAt) {
      addCounters();
      countersMovedAt = time;
    }
    movedCounters.put(counter, next);
  }

  private void addCounters() {
    movedCounters.forEach((counter, next) ->
        rows.add(Table.COUNTERS, countersMovedAt, counter.objectId(), counter.slot(), next));
    movedCounters.clear();
  }

  @Override
  public void taskRan(TaskRun run, List<StatementRun> statements) {
    rows.add(
        Table.ATTEMPTS,
        run.id(),
        seqOf(run.task()),
        seqOf(run.graph()),
        run.state(),
        run.scheduledAt(),
        run.startedAt(),
        run.completedAt(),
        run.statement(),
        seqOf(run.failure()),
        run.returnValue());
    if (run.emptyStandIn() != null) {
      rows.add(Table.EMPTY_STAND_INS, run.id(), run.emptyStandIn());
    }
    for (StatementRun ran : statements) {
      rows.add(
          Table.STATEMENTS,
          run.id(),
          ran.startedAt(),
          ran.endedAt(),
          ran.place(),
          ran.summary(),
          ran.changesData(),
          ran.rows(),
          ran.lockWaitMillis(),
          ran.transaction(),
          ran.commits(),
          ran.error());
    }
  }

  @Override
  public void statementBuilt(BuiltStatement built) {
    rows.add(
        Table.BUILT_STATEMENTS,
        seqOf(built.task()),
        built.database(),
        built.schema(),
        Credentials.hide(built.sql()));
  }

  @Override
  public void graphRan(GraphRun run) {
    rows.add(
        Table.GRAPH_RUNS,
        seqOf(run.attempt()),
        run.state(),
        run.startedAt(),
        run.completedAt(),
        run.firstErrorTask(),
        seqOf(run.firstError()));
  }

  @Override
  public void alertRan(AlertRun run) {
    rows.add(
        Table.ALERT_RUNS,
        seqOf(run.alert()),
        run.state(),
        run.scheduledFrom(),
        run.scheduledAt(),
        run.completedAt(),
        run.conditionStatement(),
        run.actionStatement(),
        seqOf(run.failure()));
  }

  @Override
  public void fileLoaded(FileLoad load) {
    rows.add(Table.FILE_LOADS, IngestRows.of(load));
  }

  @Override
  public void refreshed(RefreshRun refresh) {
    rows.add(
        Table.REFRESHES, IngestRows.of(refresh, seqOf(refresh.table()), seqOf(refresh.failure())));
  }

  @Override
  public void flushed(ChannelFlush flush) {
    Long channel =
        channels.computeIfAbsent(
            flush.channel(), opened -> rows.add(Table.CHANNELS, IngestRows.of(opened)));
    rows.add(Table.FLUSHES, IngestRows.of(flush, channel));
  }

  @Override
  public void notified(Notification sent) {
    rows.add(
        Table.NOTIFICATIONS,
        sent.sentAt(),
        sent.integration(),
        sent.recipients(),
        sent.subject(),
        sent.body());
  }

  @Override
  public void computeUsed(ComputePeriod period) {
    rows.add(
        Table.COMPUTE,
        period.name(),
        period.service(),
        period.from(),
        period.to(),
        period.billedMillis(),
        period.busyMillis(),
        period.creditsPerHour());
  }

  /** The attempts of one graph attempt are reported together, so only the last is remembered. */
  private long seqOf(GraphAttempt graph) {
    if (graph != lastGraph) {
      lastGraph = graph;
      if (graph.object() != null) {
        rows.add(Table.GRAPH_OBJECT_RUNS, graph.group(), seqOf(graph.subject()));
      }
      lastGraphSeq =
          rows.add(
              Table.GRAPH_ATTEMPTS,
              graph.group(),
              graph.number(),
              seqOf(graph.root()),
              graph.version(),
              graph.cause(),
              graph.firstScheduledAt(),
              graph.scheduledAt(),
              graph.nextScheduledAt(),
              graph.config());
    }
    return lastGraphSeq;
  }

  /** The same runner comes again and again, and hashing it is slow. */
  private long seqOf(Runner runner) {
    if (runner != lastRunner) {
      lastRunner = runner;
      lastRunnerSeq = register(runner);
    }
    return lastRunnerSeq;
  }

  private long register(Runner runner) {
    return runners.computeIfAbsent(
        runner,
        _ ->
            rows.add(
                Table.RUNNERS,
                runner.id(),
                runner.database(),
                runner.schema(),
                runner.name(),
                runner.owner(),
                Credentials.hide(runner.body()),
                runner.condition()));
  }

  private @Nullable Long seqOf(@Nullable Failure failure) {
    if (failure == null) {
      return null;
    }
    return failures.computeIfAbsent(
        failure,
        _ ->
            rows.add(
                Table.FAILURES,
                failure.code(),
                failure.message(),
                failure.place(),
                failure.hint(),
                failure.unsupported()));
  }

  public void add(Appraisal appraisal) {
    CostRows.write(appraisal, rows);
  }

  /** Makes the run readable as far as it has come. It is not on the list until it is finished. */
  public StoredRun publish(RunSetup setup, RunResult soFar, List<RunEvent> events) {
    replaceEvents(events);
    List.copyOf(openSegments.keySet()).forEach(this::closeSegment);
    addCounters();
    rows.publish();
    return new StoredRun(number, lastSignOfLife, null, false, 0, setup, soFar);
  }

  /** Keeps a run that goes on for days from being pruned as abandoned. */
  public void keepAlive() {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    if (lastSignOfLife.isBefore(now.minus(Duration.ofHours(1)))) {
      lastSignOfLife = now;
      database.update("UPDATE runs SET created_at = ? WHERE id = ?", now.toString(), number);
    }
  }

  /** Gives a run that was served the duration that it came to. */
  public void lastedUntil(long time) {
    database.update("UPDATE runs SET settles_at = ? WHERE id = ?", time, number);
  }

  private void replaceEvents(List<RunEvent> events) {
    database.update("DELETE FROM events WHERE run = ?", number);
    for (RunEvent event : events) {
      rows.add(
          Table.EVENTS,
          event.kind(),
          event.from(),
          event.to(),
          event.subject(),
          event.message(),
          event.place());
    }
  }

  /** Completes the run, which puts it on the list. */
  public StoredRun finish(RunResult result, List<RunEvent> events, List<CheckResult> checks) {
    replaceEvents(events);
    for (CheckResult check : checks) {
      List<Fields> evidence =
          check.rows().stream()
              .map(row -> new Fields().with("note", row.note()).with("values", row.values()))
              .toList();
      rows.add(
          Table.CHECKS,
          check.name(),
          check.ok(),
          check.message(),
          new Fields()
              .with("unjudged", check.outcome() == Outcome.INCONCLUSIVE ? true : null)
              .with("columns", check.columns())
              .with("rows", evidence)
              .toJson());
    }
    List.copyOf(openSegments.keySet()).forEach(this::closeSegment);
    addCounters();
    VerdictRows.write(result.verdict(), rows);
    result
        .dataFiles()
        .forEach((path, fingerprint) -> rows.add(Table.DATA_FILES, 0, path, fingerprint));
    rows.finish();
    database.update(
        """
        UPDATE runs SET complete = 1, ends_at = ?, ok = ?, digest = ?, credits = ?, failed_attempts = ?,
          unsupported_attempts = ?
        WHERE id = ?
        """,
        result.end(),
        result.verdict().ok(),
        result.digest(),
        result.credits(),
        result.failedAttempts(),
        result.unsupportedAttempts(),
        number);
    finished = true;
    return store.get(number);
  }

  /** Deletes old runs to make room for this one, and returns their numbers. */
  public List<Long> prune() {
    return database.write(() -> RunStore.prune(database, store.sizeLimit()));
  }

  @Override
  public void close() {
    try (database) {
      if (!finished) {
        database.write(() -> RunStore.delete(database, number));
      }
    }
  }
}
