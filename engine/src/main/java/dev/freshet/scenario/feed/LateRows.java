package dev.freshet.scenario.feed;

import dev.freshet.account.DirectTable;
import dev.freshet.catalog.Column;
import dev.freshet.query.dml.RowMaker;
import dev.freshet.query.expr.Operand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that were made for a table as it was, and are written to it as it is. */
record LateRows(List<Column> columns, List<@Nullable Object[]> stored) {
  /** A column that the table counts up is counted anew, as it is for any delivery. */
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
