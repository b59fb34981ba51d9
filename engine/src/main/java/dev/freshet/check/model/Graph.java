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
public final class Graph {
  private final List<Task> tasks;
  private final Map<ObjectId, List<Task>> children = new HashMap<>();
  private final Map<Task, Set<Task>> descendants = new HashMap<>();

  private Graph(List<Task> tasks) {
    this.tasks = List.copyOf(tasks);
    for (Task task : tasks) {
      task.parents.forEach(
          parent -> children.computeIfAbsent(parent, _ -> new ArrayList<>()).add(task));
    }
  }

  static List<Graph> of(Map<ObjectId, Task> tasks) {
    var sets = new UnionFind<>(new LinkedHashSet<>(tasks.keySet()));
    for (Task task : tasks.values()) {
      Stream.concat(task.parents.stream(), Stream.ofNullable(task.finalizes))
          .filter(tasks::containsKey)
          .forEach(other -> sets.union(task.id(), other));
    }
    Map<ObjectId, List<Task>> members = new LinkedHashMap<>();
    tasks.forEach(
        (id, task) -> members.computeIfAbsent(sets.find(id), _ -> new ArrayList<>()).add(task));
    return members.values().stream().map(Graph::new).toList();
  }

  public List<Task> tasks() {
    return tasks;
  }

  /** The task that carries the graph's settings, unless it is defined somewhere else. */
  public Optional<Task> root() {
    return tasks.stream().filter(Task::isRoot).findFirst();
  }

  /** Whether the text shows all that a run does. */
  public boolean isFullyKnown() {
    return root().isPresent() && tasks.stream().noneMatch(task -> task.body().opaque());
  }

  public Stream<Step> steps() {
    return tasks.stream().flatMap(task -> task.body().steps().stream());
  }

  /** The tasks that wait for one, however indirectly. The finalizer is not among them. */
  public Set<Task> below(Task task) {
    return descendants.computeIfAbsent(task, this::walkDown);
  }

  /** Whether one task has always ended when the other starts. */
  public boolean precedes(Task first, Task second) {
    return second.isFinalizer() || below(first).contains(second);
  }

  private Set<Task> walkDown(Task start) {
    Set<Task> found = new LinkedHashSet<>();
    Deque<Task> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      for (Task child : children.getOrDefault(pending.remove().id(), List.of())) {
        if (found.add(child)) {
          pending.add(child);
        }
      }
    }
    return found;
  }
}
