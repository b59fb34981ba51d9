package dev.freshet.query.function.declare;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lambda as an argument. Its body is bound only when the function knows its parameters' types.
 */
public interface Lambda extends Evaluator {
  /** The type of each parameter, or null where none is written. */
  List<@Nullable SqlType> declaredTypes();

  /** The body. The row that it reads holds the parameters, and then the row of the call. */
  Operand body(List<SqlType> types);

  @Override
  default @Nullable Object evaluate(@Nullable Object[] row, Environment environment) {
    throw ErrorCode.COMPILATION.error(
        "Only FILTER, TRANSFORM and REDUCE take a lambda expression.");
  }
}
