package dev.freshet.query.function.aggregate;

import static java.util.Objects.requireNonNull;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.BoundWindow;
import dev.freshet.query.function.declare.DatePart;
import dev.freshet.query.function.declare.OrderedPartition;
import dev.freshet.query.function.declare.Signature;
import dev.freshet.value.Casts;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The window functions that fill the gaps of a series. */
final class Interpolation {
  private Interpolation() {}

  static BoundWindow fill(Operand value, boolean forwards) {
    return new BoundWindow(
        value.type(),
        List.of(value),
        rows -> {
          int[] nearest = nearestKnown(rows, forwards);
          return WindowFunctions.eachRow(
              rows, (_, row) -> nearest[row] < 0 ? null : rows.argument(nearest[row], 0));
        });
  }

  /** The arguments are the value, and what the window is ordered by. */
  static BoundWindow linear(List<Operand> arguments) {
    SqlType type = arguments.getFirst().type();
    SqlType order = arguments.getLast().type();
    if (!type.isNumeric() || !(order.isNumeric() || order.isTemporal())) {
      throw Signature.wrongTypes("INTERPOLATE_LINEAR", arguments);
    }
    return new BoundWindow(
        type,
        arguments,
        rows -> {
          int[] before = nearestKnown(rows, true);
          int[] after = nearestKnown(rows, false);
          return WindowFunctions.eachRow(
              rows,
              (_, row) ->
                  before[row] == row
                      ? rows.argument(row, 0)
                      : Casts.cast(
                          between(rows, before[row], row, after[row]),
                          SqlType.FLOAT,
                          type,
                          ZoneOffset.UTC));
        });
  }

  /** For each row, the nearest one up to it that has a value, or -1. */
  private static int[] nearestKnown(OrderedPartition rows, boolean forwards) {
    int[] nearest = new int[rows.size()];
    int known = -1;
    for (int step = 0; step < nearest.length; step++) {
      int row = forwards ? step : nearest.length - 1 - step;
      known = rows.argument(row, 0) == null ? known : row;
      nearest[row] = known;
    }
    return nearest;
  }

  private static @Nullable Double between(OrderedPartition rows, int before, int row, int after) {
    if (before < 0 || after < 0) {
      return null;
    }
    BigDecimal start = placeOf(rows, before);
    BigDecimal here = placeOf(rows, row);
    BigDecimal end = placeOf(rows, after);
    if (start == null || here == null || end == null) {
      return null;
    }
    double share =
        start.compareTo(end) == 0
            ? 0
            : here.subtract(start).doubleValue() / end.subtract(start).doubleValue();
    double from = ((Number) requireNonNull(rows.argument(before, 0))).doubleValue();
    return from + share * (((Number) requireNonNull(rows.argument(after, 0))).doubleValue() - from);
  }

  private static @Nullable BigDecimal placeOf(OrderedPartition rows, int row) {
    return switch (rows.argument(row, 1)) {
      case Number number -> Numbers.decimal(number);
      case Temporal time -> DatePart.epoch(time, 9);
      case null, default -> null;
    };
  }
}
