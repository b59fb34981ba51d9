package dev.freshet.query.function.aggregate;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Accumulator;
import dev.freshet.query.function.declare.BoundAggregate;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The least or the greatest value. Of equal ones it keeps the first. */
final class MinMax implements Accumulator {
  private final int direction;
  private final boolean equalsAreAlike;
  private @Nullable Object best;

  private MinMax(SqlType type, int direction) {
    this.direction = direction;
    this.equalsAreAlike =
        !type.isSemiStructured()
            && type.kind() != SqlType.Kind.FLOAT
            && type.kind() != SqlType.Kind.TIMESTAMP_TZ;
  }

  static BoundAggregate least(List<Operand> arguments) {
    return towards(-1, arguments);
  }

  static BoundAggregate greatest(List<Operand> arguments) {
    return towards(1, arguments);
  }

  private static BoundAggregate towards(int direction, List<Operand> arguments) {
    SqlType type = arguments.getFirst().type();
    return new BoundAggregate(type, arguments, () -> new MinMax(type, direction));
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    Object value = arguments[0];
    if (value != null && (best == null || direction * Values.compare(value, best) > 0)) {
      best = value;
    }
  }

  @Override
  public boolean remove(@Nullable Object[] arguments) {
    return arguments[0] == null || (best != null && Values.compare(arguments[0], best) != 0);
  }

  @Override
  public boolean ignoresOrder() {
    return equalsAreAlike;
  }

  @Override
  public @Nullable Object result() {
    return best;
  }
}
