package dev.freshet.query.plan.scan;

import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowByRow;
import dev.freshet.query.plan.RowSink;
import dev.freshet.query.run.Execution;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rows that a value such as SEQ4 counts, so that no narrowing and no index may leave any out. A
 * test that stands above must wait for all of them.
 */
public record AllRows(Plan input) implements Plan {
  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    return input.rows(execution);
  }

  @Override
  public void forEach(Execution execution, RowSink sink) {
    input.forEach(execution, sink);
  }

  @Override
  public Optional<RowByRow> rowByRow() {
    return input.rowByRow();
  }

  @Override
  public boolean hasFewRows(Execution execution) {
    return input.hasFewRows(execution);
  }
}
