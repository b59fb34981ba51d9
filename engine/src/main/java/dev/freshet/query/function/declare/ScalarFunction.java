package dev.freshet.query.function.declare;

import dev.freshet.query.expr.Operand;
import dev.freshet.value.SqlType;
import java.util.List;

/** A built-in function of one row. */
public interface ScalarFunction {
  /** Stands in the place of an optional argument that a call by names leaves out. */
  Operand OMITTED = new Operand(SqlType.NULL, (_, _) -> null);

  /** The names that its arguments may be given by, in order. Most functions have none. */
  List<String> parameterNames();

  /** Checks the number and the types of the arguments, and applies implicit casts. */
  Operand bind(List<Operand> arguments);

  /** The index of the argument that may be a bare word such as {@code day}, or -1. */
  int datePartArgument();

  /** Whether equal arguments can give different results, as with the clock and random numbers. */
  boolean isVolatile();
}
