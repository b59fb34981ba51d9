package dev.freshet.export.migration;

import dev.freshet.design.DesignObject;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Waits;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides what to run for an object that both designs have, unless it is a stream. */
record ObjectChanges(DesignDifference difference, LossReport losses) {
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
      case TASK, ALERT ->
          after.definition() instanceof Create.Clone
              ? leftToHand(after)
              : PlannedChange.inPlace(List.of(Spelling.create(after, Create.Mode.OR_ALTER)));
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
      return new TableChange(difference, losses, after, old.get(), wanted.get()).plan();
    }
    return tableFromQuery(new PropertyChange(before, after));
  }

  /** Only more columns at the end, of types that the text tells, can be had in place. */
  private PlannedChange tableFromQuery(PropertyChange properties) {
    DesignObject after = properties.after();
    if (!columnsDiffer(after)) {
      if (properties.differsElsewhere(_ -> List.of())) {
        losses.note(after.id() + " keeps its rows. Its query runs only when it is first created.");
      }
      return alter(properties);
    }
    List<TableColumn> columns = DesignColumns.of(difference.after().design(), after.id());
    List<String> kept = names(difference.before(), after);
    List<TableColumn> added = columns.stream().skip(kept.size()).toList();
    if (!kept.isEmpty()
        && Collections.indexOfSubList(names(difference.after(), after), kept) == 0
        && added.stream().noneMatch(column -> column.type().isEmpty())) {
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

  private PlannedChange dynamicTable(PropertyChange properties) {
    DesignObject after = properties.after();
    if (properties.touches("REFRESH_MODE") || columnsDiffer(after) || isRedefined(properties)) {
      losses.note("The " + DeployableDesign.describe(after) + " is computed again in full.");
      return PlannedChange.replacing(Spelling.replace(after));
    }
    return alter(properties);
  }

  private PlannedChange pipe(PropertyChange properties) {
    DesignObject after = properties.after();
    if (!isRedefined(properties)
        && !properties.touches("AUTO_INGEST", "INTEGRATION", "AWS_SNS_TOPIC")) {
      return alter(properties);
    }
    losses.note(
        ("The pipe %s is replaced once its queue is empty, and forgets which files it has loaded."
                + " Stage none meanwhile, and do not REFRESH it over the old ones.")
            .formatted(after.id()));
    return PlannedChange.replacing(
        Waits.forPipe(after), Spelling.create(after, Create.Mode.OR_REPLACE));
  }

  private PlannedChange stage(PropertyChange properties) {
    DesignObject after = properties.after();
    boolean wasInternal = properties.before().property("URL").isEmpty();
    if (wasInternal != after.property("URL").isEmpty()
        || (wasInternal && properties.touches("ENCRYPTION"))) {
      losses.mustLose(
          "The stage %s is made anew, which loses the files inside Snowflake and stops the pipes and external tables on it."
              .formatted(after.id()));
      return replaced(after);
    }
    if (properties.touches("URL", "STORAGE_INTEGRATION")) {
      losses.note(
          "The stage "
              + after.id()
              + " moves, so pipes and external tables on it must be made again by hand.");
    }
    return settings(properties);
  }

  private PlannedChange fileFormat(PropertyChange properties) {
    DesignObject after = properties.after();
    if (!properties.touches("TYPE")) {
      return PlannedChange.inPlace(List.of(Spelling.create(after, Create.Mode.OR_ALTER)));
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

  private boolean columnsDiffer(DesignObject object) {
    return !names(difference.before(), object).equals(names(difference.after(), object));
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
