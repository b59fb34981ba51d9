package dev.freshet.check.model;

import dev.freshet.catalog.ObjectId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;

/** Tasks that are linked to each other, or one that stands alone. */
public final class CheckedGraph {
  private final List<CheckedTask> tasks;
  private final Map<ObjectId, List<CheckedTask>> children = new HashMap<>();
  private final Map<CheckedTask, Set<CheckedTask>> descendants = new HashMap<>();

  private CheckedGraph(List<CheckedTask> tasks) {
    this.tasks = List.copyOf(tasks);
    for (CheckedTask task : tasks) {
      task.parents.forEach(
          parent -> children.computeIfAbsent(parent, _ -> new ArrayList<>()).add(task));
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
    Deque<CheckedTask> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      for (CheckedTask child : children.getOrDefault(pending.remove().id(), List.of())) {
        if (found.add(child)) {
          pending.add(child);
        }
      }
    }
    return found;
  }
}
