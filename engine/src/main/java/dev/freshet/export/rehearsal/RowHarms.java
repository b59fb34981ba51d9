package dev.freshet.export.rehearsal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.MigrationRuns;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.sql.tree.Create;
import dev.freshet.verdict.Reason;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the rows that a script loses, doubles, changes or stops from arriving. */
final class RowHarms {
  private final Release release;
  private final References references;
  private final Comparison comparison;
  private final RehearsalRun run;
  private final Inspection.Findings findings;
  private final boolean sameBatches;
  private final List<Reason> doubts = new ArrayList<>();

  RowHarms(Release release, References references, RehearsalRun run) {
    this.release = release;
    this.references = references;
    this.comparison = references.comparison();
    this.run = run;
    this.findings = run.findings();
    this.sameBatches =
        !release.isMigration()
            && run.end().timing().equals(references.calm().end().timing())
            && run.effects().stream().allMatch(effect -> effect.consumed().isEmpty());
  }

  /** The tables that are compared, and had rows in some run. */
  List<ObjectId> compared() {
    return tablesWithRows()
        .filter(comparison.tables()::contains)
        .filter(table -> sameBatches || !comparison.isWrittenPerRun(table))
        .toList();
  }

  /** The tables that {@link #find} could not judge. */
  List<Reason> doubts() {
    return doubts;
  }

  List<String> omissions() {
    return tablesWithRows()
        .flatMap(table -> comparison.omissionsOf(table, sameBatches).stream())
        .toList();
  }

  private Stream<ObjectId> tablesWithRows() {
    ReferenceRun fresh = references.fresh();
    return release.isMigration() && fresh == null
        ? Stream.empty()
        : requireNonNullElse(fresh, references.calm()).tables().entrySet().stream()
            .filter(table -> table.getValue().size() > 0)
            .map(Map.Entry::getKey);
  }

  List<ScriptHarm> find() {
    Map<ObjectId, Difference> found = new LinkedHashMap<>();
    ReferenceRun fresh = references.fresh();
    if (!release.isMigration()) {
      compareWithCalm(found);
    } else if (fresh != null) {
      compareWithBoth(fresh, found);
    }
    for (ObjectId table : findings.before().keySet()) {
      atOnce(table)
          .ifPresent(
              difference -> found.putIfAbsent(findings.renames().newNameOf(table), difference));
    }
    return found.values().stream()
        .filter(difference -> !isMeant(difference))
        .map(ScriptHarm::of)
        .toList();
  }

  private void compareWithCalm(Map<ObjectId, Difference> found) {
    Map<ObjectId, TableContents> calm = references.calm().tables();
    Map<ObjectId, TableContents> actual = findings.renames().undoIn(run.replay().tables());
    for (ObjectId table : comparison.tables()) {
      (sameBatches
              ? comparison.inSameBatches(table, calm, actual)
              : comparison.of(table, calm, actual))
          .or(() -> comparison.inVaryingColumns(table, List.of(calm), actual))
          .or(() -> stoppedLog(table, calm, actual))
          .ifPresent(difference -> found.put(findings.renames().newNameOf(table), difference));
    }
  }

  /** A log may gain more rows or fewer, but not none. */
  private Optional<Difference> stoppedLog(
      ObjectId table, Map<ObjectId, TableContents> calm, Map<ObjectId, TableContents> actual) {
    int then = sizeOf(table, findings.after());
    return comparison.isWrittenPerRun(table)
            && !TableFlows.of(release.live()).losesRows(table)
            && sizeOf(table, calm) > sizeOf(table, findings.before())
            && sizeOf(table, actual) <= then
        ? comparison.inSameBatches(table, calm, actual)
        : Optional.empty();
  }

  private static int sizeOf(ObjectId table, Map<ObjectId, TableContents> tables) {
    return Optional.ofNullable(tables.get(table)).map(TableContents::size).orElse(0);
  }

  private void compareWithBoth(ReferenceRun fresh, Map<ObjectId, Difference> found) {
    RenamedObjects renames = findings.renames();
    var runs =
        new MigrationRuns(
            renames.applyTo(references.calm().tables()),
            renames.applyTo(findings.before()),
            fresh.tables());
    Map<ObjectId, TableContents> actual = run.replay().tables();
    for (ObjectId table : comparison.tables()) {
      // A script need not bring all of the design about.
      if (!actual.containsKey(table) && !runs.old().containsKey(table)) {
        continue;
      }
      if (comparison.cannotJudge(table, runs, actual)) {
        doubts.add(
            Reason.inconclusive(
                "unlike-table",
                table.toString(),
                "The two designs fill "
                    + table
                    + " so differently that its rows could not be judged.",
                "Rebuild it in the migration, or list it under ignore."));
      } else {
        comparison
            .afterMigration(table, runs, actual)
            .or(() ->
                wasView(table) ? comparison.of(table, runs.fresh(), actual) : Optional.empty())
            .or(() -> comparison.inVaryingColumns(table, List.of(runs.old(), runs.fresh()), actual))
            .ifPresent(difference -> found.put(table, difference));
      }
    }
  }

  /** A table that takes the place of a view is not new to those who read it. */
  private boolean wasView(ObjectId table) {
    return release
        .live()
        .find(table)
        .filter(old -> old.definition() instanceof Create.View)
        .isPresent();
  }

  /** What the script itself did to rows, in ways that the end of the run need not show. */
  private Optional<Difference> atOnce(ObjectId table) {
    ObjectId name = release.isMigration() ? findings.renames().newNameOf(table) : table;
    TableContents before = requireNonNull(findings.before().get(table));
    TableContents after = findings.after().get(table);
    List<Effect> acting = run.effects().stream().filter(effect -> effect.touches(table)).toList();
    // A statement that consumes a stream does a task's work, which the end of the run does show.
    if (after == null
        || acting.isEmpty()
        || !comparison.tables().contains(name)
        || TableFlows.of(release.live()).isCleared(table)
        || acting.stream().anyMatch(effect -> !effect.consumed().isEmpty())) {
      return Optional.empty();
    }
    ZoneId zone = release.live().settings().timezone();
    Pauses.Sides sides =
        run.pauses()
            .discount(table, findings.renames().newNameOf(table), before.rows(), after.rows());
    List<String> columns = sides.before().columnNames();
    Optional<Difference> all =
        Difference.between(name, sides.before(), sides.after(), columns, zone)
            .filter(found -> found.missing() > 0 || found.repeated() > 0);
    if (!comparison.carriesSourceRows(name)
        || (release.isMigration() && references.fresh() == null)) {
      return all;
    }
    List<String> judged = comparison.columnsOf(name).stream().filter(columns::contains).toList();
    return all.filter(
        _ -> Difference.between(name, sides.before(), sides.after(), judged, zone).isEmpty());
  }

  /** New rows for a source, a lookup table or a log are no harm, nor is it that they flow on. */
  private boolean isMeant(Difference found) {
    ObjectId table = found.table();
    return found.effect() == Difference.Effect.SURPLUS
        && found.repeated() == 0
        && (gotNewRows(table)
            || (!run.wroteTo(table)
                && release.upstream(table).stream().anyMatch(this::gotNewRows)));
  }

  private boolean gotNewRows(ObjectId table) {
    TableContents before = findings.before().get(table);
    TableContents after = findings.after().get(table);
    if (before == null || after == null || after.size() <= before.size() || !run.wroteTo(table)) {
      return false;
    }
    return comparison.isWrittenPerRun(table)
        || (TableFlows.of(release.live()).into(table, Analysis.Action.INSERT).isEmpty()
            && (after.hasUniqueFirstColumn()
                || !before.hasUniqueFirstColumn()
                || before.size() < 2));
  }
}
