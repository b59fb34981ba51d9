package dev.freshet.query.dml;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.ErrorRows;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.sql.tree.Name;
import dev.freshet.storage.Change;
import dev.freshet.storage.HiddenTable;
import dev.freshet.storage.QueryIds;
import dev.freshet.storage.Storage;
import dev.freshet.storage.TableData;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Write;
import dev.freshet.value.JsonNull;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import dev.freshet.value.Variants;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a table with ERROR_LOGGING keeps the rows that could not be written to it. */
public record ErrorTable(TableData data) {

  /** The errors that cost only their row. */
  private static final Set<String> OF_A_ROW =
      Stream.of(
              ErrorCode.NULL_IN_NOT_NULL,
              ErrorCode.CHECK_VIOLATED,
              ErrorCode.TEXT_TOO_LONG,
              ErrorCode.NUMBER_OUT_OF_RANGE,
              ErrorCode.NUMBER_OVERFLOW,
              ErrorCode.BAD_NUMBER,
              ErrorCode.BAD_BOOLEAN,
              ErrorCode.BAD_DATE,
              ErrorCode.BAD_TIME,
              ErrorCode.BAD_TIMESTAMP,
              ErrorCode.BAD_BINARY,
              ErrorCode.BAD_VARIANT_CAST,
              ErrorCode.BAD_JSON,
              ErrorCode.DIVISION_BY_ZERO)
          .map(ErrorCode::code)
          .collect(Collectors.toUnmodifiableSet());

  /** Null if the table does not log errors. */
  public static @Nullable ErrorTable of(CatalogObject table, Storage storage) {
    return Boolean.parseBoolean(table.property(Setting.ERROR_LOGGING))
        ? new ErrorTable(storage.table(HiddenTable.ERRORS.of(table.id())))
        : null;
  }

  public static boolean isOptedOut(Host host) {
    return host.isEnabled(Setting.OPT_OUT_ERROR_LOGGING);
  }

  public static Mutation truncate(Name table, QueryContext context) {
    CatalogObject owner = ErrorRows.tableNamed(table, Access.OWNERSHIP, context);
    var errors = requireNonNull(of(owner, context.host().storage()));
    return new Mutation(
        List.of(owner),
        execution ->
            new StatementOutcome(
                Result.success(), List.of(errors.emptying(execution.transaction())), 0, 0));
  }

  public Write emptying(Transaction transaction) {
    List<Change> changes = new ArrayList<>();
    transaction.view(data).forEachRow((row, stored) -> changes.add(new Change(row, stored, null)));
    return new Write(data, Write.Kind.DELETE, changes);
  }

  /** It makes no version of the error table unless there are entries. */
  public Write adding(List<Change> entries) {
    return new Write(data, Write.Kind.UPDATE, entries);
  }

  /** A row of the error table. The values are by column name, and each bad one is in an array. */
  public static Change entry(
      SqlException error,
      @Nullable String column,
      Map<String, Object> values,
      Execution execution) {
    long code = Long.parseLong(error.code());
    Map<String, Object> metadata =
        Map.of(
            "error_code",
            code,
            "error_message",
            error.getMessage(),
            "error_source",
            column == null ? JsonNull.INSTANCE : column,
            "sql_state",
            error.sqlState());
    return Change.insert(
        new Object[] {
          execution.now(),
          QueryIds.text(execution.transaction().statement()),
          code,
          VariantObject.of(metadata),
          VariantObject.of(values)
        });
  }

  public static Object asField(@Nullable Object value, boolean isBad) {
    Object field = value == null ? JsonNull.INSTANCE : Variants.wrap(value);
    return isBad ? VariantArray.of(List.of(field)) : field;
  }

  /** The entry for a row that a maker failed on. Throws an error that fails the whole statement. */
  public static Change entry(
      SqlException failure, RowMaker maker, @Nullable Object[] input, Execution execution) {
    requireOfARow(failure);
    SqlException first = failure;
    String source = null;
    Map<String, Object> values = new HashMap<>();
    List<Column> columns = maker.table().columns();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      try {
        values.put(column.name(), asField(maker.valueOf(i, input, execution), false));
      } catch (SqlException error) {
        requireOfARow(error);
        values.put(
            column.name(), asField(valueOrNull(maker.given().get(i), input, execution), true));
        if (source == null) {
          source = column.name();
          first = error;
        }
      }
    }
    return entry(first, source, values, execution);
  }

  private static void requireOfARow(SqlException error) {
    if (!OF_A_ROW.contains(error.code())) {
      throw error;
    }
  }

  private static @Nullable Object valueOrNull(
      Operand value, @Nullable Object[] input, Execution execution) {
    try {
      return value.evaluate(input, execution);
    } catch (SqlException _) {
      return null;
    }
  }
}
