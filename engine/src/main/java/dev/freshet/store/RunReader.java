package dev.freshet.store;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.AccountImage;
import dev.freshet.account.history.AlertRun;
import dev.freshet.account.history.BuiltStatement;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.ComputePeriod;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.History;
import dev.freshet.account.history.Notification;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.Service;
import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.StreamSample;
import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.ObjectState;
import dev.freshet.storage.Counter;
import dev.freshet.storage.Offset;
import dev.freshet.storage.Position;
import dev.freshet.storage.StoredCommit;
import dev.freshet.store.codec.ObjectJson;
import dev.freshet.store.codec.Segment;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one run. */
final class RunReader {

  private final Database database;
  private final long run;

  RunReader(Database database, long run) {
    this.database = database;
    this.run = run;
  }

  SortedMap<String, String> files() {
    SortedMap<String, String> files = new TreeMap<>();
    all(Table.FILES, "path, text", row -> Map.entry(row.text(), row.text()))
        .forEach(file -> files.put(file.getKey(), file.getValue()));
    return files;
  }

  SortedMap<String, String> dataFiles() {
    SortedMap<String, String> files = new TreeMap<>();
    paged(
            Table.DATA_FILES,
            row -> {
              row.number();
              return Map.entry(row.text(), row.text());
            })
        .forEach(file -> files.put(file.getKey(), file.getValue()));
    return files;
  }

  AccountImage image(long time) {
    List<ObjectState> objects =
        latest(Table.OBJECTS, "id", "state", time, row -> ObjectJson.read(row.text()));
    Map<Long, Offset> offsets = new TreeMap<>();
    paged(Table.STREAM_SAMPLES, Long.MIN_VALUE, time, RunReader::sample).stream()
        .filter(sample -> sample.time() <= time)
        .forEach(sample -> offsets.put(sample.streamId(), sample.offset()));
    Map<Counter, Long> counters = new LinkedHashMap<>();
    latest(
            Table.COUNTERS,
            "object, slot",
            "object, slot, next",
            time,
            row -> Map.entry(new Counter(row.number(), row.count()), row.number()))
        .forEach(counter -> counters.put(counter.getKey(), counter.getValue()));
    return new AccountImage(
        time, objects, commitsUpTo(time), offsets, counters, asOf(history(), time));
  }

  private List<StoredCommit> commitsUpTo(long time) {
    return commits("first_time <= ?", time, time);
  }

  List<StoredCommit> commitsOf(long table) {
    return commits("table_id = ?", table, Long.MAX_VALUE);
  }

  private List<StoredCommit> commits(String condition, long argument, long time) {
    return database
        .query(
            "SELECT table_id, first_time, commits, versions, checksum FROM segments WHERE run = ?"
                + " AND "
                + condition
                + " ORDER BY seq",
            row -> {
              var segment = new Segment(row.number(), row.number(), row.blob(), row.blob());
              if (segment.checksum() != row.number()) {
                throw new IllegalArgumentException("a segment does not match its checksum");
              }
              return segment.commitsUpTo(time);
            },
            run,
            argument)
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private static History asOf(History whole, long time) {
    return new History(
        whole.taskRuns().stream()
            .filter(ran -> ran.scheduledAt() <= time)
            .map(ran -> ran.asOf(time))
            .toList(),
        whole.graphRuns().stream()
            .filter(ran -> ran.attempt().scheduledAt() <= time)
            .map(ran -> ran.asOf(time))
            .toList(),
        whole.alertRuns().stream()
            .filter(ran -> requireNonNullElse(ran.completedAt(), ran.scheduledAt()) <= time)
            .toList(),
        whole.outbox().stream().filter(sent -> sent.sentAt() <= time).toList(),
        whole.compute().stream().filter(period -> period.to() <= time).toList(),
        whole.loads().stream().filter(load -> load.loadedAt() <= time).toList(),
        whole.refreshes().stream().filter(refresh -> refresh.completedAt() <= time).toList(),
        whole.flushes().stream().filter(flush -> flush.time() <= time).toList());
  }

  private List<Runner> runners() {
    return all(
        Table.RUNNERS,
        "object, database, schema, name, owner, body, condition",
        row ->
            new Runner(
                row.number(),
                row.text(),
                row.text(),
                row.text(),
                row.text(),
                row.text(),
                row.optionalText()));
  }

  List<BuiltStatement> builtStatements() {
    List<Runner> runners = runners();
    return paged(
        Table.BUILT_STATEMENTS,
        row -> new BuiltStatement(runners.get(row.count()), row.text(), row.text(), row.text()));
  }

  History history() {
    List<ChannelFlush.Channel> channels =
        all(Table.CHANNELS, IngestRows.CHANNEL, IngestRows::channel);
    List<Runner> runners = runners();
    Map<Long, String> emptyStandIns = new HashMap<>();
    paged(Table.EMPTY_STAND_INS, row -> Map.entry(row.number(), row.text()))
        .forEach(found -> emptyStandIns.put(found.getKey(), found.getValue()));
    List<Failure> failures =
        all(
            Table.FAILURES,
            "code, message, place, hint, unsupported",
            row ->
                new Failure(
                    row.text(), row.text(), row.optionalText(), row.optionalText(), row.flag()));
    Map<Long, Runner> graphObjects = new HashMap<>();
    paged(Table.GRAPH_OBJECT_RUNS, row -> Map.entry(row.number(), runners.get(row.count())))
        .forEach(found -> graphObjects.put(found.getKey(), found.getValue()));
    List<GraphAttempt> graphs =
        paged(
            Table.GRAPH_ATTEMPTS,
            row -> {
              long group = row.number();
              return new GraphAttempt(
                  group,
                  row.count(),
                  runners.get(row.count()),
                  graphObjects.get(group),
                  row.count(),
                  GraphAttempt.Cause.valueOf(row.text()),
                  row.number(),
                  row.number(),
                  row.optionalNumber(),
                  row.optionalText());
            });
    return new History(
        paged(
            Table.ATTEMPTS,
            row -> {
              long id = row.number();
              return new TaskRun(
                  id,
                  runners.get(row.count()),
                  graphs.get(row.count()),
                  RunState.valueOf(row.text()),
                  row.number(),
                  row.optionalNumber(),
                  row.optionalNumber(),
                  row.number(),
                  failure(row, failures),
                  row.optionalText(),
                  emptyStandIns.isEmpty() ? null : emptyStandIns.get(id));
            }),
        paged(
            Table.GRAPH_RUNS,
            row ->
                new GraphRun(
                    graphs.get(row.count()),
                    RunState.valueOf(row.text()),
                    row.optionalNumber(),
                    row.optionalNumber(),
                    row.optionalText(),
                    failure(row, failures))),
        all(
            Table.ALERT_RUNS,
            "alert, state, scheduled_from, scheduled_at, completed_at, condition_statement,"
                + " action_statement, failure",
            row ->
                new AlertRun(
                    runners.get(row.count()),
                    AlertRun.State.valueOf(row.text()),
                    row.text(),
                    row.number(),
                    row.optionalNumber(),
                    row.number(),
                    row.number(),
                    failure(row, failures))),
        all(
            Table.NOTIFICATIONS,
            "sent_at, integration, recipients, subject, body",
            row ->
                new Notification(
                    row.number(), row.text(), row.optionalText(), row.optionalText(), row.text())),
        all(
            Table.COMPUTE,
            "name, service, started_at, ended_at, billed, busy, credits_per_hour",
            row ->
                new ComputePeriod(
                    row.text(),
                    Service.valueOf(row.text()),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.real())),
        all(Table.FILE_LOADS, IngestRows.LOAD, IngestRows::load),
        all(Table.REFRESHES, IngestRows.REFRESH, row -> IngestRows.refresh(row, runners, failures)),
        paged(Table.FLUSHES, row -> IngestRows.flush(row, channels)));
  }

  static @Nullable Failure failure(RowColumns row, List<Failure> failures) throws SQLException {
    Long seq = row.optionalNumber();
    return seq == null ? null : failures.get(seq.intValue());
  }

  List<StatementRun> statements(long attempt) {
    return paged(Table.STATEMENTS, attempt, attempt, row -> Map.entry(row.number(), statement(row)))
        .stream()
        .filter(found -> found.getKey() == attempt)
        .map(Map.Entry::getValue)
        .toList();
  }

  private static StatementRun statement(RowColumns row) throws SQLException {
    return new StatementRun(
        row.number(),
        row.number(),
        row.text(),
        row.text(),
        row.flag(),
        row.number(),
        row.number(),
        row.number(),
        row.flag(),
        row.optionalText());
  }

  List<StreamSample> samples() {
    return paged(Table.STREAM_SAMPLES, RunReader::sample);
  }

  private static StreamSample sample(RowColumns row) throws SQLException {
    return new StreamSample(
        row.number(),
        row.number(),
        new Offset(new Position(row.number(), row.number()), row.number(), row.flag(), row.flag()),
        row.number(),
        row.number(),
        row.number(),
        row.optionalNumber(),
        row.number(),
        row.number());
  }

  <T> List<T> all(Table table, String columns, Database.RowReader<T> reader) {
    return database.query(
        "SELECT " + columns + " FROM " + table + " WHERE run = ? ORDER BY seq", reader, run);
  }

  <T> List<T> paged(Table table, Database.RowReader<T> reader) {
    return paged(table, Long.MIN_VALUE, Long.MAX_VALUE, reader);
  }

  /**
   * The rows of the pages in which the first column may lie between two bounds. Reading pages is
   * most of opening a run, so all cores do it, and the reader must keep no state.
   */
  private <T> List<T> paged(Table table, long from, long to, Database.RowReader<T> reader) {
    List<T> rows = new ArrayList<>();
    database
        .query(
            "SELECT rows, checksum FROM pages WHERE run = ? AND kind = ? AND most >= ? AND least <="
                + " ? ORDER BY seq",
            page -> new PageReader(page.blob(), page.number()),
            run,
            table,
            from,
            to)
        .parallelStream()
        .map(page -> database.decode(() -> page.rows(reader)))
        .toList()
        .forEach(rows::addAll);
    return rows;
  }

  /** The last row of each key up to a time. */
  private <T> List<T> latest(
      Table table, String key, String columns, long time, Database.RowReader<T> reader) {
    String last =
        "SELECT MAX(seq) FROM " + table + " WHERE run = ?1 AND time <= ?2 GROUP BY " + key;
    return database.query(
        "SELECT "
            + columns
            + " FROM "
            + table
            + " WHERE run = ?1 AND seq IN ("
            + last
            + ") ORDER BY "
            + key,
        reader,
        run,
        time);
  }
}
