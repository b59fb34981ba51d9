package dev.freshet.query.dml;

import dev.freshet.catalog.Column;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.VirtualColumn;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.RowTracer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Computes a row as it is stored, and holds it to the table's NOT NULL and CHECK constraints.
 *
 * @param given the values before they are converted to their columns' types
 */
public record RowMaker(
    String tableName,
    TableDefinition table,
    List<Operand> values,
    List<Operand> given,
    List<Operand> checks,
    List<VirtualColumn> virtuals) {
  public RowMaker(String tableName, TableDefinition table, List<Operand> values) {
    this(tableName, table, values, values, List.of(), List.of());
  }

  public @Nullable Object[] make(@Nullable Object[] input, Execution execution) {
    RowTracer tracer = execution.tracer();
    return tracer == null
        ? compute(input, execution)
        : tracer.make(input, () -> compute(input, execution));
  }

  @Nullable Object valueOf(int column, @Nullable Object[] input, Execution execution) {
    Object value = values.get(column).evaluate(input, execution);
    if (value == null && table.columns().get(column).notNull()) {
      throw ErrorCode.NULL_IN_NOT_NULL.error("NULL result in a non-nullable column");
    }
    return value;
  }

  private @Nullable Object[] compute(@Nullable Object[] input, Execution execution) {
    @Nullable Object[] stored = new Object[table.slots()];
    List<Column> columns = table.columns();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      try {
        stored[column.slot()] = valueOf(i, input, execution);
      } catch (SqlException error) {
        throw error.kind() == SqlException.Kind.UNSUPPORTED
            ? error
            : error.prefixed(
                "DML operation to table "
                    + tableName
                    + " failed on column "
                    + column.name()
                    + " with error: ");
      }
    }
    for (int i = 0; i < virtuals.size(); i++) {
      stored[virtuals.get(i).column().slot()] = virtuals.get(i).of(stored, execution);
    }
    for (int i = 0; i < checks.size(); i++) {
      if (Objects.equals(checks.get(i).evaluate(stored, execution), false)) {
        TableDefinition.Check check = table.checks().get(i);
        throw ErrorCode.CHECK_VIOLATED.error(
            "Operation on table "
                + tableName
                + " failed because CHECK constraint "
                + check.name()
                + ", which requires that "
                + check.condition()
                + ", was violated");
      }
    }
    return stored;
  }
}
