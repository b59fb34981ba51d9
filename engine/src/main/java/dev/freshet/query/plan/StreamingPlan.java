package dev.freshet.query.plan;

import dev.freshet.query.run.Execution;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plan that holds no rows of its own, so that a chain of them needs no memory. */
public interface StreamingPlan extends Plan {
  @Override
  void forEach(Execution execution, RowSink sink);

  @Override
  default List<@Nullable Object[]> rows(Execution execution) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    forEach(execution, rows::addAll);
    return rows;
  }
}
