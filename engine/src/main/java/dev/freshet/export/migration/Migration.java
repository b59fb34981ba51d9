package dev.freshet.export.migration;

import static java.util.stream.Collectors.toCollection;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.output.Export;
import dev.freshet.export.script.Rerunnable;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A script that turns the live pipeline of one design into that of another, and keeps its rows,
 * offsets and links.
 */
public final class Migration {
  private final DesignDifference difference;
  private final DeployableDesign after;
  private final LossReport losses;
  private final Rerunnable rerunnable;
  private final Removals removals;
  private final Map<ObjectId, PlannedChange> changes = new HashMap<>();

  private Migration(DesignDifference difference, boolean allowLoss) {
    this.difference = difference;
    after = difference.after();
    losses = new LossReport(allowLoss);
    rerunnable = new Rerunnable(after);
    removals = new Removals(difference, losses);
  }

  /**
   * Without {@code allowLoss}, a drop that would lose data is left out; and if the new design
   * cannot do without a lossy change, the whole script is withheld.
   */
  public static Export between(Design from, Design to, boolean allowLoss) {
    return new Migration(new DesignDifference(from, to), allowLoss).export();
  }

  private Export export() {
    StreamChanges streams = plan();
    Set<ObjectId> touched = removals.dropped().collect(toCollection(HashSet::new));
    difference.added().forEach(object -> touched.add(object.id()));
    changes.forEach((id, change) -> {
      if (!change.statements().isEmpty()) {
        touched.add(id);
      }
    });
    ScriptWriter script = write(streams, touched);
    List<String> warnings =
        Stream.concat(losses.warnings().stream(), after.warnings().stream()).toList();
    if (losses.withholds()) {
      String refusal = new ScriptWriter(after.design()).under(losses.summary());
      return new Export(new TreeMap<>(Map.of("", refusal)), warnings, true);
    }
    String opening =
        script.isEmpty()
            ? "There is nothing to run."
            : "A migration: %s added, %s changed, %s removed. If it stops halfway, its roots stay suspended."
                .formatted(
                    difference.added().size(),
                    difference.changed().size(),
                    difference.removed().size());
    return Export.of(script.under(opening + "\n" + losses.summary()), warnings);
  }

  private StreamChanges plan() {
    var objects = new ObjectChanges(difference, losses);
    Set<ObjectId> replaced = new HashSet<>();
    for (DesignObject object : after.objects()) {
      difference
          .was(object)
          .ifPresent(was -> {
            if (object.kind() != ObjectKind.STREAM) {
              PlannedChange change =
                  isRedefined(was, object) ? objects.of(was, object) : PlannedChange.NONE;
              changes.put(object.id(), change);
              if (change.replaces()) {
                replaced.add(object.id());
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
    var streams = new StreamChanges(difference, losses, replaced);
    after
        .objects(ObjectKind.STREAM)
        .forEach(
            stream -> streams.of(stream).ifPresent(change -> changes.put(stream.id(), change)));
    removals.plan(streams);
    return streams;
  }

  private boolean isRedefined(DesignObject was, DesignObject object) {
    // A table made LIKE another changes with it.
    boolean borrowsShape = was.definition() instanceof Create.Table table && table.like() != null;
    return borrowsShape || difference.isChanged(object);
  }

  private ScriptWriter write(StreamChanges streams, Set<ObjectId> touched) {
    var script = new ScriptWriter(after.design());
    var pause = new GraphPause(difference, touched);
    var extras = new ExtraChanges(difference, losses, touched);
    pause.suspend(script);
    streams.placeBookmarks(script);
    extras.revoke(script);
    pause.releaseFinalizers(script);
    removals.writeEarly(script);
    for (Deployment.Step step : after.steps()) {
      DesignObject object = step.object();
      PlannedChange change = object == null ? null : changes.get(object.id());
      if (change != null) {
        script.write(step, change.statements());
      } else if (object != null || extras.isDue(step)) {
        script.write(step, List.of(rerunnable.text(step)));
      }
    }
    streams.removeBookmarks(script);
    removals.writeLate(script);
    pause.resume(script);
    return script;
  }
}
