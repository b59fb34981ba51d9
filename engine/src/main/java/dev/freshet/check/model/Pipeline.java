package dev.freshet.check.model;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rules look at: a workspace's design, or what loose scripts leave when run in order. */
public final class Pipeline {
  private final @Nullable Design design;

  /** The tables that files are loaded into, and that nothing changes in another way. */
  private @Nullable Set<ObjectId> growing;

  private final Inventory inventory;
  private final Map<ObjectId, CheckedTask> tasks;
  private final Body script;
  private final Map<ObjectId, BodyStep> uncommittedEdits;
  private final List<CheckedGraph> graphs;
  private final Map<CheckedTask, CheckedGraph> graphsByTask = new HashMap<>();
  private final List<Body> bodies = new ArrayList<>();
  private final Set<ObjectId> called = new HashSet<>();
  private final Map<ObjectId, List<CheckedTask>> consumers = new LinkedHashMap<>();
  private final Map<ObjectId, List<ObjectId>> streamsBySource = new HashMap<>();

  /** The bodies must have been analysed. */
  public Pipeline(DeployedObjects folded) {
    this.design = folded.design().orElse(null);
    this.inventory = folded.inventory;
    this.tasks = folded.tasks;
    this.script = folded.script();
    this.uncommittedEdits = folded.uncommittedEdits();
    graphs = CheckedGraph.of(tasks);
    graphs.forEach(graph -> graph.tasks().forEach(task -> graphsByTask.put(task, graph)));
    for (CheckedTask task : tasks.values()) {
      task.body = trace(task.code, task.scope());
      task.body
          .consumed()
          .forEach(stream -> consumers.computeIfAbsent(stream, _ -> new ArrayList<>()).add(task));
    }
    for (ObjectKind kind : List.of(ObjectKind.ALERT, ObjectKind.PROCEDURE)) {
      for (DesignObject object : inventory.all(kind)) {
        if (!called.contains(object.id())) {
          trace(object.body().orElse(null), object.innerScope());
        }
      }
    }
    for (DesignObject stream : inventory.all(ObjectKind.STREAM)) {
      inventory
          .under(stream.id())
          .forEach(source ->
              streamsBySource.computeIfAbsent(source, _ -> new ArrayList<>()).add(stream.id()));
    }
  }

  private Body trace(@Nullable Statement code, Scope scope) {
    Body body = Body.UNKNOWN;
    if (code != null) {
      var tracer = new BodyTracer(inventory, scope, _ -> {});
      tracer.trace(code);
      called.addAll(tracer.called());
      body = tracer.body();
    }
    bodies.add(body);
    return body;
  }

  /** The task that a step gives to SYSTEM$TASK_DEPENDENTS_ENABLE. */
  public static Optional<ObjectId> enabledBy(BodyStep step) {
    return Trees.expressions(step.statement()).stream()
        .flatMap(expr ->
            expr instanceof Expr.Call call
                    && call.function().last().equals("SYSTEM$TASK_DEPENDENTS_ENABLE")
                    && !call.arguments().isEmpty()
                    && call.arguments().getFirst().value() instanceof Expr.Literal literal
                ? Parser.nameInString(literal.text(), literal.span()).stream()
                : Stream.empty())
        .findFirst()
        .map(name -> step.scope().resolve(ObjectKind.TASK, name));
  }

  /** Absent for loose scripts, which may lean on objects that are defined somewhere else. */
  public Optional<Design> design() {
    return Optional.ofNullable(design);
  }

  public boolean isLoose() {
    return design == null;
  }

  public Inventory inventory() {
    return inventory;
  }

  /** The statements of loose scripts. A workspace has none, since Freshet deploys it. */
  public Body script() {
    return script;
  }

  public Collection<CheckedTask> tasks() {
    return Collections.unmodifiableCollection(tasks.values());
  }

  public Optional<CheckedTask> task(ObjectId id) {
    return Optional.ofNullable(tasks.get(id));
  }

  /** For each graph object that the scripts leave with pending edits, the first of those. */
  public Map<ObjectId, BodyStep> uncommittedEdits() {
    return uncommittedEdits;
  }

  public List<CheckedGraph> graphs() {
    return graphs;
  }

  public CheckedGraph graphOf(CheckedTask task) {
    return requireNonNull(graphsByTask.get(task));
  }

  /** Those of the tasks, of the alerts, and of the procedures that none of them calls. */
  public List<Body> bodies() {
    return Collections.unmodifiableList(bodies);
  }

  public List<Body> bodiesAndScript() {
    return Stream.concat(bodies.stream(), Stream.of(script)).toList();
  }

  /**
   * Whether a stream can bring updates and deletes. It cannot if it is append-only, or if the
   * pipeline loads all that lies under it from files, and changes none of those rows.
   */
  public boolean bringsUpdates(ObjectId stream) {
    return inventory.isStandardStream(stream)
        && !inventory.under(stream).stream()
            .filter(source -> !inventory.isView(source))
            .allMatch(this::onlyGrows);
  }

  private boolean onlyGrows(ObjectId table) {
    if (growing == null) {
      growing = new HashSet<>();
      for (DesignObject pipe : inventory.all(ObjectKind.PIPE)) {
        if (pipe.body().orElse(null) instanceof Dml.Load load) {
          growing.add(pipe.innerScope().resolve(ObjectKind.TABLE, load.table()));
        }
      }
      Set<ObjectId> loaded = growing;
      bodies.stream()
          .flatMap(body -> body.steps().stream())
          .filter(step -> step.statement() instanceof Dml.Load)
          .forEach(step -> loaded.addAll(step.writes()));
      steps()
          .filter(step ->
              !step.isDdl()
                  && step.analysis().writes().stream()
                      .anyMatch(write -> write.action() != Analysis.Action.INSERT))
          .forEach(step -> step.writes().forEach(loaded::remove));
    }
    return growing.contains(table);
  }

  /** The steps of all bodies and of the script, without those of handlers. */
  public Stream<BodyStep> steps() {
    return bodiesAndScript().stream().flatMap(body -> body.steps().stream());
  }

  /** The tasks that consume each stream that has any. */
  public Map<ObjectId, List<CheckedTask>> consumers() {
    return Collections.unmodifiableMap(consumers);
  }

  /** The streams on a table or a view, or on a view over it. */
  public List<ObjectId> streamsOn(ObjectId source) {
    return streamsBySource.getOrDefault(source, List.of());
  }

  /** Whether the author means a task not to run. */
  public boolean isSwitchedOff(CheckedTask task) {
    if (design != null) {
      return design.isSuspended(task.id());
    }
    return task.suspendedBy()
        .filter(step ->
            graphOf(task).tasks().stream().allMatch(member -> member.changedAt() < step.index()))
        .isPresent();
  }

  /** A task's own SCHEDULE, if it has a valid one. */
  public Optional<Schedule> schedule(CheckedTask task) {
    try {
      return inventory.setting(task.id(), Setting.SCHEDULE).map(Schedule::parse);
    } catch (SqlException _) {
      // Deploying the task reports it.
      return Optional.empty();
    }
  }
}
