package dev.freshet.scenario.compare;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link BatchRule} of each table. The analysis says which tables need not hold source
 * rows one for one. Where it is unsure, a run with different batches must show that the table
 * really varies.
 */
final class BatchRules {
  private static final Set<String> EQUALITIES =
      Set.of(Expr.Operator.EQUAL.name(), Expr.Operator.NOT_DISTINCT.name(), "EQUAL_NULL");

  private final Design design;
  private final TableFlows flows;
  private final DataLineage lineage;
  private final Map<ObjectId, TableContents> calm;
  private final Map<ObjectId, TableContents> rebatched;
  private final Map<ObjectId, BatchRule> known = new HashMap<>();
  private final Map<ColumnId, ColumnHistory> histories = new ConcurrentHashMap<>();

  BatchRules(
      Design design, Map<ObjectId, TableContents> calm, Map<ObjectId, TableContents> rebatched) {
    this.design = design;
    this.flows = TableFlows.of(design);
    this.lineage = DataLineage.of(design);
    this.calm = calm;
    this.rebatched = rebatched;
  }

  ColumnHistory historyOf(ObjectId table, String column) {
    return histories.computeIfAbsent(
        new ColumnId(table, column), id -> ColumnHistory.of(id, lineage));
  }

  /** All the tables that a table's rows come from, if it is recomputed in full each time. */
  List<ObjectId> recomputedFrom(ObjectId table) {
    return flows.isCleared(table)
        ? lineage.upstream(table).stream().filter(source -> !source.equals(table)).toList()
        : List.of();
  }

  /** Those of some columns that hold something about a batch, such as its number or its size. */
  List<String> describingABatch(ObjectId table, List<String> columns) {
    List<String> suspects =
        flows.into(table).isEmpty()
            ? List.of()
            : columns.stream()
                .filter(column -> historyOf(table, column).mayDescribeABatch())
                .toList();
    TableContents other = rebatched.get(table);
    if (suspects.isEmpty() || other == null) {
      return List.of();
    }
    List<String> rest = columns.stream().filter(column -> !suspects.contains(column)).toList();
    Map<@Nullable Object, Result> usual =
        RowBag.groups(requireNonNull(calm.get(table)).rows(), rest);
    Set<String> varying = new HashSet<>();
    RowBag.groups(other.rows(), rest)
        .forEach((key, rows) -> {
          Result same = usual.get(key);
          if (same != null && same.rows().size() == rows.rows().size()) {
            suspects.stream()
                .filter(column ->
                    !RowBag.of(same, List.of(column)).equals(RowBag.of(rows, List.of(column))))
                .forEach(varying::add);
          }
        });
    return suspects.stream().filter(varying::contains).toList();
  }

  /** The rule of a table that no feed fills, given its columns that do not vary by themselves. */
  BatchRule of(ObjectId table, List<String> columns) {
    BatchRule rule = find(table, columns);
    known.put(table, rule);
    return rule;
  }

  private BatchRule find(ObjectId table, List<String> columns) {
    List<TableFlows.Flow> inserts = flows.into(table, Analysis.Action.INSERT);
    if (inserts.isEmpty()) {
      return new BatchRule.Carried();
    }
    boolean onlyGrows = inserts.size() == flows.into(table).size() && !flows.losesRows(table);
    boolean perRun = inserts.stream().allMatch(TableFlows.Flow::writesOncePerRun);
    if (perRun && inserts.stream().allMatch(this::holdsNoSourceValue)) {
      return new BatchRule.PerRun();
    } else if (variesInSize(table)) {
      Optional<BatchRule> totals = onlyGrows ? totals(table, columns) : Optional.empty();
      if (totals.isPresent()) {
        return totals.get();
      } else if (perRun
          || (onlyGrows && inserts.stream().allMatch(this::takesSnapshot))
          || inserts.stream().allMatch(this::readsOnlyLogs)) {
        return new BatchRule.PerRun();
      }
    }
    return flows.losesRows(table) || !isNetted(table)
        ? new BatchRule.Carried()
        : versions(table, columns);
  }

  private boolean variesInSize(ObjectId table) {
    TableContents other = rebatched.get(table);
    return other != null && other.size() != requireNonNull(calm.get(table)).size();
  }

  /** A loop can write source rows one at a time, from variables or through SQL that it builds. */
  private boolean holdsNoSourceValue(TableFlows.Flow insert) {
    return !insert.by().built()
        && insert.by().analysis().errors().isEmpty()
        && Term.partsOf(insert.write().values().stream().map(Analysis.Output::value).toList())
            .stream()
            .noneMatch(Term.Variable.class::isInstance)
        && insert.write().values().stream()
            .noneMatch(value -> historyOf(insert.write().target(), value.name()).comesFromSource());
  }

  /**
   * A count without a key is just the size of a batch, so its table is a log and not a table of
   * totals.
   */
  private Optional<BatchRule> totals(ObjectId table, List<String> columns) {
    Result usual = requireNonNull(calm.get(table)).rows();
    Result other = requireNonNull(rebatched.get(table)).rows();
    List<String> keys =
        columns.stream()
            .filter(column ->
                historyOf(table, column).comesFromSource() && !historyOf(table, column).spansRows())
            .toList();
    List<String> sums =
        columns.stream()
            .filter(column -> historyOf(table, column).isAdditive())
            .filter(column -> !keys.isEmpty() || historyOf(table, column).comesFromSource())
            .filter(column ->
                other.columnNames().contains(column)
                    && new BatchTotals(keys, List.of(column)).addUpAlike(usual, other))
            .toList();
    return sums.isEmpty() ? Optional.empty() : Optional.of(new BatchTotals(keys, sums));
  }

  /** Whether each run copies or aggregates whole tables, regardless of what earlier runs took. */
  private boolean takesSnapshot(TableFlows.Flow insert) {
    Analysis analysis = insert.by().analysis();
    // A constant in SQL that was built may be a watermark, or come from the clock.
    return analysis.errors().isEmpty()
        && insert.changesRead().isEmpty()
        && !(insert.by().built() && !analysis.conditions().isEmpty())
        && analysis.reads().stream()
            .filter(read ->
                read.object().kind() != ObjectKind.VIEW
                    && read.object().kind() != ObjectKind.FUNCTION)
            .allMatch(read ->
                read.object().holdsRows()
                    && !read.id().equals(insert.write().target())
                    && !holdsABatch(read.id()))
        && insert.scans().stream().allMatch(calm::containsKey)
        && Term.partsOf(analysis.conditions()).stream()
            .noneMatch(part ->
                part instanceof Term.Variable
                    || (part instanceof Term.Call call && call.kind() != Term.Kind.PLAIN)
                    || (part instanceof Term.Column column && isUpdated(column.id())));
  }

  private boolean holdsABatch(ObjectId table) {
    return flows.isCleared(table)
        && design.find(table).filter(object -> object.kind() == ObjectKind.DYNAMIC_TABLE).isEmpty();
  }

  private boolean isUpdated(ColumnId column) {
    return flows.into(column.object(), Analysis.Action.UPDATE).stream()
        .flatMap(update -> update.write().values().stream())
        .anyMatch(value -> value.name().equals(column.name()));
  }

  private boolean readsOnlyLogs(TableFlows.Flow insert) {
    List<ObjectId> tables =
        insert.by().analysis().reads().stream()
            .filter(read -> read.object().holdsRows())
            .map(Analysis.Read::id)
            .toList();
    return !tables.isEmpty()
        && tables.stream().allMatch(table -> known.get(table) instanceof BatchRule.PerRun);
  }

  /**
   * Whether changes to a row may be merged on the way to a table, by a standard stream, by CHANGES
   * or by picking one row for each key.
   */
  private boolean isNetted(ObjectId table) {
    return !standardStreamsBefore(table).isEmpty()
        || Stream.concat(Stream.of(table), lineage.upstream(table).stream())
            .flatMap(each -> flows.into(each).stream())
            .anyMatch(flow ->
                flow.write().rows().parts().stream().anyMatch(RowSource.Pick.class::isInstance)
                    || flow.changesRead().stream()
                        .anyMatch(read -> !requireNonNull(read.changes()).appendOnly()));
  }

  private List<ObjectId> standardStreamsBefore(ObjectId table) {
    return lineage.upstream(table).stream()
        .filter(id ->
            design
                .find(id)
                .filter(object -> object.kind() == ObjectKind.STREAM && !object.appendOnly())
                .isPresent())
        .toList();
  }

  private BatchRule versions(ObjectId table, List<String> all) {
    List<String> columns =
        all.stream()
            .filter(column ->
                !historyOf(table, column).mayDescribeABatch()
                    && !historyOf(table, column).tellsUpdatesFromInserts())
            .toList();
    List<String> inserted =
        columns.stream().filter(column -> isInsertedFromSource(table, column)).toList();
    List<String> key = keyOf(table, inserted);
    if (key.isEmpty()) {
      return new BatchRule.Carried();
    }
    List<String> flags =
        columns.stream().filter(column -> historyOf(table, column).isFlag()).toList();
    List<String> version =
        columns.stream()
            .filter(column -> inserted.contains(column) || !isUpdated(new ColumnId(table, column)))
            .toList();
    List<String> tested =
        testedColumns(table, _ -> true)
            .filter(inserted::contains)
            .filter(column -> !key.contains(column))
            .toList();
    Map<String, List<ColumnId>> origins = new HashMap<>();
    for (String column : key) {
      ColumnHistory history = historyOf(table, column);
      if (history.isCopy()
          && !history.origins().isEmpty()
          && history.origins().stream().noneMatch(origin -> flows.losesRows(origin.object()))) {
        origins.put(column, history.origins());
      }
    }
    boolean overwrites =
        inserted.stream().anyMatch(column -> isUpdated(new ColumnId(table, column)));
    return new NettedVersions(
        key, origins, version, tested.isEmpty() || overwrites ? version : tested, flags);
  }

  private boolean isInsertedFromSource(ObjectId table, String name) {
    var column = new ColumnId(table, name);
    List<Term> values =
        flows.into(table, Analysis.Action.INSERT).stream()
            .flatMap(insert -> insert.write().values().stream())
            .filter(value -> value.name().equals(name))
            .map(Analysis.Output::value)
            .toList();
    List<DataLineage.Hop> hops =
        lineage.hopsInto(column).stream()
            .filter(hop -> values.stream().anyMatch(value -> value == hop.value()))
            .toList();
    return ColumnHistory.behind(column, hops, lineage).comesFromSource();
  }

  /**
   * The columns by which the table's updates find a row, or else a copy of a column that is unique
   * in its source.
   */
  private List<String> keyOf(ObjectId table, List<String> candidates) {
    if (!flows.into(table, Analysis.Action.UPDATE).isEmpty()) {
      return testedColumns(
              table, test -> test instanceof Term.Call call && EQUALITIES.contains(call.function()))
          .filter(candidates::contains)
          .toList();
    }
    return candidates.stream()
        .filter(column ->
            historyOf(table, column).isCopy() && !historyOf(table, column).origins().isEmpty())
        .filter(column -> historyOf(table, column).origins().stream().allMatch(this::isUnique))
        .limit(1)
        .toList();
  }

  /** The table's own columns that some conditions of its writers name. */
  private Stream<String> testedColumns(ObjectId table, Predicate<Term> wanted) {
    return flows.into(table).stream()
        .flatMap(flow -> flow.by().analysis().conditions().stream())
        .filter(wanted)
        .flatMap(test -> test.columns().stream())
        .filter(column -> column.object().equals(table))
        .map(ColumnId::name)
        .distinct();
  }

  private boolean isUnique(ColumnId column) {
    TableContents source = calm.get(column.object());
    return source != null && source.isUniqueIn(column.name());
  }
}
