package dev.freshet.query.function.variant;

import static dev.freshet.query.function.declare.FunctionParameter.ENVIRONMENT;
import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.FunctionParameter.VARIANT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.ConstantFolding;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.ConstantArguments;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.Bytes;
import dev.freshet.value.Casts;
import dev.freshet.value.Json;
import dev.freshet.value.JsonNull;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.SqlType.Kind;
import dev.freshet.value.Types;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import dev.freshet.value.VariantPath;
import dev.freshet.value.Variants;
import dev.freshet.value.Xml;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that read, write and look into a VARIANT. */
public final class VariantFunctions {
  private static final FunctionParameter<String> KEY =
      FunctionParameter.of(
          String.class,
          type -> !type.isNumeric() && type.kind() != Kind.VARIANT && TEXT.accepts().test(type),
          TEXT.coercion());

  private static final ScalarDeclaration PARSE_JSON =
      scalar(
              "PARSE_JSON(text [, parameter])",
              "The value that JSON text spells. Duplicate keys are an error, unless the parameter"
                  + " is 'd'.")
          .binder(VariantFunctions::parseJson);

  public static final ScalarDeclaration STRIP_NULL_VALUE =
      scalar("STRIP_NULL_VALUE(variant)", "SQL NULL for JSON's null, and else the value.")
          .form(ReturnTypes.VARIANT, VARIANT, value -> value == JsonNull.INSTANCE ? null : value);

  public static final List<ScalarDeclaration> ALL =
      List.of(
          PARSE_JSON,
          PARSE_JSON.tryForm(),
          scalar(
                  "CHECK_JSON(text)",
                  "NULL if the text is valid JSON, and else what is wrong with it.")
              .form(ReturnTypes.TEXT, TEXT, VariantFunctions::jsonProblem),
          scalar("TO_JSON(variant)", "A value as JSON text.")
              .form(
                  ReturnTypes.TEXT,
                  VARIANT,
                  ENVIRONMENT,
                  (value, environment) ->
                      environment.conventions().json(value, environment.zone())),
          scalar(
                  "GET(variant, key_or_index)",
                  "A field of an object or an element of an array, from 0. NULL if there is none.")
              .form(ReturnTypes.VARIANT, VARIANT, KEY, VariantFunctions::get)
              .form(
                  ReturnTypes.VARIANT,
                  VARIANT,
                  FunctionParameter.only(Kind.VARIANT, Object.class),
                  VariantFunctions::get)
              .form(ReturnTypes.VARIANT, VARIANT, INTEGER, VariantFunctions::get),
          scalar(
                  "GET_IGNORE_CASE(object, key)",
                  "A field of an object, in any letter case if there is no exact match.")
              .form(ReturnTypes.VARIANT, VARIANT, TEXT, VariantFunctions::getIgnoringCase),
          scalar("GET_PATH(variant, path)", "The value at a path such as 'lines[0].sku'.")
              .form(
                  ReturnTypes.VARIANT,
                  VARIANT,
                  TEXT.compiled(VariantPath.class, VariantPath::of),
                  (value, path) -> path.follow(value)),
          scalar("JSON_EXTRACT_PATH_TEXT(json, path)", "The text at a path in JSON text.")
              .form(
                  ReturnTypes.TEXT,
                  FunctionParameter.ANY,
                  TEXT.compiled(VariantPath.class, VariantPath::of),
                  ENVIRONMENT,
                  VariantFunctions::textAtPath),
          scalar("TYPEOF(variant)", "The name of the type that a VARIANT holds.")
              .form(
                  ReturnTypes.TEXT,
                  FunctionParameter.ANY,
                  value -> Xml.isElement(value) ? "XML" : Variants.typeOf(Variants.wrap(value))),
          STRIP_NULL_VALUE,
          scalar(
                  "SYSTEM$TYPEOF(value)",
                  "The type of an expression, and how Snowflake would store it.")
              .binder(
                  arguments -> Operand.constant(SqlType.TEXT, describeType(arguments.getFirst()))),
          is("IS_NULL_VALUE", "JSON's null", "NULL_VALUE"),
          is("IS_OBJECT", "an object", "OBJECT"),
          is("IS_ARRAY", "an array", "ARRAY"),
          is("IS_BOOLEAN", "a Boolean", "BOOLEAN"),
          is("IS_INTEGER", "a whole number", "INTEGER"),
          is("IS_DECIMAL", "an exact number", "INTEGER", "DECIMAL"),
          is("IS_DOUBLE", "a number", "INTEGER", "DECIMAL", "DOUBLE").alias("IS_REAL"),
          is("IS_VARCHAR", "text", "VARCHAR").alias("IS_CHAR"),
          is("IS_BINARY", "a binary value", "BINARY"),
          is("IS_DATE", "a date", "DATE").alias("IS_DATE_VALUE"),
          is("IS_TIME", "a time", "TIME"),
          is("IS_TIMESTAMP_NTZ", "a TIMESTAMP_NTZ", "TIMESTAMP_NTZ"),
          is("IS_TIMESTAMP_LTZ", "a TIMESTAMP_LTZ", "TIMESTAMP_LTZ"),
          is("IS_TIMESTAMP_TZ", "a TIMESTAMP_TZ", "TIMESTAMP_TZ"),
          as("AS_OBJECT", SqlType.OBJECT, VariantObject.class),
          as("AS_ARRAY", SqlType.ARRAY, VariantArray.class),
          as("AS_BOOLEAN", SqlType.BOOLEAN, Boolean.class),
          as("AS_VARCHAR", SqlType.TEXT, String.class).alias("AS_CHAR"),
          as("AS_BINARY", SqlType.BINARY, Bytes.class),
          as("AS_DATE", SqlType.DATE, LocalDate.class),
          as("AS_TIME", SqlType.TIME, LocalTime.class),
          as("AS_TIMESTAMP_NTZ", SqlType.TIMESTAMP_NTZ, LocalDateTime.class),
          as("AS_TIMESTAMP_LTZ", SqlType.TIMESTAMP_LTZ, Instant.class),
          as("AS_TIMESTAMP_TZ", SqlType.TIMESTAMP_TZ, OffsetDateTime.class),
          scalar("AS_INTEGER(variant)", "The whole number that a VARIANT holds, or else NULL.")
              .form(
                  ReturnTypes.INTEGER,
                  VARIANT,
                  value -> Variants.typeOf(value).equals("INTEGER") ? value : null),
          scalar(
                  "AS_DECIMAL(variant [, precision, scale])",
                  "The exact number that a VARIANT holds, or else NULL.")
              .alias("AS_NUMBER")
              .form(
                  VariantFunctions::decimalType,
                  VARIANT,
                  INTEGER.orElse(38L),
                  INTEGER.orElse(0L),
                  (value, _, _) ->
                      value instanceof Number && !(value instanceof Double) ? value : null),
          scalar("AS_DOUBLE(variant)", "The number that a VARIANT holds, or else NULL.")
              .alias("AS_REAL")
              .form(
                  ReturnTypes.FLOAT,
                  VARIANT,
                  value -> value instanceof Number number ? number.doubleValue() : null));

  private VariantFunctions() {}

  private static ScalarDeclaration is(String name, String what, String... types) {
    List<String> accepted = List.of(types);
    return scalar(name + "(variant)", "Whether a VARIANT holds " + what + ".")
        .form(ReturnTypes.BOOLEAN, VARIANT, value -> accepted.contains(Variants.typeOf(value)));
  }

  private static ScalarDeclaration as(String name, SqlType type, Class<?> held) {
    return scalar(
            name + "(variant)",
            "The " + name.substring("AS_".length()) + " that a VARIANT holds, or else NULL.")
        .form(ReturnTypes.type(type), VARIANT, value -> held.isInstance(value) ? value : null);
  }

  private static String describeType(Operand value) {
    SqlType type = value.type();
    String storage =
        switch (type.kind()) {
          case NUMBER -> "SB" + bytesOf(value);
          case BOOLEAN -> "SB1";
          case FLOAT -> "DOUBLE";
          case DATE -> "SB4";
          case TIME -> type.scale() < 5 ? "SB4" : "SB8";
          case TIMESTAMP_NTZ, TIMESTAMP_LTZ -> type.scale() < 8 ? "SB8" : "SB16";
          case TIMESTAMP_TZ -> type.scale() < 4 ? "SB8" : "SB16";
          default -> "LOB";
        };
    return type + "[" + storage + "]";
  }

  /** The fewest of 1, 2, 4, 8 or 16 bytes that hold a constant, or else any value of its type. */
  private static int bytesOf(Operand number) {
    BigInteger largest =
        number.constantValue() instanceof Number known
            ? Numbers.decimal(known).unscaledValue()
            : BigInteger.TEN.pow(number.type().precision());
    return Math.max(1, 2 * Integer.highestOneBit(largest.bitLength() / Byte.SIZE));
  }

  private static SqlType decimalType(List<Operand> arguments) {
    return Types.resolve(
        "NUMBER",
        List.of(
            ConstantArguments.integer("AS_DECIMAL", arguments, 1),
            ConstantArguments.integer("AS_DECIMAL", arguments, 2)));
  }

  private static @Nullable Operand parseJson(List<Operand> arguments) {
    Operand text = arguments.getFirst();
    if (!TEXT.accepts().test(text.type())) {
      return null;
    }
    Evaluator source = TEXT.coercion().apply(text).evaluator();
    String mode = arguments.size() > 1 ? ConstantArguments.text("PARSE_JSON", arguments, 1) : "s";
    if (!mode.matches("[ds]")) {
      throw ErrorCode.INVALID_VALUE.error("The parameter of PARSE_JSON must be 'd' or 's'.");
    }
    boolean lastKeyWins = mode.equals("d");
    Operand parsed =
        new Operand(
            SqlType.VARIANT,
            (row, environment) ->
                source.evaluate(row, environment) instanceof String json
                    ? Json.parse(json, ObjectFunctions.shapes(environment), lastKeyWins)
                    : null);
    return text.type().kind() == Kind.TEXT ? ConstantFolding.foldOver(arguments, parsed) : parsed;
  }

  private static @Nullable String jsonProblem(String text) {
    try {
      Json.parse(text);
      return null;
    } catch (SqlException e) {
      if (e.kind() == SqlException.Kind.UNSUPPORTED) {
        throw e;
      }
      return e.getMessage().replace("Error parsing JSON: ", "");
    }
  }

  private static @Nullable Object get(Object container, Object step) {
    if (container instanceof VariantObject object && step instanceof String key) {
      return object.get(key);
    }
    if (container instanceof VariantArray array && step instanceof Long index) {
      if (index < 0) {
        throw ErrorCode.EXECUTION.error(
            "Invalid extraction path '"
                + index
                + "': array index "
                + index
                + " is out of bounds; must be between 0 and 2,147,483,647.");
      }
      return index < array.size() ? array.get(index.intValue()) : null;
    }
    return null;
  }

  private static @Nullable Object getIgnoringCase(Object container, String key) {
    Object exact = get(container, key);
    if (exact != null || !(container instanceof VariantObject object)) {
      return exact;
    }
    return object.keys().stream()
        .filter(key::equalsIgnoreCase)
        .findFirst()
        .map(object::get)
        .orElse(null);
  }

  private static @Nullable Object textAtPath(
      Object json, VariantPath path, Environment environment) {
    Object root = json instanceof String text ? Json.parse(text) : json;
    return root == null
        ? null
        : Casts.cast(path.follow(root), SqlType.VARIANT, SqlType.TEXT, environment.zone());
  }
}
