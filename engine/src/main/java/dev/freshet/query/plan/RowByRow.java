package dev.freshet.query.plan;

import dev.freshet.query.run.Execution;
import dev.freshet.storage.Row;
import dev.freshet.storage.TableData;
import org.jspecify.annotations.Nullable;

/** A plan that makes at most one row of each of a table's, and can be run for one of them alone. */
public record RowByRow(TableData table, Step step) {
  /** Gives what becomes of a row, or null if it is left out. */
  @FunctionalInterface
  public interface Step {
    @Nullable Object @Nullable [] apply(long id, @Nullable Object[] row, Execution execution);
  }

  /** What the plan makes of a stored row, if there is one. */
  public @Nullable Object @Nullable [] of(
      Row row, @Nullable Object @Nullable [] stored, Execution execution) {
    return stored == null ? null : step.apply(row.id(), stored, execution);
  }

  RowByRow then(Step next) {
    return new RowByRow(
        table,
        (id, stored, execution) -> {
          @Nullable Object[] row = step.apply(id, stored, execution);
          return row == null ? null : next.apply(id, row, execution);
        });
  }
}
