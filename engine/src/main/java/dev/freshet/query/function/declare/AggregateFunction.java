package dev.freshet.query.function.declare;

import dev.freshet.query.expr.Operand;
import java.util.List;

/** A built-in function of a group of rows. */
public interface AggregateFunction {
  /** Checks and casts the arguments. {@code COUNT(*)} has none. */
  BoundAggregate bind(List<Operand> arguments);
}
