package dev.freshet.query.function.scalar;

import static dev.freshet.query.function.declare.FunctionParameter.BINARY;
import static dev.freshet.query.function.declare.FunctionParameter.ENVIRONMENT;
import static dev.freshet.query.function.declare.FunctionParameter.EXACT;
import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TEMPORAL;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.ConstantArguments;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.Overload;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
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
public final class ConversionFunctions {
  private static final FunctionParameter<DateTimeFormat> TIME_FORMAT =
      FunctionParameter.only(Kind.TEXT, String.class)
          .compiled(DateTimeFormat.class, DateTimeFormat::of);
  private static final FunctionParameter<NumberFormat> NUMBER_FORMAT =
      TEXT.compiled(NumberFormat.class, NumberFormat::of);
  private static final FunctionParameter<Encoding> ENCODING =
      TEXT.compiled(Encoding.class, Encoding::named);
  private static final FunctionParameter<Number> NUMERIC =
      FunctionParameter.of(Number.class, SqlType::isNumeric, argument -> argument);

  private static final List<ScalarDeclaration> FROM_TEXT =
      List.of(
          scalar(
                  "TO_NUMBER(value [, format, precision, scale])",
                  "Converts to NUMBER. The format may be left out; the scale is 0 unless given.")
              .alias("TO_DECIMAL", "TO_NUMERIC")
              .binder(ConversionFunctions::toNumber),
          cast("TO_DOUBLE(value [, format])", "Converts to FLOAT.", SqlType.FLOAT)
              .form(
                  ReturnTypes.FLOAT,
                  TEXT,
                  NUMBER_FORMAT,
                  (text, format) -> format.parse(text).doubleValue()),
          cast("TO_BOOLEAN(value)", "Converts to BOOLEAN.", SqlType.BOOLEAN),
          scalar(
                  "TO_BINARY(text [, encoding])",
                  "Converts from 'HEX', 'BASE64' or 'UTF-8' to BINARY.")
              .form(
                  ReturnTypes.BINARY,
                  TEXT,
                  FunctionParameter.CONVENTIONS,
                  (text, conventions) -> conventions.binaryInput().decode(text))
              .form(ReturnTypes.BINARY, TEXT, ENCODING, (text, encoding) -> encoding.decode(text)),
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

  private static final List<ScalarDeclaration> OTHERS =
      List.of(
          cast(
                  "TO_CHAR(value [, format])",
                  "Converts to text, with a format for a number, date, time or binary value.",
                  SqlType.TEXT)
              .alias("TO_VARCHAR")
              .form(
                  ReturnTypes.TEXT,
                  NUMERIC,
                  NUMBER_FORMAT,
                  (number, format) -> format.format(number))
              .form(ReturnTypes.TEXT, BINARY, ENCODING, (bytes, encoding) -> encoding.encode(bytes))
              .binder(ConversionFunctions::formatTime),
          temporal(
                  "DATE(value [, format])",
                  "As TO_DATE, and also from seconds since 1970.",
                  SqlType.DATE)
              .form(
                  ReturnTypes.DATE,
                  EXACT,
                  seconds -> Timestamps.fromEpoch(Numbers.decimal(seconds), 0, SqlType.DATE)),
          temporal("TIME(value)", "As TO_TIME.", SqlType.TIME),
          cast("TO_VARIANT(value)", "Wraps a value. Text is not parsed.", SqlType.VARIANT),
          cast(
              "TO_ARRAY(value)",
              "An array as it is, and anything else as an array of one.",
              SqlType.ARRAY),
          cast("TO_OBJECT(variant)", "Converts to OBJECT.", SqlType.OBJECT));

  public static final List<ScalarDeclaration> ALL =
      Stream.of(OTHERS, FROM_TEXT, FROM_TEXT.stream().map(ScalarDeclaration::tryForm).toList())
          .flatMap(List::stream)
          .toList();

  private ConversionFunctions() {}

  private static ScalarDeclaration cast(String signature, String doc, SqlType type) {
    return scalar(signature, doc)
        .binder(arguments ->
            arguments.size() == 1 && Casts.exists(arguments.getFirst().type(), type)
                ? Coercions.cast(arguments.getFirst(), type)
                : null);
  }

  private static ScalarDeclaration temporal(String signature, String doc, SqlType type) {
    FunctionParameter<String> text =
        FunctionParameter.of(
            String.class,
            given -> !given.isNumeric() && TEXT.accepts().test(given),
            TEXT.coercion());
    return cast(signature, doc, type)
        .form(
            ReturnTypes.type(type),
            text,
            TIME_FORMAT,
            ENVIRONMENT,
            (value, format, environment) ->
                format.parse(
                    value, type, environment.zone(), environment.conventions().centuryStart()));
  }

  private static ScalarDeclaration timestamp(String signature, String doc, SqlType type) {
    FunctionParameter<Long> scale =
        FunctionParameter.of(Long.class, SqlType::isNumeric, INTEGER.coercion());
    return temporal(signature, doc, type)
        .form(
            ReturnTypes.type(type),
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
            .mapToObj(i -> ConstantArguments.integer("TO_NUMBER", arguments, i))
            .toList();
    SqlType type = Types.resolve("NUMBER", digits);
    return hasFormat
        ? Overload.of(
                ReturnTypes.type(type), TEXT, NUMBER_FORMAT, (text, format) -> format.parse(text))
            .bind(arguments.subList(0, 2))
        : Coercions.cast(arguments.getFirst(), type);
  }

  private static @Nullable Operand formatTime(List<Operand> arguments) {
    SqlType type = arguments.getFirst().type();
    return type.isTemporal()
        ? Overload.of(
                ReturnTypes.TEXT,
                TEMPORAL,
                TIME_FORMAT,
                (time, format) -> format.format(time, type.scale()))
            .bind(arguments)
        : null;
  }
}
