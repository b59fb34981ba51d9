package dev.freshet.query.plan.scan;

import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.TableData;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table as it was after a commit. */
public record PastScan(TableData table, RowReader shape, long commit) implements Plan {
  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    table.forEachRowAt(
        commit, (_, stored) -> rows.add(execution.read(stored, shape.read(stored, 0))));
    execution.countRead(table, rows.size());
    return rows;
  }
}
