package dev.freshet.query.function.declare;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.ConstantFolding;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.LastResult;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.Casts;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Timestamps;
import java.time.DateTimeException;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One overload of a function whose result is NULL whenever an argument is. */
public record Overload(ResultType result, List<FunctionParameter<?>> parameters, Body body) {
  /** The type of a call, from its arguments as they were cast. */
  @FunctionalInterface
  public interface ResultType {
    SqlType of(List<Operand> arguments);
  }

  /** Computes a result from one value for each parameter. */
  @FunctionalInterface
  public interface Body {
    @Nullable Object apply(Object[] values);
  }

  public static <A> Overload of(
      ResultType result, FunctionParameter<A> a, ScalarDeclaration.Body1<A> body) {
    return new Overload(result, List.of(a), values -> body.apply(a.read(values[0])));
  }

  public static <A, B> Overload of(
      ResultType result,
      FunctionParameter<A> a,
      FunctionParameter<B> b,
      ScalarDeclaration.Body2<A, B> body) {
    return new Overload(
        result, List.of(a, b), values -> body.apply(a.read(values[0]), b.read(values[1])));
  }

  /** The call, or null if this overload does not take the arguments. */
  public @Nullable Operand bind(List<Operand> arguments) {
    List<Operand> cast = new ArrayList<>();
    Iterator<Operand> given = arguments.iterator();
    for (FunctionParameter<?> parameter : parameters) {
      Operand argument =
          parameter.takesArgument() && given.hasNext() ? given.next() : ScalarFunction.OMITTED;
      argument = argument == ScalarFunction.OMITTED ? parameter.fallback() : argument;
      if (argument == null || !parameter.accepts().test(argument.type())) {
        return null;
      }
      cast.add(parameter.coercion().apply(argument));
    }
    return given.hasNext() ? null : call(cast);
  }

  private Operand call(List<Operand> arguments) {
    Operand[] readers = new Operand[arguments.size()];
    Arrays.setAll(
        readers,
        i ->
            new Operand(
                arguments.get(i).type(), parameters.get(i).reader().apply(arguments.get(i))));
    SqlType type = result.of(arguments);

    LastResult last = LastResult.pays(arguments.getFirst().type(), type) ? new LastResult() : null;
    Operand call =
        new Operand(
            type,
            (row, environment) -> {
              Object[] values = new Object[readers.length];
              for (int i = 0; i < readers.length; i++) {
                Object value = readers[i].evaluate(row, environment);
                if (value == null) {
                  return null;
                }
                values[i] = value;
              }
              Object value = last == null ? apply(values) : last.of(values, this::apply);
              return value == null ? null : heldAs(type, value, environment);
            });
    boolean isConstant =
        Arrays.stream(readers).allMatch(ConstantFolding::isFolded)
            && !Casts.needsZone(SqlType.TEXT, type);
    return isConstant ? ConstantFolding.fold(call) : call;
  }

  private @Nullable Object apply(Object[] values) {
    try {
      return body.apply(values);
    } catch (ArithmeticException | DateTimeException overflow) {
      throw ErrorCode.NUMBER_OVERFLOW.error("Value out of representable range");
    }
  }

  /** Lets a body return any class of number or time, and still have it held as its type says. */
  private static Object heldAs(SqlType type, Object value, Environment environment) {
    if (type.kind() == SqlType.Kind.NUMBER) {
      return Numbers.fit(
          value instanceof Integer small ? Long.valueOf(small) : (Number) value, type);
    }
    return type.isTemporal()
        ? Timestamps.convert((Temporal) value, type, environment.zone())
        : value;
  }
}
