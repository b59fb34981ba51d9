package dev.freshet.query.plan;

import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows that pass all the tests. */
public record Filter(Plan input, List<Operand> tests) implements StreamingPlan {
  @Override
  public void forEach(Execution execution, RowSink sink) {
    input.forEach(execution, batch -> sink.accept(passing(batch, execution)));
  }

  @Override
  public Optional<RowByRow> rowByRow() {
    RowByRow.Step test =
        (_, row, execution) -> RowOperations.allHold(tests, row, execution) ? row : null;
    return input.rowByRow().map(rows -> rows.then(test));
  }

  @Override
  public Plan narrowedBy(Narrowing narrowing) {
    return new Filter(input.narrowedBy(narrowing), tests);
  }

  @Override
  public boolean hasFewRows(Execution execution) {
    return input.hasFewRows(execution);
  }

  @Override
  public Optional<Follower> follower(FollowedTables tables) {
    return input
        .follower(tables)
        .map(rows -> rows.then(delta -> delta.through(changed -> passing(changed, tables.now()))));
  }

  @Override
  public boolean isIndexedBy(List<Operand> keys) {
    return input.isIndexedBy(keys);
  }

  @Override
  public int indexedRows() {
    return input.indexedRows();
  }

  @Override
  public Lookup lookup(Execution execution, List<Operand> keys) {
    if (!isIndexedBy(keys)) {
      return StreamingPlan.super.lookup(execution, keys);
    }
    Lookup unfiltered = input.lookup(execution, keys);
    return key -> passing(unfiltered.find(key), execution);
  }

  private List<@Nullable Object[]> passing(List<@Nullable Object[]> rows, Execution execution) {
    List<@Nullable Object[]> left = rows;
    for (Operand test : tests) {
      List<@Nullable Object[]> kept = new ArrayList<>(left.size());
      for (@Nullable Object[] row : left) {
        if (RowOperations.holds(test, row, execution)) {
          kept.add(row);
        }
      }
      left = kept;
    }
    return left;
  }
}
