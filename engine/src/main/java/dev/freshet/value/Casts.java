package dev.freshet.value;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.SqlType.Kind;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Conversions between types, as {@code CAST} makes them. */
public final class Casts {
  /** A cast whose types are settled. Only JSON's null converts to SQL NULL. */
  @FunctionalInterface
  public interface Converter {
    @Nullable Object convert(Object value, ZoneId zone);
  }

  private Casts() {}

  public static @Nullable Object cast(
      @Nullable Object value, SqlType from, SqlType to, ZoneId zone) {
    return value == null ? null : converter(from, to).convert(value, zone);
  }

  /** Whether every value of one type is, unchanged, a value of the other. */
  public static boolean changesNothing(SqlType from, SqlType to) {
    if (from.kind() != to.kind()) {
      boolean keepsItsForm = from.kind() != Kind.NUMBER || from.scale() == 0;
      return from.kind() == Kind.NULL || (to.kind() == Kind.VARIANT && keepsItsForm);
    }
    boolean scaleFits =
        from.hasTimeOfDay() ? from.scale() <= to.scale() : from.scale() == to.scale();
    return scaleFits && from.precision() <= to.precision();
  }

  /** Whether the session's time zone can change the result. */
  public static boolean needsZone(SqlType from, SqlType to) {
    return from.isSemiStructured()
        || from.kind() == Kind.TIMESTAMP_LTZ
        || to.kind() == Kind.TIMESTAMP_LTZ
        || to.kind() == Kind.TIMESTAMP_TZ;
  }

  /** Whether an explicit cast exists. */
  public static boolean exists(SqlType from, SqlType to) {
    Kind source = from.kind();
    if (source == to.kind() || source == Kind.NULL || source == Kind.VARIANT) {
      return true;
    }
    return switch (to.kind()) {
      case TEXT, VARIANT, ARRAY -> true;
      case NULL, OBJECT -> false;
      case BOOLEAN, NUMBER, FLOAT ->
          source == Kind.TEXT || source == Kind.BOOLEAN || from.isNumeric();
      case BINARY -> source == Kind.TEXT;
      case DATE, TIME -> source == Kind.TEXT || from.isTimestamp();
      case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
          source == Kind.TEXT || source == Kind.DATE || source == Kind.NUMBER || from.isTimestamp();
    };
  }

  /** The conversion from one type to another. Fails if there is none. */
  public static Converter converter(SqlType from, SqlType to) {
    if (changesNothing(from, to)) {
      return (value, _) -> value;
    }
    if (!exists(from, to)) {
      throw ErrorCode.COMPILATION.error("invalid type [" + from + "] for a cast to " + to);
    }
    if (from.kind() == Kind.VARIANT) {
      return fromVariant(to);
    }
    return switch (to.kind()) {
      case NULL, OBJECT, VARIANT -> (value, _) -> Variants.wrap(value);
      case ARRAY -> (value, _) -> VariantArray.of(List.of(value));
      case BOOLEAN -> (value, _) -> truth(value);
      case NUMBER -> (value, _) -> number(value, to);
      case FLOAT -> (value, _) -> real(value);
      case TEXT -> (value, zone) -> limited(Variants.text(value, zone), to);
      case BINARY -> (value, _) -> binary(value, to);
      case DATE, TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
          (value, zone) -> Timestamps.convert(temporal(value, to), to, zone);
    };
  }

  /** A scalar value cast to VARCHAR. */
  public static String text(Object value, ZoneId zone) {
    return switch (value) {
      case String text -> text;
      case BigDecimal decimal -> decimal.toPlainString();
      case Double real -> Numbers.floatText(real);
      case Temporal time -> DateTimeFormat.defaultFor(time).format(Timestamps.local(time, zone));
      default -> value.toString();
    };
  }

  private static Converter fromVariant(SqlType to) {
    Converter fromText = exists(SqlType.TEXT, to) ? converter(SqlType.TEXT, to) : null;
    return (value, zone) -> {
      if (value == JsonNull.INSTANCE) {
        return null;
      }
      if (value instanceof Double && to.kind() == Kind.FLOAT) {
        return value;
      }
      if (to.kind() == Kind.TEXT) {
        return limited(Variants.text(value, zone), to);
      }
      if (value instanceof Number number && to.kind() == Kind.NUMBER) {
        return Numbers.fit(number, to);
      }
      if (value instanceof Number seconds && to.kind() == Kind.TIMESTAMP_NTZ) {
        // Unlike a plain number, it is shown on the session's clock.
        return Timestamps.convert(temporal(seconds, SqlType.TIMESTAMP_LTZ), to, zone);
      }
      try {
        return (value instanceof String && fromText != null
                ? fromText
                : converter(Types.of(value), to))
            .convert(value, zone);
      } catch (SqlException e) {
        String target =
            switch (to.kind()) {
              case NUMBER -> "FIXED";
              case FLOAT -> "REAL";
              default -> to.kind().name();
            };
        throw ErrorCode.BAD_VARIANT_CAST.error(
            "Failed to cast variant value " + Json.write(value, zone) + " to " + target);
      }
    };
  }

  private static boolean truth(Object value) {
    if (value instanceof Number number) {
      return number.doubleValue() != 0;
    }
    return switch (((String) value).strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "on", "1" -> true;
      case "false", "f", "no", "n", "off", "0" -> false;
      default ->
          throw ErrorCode.BAD_BOOLEAN.error("Boolean value '" + value + "' is not recognized");
    };
  }

  private static Number number(Object value, SqlType to) {
    if (value instanceof String text) {
      Number parsed = Numbers.parse(text);
      try {
        return Numbers.fit(parsed, to);
      } catch (SqlException tooLarge) {
        throw Numbers.outOfRange(text);
      }
    }
    return Numbers.fit(
        value instanceof Boolean truth ? Long.valueOf(truth ? 1 : 0) : (Number) value, to);
  }

  private static double real(Object value) {
    return switch (value) {
      case String text -> Numbers.parseFloat(text);
      case Boolean truth -> truth ? 1 : 0;
      default -> ((Number) value).doubleValue();
    };
  }

  private static String limited(String text, SqlType to) {
    if (text.length() > to.precision() && text.codePointCount(0, text.length()) > to.precision()) {
      throw ErrorCode.TEXT_TOO_LONG.error(
          "String '" + text + "' is too long and would be truncated");
    }
    return text;
  }

  private static Bytes binary(Object value, SqlType to) {
    Bytes bytes = value instanceof String text ? Bytes.fromHex(text) : (Bytes) value;
    if (bytes.length() > to.precision()) {
      throw ErrorCode.TEXT_TOO_LONG.error(
          "Binary value '" + bytes + "' is too long and would be truncated");
    }
    return bytes;
  }

  private static Temporal temporal(Object value, SqlType to) {
    return switch (value) {
      case String text -> DateTimeText.parse(text, to);
      case Number seconds -> Timestamps.fromEpoch(Numbers.decimal(seconds), 0, to);
      default -> (Temporal) value;
    };
  }
}
