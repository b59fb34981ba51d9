package dev.freshet.query.function;

import static dev.freshet.query.function.Parameter.BINARY;
import static dev.freshet.query.function.Parameter.ENVIRONMENT;
import static dev.freshet.query.function.Parameter.EXACT;
import static dev.freshet.query.function.Parameter.INTEGER;
import static dev.freshet.query.function.Parameter.TEMPORAL;
import static dev.freshet.query.function.Parameter.TEXT;
import static dev.freshet.query.function.Scalar.scalar;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.Casts;
import dev.freshet.value.DateTimeFormat;
import dev.freshet.value.Encoding;
import dev.freshet.value.NumberFormat;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.SqlType.Kind;
import dev.freshet.value.Timestamps;
import dev.freshet.value.Types;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The TO_ functions, and their TRY_ forms, which give NULL for text that cannot be read. */
final class ConversionFunctions {
  private static final Parameter<DateTimeFormat> TIME_FORMAT =
      Parameter.only(Kind.TEXT, String.class).compiled(DateTimeFormat.class, DateTimeFormat::of);
  private static final Parameter<NumberFormat> NUMBER_FORMAT =
      TEXT.compiled(NumberFormat.class, NumberFormat::of);
  private static final Parameter<Encoding> ENCODING =
      TEXT.compiled(Encoding.class, Encoding::named);
  private static final Parameter<Number> NUMERIC =
      Parameter.of(Number.class, SqlType::isNumeric, argument -> argument);

  private static final List<Scalar> FROM_TEXT =
      List.of(
          scalar(
                  "TO_NUMBER(value [, format, precision, scale])",
                  "Converts to NUMBER. The format may be left out; the scale is 0 unless given.")
              .alias("TO_DECIMAL", "TO_NUMERIC")
              .binder(ConversionFunctions::toNumber),
          cast("TO_DOUBLE(value [, format])", "Converts to FLOAT.", SqlType.FLOAT)
              .form(
                  Returns.FLOAT,
                  TEXT,
                  NUMBER_FORMAT,
                  (text, format) -> format.parse(text).doubleValue()),
          cast("TO_BOOLEAN(value)", "Converts to BOOLEAN.", SqlType.BOOLEAN),
          scalar(
                  "TO_BINARY(text [, encoding])",
                  "Converts from 'HEX', 'BASE64' or 'UTF-8' to BINARY.")
              .form(
                  Returns.BINARY,
                  TEXT,
                  Parameter.CONVENTIONS,
                  (text, conventions) -> conventions.binaryInput().decode(text))
              .form(Returns.BINARY, TEXT, ENCODING, (text, encoding) -> encoding.decode(text)),
          temporal("TO_DATE(value [, format])", "Converts to DATE.", SqlType.DATE),
          temporal("TO_TIME(value [, format])", "Converts to TIME.", SqlType.TIME),
          timestamp(
                  "TO_TIMESTAMP_NTZ(value [, format_or_scale])",
                  "Converts to a wall clock. A number counts from 1970.",
                  SqlType.TIMESTAMP_NTZ)
              .alias("TO_TIMESTAMP"),
          timestamp(
              "TO_TIMESTAMP_LTZ(value [, format_or_scale])",
              "Converts to a moment.",
              SqlType.TIMESTAMP_LTZ),
          timestamp(
              "TO_TIMESTAMP_TZ(value [, format_or_scale])",
              "Converts to a moment with its offset.",
              SqlType.TIMESTAMP_TZ));

  private static final List<Scalar> OTHERS =
      List.of(
          cast(
                  "TO_CHAR(value [, format])",
                  "Converts to text, with a format for a number, date, time or binary value.",
                  SqlType.TEXT)
              .alias("TO_VARCHAR")
              .form(Returns.TEXT, NUMERIC, NUMBER_FORMAT, (number, format) -> format.format(number))
              .form(Returns.TEXT, BINARY, ENCODING, (bytes, encoding) -> encoding.encode(bytes))
              .binder(ConversionFunctions::formatTime),
          temporal(
                  "DATE(value [, format])",
                  "As TO_DATE, and also from seconds since 1970.",
                  SqlType.DATE)
              .form(
                  Returns.DATE,
                  EXACT,
                  seconds -> Timestamps.fromEpoch(Numbers.decimal(seconds), 0, SqlType.DATE)),
          temporal("TIME(value)", "As TO_TIME.", SqlType.TIME),
          cast("TO_VARIANT(value)", "Wraps a value. Text is not parsed.", SqlType.VARIANT),
          cast(
              "TO_ARRAY(value)",
              "An array as it is, and anything else as an array of one.",
              SqlType.ARRAY),
          cast("TO_OBJECT(variant)", "Converts to OBJECT.", SqlType.OBJECT));

  static final List<Scalar> ALL =
      Stream.of(OTHERS, FROM_TEXT, FROM_TEXT.stream().map(Scalar::tryForm).toList())
          .flatMap(List::stream)
          .toList();

  private ConversionFunctions() {}

  private static Scalar cast(String signature, String doc, SqlType type) {
    return scalar(signature, doc)
        .binder(arguments ->
            arguments.size() == 1 && Casts.exists(arguments.getFirst().type(), type)
                ? Coercions.cast(arguments.getFirst(), type)
                : null);
  }

  private static Scalar temporal(String signature, String doc, SqlType type) {
    Parameter<String> text =
        Parameter.of(
            String.class,
            given -> !given.isNumeric() && TEXT.accepts().test(given),
            TEXT.coercion());
    return cast(signature, doc, type)
        .form(
            Returns.type(type),
            text,
            TIME_FORMAT,
            ENVIRONMENT,
            (value, format, environment) ->
                format.parse(
                    value, type, environment.zone(), environment.conventions().centuryStart()));
  }

  private static Scalar timestamp(String signature, String doc, SqlType type) {
    Parameter<Long> scale = Parameter.of(Long.class, SqlType::isNumeric, INTEGER.coercion());
    return temporal(signature, doc, type)
        .form(
            Returns.type(type),
            EXACT,
            scale,
            (count, digits) -> {
              if (digits < 0 || digits > type.scale()) {
                throw Numbers.outOfRange(digits.toString());
              }
              return Timestamps.fromEpoch(Numbers.decimal(count), digits.intValue(), type);
            });
  }

  private static @Nullable Operand toNumber(List<Operand> arguments) {
    boolean hasFormat = arguments.size() > 1 && arguments.get(1).type().kind() == Kind.TEXT;
    List<Integer> digits =
        IntStream.range(hasFormat ? 2 : 1, arguments.size())
            .mapToObj(i -> Constants.integer("TO_NUMBER", arguments, i))
            .toList();
    SqlType type = Types.resolve("NUMBER", digits);
    return hasFormat
        ? Form.of(Returns.type(type), TEXT, NUMBER_FORMAT, (text, format) -> format.parse(text))
            .bind(arguments.subList(0, 2))
        : Coercions.cast(arguments.getFirst(), type);
  }

  private static @Nullable Operand formatTime(List<Operand> arguments) {
    SqlType type = arguments.getFirst().type();
    return type.isTemporal()
        ? Form.of(
                Returns.TEXT,
                TEMPORAL,
                TIME_FORMAT,
                (time, format) -> format.format(time, type.scale()))
            .bind(arguments)
        : null;
  }
}
