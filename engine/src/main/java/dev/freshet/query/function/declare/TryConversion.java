package dev.freshet.query.function.declare;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.SqlType.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds the TRY_ form of a function. */
final class TryConversion {
  private TryConversion() {}

  /**
   * The arguments are evaluated outside the attempt, so that an error in one of them still fails.
   */
  static Operand bind(ScalarDeclaration function, List<Operand> arguments) {
    Operand input = arguments.getFirst();
    List<Operand> inner =
        IntStream.range(0, arguments.size())
            .mapToObj(i ->
                i > 0 && arguments.get(i).isConstant()
                    ? arguments.get(i)
                    : Operand.slot(arguments.get(i).type(), i))
            .toList();
    Operand call = function.bind(inner);
    Kind source = input.type().kind();
    boolean isCast = function.signature().name().startsWith("TO_");
    if (isCast && source != Kind.TEXT && source != Kind.NULL && source != call.type().kind()) {
      throw Coercions.cannotTry(input.type(), call.type());
    }
    Evaluator[] sources = Operators.evaluators(arguments);
    return new Operand(
        call.type(),
        (row, environment) -> {
          @Nullable Object[] values = Operators.evaluateAll(sources, row, environment);
          try {
            return call.evaluate(values, environment);
          } catch (SqlException e) {
            if (e.kind() == SqlException.Kind.UNSUPPORTED) {
              throw e;
            }
            return null;
          }
        });
  }
}
