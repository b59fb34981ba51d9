package dev.freshet.export.migration;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.TaskGraph;
import dev.freshet.export.script.PendingEdits;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Spelling;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Changes the TASK GRAPH objects of a migration. Their edits wait until one COMMIT, so a graph need
 * not be suspended for them.
 */
final class GraphCommits {
  private final DesignDifference difference;
  private final Design before;
  private final Design after;

  GraphCommits(DesignDifference difference) {
    this.difference = difference;
    this.before = difference.before().design();
    this.after = difference.after().design();
  }

  /**
   * What a live graph object is in the new design, if it is changed in place. One that a task
   * leaves and outlives is made anew, since that task can take no other place while it is
   * committed.
   */
  Optional<DesignObject> keptAs(DesignObject old) {
    return after
        .find(difference.renames().newIdOf(old.id()))
        .filter(graph -> !difference.isRemoved(old) && graph.property(Setting.ROOTS).isPresent())
        .filter(graph ->
            membersOf(old, before)
                .allMatch(task ->
                    difference.isRemoved(task)
                        || after
                            .graphObjectOf(difference.renames().newIdOf(task.id()))
                            .filter(graph::equals)
                            .isPresent()));
  }

  boolean isMadeAnew(DesignObject old) {
    return old.kind() == ObjectKind.TASK_GRAPH
        && !difference.isRemoved(old)
        && keptAs(old).isEmpty()
        && before.graphOf(old.id()).isPresent();
  }

  /** Whether a live task can be dropped only after its graph's COMMIT. */
  boolean holds(DesignObject task) {
    return before.graphObjectOf(task.id()).flatMap(this::keptAs).isPresent();
  }

  /** Whether a live graph must rest: it goes, or the script changes something that its runs use. */
  boolean mustRest(DesignObject old, Set<ObjectId> touched) {
    return keptAs(old).filter(graph -> graph.canStart() || !old.canStart()).isEmpty()
        || difference
            .before()
            .needs(
                Stream.concat(Stream.of(old), membersOf(old, before))
                    .map(DesignObject::id)
                    .toList())
            .stream()
            .filter(id -> id.family() != ObjectKind.TASK && id.family() != ObjectKind.TASK_GRAPH)
            .flatMap(id -> Stream.concat(Stream.of(id), id.container().stream()))
            .anyMatch(id ->
                difference.renames().isRenamed(id)
                    || (id.family().livesInSchema() && touched.contains(id)));
  }

  /** A COMMIT would also put into effect whatever somebody else has left pending. */
  void requireNothingPending(Set<ObjectId> touched, ScriptWriter script) {
    script.heading("Stop before any change if a graph has edits that were never committed.");
    for (DesignObject old : difference.before().commits()) {
      if (keptAs(old).filter(graph -> isEdited(graph, touched)).isPresent()) {
        script.asOwnerOf(old, PendingEdits.check(old.id()));
      }
    }
    script.gap();
  }

  /** Frees the tasks that are to have other places. */
  void release(ScriptWriter script) {
    for (DesignObject old : difference.before().objects(ObjectKind.TASK_GRAPH)) {
      ObjectId finalizer = before.graphOf(old.id()).map(TaskGraph::finalizer).orElse(null);
      if (isMadeAnew(old)) {
        script.asOwnerOf(old, Spelling.drop(old));
      } else if (finalizer != null
          && keptAs(old)
              .flatMap(graph -> after.graphOf(graph.id()))
              .filter(graph -> !difference.renames().newIdOf(finalizer).equals(graph.finalizer()))
              .isPresent()) {
        script.asOwnerOf(old, "ALTER " + Spelling.target(old) + " UNSET FINALIZER");
      }
    }
  }

  /** Unlinks the members that go, and commits each graph that has changed. */
  void commit(Set<ObjectId> touched, ScriptWriter script) {
    script.heading("A graph's edits take effect together, at its COMMIT.");
    for (DesignObject task : difference.removed()) {
      List<String> parents =
          before.before(task.id(), Edge.Kind.AFTER).stream()
              .map(id -> difference.renames().inRenamedContainer(id).toString())
              .toList();
      if (holds(task) && !parents.isEmpty()) {
        script.asOwnerOf(
            task,
            "ALTER TASK "
                + difference.renames().inRenamedContainer(task.id())
                + " REMOVE AFTER "
                + String.join(", ", parents));
      }
    }
    difference.after().commits().stream()
        .filter(graph -> isEdited(graph, touched))
        .forEach(script::commit);
    script.gap();
  }

  private boolean isEdited(DesignObject graph, Set<ObjectId> touched) {
    return Stream.of(
            Stream.of(graph),
            membersOf(graph, after),
            difference.was(graph).stream().flatMap(old -> membersOf(old, before)))
        .flatMap(objects -> objects)
        .anyMatch(object -> touched.contains(object.id()));
  }

  private static Stream<DesignObject> membersOf(DesignObject graph, Design design) {
    return design.graphOf(graph.id()).stream()
        .flatMap(found -> found.tasks().stream())
        .flatMap(id -> design.find(id).stream());
  }
}
