package dev.freshet.export.migration;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Spelling;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps each stream's offset. A stream cannot be altered, so it is made again at its own offset, or
 * at that of the stream whose work it takes over.
 */
final class StreamChanges {
  private final DesignDifference difference;
  private final DeployableDesign before;
  private final DeployableDesign after;
  private final LossReport losses;
  private final Preconditions preconditions;
  private final Set<ObjectId> replaced;
  private final Set<ObjectId> tracked;
  private final Set<ObjectId> handedOn = new HashSet<>();
  private final Map<DesignObject, String> bookmarks = new LinkedHashMap<>();

  /** {@code replaced} are the live objects that are dropped or made anew before the streams are. */
  StreamChanges(Planning planning, Set<ObjectId> replaced) {
    this.difference = planning.difference();
    this.preconditions = planning.preconditions();
    this.before = difference.before();
    this.after = difference.after();
    this.losses = planning.losses();
    this.replaced = replaced;
    tracked = before.tracked();
    before.objects(ObjectKind.TABLE).stream()
        .filter(table -> isOn(table, "CHANGE_TRACKING"))
        .forEach(table -> tracked.add(table.id()));
  }

  /** Empty for a new stream that starts as its own statement says. */
  Optional<PlannedChange> of(DesignObject stream) {
    return difference
        .was(stream)
        .map(was -> changed(was, stream))
        .or(() -> forerunner(stream).map(origin -> takenOver(origin, stream)));
  }

  /** Whether another stream goes on from this one's offset, so that dropping it loses nothing. */
  boolean isHandedOn(DesignObject stream) {
    return handedOn.contains(stream.id());
  }

  /** Whether a new stream fills its tables from now on, so that its pending changes never will. */
  boolean isSuperseded(DesignObject old) {
    return !isHandedOn(old)
        && difference.added().stream()
            .anyMatch(added -> added.kind() == ObjectKind.STREAM && fillsTheSameTables(old, added));
  }

  /** Notes the offsets of the streams that will break, in streams on the tables beneath. */
  void placeBookmarks(ScriptWriter script) {
    script.heading("Keep the offsets of the streams whose views are about to be replaced.");
    bookmarks.forEach(script::asOwnerOf);
    script.gap();
  }

  void removeBookmarks(ScriptWriter script) {
    bookmarks
        .keySet()
        .forEach(stream -> script.asOwnerOf(stream, "DROP STREAM " + renamed(bookmarkOf(stream))));
  }

  private PlannedChange changed(DesignObject was, DesignObject stream) {
    boolean same =
        source(before, was).equals(oldIds(source(after, stream)))
            && was.appendOnly() == stream.appendOnly();
    if (same && !breaks(was)) {
      if (isOn(stream, "SHOW_INITIAL_ROWS") && !isOn(was, "SHOW_INITIAL_ROWS")) {
        losses.note(stream.id() + " keeps its offset, so SHOW_INITIAL_ROWS has no effect on it.");
      }
      return PlannedChange.inPlace(
          new PropertyChange(was, stream)
              .statements("SHOW_INITIAL_ROWS", "APPEND_ONLY", "INSERT_ONLY"));
    }
    if (!canGoOn(was, stream)) {
      losses.mustLose(
          "The stream %s is made anew and loses what is pending in it. Let its tasks empty it first."
              .formatted(stream.id()));
      return PlannedChange.replacing(Spelling.replace(stream));
    }
    return PlannedChange.replacing(
        "CREATE OR REPLACE STREAM " + stream.id() + " COPY GRANTS" + from(was, stream));
  }

  private PlannedChange takenOver(DesignObject origin, DesignObject stream) {
    handedOn.add(origin.id());
    return PlannedChange.inPlace(
        List.of("CREATE STREAM IF NOT EXISTS " + stream.id() + from(origin, stream)));
  }

  /** The old stream that a new one's consumers leave for it, or else the one that it replaces. */
  private Optional<DesignObject> forerunner(DesignObject stream) {
    if (!(stream.definition() instanceof Create.ChangeStream tree) || tree.at() != null) {
      return Optional.empty();
    }
    List<DesignObject> candidates =
        before.objects(ObjectKind.STREAM).stream()
            .filter(old -> !isOn(stream, "SHOW_INITIAL_ROWS") || fillsTheSameTables(old, stream))
            .filter(old -> canGoOn(old, stream))
            .toList();
    Optional<DesignObject> told =
        difference.renames().forerunnerOf(stream).filter(old -> canGoOn(old, stream));
    if (told.isPresent()) {
      return told;
    }
    List<ObjectId> readers = oldIds(consumers(after, stream));
    List<DesignObject> left =
        candidates.stream()
            .filter(old ->
                consumers(before, old).stream()
                    .anyMatch(task -> readers.contains(task) && !stillConsumes(task, old)))
            .toList();
    List<DesignObject> likely =
        left.isEmpty() ? candidates.stream().filter(difference::isRemoved).toList() : left;
    if (likely.size() > 1) {
      likely = likely.stream().filter(old -> fillsTheSameTables(old, stream)).toList();
    }
    return likely.size() == 1 ? Optional.of(likely.getFirst()) : Optional.empty();
  }

  private boolean stillConsumes(ObjectId task, DesignObject old) {
    DesignRenames renames = difference.renames();
    return !difference.isRemoved(old)
        && after
            .design()
            .beyond(renames.newIdOf(old.id()), Edge.Kind.CONSUME)
            .contains(renames.newIdOf(task));
  }

  /** Such tables have the rows from before, so initial rows would come twice. */
  private boolean fillsTheSameTables(DesignObject old, DesignObject stream) {
    return !Collections.disjoint(targets(before, old), oldIds(targets(after, stream)));
  }

  private static List<ObjectId> targets(DeployableDesign side, DesignObject stream) {
    return consumers(side, stream).stream()
        .flatMap(task -> side.design().beyond(task, Edge.Kind.WRITE).stream())
        .filter(DataLineage.of(side.design()).downstream(stream.id())::contains)
        .toList();
  }

  private List<ObjectId> oldIds(List<ObjectId> ids) {
    return ids.stream().flatMap(id -> difference.oldIdOf(id).stream()).toList();
  }

  private ObjectId renamed(ObjectId live) {
    return difference.renames().inRenamedContainer(live);
  }

  /** An offset is a point in time, and holds for any tables whose changes were recorded then. */
  private boolean canGoOn(DesignObject origin, DesignObject stream) {
    List<ObjectId> tables = oldIds(tables(after, stream));
    return stream.definition() instanceof Create.ChangeStream tree
        && tables.size() == tables(after, stream).size()
        && tree.sourceKind() != ObjectKind.STAGE
        && !Collections.disjoint(tables, tables(before, origin))
        && tracked.containsAll(tables)
        && Collections.disjoint(tables, replaced);
  }

  /** The clauses of a stream that starts at another's offset. Initial rows are not sent again. */
  private String from(DesignObject origin, DesignObject stream) {
    ObjectId offset = renamed(breaks(origin) ? bookmark(origin, stream) : origin.id());
    if (stream.appendOnly() && !origin.appendOnly()) {
      losses.note(
          stream.id()
              + " becomes append-only, so pending updates and deletes no longer show in it.");
    }
    if (isOn(origin, "SHOW_INITIAL_ROWS")
        && origin.definition() instanceof Create.ChangeStream live) {
      preconditions.requireInitialRowsTaken(
          origin, live.sourceKind().keyword() + " " + source(before, origin).getFirst());
    }
    var tree = (Create.ChangeStream) stream.definition();
    return " ON %s %s%s"
            .formatted(tree.sourceKind().keyword(), source(after, stream).getFirst(), at(offset))
        + tree.header().properties().stream()
            .filter(property -> !property.name().text().equals("SHOW_INITIAL_ROWS"))
            .map(property -> " " + property.span().text())
            .collect(joining());
  }

  private ObjectId bookmark(DesignObject origin, DesignObject stream) {
    ObjectId table =
        tables(before, origin).stream()
            .filter(oldIds(tables(after, stream))::contains)
            .findFirst()
            .orElseThrow();
    ObjectKind kind = before.design().find(table).map(DesignObject::kind).orElse(ObjectKind.TABLE);
    bookmarks.putIfAbsent(
        origin,
        "CREATE STREAM IF NOT EXISTS %s ON %s %s%s"
            .formatted(bookmarkOf(origin), kind.keyword(), table, at(origin.id())));
    return bookmarkOf(origin);
  }

  private static ObjectId bookmarkOf(DesignObject stream) {
    return stream.id().named(stream.name() + "_BOOKMARK");
  }

  private static String at(ObjectId stream) {
    return "\n  AT (STREAM => " + Identifiers.literal(stream.toString()) + ")";
  }

  /** Whether something that an old stream needs is dropped or replaced. */
  boolean breaks(DesignObject old) {
    return replaced.contains(old.id()) || !Collections.disjoint(before.under(old), replaced);
  }

  private static List<ObjectId> tables(DeployableDesign side, DesignObject stream) {
    return side.under(stream).stream().filter(id -> !side.isView(id)).toList();
  }

  private static List<ObjectId> source(DeployableDesign side, DesignObject stream) {
    return side.design().before(stream.id(), Edge.Kind.SOURCE);
  }

  private static List<ObjectId> consumers(DeployableDesign side, DesignObject stream) {
    return side.design().beyond(stream.id(), Edge.Kind.CONSUME);
  }

  private static boolean isOn(DesignObject object, String property) {
    return object.property(property).filter("TRUE"::equalsIgnoreCase).isPresent();
  }
}
