package dev.freshet.query.function.declare;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.ConstantFolding;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.Bytes;
import dev.freshet.value.Conventions;
import dev.freshet.value.SqlType;
import dev.freshet.value.SqlType.Kind;
import dev.freshet.value.Types;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one argument of a function may be, and how the function's body sees it.
 *
 * @param coercion the implicit cast of an argument that is accepted
 * @param reader turns the cast argument into an evaluator of {@code javaType}
 * @param fallback stands in for an argument that is left out
 */
public record FunctionParameter<T>(
    Class<T> javaType,
    Predicate<SqlType> accepts,
    UnaryOperator<Operand> coercion,
    Function<Operand, Evaluator> reader,
    @Nullable Operand fallback) {

  public static final FunctionParameter<String> TEXT = castTo(SqlType.TEXT, String.class);
  public static final FunctionParameter<Boolean> BOOLEAN = castTo(SqlType.BOOLEAN, Boolean.class);
  public static final FunctionParameter<Double> FLOAT = castTo(SqlType.FLOAT, Double.class);
  public static final FunctionParameter<Long> INTEGER = castTo(SqlType.number(18, 0), Long.class);
  public static final FunctionParameter<LocalDate> DATE = castTo(SqlType.DATE, LocalDate.class);
  public static final FunctionParameter<LocalTime> TIME = castTo(SqlType.TIME, LocalTime.class);
  public static final FunctionParameter<VariantArray> ARRAY =
      castTo(SqlType.ARRAY, VariantArray.class);
  public static final FunctionParameter<VariantObject> OBJECT =
      castTo(SqlType.OBJECT, VariantObject.class);
  public static final FunctionParameter<Object> VARIANT = castTo(SqlType.VARIANT, Object.class);

  /** A whole number of up to 38 digits. */
  public static final FunctionParameter<Number> WHOLE = castTo(SqlType.INTEGER, Number.class);

  /** A value of any type, as it is. */
  public static final FunctionParameter<Object> ANY =
      of(Object.class, _ -> true, argument -> argument);

  public static final FunctionParameter<Bytes> BINARY = only(Kind.BINARY, Bytes.class);

  /** A binary value, or a text in UTF-8. */
  public static final FunctionParameter<Bytes> BYTES =
      of(
              Object.class,
              type -> type.kind() == Kind.BINARY || TEXT.accepts.test(type),
              argument ->
                  argument.type().kind() == Kind.BINARY ? argument : TEXT.coercion.apply(argument))
          .compiled(
              Bytes.class,
              value -> value instanceof String text ? Bytes.utf8(text) : (Bytes) value);

  /** A NUMBER at its own scale: a {@code Long} or a {@code BigDecimal}. */
  public static final FunctionParameter<Number> EXACT = only(Kind.NUMBER, Number.class);

  /** A date, time or timestamp whose fields can be read. Text is taken for a timestamp. */
  public static final FunctionParameter<Temporal> TEMPORAL =
      new FunctionParameter<>(
          Temporal.class,
          type -> type.isTemporal() || Coercions.isImplicit(type, SqlType.TIMESTAMP_NTZ),
          argument ->
              argument.type().isTemporal()
                  ? argument
                  : Coercions.cast(argument, SqlType.TIMESTAMP_NTZ),
          FunctionParameter::inSessionZone,
          null);

  /** The environment, for which no argument is given. A function that takes it is never folded. */
  public static final FunctionParameter<Environment> ENVIRONMENT =
      ANY.withFallback(
          Environment.class, new Operand(SqlType.NULL, (_, environment) -> environment));

  /** The session's formats and weeks, for which no argument is given either. */
  public static final FunctionParameter<Conventions> CONVENTIONS =
      ANY.withFallback(
          Conventions.class,
          ConstantFolding.fold(
              new Operand(SqlType.NULL, (_, environment) -> environment.conventions())));

  public static <T> FunctionParameter<T> of(
      Class<T> javaType, Predicate<SqlType> accepts, UnaryOperator<Operand> coercion) {
    return new FunctionParameter<>(javaType, accepts, coercion, Operand::evaluator, null);
  }

  /** Takes one kind of type, without implicit casts. */
  public static <T> FunctionParameter<T> only(Kind kind, Class<T> javaType) {
    return of(
        javaType,
        type -> type.kind() == kind || type.kind() == Kind.NULL,
        argument ->
            argument.type().kind() == kind
                ? argument
                : Operand.constant(new SqlType(kind, 1, 0), null));
  }

  public static <T> FunctionParameter<T> castTo(SqlType target, Class<T> javaType) {
    return of(
        javaType,
        type -> Coercions.isImplicit(type, target),
        argument -> Coercions.cast(argument, target));
  }

  /** This parameter, with a value for when it is left out. */
  public FunctionParameter<T> orElse(Object value) {
    return new FunctionParameter<>(
        javaType, accepts, coercion, reader, Operand.constant(Types.of(value), value));
  }

  /** This parameter, with a value for when it is left out or NULL. */
  public FunctionParameter<T> nullAs(T value) {
    Function<Operand, Evaluator> orValue =
        argument -> {
          Evaluator source = reader.apply(argument);
          return (row, environment) -> requireNonNullElse(source.evaluate(row, environment), value);
        };
    return new FunctionParameter<>(
        javaType, accepts, coercion, orValue, Operand.constant(SqlType.NULL, null));
  }

  /**
   * This parameter with its values prepared by {@code compiler}: only once, if it is a constant.
   */
  public <R> FunctionParameter<R> compiled(Class<R> compiledType, Function<T, R> compiler) {
    return new FunctionParameter<>(
        compiledType,
        accepts,
        coercion,
        argument -> {
          Evaluator source = reader.apply(argument);
          if (source instanceof Operand.Constant(Object value)) {
            return value == null
                ? source
                : new Operand.Constant(compiler.apply(javaType.cast(value)));
          }
          return (row, environment) -> {
            Object value = source.evaluate(row, environment);
            return value == null ? null : compiler.apply(javaType.cast(value));
          };
        },
        fallback);
  }

  boolean takesArgument() {
    return javaType != Environment.class && javaType != Conventions.class;
  }

  public T read(Object value) {
    return javaType.cast(value);
  }

  private <R> FunctionParameter<R> withFallback(Class<R> otherType, Operand operand) {
    return new FunctionParameter<>(otherType, accepts, coercion, reader, operand);
  }

  private static Evaluator inSessionZone(Operand argument) {
    Evaluator source = argument.evaluator();
    if (argument.type().kind() != Kind.TIMESTAMP_LTZ) {
      return source;
    }
    return (row, environment) ->
        source.evaluate(row, environment) instanceof Instant instant
            ? instant.atZone(environment.zone())
            : null;
  }
}
