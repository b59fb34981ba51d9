package dev.freshet.query.bind.expression;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.Threshold;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Expr.Operator;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import dev.freshet.value.SqlType.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds, while a test is bound, the least and greatest values that it allows a column to have. */
final class Thresholds {
  /** Each gives its last argument, or an earlier time. */
  private static final Set<String> ROUNDING_DOWN = Set.of("DATE", "TO_DATE", "DATE_TRUNC");

  /** More than any two offsets from UTC differ by. */
  private static final Duration ANY_OFFSET = Duration.ofDays(2);

  private Thresholds() {}

  /** One expression that a test wants to be at least another. */
  private record Order(Expr greater, Expr less) {}

  /** The parts of a test whose values {@link #of} needs. */
  static List<Expr> comparedIn(Expr test) {
    return ordersIn(test).isEmpty() ? List.of() : Trees.children(test);
  }

  static List<Threshold> of(Expr test, Map<Expr, Conjunct.Side> parts, ExpressionBinder binder) {
    List<Threshold> found = new ArrayList<>();
    for (Order order : ordersIn(test)) {
      Conjunct.Side greater = parts.get(order.greater());
      Conjunct.Side less = parts.get(order.less());
      if (greater != null && less != null) {
        on(order.greater(), greater, less, true, binder).ifPresent(found::add);
        on(order.less(), less, greater, false, binder).ifPresent(found::add);
      }
    }
    return found;
  }

  private static List<Order> ordersIn(Expr test) {
    return switch (test) {
      case Expr.Between(Expr value, Expr low, Expr high, _) ->
          List.of(new Order(value, low), new Order(high, value));
      case Expr.Binary(Operator operator, Expr left, Expr right, _) ->
          switch (operator) {
            case GREATER, GREATER_OR_EQUAL -> List.of(new Order(left, right));
            case LESS, LESS_OR_EQUAL -> List.of(new Order(right, left));
            case EQUAL -> List.of(new Order(left, right), new Order(right, left));
            default -> List.of();
          };
      default -> List.of();
    };
  }

  private static Optional<Threshold> on(
      Expr written,
      Conjunct.Side side,
      Conjunct.Side limit,
      boolean isLeast,
      ExpressionBinder binder) {
    Expr core = written;
    while (roundsDown(core)) {
      core = Trees.children(core).getLast();
    }
    Field field =
        core instanceof Expr.Column column && column.name().computed() == null
            ? binder.scope().find(column.name().texts())
            : null;
    if (field == null
        || !side.usage().isWithin(field.slot(), field.slot() + 1)
        || !(field.type().isNumeric() || isTime(field.type()))) {
      return Optional.empty();
    }
    List<Operand> pair = Coercions.comparable(side.value(), limit.value());
    if (pair.getFirst().evaluator().equals(new Operand.Slot(field.slot()))
        && pair.getLast().type().kind() == field.type().kind()) {
      return Optional.of(new Threshold(field.slot(), isLeast, pair.getLast(), limit.usage()));
    }
    return isLeast
            && isTime(field.type())
            && isTime(side.value().type())
            && isTime(limit.value().type())
        ? Optional.of(
            new Threshold(
                field.slot(),
                true,
                safelyBefore(limit.value(), field.type(), side.value().type()),
                limit.usage()))
        : Optional.empty();
  }

  private static boolean roundsDown(Expr expr) {
    return switch (expr) {
      case Expr.Cast cast ->
          cast.type().name().startsWith("DATE") || cast.type().name().startsWith("TIMESTAMP");
      case Expr.Call call ->
          ROUNDING_DOWN.contains(call.function().toString())
              && call.arguments().size() == (call.function().last().equals("DATE_TRUNC") ? 2 : 1);
      default -> false;
    };
  }

  private static boolean isTime(SqlType type) {
    return type.isTimestamp() || type.kind() == Kind.DATE;
  }

  /**
   * A time of the column's type, below which no value can reach the limit once it is converted.
   * Conversions keep the order of times, except where an offset from UTC changes.
   */
  private static Operand safelyBefore(Operand limit, SqlType column, SqlType compared) {
    Operand instant = Coercions.cast(limit, SqlType.TIMESTAMP_LTZ);
    boolean hasOffsets =
        Stream.of(column, compared, limit.type())
            .anyMatch(type -> type.kind() == Kind.TIMESTAMP_TZ);
    return Coercions.cast(
        new Operand(
            SqlType.TIMESTAMP_LTZ,
            (row, environment) -> {
              if (!(instant.evaluate(row, environment) instanceof Instant time)) {
                return null;
              }
              Instant early = time.minus(ANY_OFFSET);
              ZoneOffsetTransition change = environment.zone().getRules().nextTransition(early);
              return hasOffsets
                      || (change != null && change.getInstant().isBefore(time.plus(ANY_OFFSET)))
                  ? early
                  : time.minusSeconds(1);
            }),
        column);
  }
}
