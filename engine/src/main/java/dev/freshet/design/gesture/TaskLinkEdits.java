package dev.freshet.design.gesture;

import com.google.common.collect.Sets;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import java.util.List;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.graph.EdgeReversedGraph;
import org.jgrapht.graph.MaskSubgraph;
import org.jgrapht.traverse.BreadthFirstIterator;

/** The links that order tasks. */
final class TaskLinkEdits {
  private static final int MOST_NEIGHBOURS = 100;

  private TaskLinkEdits() {}

  static void checkAfter(Draft draft, ObjectId parent, ObjectId child) {
    Design design = draft.design();
    checkPair(draft, parent, child);
    Refusal.when(
        design.before(child, Edge.Kind.AFTER).contains(parent),
        child.name() + " already runs after " + parent.name() + ".");
    Refusal.when(
        ancestors(design, parent).contains(child),
        "This would close a cycle: " + parent.name() + " already runs after " + child.name() + ".");
    for (ObjectId task : List.of(parent, child)) {
      Refusal.when(
          isFinalizer(design, task),
          task.name() + " is a finalizer, which can have no other links.");
    }
    Refusal.when(
        !design.beyond(child, Edge.Kind.FINALIZER).isEmpty(),
        child.name() + " has a finalizer, which only a root may have.");
    Refusal.when(
        Math.max(
                design.beyond(parent, Edge.Kind.AFTER).size(),
                design.before(child, Edge.Kind.AFTER).size())
            >= MOST_NEIGHBOURS,
        "A task may have at most " + MOST_NEIGHBOURS + " predecessors, and as many children.");
    TaskGraph above = design.graphOf(parent).orElseThrow();
    TaskGraph below = design.graphOf(child).orElseThrow();
    Refusal.when(
        !above.equals(below) && below.object().isPresent(),
        child.name()
            + " belongs to the task graph "
            + below.carrier().name()
            + ", which can follow no other task.");
    Refusal.when(
        !above.equals(below) && !below.roots().contains(child),
        "The graph would have two roots, "
            + above.root().name()
            + " and "
            + below.root().name()
            + ". Connect to "
            + below.root().name()
            + " instead.");
  }

  static void after(Draft draft, ObjectId parent, ObjectId child) {
    checkAfter(draft, parent, child);
    link(draft, parent, child);
  }

  static void link(Draft draft, ObjectId parent, ObjectId child) {
    Clauses clauses = new Clauses(draft, child);
    TaskGraph.SETTINGS.forEach(clauses::unset);
    if (!draft.design().before(child, Edge.Kind.AFTER).contains(parent)) {
      clauses.addAfter(parent);
    }
    ungateMiddle(draft, parent);
    ungateMiddle(draft, child);
  }

  /**
   * A false WHEN also skips all the tasks below it. So when a task ends up between two others, this
   * removes the test that Freshet wrote for the task's own stream.
   */
  static void ungateMiddle(Draft draft, ObjectId task) {
    Design design = draft.design();
    if (!design.before(task, Edge.Kind.AFTER).isEmpty()
        && !design.beyond(task, Edge.Kind.AFTER).isEmpty()) {
      Wiring.of(design, draft.object(task))
          .map(Wiring::input)
          .ifPresent(new Clauses(draft, task)::removeTrigger);
    }
  }

  /** Makes a task the finalizer of the graph that another belongs to. */
  static void finalizer(Draft draft, ObjectId member, ObjectId task) {
    checkPair(draft, member, task);
    TaskGraph graph = draft.design().graphOf(member).orElseThrow();
    if (graph.finalizer() != null) {
      throw new Refusal(
          graph.root().name() + " already has a finalizer, " + graph.finalizer().name() + ".");
    }
    Refusal.when(
        draft.design().graph().edgesOf(task).stream().anyMatch(Edge::ordersTasks),
        "A finalizer can have no other links to tasks. Remove those of " + task.name() + " first.");
    Refusal.when(
        draft.design().graphObjectOf(task).isPresent(),
        task.name() + " is the root of a task graph of its own.");
    Clauses clauses = new Clauses(draft, task);
    TaskGraph.SETTINGS.forEach(clauses::unset);
    if (graph.object().isPresent()) {
      Clauses ofGraph = new Clauses(draft, graph.carrier().id());
      ofGraph.set("FINALIZER", ofGraph.nameOf(task));
    } else {
      clauses.set("FINALIZE", clauses.nameOf(graph.root()));
    }
  }

  /** Puts a task between a parent and its child. */
  static void splice(Draft draft, Edge edge, ObjectId task) {
    Refusal.when(
        edge.kind() != Edge.Kind.AFTER, "A task can be put only into a link between two tasks.");
    draft.task(task);
    Refusal.when(
        draft.design().graph().edgesOf(task).stream().anyMatch(Edge::ordersTasks),
        task.name() + " is in a graph already. Remove its links first.");
    after(draft, edge.from(), task);
    link(draft, task, edge.to());
    new Clauses(draft, edge.to()).removeAfter(edge.from());
  }

  /** Whether a task follows another, so that the graph's settings cannot stand on it. */
  static boolean isLinkedBelow(Design design, ObjectId task) {
    return isFinalizer(design, task) || !design.before(task, Edge.Kind.AFTER).isEmpty();
  }

  private static void checkPair(Draft draft, ObjectId first, ObjectId second) {
    draft.task(first);
    draft.task(second);
    Refusal.when(first.equals(second), "A task cannot follow itself.");
    Refusal.when(
        !first.container().equals(second.container()),
        "The tasks of a graph must share a schema. Join schemas with a stream.");
  }

  private static boolean isFinalizer(Design design, ObjectId task) {
    return !design.before(task, Edge.Kind.FINALIZER).isEmpty();
  }

  private static Set<ObjectId> ancestors(Design design, ObjectId task) {
    Graph<ObjectId, Edge> upwards =
        new EdgeReversedGraph<>(
            new MaskSubgraph<>(design.graph(), _ -> false, edge -> edge.kind() != Edge.Kind.AFTER));
    return Sets.newHashSet(
        new BreadthFirstIterator<>(upwards, design.before(task, Edge.Kind.AFTER)));
  }
}
