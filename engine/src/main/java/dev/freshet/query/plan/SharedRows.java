package dev.freshet.query.plan;

import dev.freshet.query.run.Execution;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are worked out once, however often a statement reads them.
 *
 * @param repeatable whether working them out again would give the same rows
 */
public record SharedRows(
    Plan source, boolean repeatable, Execution.Cell<List<@Nullable Object[]>> cell)
    implements Plan {
  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    return execution.once(cell, () -> source.rows(execution));
  }
}
