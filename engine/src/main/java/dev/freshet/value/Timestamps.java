package dev.freshet.value;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.value.SqlType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalQueries;
import java.time.zone.ZoneRulesProvider;
import java.util.Map;
import java.util.Optional;

/** Moves between dates, times and the three kinds of timestamp. */
public final class Timestamps {
  private static final int NANO_DIGITS = 9;

  /** The IANA names that Java lacks. */
  private static final Map<String, String> FIXED_ZONES =
      Map.of("EST", "Etc/GMT+5", "MST", "Etc/GMT+7", "HST", "Etc/GMT+10");

  private Timestamps() {}

  /** A value whose fields can be read: a TIMESTAMP_LTZ is placed in the session's zone. */
  public static Temporal local(Temporal value, ZoneId zone) {
    return value instanceof Instant instant ? instant.atZone(zone) : value;
  }

  /** The wall clock of a {@link #local} value. A date is at midnight, and a time is in 1970. */
  public static LocalDateTime wallClock(Temporal value) {
    return value instanceof LocalDateTime wall
        ? wall
        : LocalDateTime.of(
            requireNonNullElse(value.query(TemporalQueries.localDate()), LocalDate.EPOCH),
            requireNonNullElse(value.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
  }

  /** The instant of a value. One without an offset is read as a wall clock in the zone. */
  public static Instant instant(Temporal value, ZoneId zone) {
    return value.isSupported(ChronoField.INSTANT_SECONDS)
        ? Instant.from(value)
        : wallClock(value).atZone(zone).toInstant();
  }

  /** A value as a date, time or timestamp type holds it. */
  public static Temporal convert(Temporal value, SqlType to, ZoneId zone) {
    Temporal converted =
        switch (to.kind()) {
          case DATE -> wallClock(local(value, zone)).toLocalDate();
          case TIME -> wallClock(local(value, zone)).toLocalTime();
          case TIMESTAMP_LTZ -> instant(value, zone);
          case TIMESTAMP_TZ ->
              value.isSupported(ChronoField.OFFSET_SECONDS)
                  ? OffsetDateTime.from(value)
                  : instant(value, zone).atZone(zone).toOffsetDateTime();
          default -> wallClock(local(value, zone));
        };
    if (to.kind() == Kind.DATE || to.scale() == NANO_DIGITS) {
      return converted;
    }
    long nanos = converted.getLong(ChronoField.NANO_OF_SECOND);
    return converted.with(
        ChronoField.NANO_OF_SECOND, nanos - nanos % Math.powExact(10L, NANO_DIGITS - to.scale()));
  }

  /**
   * A count of seconds (scale 0), milliseconds (3) and so on since 1970, ready to {@link #convert}.
   */
  public static Temporal fromEpoch(BigDecimal count, int scale, SqlType to) {
    BigDecimal seconds = count.movePointLeft(scale);
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    try {
      long nanos = seconds.subtract(whole).movePointRight(NANO_DIGITS).longValue();
      Instant instant = Instant.ofEpochSecond(whole.longValueExact(), nanos);
      LocalDateTime inUtc = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      return to.kind() == Kind.TIMESTAMP_LTZ || to.kind() == Kind.TIMESTAMP_TZ ? instant : inUtc;
    } catch (ArithmeticException | DateTimeException e) {
      throw DateTimeText.notRecognized(count.toPlainString(), to);
    }
  }

  /** The zone of an IANA name. Offsets and most abbreviations are no such names. */
  public static Optional<ZoneId> zone(String name) {
    if (FIXED_ZONES.containsKey(name)) {
      return Optional.of(ZoneId.of(FIXED_ZONES.get(name)));
    }
    try {
      return Optional.of(ZoneId.of(name))
          .filter(_ -> ZoneRulesProvider.getAvailableZoneIds().contains(name));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
