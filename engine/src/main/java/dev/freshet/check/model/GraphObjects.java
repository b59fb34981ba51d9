package dev.freshet.check.model;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.Setting;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
