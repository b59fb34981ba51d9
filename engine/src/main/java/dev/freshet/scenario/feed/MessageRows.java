package dev.freshet.scenario.feed;

import dev.freshet.account.DirectTable;
import dev.freshet.catalog.Column;
import dev.freshet.query.dml.RowMaker;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.scenario.values.MadeUpValues;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;

/**
 * How messages become rows of a table as it is now: whole in RECORD_CONTENT, or else field by
 * field. The maker's input is a message and its metadata.
 */
record MessageRows(DirectTable table, RowMaker maker) {
  static final String CONTENT = "RECORD_CONTENT";
  static final String METADATA = "RECORD_METADATA";

  static MessageRows of(DirectTable table, List<String> fields) {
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
            () -> fields.forEach(field -> values.put(columnFor(field, table), valueOf(field))));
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
