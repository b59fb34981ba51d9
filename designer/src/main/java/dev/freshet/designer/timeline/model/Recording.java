package dev.freshet.designer.timeline.model;

import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.ObservedSql;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.WorkspaceCredentials;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.sql.tree.Statement;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import dev.freshet.store.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A stored run, with the design as it was then. */
public final class Recording {
  private final RunStore store;
  private final Timeline timeline;
  private final Design design;
  private final ObservedSql observedSql;
  private final Map<Long, TaskRun> attempts;

  private Recording(RunStore store, Timeline timeline, Design design) {
    this.observedSql = new ObservedSql(store.builtStatements(timeline.run()));
    this.store = store;
    this.timeline = timeline;
    this.design = design;
    this.attempts = HashMap.newHashMap(timeline.history().taskRuns().size());
    timeline.history().taskRuns().forEach(attempt -> attempts.put(attempt.id(), attempt));
  }

  /** Reads a run, which may take a while. */
  public static Recording read(RunStore store, StoredRun run) {
    return new Recording(
        store,
        store.timeline(run),
        Design.of(Snapshot.of(store.files(run)), run.setup().environment(), store.workspace()));
  }

  public RunStore store() {
    return store;
  }

  /** Its name at the start of a sentence. */
  public String title() {
    return store.isScratch() ? "Live run" : "Run " + run().number();
  }

  public Timeline timeline() {
    return timeline;
  }

  public Design design() {
    return design;
  }

  public ObservedSql observedSql() {
    return observedSql;
  }

  public Optional<TaskRun> attempt(long id) {
    return Optional.ofNullable(attempts.get(id));
  }

  /** The tasks by graph, each with its root first. One that a step made stands alone. */
  public List<List<Timeline.TaskLane>> graphs() {
    Map<String, String> roots = new HashMap<>();
    design
        .taskGraphs()
        .forEach(graph ->
            graph.tasks().forEach(task -> roots.put(task.toString(), graph.root().toString())));
    Map<String, List<Timeline.TaskLane>> byRoot = new LinkedHashMap<>();
    for (Timeline.TaskLane task : timeline.tasks()) {
      String root = roots.getOrDefault(task.name(), task.name());
      List<Timeline.TaskLane> members = byRoot.computeIfAbsent(root, _ -> new ArrayList<>());
      members.add(root.equals(task.name()) ? 0 : members.size(), task);
    }
    return List.copyOf(byRoot.values());
  }

  public StoredRun run() {
    return timeline.run();
  }

  public RunClock clock() {
    return RunClock.of(run());
  }

  /** Whether the SQL, the settings or this run's scenario have been edited since. */
  public boolean isOlderThan(Snapshot now) {
    return !run().isReal() && differs(design.snapshot(), now, run().setup().scenario());
  }

  /** Whether two texts of a workspace differ in what a run of a scenario reads. */
  public static boolean differs(Snapshot then, Snapshot now, String scenarioName) {
    String scenario = then.scenarioFile(scenarioName);
    return WorkspaceCredentials.hiddenIn(then)
        .differences(WorkspaceCredentials.hiddenIn(now))
        .stream()
        .anyMatch(file ->
            !Snapshot.isBesidePipeline(file)
                || (file.equals(scenario) && !now.scenarioNames().isEmpty()));
  }

  /** Why no task did any work, if none did. */
  public Optional<String> whyIdle() {
    List<Timeline.TaskLane> tasks = timeline.tasks();
    if (!timeline.history().refreshes().isEmpty() || !timeline.history().loads().isEmpty()) {
      return Optional.empty();
    } else if (tasks.isEmpty()) {
      return Optional.of("There is no attempt to show, since the design has no task.");
    } else if (timeline.history().taskRuns().stream()
        .anyMatch(attempt -> attempt.state() != RunState.SKIPPED)) {
      return Optional.empty();
    }
    return tasks.stream()
        .filter(lane -> !lane.attempts().isEmpty())
        .findFirst()
        .map(this::whySkipped)
        .or(() ->
            Optional.of(
                tasks.stream().allMatch(lane -> lane.states().isEmpty())
                    ? "Nothing ran, since every task stayed suspended. A root task needs a schedule"
                        + " or a trigger."
                    : "Nothing ran, since no schedule or trigger fired in "
                        + RunClock.length(timeline.end() - timeline.start())
                        + "."));
  }

  private String whySkipped(Timeline.TaskLane lane) {
    List<ObjectId> triggers = before(lane.name(), Edge.Kind.TRIGGER);
    boolean starved =
        !triggers.isEmpty()
            && triggers.stream()
                .flatMap(id -> timeline.stream(id.toString()).stream())
                .flatMap(stream -> stream.samples().stream())
                .allMatch(sample -> sample.pending() == 0);
    return Subjects.title(lane.name())
        + " was skipped "
        + Widgets.count(lane.attempts().size(), "time")
        + ": "
        + (starved
            ? Labels.names(triggers) + " never had data."
            : "its WHEN condition never held.");
  }

  /** The body that an attempt ran, with its first line indented as it was among the others. */
  public String bodyOf(TaskRun attempt) {
    String body = attempt.task().body().strip();
    String margin =
        design
            .idOf(Subjects.task(attempt.task().fullName()))
            .flatMap(design::find)
            .flatMap(DesignObject::body)
            .map(Statement::span)
            .filter(span -> body.startsWith(span.text()))
            .map(span ->
                span.source()
                    .text()
                    .substring(span.source().startOfLine(span.line()), span.start()))
            .filter(String::isBlank)
            .orElse("");
    return (margin + body).stripIndent();
  }

  /** What leads to a task, given by its full name. */
  public List<ObjectId> before(String task, Edge.Kind kind) {
    return design.idOf(Subjects.task(task)).map(id -> design.before(id, kind)).orElse(List.of());
  }

  public List<ObjectId> childrenOf(String task) {
    return design
        .idOf(Subjects.task(task))
        .map(id -> design.beyond(id, Edge.Kind.AFTER))
        .orElse(List.of());
  }
}
