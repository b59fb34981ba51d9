package dev.freshet.check.model;

import static java.util.stream.Collectors.toMap;

import dev.freshet.catalog.ObjectId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.util.UnionFind;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.BreadthFirstIterator;

/** Tasks that are linked to each other, or one that stands alone. */
public final class CheckedGraph {
  private final List<CheckedTask> tasks;
  private final Graph<CheckedTask, DefaultEdge> links =
      new DefaultDirectedGraph<>(DefaultEdge.class);
  private final Map<CheckedTask, Set<CheckedTask>> descendants = new HashMap<>();

  private CheckedGraph(List<CheckedTask> tasks) {
    this.tasks = List.copyOf(tasks);
    Graphs.addAllVertices(links, tasks);
    Map<ObjectId, CheckedTask> byId = tasks.stream().collect(toMap(CheckedTask::id, task -> task));
    for (CheckedTask task : tasks) {
      task.parents.stream()
          .filter(byId::containsKey)
          .forEach(parent -> links.addEdge(byId.get(parent), task));
    }
  }

  static List<CheckedGraph> of(Map<ObjectId, CheckedTask> tasks) {
    var sets = new UnionFind<>(new LinkedHashSet<>(tasks.keySet()));
    for (CheckedTask task : tasks.values()) {
      Stream.concat(task.parents.stream(), Stream.ofNullable(task.finalizes))
          .filter(tasks::containsKey)
          .forEach(other -> sets.union(task.id(), other));
    }
    Map<ObjectId, List<CheckedTask>> members = new LinkedHashMap<>();
    tasks.forEach(
        (id, task) -> members.computeIfAbsent(sets.find(id), _ -> new ArrayList<>()).add(task));
    return members.values().stream().map(CheckedGraph::new).toList();
  }

  public List<CheckedTask> tasks() {
    return tasks;
  }

  /** The task that carries the graph's settings, unless it is defined somewhere else. */
  public Optional<CheckedTask> root() {
    return tasks.stream().filter(CheckedTask::isRoot).findFirst();
  }

  /** Whether the text shows all that a run does. */
  public boolean isFullyKnown() {
    return root().isPresent() && tasks.stream().noneMatch(task -> task.body().opaque());
  }

  public Stream<BodyStep> steps() {
    return tasks.stream().flatMap(task -> task.body().steps().stream());
  }

  /** The tasks that wait for one, however indirectly. The finalizer is not among them. */
  public Set<CheckedTask> below(CheckedTask task) {
    return descendants.computeIfAbsent(task, this::walkDown);
  }

  /** Whether one task has always ended when the other starts. */
  public boolean precedes(CheckedTask first, CheckedTask second) {
    return second.isFinalizer() || below(first).contains(second);
  }

  private Set<CheckedTask> walkDown(CheckedTask start) {
    Set<CheckedTask> found = new LinkedHashSet<>();
    new BreadthFirstIterator<>(links, Graphs.successorListOf(links, start))
        .forEachRemaining(found::add);
    return found;
  }
}
