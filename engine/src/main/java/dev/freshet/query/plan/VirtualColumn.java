package dev.freshet.query.plan;

import dev.freshet.catalog.Column;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Operand;
import org.jspecify.annotations.Nullable;

/**
 * A column that is computed from others in its row. Freshet computes it when the row is written, so
 * that reading costs nothing more, and on reading only for rows that are older than the column.
 */
public record VirtualColumn(Column column, Operand value) {
  public @Nullable Object of(@Nullable Object[] row, Environment environment) {
    try {
      return value.evaluate(row, environment);
    } catch (SqlException error) {
      throw SqlException.unsupported(
              "a row for which the virtual column " + column.name() + " fails")
          .withHint(
              error.getMessage()
                  + " Snowflake keeps such a row, and fails when the column is read.");
    }
  }
}
