package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.hunt.Promises.Promise;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.MisreadChanges;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.compare.TableFlows.Flow;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.CheckResult;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Suspects the tables that get the same source rows more than once. It needs no key, and so sees
 * through joins, expressions and files.
 */
final class RepeatedCopies {
  private final Design design;
  private final CalmRun calm;
  private final Comparison comparison;
  private final TableFlows flows;

  RepeatedCopies(Design design, CalmRun calm) {
    this.design = design;
    this.calm = calm;
    this.comparison = calm.comparison();
    this.flows = TableFlows.of(design);
  }

  /** The tables whose SQL is such that copies of a row cannot be meant, whatever else they hold. */
  List<Promise> certain() {
    var misread = new MisreadChanges(design);
    return tables()
        .flatMap(table ->
            misread
                .appendingOldRows(table)
                .filter(route -> calm.survey().altersRowsBehind(route.stream(), design))
                .map(route -> route.steps().getLast())
                .or(() -> flows.into(table).stream().filter(this::rereadsStaging).findFirst())
                .flatMap(insert ->
                    promiseOf(table, Stream.of(insert), comparison.columnsFromSource(table)))
                .or(() -> ofKey(table))
                .stream())
        .toList();
  }

  /** Snowflake enforces no key, so a table that declares one relies on writers that look for it. */
  private Optional<Promise> ofKey(ObjectId table) {
    List<String> key = DesignColumns.keyOf(design, table);
    List<Flow> inserts = flows.into(table, Analysis.Action.INSERT);
    boolean isLookedFor =
        !key.isEmpty()
            && inserts.stream()
                .allMatch(insert ->
                    insert.by().analysis().conditions().stream()
                        .flatMap(test -> test.columns().stream())
                        .filter(column -> column.object().equals(table))
                        .map(ColumnId::name)
                        .collect(Collectors.toSet())
                        .equals(Set.copyOf(key)));
    return isLookedFor ? promiseOf(table, inserts.stream(), key) : Optional.empty();
  }

  /**
   * Rows may be alike by right, so one of these is broken only if its copies {@link #multiply}. A
   * snapshot is no suspect, since it says which run a row is of.
   */
  List<Promise> suspected() {
    return tables()
        .filter(this::isSuspect)
        .flatMap(table ->
            promiseOf(table, flows.into(table).stream(), comparison.columnsOf(table)).stream())
        .toList();
  }

  /** Whether a check finds more copies after the run has settled for longer, with no new rows. */
  static boolean multiply(CheckResult settled, CheckResult later) {
    return mostCopies(later) > mostCopies(settled);
  }

  private static long mostCopies(CheckResult result) {
    return result.rows().isEmpty()
        ? 0
        : Long.parseLong(requireNonNull(result.rows().getFirst().values().getLast()));
  }

  private Stream<ObjectId> tables() {
    return calm.run().tables().keySet().stream()
        .filter(table -> table.family() == ObjectKind.TABLE && !comparison.isFed(table));
  }

  private boolean isSuspect(ObjectId table) {
    TableContents contents = requireNonNull(calm.run().tables().get(table));
    List<String> columns = comparison.columnsOf(table);
    return onlyGrows(table)
        && columns.size() == contents.definition().columns().size()
        && contents.hasEqualRows()
        && comparison.holdsFedValues(table)
        && columns.stream().allMatch(column -> comparison.isOfItsRowAlone(table, column))
        && flows.pathTo(table).stream().noneMatch(flow -> flow.isLimited() || flow.by().built());
  }

  private boolean onlyGrows(ObjectId table) {
    return flows.into(table).stream()
        .allMatch(flow -> flow.is(Analysis.Action.INSERT) && !flow.replaces());
  }

  /**
   * Whether each run appends all the rows of a staging table that is never cleared. A time in the
   * target does not make that a snapshot, since no row ever changes and each batch is copied anew.
   */
  private boolean rereadsStaging(Flow insert) {
    ObjectId target = insert.write().target();
    List<ObjectId> scans = insert.scans();
    List<String> key = DesignColumns.keyOf(design, target);
    return !scans.isEmpty()
        && takesAll(insert)
        && onlyGrows(target)
        && (key.size() < 2 || comparison.columnsFromSource(target).containsAll(key))
        && scans.stream()
            .allMatch(table ->
                calm.run().tables().containsKey(table)
                    && !calm.survey().altersRowsBehind(table, design))
        && isStagingFor(scans.getFirst(), insert.by().runner());
  }

  /** Whether nothing in a statement could tell the rows that it has taken from new ones. */
  private static boolean takesAll(Flow insert) {
    Analysis analysis = insert.by().analysis();
    return analysis.errors().isEmpty()
        && !(insert.by().statement() instanceof Dml.Merge)
        && !(insert.by().built() && !analysis.conditions().isEmpty())
        && !insert.summarizes()
        && !insert.isLimited()
        && insert.changesRead().isEmpty()
        && analysis.reads().stream()
            .filter(read -> read.object().holdsRows() || read.object().kind() == ObjectKind.STREAM)
            .allMatch(read -> insert.scans().contains(read.id()))
        && Term.partsOf(analysis.conditions()).stream()
            .noneMatch(part ->
                part instanceof Term.Variable
                    || (part instanceof Term.Call call && call.kind() != Term.Kind.PLAIN));
  }

  /** A snapshot of such a table would be taken less often than its batches come. */
  private boolean isStagingFor(ObjectId table, ObjectId reader) {
    return !comparison.isFed(table)
        && !flows.into(table).isEmpty()
        && onlyGrows(table)
        && flows.into(table).stream()
            .allMatch(fill ->
                fill.scans().stream()
                        .anyMatch(
                            source -> flows.isStream(source) || source.family() == ObjectKind.STAGE)
                    && runsOf(fill.by().runner()) <= runsOf(reader));
  }

  private int runsOf(ObjectId task) {
    return design
        .graphOf(task)
        .map(graph -> calm.survey().ticksOf(graph.root().toString()).size())
        .orElse(0);
  }

  private Optional<Promise> promiseOf(ObjectId table, Stream<Flow> inserts, List<String> columns) {
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    String name = design.settings().scope().nameOf(table);
    var check =
        new Check.None(
            "no row reaches " + name + " twice",
            "SELECT %1$s, COUNT(*) AS copies FROM %2$s GROUP BY %1$s HAVING COUNT(*) > 1 ORDER BY COUNT(*) DESC"
                .formatted(
                    columns.stream().map(Scope::spell).collect(Collectors.joining(", ")), name));
    return inserts
        .flatMap(insert ->
            insert.scans().stream()
                .flatMap(scanned -> flows.behind(scanned).stream())
                .map(source ->
                    new Promise(
                        insert.by().runner(),
                        table,
                        List.of(),
                        List.of(check),
                        Difference.Effect.DOUBLED,
                        source)))
        .min(Comparator.comparing(promise -> !carriesFedRows(requireNonNull(promise.source()))));
  }

  private boolean carriesFedRows(ObjectId source) {
    return comparison.isFed(source) || comparison.holdsFedValues(source);
  }
}
