package dev.freshet.catalog;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import dev.freshet.diagnostic.ErrorCode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/** How the live tasks are linked. */
public final class TaskLinks {
  private final Catalog catalog;

  public TaskLinks(Catalog catalog) {
    this.catalog = catalog;
  }

  public List<CatalogObject> predecessorsOf(CatalogObject task) {
    return task.task().predecessors().stream().map(catalog::get).toList();
  }

  public List<CatalogObject> childrenOf(CatalogObject task) {
    return catalog.tasksLinkedTo(task).stream()
        .filter(each -> each.task().predecessors().contains(task.id()))
        .toList();
  }

  public Optional<CatalogObject> finalizerOf(CatalogObject task) {
    return catalog.tasksLinkedTo(task).stream()
        .filter(each -> Objects.equals(each.task().finalizes(), task.id()))
        .findFirst();
  }

  /** The children and the finalizer. */
  public List<CatalogObject> dependentsOf(CatalogObject task) {
    return Stream.concat(childrenOf(task).stream(), finalizerOf(task).stream()).toList();
  }

  /** A task, and then all that lie below it, nearest first. */
  public List<CatalogObject> from(CatalogObject task) {
    return reach(task, this::dependentsOf);
  }

  /** The roots above a task, or the task itself if it is one. A sound graph has exactly one. */
  public List<CatalogObject> rootsOf(CatalogObject task) {
    return reach(task, this::above).stream().filter(member -> member.task().isRoot()).toList();
  }

  /** All the tasks that are linked to one, however indirectly and in either direction. */
  public List<CatalogObject> graphOf(CatalogObject task) {
    return reach(
        task,
        member -> Stream.concat(above(member).stream(), dependentsOf(member).stream()).toList());
  }

  /** Frees a task's children and finalizer from it. They are not joined to its parents. */
  public void cutBelow(CatalogObject task, long now) {
    for (CatalogObject dependent : dependentsOf(task)) {
      TaskDefinition old = dependent.task();
      List<Long> others = old.predecessors().stream().filter(id -> id != task.id()).toList();
      catalog.redefine(dependent, old.withLinks(others, null).replacing(old, now));
    }
  }

  /** Fails unless the graph has this one root and no cycle. */
  public void requireRunnable(CatalogObject root) {
    List<CatalogObject> members = graphOf(root);
    if (members.stream().filter(member -> member.task().isRoot()).count() > 1) {
      throw ErrorCode.SEVERAL_ROOTS.error(
          "The graph of task " + root.fullName() + " has more than one root task.");
    }
    var graph = new DefaultDirectedGraph<CatalogObject, DefaultEdge>(DefaultEdge.class);
    members.forEach(graph::addVertex);
    members.forEach(member -> childrenOf(member).forEach(child -> graph.addEdge(member, child)));
    if (new CycleDetector<>(graph).detectCycles()) {
      throw ErrorCode.GRAPH_CYCLE.error(
          "Graph has at least one cycle, below the root task " + root.fullName() + ".");
    }
  }

  private List<CatalogObject> above(CatalogObject task) {
    Long finalized = task.task().finalizes();
    return finalized == null ? predecessorsOf(task) : List.of(catalog.get(finalized));
  }

  private static List<CatalogObject> reach(
      CatalogObject start, Function<CatalogObject, List<CatalogObject>> neighbours) {
    return ImmutableList.copyOf(Traverser.forGraph(neighbours::apply).breadthFirst(start));
  }
}
