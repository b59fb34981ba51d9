package dev.freshet.value;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.SqlType.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Names of types, the types of literals, and the type in which two others meet. */
public final class Types {
  /** What text of unknown content becomes when it meets an exact number. */
  private static final SqlType TEXT_AS_NUMBER = SqlType.number(18, 5);

  private static final int MAX_DECLARED_LENGTH = 134_217_728;
  private static final int MAX_FRACTION_DIGITS = 9;

  /** When kinds of one ladder meet, the later one wins. */
  private static final List<List<Kind>> LADDERS =
      List.of(
          List.of(Kind.TEXT, Kind.NUMBER, Kind.FLOAT, Kind.BOOLEAN),
          List.of(Kind.NUMBER, Kind.FLOAT, Kind.BOOLEAN, Kind.VARIANT),
          List.of(
              Kind.VARIANT,
              Kind.TEXT,
              Kind.DATE,
              Kind.TIMESTAMP_NTZ,
              Kind.TIMESTAMP_LTZ,
              Kind.TIMESTAMP_TZ),
          List.of(Kind.VARIANT, Kind.TEXT, Kind.TIME),
          List.of(Kind.OBJECT, Kind.VARIANT),
          List.of(Kind.ARRAY, Kind.VARIANT));

  private Types() {}

  /** The type of a name such as {@code DOUBLE PRECISION} and the numbers in brackets after it. */
  public static SqlType resolve(String name, List<Integer> arguments) {
    String word = name.toUpperCase(Locale.ROOT).replaceAll("[ _]", "");
    return switch (word) {
      case "NUMBER", "DECIMAL", "DEC", "NUMERIC" -> number(arguments);
      case "INT", "INTEGER", "BIGINT", "SMALLINT", "TINYINT", "BYTEINT" -> SqlType.INTEGER;
      case "FLOAT", "FLOAT4", "FLOAT8", "DOUBLE", "DOUBLEPRECISION", "REAL" -> SqlType.FLOAT;
      case "VARCHAR",
          "VARCHAR2",
          "STRING",
          "TEXT",
          "NVARCHAR",
          "NVARCHAR2",
          "CHARVARYING",
          "CHARACTERVARYING",
          "NCHARVARYING" ->
          sized(SqlType.TEXT, arguments);
      case "CHAR", "CHARACTER", "NCHAR" -> sized(SqlType.text(1), arguments);
      case "BINARY", "VARBINARY" -> sized(SqlType.BINARY, arguments);
      case "BOOLEAN" -> SqlType.BOOLEAN;
      case "DATE" -> SqlType.DATE;
      case "TIME" -> timed(SqlType.TIME, arguments);
      case "TIMESTAMP", "DATETIME", "TIMESTAMPNTZ", "TIMESTAMPWITHOUTTIMEZONE" ->
          timed(SqlType.TIMESTAMP_NTZ, arguments);
      case "TIMESTAMPLTZ", "TIMESTAMPWITHLOCALTIMEZONE" -> timed(SqlType.TIMESTAMP_LTZ, arguments);
      case "TIMESTAMPTZ", "TIMESTAMPWITHTIMEZONE" -> timed(SqlType.TIMESTAMP_TZ, arguments);
      case "VARIANT" -> SqlType.VARIANT;
      case "OBJECT" -> SqlType.OBJECT;
      case "ARRAY" -> SqlType.ARRAY;
      case "GEOGRAPHY", "GEOMETRY", "VECTOR", "MAP", "FILE", "DECFLOAT", "UUID", "INTERVAL" ->
          throw SqlException.unsupported("the type " + word);
      default -> throw ErrorCode.COMPILATION.error("Unsupported data type '" + name + "'.");
    };
  }

  /** The type of a literal with this value. */
  public static SqlType of(@Nullable Object value) {
    return switch (value) {
      case null -> SqlType.NULL;
      case Boolean _ -> SqlType.BOOLEAN;
      case Double _ -> SqlType.FLOAT;
      case Number number -> {
        BigDecimal decimal = Numbers.decimal(number);
        int digits = Math.max(decimal.precision(), decimal.scale() + 1);
        yield SqlType.number(Math.min(digits, SqlType.MAX_PRECISION), decimal.scale());
      }
      case String text -> SqlType.text(Math.max(1, text.codePointCount(0, text.length())));
      case Bytes bytes -> new SqlType(Kind.BINARY, Math.max(1, bytes.length()), 0);
      case LocalDate _ -> SqlType.DATE;
      case LocalTime _ -> SqlType.TIME;
      case LocalDateTime _ -> SqlType.TIMESTAMP_NTZ;
      case Instant _ -> SqlType.TIMESTAMP_LTZ;
      case OffsetDateTime _ -> SqlType.TIMESTAMP_TZ;
      case VariantObject _ -> SqlType.OBJECT;
      case VariantArray _ -> SqlType.ARRAY;
      default -> SqlType.VARIANT;
    };
  }

  /** The type to which the branches of a UNION, CASE or VALUES list are converted. */
  public static SqlType common(SqlType left, SqlType right) {
    if (left.kind() == Kind.NULL || right.kind() == Kind.NULL) {
      return left.kind() == Kind.NULL ? right : left;
    }
    if (left.kind() == right.kind()) {
      int scale = Math.max(left.scale(), right.scale());
      return left.kind() == Kind.NUMBER
          ? exact(Math.max(left.wholeDigits(), right.wholeDigits()), scale)
          : new SqlType(left.kind(), Math.max(left.precision(), right.precision()), scale);
    }
    for (List<Kind> ladder : LADDERS) {
      if (ladder.contains(left.kind()) && ladder.contains(right.kind())) {
        SqlType winner = ladder.indexOf(left.kind()) > ladder.indexOf(right.kind()) ? left : right;
        return switch (winner.kind()) {
          case NUMBER -> common(winner, TEXT_AS_NUMBER);
          case TEXT -> SqlType.TEXT;
          default ->
              winner.hasTimeOfDay() ? new SqlType(winner.kind(), 0, MAX_FRACTION_DIGITS) : winner;
        };
      }
    }
    throw ErrorCode.COMPILATION.error(
        "Can not convert parameter of type [" + right + "] into expected type [" + left + "]");
  }

  /** The type of this kind that has the most room, for a value that is computed from itself. */
  public static SqlType widest(SqlType type) {
    return switch (type.kind()) {
      case NUMBER -> SqlType.number(SqlType.MAX_PRECISION, type.scale());
      case TEXT -> SqlType.TEXT;
      default -> type;
    };
  }

  /** A NUMBER with room for these digits before and after the point, as far as 38 digits go. */
  public static SqlType exact(int wholeDigits, int scale) {
    return SqlType.number(Math.clamp(wholeDigits + (long) scale, 1, SqlType.MAX_PRECISION), scale);
  }

  private static SqlType number(List<Integer> arguments) {
    int precision = arguments.isEmpty() ? SqlType.MAX_PRECISION : arguments.getFirst();
    int scale = arguments.size() < 2 ? 0 : arguments.get(1);
    return SqlType.number(
        within("number precision", precision, 1, SqlType.MAX_PRECISION),
        within("number scale", scale, 0, Math.min(precision, SqlType.MAX_PRECISION - 1)));
  }

  private static SqlType sized(SqlType plain, List<Integer> arguments) {
    return arguments.isEmpty()
        ? plain
        : new SqlType(
            plain.kind(),
            within("character length", arguments.getFirst(), 1, MAX_DECLARED_LENGTH),
            0);
  }

  private static SqlType timed(SqlType plain, List<Integer> arguments) {
    return arguments.isEmpty()
        ? plain
        : new SqlType(
            plain.kind(),
            0,
            within("timestamp scale", arguments.getFirst(), 0, MAX_FRACTION_DIGITS));
  }

  private static int within(String what, int value, int least, int most) {
    if (value < least || value > most) {
      throw ErrorCode.COMPILATION.error(
          "Invalid " + what + ": " + value + ". Must be between " + least + " and " + most + ".");
    }
    return value;
  }
}
