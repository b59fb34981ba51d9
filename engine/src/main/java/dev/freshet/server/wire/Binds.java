package dev.freshet.server.wire;

import com.google.common.base.Ascii;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.TypedValue;
import dev.freshet.value.Bytes;
import dev.freshet.value.Json;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Timestamps;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** Reads the values that a client binds to placeholders. */
final class Binds {
  private static final int MILLI_DIGITS = 3;
  private static final int NANO_DIGITS = 9;
  private static final int LONGEST_NUMBER = 200;

  private Binds() {}

  /** One list of values for each row of a batch, or else a single list. */
  static List<List<TypedValue>> read(JsonNode bindings) {
    JsonNode first = bindings.path("1").path("value");
    List<List<TypedValue>> rows = new ArrayList<>();
    for (int row = 0; row < (first.isArray() ? Math.max(1, first.size()) : 1); row++) {
      rows.add(new ArrayList<>(bindings.size()));
    }
    for (int position = 1; position <= bindings.size(); position++) {
      JsonNode binding = bindings.path(String.valueOf(position));
      JsonNode value = binding.path("value");
      if (!binding.isObject()) {
        throw new SqlException("002049", "42601", "Bind variable :" + position + " not set.");
      } else if (value.isArray() != first.isArray()
          || (value.isArray() && value.size() != rows.size())) {
        throw ErrorCode.COMPILATION.error(
            "The batch has another number of values for bind variable "
                + position
                + " than for the first.");
      }
      String type = binding.path("type").asString("TEXT").toUpperCase(Locale.ROOT);
      for (int row = 0; row < rows.size(); row++) {
        rows.get(row).add(value(type, value.isArray() ? value.get(row) : value));
      }
    }
    return rows;
  }

  private static TypedValue value(String type, JsonNode value) {
    if (value.isNull() || value.isMissingNode()) {
      return TypedValue.NULL;
    } else if (!value.isValueNode()) {
      throw SqlException.unsupported("a bound value of a structured type");
    }
    String text = value.asString();
    try {
      return switch (type) {
        case "TEXT", "ANY" -> TypedValue.text(text);
        case "FIXED" -> fixed(text);
        case "REAL" -> cast(text.replace("Infinity", "inf"), SqlType.FLOAT);
        case "BOOLEAN" -> cast(text, SqlType.BOOLEAN);
        case "BINARY" -> new TypedValue(SqlType.BINARY, Bytes.fromHex(text));
        case "DATE" -> sinceEpoch(text, MILLI_DIGITS, SqlType.DATE);
        case "TIME" -> sinceEpoch(text, NANO_DIGITS, SqlType.TIME);
        case "TIMESTAMP_NTZ", "TIMESTAMP" -> sinceEpoch(text, NANO_DIGITS, SqlType.TIMESTAMP_NTZ);
        case "TIMESTAMP_LTZ" -> sinceEpoch(text, NANO_DIGITS, SqlType.TIMESTAMP_LTZ);
        case "TIMESTAMP_TZ" -> withOffset(text);
        case "VARIANT", "OBJECT", "ARRAY" -> new TypedValue(SqlType.VARIANT, Json.parse(text));
        default -> throw SqlException.unsupported("a bound value of the type " + type);
      };
    } catch (NumberFormatException | DateTimeException | ArithmeticException _) {
      throw ErrorCode.INVALID_VALUE.error(
          "Invalid bind value ("
              + Ascii.truncate(text, LONGEST_NUMBER, "...")
              + ") for type ("
              + type
              + ").");
    }
  }

  private static TypedValue cast(String text, SqlType type) {
    return TypedValue.text(text).castTo(type, ZoneOffset.UTC);
  }

  private static TypedValue fixed(String text) {
    int scale =
        Math.clamp(Numbers.decimal(Numbers.parse(text)).scale(), 0, SqlType.MAX_PRECISION - 1);
    return cast(text, SqlType.number(SqlType.MAX_PRECISION, scale));
  }

  /** Some drivers send a date or a time as text under its own type. */
  private static TypedValue sinceEpoch(String text, int digits, SqlType type) {
    if (text.length() > LONGEST_NUMBER || !text.matches("-?\\d+")) {
      return cast(text, type);
    }
    return new TypedValue(
        type,
        Timestamps.convert(
            Timestamps.fromEpoch(new BigDecimal(text), digits, type), type, ZoneOffset.UTC));
  }

  private static TypedValue withOffset(String text) {
    if (!text.matches("-?\\d+ \\d{1,4}")) {
      return cast(text, SqlType.TIMESTAMP_TZ);
    }
    int space = text.indexOf(' ');
    ZoneOffset offset =
        ZoneOffset.ofTotalSeconds(
            60 * (Integer.parseInt(text.substring(space + 1)) - Cells.OFFSET_BIAS));
    return sinceEpoch(text.substring(0, space), NANO_DIGITS, SqlType.TIMESTAMP_LTZ)
        .castTo(SqlType.TIMESTAMP_TZ, offset);
  }
}
