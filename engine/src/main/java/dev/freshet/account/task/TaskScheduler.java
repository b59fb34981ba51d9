package dev.freshet.account.task;

import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Interruption;
import dev.freshet.account.standin.StandInRegistry;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.TaskLinks;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.TableData;
import dev.freshet.value.VariantObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Starts the runs of an account's tasks, and knows which are under way. */
public final class TaskScheduler {
  private final AccountContext account;
  private final Warehouses warehouses;
  private final StandInRegistry standIns;
  private final Map<Long, Timetable> timetables = new LinkedHashMap<>();
  private final List<Timetable> triggered = new ArrayList<>();
  private final ServerlessSizes sizes = new ServerlessSizes();
  private final List<TaskVersion> versions = new ArrayList<>();
  private final Set<Long> started = new HashSet<>();
  private FaultInjector interference = FaultInjector.NONE;
  private long edits;
  private long lastRunId;
  private long lastGroup;
  private boolean stopped;

  /** A task as it was in one version of its graph. */
  public record TaskVersion(
      long rootId, TaskDefinition.Version version, Runner task, ObjectState state) {}

  public TaskScheduler(AccountContext account, Warehouses warehouses, StandInRegistry standIns) {
    this.account = account;
    this.warehouses = warehouses;
    this.standIns = standIns;
  }

  public void interfere(FaultInjector faults) {
    interference = faults;
  }

  /**
   * Resumes a task without Snowflake's checks, even a child of a started root, as a fault needs.
   */
  public void resume(CatalogObject task) {
    CatalogObject graph = graphObjectFor(task);
    if (graph != null) {
      if (!graph.graph().activation().started()) {
        setState(
            graph,
            graph.graph().activation().resumed(account.clock().now()),
            graph.graph().committed());
      }
    } else if (!task.task().activation().started()) {
      if (task.task().isRoot()) {
        commitVersion(task);
      }
      account
          .catalog()
          .redefine(
              task,
              task.task().withActivation(task.task().activation().resumed(account.clock().now())));
    }
  }

  /**
   * Suspends a task, or the graph object that runs it, without Snowflake's checks. Runs under way
   * go on.
   */
  public void suspend(CatalogObject task, String reason) {
    CatalogObject graph = graphObjectFor(task);
    if (graph != null) {
      if (graph.graph().activation().started()) {
        setState(
            graph,
            graph.graph().activation().suspended(account.clock().now(), reason),
            graph.graph().committed());
      }
    } else if (task.task().activation().started()) {
      account
          .catalog()
          .redefine(
              task,
              task.task()
                  .withActivation(
                      task.task().activation().suspended(account.clock().now(), reason)));
    }
  }

  /** Suspends the tasks of a schema or a database that is being dropped. */
  public void suspendAllIn(CatalogObject container) {
    for (CatalogObject task : account.catalog().live(ObjectKind.TASK)) {
      if (task.parent() == container || task.parent().parent() == container) {
        suspend(task, "SCHEMA_OR_DATABASE_DELETED");
      }
    }
  }

  /** The task runs that are scheduled or executing, or whose graph attempt has not ended yet. */
  public List<TaskRun> unrecordedRuns() {
    return timetables.values().stream()
        .flatMap(timetable -> timetable.unrecordedRuns().stream())
        .toList();
  }

  /** The graph runs that are scheduled or executing. */
  public List<GraphRun> currentGraphRuns() {
    return timetables.values().stream()
        .flatMap(timetable -> timetable.currentGraphRuns().stream())
        .toList();
  }

  public List<TaskVersion> versions() {
    return versions;
  }

  /** Stops one task's executing runs, and says how many there were. */
  public int cancel(CatalogObject task) {
    List<TaskAttempt> executing =
        timetables.values().stream()
            .flatMap(timetable -> timetable.underWay().stream())
            .flatMap(run -> run.attempts().stream())
            .filter(attempt -> attempt.node().object == task && attempt.isExecuting())
            .toList();
    executing.forEach(attempt ->
        attempt.interrupt(
            new Interruption(
                RunState.CANCELLED, ErrorCode.CANCELLED.error("SQL execution canceled"))));
    return executing.size();
  }

  /** How many tasks are started. Those of a dropped schema were suspended with it. */
  int startedCount() {
    return started.size();
  }

  public void objectChanged(CatalogObject object) {
    if (object.kind() == ObjectKind.TASK
        && object.task().activation().started()
        && !object.isDropped()) {
      started.add(object.id());
    } else {
      started.remove(object.id());
    }
    if (object.kind() == ObjectKind.TASK
        || object.kind() == ObjectKind.TASK_GRAPH
        || object.kind() == ObjectKind.SCHEMA
        || object.kind() == ObjectKind.DATABASE) {
      edits++;
    }
    if (object.kind() == ObjectKind.TASK_GRAPH
        || (object.kind() == ObjectKind.TASK
            && (object.task().isRoot() || timetables.containsKey(object.id())))) {
      Timetable timetable = timetableOf(object);
      timetable.follow();
      triggered.remove(timetable);
      if (timetable.isTriggered()) {
        triggered.add(timetable);
      }
    }
  }

  public void committed(TableData table) {
    for (Timetable timetable : triggered) {
      timetable.sourceChanged(table);
    }
  }

  /** Takes up the timetables of an account whose catalog and history were just loaded. */
  public void restore() {
    for (TaskRun run : account.history().taskRuns()) {
      lastRunId = Math.max(lastRunId, run.id());
      lastGroup = Math.max(lastGroup, run.graph().group());
    }
    for (CatalogObject graph : account.catalog().graphObjects()) {
      objectChanged(graph);
      timetableOf(graph).recall(account.history().graphRuns());
    }
    var links = new TaskLinks(account.catalog());
    for (CatalogObject task : account.catalog().live(ObjectKind.TASK)) {
      objectChanged(task);
      if (task.task().isRoot()) {
        timetableOf(task).recall(account.history().graphRuns());
        Optional.ofNullable(task.task().version())
            .ifPresent(version -> noteVersion(task, version, links));
      }
    }
  }

  public void stopStarting() {
    stopped = true;
    timetables.values().forEach(Timetable::follow);
  }

  public void awaitIdle() {
    for (Timetable timetable : List.copyOf(timetables.values())) {
      while (!timetable.underWay().isEmpty()) {
        timetable.underWay().getFirst().await();
      }
    }
  }

  /**
   * Gives a graph object its state and its version. The committed members have no state of their
   * own, so each shows the graph's, and one that leaves is suspended.
   */
  void setState(
      CatalogObject graph, Activation activation, GraphDefinition.@Nullable Committed version) {
    Catalog catalog = account.catalog();
    var members = new GraphMembers(catalog);
    for (CatalogObject task : members.committed(graph.graph())) {
      if ((version == null || version.task(task.id()).isEmpty())
          && task.task().activation().started()) {
        catalog.redefine(
            task,
            task.task()
                .withActivation(
                    task.task()
                        .activation()
                        .suspended(account.clock().now(), "REMOVED_FROM_GRAPH")));
      }
    }
    catalog.redefine(graph, graph.graph().withState(activation, version));
    for (CatalogObject task : members.committed(graph.graph())) {
      if (!task.task().activation().equals(activation)) {
        catalog.redefine(task, task.task().withActivation(activation));
      }
    }
  }

  static Activation activationOf(CatalogObject subject) {
    return subject.definition() instanceof GraphDefinition graph
        ? graph.activation()
        : subject.task().activation();
  }

  private @Nullable CatalogObject graphObjectFor(CatalogObject subject) {
    return subject.kind() == ObjectKind.TASK_GRAPH
        ? subject
        : new GraphMembers(account.catalog()).runnerOf(subject).orElse(null);
  }

  /** Gives the graph a new version if it has changed, and says which it has. */
  int commitVersion(CatalogObject root) {
    var links = new TaskLinks(account.catalog());
    String fingerprint = GraphVersion.fingerprint(root, links);
    TaskDefinition.Version version = root.task().version();
    if (version == null || !version.fingerprint().equals(fingerprint)) {
      version =
          new TaskDefinition.Version(
              version == null ? 1 : version.number() + 1, fingerprint, account.clock().now());
      account.catalog().redefine(root, root.task().withVersion(version));
      noteVersion(root, version, links);
    }
    return version.number();
  }

  GraphExecution execute(CatalogObject root, @Nullable VariantObject config) {
    if (root.kind() == ObjectKind.TASK) {
      commitVersion(root);
    }
    Timetable timetable = timetableOf(root);
    return timetable.request(timetable.newRun(GraphAttempt.Cause.EXECUTE_TASK, config));
  }

  /**
   * Makes one attempt of a task, as if the rest of its graph had succeeded and returned some
   * values. It must be called within an activity.
   */
  public TaskRun runAlone(CatalogObject task, Map<CatalogObject, String> returned) {
    CatalogObject subject = graphObjectFor(task);
    if (subject == null) {
      var links = new TaskLinks(account.catalog());
      CatalogObject root = links.rootsOf(task).getFirst();
      links.from(root).stream().filter(member -> member != root).forEach(this::resume);
      subject = root;
    }
    Timetable timetable = timetableOf(subject);
    timetable
        .request(timetable.newRun(GraphAttempt.Cause.EXECUTE_TASK, null).narrowedTo(task, returned))
        .await();
    return account.history().taskRuns().reversed().stream()
        .filter(run -> run.task().id() == task.id())
        .findFirst()
        .orElseThrow();
  }

  GraphExecution retry(CatalogObject root, GraphAttempt failed) {
    Timetable timetable = timetableOf(root);
    return timetable.request(
        GraphExecution.retrying(timetable, failed, account.history().taskRuns()));
  }

  boolean couldStart(CatalogObject root) {
    return timetableOf(root).couldStart();
  }

  boolean isUnderWay(CatalogObject root, long group) {
    return timetableOf(root).underWay().stream().anyMatch(run -> run.group() == group);
  }

  Warehouses warehouses() {
    return warehouses;
  }

  StandInRegistry standIns() {
    return standIns;
  }

  FaultInjector interference() {
    return interference;
  }

  /** Rises whenever a graph may have changed. */
  long edits() {
    return edits;
  }

  boolean isStopped() {
    return stopped;
  }

  long nextRunId() {
    return ++lastRunId;
  }

  long nextGroup() {
    return ++lastGroup;
  }

  ServerlessSizes sizes() {
    return sizes;
  }

  private void noteVersion(CatalogObject root, TaskDefinition.Version version, TaskLinks links) {
    for (CatalogObject task : links.from(root)) {
      versions.add(
          new TaskVersion(
              root.id(),
              version,
              Runner.of(task, task.task().body(), task.task().condition()),
              task.state()));
    }
  }

  private Timetable timetableOf(CatalogObject root) {
    return timetables.computeIfAbsent(root.id(), _ -> new Timetable(account, this, root));
  }
}
