package dev.freshet.query.plan.scan;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Lookup;
import dev.freshet.query.plan.RowByRow;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.plan.RowSink;
import dev.freshet.query.plan.StreamingPlan;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Row;
import dev.freshet.storage.RowVisitor;
import dev.freshet.storage.TableData;
import dev.freshet.storage.TableView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table as the transaction sees it. For DML, each row ends in a {@link Handle}. */
public record TableScan(TableData table, RowReader shape, boolean withHandles)
    implements StreamingPlan {
  /** Leads from a row that was read back to the row to change. */
  public record Handle(Row row, @Nullable Object[] stored) {}

  @Override
  public void forEach(Execution execution, RowSink sink) {
    TableView view = execution.transaction().view(table);
    var batches = new Batches(table, execution, sink);
    RowVisitor reader = (row, stored) -> batches.add(read(row, stored, execution));
    if (withHandles) {
      view.forEachRow(reader);
    } else {
      view.readRows(reader);
    }
    batches.flush();
  }

  @Override
  public Optional<RowByRow> rowByRow() {
    return withHandles
        ? Optional.empty()
        : Optional.of(new RowByRow(table, (_, stored, _) -> shape.read(stored, 0)));
  }

  @Override
  public boolean isIndexedBy(List<Operand> keys) {
    for (Operand key : keys) {
      if (!shape.canIndex(key)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int indexedRows() {
    return table.rowCount();
  }

  @Override
  public Lookup lookup(Execution execution, List<Operand> keys) {
    if (!isIndexedBy(keys)) {
      return StreamingPlan.super.lookup(execution, keys);
    }
    TableView.Finder finder = execution.transaction().view(table).finder(shape.slotsOf(keys));
    return key -> {
      List<@Nullable Object[]> found = new ArrayList<>(1);
      finder.forEachWith(key, (row, stored) -> found.add(read(row, stored, execution)));
      execution.countRead(table, found.size());
      return found;
    };
  }

  private @Nullable Object[] read(Row row, @Nullable Object[] stored, Execution execution) {
    @Nullable Object[] values = shape.read(stored, withHandles ? 1 : 0);
    if (withHandles) {
      values[values.length - 1] = new Handle(row, stored);
    }
    return withHandles ? values : execution.read(stored, values);
  }
}
