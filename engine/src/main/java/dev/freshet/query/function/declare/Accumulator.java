package dev.freshet.query.function.declare;

import org.jspecify.annotations.Nullable;

/** The state of an aggregate over one group. */
public interface Accumulator {
  /** Takes one row's arguments, NULLs included. The array is reused, so it is not kept. */
  void add(@Nullable Object[] arguments);

  /** Takes back a row that was added. Gives false, and is of no more use, if it cannot. */
  default boolean remove(@Nullable Object[] arguments) {
    return false;
  }

  /** Whether the same rows give the same result in any order. */
  default boolean ignoresOrder() {
    return false;
  }

  /** The result so far. More rows may follow. */
  @Nullable Object result();
}
