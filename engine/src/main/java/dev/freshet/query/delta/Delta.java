package dev.freshet.query.delta;

import dev.freshet.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that a result has lost, and those that it has gained. A row may be among both. */
public record Delta(List<@Nullable Object[]> removed, List<@Nullable Object[]> added) {
  /** An empty one, to add to. */
  public Delta() {
    this(new ArrayList<>(), new ArrayList<>());
  }

  public boolean isEmpty() {
    return removed.isEmpty() && added.isEmpty();
  }

  /** What becomes of it under an operator that treats each row by itself. */
  public Delta through(UnaryOperator<List<@Nullable Object[]>> operator) {
    return new Delta(operator.apply(removed), operator.apply(added));
  }

  public Delta plus(Delta other) {
    return new Delta(
        Stream.concat(removed.stream(), other.removed.stream()).toList(),
        Stream.concat(added.stream(), other.added.stream()).toList());
  }

  /** Without the rows that are both lost and gained. Only then was each lost row really there. */
  public Delta net() {
    if (removed.isEmpty() || added.isEmpty()) {
      return this;
    }
    return new Delta(without(removed, added), without(added, removed));
  }

  private static List<@Nullable Object[]> without(
      List<@Nullable Object[]> rows, List<@Nullable Object[]> others) {
    Map<List<@Nullable Object>, Integer> counts = new HashMap<>();
    others.forEach(row -> counts.merge(keyOf(row), 1, Integer::sum));
    List<@Nullable Object[]> left = new ArrayList<>();
    for (@Nullable Object[] row : rows) {
      if (counts.merge(keyOf(row), -1, Integer::sum) < 0) {
        left.add(row);
      }
    }
    return left;
  }

  private static List<@Nullable Object> keyOf(@Nullable Object[] row) {
    List<@Nullable Object> key = new ArrayList<>(row.length);
    for (Object value : row) {
      key.add(Values.exactKey(value));
    }
    return key;
  }
}
