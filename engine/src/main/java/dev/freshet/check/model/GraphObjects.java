package dev.freshet.check.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the TASK GRAPH objects of a deployment, and at its end gives their settings, their WHEN
 * and their state to their members. The rules then see a graph whose root has them.
 */
final class GraphObjects {
  private final Inventory inventory;
  private final Map<ObjectId, CheckedTask> tasks;
  private final Map<ObjectId, Followed> graphs = new LinkedHashMap<>();

  private final Map<ObjectId, Version> versions = new HashMap<>();

  /** The statements that create or change a task or a graph object, in order. */
  private final List<BodyStep> edits = new ArrayList<>();

  /** The last COMMIT or REVERT of each graph, which may be one that the scripts do not create. */
  private final Map<ObjectId, BodyStep> settledBy = new HashMap<>();

  /** The members that a COMMIT froze, and the actions that bring them and the graph back. */
  private record Version(Set<ObjectId> members, List<Runnable> undo) {}

  /** What the statements have made of one, beside its properties. */
  private static final class Followed {
    final Map<String, Property> defaults = new HashMap<>();
    final Map<Setting, ObjectId> ends = new EnumMap<>(Setting.class);
    @Nullable Expr when;
    @Nullable BodyStep resumedBy;
    @Nullable BodyStep suspendedBy;
  }

  GraphObjects(Inventory inventory, Map<ObjectId, CheckedTask> tasks) {
    this.inventory = inventory;
    this.tasks = tasks;
  }

  /** Takes in a statement about an object, once the inventory has. */
  void follow(BodyStep step, ObjectId id) {
    followVersion(step, id);
    Followed old = graphs.get(id);
    if (step.statement() instanceof Create.Graph tree
        && (old == null || !step.creates(Create.Mode.IF_NOT_EXISTS))) {
      var graph = new Followed();
      graph.resumedBy = old != null && step.creates(Create.Mode.OR_ALTER) ? old.resumedBy : null;
      graph.when = tree.when() == null ? null : tree.when().value();
      tree.taskDefaults().forEach(given -> graph.defaults.put(given.name().text(), given));
      noteEnds(graph, tree.header().properties(), step);
      graphs.put(id, graph);
    } else if (old != null && step.statement() instanceof Ddl.Alter alter) {
      alter(old, alter.alterations().getFirst(), step);
    } else if (step.statement() instanceof Ddl.Drop) {
      graphs.keySet().removeIf(graph -> Inventory.isWithin(graph, id));
    }
  }

  private void followVersion(BodyStep step, ObjectId id) {
    switch (step.statement()) {
      case Command.ExecuteTask run when run.kind() == ObjectKind.TASK_GRAPH -> {
        ObjectId graph = step.scope().resolve(run.kind(), run.task());
        if (graphs.containsKey(graph) && !versions.containsKey(graph)) {
          commit(graph, step);
        }
      }
      case Create.Graph _ when !graphs.containsKey(id) || step.creates(Create.Mode.OR_REPLACE) -> {
        versions.remove(id);
        settledBy.remove(id);
      }
      case Create.Graph _, Create.Task _ -> {
        if (!step.creates(Create.Mode.IF_NOT_EXISTS)
            || (!graphs.containsKey(id)
                && versions.values().stream()
                    .noneMatch(version -> version.members().contains(id)))) {
          edits.add(step);
        }
      }
      case Ddl.Alter alter
          when id.family() == ObjectKind.TASK || id.family() == ObjectKind.TASK_GRAPH -> {
        switch (alter.alterations().getFirst()) {
          case Alteration.CommitGraph _ -> commit(id, step);
          case Alteration.RevertGraph _ -> revert(id, step);
          case Alteration.Resume _,
              Alteration.Suspend _,
              Alteration.Tags _,
              Alteration.Other _ -> {}
          default -> edits.add(step);
        }
      }
      case Ddl.Drop _ -> {
        versions.keySet().removeIf(graph -> Inventory.isWithin(graph, id));
        edits.removeIf(edit -> Inventory.isWithin(edit.subject().orElseThrow(), id));
      }
      default -> {}
    }
  }

  private void commit(ObjectId id, BodyStep step) {
    settledBy.put(id, step);
    Followed graph = graphs.get(id);
    if (graph == null) {
      return;
    }
    Map<String, Property> defaults = Map.copyOf(graph.defaults);
    Map<Setting, ObjectId> ends = Map.copyOf(graph.ends);
    Expr when = graph.when;
    List<Runnable> undo = new ArrayList<>(List.of(inventory.keepSettings(id)));
    undo.add(() -> {
      Followed now = requireNonNull(graphs.get(id));
      now.defaults.clear();
      now.defaults.putAll(defaults);
      now.ends.clear();
      now.ends.putAll(ends);
      now.when = when;
    });
    Set<ObjectId> members = membersOf(graph);
    for (ObjectId member : members) {
      CheckedTask frozen = requireNonNull(tasks.get(member)).copy();
      undo.add(inventory.keepSettings(member));
      undo.add(() -> tasks.put(member, frozen.copy()));
    }
    versions.put(id, new Version(members, undo));
  }

  private void revert(ObjectId id, BodyStep step) {
    settledBy.put(id, step);
    Version version = versions.get(id);
    if (version != null) {
      version.undo().forEach(Runnable::run);
      tasks.values().stream()
          .filter(task -> !version.members().contains(task.id()))
          .forEach(task -> task.parents.removeAll(version.members()));
    }
  }

  private Set<ObjectId> membersOf(Followed graph) {
    return CheckedGraph.of(tasks).stream()
        .map(linked -> linked.tasks().stream().map(CheckedTask::id).toList())
        .filter(linked -> !Collections.disjoint(linked, graph.ends.values()))
        .flatMap(List::stream)
        .collect(toSet());
  }

  /** The first edit of each graph that is known to come after its last COMMIT. */
  Map<ObjectId, BodyStep> uncommittedEdits() {
    Map<ObjectId, Set<ObjectId>> parts = new LinkedHashMap<>();
    graphs.forEach((id, graph) -> {
      Version version = versions.get(id);
      if (version != null) {
        parts.put(id, Sets.union(Set.of(id), Sets.union(version.members(), membersOf(graph))));
      }
    });
    // A migration may alter a graph that an earlier one made.
    Stream.concat(
            settledBy.keySet().stream(), edits.stream().flatMap(edit -> edit.subject().stream()))
        .filter(id -> id.family() == ObjectKind.TASK_GRAPH && !graphs.containsKey(id))
        .forEach(id -> parts.put(id, Set.of(id)));
    Map<ObjectId, BodyStep> first = new LinkedHashMap<>();
    parts.forEach((id, own) -> {
      BodyStep settled = settledBy.get(id);
      edits.stream()
          .filter(edit -> own.contains(edit.subject().orElseThrow()))
          .filter(edit -> settled == null || isSurelyBefore(settled, edit))
          .findFirst()
          .ifPresent(edit -> first.put(id, edit));
    });
    return first;
  }

  private static boolean isSurelyBefore(BodyStep first, BodyStep second) {
    return first.index() < second.index()
        && (first.span().source() == second.span().source()
            || (first.runsOnce() && second.runsOnce()));
  }

  private static void alter(Followed graph, Alteration change, BodyStep step) {
    switch (change) {
      case Alteration.Resume _, Alteration.Suspend _ -> {
        graph.resumedBy = change instanceof Alteration.Resume ? step : null;
        graph.suspendedBy = change instanceof Alteration.Suspend ? step : null;
      }
      case Alteration.ModifyWhen modify -> graph.when = modify.condition();
      case Alteration.SetProperties set -> noteEnds(graph, set.properties(), step);
      case Alteration.UnsetProperties unset ->
          unset.names().forEach(name -> Setting.named(name.text()).ifPresent(graph.ends::remove));
      case Alteration.Defaults(Alteration.SetProperties set) ->
          set.properties().forEach(given -> graph.defaults.put(given.name().text(), given));
      case Alteration.Defaults(Alteration.UnsetProperties unset) ->
          unset.names().forEach(name -> graph.defaults.remove(name.text()));
      default -> {}
    }
  }

  private static void noteEnds(Followed graph, List<Property> properties, BodyStep step) {
    for (Setting end : List.of(Setting.ROOTS, Setting.FINALIZER)) {
      properties.stream()
          .filter(property -> property.name().text().equals(end.name()))
          .flatMap(property -> property.items().stream().limit(1))
          .flatMap(value ->
              value instanceof Property.Word(Name word)
                  ? Stream.of(word)
                  : Parser.nameInString(value.text(), value.span()).stream())
          .forEach(name -> graph.ends.put(end, step.scope().resolve(ObjectKind.TASK, name)));
    }
  }

  void handDown() {
    graphs.forEach((id, graph) -> {
      CheckedTask root = tasks.get(graph.ends.get(Setting.ROOTS));
      if (root != null && inventory.find(id).isPresent()) {
        handToRoot(id, graph, root);
      }
    });
    for (CheckedGraph linked :
        graphs.isEmpty() ? List.<CheckedGraph>of() : CheckedGraph.of(tasks)) {
      linked.tasks().stream()
          .flatMap(task -> task.graphObject().stream())
          .findFirst()
          .ifPresent(id ->
              linked
                  .tasks()
                  .forEach(task -> handToMember(id, requireNonNull(graphs.get(id)), task)));
    }
  }

  private void handToRoot(ObjectId id, Followed graph, CheckedTask root) {
    root.graphObject = id;
    inventory.set(
        root.id(),
        Setting.of(ObjectKind.TASK_GRAPH).stream()
            .filter(Setting::isForWholeGraph)
            .flatMap(setting -> inventory.property(id, setting).stream())
            .toList());
    Expr when = graph.when;
    if (when != null) {
      root.when =
          root.when == null
              ? when
              : new Expr.Binary(Expr.Operator.AND, when, root.when, when.span());
      root.tested()
          .forEach(stream -> inventory.noteTested(root.scope().resolve(ObjectKind.STREAM, stream)));
    }
    CheckedTask finalizer = tasks.get(graph.ends.get(Setting.FINALIZER));
    if (finalizer != null && finalizer != root) {
      finalizer.finalizes = root.id();
    }
  }

  private void handToMember(ObjectId id, Followed graph, CheckedTask member) {
    member.graphObject = id;
    member.resumedBy = graph.resumedBy;
    member.suspendedBy = graph.suspendedBy;
    List<String> own =
        Setting.taskDefaults().stream()
            .filter(setting -> inventory.property(member.id(), setting).isPresent())
            .map(Setting::name)
            .toList();
    inventory.set(
        member.id(),
        Setting.taskDefaults().stream()
            .filter(setting ->
                !own.contains(setting.name()) && setting.reaches(own, graph.defaults.keySet()))
            .flatMap(setting -> Stream.ofNullable(graph.defaults.get(setting.name())))
            .toList());
  }
}
