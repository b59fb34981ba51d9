package dev.freshet.scenario.feed;

import dev.freshet.account.DirectTable;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.query.dml.RowMaker;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.values.MadeUpValues;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.Casts;
import dev.freshet.value.SqlType;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a feed makes rows for a table as it is now.
 *
 * @param key the column that is counted up, if any
 */
record FeedRecipe(DirectTable table, @Nullable Column key, RowMaker insert, RowMaker update) {
  private static final Result.Heading ROW_NUMBER =
      new Result.Heading(MadeUpValues.ROW_NUMBER, SqlType.INTEGER);

  static FeedRecipe of(
      Feed feed, DirectTable table, RunContext runContext, @Nullable RecordedChanges recorded) {
    Map<Column, String> given = new HashMap<>();
    feed.columns().forEach((name, sql) -> given.put(column(table, name), sql));
    Column key = feed.key() != null ? column(table, feed.key()) : impliedKey(table, given.keySet());
    if (key != null && !isCountable(key)) {
      throw ErrorCode.COMPILATION
          .error("A feed cannot count in " + key.name() + ", which is a " + key.type().kind() + ".")
          .withHint("Take a number or text as the key.");
    }
    SequencedMap<Column, Operand> values = new LinkedHashMap<>();
    for (Column column : table.columns()) {
      if (given.containsKey(column)) {
        values.put(
            column, table.bind(EmbeddedSql.expression(given.get(column)), List.of(ROW_NUMBER)));
      } else if (column.equals(key)) {
        values.put(column, Operand.slot(column.type(), table.columns().indexOf(column)));
      } else if (!fillsItself(column)) {
        values.put(
            column,
            table.bind(
                EmbeddedSql.expression(
                    MadeUpValues.INDEPENDENT.ofColumn(
                        column, () -> runContext.needOf(table, column.name())))));
      }
    }
    if (recorded != null) {
      values.replaceAll(recorded::valueOf);
    }
    RowMaker insert = table.inserting(List.copyOf(values.keySet()), List.copyOf(values.values()));
    values
        .keySet()
        .removeIf(column ->
            column.equals(key)
                || table.table().table().primaryKey().contains(column.name())
                || (given.containsKey(column) && usesRowNumber(given.get(column))));
    return new FeedRecipe(
        table,
        key,
        insert,
        table.updating(List.copyOf(values.keySet()), List.copyOf(values.values())));
  }

  /** Such a value ties a row to others, so an update leaves it as it is. */
  private static boolean usesRowNumber(String sql) {
    return Trees.expressions(EmbeddedSql.expression(sql)).stream()
        .anyMatch(expr ->
            expr instanceof Expr.Column column && column.name().last().equals(ROW_NUMBER.name()));
  }

  /**
   * A primary key, or a column called ID, is used as the key, since repeated values there would be
   * implausible.
   */
  static @Nullable Column impliedKey(DirectTable table, Set<Column> given) {
    List<String> declared = table.table().table().primaryKey();
    List<String> names = declared.isEmpty() ? List.of("ID") : declared;
    return table.columns().stream()
        .filter(column ->
            names.contains(column.name())
                && isCountable(column)
                && !fillsItself(column)
                && !given.contains(column))
        .findFirst()
        .orElse(null);
  }

  private static boolean isCountable(Column column) {
    return column.type().isNumeric() || column.type().kind() == SqlType.Kind.TEXT;
  }

  static boolean fillsItself(Column column) {
    return column.defaultValue() != null || column.identity() != null;
  }

  static Column column(DirectTable table, String written) {
    TableDefinition definition = table.table().table();
    String name = Parser.name(written).last();
    return definition
        .column(name)
        .orElseThrow(() ->
            ErrorCode.INVALID_IDENTIFIER
                .error(table.table().name() + " has no column " + name + ".")
                .withHint(Suggestions.didYouMean(name, definition.columnNames())));
  }

  /** What the feed's SQL sees of a row that does not exist yet: its key and its number. */
  @Nullable Object[] newRow(KeyCounter keys) {
    @Nullable Object[] row = new Object[table.columns().size() + 1];
    long number = keys.next();
    row[row.length - 1] = number;
    if (key != null) {
      row[table.columns().indexOf(key)] =
          Casts.cast(number, SqlType.INTEGER, key.type(), ZoneOffset.UTC);
    }
    return row;
  }
}
