package dev.freshet.query.function.declare;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.SqlType.Kind;
import dev.freshet.value.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The five arithmetic operators, with NUMBER's rules for precision and scale. */
public enum Arithmetic {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  MODULO("%");

  /** Multiplication and division add no decimals beyond this many. */
  private static final int MAX_GROWN_SCALE = 12;

  private static final int DECIMALS_ADDED_BY_DIVISION = 6;

  private final String symbol;

  Arithmetic(String symbol) {
    this.symbol = symbol;
  }

  /** An operand as a NUMBER or a FLOAT, or null if it cannot be one. */
  public static @Nullable Operand numeric(Operand operand) {
    Operand read = Coercions.numberIfSpelled(operand);
    return switch (read.type().kind()) {
      case NUMBER, FLOAT -> read;
      case NULL -> Coercions.cast(read, SqlType.number(1, 0));
      case TEXT, VARIANT -> Coercions.cast(read, SqlType.FLOAT);
      default -> null;
    };
  }

  public static int quotientScale(int scale) {
    return Math.max(scale, Math.min(scale + DECIMALS_ADDED_BY_DIVISION, MAX_GROWN_SCALE));
  }

  public Operand bind(Operand left, Operand right) {
    Operand a = numeric(left);
    Operand b = numeric(right);
    if (a == null || b == null) {
      return onDates(left, right);
    }
    if (a.type().kind() == Kind.FLOAT || b.type().kind() == Kind.FLOAT) {
      return Operators.strict(
          SqlType.FLOAT,
          a,
          b,
          (x, y) -> onFloats(((Number) x).doubleValue(), ((Number) y).doubleValue()));
    }
    SqlType type = resultType(a.type(), b.type());
    return Operators.strict(type, a, b, (x, y) -> onExact((Number) x, (Number) y, type));
  }

  public Number onExact(Number left, Number right, SqlType type) {
    if (left instanceof Long a && right instanceof Long b && staysLong(a, b)) {
      return onLongs(a, b);
    }
    if (this == DIVIDE
        && left instanceof Long a
        && right instanceof Long b
        && isSmallDivision(a, b, type)) {
      long scaled = Math.abs(a) * Math.powExact(10L, type.scale());
      return Numbers.fit(
          BigDecimal.valueOf(Long.signum(a) * ((2 * scaled + b) / (2 * b)), type.scale()), type);
    }
    BigDecimal a = Numbers.decimal(left);
    BigDecimal b = Numbers.decimal(right);
    checkDivisor(b.signum() == 0);
    return Numbers.fit(
        switch (this) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          case DIVIDE -> a.divide(b, type.scale(), RoundingMode.HALF_UP);
          case MODULO -> a.remainder(b);
        },
        type);
  }

  /** Whether the quotient can be worked out, and rounded half up, without leaving a long. */
  private static boolean isSmallDivision(long a, long b, SqlType type) {
    return a == (int) a && b > 0 && b == (int) b && type.scale() <= 9;
  }

  public boolean staysLong(long a, long b) {
    return switch (this) {
      case ADD -> ((a ^ (a + b)) & (b ^ (a + b))) >= 0;
      case SUBTRACT -> ((a ^ b) & (a ^ (a - b))) >= 0;
      case MULTIPLY -> Math.multiplyHigh(a, b) == (a * b) >> (Long.SIZE - 1);
      case DIVIDE -> false;
      case MODULO -> b != 0;
    };
  }

  private long onLongs(long a, long b) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case MODULO -> a % b;
    };
  }

  public double onFloats(double a, double b) {
    checkDivisor(b == 0);
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case MODULO -> a % b;
    };
  }

  private void checkDivisor(boolean isZero) {
    if (isZero && (this == DIVIDE || this == MODULO)) {
      throw ErrorCode.DIVISION_BY_ZERO.error("Division by zero");
    }
  }

  private SqlType resultType(SqlType a, SqlType b) {
    int wholeDigits = Math.max(a.wholeDigits(), b.wholeDigits());
    int scale = Math.max(a.scale(), b.scale());
    return switch (this) {
      case ADD, SUBTRACT -> Types.exact(wholeDigits + 1, scale);
      case MULTIPLY ->
          Types.exact(
              a.wholeDigits() + b.wholeDigits(),
              Math.min(a.scale() + b.scale(), Math.max(scale, MAX_GROWN_SCALE)));
      case DIVIDE -> Types.exact(a.wholeDigits() + b.scale(), quotientScale(a.scale()));
      case MODULO -> Types.exact(wholeDigits, scale);
    };
  }

  private Operand onDates(Operand left, Operand right) {
    boolean leftIsDate = left.type().kind() == Kind.DATE;
    boolean rightIsDate = right.type().kind() == Kind.DATE;
    if (this == SUBTRACT && leftIsDate && rightIsDate) {
      return Operators.strict(
          SqlType.number(18, 0),
          left,
          right,
          (a, b) -> ChronoUnit.DAYS.between((LocalDate) b, (LocalDate) a));
    }
    Operand days = numeric(leftIsDate ? right : left);
    if (days != null && this == ADD && (leftIsDate || rightIsDate)) {
      return DateArithmetic.add(DatePart.DAY, days, leftIsDate ? left : right);
    }
    if (days != null && this == SUBTRACT && leftIsDate) {
      return DateArithmetic.add(DatePart.DAY, Operators.negate(days), left);
    }
    throw Signature.wrongTypes(symbol, List.of(left, right));
  }
}
