package dev.freshet.export.migration;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.output.Export;
import dev.freshet.export.script.ColumnOrder;
import dev.freshet.export.script.Rerunnable;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Spelling;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A script that turns the live pipeline of one design into that of another, and keeps its rows,
 * offsets and links.
 */
public final class Migration {
  private final DesignDifference difference;
  private final DeployableDesign after;
  private final LossReport losses;
  private final Preconditions preconditions = new Preconditions();
  private final StateTables states;
  private final Removals removals;
  private final Map<ObjectId, PlannedChange> changes = new HashMap<>();
  private final GraphPause graphs;
  private final GraphCommits commits;
  private final ScriptWriter script;
  private final boolean plain;

  /**
   * Without {@code allowLoss}, a drop that would lose data is left out; and if the new design
   * cannot do without a lossy change, the whole script is withheld.
   */
  public Migration(Design from, Design to, boolean allowLoss, List<Bystander> bystanders) {
    this(from, to, allowLoss, bystanders, false);
  }

  private Migration(
      Design from, Design to, boolean allowLoss, List<Bystander> bystanders, boolean plain) {
    this.plain = plain;
    difference = new DesignDifference(from, to);
    after = difference.after();
    losses = new LossReport(allowLoss);
    states = new StateTables(difference);
    removals = new Removals(difference, losses);
    commits = new GraphCommits(difference);
    script = new ScriptWriter(to);
    StreamChanges streams = plan(bystanders);
    var pipes = new PipePause(difference, changes, states, losses);
    pipes
        .remade()
        .forEach(pipe ->
            changes.put(
                pipe.id(),
                PlannedChange.replacing(Spelling.create(pipe, Create.Mode.IF_NOT_EXISTS))));
    Set<ObjectId> touched = touched();
    graphs = new GraphPause(difference, touched, states, plain);
    graphs.noteWokenChildren(losses);
    requireOrders(touched);
    write(streams, pipes, touched);
  }

  /** The script as it is planned, before any rehearsal. */
  public static Export between(Design from, Design to, boolean allowLoss) {
    return new Migration(from, to, allowLoss, List.of()).export("", true);
  }

  /**
   * Just the statements, as a team would write them by hand: they take the account to be as the old
   * design says, and ask it nothing.
   */
  public static String plainly(Design from, Design to) {
    return new Migration(from, to, true, List.of(), true).script.text();
  }

  /** Whether a table is one in which a migration notes what was running. */
  public static boolean isNotesTable(ObjectId table) {
    return table.name().startsWith(StateTables.NAME);
  }

  public boolean isEmpty() {
    return script.isEmpty();
  }

  /**
   * The script under its opening comment.
   *
   * @param rehearsal what that says of its rehearsal, if anything
   * @param promisesNoLoss false if some of the script's effects were not seen
   */
  public Export export(String rehearsal, boolean promisesNoLoss) {
    List<String> warnings =
        Stream.concat(losses.warnings().stream(), after.warnings().stream()).toList();
    if (losses.withholds()) {
      return Export.withheld(
          new ScriptWriter(after.design()).under(losses.summary(false)), warnings);
    }
    if (isEmpty()) {
      return Export.of(script.under("There is nothing to run.\n" + losses.summary(true)), warnings);
    }
    String opening =
        "A migration: %s added, %s changed, %s removed. Run it once, with a current warehouse.\n%s\n"
            .formatted(
                difference.added().size(),
                difference.changed().size(),
                difference.removed().size(),
                graphs.promise());
    return Export.of(
        script.under(
            Stream.of((opening + losses.summary(promisesNoLoss)).strip(), rehearsal, ifItStops())
                .filter(part -> !part.isEmpty())
                .collect(joining("\n\n"))),
        warnings);
  }

  private String ifItStops() {
    return "If it stops halfway, correct the cause and go on from the statement that failed, after"
        + " the\n"
        + "last USE ROLE and USE SCHEMA above it. "
        + (states.all().isEmpty()
            ? "Until then, what it has suspended stays suspended."
            : "Until then, what this lists as started may be suspended:"
                + states.all().stream()
                    .map(table -> "\n  SELECT name, state FROM " + table)
                    .collect(joining()));
  }

  private StreamChanges plan(List<Bystander> bystanders) {
    var planning = new Planning(difference, losses, preconditions);
    var objects = new ObjectChanges(planning);
    Set<ObjectId> replaced = new HashSet<>();
    for (DesignObject object : after.objects()) {
      difference
          .was(object)
          .ifPresent(was -> {
            if (object.kind() != ObjectKind.STREAM) {
              PlannedChange change =
                  commits.isMadeAnew(was)
                      ? PlannedChange.replacing(Spelling.createOrAlter(object))
                      : isRedefined(was, object) ? objects.of(was, object) : PlannedChange.NONE;
              changes.put(object.id(), change);
              if (change.replaces()) {
                replaced.add(was.id());
              }
            }
            if (!was.scope().role().equals(object.scope().role())) {
              losses.note(
                  "Give %s what %s owns before you run this, since the script changes no owner."
                      .formatted(object.scope().role(), was.scope().role()));
            }
          });
    }
    difference.removed().stream()
        .filter(removals::isDisplaced)
        .forEach(old -> replaced.add(old.id()));
    var streams = new StreamChanges(planning, replaced);
    after
        .objects(ObjectKind.STREAM)
        .forEach(
            stream -> streams.of(stream).ifPresent(change -> changes.put(stream.id(), change)));
    removals.plan(streams);
    noteWhatLiesOutside();
    Stream.concat(replaced.stream(), removals.dropped())
        .distinct()
        .sorted(Comparator.comparing(ObjectId::toString))
        .forEach(gone -> noteHarmTo(bystanders, gone));
    return streams;
  }

  private void noteHarmTo(List<Bystander> bystanders, ObjectId gone) {
    for (Bystander bystander : bystanders) {
      if (bystander.needs().contains(gone)) {
        losses.mustLose(
            "%s is dropped or made anew, so %s. That is not part of the design, so ask its owner."
                .formatted(gone, bystander.harm()));
      }
    }
  }

  private void noteWhatLiesOutside() {
    List<String> known = difference.before().prerequisites();
    after.prerequisites().stream()
        .filter(needed ->
            !known.contains(needed)
                && difference.removed().stream()
                    .map(DeployableDesign::describe)
                    .noneMatch(needed::equals))
        .forEach(needed -> losses.note("The account must have the " + needed + "."));
    for (DesignObject pipe : difference.before().objects(ObjectKind.PIPE)) {
      for (ObjectId table : difference.before().design().beyond(pipe.id(), Edge.Kind.WRITE)) {
        ObjectId name = difference.renames().newIdOf(table);
        if (after.has(name)
            && !DesignColumns.namesOf(difference.before().design(), table)
                .equals(DesignColumns.namesOf(after.design(), name))) {
          losses.note(
              "The columns of "
                  + name
                  + " change. If those of its files do too, stage no file while this runs, and only"
                  + " new ones after it.");
        }
      }
    }
    for (DesignObject source : difference.before().design().sourceTables()) {
      ObjectId name = difference.renames().newIdOf(source.id());
      if (!name.equals(source.id()) || !difference.renames().columnsOf(source.id()).isEmpty()) {
        losses.note(
            "Whatever writes to " + name + " from outside must use its new names from then on.");
      }
    }
  }

  private boolean isRedefined(DesignObject was, DesignObject object) {
    // A table made LIKE another changes with it.
    boolean borrowsShape = was.definition() instanceof Create.Table table && table.like() != null;
    return borrowsShape || difference.isChanged(object);
  }

  /** The objects that some statement creates, changes, renames or drops. */
  private Set<ObjectId> touched() {
    Set<ObjectId> touched = removals.dropped().collect(toCollection(HashSet::new));
    for (DesignObject object : after.objects()) {
      if (difference.was(object).filter(was -> was.id().equals(object.id())).isEmpty()
          || !changes.getOrDefault(object.id(), PlannedChange.NONE).statements().isEmpty()) {
        touched.add(object.id());
      }
    }
    return touched;
  }

  /**
   * An earlier migration may have left a table's columns in another order than its design's, which
   * did no harm as long as nothing used them by position.
   */
  private void requireOrders(Set<ObjectId> touched) {
    Design design = after.design();
    Set<ObjectId> used = after.needs(touched);
    for (DesignObject table : after.objects(ObjectKind.TABLE)) {
      if (ColumnOrder.of(design).matters(table.id())
          && !ColumnOrder.of(design).changesAsItRuns(table)
          && used.contains(table.id())
          && TableShape.of(table, design).isPresent()
          && !changes.getOrDefault(table.id(), PlannedChange.NONE).replaces()) {
        difference
            .was(table)
            .ifPresent(was ->
                preconditions.requireOrder(
                    was,
                    List.of(
                        DesignColumns.namesOf(difference.before().design(), was.id()),
                        DesignColumns.namesOf(design, table.id()))));
      }
    }
  }

  private void write(StreamChanges streams, PipePause pipes, Set<ObjectId> touched) {
    Set<ObjectId> madeAnew =
        after.objects().stream()
            .filter(object ->
                difference.was(object).isEmpty()
                    || changes.getOrDefault(object.id(), PlannedChange.NONE).replaces())
            .map(DesignObject::id)
            .collect(toSet());
    var extras = new ExtraChanges(difference, losses, touched, madeAnew);
    var renames = new ObjectRenames(difference);
    var rerunnable = new Rerunnable(after);
    if (!plain) {
      preconditions.write(script);
      commits.requireNothingPending(touched, script);
    }
    graphs.suspend(script);
    pipes.pause(script);
    streams.placeBookmarks(script);
    extras.revoke(script);
    graphs.releaseFinalizers(script);
    commits.release(script);
    removals.writeEarly(script);
    renames.writeFirst(script);
    for (Deployment.Step step : after.steps()) {
      DesignObject object = step.object();
      PlannedChange change = object == null ? null : changes.get(object.id());
      if (object != null && change != null) {
        script.write(step, renames.of(object));
        script.write(step, change.statements());
      } else if (object != null || extras.isDue(step)) {
        script.write(step, rerunnable.statements(step));
      }
    }
    streams.removeBookmarks(script);
    pipes.resume(script);
    commits.commit(touched, script);
    graphs.resume(script);
    states.drop(script);
    removals.writeLate(script);
  }
}
