package dev.freshet.export.script;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.output.Export;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A script that deploys a design, and can run again on it without losing a row or an offset. */
public final class DeployScript {
  private static final String OPENING =
      """
      This script is safe to run again: tables, streams and sequences that exist are left as
      they are, with their rows and offsets. To change those, export a migration.\
      """;

  private static final String OPENING_WITH_EXCEPTIONS =
      """
      Before you run this script a second time, take out the statements marked FIRST RUN ONLY.
      The others leave the tables, streams and sequences that exist as they are, with their
      rows and offsets. To change those, export a migration.\
      """;

  private static final String GUARDED =
      "\n"
          + "If a table exists with columns that do not suit the design, it stops before any"
          + " change.\n"
          + "Looking for those needs a current warehouse.";
  private static final String RESUMES =
      "\nIt resumes the tasks and alerts at its end, even any that you suspended by hand.";

  private DeployScript() {}

  public static Export of(Design design) {
    var deployable = new DeployableDesign(design);
    var rerunnable = new Rerunnable(deployable);
    var script = new ScriptWriter(design);
    boolean guarded = guard(deployable, script);
    requireNothingPending(deployable, script);
    List<DesignObject> running = toPause(deployable);
    Set<ObjectId> unmade =
        deployable.steps().stream()
            .filter(step -> step.statement() instanceof Create)
            .map(DeployableDesign::createdBy)
            .collect(toCollection(HashSet::new));
    for (Deployment.Step step : deployable.steps()) {
      if (step.object() != null && step.object().kind().livesInSchema()) {
        // A task is suspended as soon as its schema is there, and its owner may use that.
        List<DesignObject> due =
            running.stream()
                .filter(task -> task.scope().role().equals(step.scope().role()))
                .filter(task ->
                    Stream.iterate(
                            task.id().container(),
                            Optional::isPresent,
                            up -> up.flatMap(ObjectId::container))
                        .flatMap(Optional::stream)
                        .noneMatch(unmade::contains))
                .toList();
        if (!due.isEmpty()) {
          pause(due, script);
          running.removeAll(due);
        }
      }
      script.write(step, rerunnable.statementsToRepeat(step));
      if (step.statement() instanceof Create) {
        unmade.remove(DeployableDesign.createdBy(step));
      }
    }
    script.heading("A graph object runs only what has been committed.");
    deployable.commits().forEach(script::commit);
    script.gap();
    resume(deployable.resumes(), script);
    List<String> warnings = new ArrayList<>(deployable.warnings());
    long once = deployable.steps().stream().filter(step -> !Rerunnable.canRepeat(step)).count();
    if (once > 0) {
      warnings.add(
          "A second run needs the script without its "
              + Words.count(once, "statement")
              + " marked FIRST RUN ONLY, or a migration.");
    }
    return Export.of(
        script.under(
            (once == 0 ? OPENING : OPENING_WITH_EXCEPTIONS)
                + (guarded ? GUARDED : "")
                + (deployable.resumes().isEmpty() ? "" : RESUMES)
                + prerequisites(deployable)),
        warnings);
  }

  /** Returns whether there is a table to look at. */
  private static boolean guard(DeployableDesign deployable, ScriptWriter script) {
    TableGuard guard = ExpectedTables.of(deployable);
    script.heading("Stop before any change if the account has these tables in another form.");
    guard.write(
        (table, block) -> writeCheck(table, block, deployable, script),
        "Export a migration from the design that is live.");
    script.gap();
    return !guard.isEmpty();
  }

  private static void requireNothingPending(DeployableDesign deployable, ScriptWriter script) {
    script.heading("Stop before any change if a graph has edits that were never committed.");
    for (DesignObject graph : deployable.commits()) {
      writeCheck(graph, PendingEdits.check(graph.id()), deployable, script);
    }
    script.gap();
  }

  /** A role that the script creates cannot look at anything yet. */
  private static void writeCheck(
      DesignObject object, String block, DeployableDesign deployable, ScriptWriter script) {
    if (deployable.has(ObjectId.of(ObjectKind.ROLE, List.of(object.scope().role())))) {
      script.asAdministrator(block);
    } else {
      script.asOwnerOf(object, block);
    }
  }

  /** Lines for a script's opening, if there are any to add. */
  public static String prerequisites(DeployableDesign deployable) {
    return deployable.prerequisites().stream()
        .map(needed -> "\nThe account must have the " + needed + ".")
        .collect(joining());
  }

  private static List<DesignObject> toPause(DeployableDesign deployable) {
    return Stream.concat(
            deployable.roots().stream(),
            deployable.objects(ObjectKind.TASK).stream()
                .filter(deployable::hasOwnState)
                .filter(task -> deployable.design().isSuspended(task.id())))
        .distinct()
        .collect(toCollection(ArrayList::new));
  }

  public static void pause(List<DesignObject> objects, ScriptWriter script) {
    script.heading(
        objects.stream().anyMatch(object -> object.kind() == ObjectKind.TASK_GRAPH)
            ? "No run is to start while the pipeline changes."
            : "A graph can be changed only while its root is suspended.");
    objects.forEach(script::suspend);
    script.gap();
  }

  public static void resume(List<DesignObject> objects, ScriptWriter script) {
    if (objects.stream().anyMatch(object -> object.kind() != ObjectKind.TASK_GRAPH)) {
      script.heading("Children are resumed first, since a resumed root locks its graph.");
    }
    objects.forEach(script::resume);
    script.gap();
  }
}
