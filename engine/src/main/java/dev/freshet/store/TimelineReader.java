package dev.freshet.store;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.History;
import dev.freshet.account.history.TaskRun;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.Timeline.RowCount;
import dev.freshet.store.Timeline.StateChange;
import dev.freshet.store.Timeline.StreamLane;
import dev.freshet.store.Timeline.TableLane;
import dev.freshet.store.Timeline.TaskLane;
import dev.freshet.store.codec.Fields;
import dev.freshet.store.codec.Segment;
import dev.freshet.verdict.Outcome;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sorts the rows of a run into lanes. */
final class TimelineReader {
  private final RunReader reader;
  private final List<ObjectChange> changes;

  private record ObjectChange(
      long time, long id, ObjectKind kind, String name, boolean dropped, boolean started) {}

  /**
   * The period during which a table had a certain name. Tables can be renamed, swapped or replaced.
   */
  private record Tenure(long table, long from) {
    static final long NO_TABLE = 0;
  }

  TimelineReader(RunReader reader) {
    this.reader = reader;
    this.changes =
        reader.all(
            Table.OBJECTS,
            "time, id, kind, name, dropped, started",
            row ->
                new ObjectChange(
                    row.number(),
                    row.number(),
                    ObjectKind.valueOf(row.text()),
                    row.text(),
                    row.flag(),
                    row.flag()));
  }

  Timeline timeline(StoredRun run) {
    History history = reader.history();
    List<RunEvent> events =
        reader.all(
            Table.EVENTS,
            "kind, started_at, ended_at, subject, message, place",
            row ->
                new RunEvent(
                    RunEvent.Kind.valueOf(row.text()),
                    row.number(),
                    row.number(),
                    row.text(),
                    row.text(),
                    row.optionalText()));
    return new Timeline(
        run,
        tasks(history),
        streams(),
        tables(),
        StageLog.of(reader),
        history,
        events,
        reader.all(Table.CHECKS, "evidence, name, ok, message", TimelineReader::check));
  }

  private static CheckResult check(RowColumns row) throws SQLException {
    Fields evidence = Fields.parse(row.text());
    return new CheckResult(
        row.text(),
        row.flag()
            ? Outcome.PASSED
            : evidence.keys().contains("unjudged") ? Outcome.INCONCLUSIVE : Outcome.FAILED,
        row.text(),
        evidence.list("columns", String.class),
        evidence.objects(
            "rows", found -> new CheckResult.Evidence(found.text("note"), found.cells("values"))));
  }

  private List<TaskLane> tasks(History history) {
    Map<String, TaskLane> lanes = new LinkedHashMap<>();
    Map<Long, TaskLane> byId = new HashMap<>();
    for (ObjectChange change : changesOf(ObjectKind.TASK)) {
      TaskLane lane =
          lanes.computeIfAbsent(
              change.name(), name -> new TaskLane(name, new ArrayList<>(), new ArrayList<>()));
      byId.put(change.id(), lane);
      boolean started = change.started() && !change.dropped();
      if (lane.isStartedAt(change.time()) != started) {
        lane.states().add(new StateChange(change.time(), started));
      }
    }
    history
        .taskRuns()
        .forEach(attempt -> requireNonNull(byId.get(attempt.task().id())).attempts().add(attempt));
    lanes
        .values()
        .forEach(lane -> lane.attempts().sort(Comparator.comparingLong(TaskRun::scheduledAt)));
    return List.copyOf(lanes.values());
  }

  private List<StreamLane> streams() {
    Map<String, StreamLane> lanes = new LinkedHashMap<>();
    Map<Long, StreamLane> byId = new HashMap<>();
    for (ObjectChange change : changesOf(ObjectKind.STREAM)) {
      byId.put(
          change.id(),
          lanes.computeIfAbsent(change.name(), name -> new StreamLane(name, new ArrayList<>())));
    }
    reader
        .samples()
        .forEach(sample -> requireNonNull(byId.get(sample.streamId())).samples().add(sample));
    return List.copyOf(lanes.values());
  }

  private List<TableLane> tables() {
    Map<Long, List<RowCount>> counts = new HashMap<>();
    for (var segment :
        reader.all(
            Table.SEGMENTS,
            "table_id, commits",
            row -> Map.entry(row.number(), Segment.entries(row.blob())))) {
      List<RowCount> table = counts.computeIfAbsent(segment.getKey(), _ -> new ArrayList<>());
      segment
          .getValue()
          .forEach(commit -> table.add(new RowCount(commit.position().time(), commit.rowCount())));
    }
    return tenures().entrySet().stream()
        .map(name -> new TableLane(name.getKey(), stitch(name.getValue(), counts)))
        .toList();
  }

  private Map<String, List<Tenure>> tenures() {
    Map<String, List<Tenure>> byName = new LinkedHashMap<>();
    Map<Long, List<Tenure>> held = new HashMap<>();
    for (ObjectChange change :
        changesOf(ObjectKind.TABLE, ObjectKind.DYNAMIC_TABLE, ObjectKind.EXTERNAL_TABLE)) {
      List<Tenure> before = held.remove(change.id());
      if (before != null && before.getLast().table() == change.id()) {
        before.add(new Tenure(Tenure.NO_TABLE, change.time()));
      }
      if (!change.dropped()) {
        List<Tenure> after = byName.computeIfAbsent(change.name(), _ -> new ArrayList<>());
        after.add(new Tenure(change.id(), change.time()));
        held.put(change.id(), after);
      }
    }
    return byName;
  }

  private static List<RowCount> stitch(List<Tenure> tenures, Map<Long, List<RowCount>> counts) {
    List<RowCount> lane = new ArrayList<>();
    for (int i = 0; i < tenures.size(); i++) {
      Tenure tenure = tenures.get(i);
      long until = i + 1 < tenures.size() ? tenures.get(i + 1).from() : Long.MAX_VALUE;
      if (tenure.from() < until) {
        List<RowCount> own = counts.getOrDefault(tenure.table(), List.of());
        int first = Timeline.countUpTo(own, RowCount::time, tenure.from());
        lane.add(new RowCount(tenure.from(), first == 0 ? 0 : own.get(first - 1).rows()));
        lane.addAll(own.subList(first, Timeline.countUpTo(own, RowCount::time, until - 1)));
      }
    }
    return lane;
  }

  private List<ObjectChange> changesOf(ObjectKind... kinds) {
    List<ObjectKind> wanted = List.of(kinds);
    return changes.stream().filter(change -> wanted.contains(change.kind())).toList();
  }
}
