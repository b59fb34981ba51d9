package dev.freshet.query.function.declare;

import dev.freshet.query.expr.Operand;
import java.util.List;

/** A built-in function that exists only with OVER. */
public interface WindowFunction {
  BoundWindow bind(List<Operand> arguments, boolean ignoreNulls);

  /** Whether the window must have an ORDER BY. */
  boolean needsOrder();
}
