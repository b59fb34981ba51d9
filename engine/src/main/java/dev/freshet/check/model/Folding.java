package dev.freshet.check.model;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applies a deployment's statements one by one, to learn what exists when they have all run. */
final class Folding {
  static final ObjectId ACCOUNT = ObjectId.of(ObjectKind.ACCOUNT, List.of("ACCOUNT"));

  final Inventory inventory = new Inventory();
  final Map<ObjectId, CheckedTask> tasks = new LinkedHashMap<>();

  void apply(BodyStep step) {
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
  }

  private void create(Create create, ObjectId id, BodyStep step) {
    if (inventory.find(id).isPresent()) {
      if (step.creates(Create.Mode.IF_NOT_EXISTS)) {
        return;
      } else if (step.creates(Create.Mode.OR_REPLACE)) {
        drop(id, step);
      }
    }
    inventory.define(create, step.scope());
    if (create.header().kind() != ObjectKind.TASK) {
      return;
    }
    var task = new CheckedTask(id, step.scope(), create.header().name().span());
    CheckedTask altered = tasks.put(id, task);
    task.resumedBy = altered != null && altered.tree != null ? altered.resumedBy : null;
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
            .property(task.id(), "FINALIZE")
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
