package dev.freshet.query.plan;

import dev.freshet.query.run.Execution;
import dev.freshet.storage.Keys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first of each set of rows that agree in their leading columns. */
public record Distinct(Plan input, int columns) implements Plan {
  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    if (execution.tracer() != null) {
      return traced(execution);
    }
    Set<@Nullable Object> seen = new HashSet<>();
    List<@Nullable Object[]> kept = new ArrayList<>();
    for (@Nullable Object[] row : input.rows(execution)) {
      if (seen.add(keyOf(row))) {
        kept.add(row);
      }
    }
    return kept;
  }

  private @Nullable Object keyOf(@Nullable Object[] row) {
    return Keys.forGrouping(row.length == columns ? row : RowOperations.resized(row, columns));
  }

  /** The row that is kept stands for all of its twins. */
  private List<@Nullable Object[]> traced(Execution execution) {
    Map<@Nullable Object, @Nullable Object[]> kept = new LinkedHashMap<>();
    for (@Nullable Object[] row : input.rows(execution)) {
      execution.carry(row, kept.computeIfAbsent(keyOf(row), _ -> row.clone()));
    }
    return new ArrayList<>(kept.values());
  }
}
