package dev.freshet.value;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.SqlType.Kind;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a session counts weeks, and how it reads and writes dates, times and bytes as text.
 *
 * @param weekStart from 1 for Monday, or 0 for Monday with the days numbered from Sunday
 * @param weeksStayInYear whether January 1 always starts the first week
 * @param centuryStart the earliest year that two digits can mean
 * @param timestampKind what the type TIMESTAMP stands for
 * @param inputs the only format that is read as each kind, where that is not AUTO
 * @param outputs the format of each kind, where that is not the usual one
 */
public record Conventions(
    int weekStart,
    boolean weeksStayInYear,
    int centuryStart,
    Kind timestampKind,
    Map<Kind, DateTimeFormat> inputs,
    Map<Kind, DateTimeFormat> outputs,
    Encoding binaryInput,
    Encoding binaryOutput) {

  /**
   * Those of a session that sets nothing. Code that runs for each row tests for this very object.
   */
  public static final Conventions DEFAULT =
      new Conventions(
          0, false, 1970, Kind.TIMESTAMP_NTZ, Map.of(), Map.of(), Encoding.HEX, Encoding.HEX);

  private static final int DAYS_THAT_CLAIM_A_WEEK = 4;

  /** Whether any conventions can change a cast. */
  public static boolean affect(SqlType from, SqlType to) {
    if (to.kind() == Kind.TEXT) {
      return from.isTemporal() || from.isSemiStructured() || from.kind() == Kind.BINARY;
    }
    return (from.kind() == Kind.TEXT || from.kind() == Kind.VARIANT)
        && (to.isTemporal() || to.kind() == Kind.BINARY);
  }

  public boolean areDefault() {
    return this == DEFAULT;
  }

  public WeekFields weeks() {
    return WeekFields.of(
        DayOfWeek.of(Math.max(weekStart, 1)), weeksStayInYear ? 1 : DAYS_THAT_CLAIM_A_WEEK);
  }

  /** As {@link Types#resolve}, with TIMESTAMP mapped. */
  public SqlType type(String name, List<Integer> arguments) {
    return Types.resolve(name.equals("TIMESTAMP") ? timestampKind.name() : name, arguments);
  }

  /** As {@link Casts#converter}, in these formats. */
  public Casts.Converter converter(SqlType from, SqlType to) {
    Casts.Converter usual = Casts.converter(from, to);
    if (areDefault() || !affect(from, to)) {
      return usual;
    } else if (to.kind() == Kind.TEXT) {
      Casts.Converter limited = Casts.converter(SqlType.TEXT, to);
      return (value, zone) ->
          value == JsonNull.INSTANCE ? null : limited.convert(text(value, from, zone), zone);
    }
    return (value, zone) ->
        value instanceof String text ? read(text, to, zone) : usual.convert(value, zone);
  }

  /** A value of a type as text. An array or an object is written as JSON. */
  public String text(Object value, SqlType type, ZoneId zone) {
    return switch (value) {
      case Bytes bytes -> binaryOutput.encode(bytes);
      case Temporal time when outputs.containsKey(Types.of(time).kind()) ->
          requireNonNull(outputs.get(Types.of(time).kind()))
              .format(
                  Timestamps.local(time, zone),
                  (type.isTemporal() ? type : Types.of(time)).scale());
      case VariantObject _, VariantArray _ -> json(value, zone);
      default -> Variants.text(value, zone);
    };
  }

  public String json(Object value, ZoneId zone) {
    return Json.write(value, scalar -> text(scalar, SqlType.VARIANT, zone));
  }

  private @Nullable Object read(String text, SqlType to, ZoneId zone) {
    if (to.kind() == Kind.BINARY) {
      return Casts.cast(binaryInput.decode(text), SqlType.BINARY, to, zone);
    }
    DateTimeFormat format = inputs.get(to.kind());
    try {
      return format == null
          ? Casts.cast(text, SqlType.TEXT, to, zone)
          : format.parse(text, to, zone, centuryStart);
    } catch (SqlException _) {
      throw DateTimeText.notRecognized(text, to);
    }
  }
}
