package dev.freshet.export.migration;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Reference;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * How two designs differ, object by object. Spacing, comments and the order of files do not count.
 */
public final class DesignDifference {
  private final DeployableDesign before;
  private final DeployableDesign after;
  private final DesignRenames renames;

  /** What each object of the new design is in the old. */
  private final Map<ObjectId, DesignObject> earlier = new HashMap<>();

  private final Set<ObjectId> kept;

  public DesignDifference(Design from, Design to) {
    before = new DeployableDesign(from);
    after = new DeployableDesign(to);
    renames = new DesignRenames(from, to);
    Map<List<Object>, DesignObject> old = new HashMap<>();
    // One that is renamed takes its new name from any that has it now.
    before.objects().stream()
        .sorted(Comparator.comparing(object -> renames.isRenamed(object.id())))
        .forEach(object -> old.put(identity(object, renames.newIdOf(object.id())), object));
    for (DesignObject object : after.objects()) {
      Optional.ofNullable(old.get(identity(object, object.id())))
          .ifPresent(was -> earlier.put(object.id(), was));
    }
    kept = earlier.values().stream().map(DesignObject::id).collect(toSet());
  }

  DesignRenames renames() {
    return renames;
  }

  public DeployableDesign before() {
    return before;
  }

  public DeployableDesign after() {
    return after;
  }

  public List<DesignObject> added() {
    return after.objects().stream().filter(object -> was(object).isEmpty()).toList();
  }

  /** As they are now. */
  public List<DesignObject> changed() {
    return after.objects().stream()
        .filter(object ->
            isChanged(object)
                || was(object)
                    .filter(old ->
                        renames.isRenamed(old.id())
                            || before.design().isSuspended(old.id())
                                != after.design().isSuspended(object.id()))
                    .isPresent())
        .toList();
  }

  public List<DesignObject> removed() {
    return before.objects().stream().filter(this::isRemoved).toList();
  }

  boolean isRemoved(DesignObject object) {
    return !kept.contains(object.id());
  }

  /** What an object of the new design was in the old. */
  Optional<DesignObject> was(DesignObject object) {
    return Optional.ofNullable(earlier.get(object.id()));
  }

  /** What a name of the new design is in the old. Empty if another object had that name there. */
  Optional<ObjectId> oldIdOf(ObjectId id) {
    return Optional.ofNullable(earlier.get(id))
        .map(DesignObject::id)
        .or(() -> Optional.of(id).filter(same -> !before.has(same)));
  }

  boolean isChanged(DesignObject object) {
    return was(object)
        .filter(old ->
            !essence(old, before).equals(essence(object, after))
                || !renames.columnsOf(old.id()).isEmpty()
                || usesRenamedSequence(old))
        .isPresent();
  }

  /** A default goes by its sequence's full name, which changes with that of the schema too. */
  boolean usesRenamedSequence(DesignObject old) {
    return old.kind() == ObjectKind.TABLE
        && before.design().references(old.id()).stream()
            .map(Reference::target)
            .anyMatch(used ->
                used.family() == ObjectKind.SEQUENCE && !renames.newIdOf(used).equals(used));
  }

  /** The columns count too, since a view keeps those that its star meant when it was made. */
  private static List<Object> essence(DesignObject object, DeployableDesign deployable) {
    Design design = deployable.design();
    boolean isStream = object.kind() == ObjectKind.STREAM;
    return List.of(
        modifiers(object),
        Tokens.essence(Tokens.afterName(object)),
        isStream
            ? design.before(object.id(), Edge.Kind.SOURCE)
            : DesignColumns.of(design, object.id()).stream()
                .map(column ->
                    column.name() + " " + column.type().toUpperCase(Locale.ROOT).replace(" ", ""))
                .toList());
  }

  static Set<Create.Modifier> modifiers(DesignObject object) {
    Set<Create.Modifier> modifiers = new TreeSet<>(object.definition().header().modifiers());
    modifiers.remove(Create.Modifier.COPY_GRANTS);
    modifiers.remove(Create.Modifier.TAGGED);
    return modifiers;
  }

  private static List<Object> identity(DesignObject object, ObjectId id) {
    return List.of(object.kind(), id.parts(), Spelling.signature(object));
  }
}
