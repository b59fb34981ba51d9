package dev.freshet.export.migration;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tables in which a migration notes what was running before it began. Unlike variables, they
 * outlast a script that stops halfway. Each role has its own.
 */
final class StateTables {
  static final String NAME = "FRESHET_MIGRATION";

  private final DesignDifference difference;
  private final Map<String, StateTable> byRole = new LinkedHashMap<>();

  /** The owner is any object of the role that creates the table. */
  private record StateTable(DesignObject owner, ObjectId id) {}

  StateTables(DesignDifference difference) {
    this.difference = difference;
  }

  /** The table for a live object, which is created if this is its first use. */
  ObjectId open(DesignObject old, ScriptWriter script) {
    String role = old.scope().role();
    if (!byRole.containsKey(role)) {
      byRole.put(role, create(old, script));
    }
    return requireNonNull(byRole.get(role)).id();
  }

  /**
   * A role can create tables where it has one already. One that has none gets its table from the
   * owner of a table beside the object, or of its schema.
   */
  private StateTable create(DesignObject old, ScriptWriter script) {
    String role = old.scope().role();
    Predicate<DesignObject> beside = table -> table.id().container().equals(old.id().container());
    Predicate<DesignObject> own = table -> table.scope().role().equals(role);
    Optional<DesignObject> neighbour =
        Stream.of(own.and(beside), own, beside)
            .flatMap(test -> difference.before().objects(ObjectKind.TABLE).stream().filter(test))
            .findFirst();
    DesignObject owner =
        neighbour
            .or(() ->
                old.id()
                    .container()
                    .filter(difference.before()::has)
                    .flatMap(difference.before().design()::find))
            .orElse(old);
    ObjectId id =
        ObjectId.of(
            ObjectKind.TABLE,
            neighbour.orElse(old).id().named(own.test(owner) ? NAME : NAME + "_" + role).parts());
    script.asOwnerOf(
        owner,
        "CREATE TRANSIENT TABLE IF NOT EXISTS "
            + id
            + " (name STRING, state STRING, load_from STRING)");
    if (!own.test(owner)) {
      script.asOwnerOf(
          owner,
          "GRANT SELECT, INSERT, UPDATE ON TABLE " + id + " TO ROLE " + Identifiers.quote(role));
    }
    return new StateTable(owner, id);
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
        .forEach(table ->
            script.asOwnerOf(
                table.owner(),
                "DROP TABLE " + difference.renames().inRenamedContainer(table.id())));
    script.gap();
  }

  List<ObjectId> all() {
    return byRole.values().stream().map(StateTable::id).toList();
  }
}
