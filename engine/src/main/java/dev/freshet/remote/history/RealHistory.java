package dev.freshet.remote.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.google.common.base.Strings;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.freshet.account.Account;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.ObjectId;
import dev.freshet.datafile.table.UserTable;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Settings;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.workspace.WorkspaceCredentials;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunResult;
import dev.freshet.store.RunSetup;
import dev.freshet.store.RunStore;
import dev.freshet.store.RunWriter;
import dev.freshet.store.StoredRun;
import dev.freshet.tuning.RealTaskNames;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Stores the real runs of a design's tasks as a run. It has the tasks and their attempts, and no
 * tables or streams, since a history says nothing of rows.
 */
public final class RealHistory {
  /** A column that every such history has. */
  public static final String ANCHOR = "STATE";

  private static final int NAMES_SHOWN = 5;

  private final Design design;
  private final String source;
  private final SequencedMap<RealAttempt, ObjectId> tasksOf = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * The source names the connection or the file. Throws an {@link InputException} if no run is the
   * design's.
   */
  public RealHistory(Design design, UserTable table, String source) {
    this.design = WorkspaceCredentials.hiddenIn(design);
    this.source = source;
    List<RealAttempt> attempts = RealAttempt.allOf(table, design.settings().timezone());
    Set<List<String>> names =
        attempts.stream().map(RealAttempt::name).collect(toCollection(LinkedHashSet::new));
    Map<List<String>, ObjectId> tasks = matched(names);
    attempts.stream()
        .filter(attempt -> tasks.containsKey(attempt.name()))
        .sorted(
            Comparator.comparingLong(RealAttempt::scheduledAt)
                .thenComparingLong(RealAttempt::completedAt))
        .forEach(attempt -> tasksOf.put(attempt, requireNonNull(tasks.get(attempt.name()))));
    List<String> others =
        names.stream()
            .filter(name -> !tasks.containsKey(name))
            .map(name -> String.join(".", name.reversed()))
            .toList();
    if (tasksOf.isEmpty()) {
      throw new InputException(
          source
              + " has no finished run of a task of the design. "
              + (others.isEmpty() ? "" : "It has " + Words.some(others, NAMES_SHOWN) + ". ")
              + String.join(" ", notes));
    } else if (!others.isEmpty()) {
      notes.add("Left out the runs of " + Words.some(others, NAMES_SHOWN) + ".");
    }
  }

  private Map<List<String>, ObjectId> matched(Set<List<String>> names) {
    List<ObjectId> all = design.objects(ObjectKind.TASK).stream().map(DesignObject::id).toList();
    ListMultimap<List<String>, ObjectId> claims = ArrayListMultimap.create();
    for (ObjectId task : all) {
      List<List<String>> fitting = RealTaskNames.fitting(names, task, all);
      if (fitting.size() == 1) {
        claims.put(fitting.getFirst(), task);
      } else if (fitting.size() > 1) {
        notes.add(
            task + " fits " + fitting.size() + " tasks of the history. Export only one database.");
      }
    }
    Map<List<String>, ObjectId> tasks = new HashMap<>();
    claims
        .asMap()
        .forEach((name, owners) -> {
          if (owners.size() == 1) {
            tasks.put(name, owners.iterator().next());
          } else {
            notes.add(
                name.getFirst()
                    + " fits "
                    + owners.size()
                    + " tasks of the design. Export SCHEMA_NAME and DATABASE_NAME too.");
          }
        });
    return tasks;
  }

  /** What was left out, and why. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  public StoredRun storeIn(RunStore store) {
    long start = tasksOf.firstEntry().getKey().scheduledAt() - 1000;
    long end =
        tasksOf.keySet().stream().mapToLong(RealAttempt::completedAt).max().orElseThrow() + 1000;
    Settings settings = design.settings();
    var setup =
        new RunSetup(
            StoredRun.REAL,
            design.environment().orElse(null),
            0,
            settings.timezone(),
            true,
            settings.database(),
            settings.schema(),
            start,
            end,
            1,
            settings.costs());
    try (RunWriter writer = store.begin(setup, design.snapshot().texts());
        Account account = Account.create(setup.accountSettings(_ -> {}), writer);
        Session session = account.connect(Pace.INSTANT, "history")) {
      Map<ObjectId, Runner> runners = new HashMap<>();
      design
          .objects(ObjectKind.TASK)
          .forEach(task -> runners.put(task.id(), standFor(task, session)));
      write(runners, writer);
      var reason =
          Reason.inconclusive(
              StoredRun.REAL,
              source,
              "This is real history, from "
                  + source
                  + ". It has the attempts of tasks, and no rows.",
              "Simulate a scenario to judge the pipeline.");
      long failed =
          tasksOf.keySet().stream().filter(attempt -> attempt.state().isFailure()).count();
      StoredRun run =
          writer.finish(
              new RunResult(end, Verdict.of(reason), "", 0, failed, 0, new TreeMap<>()),
              List.of(),
              List.of());
      List<Long> pruned = writer.prune();
      if (!pruned.isEmpty()) {
        notes.add(
            "To make room, Freshet deleted "
                + Words.count(pruned.size(), "old run")
                + ". Pin a run to keep it.");
      }
      return run;
    }
  }

  /** Makes a task that gives the attempts a lane. It never runs, since the clock stands still. */
  private static Runner standFor(DesignObject task, Session session) {
    ObjectId schema = task.id().container().orElseThrow();
    session.execute(
        "CREATE DATABASE IF NOT EXISTS %s; CREATE SCHEMA IF NOT EXISTS %s; CREATE TASK %3$s SCHEDULE = '1 HOUR' AS SELECT 1; ALTER TASK %3$s RESUME"
            .formatted(schema.container().orElseThrow(), schema, task.id()));
    List<String> parts = task.id().parts();
    return new Runner(
        session.names().get(ObjectKind.TASK, parts).id(),
        parts.get(0),
        parts.get(1),
        parts.get(2),
        task.scope().role(),
        "",
        null);
  }

  private void write(Map<ObjectId, Runner> runners, RunWriter writer) {
    Map<Object, Long> groups = new HashMap<>();
    Map<List<Object>, List<RealAttempt>> tries = new LinkedHashMap<>();
    Map<ObjectId, RealAttempt> latestOfRoot = new HashMap<>();
    tasksOf.forEach((attempt, task) -> {
      ObjectId root = design.graphOf(task).map(TaskGraph::root).orElse(task);
      if (root.equals(task)) {
        latestOfRoot.put(root, attempt);
      }
      // Without its group, an attempt belongs to the run that its root began last.
      Object group =
          attempt.text("GRAPH_RUN_GROUP_ID").isBlank()
              ? latestOfRoot.getOrDefault(root, attempt)
              : attempt.text("GRAPH_RUN_GROUP_ID");
      tries
          .computeIfAbsent(
              List.of(
                  root, groups.computeIfAbsent(group, _ -> groups.size() + 1L), attempt.number()),
              _ -> new ArrayList<>())
          .add(attempt);
    });
    long id = 0;
    Map<Long, Long> firstTimes = new HashMap<>();
    for (Map.Entry<List<Object>, List<RealAttempt>> entry : tries.entrySet()) {
      RealAttempt first = entry.getValue().getFirst();
      long group = (Long) entry.getKey().get(1);
      var graph =
          new GraphAttempt(
              group,
              first.number(),
              requireNonNull(runners.get(entry.getKey().getFirst())),
              null,
              1,
              first.cause(),
              firstTimes.computeIfAbsent(group, _ -> first.scheduledAt()),
              first.scheduledAt(),
              null,
              null);
      List<TaskRun> runs = new ArrayList<>();
      for (RealAttempt attempt : entry.getValue()) {
        runs.add(runOf(++id, attempt, requireNonNull(runners.get(tasksOf.get(attempt))), graph));
        writer.taskRan(runs.getLast(), List.of());
      }
      graphRunOf(graph, runs).ifPresent(writer::graphRan);
    }
  }

  private static TaskRun runOf(long id, RealAttempt attempt, Runner task, GraphAttempt graph) {
    var asItRan =
        new Runner(
            task.id(),
            task.database(),
            task.schema(),
            task.name(),
            task.owner(),
            Credentials.hide(attempt.text("QUERY_TEXT")),
            Strings.emptyToNull(attempt.text("CONDITION_TEXT")));
    return new TaskRun(
        id,
        asItRan,
        graph,
        attempt.state(),
        attempt.scheduledAt(),
        attempt.startedAt(),
        attempt.completedAt(),
        0,
        attempt.failure(),
        Strings.emptyToNull(Credentials.hide(attempt.text("RETURN_VALUE"))),
        null);
  }

  private static Optional<GraphRun> graphRunOf(GraphAttempt graph, List<TaskRun> runs) {
    Optional<TaskRun> error = runs.stream().filter(run -> run.state().isError()).findFirst();
    RunState state =
        error
            .map(run -> run.state().isFailure() ? RunState.FAILED : RunState.CANCELLED)
            .orElse(RunState.SUCCEEDED);
    long end =
        runs.stream().mapToLong(run -> requireNonNull(run.completedAt())).max().orElseThrow();
    return runs.getFirst().state() == RunState.SKIPPED
        ? Optional.empty()
        : Optional.of(
            new GraphRun(
                graph,
                state,
                runs.getFirst().startedAt(),
                end,
                error.map(run -> run.task().name()).orElse(null),
                error.map(TaskRun::failure).orElse(null)));
  }
}
