package dev.freshet.query.plan;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows whose keys equal some fixed values. The lookup is made once in an execution, which is
 * what keeps a correlated subquery from reading its table again for each outer row.
 */
public record Probe(
    Plan input, List<Operand> keys, List<Operand> values, Execution.Cell<Lookup> cell)
    implements Plan {
  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    Object key = RowOperations.matchKey(values, Execution.NO_ROW, execution);
    return key == null
        ? List.of()
        : execution.once(cell, () -> input.lookup(execution, keys)).find(key);
  }
}
