package dev.freshet.query.function.declare;

import org.jspecify.annotations.Nullable;

/** The work of a window function. */
@FunctionalInterface
public interface Calculation {
  /** One value for each row of the partition. */
  @Nullable Object[] over(OrderedPartition partition);
}
