package dev.freshet.query.function.variant;

import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.Lambda;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import dev.freshet.value.VariantArray;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that apply a lambda to the elements of an array. */
public final class LambdaFunctions {
  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar(
                  "FILTER(array, lambda)",
                  "The elements for which a lambda is true, as in `x -> x > 1`.")
              .binder(LambdaFunctions::filter),
          scalar("TRANSFORM(array, lambda)", "What a lambda makes of each element.")
              .binder(LambdaFunctions::transform),
          scalar(
                  "REDUCE(array, initial, lambda)",
                  "Folds the elements into one value, as with `(sum, x) -> sum + x`.")
              .binder(LambdaFunctions::reduce));

  private LambdaFunctions() {}

  /** What a call computes from an array that is not NULL. */
  private interface Loop {
    @Nullable Object over(VariantArray array, @Nullable Object[] row, Environment environment);
  }

  /** A bound lambda, whose last parameter is an element. */
  private record Application(Operand element, Operand body) {
    static Application of(Lambda lambda, List<SqlType> leading, UnaryOperator<Operand> conversion) {
      SqlType type = requireNonNullElse(lambda.declaredTypes().getLast(), SqlType.VARIANT);
      Operand body = lambda.body(Stream.concat(leading.stream(), Stream.of(type)).toList());
      return new Application(
          Coercions.cast(Operand.slot(SqlType.VARIANT, leading.size()), type),
          conversion.apply(body));
    }

    /** The frame holds the parameters, with the element as the array has it, and the call's row. */
    @Nullable Object apply(Environment environment, @Nullable Object... frame) {
      frame[frame.length - 2] = element.evaluate(frame, environment);
      return body.evaluate(frame, environment);
    }
  }

  private static @Nullable Operand filter(List<Operand> arguments) {
    Lambda lambda = lambdaOf(arguments, 1);
    if (lambda == null) {
      return null;
    }
    Application test = Application.of(lambda, List.of(), Coercions::condition);
    return call(
        SqlType.ARRAY,
        arguments,
        (array, row, environment) -> {
          List<@Nullable Object> kept = array.toList();
          kept.removeIf(element -> !Objects.equals(test.apply(environment, element, row), true));
          return VariantArray.of(kept);
        });
  }

  private static @Nullable Operand transform(List<Operand> arguments) {
    Lambda lambda = lambdaOf(arguments, 1);
    if (lambda == null) {
      return null;
    }
    Application change = Application.of(lambda, List.of(), UnaryOperator.identity());
    return call(
        SqlType.ARRAY,
        arguments,
        (array, row, environment) -> {
          List<@Nullable Object> elements = array.toList();
          elements.replaceAll(element -> change.apply(environment, element, row));
          return VariantArray.of(elements);
        });
  }

  private static @Nullable Operand reduce(List<Operand> arguments) {
    Lambda lambda = lambdaOf(arguments, 2);
    if (lambda == null) {
      return null;
    }
    // The running value must hold the first one and whatever the lambda makes of it.
    SqlType first =
        Types.widest(
            requireNonNullElse(lambda.declaredTypes().getFirst(), arguments.get(1).type()));
    SqlType made = Application.of(lambda, List.of(first), UnaryOperator.identity()).body().type();
    SqlType type =
        lambda.declaredTypes().getFirst() == null ? Types.widest(Types.common(first, made)) : first;
    Operand initial = Coercions.cast(arguments.get(1), type);
    Application step = Application.of(lambda, List.of(type), body -> Coercions.cast(body, type));
    return call(
        type,
        arguments,
        (array, row, environment) -> {
          Object total = initial.evaluate(row, environment);
          for (int i = 0; i < array.size() && total != null; i++) {
            total = step.apply(environment, total, array.get(i), row);
          }
          return total;
        });
  }

  /** The last argument, if it is a lambda of so many parameters and the first can be an array. */
  private static @Nullable Lambda lambdaOf(List<Operand> arguments, int parameters) {
    return FunctionParameter.ARRAY.accepts().test(arguments.getFirst().type())
            && arguments.getLast().evaluator() instanceof Lambda lambda
            && lambda.declaredTypes().size() == parameters
        ? lambda
        : null;
  }

  private static Operand call(SqlType type, List<Operand> arguments, Loop loop) {
    Operand input = Coercions.cast(arguments.getFirst(), SqlType.ARRAY);
    return new Operand(
        type,
        (row, environment) ->
            input.evaluate(row, environment) instanceof VariantArray array
                ? loop.over(array, row, environment)
                : null);
  }
}
