package dev.freshet.scenario.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the final tables of two runs: with and without a fault, with and without a script, or
 * migrated and freshly deployed. It allows for differences that are harmless, and reports what it
 * did not compare.
 */
public final class Comparison {
  private final SequencedMap<ObjectId, Compared> compared = new LinkedHashMap<>();
  private final Set<ObjectId> fed;
  private final Set<ObjectId> ignored;
  private final BatchRules rules;
  private final ZoneId zone;
  private final Design design;
  private final DelayRules delays;

  /**
   * The tables of three runs of one design, all without faults.
   *
   * @param later with every graph run a moment later, which reveals values that come from the clock
   *     or a random function, even in SQL that is built at run time
   * @param rebatched with fewer graph runs, so that the same changes arrive in different batches
   */
  public record Samples(
      SequencedMap<ObjectId, TableContents> calm,
      Map<ObjectId, TableContents> later,
      Map<ObjectId, TableContents> rebatched) {}

  /**
   * How a table is compared.
   *
   * @param steady the columns that do not come from the clock or a random function
   * @param inAnyBatches those steady columns that do not depend on the batching
   */
  private record Compared(
      List<String> columns, List<String> steady, List<String> inAnyBatches, BatchRule rule) {}

  public Comparison(Design design, Scenario scenario, Samples samples) {
    this.design = design;
    this.zone = design.settings().timezone();
    this.rules = new BatchRules(design, samples.calm(), samples.rebatched());
    this.fed = tablesNamed(design, scenario.feeds().stream().map(Feed::into).toList());
    this.ignored = new HashSet<>(tablesNamed(design, scenario.ignore()));
    samples.calm().keySet().stream()
        .filter(id -> id.family() == ObjectKind.STAGE && StageMentions.isIgnored(scenario, id))
        .forEach(ignored::add);
    var varying = new VaryingColumns(DesignAnalysis.of(design), samples.calm(), fed);
    samples
        .calm()
        .forEach((id, table) -> {
          if (!fed.contains(id)) {
            addShifted(id, table, samples.later().get(id), varying);
          }
        });
    samples
        .calm()
        .forEach((id, table) -> {
          if (!ignored.contains(id)) {
            include(id, table.definition().columnNames(), varying, samples);
          }
        });
    this.delays =
        new DelayRules(
            design,
            this,
            varying,
            tablesNamed(
                design,
                scenario.feeds().stream()
                    .filter(
                        feed -> !feed.mix().equals(Feed.Mix.INSERTS) || !scenario.steps().isEmpty())
                    .map(Feed::into)
                    .toList()));
  }

  public static ObjectId tableNamed(Design design, String written) {
    Name name = Parser.name(written);
    return design
        .find(ObjectKind.TABLE, name)
        .map(DesignObject::id)
        .orElse(design.settings().scope().resolve(ObjectKind.TABLE, name));
  }

  private static Set<ObjectId> tablesNamed(Design design, List<String> names) {
    return names.stream().map(name -> tableNamed(design, name)).collect(Collectors.toSet());
  }

  private static void addShifted(
      ObjectId id, TableContents table, @Nullable TableContents later, VaryingColumns varying) {
    if (later == null || later.size() != table.size()) {
      return;
    }
    for (String column : table.definition().columnNames()) {
      if (!varying.varies(id, column)
          && !RowBag.of(table.rows(), List.of(column))
              .equals(RowBag.of(later.rows(), List.of(column)))) {
        varying.add(id, column);
      }
    }
  }

  private void include(
      ObjectId table, List<String> columns, VaryingColumns varying, Samples samples) {
    List<String> steady =
        columns.stream()
            .filter(
                column -> !varying.varies(table, column) || isSteadyTotal(table, column, samples))
            .toList();
    BatchRule rule = isFed(table) ? new BatchRule.Carried() : rules.of(table, steady);
    List<String> inAnyBatches = new ArrayList<>(steady);
    if (!isFed(table) && !(rule instanceof BatchTotals)) {
      inAnyBatches.removeAll(rules.describingABatch(table, steady));
    }
    compared.put(table, new Compared(columns, steady, inAnyBatches, rule));
  }

  /**
   * A total may mention the clock, as in SUM(IFF(due > CURRENT_DATE, amount, 0)), and yet come to
   * the same whenever the tasks run.
   */
  private boolean isSteadyTotal(ObjectId table, String column, Samples samples) {
    ColumnHistory history = historyOf(table, column);
    if (!history.isAdditive()
        || history.terms().stream()
            .anyMatch(term -> term instanceof Term.Call call && call.kind() == Term.Kind.CHANCE)) {
      return false;
    }
    Result calm = requireNonNull(samples.calm().get(table)).rows();
    var total = new BatchTotals(List.of(), List.of(column));
    int place = calm.columnNames().indexOf(column);
    return calm.rows().stream().anyMatch(row -> row[place] instanceof Number)
        && Stream.of(samples.later(), samples.rebatched())
            .map(run -> run.get(table))
            .allMatch(other ->
                other != null
                    && other.rows().columnNames().contains(column)
                    && total.addUpAlike(calm, other.rows()));
  }

  public boolean includes(ObjectId table) {
    return compared.containsKey(table);
  }

  /** How to judge a run in which something was only late. */
  public DelayRules delays() {
    return delays;
  }

  /**
   * Those of a table's columns in which two runs must agree at one moment, if they are to end
   * alike.
   */
  public List<String> columnsThatMatter(ObjectId table, List<String> columns) {
    Compared how = compared.get(table);
    if (how == null) {
      return columns;
    }
    boolean isIdleLog =
        isWrittenPerRun(table) && DataLineage.of(design).downstream(table).isEmpty();
    List<String> wanted =
        columns.stream()
            .filter(column ->
                !isIdleLog
                    && (how.inAnyBatches().contains(column)
                        || !how.columns().contains(column)
                        || isReplacedTotal(table, column)
                        || SteeringColumns.of(design).contains(table, column)))
            .toList();
    // The number of rows matters even if no value does.
    return wanted.isEmpty() && !isIdleLog ? columns : wanted;
  }

  /** A total that each batch overwrites varies with the batches, and that is its flaw. */
  boolean isReplacedTotal(ObjectId table, String column) {
    return historyOf(table, column).isAdditive()
        && delays
            .batchFlawOf(table)
            .filter(flaw -> flaw.kind() == BatchFlaw.Kind.REPLACES_TOTAL)
            .isPresent();
  }

  /** The column of a source that a column is a plain copy of, if there is just one. */
  public Optional<ColumnId> copiedFrom(ObjectId table, String column) {
    ColumnHistory history = historyOf(table, column);
    return history.isCopy() && history.origins().size() == 1
        ? Optional.of(history.origins().getFirst())
        : Optional.empty();
  }

  /** Whether a column's value depends on one source row, and not on the run that wrote it. */
  public boolean isOfItsRowAlone(ObjectId table, String column) {
    return !historyOf(table, column).mayDescribeABatch();
  }

  /** The compared columns whose values come from one row of a source. */
  public List<String> columnsFromSource(ObjectId table) {
    return columnsOf(table).stream()
        .filter(column ->
            historyOf(table, column).comesFromSource() && historyOf(table, column).isRowByRow())
        .toList();
  }

  /** Whether a table keeps the kind of each change, so that it is right to have a row for each. */
  public boolean recordsEachChange(ObjectId table) {
    return !TableFlows.of(design).losesRows(table)
        && TableFlows.of(design).into(table, Analysis.Action.UPDATE).isEmpty()
        && columnsOf(table).stream()
            .anyMatch(column ->
                !historyOf(table, column).comesFromSource()
                    && historyOf(table, column).terms().stream()
                        .anyMatch(term ->
                            term instanceof Term.Column read
                                && read.id().name().equals(StreamRow.ACTION)));
  }

  /** The columns of a table that do not come from the clock, a sequence or a random function. */
  public List<String> steadyColumnsOf(ObjectId table) {
    Compared how = compared.get(table);
    return how == null ? List.of() : how.steady();
  }

  /** The tables that are compared, in order of creation. */
  public List<ObjectId> tables() {
    return List.copyOf(compared.keySet());
  }

  /** What is not compared of a table, each part with its reason. */
  public List<String> omissionsOf(ObjectId table, boolean inSameBatches) {
    Compared how = compared.get(table);
    if (how == null) {
      return ignored.contains(table)
          ? List.of(table.name() + ", which the scenario ignores")
          : List.of();
    } else if (isWrittenPerRun(table) && !inSameBatches) {
      return List.of(table.name() + ", whose rows are written once for each run");
    }
    return Stream.of(
            omission(
                table,
                how.columns(),
                how.steady(),
                "from the clock, a sequence or a random function"),
            omission(
                table,
                how.steady(),
                inSameBatches ? how.steady() : how.inAnyBatches(),
                "which vary with the batches"))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<String> omission(
      ObjectId table, List<String> columns, List<String> kept, String why) {
    return kept.size() == columns.size()
        ? Optional.empty()
        : Optional.of(
            columns.stream()
                .filter(column -> !kept.contains(column))
                .collect(joining(", ", table.name() + " (", "), " + why)));
  }

  /** Whether a table ends up with the same rows however the changes are batched. */
  public boolean carriesSourceRows(ObjectId table) {
    Compared how = compared.get(table);
    return how != null && how.rule() instanceof BatchRule.Carried;
  }

  /** Whether any column of a table holds values that a feed made, or totals of them all. */
  public boolean holdsFedValues(ObjectId table) {
    return columnsOf(table).stream()
        .map(column -> historyOf(table, column))
        .anyMatch(history ->
            (history.isRowByRow() || history.accumulates() || holdsTotals(table))
                && history.origins().stream()
                    .anyMatch(origin ->
                        isFed(origin.object()) || origin.object().family() == ObjectKind.STAGE));
  }

  private boolean holdsTotals(ObjectId table) {
    return TableFlows.of(design).isRebuilt(table)
        || requireNonNull(compared.get(table)).rule() instanceof BatchTotals;
  }

  public boolean isFed(ObjectId table) {
    return fed.contains(table);
  }

  /** Whether a table gains rows with each run, as a log does. */
  public boolean isWrittenPerRun(ObjectId table) {
    Compared how = compared.get(table);
    return how != null && how.rule() instanceof BatchRule.PerRun;
  }

  /** The columns of a table that {@link #of} compares. */
  public List<String> columnsOf(ObjectId table) {
    Compared how = compared.get(table);
    return how == null ? List.of() : how.inAnyBatches();
  }

  /**
   * How a table differs between two runs, apart from what different batching explains. A table that
   * the second run lacks counts as empty, and a column that either lacks is skipped.
   */
  public Optional<Difference> of(
      ObjectId table, Map<ObjectId, TableContents> expected, Map<ObjectId, TableContents> actual) {
    return of(table, columnsOf(table), expected, actual);
  }

  /**
   * The same for two runs whose tasks ran at the same times, so that batching cannot explain any
   * difference.
   */
  public Optional<Difference> inSameBatches(
      ObjectId table, Map<ObjectId, TableContents> expected, Map<ObjectId, TableContents> actual) {
    Compared how = compared.get(table);
    TableContents wanted = expected.get(table);
    return how == null || wanted == null
        ? Optional.empty()
        : Difference.between(
            table,
            wanted.rows(),
            actual.getOrDefault(table, wanted.emptied()).rows(),
            how.steady(),
            zone);
  }

  /**
   * Checks the columns whose values are not compared, and returns the rows in which one has lost a
   * property that it had: a counter now repeats, or a time is now NULL.
   *
   * @param expected the runs that all show what the column should be like
   */
  public Optional<Difference> inVaryingColumns(
      ObjectId table,
      List<Map<ObjectId, TableContents>> expected,
      Map<ObjectId, TableContents> actual) {
    Compared how = compared.get(table);
    TableContents present = actual.get(table);
    if (how == null
        || present == null
        || !expected.stream().allMatch(run -> run.containsKey(table))) {
      return Optional.empty();
    }
    List<Result> models =
        expected.stream().map(run -> requireNonNull(run.get(table)).rows()).toList();
    return how.columns().stream()
        .filter(column -> !how.steady().contains(column))
        .flatMap(column ->
            new VaryingValues(table, column, historyOf(table, column).isDrawnForEachRow())
                .difference(models, present.rows(), zone).stream())
        .findFirst();
  }

  /**
   * How a table of a migrated account differs from what it should be. This must be the comparison
   * for the new design. Rows that the old design would have written are accepted.
   */
  public Optional<Difference> afterMigration(
      ObjectId table, MigrationRuns references, Map<ObjectId, TableContents> migrated) {
    return migrated(table, references, migrated).flatMap(MigratedTable::difference);
  }

  /**
   * Whether the two designs fill a table so differently that {@link #afterMigration} cannot detect
   * any damage.
   */
  public boolean cannotJudge(
      ObjectId table, MigrationRuns references, Map<ObjectId, TableContents> migrated) {
    return migrated(table, references, migrated).filter(each -> !each.canBeJudged()).isPresent();
  }

  private Optional<MigratedTable> migrated(
      ObjectId table, MigrationRuns references, Map<ObjectId, TableContents> tables) {
    return compared.containsKey(table)
            && !isWrittenPerRun(table)
            && references.fresh().containsKey(table)
        ? Optional.of(new MigratedTable(this, table, references, tables))
        : Optional.empty();
  }

  /** The columns by which the rows of several batches belong together, if a table has such. */
  List<String> keyOf(ObjectId table) {
    return switch (requireNonNull(compared.get(table)).rule()) {
      case NettedVersions versions -> versions.key();
      case BatchTotals totals -> totals.keys();
      case BatchRule.Carried _, BatchRule.PerRun _ -> List.of();
    };
  }

  Optional<Difference> of(
      ObjectId table,
      List<String> columns,
      Map<ObjectId, TableContents> expected,
      Map<ObjectId, TableContents> actual) {
    Compared how = compared.get(table);
    TableContents wanted = expected.get(table);
    if (how == null || wanted == null) {
      return Optional.empty();
    }
    Result present = actual.getOrDefault(table, wanted.emptied()).rows();
    if (wanted.rows().columns().equals(present.columns())
        && Arrays.deepEquals(wanted.rows().rows().toArray(), present.rows().toArray())) {
      return Optional.empty();
    }
    return Difference.between(table, wanted.rows(), present, columns, zone)
        .flatMap(found ->
            how.rule()
                .unexplained(
                    found,
                    RowBag.project(wanted.rows(), found.columns()),
                    RowBag.project(present, found.columns()),
                    expected,
                    zone))
        .filter(found -> !followsNettedRows(found, expected, actual));
  }

  /**
   * Whether a recomputed table differs only because the row versions that it is computed from vary
   * with the batching. Those versions are judged in their own table.
   */
  private boolean followsNettedRows(
      Difference found,
      Map<ObjectId, TableContents> expected,
      Map<ObjectId, TableContents> actual) {
    int varied =
        rules.recomputedFrom(found.table()).stream()
            .filter(source ->
                compared.containsKey(source)
                    && compared.get(source).rule() instanceof NettedVersions)
            .flatMap(source -> inSameBatches(source, expected, actual).stream())
            .mapToInt(difference -> difference.missing() + difference.extra())
            .sum();
    return Math.max(found.missing(), found.extra()) <= varied;
  }

  ColumnHistory historyOf(ObjectId table, String column) {
    return rules.historyOf(table, column);
  }

  ZoneId zone() {
    return zone;
  }
}
