package dev.freshet.export.migration;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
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
  private final Map<List<Object>, DesignObject> old = new HashMap<>();
  private final Map<List<Object>, DesignObject> current = new HashMap<>();

  public DesignDifference(Design from, Design to) {
    before = new DeployableDesign(from);
    after = new DeployableDesign(to);
    before.objects().forEach(object -> old.put(identity(object), object));
    after.objects().forEach(object -> current.put(identity(object), object));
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
                || (was(object).isPresent()
                    && before.design().isSuspended(object.id())
                        != after.design().isSuspended(object.id())))
        .toList();
  }

  public List<DesignObject> removed() {
    return before.objects().stream().filter(this::isRemoved).toList();
  }

  boolean isRemoved(DesignObject object) {
    return !current.containsKey(identity(object));
  }

  /** What an object of the new design was in the old. */
  Optional<DesignObject> was(DesignObject object) {
    return Optional.ofNullable(old.get(identity(object)));
  }

  boolean isChanged(DesignObject object) {
    return was(object)
        .filter(earlier -> !essence(earlier, before).equals(essence(object, after)))
        .isPresent();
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
    return modifiers;
  }

  private static List<Object> identity(DesignObject object) {
    return List.of(object.kind(), object.id().parts(), Spelling.signature(object));
  }
}
