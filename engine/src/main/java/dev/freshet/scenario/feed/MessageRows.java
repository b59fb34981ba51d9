package dev.freshet.scenario.feed;

import dev.freshet.account.DirectTable;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.query.dml.RowMaker;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.scenario.values.MadeUpValues;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * How messages become rows of a table as it is now: whole in RECORD_CONTENT, or else field by
 * field. The maker's input is a message and its metadata.
 */
record MessageRows(DirectTable table, RowMaker maker) {
  static final String CONTENT = "RECORD_CONTENT";
  static final String METADATA = "RECORD_METADATA";

  /** With {@code evolves}, a field that has no column yet is left out. */
  static MessageRows of(DirectTable table, List<String> fields, boolean evolves) {
    SequencedMap<Column, Operand> values = new LinkedHashMap<>();
    table
        .table()
        .table()
        .column(METADATA)
        .ifPresent(column -> values.put(column, Operand.slot(SqlType.VARIANT, 1)));
    table
        .table()
        .table()
        .column(CONTENT)
        .ifPresentOrElse(
            column -> values.put(column, Operand.slot(SqlType.VARIANT, 0)),
            () ->
                fields.stream()
                    .filter(field -> !evolves || hasColumn(field, table.table().table()))
                    .forEach(field -> values.put(columnFor(field, table), valueOf(field))));
    values.replaceAll((column, value) -> Coercions.cast(value, column.type()));
    return new MessageRows(
        table, table.inserting(List.copyOf(values.keySet()), List.copyOf(values.values())));
  }

  /**
   * The default fields of a message: those that the pipeline reads, or else the table's columns.
   */
  static List<MadeUpRecords.Field> template(FeedContext feedContext) {
    DirectTable table = feedContext.table();
    if (table.table().table().column(CONTENT).isEmpty()) {
      return MadeUpRecords.fieldsOf(
          table,
          column -> !column.name().equals(METADATA) && !FeedRecipe.fillsItself(column),
          feedContext);
    }
    return feedContext.runContext().needOf(table, CONTENT).fields().entrySet().stream()
        .map(field ->
            new MadeUpRecords.Field(
                field.getKey(), MadeUpValues.INDEPENDENT.inside(field.getKey(), field.getValue())))
        .toList();
  }

  /** The table with a column for each new field of a message, typed by its value there. */
  static TableDefinition evolved(TableDefinition table, VariantObject message) {
    List<Column> columns = new ArrayList<>(table.columns());
    int slot = table.slots();
    for (String field : message.keys()) {
      if (table.column(CONTENT).isEmpty() && !hasColumn(field, table)) {
        columns.add(
            Column.plain(field.toUpperCase(Locale.ROOT), typeOf(message.get(field)), slot++));
      }
    }
    return slot == table.slots() ? table : table.withColumns(columns);
  }

  private static SqlType typeOf(@Nullable Object value) {
    return switch (value) {
      case String _ -> SqlType.TEXT;
      case Boolean _ -> SqlType.BOOLEAN;
      case Long _ -> SqlType.INTEGER;
      case Number _ -> SqlType.FLOAT;
      case null, default -> SqlType.VARIANT;
    };
  }

  private static boolean hasColumn(String field, TableDefinition table) {
    return table.column(field).or(() -> table.column(field.toUpperCase(Locale.ROOT))).isPresent();
  }

  private static Column columnFor(String field, DirectTable table) {
    return table
        .table()
        .table()
        .column(field)
        .orElseGet(
            () -> FeedRecipe.column(table, Identifiers.quote(field.toUpperCase(Locale.ROOT))));
  }

  private static Operand valueOf(String field) {
    return new Operand(
        SqlType.VARIANT,
        (input, _) -> input[0] instanceof VariantObject message ? message.get(field) : null);
  }
}
