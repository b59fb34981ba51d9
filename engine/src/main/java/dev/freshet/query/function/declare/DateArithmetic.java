package dev.freshet.query.function.declare;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.Conventions;
import dev.freshet.value.SqlType;
import dev.freshet.value.SqlType.Kind;
import dev.freshet.value.Timestamps;
import dev.freshet.value.Types;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Moves dates and times, and measures between them. */
public final class DateArithmetic {
  private static final Pattern INTERVAL_PART =
      Pattern.compile("\\s*([+-]?\\d{1,18})\\s*([A-Za-z]*)\\s*");

  private DateArithmetic() {}

  /** DATEADD. A date becomes a timestamp when the unit is less than a day. */
  public static Operand add(DatePart part, Operand amount, Operand value) {
    TemporalUnit unit = part.unit();
    Operand start =
        value.type().kind() == Kind.DATE && part.isOfTime()
            ? Coercions.cast(value, SqlType.TIMESTAMP_NTZ)
            : value;
    Overload form =
        Overload.of(
            arguments -> finest(arguments.get(1).type()),
            FunctionParameter.INTEGER,
            FunctionParameter.TEMPORAL,
            (units, time) -> time.plus(units, unit));
    Operand sum =
        start.type().kind() == Kind.TIME && !part.isOfTime()
            ? null
            : form.bind(List.of(amount, start));
    if (sum == null) {
      throw Signature.wrongTypes("DATEADD", List.of(amount, value));
    }
    return sum;
  }

  static Operand addInterval(Operand value, String interval, boolean subtract) {
    Operand sum = value;
    for (String text : interval.split(",", -1)) {
      Matcher match = INTERVAL_PART.matcher(text);
      if (!match.matches()) {
        throw SqlException.unsupported("the interval '" + interval + "'")
            .withHint("Write whole numbers and units, as in INTERVAL '1 day, 2 hours'.");
      }
      long amount = Long.parseLong(match.group(1)) * (subtract ? -1 : 1);
      DatePart part = match.group(2).isEmpty() ? DatePart.SECOND : DatePart.named(match.group(2));
      sum = add(part, Operand.constant(Types.of(amount), amount), sum);
    }
    return sum;
  }

  /** DATEDIFF, which counts the boundaries that are crossed and not the time that passes. */
  public static @Nullable Operand difference(DatePart part, List<Operand> ends) {
    boolean ofTimes = ends.stream().anyMatch(end -> end.type().kind() == Kind.TIME);
    if (!ofTimes
        && !ends.stream().map(Operand::type).allMatch(FunctionParameter.TEMPORAL.accepts())) {
      return null;
    }
    List<Operand> unified =
        Coercions.unify(
            ofTimes ? ends : ends.stream().map(FunctionParameter.TEMPORAL.coercion()).toList());
    requireTemporal("DATEDIFF", part, unified.getFirst().type());
    TemporalUnit unit = part.unit();
    Overload.Body count =
        values -> {
          Conventions conventions = FunctionParameter.CONVENTIONS.read(values[2]);
          Temporal start = part.truncate((Temporal) values[0], conventions);
          Temporal end = part.truncate((Temporal) values[1], conventions);
          return unit.isTimeBased()
              ? unit.between(start, end)
              : unit.between(Timestamps.wallClock(start), Timestamps.wallClock(end));
        };
    return new Overload(
            ReturnTypes.INTEGER,
            List.of(
                FunctionParameter.TEMPORAL,
                FunctionParameter.TEMPORAL,
                FunctionParameter.CONVENTIONS),
            count)
        .bind(unified);
  }

  public static @Nullable Operand truncate(Operand partName, Operand value) {
    DatePart part = DatePart.of(partName);
    requireTemporal("DATE_TRUNC", part, value.type());
    Overload form =
        part.followsSession()
            ? Overload.of(
                ReturnTypes.typeOfArgument(0),
                FunctionParameter.TEMPORAL,
                FunctionParameter.CONVENTIONS,
                part::truncate)
            : Overload.of(
                ReturnTypes.typeOfArgument(0),
                FunctionParameter.TEMPORAL,
                time -> part.truncate(time));
    return form.bind(List.of(value));
  }

  /** TIME_SLICE. */
  public static Temporal slice(
      Temporal value, long length, DatePart part, String edge, Conventions conventions) {
    boolean isEnd = edge.equalsIgnoreCase("END");
    if (length < 1 || !(isEnd || edge.equalsIgnoreCase("START"))) {
      throw ErrorCode.COMPILATION.error("TIME_SLICE needs a positive length, and 'START' or 'END'");
    }
    Temporal origin = part.truncate(LocalDate.EPOCH, conventions);
    long units =
        part.unit().between(origin, part.truncate(Timestamps.wallClock(value), conventions));
    return origin.plus((Math.floorDiv(units, length) + (isEnd ? 1 : 0)) * length, part.unit());
  }

  /** For the functions that cast nothing implicitly, not even text. */
  public static void requireTemporal(String function, DatePart part, SqlType type) {
    if (!type.isTemporal() && type.kind() != Kind.NULL) {
      throw ErrorCode.COMPILATION
          .error("Function " + function + " does not support " + type + " argument type")
          .withHint("Cast the argument, as in value::TIMESTAMP.");
    }
    if (type.kind() == Kind.TIME && !part.isOfTimeOfDay()) {
      throw part.invalid();
    }
  }

  private static SqlType finest(SqlType type) {
    return type.hasTimeOfDay() ? new SqlType(type.kind(), 0, SqlType.TIME.scale()) : type;
  }
}
