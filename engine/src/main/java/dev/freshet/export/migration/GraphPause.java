package dev.freshet.export.migration;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Reference;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.DeployScript;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Waits;
import dev.freshet.sql.tree.ObjectKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Suspends the graphs and alerts that a migration affects, and resumes them. The rest run on. */
final class GraphPause {
  private final DesignDifference difference;
  private final DeployableDesign before;
  private final DeployableDesign after;
  private final Set<ObjectId> affected;

  /** {@code touched} are the objects that some statement creates, changes or drops. */
  GraphPause(DesignDifference difference, Set<ObjectId> touched) {
    this.difference = difference;
    before = difference.before();
    after = difference.after();
    affected = new HashSet<>(touched);
    difference.changed().stream()
        .filter(object -> object.kind() == ObjectKind.TASK || object.kind() == ObjectKind.ALERT)
        .forEach(object -> affected.add(object.id()));
    affected.removeIf(id -> !id.family().livesInSchema());
    // A task is disturbed by a change to anything that it uses, however indirectly.
    boolean grew = true;
    while (grew) {
      int known = affected.size();
      addUsers(before);
      addUsers(after);
      grew = affected.size() > known;
    }
  }

  private void addUsers(DeployableDesign side) {
    for (DesignObject object : side.objects()) {
      if (side.design().references(object.id()).stream()
          .map(Reference::target)
          .anyMatch(affected::contains)) {
        affected.add(object.id());
      }
    }
    side.design().taskGraphs().stream()
        .filter(graph -> graph.tasks().stream().anyMatch(affected::contains))
        .forEach(graph -> affected.addAll(graph.tasks()));
  }

  void suspend(ScriptWriter script) {
    List<DesignObject> roots =
        before.roots().stream().filter(root -> affected.contains(root.id())).toList();
    Stream<DesignObject> halted =
        before.resumes().stream()
            .filter(task -> after.design().isSuspended(task.id()) && !difference.isRemoved(task));
    // A new root is there already if the script has been run before.
    Stream<DesignObject> added = after.roots().stream().filter(root -> !before.has(root.id()));
    DeployScript.pause(
        Stream.of(added, roots.stream(), halted).flatMap(part -> part).distinct().toList(), script);
    Waits.forGraphs(roots, script);
  }

  /** A root has one finalizer, and a child none, so old ties go before new ones are made. */
  void releaseFinalizers(ScriptWriter script) {
    for (DesignObject task : after.objects(ObjectKind.TASK)) {
      List<ObjectId> root = before.design().before(task.id(), Edge.Kind.FINALIZER);
      if (!root.isEmpty()
          && after.has(root.getFirst())
          && !root.equals(after.design().before(task.id(), Edge.Kind.FINALIZER))) {
        script.asOwnerOf(task, "ALTER TASK " + task.id() + " UNSET FINALIZE");
      }
    }
  }

  /** A child whose links stay is left as it is, so one that was suspended by hand stays so. */
  void resume(ScriptWriter script) {
    Set<ObjectId> started = before.resumes().stream().map(DesignObject::id).collect(toSet());
    DeployScript.resume(
        after.resumes().stream()
            .filter(object -> affected.contains(object.id()))
            .filter(object ->
                after.parents(object.id()).isEmpty()
                    || !started.contains(object.id())
                    || !links(before, object).equals(links(after, object)))
            .toList(),
        script);
  }

  private static List<Set<ObjectId>> links(DeployableDesign side, DesignObject task) {
    return Stream.of(Edge.Kind.AFTER, Edge.Kind.FINALIZER)
        .map(kind -> Set.copyOf(side.design().before(task.id(), kind)))
        .toList();
  }
}
