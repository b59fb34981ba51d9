package dev.freshet.export.migration;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Waits;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Drops what only the old design has. */
final class Removals {
  private final DesignDifference difference;
  private final LossReport losses;
  private final List<DesignObject> early = new ArrayList<>();
  private final List<DesignObject> late = new ArrayList<>();

  Removals(DesignDifference difference, LossReport losses) {
    this.difference = difference;
    this.losses = losses;
  }

  /** Whether an object of another kind takes the name. */
  boolean isDisplaced(DesignObject old) {
    return old.id().family() == ObjectKind.TABLE && difference.after().has(old.id());
  }

  void plan(StreamChanges streams) {
    Set<ObjectId> needed = stillUsed();
    for (DesignObject old : difference.removed().reversed()) {
      Optional<String> loss = streams.isHandedOn(old) ? Optional.empty() : lossOf(old);
      if (isDisplaced(old) || standsInTheWay(old)) {
        loss.ifPresent(losses::mustLose);
        early.add(old);
      } else if (old.kind() == ObjectKind.STREAM && streams.breaks(old)) {
        loss.ifPresent(losses::mustLose);
        late.add(old);
      } else if (needed.contains(old.id())) {
        losses.note(
            "The "
                + DeployableDesign.describe(old)
                + " is no longer defined, but stays since it is still used.");
      } else if (loss.isEmpty() || losses.mayLose(loss.get())) {
        late.add(old);
      } else if (old.kind() == ObjectKind.STREAM) {
        needed.addAll(difference.before().under(old));
      }
    }
  }

  /** Tasks hold links that the new graph may need, and an old overload can clash with a new one. */
  private boolean standsInTheWay(DesignObject old) {
    return old.kind() == ObjectKind.TASK
        || old.kind() == ObjectKind.ALERT
        || (old.definition() instanceof Create.Routine
            && difference.after().has(ObjectId.of(old.kind(), old.id().parts())));
  }

  private Set<ObjectId> stillUsed() {
    Design design = difference.after().design();
    Set<ObjectId> used = new HashSet<>();
    for (DesignObject object : design.objects()) {
      used.add(object.id());
      design.references(object.id()).forEach(reference -> used.add(reference.target()));
      used.add(ObjectId.of(ObjectKind.ROLE, List.of(object.scope().role())));
    }
    for (ObjectId id : List.copyOf(used)) {
      id.container().ifPresent(used::add);
      id.container().flatMap(ObjectId::container).ifPresent(used::add);
    }
    return used;
  }

  private Optional<String> lossOf(DesignObject old) {
    boolean gains = difference.added().stream().anyMatch(added -> added.kind() == old.kind());
    String lost =
        switch (old.kind()) {
          case TASK,
              ALERT,
              VIEW,
              MATERIALIZED_VIEW,
              PROCEDURE,
              FUNCTION,
              FILE_FORMAT,
              PIPE,
              EXTERNAL_TABLE ->
              null;
          case TABLE ->
              "its rows."
                  + (gains ? " If it was renamed, run ALTER TABLE ... RENAME TO first." : "");
          case DYNAMIC_TABLE -> "its rows.";
          case STREAM -> "its offset, and the changes pending in it.";
          case SEQUENCE -> "its place.";
          case STAGE -> "the files that it keeps, and its directory.";
          case DATABASE, SCHEMA -> "everything in it.";
          default -> "it for whatever else in the account uses it.";
        };
    return Optional.ofNullable(lost)
        .map(what -> "Dropping the " + DeployableDesign.describe(old) + " loses " + what);
  }

  Stream<ObjectId> dropped() {
    return Stream.concat(early.stream(), late.stream()).map(DesignObject::id);
  }

  /** What must go before anything is made. Tasks go leaves first. */
  void writeEarly(ScriptWriter script) {
    write(early, script);
  }

  void writeLate(ScriptWriter script) {
    write(late, script);
  }

  private static void write(List<DesignObject> objects, ScriptWriter script) {
    script.gap();
    for (DesignObject object : objects) {
      if (object.kind() == ObjectKind.PIPE) {
        script.asOwnerOf(object, Waits.forPipe(object));
      }
      script.asOwnerOf(object, Spelling.drop(object));
    }
    script.gap();
  }
}
