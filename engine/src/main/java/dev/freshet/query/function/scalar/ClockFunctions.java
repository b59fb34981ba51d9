package dev.freshet.query.function.scalar;

import static dev.freshet.query.function.declare.FunctionParameter.DATE;
import static dev.freshet.query.function.declare.FunctionParameter.ENVIRONMENT;
import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TIME;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.ConstantArguments;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.SqlType;
import dev.freshet.value.Timestamps;
import dev.freshet.value.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.stream.Stream;

/** Functions that make dates and times: from the virtual clock, or from their parts. */
public final class ClockFunctions {
  private static final FunctionParameter<Long> NANOSECONDS = INTEGER.orElse(0L);
  private static final List<FunctionParameter<?>> WALL_CLOCK_PARTS =
      List.of(INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, NANOSECONDS);

  public static final List<ScalarDeclaration> ALL =
      List.of(
          clock("CURRENT_TIMESTAMP([digits])", "When the statement started.", SqlType.TIMESTAMP_LTZ)
              .alias("LOCALTIMESTAMP", "GETDATE", "SYSTIMESTAMP"),
          clock("CURRENT_DATE()", "Today, in the session's time zone.", SqlType.DATE),
          clock(
                  "CURRENT_TIME([digits])",
                  "The time of day, in the session's time zone.",
                  SqlType.TIME)
              .alias("LOCALTIME"),
          scalar("SYSDATE()", "The wall clock in UTC.")
              .volatileResult()
              .form(
                  ReturnTypes.type(SqlType.TIMESTAMP_NTZ),
                  ENVIRONMENT,
                  environment -> environment.now().atOffset(ZoneOffset.UTC)),
          scalar(
                  "DATE_FROM_PARTS(year, month, day)",
                  "A date. Parts beyond their range carry over.")
              .alias("DATEFROMPARTS")
              .form(ReturnTypes.DATE, INTEGER, INTEGER, INTEGER, ClockFunctions::date),
          scalar(
                  "TIME_FROM_PARTS(hour, minute, second [, nanosecond])",
                  "A time of day. Parts beyond their range carry over.")
              .alias("TIMEFROMPARTS")
              .form(
                  ReturnTypes.type(SqlType.TIME),
                  INTEGER,
                  INTEGER,
                  INTEGER,
                  NANOSECONDS,
                  (hour, minute, second, nano) ->
                      LocalTime.MIDNIGHT.plus(time(hour, minute, second, nano))),
          scalar(
                  "TIMESTAMP_NTZ_FROM_PARTS(year_or_date, month_or_time [, day, hour, minute,"
                      + " second, nanosecond])",
                  "A wall clock, from six or seven numbers or from a date and a time.")
              .alias("TIMESTAMP_FROM_PARTS", "TIMESTAMPFROMPARTS", "TIMESTAMPNTZFROMPARTS")
              .form(ReturnTypes.type(SqlType.TIMESTAMP_NTZ), DATE, TIME, LocalDateTime::of)
              .form(
                  ReturnTypes.type(SqlType.TIMESTAMP_NTZ),
                  WALL_CLOCK_PARTS,
                  ClockFunctions::wallClock),
          scalar(
                  "TIMESTAMP_LTZ_FROM_PARTS(year, month, day, hour, minute, second [, nanosecond])",
                  "A moment, from its wall clock in the session's time zone.")
              .alias("TIMESTAMPLTZFROMPARTS")
              .form(
                  ReturnTypes.type(SqlType.TIMESTAMP_LTZ),
                  WALL_CLOCK_PARTS,
                  ClockFunctions::wallClock),
          scalar(
                  "TIMESTAMP_TZ_FROM_PARTS(year, month, day, hour, minute, second [, nanosecond,"
                      + " zone])",
                  "A moment with its offset, in a zone or else the session's.")
              .alias("TIMESTAMPTZFROMPARTS")
              .form(
                  ReturnTypes.type(SqlType.TIMESTAMP_TZ),
                  WALL_CLOCK_PARTS,
                  ClockFunctions::wallClock)
              .form(
                  ReturnTypes.type(SqlType.TIMESTAMP_TZ),
                  Stream.concat(WALL_CLOCK_PARTS.stream(), Stream.of(DateFunctions.ZONE)).toList(),
                  ClockFunctions::zoned));

  private ClockFunctions() {}

  private static ScalarDeclaration clock(String signature, String doc, SqlType finest) {
    ScalarDeclaration function = scalar(signature, doc).volatileResult();
    return function.binder(arguments -> {
      SqlType type =
          arguments.isEmpty()
              ? finest
              : Types.resolve(
                  finest.kind().name(),
                  List.of(ConstantArguments.integer(function.signature().name(), arguments, 0)));
      return new Operand(
          type,
          (_, environment) -> Timestamps.convert(environment.now(), type, environment.zone()));
    });
  }

  private static LocalDate date(long year, long month, long day) {
    return LocalDate.of(Math.toIntExact(year), 1, 1).plusMonths(month - 1).plusDays(day - 1);
  }

  private static Duration time(long hour, long minute, long second, long nanosecond) {
    return Duration.ofHours(hour).plusMinutes(minute).plusSeconds(second).plusNanos(nanosecond);
  }

  private static LocalDateTime wallClock(Object[] parts) {
    return date((Long) parts[0], (Long) parts[1], (Long) parts[2])
        .atStartOfDay()
        .plus(time((Long) parts[3], (Long) parts[4], (Long) parts[5], (Long) parts[6]));
  }

  private static Temporal zoned(Object[] parts) {
    return wallClock(parts).atZone((ZoneId) parts[WALL_CLOCK_PARTS.size()]);
  }
}
