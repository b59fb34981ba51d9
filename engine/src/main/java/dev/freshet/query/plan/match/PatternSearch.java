package dev.freshet.query.plan.match;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.plan.aggregate.Window;
import dev.freshet.query.run.Execution;
import dev.freshet.sql.tree.MatchRecognize;
import dev.freshet.sql.tree.MatchRecognize.Output;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MATCH_RECOGNIZE, over rows that are in order. A row of the result has the kept values and then
 * the measures, which find their match in a cell.
 *
 * @param conditions one for each of the program's symbols
 */
public record PatternSearch(
    Plan input,
    List<Operand> partitionBy,
    PatternProgram program,
    List<Operand> conditions,
    MatchRecognize.Skip skip,
    Output output,
    List<Operand> kept,
    List<Operand> measures,
    Execution.Cell<RowMatch> cell)
    implements Plan {

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    List<@Nullable Object[]> result = new ArrayList<>();
    for (List<@Nullable Object[]> partition :
        Window.partitions(input.rows(execution), partitionBy, execution)) {
      search(partition, result, execution);
    }
    return result;
  }

  private void search(
      List<@Nullable Object[]> partition, List<@Nullable Object[]> result, Execution execution) {
    PatternProgram.Search search =
        program
        .new Search(
            partition.size(),
            (symbol, row) -> {
              execution.checkSize(result.size());
              return RowOperations.holds(conditions.get(symbol), partition.get(row), execution);
            });
    long number = 0;
    int firstUnmatched = 0;
    int start = 0;
    while (start < partition.size()) {
      List<PatternProgram.Take> taken = search.matchAt(start);
      if (taken == null) {
        if (output == Output.WITH_UNMATCHED_ROWS && start >= firstUnmatched) {
          @Nullable Object[] row = partition.get(start);
          result.add(
              execution.carry(
                  row,
                  RowOperations.resized(
                      RowOperations.evaluate(kept, row, execution),
                      kept.size() + measures.size())));
        }
        start++;
      } else {
        var match = new RowMatch(partition, start, taken, ++number);
        write(match, taken, result, execution);
        firstUnmatched = Math.max(firstUnmatched, start + taken.size());
        start += taken.isEmpty() ? 1 : advance(match);
      }
    }
  }

  private void write(
      RowMatch match,
      List<PatternProgram.Take> taken,
      List<@Nullable Object[]> result,
      Execution execution) {
    execution.set(cell, match);
    if (output == Output.ONE_ROW) {
      @Nullable Object[] summary = measured(match, Math.max(0, taken.size() - 1), execution);
      for (int place = 0; place < taken.size(); place++) {
        execution.carry(requireNonNull(match.rowAt(place)), summary);
      }
      result.add(summary);
    } else if (taken.isEmpty() && output != Output.OMIT_EMPTY_MATCHES) {
      result.add(measured(match, 0, execution));
    } else {
      for (int place = 0; place < taken.size(); place++) {
        if (!taken.get(place).excluded()) {
          result.add(measured(match, place, execution));
        }
      }
    }
  }

  private @Nullable Object[] measured(RowMatch match, int place, Execution execution) {
    match.moveTo(place);
    @Nullable Object[] row = requireNonNull(match.rowAt(place));
    return execution.carry(
        row,
        RowOperations.concat(
            RowOperations.evaluate(kept, row, execution),
            RowOperations.evaluate(measures, row, execution)));
  }

  /** How many rows after the start of a match the next search begins. */
  private int advance(RowMatch match) {
    if (skip.symbol() == null) {
      return skip.to() == MatchRecognize.SkipTo.NEXT_ROW ? 1 : match.end(true) + 1;
    }
    String name = skip.symbol().text();
    int symbol = program.symbols().indexOf(name);
    int place =
        skip.to() == MatchRecognize.SkipTo.FIRST
            ? match.first(symbol, true)
            : match.last(symbol, true);
    if (place <= 0) {
      throw ErrorCode.EXECUTION.at(
          skip.symbol().span(),
          "AFTER MATCH SKIP cannot go to "
              + name
              + (place < 0
                  ? ", since the match has no such row."
                  : ", which is the first row of the match."));
    }
    return place;
  }
}
