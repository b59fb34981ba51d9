package dev.freshet.query.function.scalar;

import static dev.freshet.query.function.declare.FunctionParameter.DATE;
import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TEMPORAL;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.DateArithmetic;
import dev.freshet.query.function.declare.DatePart;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.Overload;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.Conventions;
import dev.freshet.value.DateTimeFormat;
import dev.freshet.value.SqlType;
import dev.freshet.value.Timestamps;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that take dates and times apart, move them and compare them. */
public final class DateFunctions {
  static final FunctionParameter<ZoneId> ZONE = TEXT.compiled(ZoneId.class, DateFunctions::zone);

  private static final FunctionParameter<DatePart> PART =
      TEXT.compiled(DatePart.class, DatePart::named);
  private static final FunctionParameter<DatePart> MONTH_BY_DEFAULT = PART.orElse("month");
  private static final FunctionParameter<DayOfWeek> WEEKDAY =
      TEXT.compiled(DayOfWeek.class, DateFunctions::weekday);
  private static final FunctionParameter<LocalDateTime> WALL_CLOCK =
      FunctionParameter.castTo(SqlType.TIMESTAMP_NTZ, LocalDateTime.class);
  private static final FunctionParameter<OffsetDateTime> MOMENT =
      FunctionParameter.castTo(SqlType.TIMESTAMP_TZ, OffsetDateTime.class);

  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar(
                  "DATEADD(part, amount, value)",
                  "A date or time moved by some units. Months stop at the month's end.")
              .alias("TIMEADD", "TIMESTAMPADD")
              .datePartAt(0)
              .binder(arguments ->
                  DateArithmetic.add(
                      DatePart.of(arguments.get(0)), arguments.get(1), arguments.get(2))),
          scalar(
                  "DATEDIFF(part, from, to)",
                  "The number of the unit's boundaries between two dates or times.")
              .alias("TIMEDIFF", "TIMESTAMPDIFF")
              .datePartAt(0)
              .binder(arguments ->
                  DateArithmetic.difference(
                      DatePart.of(arguments.get(0)), arguments.subList(1, 3))),
          scalar("DATE_TRUNC(part, value)", "The start of the unit in which a date or time lies.")
              .datePartAt(0)
              .binder(arguments -> DateArithmetic.truncate(arguments.get(0), arguments.get(1))),
          scalar(
                  "DATE_PART(part, value)",
                  "One field of a date or time, such as its hour or epoch_second.")
              .alias("EXTRACT")
              .datePartAt(0)
              .binder(arguments -> extract(DatePart.of(arguments.get(0)), arguments.get(1))),
          field("YEAR(date)", "The year.", DatePart.YEAR),
          field("QUARTER(date)", "The quarter, from 1 to 4.", DatePart.QUARTER),
          field("MONTH(date)", "The month, from 1 to 12.", DatePart.MONTH),
          field(
                  "WEEK(date)",
                  "The week of the year, by WEEK_START and WEEK_OF_YEAR_POLICY.",
                  DatePart.WEEK)
              .alias("WEEKOFYEAR"),
          field("WEEKISO(date)", "The ISO week of the year.", DatePart.WEEKISO),
          field(
              "YEAROFWEEK(date)",
              "The year to which the date's week belongs.",
              DatePart.YEAROFWEEK),
          field(
              "YEAROFWEEKISO(date)",
              "The year to which the date's ISO week belongs.",
              DatePart.YEAROFWEEKISO),
          field("DAY(date)", "The day of the month.", DatePart.DAY).alias("DAYOFMONTH"),
          field(
              "DAYOFWEEK(date)",
              "The day of the week, from 0 for Sunday, or from 1 for the day of WEEK_START.",
              DatePart.DAYOFWEEK),
          field(
              "DAYOFWEEKISO(date)",
              "The day of the week, from 1 for Monday.",
              DatePart.DAYOFWEEKISO),
          field("DAYOFYEAR(date)", "The day of the year, from 1.", DatePart.DAYOFYEAR),
          field("HOUR(time)", "The hour, from 0 to 23.", DatePart.HOUR),
          field("MINUTE(time)", "The minute of the hour.", DatePart.MINUTE),
          field("SECOND(time)", "The second of the minute.", DatePart.SECOND),
          scalar("DAYNAME(date)", "The first three letters of the weekday.")
              .form(ReturnTypes.type(SqlType.text(3)), DATE, DateTimeFormat.of("DY")::format),
          scalar("MONTHNAME(date)", "The first three letters of the month.")
              .form(ReturnTypes.type(SqlType.text(3)), DATE, DateTimeFormat.of("MON")::format),
          scalar(
                  "LAST_DAY(date [, part])",
                  "The last day of the month, or of the year, quarter or week.")
              .datePartAt(1)
              .form(
                  ReturnTypes.DATE,
                  DATE,
                  MONTH_BY_DEFAULT,
                  FunctionParameter.CONVENTIONS,
                  DateFunctions::lastDay),
          scalar("NEXT_DAY(date, weekday)", "The first later date that falls on a weekday.")
              .form(
                  ReturnTypes.DATE,
                  DATE,
                  WEEKDAY,
                  (date, weekday) -> date.with(TemporalAdjusters.next(weekday))),
          scalar("PREVIOUS_DAY(date, weekday)", "The last earlier date that falls on a weekday.")
              .form(
                  ReturnTypes.DATE,
                  DATE,
                  WEEKDAY,
                  (date, weekday) -> date.with(TemporalAdjusters.previous(weekday))),
          scalar(
                  "ADD_MONTHS(date, months)",
                  "A date some months on. The last day of a month stays the last.")
              .form(ReturnTypes.typeOfArgument(0), TEMPORAL, INTEGER, DateFunctions::addMonths),
          scalar(
                  "MONTHS_BETWEEN(later, earlier)",
                  "The months between two dates, with a day as 1/31 of one.")
              .form(
                  ReturnTypes.type(SqlType.number(27, 6)),
                  WALL_CLOCK,
                  WALL_CLOCK,
                  DateFunctions::monthsBetween),
          scalar(
                  "TIME_SLICE(value, length, part [, edge])",
                  "The 'START' or 'END' of the slice that holds a value, with slices counted from"
                      + " 1970.")
              .form(
                  ReturnTypes.typeOfArgument(0),
                  TEMPORAL,
                  INTEGER,
                  PART,
                  TEXT.orElse("START"),
                  FunctionParameter.CONVENTIONS,
                  DateArithmetic::slice),
          scalar(
                  "CONVERT_TIMEZONE(zone, timestamp_or_zone [, timestamp])",
                  "A moment in another zone, or with two zones a wall clock moved from the first to"
                      + " the second.")
              .form(
                  ReturnTypes.type(SqlType.TIMESTAMP_TZ),
                  ZONE,
                  MOMENT,
                  (zone, moment) -> moment.atZoneSameInstant(zone))
              .form(
                  ReturnTypes.type(SqlType.TIMESTAMP_NTZ),
                  ZONE,
                  ZONE,
                  WALL_CLOCK,
                  (from, to, wall) -> wall.atZone(from).withZoneSameInstant(to)));

  private DateFunctions() {}

  private static ScalarDeclaration field(String signature, String doc, DatePart part) {
    return scalar(signature, doc).binder(arguments -> extract(part, arguments.getFirst()));
  }

  private static @Nullable Operand extract(DatePart part, Operand value) {
    DateArithmetic.requireTemporal("EXTRACT", part, value.type());
    SqlType type = part == DatePart.EPOCH_NANOSECOND ? SqlType.INTEGER : SqlType.number(18, 0);
    Overload form =
        part.followsSession()
            ? Overload.of(
                ReturnTypes.type(type), TEMPORAL, FunctionParameter.CONVENTIONS, part::extract)
            : Overload.of(ReturnTypes.type(type), TEMPORAL, time -> part.extract(time));
    return form.bind(List.of(value));
  }

  private static Temporal lastDay(LocalDate date, DatePart part, Conventions conventions) {
    if (part.isOfTime() || part == DatePart.DAY) {
      throw part.invalid();
    }
    return part.truncate(date, conventions).plus(1, part.unit()).minus(1, ChronoUnit.DAYS);
  }

  private static Temporal addMonths(Temporal value, long months) {
    Temporal moved = value.plus(months, ChronoUnit.MONTHS);
    return isMonthEnd(Timestamps.wallClock(value))
        ? moved.with(TemporalAdjusters.lastDayOfMonth())
        : moved;
  }

  private static Number monthsBetween(LocalDateTime later, LocalDateTime earlier) {
    long months = YearMonth.from(earlier).until(YearMonth.from(later), ChronoUnit.MONTHS);
    int days = later.getDayOfMonth() - earlier.getDayOfMonth();
    if (days == 0 || (isMonthEnd(later) && isMonthEnd(earlier))) {
      return months;
    }
    Duration rest = Duration.between(earlier.toLocalTime(), later.toLocalTime()).plusDays(days);
    return months + (double) rest.toSeconds() / Duration.ofDays(31).toSeconds();
  }

  private static boolean isMonthEnd(LocalDateTime time) {
    return time.getDayOfMonth() == time.toLocalDate().lengthOfMonth();
  }

  private static DayOfWeek weekday(String name) {
    return Arrays.stream(DayOfWeek.values())
        .filter(day -> day.name().regionMatches(true, 0, name.stripLeading(), 0, 2))
        .findFirst()
        .orElseThrow(
            () -> ErrorCode.BAD_DATE.error("Day of week '" + name + "' is not recognized"));
  }

  private static ZoneId zone(String name) {
    return Timestamps.zone(name)
        .orElseThrow(() -> ErrorCode.BAD_TIMESTAMP.error("Unknown timezone: '" + name + "'"));
  }
}
