package dev.freshet.query.function;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Folding;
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
record Parameter<T>(
    Class<T> javaType,
    Predicate<SqlType> accepts,
    UnaryOperator<Operand> coercion,
    Function<Operand, Evaluator> reader,
    @Nullable Operand fallback) {

  static final Parameter<String> TEXT = castTo(SqlType.TEXT, String.class);
  static final Parameter<Boolean> BOOLEAN = castTo(SqlType.BOOLEAN, Boolean.class);
  static final Parameter<Double> FLOAT = castTo(SqlType.FLOAT, Double.class);
  static final Parameter<Long> INTEGER = castTo(SqlType.number(18, 0), Long.class);
  static final Parameter<LocalDate> DATE = castTo(SqlType.DATE, LocalDate.class);
  static final Parameter<LocalTime> TIME = castTo(SqlType.TIME, LocalTime.class);
  static final Parameter<VariantArray> ARRAY = castTo(SqlType.ARRAY, VariantArray.class);
  static final Parameter<VariantObject> OBJECT = castTo(SqlType.OBJECT, VariantObject.class);
  static final Parameter<Object> VARIANT = castTo(SqlType.VARIANT, Object.class);

  /** A whole number of up to 38 digits. */
  static final Parameter<Number> WHOLE = castTo(SqlType.INTEGER, Number.class);

  /** A value of any type, as it is. */
  static final Parameter<Object> ANY = of(Object.class, _ -> true, argument -> argument);

  static final Parameter<Bytes> BINARY = only(Kind.BINARY, Bytes.class);

  /** A binary value, or a text in UTF-8. */
  static final Parameter<Bytes> BYTES =
      of(
              Object.class,
              type -> type.kind() == Kind.BINARY || TEXT.accepts.test(type),
              argument ->
                  argument.type().kind() == Kind.BINARY ? argument : TEXT.coercion.apply(argument))
          .compiled(
              Bytes.class,
              value -> value instanceof String text ? Bytes.utf8(text) : (Bytes) value);

  /** A NUMBER at its own scale: a {@code Long} or a {@code BigDecimal}. */
  static final Parameter<Number> EXACT = only(Kind.NUMBER, Number.class);

  /** A date, time or timestamp whose fields can be read. Text is taken for a timestamp. */
  static final Parameter<Temporal> TEMPORAL =
      new Parameter<>(
          Temporal.class,
          type -> type.isTemporal() || Coercions.isImplicit(type, SqlType.TIMESTAMP_NTZ),
          argument ->
              argument.type().isTemporal()
                  ? argument
                  : Coercions.cast(argument, SqlType.TIMESTAMP_NTZ),
          Parameter::inSessionZone,
          null);

  /** The environment, for which no argument is given. A function that takes it is never folded. */
  static final Parameter<Environment> ENVIRONMENT =
      ANY.withFallback(
          Environment.class, new Operand(SqlType.NULL, (_, environment) -> environment));

  /** The session's formats and weeks, for which no argument is given either. */
  static final Parameter<Conventions> CONVENTIONS =
      ANY.withFallback(
          Conventions.class,
          Folding.fold(new Operand(SqlType.NULL, (_, environment) -> environment.conventions())));

  static <T> Parameter<T> of(
      Class<T> javaType, Predicate<SqlType> accepts, UnaryOperator<Operand> coercion) {
    return new Parameter<>(javaType, accepts, coercion, Operand::evaluator, null);
  }

  /** Takes one kind of type, without implicit casts. */
  static <T> Parameter<T> only(Kind kind, Class<T> javaType) {
    return of(
        javaType,
        type -> type.kind() == kind || type.kind() == Kind.NULL,
        argument ->
            argument.type().kind() == kind
                ? argument
                : Operand.constant(new SqlType(kind, 1, 0), null));
  }

  static <T> Parameter<T> castTo(SqlType target, Class<T> javaType) {
    return of(
        javaType,
        type -> Coercions.isImplicit(type, target),
        argument -> Coercions.cast(argument, target));
  }

  /** This parameter, with a value for when it is left out. */
  Parameter<T> orElse(Object value) {
    return new Parameter<>(
        javaType, accepts, coercion, reader, Operand.constant(Types.of(value), value));
  }

  /** This parameter, with a value for when it is left out or NULL. */
  Parameter<T> nullAs(T value) {
    Function<Operand, Evaluator> orValue =
        argument -> {
          Evaluator source = reader.apply(argument);
          return (row, environment) -> requireNonNullElse(source.evaluate(row, environment), value);
        };
    return new Parameter<>(
        javaType, accepts, coercion, orValue, Operand.constant(SqlType.NULL, null));
  }

  /**
   * This parameter with its values prepared by {@code compiler}: only once, if it is a constant.
   */
  <R> Parameter<R> compiled(Class<R> compiledType, Function<T, R> compiler) {
    return new Parameter<>(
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

  T read(Object value) {
    return javaType.cast(value);
  }

  private <R> Parameter<R> withFallback(Class<R> otherType, Operand operand) {
    return new Parameter<>(otherType, accepts, coercion, reader, operand);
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
