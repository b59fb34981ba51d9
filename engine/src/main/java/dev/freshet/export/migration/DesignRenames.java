package dev.freshet.export.migration;

import static java.util.Objects.requireNonNullElseGet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.FormerNames;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The renames between two designs that {@code -- freshet: was} comments tell of. */
public final class DesignRenames {
  /** Snowflake cannot rename the others, or they hold nothing, so they are made again. */
  private static final Set<ObjectKind> RENAMED_IN_PLACE =
      EnumSet.of(
          ObjectKind.DATABASE,
          ObjectKind.SCHEMA,
          ObjectKind.WAREHOUSE,
          ObjectKind.TABLE,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.VIEW,
          ObjectKind.MATERIALIZED_VIEW,
          ObjectKind.SEQUENCE,
          ObjectKind.STAGE,
          ObjectKind.FILE_FORMAT);

  private final Design from;
  private final Design to;
  private final Map<ObjectId, ObjectId> inPlace = new LinkedHashMap<>();
  private final Map<ObjectId, DesignObject> forerunners = new HashMap<>();

  public DesignRenames(Design from, Design to) {
    this.from = from;
    this.to = to;
    // Databases and schemas come first, since what they hold moves with them.
    to.objects().stream()
        .filter(object -> !object.standIn())
        .sorted(Comparator.comparingInt(object -> object.id().parts().size()))
        .forEach(object ->
            formerSelf(object)
                .ifPresent(old -> {
                  forerunners.put(object.id(), old);
                  if (RENAMED_IN_PLACE.contains(object.kind())) {
                    inPlace.put(old.id(), object.id());
                  }
                }));
  }

  /** A comment that the live object has too tells of a rename that has been made. */
  private Optional<DesignObject> formerSelf(DesignObject object) {
    List<ObjectId> names = FormerNames.of(to).of(object);
    if (names.isEmpty()
        || liveObject(object.id(), object.kind())
            .filter(
                namesake -> lastParts(FormerNames.of(from).of(namesake)).equals(lastParts(names)))
            .isPresent()) {
      return Optional.empty();
    }
    return names.stream()
        .flatMap(name -> liveObject(name, object.kind()).stream())
        .filter(old -> !forerunners.containsValue(old))
        .findFirst()
        .filter(old -> !inRenamedContainer(old.id()).equals(object.id()));
  }

  private static List<String> lastParts(List<ObjectId> names) {
    return names.stream().map(ObjectId::name).toList();
  }

  private Optional<DesignObject> liveObject(ObjectId name, ObjectKind kind) {
    return from.objects(kind).stream()
        .filter(old -> !old.standIn())
        .filter(old -> old.id().equals(name) || inRenamedContainer(old.id()).equals(name))
        .findFirst();
  }

  /** The name of a live object after all renames. */
  public ObjectId newIdOf(ObjectId old) {
    return requireNonNullElseGet(inPlace.get(old), () -> inRenamedContainer(old));
  }

  /** Its name once only its database and its schema have been renamed. */
  ObjectId inRenamedContainer(ObjectId old) {
    List<String> parts =
        new ArrayList<>(old.container().map(this::newIdOf).map(ObjectId::parts).orElse(List.of()));
    parts.add(old.name());
    return new ObjectId(old.family(), List.copyOf(parts), old.overload());
  }

  /** Whether RENAME TO gives a live object another name. */
  boolean isRenamed(ObjectId old) {
    return inPlace.containsKey(old);
  }

  /** The live object that a comment names, whether or not its kind can be renamed in place. */
  Optional<DesignObject> forerunnerOf(DesignObject object) {
    return Optional.ofNullable(forerunners.get(object.id()));
  }

  /** The new names of a live table's columns by their old ones, for those that are renamed. */
  public Map<String, String> columnsOf(ObjectId oldTable) {
    ObjectId table = newIdOf(oldTable);
    Map<String, String> renamed = new LinkedHashMap<>();
    if (from.find(oldTable).isEmpty() || to.find(table).isEmpty()) {
      return renamed;
    }
    List<String> live = DesignColumns.namesOf(from, oldTable);
    for (String column : DesignColumns.namesOf(to, table)) {
      List<String> names = FormerNames.of(to).of(new ColumnId(table, column));
      if (!names.equals(FormerNames.of(from).of(new ColumnId(oldTable, column)))) {
        names.stream()
            .filter(name -> live.contains(name) && !renamed.containsKey(name))
            .findFirst()
            .filter(name -> !name.equals(column))
            .ifPresent(name -> renamed.put(name, column));
      }
    }
    return renamed;
  }
}
