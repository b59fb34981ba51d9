package dev.freshet.design;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.MaskSubgraph;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that are linked to each other, or one that stands alone.
 *
 * @param tasks all of them, the finalizer included, in the order of the files
 * @param roots one in a sound graph; none in a cycle
 * @param carrier what has the SCHEDULE and the other settings of the whole graph, and is resumed,
 *     suspended and executed for it: its TASK GRAPH object, or else its root
 */
public record TaskGraph(
    List<ObjectId> tasks,
    List<ObjectId> roots,
    @Nullable ObjectId finalizer,
    DesignObject carrier) {
  /** The properties that hold for a whole graph, and so may stand only on its carrier. */
  public static final List<String> SETTINGS =
      Setting.of(ObjectKind.TASK).stream()
          .filter(Setting::isForWholeGraph)
          .map(Setting::name)
          .toList();

  /** Its TASK GRAPH object, if it has one. */
  public Optional<DesignObject> object() {
    return Optional.of(carrier).filter(found -> found.kind() == ObjectKind.TASK_GRAPH);
  }

  /** A setting of the whole graph, as it is written. */
  public Optional<String> setting(Setting setting) {
    return carrier.property(setting);
  }

  /** What TASK_DEFAULTS gives to a member, whether or not that has a value of its own. */
  public Optional<Property> defaultFor(DesignObject member, Setting setting) {
    return carrier.definition() instanceof Create.Graph graph
            && setting.reaches(
                namesOf(member.definition().header().properties()), namesOf(graph.taskDefaults()))
        ? graph.taskDefault(setting.name())
        : Optional.empty();
  }

  private static List<String> namesOf(List<Property> properties) {
    return properties.stream().map(property -> property.name().text()).toList();
  }

  /** The task that ROOTS names, given the references of a graph object. */
  static Optional<ObjectId> rootIn(List<Reference> references) {
    return references.stream()
        .filter(use -> use.use() == Reference.Use.ROOT)
        .map(Reference::target)
        .findFirst();
  }

  /** The task that a run begins with. */
  public ObjectId root() {
    return roots.isEmpty() ? tasks.getFirst() : roots.getFirst();
  }

  static List<TaskGraph> find(Graph<ObjectId, Edge> all, Definitions definitions) {
    List<ObjectId> tasks = new ArrayList<>();
    Map<ObjectId, DesignObject> objectsByRoot = new HashMap<>();
    for (DesignObject object : definitions.objects.values()) {
      if (object.kind() == ObjectKind.TASK) {
        tasks.add(object.id());
      } else if (object.kind() == ObjectKind.TASK_GRAPH) {
        rootIn(definitions.references.getOrDefault(object.id(), List.of()))
            .ifPresent(root -> objectsByRoot.putIfAbsent(root, object));
      }
    }
    Set<ObjectId> defined = new HashSet<>(tasks);
    Graph<ObjectId, Edge> links =
        new MaskSubgraph<>(all, id -> !defined.contains(id), edge -> !edge.ordersTasks());
    ConnectivityInspector<ObjectId, Edge> inspector = new ConnectivityInspector<>(links);
    Map<ObjectId, List<ObjectId>> membersByTask = new HashMap<>();
    List<List<ObjectId>> groups = new ArrayList<>();
    for (ObjectId task : tasks) {
      if (!membersByTask.containsKey(task)) {
        groups.add(new ArrayList<>());
        inspector
            .connectedSetOf(task)
            .forEach(member -> membersByTask.put(member, groups.getLast()));
      }
      requireNonNull(membersByTask.get(task)).add(task);
    }
    return groups.stream().map(members -> of(links, members, objectsByRoot, definitions)).toList();
  }

  private static TaskGraph of(
      Graph<ObjectId, Edge> links,
      List<ObjectId> members,
      Map<ObjectId, DesignObject> objectsByRoot,
      Definitions definitions) {
    List<ObjectId> roots =
        members.stream()
            .filter(task -> links.incomingEdgesOf(task).isEmpty())
            .sorted(Comparator.comparing(task -> !objectsByRoot.containsKey(task)))
            .toList();
    DesignObject carrier =
        members.stream()
            .flatMap(task -> Stream.ofNullable(objectsByRoot.get(task)))
            .findFirst()
            .orElse(
                requireNonNull(
                    definitions.objects.get((roots.isEmpty() ? members : roots).getFirst())));
    return new TaskGraph(
        List.copyOf(members),
        roots,
        members.stream()
            .filter(task ->
                links.incomingEdgesOf(task).stream()
                    .anyMatch(edge -> edge.kind() == Edge.Kind.FINALIZER))
            .findFirst()
            .orElse(null),
        carrier);
  }
}
