package dev.freshet.query.plan;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** UNPIVOT. A row of the result has the kept columns, one of the labels, and that label's value. */
public record ColumnsToRows(
    Plan input, List<Operand> kept, List<String> labels, List<Operand> values, boolean includeNulls)
    implements Plan {

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    List<@Nullable Object[]> result = new ArrayList<>();
    for (@Nullable Object[] row : input.rows(execution)) {
      @Nullable Object[] shared = RowOperations.evaluate(kept, row, execution);
      for (int i = 0; i < values.size(); i++) {
        Object value = values.get(i).evaluate(row, execution);
        if (value != null || includeNulls) {
          result.add(
              execution.carry(
                  row,
                  RowOperations.concat(shared, new @Nullable Object[] {labels.get(i), value})));
        }
      }
      execution.checkSize(result.size());
    }
    return result;
  }
}
