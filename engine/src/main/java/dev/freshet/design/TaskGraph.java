package dev.freshet.design;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.Setting;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.MaskSubgraph;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that are linked to each other, or one that stands alone.
 *
 * @param tasks all of them, the finalizer included, in the order of the files
 * @param roots one in a sound graph; none in a cycle
 */
public record TaskGraph(List<ObjectId> tasks, List<ObjectId> roots, @Nullable ObjectId finalizer) {
  /** The properties that hold for a whole graph, and so may stand only on its root. */
  public static final List<String> SETTINGS =
      Setting.of(ObjectKind.TASK).stream()
          .filter(Setting::isForWholeGraph)
          .map(Setting::name)
          .toList();

  /** The task that carries the graph's settings. */
  public ObjectId root() {
    return roots.isEmpty() ? tasks.getFirst() : roots.getFirst();
  }

  static List<TaskGraph> find(Graph<ObjectId, Edge> all, List<ObjectId> tasks) {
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
    return groups.stream().map(members -> of(links, members)).toList();
  }

  private static TaskGraph of(Graph<ObjectId, Edge> links, List<ObjectId> members) {
    return new TaskGraph(
        List.copyOf(members),
        members.stream().filter(task -> links.incomingEdgesOf(task).isEmpty()).toList(),
        members.stream()
            .filter(task ->
                links.incomingEdgesOf(task).stream()
                    .anyMatch(edge -> edge.kind() == Edge.Kind.FINALIZER))
            .findFirst()
            .orElse(null));
  }
}
