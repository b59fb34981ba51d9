package dev.freshet.export.migration;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Tables in which a migration notes what was running before it began. Unlike variables, they
 * outlast a script that stops halfway. Each role has its own.
 */
final class StateTables {
  private static final String NAME = "FRESHET_MIGRATION";

  private final DesignDifference difference;
  private final Map<String, StateTable> byRole = new LinkedHashMap<>();

  /** The owner is any object of its role. */
  private record StateTable(DesignObject owner, ObjectId id) {}

  StateTables(DesignDifference difference) {
    this.difference = difference;
  }

  /** The table for a live object, which is created if this is its first use. */
  ObjectId open(DesignObject old, ScriptWriter script) {
    String role = old.scope().role();
    if (!byRole.containsKey(role)) {
      // A role can create tables where it has one already.
      ObjectId neighbour =
          difference.before().objects(ObjectKind.TABLE).stream()
              .filter(table -> table.scope().role().equals(role))
              .min(
                  Comparator.comparing(
                      table -> !table.id().container().equals(old.id().container())))
              .orElse(old)
              .id();
      ObjectId id = ObjectId.of(ObjectKind.TABLE, neighbour.named(NAME).parts());
      byRole.put(role, new StateTable(old, id));
      script.asOwnerOf(
          old,
          "CREATE TRANSIENT TABLE IF NOT EXISTS "
              + id
              + " (name STRING, state STRING, load_from STRING)");
    }
    return requireNonNull(byRole.get(role)).id();
  }

  /** The same table once schemas have been renamed. */
  ObjectId afterRenames(DesignObject old) {
    return difference
        .renames()
        .inRenamedContainer(requireNonNull(byRole.get(old.scope().role())).id());
  }

  /** What the name column holds for a live object. */
  static String keyOf(DesignObject old) {
    return Identifiers.literal(prefixOf(old) + old.name());
  }

  static String prefixOf(DesignObject old) {
    return old.kind().keyword() + " " + old.id().container().orElseThrow() + ".";
  }

  /**
   * Lines of a block, which run a statement only if an object was noted in a state: as it is live,
   * or as an earlier run of the script left it.
   */
  String ifWas(DesignObject old, DesignObject now, String state, String statement) {
    return "  IF (EXISTS (SELECT 1 FROM %s\n      WHERE name IN (%s) AND state = '%s')) THEN\n    %s;\n  END IF;\n"
        .formatted(
            afterRenames(old),
            Stream.of(keyOf(old), keyOf(now))
                .limit(difference.was(now).isPresent() ? 1 : 2)
                .collect(joining(", ")),
            state,
            statement);
  }

  void drop(ScriptWriter script) {
    script.heading("All is resumed, so the notes can go.");
    byRole
        .values()
        .forEach(
            table -> script.asOwnerOf(table.owner(), "DROP TABLE " + afterRenames(table.owner())));
    script.gap();
  }

  List<ObjectId> all() {
    return byRole.values().stream().map(StateTable::id).toList();
  }
}
