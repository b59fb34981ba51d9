package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.hunt.Promises.Promise;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.CheckResult;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Suspects the tables that get the same source rows again with each run. It needs no key, and so
 * sees through joins, expressions and files. A snapshot is no suspect, since it says which run a
 * row is of.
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

  /** Rows may be alike by right, so one of these is broken only if its copies {@link #multiply}. */
  List<Promise> promises() {
    return calm.run().tables().keySet().stream()
        .filter(this::isSuspect)
        .flatMap(table -> promiseOf(table).stream())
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

  private boolean isSuspect(ObjectId table) {
    TableContents contents = requireNonNull(calm.run().tables().get(table));
    List<String> columns = comparison.columnsOf(table);
    return table.family() == ObjectKind.TABLE
        && !comparison.isFed(table)
        && flows.into(table).stream()
            .allMatch(flow -> flow.is(Analysis.Action.INSERT) && !flow.replaces())
        && columns.size() == contents.definition().columns().size()
        && contents.hasEqualRows()
        && comparison.holdsFedValues(table)
        && columns.stream().allMatch(column -> comparison.isOfItsRowAlone(table, column))
        && flows.pathTo(table).stream().noneMatch(flow -> flow.isLimited() || flow.by().built());
  }

  private Optional<Promise> promiseOf(ObjectId table) {
    String name = design.settings().scope().nameOf(table);
    String columns =
        comparison.columnsOf(table).stream().map(Scope::spell).collect(Collectors.joining(", "));
    var check =
        new Check.None(
            "no row reaches " + name + " twice",
            "SELECT %1$s, COUNT(*) AS copies FROM %2$s GROUP BY %1$s HAVING COUNT(*) > 1 ORDER BY COUNT(*) DESC"
                .formatted(columns, name));
    return flows.into(table).stream()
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
