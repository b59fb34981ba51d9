package dev.freshet.query.function.aggregate;

import static dev.freshet.query.function.declare.WindowDeclaration.window;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Arithmetic;
import dev.freshet.query.function.declare.BoundWindow;
import dev.freshet.query.function.declare.ConstantArguments;
import dev.freshet.query.function.declare.OrderedPartition;
import dev.freshet.query.function.declare.Signature;
import dev.freshet.query.function.declare.WindowDeclaration;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions of a row's place in its partition, and of its neighbours. */
public final class WindowFunctions {
  private static final SqlType RANK = SqlType.number(18, 0);

  interface RowValue {
    @Nullable Object of(OrderedPartition partition, int row);
  }

  public static final List<WindowDeclaration> ALL =
      List.of(
          window(
              "ROW_NUMBER()",
              "The row's place in its partition, from 1.",
              byRow(RANK, (_, row) -> row + 1L)),
          window(
              "RANK()",
              "The row's rank. Ties share one, and leave a gap.",
              byRow(RANK, (rows, row) -> rows.peerStart(row) + 1L)),
          window(
              "DENSE_RANK()",
              "The row's rank. Ties share one, and leave no gap.",
              (arguments, _) -> counter(arguments, (rows, row) -> rows.peerStart(row) == row)),
          window(
              "PERCENT_RANK()",
              "The row's rank on a scale from 0 to 1.",
              byRow(
                  SqlType.FLOAT,
                  (rows, row) -> rows.peerStart(row) / Math.max(rows.size() - 1.0, 1))),
          window(
              "CUME_DIST()",
              "The share of rows that come before this one or tie with it.",
              byRow(SqlType.FLOAT, (rows, row) -> rows.peerEnd(row) / (double) rows.size())),
          window(
              "NTILE(buckets)",
              "The row's bucket, when the partition is cut into even ones.",
              (arguments, _) -> ntile(arguments)),
          window(
              "LAG(value [, offset, default])",
              "The value of an earlier row.",
              (arguments, ignoreNulls) -> neighbour("LAG", arguments, -1, ignoreNulls)),
          window(
              "LEAD(value [, offset, default])",
              "The value of a later row.",
              (arguments, ignoreNulls) -> neighbour("LEAD", arguments, 1, ignoreNulls)),
          window(
              "FIRST_VALUE(value)",
              "The first value in the frame.",
              (arguments, ignoreNulls) -> inFrame(arguments.getFirst(), 1, ignoreNulls)),
          window(
              "LAST_VALUE(value)",
              "The last value in the frame.",
              (arguments, ignoreNulls) -> inFrame(arguments.getFirst(), -1, ignoreNulls)),
          window(
              "NTH_VALUE(value, n) [FROM LAST]",
              "The nth value in the frame, from its start or its end.",
              (arguments, ignoreNulls) ->
                  inFrame(
                      arguments.getFirst(),
                      ConstantArguments.positive("NTH_VALUE", arguments, 1)
                          * (arguments.size() > 2 ? -1 : 1),
                      ignoreNulls)),
          window(
              "INTERPOLATE_FFILL(value)",
              "The value, or else the last one before it that is not NULL.",
              (arguments, _) -> Interpolation.fill(arguments.getFirst(), true)),
          window(
              "INTERPOLATE_BFILL(value)",
              "The value, or else the next one that is not NULL.",
              (arguments, _) -> Interpolation.fill(arguments.getFirst(), false)),
          window(
              "INTERPOLATE_LINEAR(number) OVER (ORDER BY place)",
              "The number, or else the one on the line between its neighbours that are not NULL.",
              (arguments, _) -> Interpolation.linear(arguments)),
          window(
              "CONDITIONAL_TRUE_EVENT(condition)",
              "How often the condition has been TRUE so far.",
              (arguments, _) ->
                  counter(
                      List.of(Coercions.condition(arguments.getFirst())),
                      (rows, row) -> Boolean.TRUE.equals(rows.argument(row, 0)))),
          window(
              "CONDITIONAL_CHANGE_EVENT(value)",
              "How often the value has changed so far.",
              (arguments, _) -> counter(arguments, WindowFunctions::changed)),
          window(
                  "RATIO_TO_REPORT(number)",
                  "The row's share of its partition's total.",
                  (arguments, _) -> ratio(arguments))
              .orderOptional());

  private WindowFunctions() {}

  private static WindowDeclaration.Binder byRow(SqlType type, RowValue value) {
    return (arguments, _) -> new BoundWindow(type, arguments, rows -> eachRow(rows, value));
  }

  static @Nullable Object[] eachRow(OrderedPartition rows, RowValue value) {
    @Nullable Object[] results = new Object[rows.size()];
    for (int row = 0; row < results.length; row++) {
      results[row] = value.of(rows, row);
    }
    return results;
  }

  private static BoundWindow counter(
      List<Operand> arguments, BiPredicate<OrderedPartition, Integer> counts) {
    return new BoundWindow(
        RANK,
        arguments,
        rows -> {
          @Nullable Object[] results = new Object[rows.size()];
          long count = 0;
          for (int row = 0; row < results.length; row++) {
            count += counts.test(rows, row) ? 1 : 0;
            results[row] = count;
          }
          return results;
        });
  }

  private static boolean changed(OrderedPartition rows, int row) {
    Object before = row == 0 ? null : rows.argument(row - 1, 0);
    Object value = rows.argument(row, 0);
    return before != null && value != null && Values.compare(before, value) != 0;
  }

  private static BoundWindow ntile(List<Operand> arguments) {
    int buckets = ConstantArguments.positive("NTILE", arguments, 0);
    return new BoundWindow(
        RANK,
        List.of(),
        rows -> {
          int size = rows.size() / buckets;
          int larger = rows.size() % buckets;
          int inLarger = larger * (size + 1);
          return eachRow(
              rows,
              (_, row) ->
                  1L + (row < inLarger ? row / (size + 1) : larger + (row - inLarger) / size));
        });
  }

  private static BoundWindow neighbour(
      String name, List<Operand> arguments, int direction, boolean ignoreNulls) {
    int offset =
        direction * (arguments.size() > 1 ? ConstantArguments.integer(name, arguments, 1) : 1);
    Operand fallback =
        arguments.size() > 2 ? arguments.get(2) : Operand.constant(SqlType.NULL, null);
    List<Operand> unified = Coercions.unify(List.of(arguments.getFirst(), fallback));
    return new BoundWindow(
        unified.getFirst().type(),
        unified,
        rows -> {
          int[] counted = countedRows(rows, ignoreNulls);
          return eachRow(
              rows,
              (_, row) -> {
                if (offset == 0) {
                  return rows.argument(row, 0);
                }
                int place =
                    offset < 0
                        ? countBefore(counted, row) + offset
                        : countBefore(counted, row + 1) + offset - 1;
                return place >= 0 && place < counted.length
                    ? rows.argument(counted[place], 0)
                    : rows.argument(row, 1);
              });
        });
  }

  /** The nth value of each row's frame. A negative n counts from the end. */
  private static BoundWindow inFrame(Operand value, int n, boolean ignoreNulls) {
    return new BoundWindow(
        value.type(),
        List.of(value),
        rows -> {
          int[] counted = countedRows(rows, ignoreNulls);
          return eachRow(
              rows,
              (_, row) -> {
                int start = countBefore(counted, rows.frameStart(row));
                int end = countBefore(counted, rows.frameEnd(row));
                int place = n > 0 ? start + n - 1 : end + n;
                return place >= start && place < end ? rows.argument(counted[place], 0) : null;
              });
        });
  }

  private static int[] countedRows(OrderedPartition rows, boolean ignoreNulls) {
    return IntStream.range(0, rows.size())
        .filter(row -> !ignoreNulls || rows.argument(row, 0) != null)
        .toArray();
  }

  private static int countBefore(int[] counted, int row) {
    int found = Arrays.binarySearch(counted, row);
    return found >= 0 ? found : -found - 1;
  }

  private static BoundWindow ratio(List<Operand> arguments) {
    Operand number = Arithmetic.numeric(arguments.getFirst());
    if (number == null) {
      throw Signature.wrongTypes("RATIO_TO_REPORT", arguments);
    }
    boolean isFloat = number.type().kind() == SqlType.Kind.FLOAT;
    SqlType type =
        isFloat
            ? SqlType.FLOAT
            : SqlType.number(
                SqlType.MAX_PRECISION, Arithmetic.quotientScale(number.type().scale()));
    return new BoundWindow(
        type,
        List.of(number),
        rows -> {
          BigDecimal total =
              IntStream.range(0, rows.size())
                  .mapToObj(row ->
                      rows.argument(row, 0) instanceof Number value
                          ? Numbers.decimal(value)
                          : BigDecimal.ZERO)
                  .reduce(BigDecimal.ZERO, BigDecimal::add);
          return eachRow(
              rows,
              (_, row) -> {
                if (!(rows.argument(row, 0) instanceof Number value)) {
                  return null;
                }
                return isFloat
                    ? (Object) Arithmetic.DIVIDE.onFloats(value.doubleValue(), total.doubleValue())
                    : Arithmetic.DIVIDE.onExact(value, total, type);
              });
        });
  }
}
