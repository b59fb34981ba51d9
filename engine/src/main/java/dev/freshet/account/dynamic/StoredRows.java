package dev.freshet.account.dynamic;

import dev.freshet.catalog.Column;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.query.bind.IdentifiedQuery;
import dev.freshet.query.dml.RowMaker;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a query's rows into those that a dynamic table stores: its columns, then their identity.
 */
public final class StoredRows {
  private final IdentifiedQuery query;
  private final RowMaker maker;
  private final int columns;

  public StoredRows(IdentifiedQuery query, String name, TableDefinition table) {
    List<Operand> values = new ArrayList<>();
    for (Column column : table.columns()) {
      int place = values.size();
      values.add(
          Coercions.cast(Operand.slot(query.columns().get(place).type(), place), column.type()));
    }
    this.query = query;
    this.maker = new RowMaker(name, table, values);
    this.columns = values.size();
  }

  /** Runs the whole query. */
  public List<@Nullable Object[]> all(Execution execution) {
    return of(query.plan().rows(execution), execution);
  }

  List<@Nullable Object[]> of(List<@Nullable Object[]> given, Execution execution) {
    List<@Nullable Object[]> rows = new ArrayList<>(given.size());
    for (@Nullable Object[] row : given) {
      @Nullable Object[] made = maker.make(row, execution);
      rows.add(
          execution.carry(
              made, RowOperations.concat(made, Arrays.copyOfRange(row, columns, query.width()))));
    }
    return rows;
  }

  /** A key for a stored row's identity, or for all its values if it has none. */
  @Nullable Object identityOf(@Nullable Object[] stored) {
    return Keys.forGrouping(
        stored.length > identitySlot()
            ? Arrays.copyOfRange(stored, identitySlot(), stored.length)
            : comparable(stored));
  }

  /** The slot at which the identity starts. */
  int identitySlot() {
    return maker.table().slots();
  }

  /** A stored row as this would make it: with no commit time, and nothing of dropped columns. */
  @Nullable Object[] comparable(@Nullable Object[] stored) {
    if (identitySlot() == columns) {
      return stored;
    }
    @Nullable Object[] row = stored.clone();
    Arrays.fill(row, 0, identitySlot(), null);
    maker.table().columns().forEach(column -> row[column.slot()] = stored[column.slot()]);
    return row;
  }
}
