package dev.freshet.export.migration;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Reference;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Waits;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Holds pipes while their tables change. A pipe that has to be made again forgets what it has
 * loaded, so the new one is told to load only the files that the old one had not reached.
 */
final class PipePause {
  private final DesignDifference difference;
  private final StateTables states;

  /** Each live pipe with what it is in the new design. */
  private final Map<DesignObject, DesignObject> held = new LinkedHashMap<>();

  private final Map<DesignObject, DesignObject> remade = new LinkedHashMap<>();
  private final List<DesignObject> dropped = new ArrayList<>();

  /** {@code changes} are by the ids of the new design. */
  PipePause(
      DesignDifference difference,
      Map<ObjectId, PlannedChange> changes,
      StateTables states,
      LossReport losses) {
    this.difference = difference;
    this.states = states;
    for (DesignObject pipe : difference.after().objects(ObjectKind.PIPE)) {
      DesignObject old = difference.was(pipe).orElse(null);
      if (old == null) {
        forerunnerOf(pipe).ifPresent(forerunner -> remade.put(forerunner, pipe));
      } else if (mustBeRemade(old, pipe, changes)) {
        remade.put(old, pipe);
      } else if (tableOf(difference.after(), pipe).stream()
          .anyMatch(
              table -> !changes.getOrDefault(table, PlannedChange.NONE).statements().isEmpty())) {
        held.put(old, pipe);
      }
    }
    difference.removed().stream()
        .filter(old -> old.kind() == ObjectKind.PIPE && !remade.containsKey(old))
        .forEach(dropped::add);
    remade
        .values()
        .forEach(pipe ->
            losses.note(
                ("The pipe %s is made again, and goes on from the first file that the old one had"
                        + " not loaded. For 7 days, a REFRESH without MODIFIED_AFTER would load the"
                        + " older files twice.")
                    .formatted(pipe.id())));
  }

  private boolean mustBeRemade(
      DesignObject old, DesignObject pipe, Map<ObjectId, PlannedChange> changes) {
    DesignRenames renames = difference.renames();
    return changes.getOrDefault(pipe.id(), PlannedChange.NONE).replaces()
        || difference.before().design().references(old.id()).stream()
            .map(Reference::target)
            .anyMatch(used ->
                (used.family() == ObjectKind.STAGE && !renames.newIdOf(used).equals(used))
                    || changes
                        .getOrDefault(renames.newIdOf(used), PlannedChange.NONE)
                        .needsNewPipes());
  }

  /** The removed pipe that a comment names, or else one that loads the same table. */
  private Optional<DesignObject> forerunnerOf(DesignObject pipe) {
    return Stream.concat(
            difference.renames().forerunnerOf(pipe).stream(),
            difference.before().objects(ObjectKind.PIPE).stream()
                .filter(old ->
                    tableOf(difference.before(), old).stream()
                        .map(difference.renames()::newIdOf)
                        .toList()
                        .equals(tableOf(difference.after(), pipe))))
        .filter(old -> difference.isRemoved(old) && !remade.containsKey(old))
        .findFirst();
  }

  private static List<ObjectId> tableOf(DeployableDesign side, DesignObject pipe) {
    return side.design().beyond(pipe.id(), Edge.Kind.WRITE);
  }

  /** The pipes of the new design that are to be created afresh. */
  Collection<DesignObject> remade() {
    return remade.values();
  }

  void pause(ScriptWriter script) {
    script.heading("Let each pipe load what it has queued, and then stop it.");
    for (DesignObject old : dropped) {
      script.asOwnerOf(old, Waits.forPipe(old));
      script.asOwnerOf(old, Spelling.drop(old));
    }
    held.keySet().forEach(old -> hold(old, script));
    for (DesignObject old : remade.keySet()) {
      hold(old, script);
      script.asOwnerOf(
          old,
          """
          UPDATE %s SET load_from = TO_VARCHAR(
            COALESCE(%s:oldestFileTimestamp::TIMESTAMP_LTZ, CURRENT_TIMESTAMP()),
            'YYYY-MM-DD"T"HH24:MI:SS.FF3TZH:TZM')
          WHERE name = %s AND load_from IS NULL\
          """
              .formatted(states.open(old, script), Waits.statusOf(old), StateTables.keyOf(old)));
      script.asOwnerOf(old, Spelling.drop(old));
    }
    script.gap();
  }

  private void hold(DesignObject old, ScriptWriter script) {
    script.asOwnerOf(old, Waits.forPipe(old));
    script.asOwnerOf(
        old,
        "INSERT INTO %s (name, state)\nSELECT %s, IFF(%s:executionState::STRING = 'PAUSED', 'paused', 'started')"
            .formatted(states.open(old, script), StateTables.keyOf(old), Waits.statusOf(old)));
    script.asOwnerOf(old, setPaused(old, true));
  }

  void resume(ScriptWriter script) {
    script.heading("Let the pipes go on from where they were.");
    held.forEach((old, pipe) ->
        script.asOwnerOf(
            old,
            Spelling.immediate(
                "BEGIN\n" + states.ifWas(old, pipe, "started", setPaused(pipe, false)) + "END")));
    remade.forEach((old, pipe) ->
        script.asOwnerOf(
            old,
            Spelling.immediate(
                """
                DECLARE
                  since STRING;
                BEGIN
                %s  SELECT MAX(load_from) INTO :since FROM %s WHERE name = %s;
                  EXECUTE IMMEDIATE %s || since || '''';
                END\
                """
                    .formatted(
                        states.ifWas(old, pipe, "paused", setPaused(pipe, true)),
                        states.afterRenames(old),
                        StateTables.keyOf(old),
                        Identifiers.literal(
                            "ALTER PIPE " + pipe.id() + " REFRESH MODIFIED_AFTER = '")))));
    script.gap();
  }

  private static String setPaused(DesignObject pipe, boolean paused) {
    return "ALTER PIPE "
        + pipe.id()
        + " SET PIPE_EXECUTION_PAUSED = "
        + (paused ? "TRUE" : "FALSE");
  }
}
