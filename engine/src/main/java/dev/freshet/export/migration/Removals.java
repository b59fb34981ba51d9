package dev.freshet.export.migration;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.FormerNames;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Spelling;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Drops what only the old design has, but for the pipes, which {@link PipePause} drops. */
final class Removals {
  private final DesignDifference difference;
  private final LossReport losses;
  private final List<DesignObject> early = new ArrayList<>();
  private final List<DesignObject> late = new ArrayList<>();

  Removals(DesignDifference difference, LossReport losses) {
    this.difference = difference;
    this.losses = losses;
  }

  /** Whether another object takes the name. */
  boolean isDisplaced(DesignObject old) {
    return !(old.definition() instanceof Create.Routine)
        && difference.after().has(difference.renames().inRenamedContainer(old.id()));
  }

  void plan(StreamChanges streams) {
    Set<ObjectId> used = usedByNewDesign();
    Set<ObjectId> needed = withNeeds(used);
    for (DesignObject old : difference.removed().reversed()) {
      if (old.kind() == ObjectKind.PIPE) {
        continue;
      }
      Optional<String> loss = streams.isHandedOn(old) ? Optional.empty() : lossOf(old);
      Optional<DesignObject> lookalike =
          loss.filter(_ -> !used.contains(old.id())).flatMap(_ -> lookalikeOf(old));
      if (isDisplaced(old) || standsInTheWay(old)) {
        loss.ifPresent(losses::mustLose);
        early.add(old);
      } else if (old.kind() == ObjectKind.STREAM
          && (streams.breaks(old) || streams.isSuperseded(old))) {
        loss.ifPresent(losses::mustLose);
        late.add(old);
      } else if (needed.contains(old.id()) && lookalike.isEmpty()) {
        losses.note(
            "The "
                + DeployableDesign.describe(old)
                + " is no longer defined, but stays since it is still used.");
      } else if (lookalike.isPresent()) {
        losses.mustLose(
            "%s If %s is its new name, put this line above that CREATE: %s%s"
                .formatted(
                    loss.orElseThrow(),
                    lookalike.get().id(),
                    FormerNames.OPENING,
                    lookalike
                        .get()
                        .innerScope()
                        .nameOf(difference.renames().inRenamedContainer(old.id()))));
        late.add(old);
      } else if (loss.isEmpty() || losses.mayLose(loss.get())) {
        late.add(old);
      } else {
        needed.addAll(withNeeds(Set.of(old.id())));
      }
    }
  }

  /**
   * A new object that may be a removed one under another name, and would start without its state.
   */
  private Optional<DesignObject> lookalikeOf(DesignObject old) {
    if (!Set.of(ObjectKind.TABLE, ObjectKind.SEQUENCE, ObjectKind.STAGE).contains(old.kind())) {
      return Optional.empty();
    }
    Design live = difference.before().design();
    Design wanted = difference.after().design();
    Predicate<DesignObject> sameUse =
        added ->
            !Collections.disjoint(
                usersOf(old, difference.before()).map(difference.renames()::newIdOf).toList(),
                usersOf(added, difference.after()).toList());
    Predicate<DesignObject> sameColumns =
        added ->
            old.kind() == ObjectKind.TABLE
                && Set.copyOf(DesignColumns.namesOf(live, old.id()))
                    .equals(Set.copyOf(DesignColumns.namesOf(wanted, added.id())));
    Predicate<DesignObject> sameFlow =
        added ->
            old.kind() == ObjectKind.TABLE
                && DesignColumns.namesOf(live, old.id()).size()
                    <= DesignColumns.namesOf(wanted, added.id()).size()
                && !Collections.disjoint(
                    flowOf(old, live).map(difference.renames()::newIdOf).toList(),
                    flowOf(added, wanted).toList());
    return Stream.of(sameUse.and(sameColumns), sameUse, sameColumns, sameFlow)
        .flatMap(test ->
            difference.added().stream().filter(added -> added.kind() == old.kind()).filter(test))
        .findFirst();
  }

  /** The objects that a table's rows come from or go to. */
  private static Stream<ObjectId> flowOf(DesignObject table, Design design) {
    DataLineage lineage = DataLineage.of(design);
    return Stream.concat(
        lineage.upstream(table.id()).stream(), lineage.downstream(table.id()).stream());
  }

  private static Stream<ObjectId> usersOf(DesignObject used, DeployableDesign side) {
    return side.objects().stream()
        .map(DesignObject::id)
        .filter(user ->
            side.design().references(user).stream()
                .anyMatch(use -> use.target().equals(used.id())));
  }

  /** Tasks hold links that the new graph may need, and an old overload can clash with a new one. */
  private boolean standsInTheWay(DesignObject old) {
    return (old.kind() == ObjectKind.TASK && !new GraphCommits(difference).holds(old))
        || old.kind() == ObjectKind.TASK_GRAPH
        || old.kind() == ObjectKind.ALERT
        || (old.definition() instanceof Create.Routine
            && difference.after().has(ObjectId.of(old.kind(), old.id().parts())));
  }

  private Set<ObjectId> usedByNewDesign() {
    Design design = difference.after().design();
    Set<ObjectId> used = new HashSet<>();
    for (DesignObject object : design.objects()) {
      used.add(object.id());
      design.references(object.id()).forEach(reference -> used.add(reference.target()));
      used.add(ObjectId.of(ObjectKind.ROLE, List.of(object.scope().role())));
    }
    return used;
  }

  /** With their schemas and databases, and all that the removed ones among them need. */
  private Set<ObjectId> withNeeds(Set<ObjectId> staying) {
    Set<ObjectId> needed = new HashSet<>(staying);
    needed.addAll(
        difference
            .before()
            .needs(
                difference.removed().stream()
                    .map(DesignObject::id)
                    .filter(staying::contains)
                    .filter(id -> !difference.after().has(id))
                    .toList()));
    for (ObjectId id : List.copyOf(needed)) {
      id.container().ifPresent(needed::add);
      id.container().flatMap(ObjectId::container).ifPresent(needed::add);
    }
    return needed;
  }

  private Optional<String> lossOf(DesignObject old) {

    String lost =
        switch (old.kind()) {
          case TASK,
              TASK_GRAPH,
              ALERT,
              VIEW,
              MATERIALIZED_VIEW,
              PROCEDURE,
              FUNCTION,
              FILE_FORMAT,
              PIPE,
              EXTERNAL_TABLE ->
              null;
          case TABLE, DYNAMIC_TABLE -> "its rows.";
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
    write(
        late.stream()
            .map(old ->
                new DesignObject(
                    difference.renames().inRenamedContainer(old.id()),
                    old.definition(),
                    old.span(),
                    old.scope(),
                    old.broken()))
            .toList(),
        script);
  }

  private static void write(List<DesignObject> objects, ScriptWriter script) {
    script.gap();
    objects.forEach(object -> script.asOwnerOf(object, Spelling.drop(object)));
    script.gap();
  }
}
