package dev.freshet.check.model;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.RoutineSignature;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which statement of a deployment last defined each object and set each part of it, so that a
 * finding can point there. It takes statements that Snowflake would refuse too, since those have
 * findings.
 */
public final class DeployedObjects {
  public static final ObjectId ACCOUNT = ObjectId.of(ObjectKind.ACCOUNT, List.of("ACCOUNT"));

  final Inventory inventory = new Inventory();
  final Map<ObjectId, CheckedTask> tasks = new LinkedHashMap<>();

  private final GraphObjects graphObjects = new GraphObjects(inventory, tasks);
  private final @Nullable Design design;
  private Body script = Body.UNKNOWN;

  private DeployedObjects(@Nullable Design design) {
    this.design = design;
  }

  /** Objects whose text cannot be read are left out. */
  public static DeployedObjects of(Design design) {
    var deployed = new DeployedObjects(design);
    for (DesignObject object : design.objects()) {
      if (!object.broken() && !object.lacksSource()) {
        new BodyTracer(deployed.inventory, object.scope(), deployed::apply)
            .trace(object.definition());
      }
    }
    deployed.graphObjects.handDown();
    deployed.script =
        new Body(
            List.of(),
            List.of(),
            List.of(),
            design.objects().stream().anyMatch(DesignObject::broken));
    return deployed;
  }

  public static DeployedObjects of(List<Statement> statements, Scope start) {
    var deployed = new DeployedObjects(null);
    var tracer = new BodyTracer(deployed.inventory, start, deployed::apply);
    statements.forEach(tracer::trace);
    deployed.graphObjects.handDown();
    deployed.script = tracer.body();
    return deployed;
  }

  /** Absent for loose scripts, which may lean on objects that are defined somewhere else. */
  public Optional<Design> design() {
    return Optional.ofNullable(design);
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

  Map<ObjectId, BodyStep> uncommittedEdits() {
    return graphObjects.uncommittedEdits();
  }

  /** The root of a task's graph, if the statements define it. */
  public Optional<CheckedTask> rootOf(ObjectId task) {
    return CheckedGraph.of(tasks).stream()
        .filter(graph -> graph.tasks().contains(tasks.get(task)))
        .findFirst()
        .flatMap(CheckedGraph::root);
  }

  private void apply(BodyStep step) {
    if (step.place().inHandler()) {
      return;
    }
    ObjectId id = step.subject().orElse(ACCOUNT);
    switch (step.statement()) {
      case Create create -> create(create, id, step);
      case Ddl.Drop _ -> drop(id, step);
      case Ddl.Alter alter -> alter.alterations().forEach(change -> alter(alter, change, id, step));
      default -> Pipeline.enabledBy(step).map(tasks::get).ifPresent(task -> enable(task, step));
    }
    graphObjects.follow(step, id);
  }

  private void create(Create create, ObjectId id, BodyStep step) {
    if (inventory.find(RoutineSignature.identify(id, create)).isPresent()) {
      if (step.creates(Create.Mode.IF_NOT_EXISTS)) {
        return;
      } else if (step.creates(Create.Mode.OR_REPLACE)
          && create.header().kind() != ObjectKind.TASK
          && !(create instanceof Create.Routine)) {
        drop(id, step);
      }
    }
    inventory.define(create, step.scope());
    if (create.header().kind() != ObjectKind.TASK) {
      return;
    }
    var task = new CheckedTask(id, step.scope(), create.header().name().span());
    CheckedTask altered = tasks.put(id, task);
    task.resumedBy =
        altered != null && altered.tree != null && step.creates(Create.Mode.OR_ALTER)
            ? altered.resumedBy
            : null;
    task.changedAt = step.index();
    if (create instanceof Create.Task tree) {
      task.tree = tree;
      task.code = tree.body();
      task.when = tree.when() == null ? null : tree.when().value();
      if (tree.after() != null) {
        task.parents.addAll(linked(tree.after().value(), task, step));
      }
    }
    settle(task, step);
  }

  private void drop(ObjectId id, BodyStep step) {
    inventory.drop(id);
    if (tasks.remove(id) != null) {
      for (CheckedTask other : tasks.values()) {
        if (other.parents.contains(id) || id.equals(other.finalizes)) {
          other.orphanedBy = step;
        }
      }
    } else if (!id.family().livesInSchema()) {
      tasks.keySet().removeIf(task -> Inventory.isWithin(task, id));
    }
  }

  private void alter(Ddl.Alter alter, Alteration change, ObjectId id, BodyStep step) {
    switch (change) {
      case Alteration.SetProperties set -> inventory.set(id, set.properties());
      case Alteration.UnsetProperties unset -> inventory.unset(id, unset.names());
      case Alteration.Rename rename ->
          inventory.rename(id, step.scope().resolve(alter.target().kind(), rename.to()));
      default -> {}
    }
    Name name = alter.target().name();
    if (id.family() == ObjectKind.TASK && name != null) {
      alterTask(
          tasks.computeIfAbsent(id, _ -> new CheckedTask(id, step.scope(), name.span())),
          change,
          step);
    }
  }

  private void alterTask(CheckedTask task, Alteration change, BodyStep step) {
    switch (change) {
      case Alteration.Resume _ -> resume(task, step);
      case Alteration.Suspend _ -> {
        task.resumedBy = null;
        task.suspendedBy = step;
      }
      case Alteration.AddAfter add -> {
        task.parents.addAll(linked(add.tasks(), task, step));
        task.orphanedBy = null;
      }
      case Alteration.RemoveAfter remove ->
          task.parents.removeAll(linked(remove.tasks(), task, step));
      case Alteration.ModifyBody modify -> task.code = modify.body();
      case Alteration.ModifyWhen modify -> task.when = modify.condition();
      case Alteration.SetProperties set
          when set.properties().stream()
              .anyMatch(property -> property.name().text().matches("SCHEDULE|FINALIZE")) ->
          task.orphanedBy = null;
      default -> {}
    }
    if (!(change instanceof Alteration.Resume || change instanceof Alteration.Suspend)) {
      task.changedAt = step.index();
      settle(task, step);
    }
  }

  /** Works out what follows from a task's settings and its WHEN. */
  private void settle(CheckedTask task, BodyStep step) {
    task.finalizes =
        inventory
            .property(task.id(), Setting.FINALIZE)
            .flatMap(property ->
                property.value() instanceof Property.Word(Name word)
                    ? Optional.of(word)
                    : Parser.nameInString(property.value().text(), property.value().span()))
            .map(root -> linked(List.of(root), task, step).getFirst())
            .orElse(null);
    task.tested()
        .forEach(stream -> inventory.noteTested(task.scope().resolve(ObjectKind.STREAM, stream)));
  }

  /** A bare name means a task of the same schema, or failing that of the current one. */
  private List<ObjectId> linked(List<Name> names, CheckedTask task, BodyStep step) {
    return names.stream()
        .map(name -> {
          ObjectId sibling = task.scope().resolve(ObjectKind.TASK, name);
          ObjectId current = step.scope().resolve(ObjectKind.TASK, name);
          return !tasks.containsKey(sibling) && tasks.containsKey(current) ? current : sibling;
        })
        .toList();
  }

  private void enable(CheckedTask top, BodyStep step) {
    for (CheckedGraph graph : CheckedGraph.of(tasks)) {
      if (graph.tasks().contains(top)) {
        graph.tasks().stream()
            .filter(task -> task == top || graph.precedes(top, task))
            .forEach(task -> resume(task, step));
      }
    }
  }

  private static void resume(CheckedTask task, BodyStep step) {
    task.resumedBy = step;
    task.suspendedBy = null;
  }
}
