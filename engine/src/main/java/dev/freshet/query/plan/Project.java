package dev.freshet.query.plan;

import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.RowTracer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A new row for each of the input's. */
public record Project(Plan input, List<Operand> values) implements StreamingPlan {
  /** The projection, or the input itself if that would change nothing. */
  public static Plan of(Plan input, int inputWidth, List<Operand> values) {
    boolean same =
        values.size() == inputWidth
            && IntStream.range(0, inputWidth)
                .allMatch(i -> values.get(i).evaluator().equals(new Operand.Slot(i)));
    return same ? input : new Project(input, values);
  }

  @Override
  public void forEach(Execution execution, RowSink sink) {
    input.forEach(execution, batch -> sink.accept(projected(batch, execution)));
  }

  @Override
  public Optional<RowByRow> rowByRow() {
    return input.rowByRow().map(rows -> rows.then((_, row, execution) -> project(row, execution)));
  }

  @Override
  public Plan narrowedBy(Narrowing narrowing) {

    return narrowing
        .beneath(values)
        .<Plan>map(inner -> new Project(input.narrowedBy(inner), values))
        .orElse(this);
  }

  @Override
  public boolean hasFewRows(Execution execution) {
    return input.hasFewRows(execution);
  }

  @Override
  public Optional<Follower> follower(FollowedTables tables) {
    return input
        .follower(tables)
        .map(
            rows -> rows.then(delta -> delta.through(changed -> projected(changed, tables.now()))));
  }

  @Override
  public boolean isIndexedBy(List<Operand> keys) {
    return keys.stream().allMatch(key -> key.evaluator() instanceof Operand.Slot)
        && input.isIndexedBy(beneath(keys));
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
    Lookup inner = input.lookup(execution, beneath(keys));
    return key -> projected(inner.find(key), execution);
  }

  private List<Operand> beneath(List<Operand> keys) {
    return keys.stream().map(key -> values.get(((Operand.Slot) key.evaluator()).index())).toList();
  }

  private List<@Nullable Object[]> projected(List<@Nullable Object[]> rows, Execution execution) {
    List<@Nullable Object[]> projected = new ArrayList<>(rows.size());
    for (@Nullable Object[] row : rows) {
      projected.add(project(row, execution));
    }
    return projected;
  }

  private @Nullable Object[] project(@Nullable Object[] row, Execution execution) {
    RowTracer tracer = execution.tracer();
    return tracer == null
        ? RowOperations.evaluate(values, row, execution)
        : tracer.make(row, () -> RowOperations.evaluate(values, row, execution));
  }
}
