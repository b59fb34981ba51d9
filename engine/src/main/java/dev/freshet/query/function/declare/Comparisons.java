package dev.freshet.query.function.declare;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.ConstantFolding;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Binds the operators that compare two values. */
final class Comparisons {
  private Comparisons() {}

  /** Holds for the orders that it is told: when the left is less, equal or greater. */
  private record Ordered(Operand left, Operand right, boolean less, boolean equal, boolean greater)
      implements Evaluator {
    @Override
    public @Nullable Object evaluate(@Nullable Object[] row, Environment environment) {
      Object a = left.evaluate(row, environment);
      Object b = a == null ? null : right.evaluate(row, environment);
      if (a == null || b == null) {
        return null;
      } else if (less == greater) {
        return areEqual(a, b) == equal;
      }
      int order = Values.compare(a, b);
      return order < 0 ? less : order == 0 ? equal : greater;
    }
  }

  /** Equality under which NULL is a value like any other. */
  record NotDistinct(Operand left, Operand right) implements Evaluator {
    static NotDistinct of(Operand left, Operand right) {
      List<Operand> sides = comparable(left, right);
      return new NotDistinct(sides.getFirst(), sides.getLast());
    }

    @Override
    public Boolean evaluate(@Nullable Object[] row, Environment environment) {
      Object a = left.evaluate(row, environment);
      Object b = right.evaluate(row, environment);
      return (a == null || b == null) ? a == b : areEqual(a, b);
    }
  }

  /** The predicate is asked now about each order, and not again for each row. */
  static Operand of(Operand left, Operand right, IntPredicate holds) {
    List<Operand> sides = comparable(left, right);
    var test =
        new Ordered(
            sides.getFirst(), sides.getLast(), holds.test(-1), holds.test(0), holds.test(1));
    return ConstantFolding.foldOver(sides, new Operand(SqlType.BOOLEAN, test));
  }

  static Operand notDistinct(Operand left, Operand right) {
    return new Operand(SqlType.BOOLEAN, NotDistinct.of(left, right));
  }

  private static boolean areEqual(Object a, Object b) {
    return (a instanceof String text && b instanceof String other)
        ? text.equals(other)
        : Values.compare(a, b) == 0;
  }

  private static List<Operand> comparable(Operand left, Operand right) {
    List<Operand> sides = Coercions.comparable(left, right);
    return List.of(
        atScaleOf(sides.getLast().type(), sides.getFirst()),
        atScaleOf(sides.getFirst().type(), sides.getLast()));
  }

  /** A constant gets the other side's decimals once, and not for each row. */
  private static Operand atScaleOf(SqlType other, Operand side) {
    boolean pays =
        other.kind() == SqlType.Kind.NUMBER
            && side.type().kind() == SqlType.Kind.NUMBER
            && side.type().scale() < other.scale();
    return pays && side.constantValue() instanceof Number number
        ? Operand.constant(
            other, Numbers.decimal(number).setScale(other.scale(), RoundingMode.HALF_UP))
        : side;
  }
}
