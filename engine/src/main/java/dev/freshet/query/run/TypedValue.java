package dev.freshet.query.run;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.value.Casts;
import dev.freshet.value.SqlType;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value of a variable or an argument. */
public record TypedValue(SqlType type, @Nullable Object value) {
  public static final TypedValue NULL = new TypedValue(SqlType.NULL, null);

  public static TypedValue text(@Nullable String text) {
    return new TypedValue(SqlType.TEXT, text);
  }

  public static TypedValue integer(@Nullable Long number) {
    return new TypedValue(SqlType.INTEGER, number);
  }

  public static boolean anyIsNull(List<TypedValue> values) {
    return values.stream().anyMatch(each -> each.value == null);
  }

  public TypedValue castTo(SqlType wanted, ZoneId zone) {
    return new TypedValue(wanted, Casts.cast(value, type, wanted, zone));
  }

  /** The cast as a session makes it, in its own formats. */
  public TypedValue castTo(SqlType wanted, Host host) {
    return new TypedValue(
        wanted,
        value == null
            ? null
            : host.conventions().converter(type, wanted).convert(value, host.zone()));
  }

  public @Nullable String asText(ZoneId zone) {
    return (String) castTo(SqlType.TEXT, zone).value;
  }

  /**
   * The value as a whole number. Fails if it is NULL or too large; the role says what it is for.
   */
  public long asLong(String role) {
    if (castTo(SqlType.INTEGER, ZoneOffset.UTC).value instanceof Long number) {
      return number;
    }
    throw ErrorCode.INVALID_VALUE.error(
        "Invalid value [" + value + "] for " + role + ": it needs a whole number.");
  }

  /** The value as epoch milliseconds. A time with no zone of its own is read in the one given. */
  public long asMillis(ZoneId zone) {
    if (castTo(SqlType.TIMESTAMP_LTZ, zone).value instanceof Instant instant) {
      return instant.toEpochMilli();
    }
    throw ErrorCode.INVALID_VALUE.error("A point in time cannot be NULL.");
  }
}
