package dev.freshet.query.function.declare;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.Conventions;
import dev.freshet.value.Timestamps;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalUnit;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;

/** The units and fields of dates and times. Weeks follow ISO 8601, unless conventions are given. */
public enum DatePart {
  YEAR("y yy yyy yyyy yr years yrs"),
  QUARTER("q qtr qtrs quarters"),
  MONTH("mm mon mons months"),
  WEEK("w wk weeks weekofyear woy wy"),
  DAY("d dd days dayofmonth"),
  HOUR("h hh hr hours hrs"),
  MINUTE("m mi min minutes mins"),
  SECOND("s sec seconds secs"),
  MILLISECOND("ms msec milliseconds"),
  MICROSECOND("us usec microseconds"),
  NANOSECOND("ns nsec nanosec nsecond nanoseconds nanosecs nseconds"),
  DAYOFWEEK("weekday dow dw"),
  DAYOFWEEKISO("dayofweek_iso weekday_iso dow_iso dw_iso"),
  DAYOFYEAR("yearday doy dy"),
  WEEKISO("week_iso weekofyeariso weekofyear_iso"),
  YEAROFWEEK(""),
  YEAROFWEEKISO(""),
  EPOCH_SECOND("epoch epoch_seconds"),
  EPOCH_MILLISECOND("epoch_milliseconds"),
  EPOCH_MICROSECOND("epoch_microseconds"),
  EPOCH_NANOSECOND("epoch_nanoseconds"),
  TIMEZONE_HOUR("tzh"),
  TIMEZONE_MINUTE("tzm");

  private final String synonyms;

  DatePart(String synonyms) {
    this.synonyms = synonyms;
  }

  public static DatePart named(String name) {
    String word = name.strip().toLowerCase(Locale.ROOT);
    for (DatePart part : values()) {
      if (part.name().equalsIgnoreCase(word)
          || (!word.isEmpty() && List.of(part.synonyms.split(" ")).contains(word))) {
        return part;
      }
    }
    throw invalid(name);
  }

  /** The part that an argument names, which has to be known when the call is bound. */
  public static DatePart of(Operand argument) {
    if (argument.constantValue() instanceof String name) {
      return named(name);
    }
    throw ErrorCode.COMPILATION.error(
        "Date/time component needs to be an identifier or a string literal.");
  }

  /** Whether this is a unit of less than a day. */
  public boolean isOfTime() {
    return unit().isTimeBased();
  }

  public TemporalUnit unit() {
    return switch (this) {
      case YEAR -> ChronoUnit.YEARS;
      case QUARTER -> IsoFields.QUARTER_YEARS;
      case MONTH -> ChronoUnit.MONTHS;
      case WEEK -> ChronoUnit.WEEKS;
      case DAY -> ChronoUnit.DAYS;
      case HOUR -> ChronoUnit.HOURS;
      case MINUTE -> ChronoUnit.MINUTES;
      case SECOND -> ChronoUnit.SECONDS;
      case MILLISECOND -> ChronoUnit.MILLIS;
      case MICROSECOND -> ChronoUnit.MICROS;
      case NANOSECOND -> ChronoUnit.NANOS;
      default -> throw invalid();
    };
  }

  public Number extract(Temporal value) {
    LocalDateTime wall = Timestamps.wallClock(value);
    return switch (this) {
      case YEAR -> wall.getYear();
      case QUARTER -> wall.get(IsoFields.QUARTER_OF_YEAR);
      case MONTH -> wall.getMonthValue();
      case WEEK, WEEKISO -> wall.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case DAY -> wall.getDayOfMonth();
      case HOUR -> wall.getHour();
      case MINUTE -> wall.getMinute();
      case SECOND -> wall.getSecond();
      case MILLISECOND, MICROSECOND -> throw invalid();
      case NANOSECOND -> wall.getNano();
      case DAYOFWEEK -> wall.getDayOfWeek().getValue() % 7;
      case DAYOFWEEKISO -> wall.getDayOfWeek().getValue();
      case DAYOFYEAR -> wall.getDayOfYear();
      case YEAROFWEEK, YEAROFWEEKISO -> wall.get(IsoFields.WEEK_BASED_YEAR);
      case EPOCH_SECOND -> epoch(value, 0);
      case EPOCH_MILLISECOND -> epoch(value, 3);
      case EPOCH_MICROSECOND -> epoch(value, 6);
      case EPOCH_NANOSECOND -> epoch(value, 9);
      case TIMEZONE_HOUR -> offsetMinutes(value) / 60;
      case TIMEZONE_MINUTE -> offsetMinutes(value) % 60;
    };
  }

  /** Whether WEEK_START or WEEK_OF_YEAR_POLICY changes this part. */
  public boolean followsSession() {
    return this == WEEK || this == DAYOFWEEK || this == YEAROFWEEK;
  }

  public Number extract(Temporal value, Conventions conventions) {
    WeekFields weeks = conventions.weeks();
    boolean byYear = conventions.weeksStayInYear();
    LocalDateTime wall = Timestamps.wallClock(value);
    return switch (this) {
      case WEEK -> wall.get(byYear ? weeks.weekOfYear() : weeks.weekOfWeekBasedYear());
      case YEAROFWEEK -> byYear ? wall.getYear() : wall.get(weeks.weekBasedYear());
      case DAYOFWEEK -> conventions.weekStart() == 0 ? extract(value) : wall.get(weeks.dayOfWeek());
      default -> extract(value);
    };
  }

  public Temporal truncate(Temporal value, Conventions conventions) {
    return this == WEEK
        ? DAY.truncate(value.with(conventions.weeks().dayOfWeek(), 1))
        : truncate(value);
  }

  /** The start of the unit in which a value lies. */
  public Temporal truncate(Temporal value) {
    LocalDateTime wall = Timestamps.wallClock(value);
    LocalDate date = wall.toLocalDate();
    LocalDateTime start =
        switch (this) {
          case YEAR -> date.withDayOfYear(1).atStartOfDay();
          case QUARTER -> date.with(IsoFields.DAY_OF_QUARTER, 1).atStartOfDay();
          case MONTH -> date.withDayOfMonth(1).atStartOfDay();
          case WEEK -> date.with(DayOfWeek.MONDAY).atStartOfDay();
          default -> wall.truncatedTo(unit());
        };
    return value.isSupported(ChronoField.OFFSET_SECONDS) ? value.with(start) : start;
  }

  /** Whether a TIME has this part. */
  boolean isOfTimeOfDay() {
    return compareTo(HOUR) >= 0 && compareTo(NANOSECOND) <= 0;
  }

  /** The error for a part that a function or a type does not have. */
  public SqlException invalid() {
    return invalid(name());
  }

  public static BigDecimal epoch(Temporal value, int scale) {
    Instant instant = Timestamps.instant(value, ZoneOffset.UTC);
    return BigDecimal.valueOf(instant.getEpochSecond())
        .add(BigDecimal.valueOf(instant.getNano(), 9))
        .movePointRight(scale)
        .setScale(0, RoundingMode.FLOOR);
  }

  private static int offsetMinutes(Temporal value) {
    return value.isSupported(ChronoField.OFFSET_SECONDS)
        ? value.get(ChronoField.OFFSET_SECONDS) / 60
        : 0;
  }

  private static SqlException invalid(String name) {
    return ErrorCode.COMPILATION.error(
        "['" + name + "'] is not a valid date/time component for this function.");
  }
}
