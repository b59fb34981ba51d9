package dev.freshet.query.plan.scan;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.plan.RowSink;
import dev.freshet.query.plan.StreamingPlan;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Change;
import dev.freshet.storage.RowVisitor;
import dev.freshet.storage.TableData;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a stream, or of CHANGES, on a table. */
public record TableChanges(
    TableData table, RowReader shape, Function<Execution, ChangeWindow> window)
    implements StreamingPlan {
  @Override
  public void forEach(Execution execution, RowSink sink) {
    ChangeWindow stretch = window.apply(execution);
    var batches = new Batches(table, execution, sink);
    var changes = new ChangeRows(shape.columns().size(), false, execution, batches::add);
    RowVisitor asInsert = (row, stored) -> changes.add(row.id(), null, read(stored, execution));
    if (stretch.initialRows()) {
      table.forEachRowAt(stretch.from(), asInsert);
    } else if (stretch.appendOnly()) {
      table.forEachInsert(stretch.from(), stretch.to(), asInsert);
    } else {
      for (Change change : table.netChanges(stretch.from(), stretch.to())) {
        changes.add(
            change.row().id(), read(change.before(), execution), read(change.after(), execution));
      }
    }
    batches.flush();
  }

  private @Nullable Object @Nullable [] read(
      @Nullable Object @Nullable [] stored, Execution execution) {
    if (stored == null) {
      return null;
    }
    @Nullable Object[] row = execution.read(stored, shape.read(stored, 0));
    for (int i = 0; i < row.length; i++) {
      if (row[i] == null && shape.columns().get(i).notNull()) {
        throw ErrorCode.NULL_IN_NOT_NULL
            .error("NULL result in a non-nullable column")
            .withHint(
                "The stream holds a row from before "
                    + shape.columns().get(i).name()
                    + " was made NOT NULL.");
      }
    }
    return row;
  }
}
