package dev.freshet.export.migration;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.DesignObject;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.ColumnOrder;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Tags;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides what to run for an object that both designs have, unless it is a stream. */
final class ObjectChanges {
  private final Planning planning;
  private final DesignDifference difference;
  private final LossReport losses;

  ObjectChanges(Planning planning) {
    this.planning = planning;
    this.difference = planning.difference();
    this.losses = planning.losses();
  }

  static String byHand(DesignObject object) {
    return "Part of the change to the %s, such as a tag or a policy, is not in this script. Make it by hand."
        .formatted(DeployableDesign.describe(object));
  }

  PlannedChange of(DesignObject before, DesignObject after) {
    var properties = new PropertyChange(before, after);
    return switch (after.kind()) {
      case TABLE -> table(before, after);
      case VIEW, MATERIALIZED_VIEW, PROCEDURE, FUNCTION ->
          PlannedChange.replacing(Spelling.replace(after));
      case TASK, TASK_GRAPH, ALERT ->
          after.definition() instanceof Create.Clone
              ? leftToHand(after)
              : createOrAlter(before, after);
      case DYNAMIC_TABLE -> dynamicTable(properties);
      case EXTERNAL_TABLE -> replaced(after);
      case PIPE -> pipe(properties);
      case STAGE -> stage(properties);
      case FILE_FORMAT -> fileFormat(properties);
      default -> settings(properties);
    };
  }

  private PlannedChange table(DesignObject before, DesignObject after) {
    Optional<TableShape> old = TableShape.of(before, difference.before().design());
    Optional<TableShape> wanted = TableShape.of(after, difference.after().design());
    if (old.isPresent() && wanted.isPresent()) {
      return new TableChange(planning, after, old.get(), wanted.get()).plan();
    }
    return tableFromQuery(new PropertyChange(before, after));
  }

  /** Only more columns, of types that the text tells, can be had in place. They go last. */
  private PlannedChange tableFromQuery(PropertyChange properties) {
    DesignObject after = properties.after();
    if (!columnsDiffer(properties)) {
      if (properties.differsElsewhere(_ -> List.of())) {
        losses.note(after.id() + " keeps its rows. Its query runs only when it is first created.");
      }
      return alter(properties);
    }
    List<TableColumn> columns = DesignColumns.of(difference.after().design(), after.id());
    List<String> kept = names(difference.before(), properties.before());
    List<TableColumn> added =
        columns.stream().filter(column -> !kept.contains(column.name())).toList();
    List<String> wanted = names(difference.after(), after);
    boolean fits =
        ColumnOrder.of(difference.after().design()).matters(after.id())
            ? Collections.indexOfSubList(wanted, kept) == 0
            : wanted.containsAll(kept);
    if (!kept.isEmpty() && fits && added.stream().noneMatch(column -> column.type().isEmpty())) {
      return PlannedChange.inPlace(
          Stream.concat(
                  added.stream()
                      .map(column ->
                          "ALTER TABLE %s ADD COLUMN IF NOT EXISTS %s %s"
                              .formatted(
                                  after.id(), Identifiers.quote(column.name()), column.type())),
                  alter(properties).statements().stream())
              .toList());
    }
    losses.mustLose(
        after.id() + " gets other columns from its query, so it is made anew and loses its rows.");
    return replaced(after);
  }

  /** CREATE OR ALTER keeps the table's streams, but cannot give a column another type. */
  private PlannedChange dynamicTable(PropertyChange properties) {
    DesignObject after = properties.after();
    boolean hasStream = difference.before().tracked().contains(properties.before().id());
    boolean sameQuery = !properties.touches("REFRESH_MODE") && !isRedefined(properties);
    boolean reshaped = columnsDiffer(properties);
    // A star follows its source at the next refresh.
    if (sameQuery && !changesType(properties) && (!reshaped || hasStream)) {
      return alter(properties);
    }
    losses.note("The " + DeployableDesign.describe(after) + " is computed again in full.");
    return changesType(properties)
            || (reshaped && !hasStream)
            || !DesignDifference.modifiers(properties.before())
                .equals(DesignDifference.modifiers(after))
        ? PlannedChange.replacing(Spelling.replace(after))
        : createOrAlter(properties.before(), after);
  }

  private boolean changesType(PropertyChange properties) {
    Map<String, SqlType> types = new HashMap<>();
    DesignColumns.of(difference.before().design(), properties.before().id())
        .forEach(column -> types.put(column.name(), DesignColumns.typeNamed(column.type())));
    return DesignColumns.of(difference.after().design(), properties.after().id()).stream()
        .anyMatch(column ->
            types.containsKey(column.name())
                && !DesignColumns.typeNamed(column.type()).equals(types.get(column.name())));
  }

  private static PlannedChange createOrAlter(DesignObject before, DesignObject after) {
    List<String> statements = new ArrayList<>(Spelling.createOrAlter(after));
    List<String> gone = new ArrayList<>(Tags.namesOf(before));
    gone.removeAll(Tags.namesOf(after));
    if (!gone.isEmpty()) {
      statements.add("ALTER " + Spelling.target(after) + " UNSET TAG " + String.join(", ", gone));
    }
    return PlannedChange.inPlace(statements);
  }

  /** {@link PipePause} drops a pipe that is replaced, and tells the new one where to go on. */
  private static PlannedChange pipe(PropertyChange properties) {
    return isRedefined(properties)
            || properties.touches("AUTO_INGEST", "INTEGRATION", "AWS_SNS_TOPIC")
        ? PlannedChange.replacing(List.of())
        : alter(properties);
  }

  private PlannedChange stage(PropertyChange properties) {
    DesignObject after = properties.after();
    boolean wasInternal = properties.before().property(Setting.URL).isEmpty();
    if (wasInternal != after.property(Setting.URL).isEmpty()
        || (wasInternal && properties.touches("ENCRYPTION"))) {
      losses.mustLose(
          "The stage %s is made anew, which loses the files inside Snowflake and stops the external tables on it."
              .formatted(after.id()));
      return replaced(after).withNewPipes(true);
    }
    boolean moves = properties.touches("URL", "STORAGE_INTEGRATION");
    if (moves
        && difference.after().objects(ObjectKind.EXTERNAL_TABLE).stream()
            .anyMatch(
                table -> difference.after().needs(List.of(table.id())).contains(after.id()))) {
      losses.note(
          "The stage "
              + after.id()
              + " moves, so the external tables on it must be made again by hand.");
    }
    return settings(properties).withNewPipes(moves);
  }

  private PlannedChange fileFormat(PropertyChange properties) {
    DesignObject after = properties.after();
    if (!properties.touches("TYPE")) {
      return createOrAlter(properties.before(), after);
    }
    losses.note(
        "The file format "
            + after.id()
            + " is replaced, so external tables that use it must be too.");
    return replaced(after);
  }

  private PlannedChange settings(PropertyChange properties) {
    if (isRedefined(properties)) {
      losses.note(byHand(properties.after()));
    }
    if (properties.touches("START")) {
      losses.note(properties.after().id() + " goes on from where it is, whatever its START says.");
    }
    return alter(properties);
  }

  private PlannedChange leftToHand(DesignObject object) {
    losses.note(byHand(object));
    return PlannedChange.NONE;
  }

  private boolean columnsDiffer(PropertyChange properties) {
    return !names(difference.before(), properties.before())
        .equals(names(difference.after(), properties.after()));
  }

  private static List<String> names(DeployableDesign side, DesignObject object) {
    return DesignColumns.namesOf(side.design(), object.id());
  }

  private static boolean isRedefined(PropertyChange properties) {
    return properties.differsElsewhere(_ -> List.of())
        || !DesignDifference.modifiers(properties.before())
            .equals(DesignDifference.modifiers(properties.after()));
  }

  private static PlannedChange alter(PropertyChange properties) {
    return PlannedChange.inPlace(
        Stream.concat(properties.statements().stream(), properties.clustering().stream()).toList());
  }

  private static PlannedChange replaced(DesignObject object) {
    return PlannedChange.replacing(Spelling.create(object, Create.Mode.OR_REPLACE));
  }
}
