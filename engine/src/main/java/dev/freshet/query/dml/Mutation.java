package dev.freshet.query.dml;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.storage.Write;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.function.Function;

/**
 * A bound DML statement.
 *
 * @param locks the tables that it must lock before it runs
 */
public record Mutation(List<CatalogObject> locks, Function<Execution, StatementOutcome> action) {
  static List<Result.Heading> headingsOf(List<String> countNames) {
    return countNames.stream().map(name -> new Result.Heading(name, SqlType.INTEGER)).toList();
  }

  /** The outcome of DML: one row of counts. */
  static StatementOutcome outcome(
      List<Write> writes,
      List<Result.Heading> headings,
      List<Long> counts,
      long affected,
      Execution execution) {

    for (Write write : writes) {
      write.table().weighAtLeast(execution.weight());
    }
    return new StatementOutcome(
        new Result(headings, RowOperations.of(counts.toArray())),
        writes,
        affected,
        execution.rowsRead() + affected * execution.weight());
  }
}
