package dev.freshet.scenario.feed;

import dev.freshet.account.DirectTable;
import dev.freshet.catalog.Column;
import dev.freshet.query.dml.RowMaker;
import dev.freshet.query.expr.Operand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that arrive late. They were generated for the table's columns at the time, and are fitted to
 * its current columns when they are written.
 */
record LateRows(List<Column> columns, List<@Nullable Object[]> stored) {
  /** An AUTOINCREMENT column gets a new value, as it does for any insert. */
  void writeTo(DirectTable table) {
    List<Column> targets = new ArrayList<>();
    List<Operand> values = new ArrayList<>();
    for (Column made : columns) {
      table
          .table()
          .table()
          .column(made.name())
          .filter(column -> column.identity() == null)
          .ifPresent(column -> {
            targets.add(column);
            values.add(Operand.slot(made.type(), made.slot()));
          });
    }
    RowMaker recipe = table.inserting(targets, values);
    table.write(false, batch -> stored.forEach(row -> batch.insert(recipe, row)));
  }
}
