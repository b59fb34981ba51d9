package dev.freshet.query.function.aggregate;

import dev.freshet.query.function.declare.Accumulator;
import dev.freshet.query.function.declare.Arithmetic;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import java.math.BigDecimal;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Adds up exact numbers, in a long for as long as they fit one. */
final class ExactSum implements Accumulator {
  private final SqlType type;
  private final BiFunction<Number, Long, Object> finish;
  private long whole;
  private BigDecimal rest = BigDecimal.ZERO;
  private long count;

  /** The last step gets the sum and how many values there were. */
  ExactSum(SqlType type, BiFunction<Number, Long, Object> finish) {
    this.type = type;
    this.finish = finish;
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    Object value = arguments[0];
    if (value == null) {
      return;
    }
    count++;
    if (value instanceof Long term && Arithmetic.ADD.staysLong(whole, term)) {
      whole += term;
    } else {
      rest = rest.add(Numbers.decimal((Number) value));
    }
  }

  @Override
  public boolean remove(@Nullable Object[] arguments) {
    if (arguments[0] instanceof Number value) {
      count--;
      rest = rest.subtract(Numbers.decimal(value));
    }
    return true;
  }

  @Override
  public boolean ignoresOrder() {
    return true;
  }

  @Override
  public @Nullable Object result() {
    return count == 0
        ? null
        : finish.apply(Numbers.fit(rest.add(BigDecimal.valueOf(whole)), type), count);
  }
}
