package dev.freshet.query.function.aggregate;

import dev.freshet.query.function.declare.Accumulator;
import dev.freshet.query.function.declare.ScalarDeclaration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The shapes of state that the aggregates share. */
final class Accumulators {
  private Accumulators() {}

  /** Counts the rows whose arguments pass a test. */
  static Accumulator counting(Predicate<@Nullable Object[]> counts) {
    return summing(arguments -> counts.test(arguments) ? 1 : 0);
  }

  /** Adds up a number that depends only on the row, wrapping around at 64 bits. */
  static Accumulator summing(ToLongFunction<@Nullable Object[]> term) {
    return new Accumulator() {
      private long sum;

      @Override
      public void add(@Nullable Object[] arguments) {
        sum += term.applyAsLong(arguments);
      }

      @Override
      public boolean remove(@Nullable Object[] arguments) {
        sum -= term.applyAsLong(arguments);
        return true;
      }

      @Override
      public boolean ignoresOrder() {
        return true;
      }

      @Override
      public Object result() {
        return sum;
      }
    };
  }

  /** Combines the values that are not NULL, two at a time. The result of no values is NULL. */
  static Accumulator reducing(BinaryOperator<Object> combine) {
    return reducing(combine, (total, _) -> total);
  }

  /**
   * As {@link #reducing(BinaryOperator)}, with a last step that knows how many values there were.
   */
  static Accumulator reducing(
      BinaryOperator<Object> combine, BiFunction<Object, Long, Object> finish) {
    return new Accumulator() {
      private @Nullable Object total;
      private long count;

      @Override
      public void add(@Nullable Object[] arguments) {
        Object value = arguments[0];
        if (value != null) {
          total = total == null ? value : combine.apply(total, value);
          count++;
        }
      }

      @Override
      public @Nullable Object result() {
        return total == null ? null : finish.apply(total, count);
      }
    };
  }

  /** Keeps the values that are not NULL, for a result that needs them all. */
  static Accumulator collecting(ScalarDeclaration.Body1<List<Object>> finish) {
    return new Accumulator() {
      private final List<Object> values = new ArrayList<>();

      @Override
      public void add(@Nullable Object[] arguments) {
        Object value = arguments[0];
        if (value != null) {
          values.add(value);
        }
      }

      @Override
      public @Nullable Object result() {
        return finish.apply(values);
      }
    };
  }
}
