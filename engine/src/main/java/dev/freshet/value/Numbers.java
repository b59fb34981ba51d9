package dev.freshet.value;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Exact and floating-point numbers: reading, printing and fitting them to a type. */
public final class Numbers {
  private static final int LONG_DIGITS = 18;
  private static final int FLOAT_TEXT_DIGITS = 10;
  private static final int FLOAT_PLAIN_DIGITS = 15;

  /** Beyond this, an exponent is out of any range, and costly to expand. */
  private static final int MAX_EXPONENT = 1000;

  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

  private Numbers() {}

  /** The value of a numeric literal: exact and without trailing zeros, if 38 digits can hold it. */
  public static Object parseLiteral(String text) {
    Number value = parse(text);
    if (!(value instanceof BigDecimal decimal)) {
      return value;
    }
    BigDecimal stripped = decimal.stripTrailingZeros();
    long digits = stripped.precision() - Math.min(stripped.scale(), 0L);
    if (digits > SqlType.MAX_PRECISION || stripped.scale() >= SqlType.MAX_PRECISION) {
      return decimal.doubleValue();
    }
    return shortest(stripped);
  }

  /** The exact number that a text spells, at its own scale. */
  public static Number parse(String text) {
    String digits = text.strip();
    try {
      if (isShortInteger(digits)) {
        return Long.parseLong(digits);
      }
      BigDecimal decimal = shortDecimal(digits);
      if (decimal != null) {
        return decimal;
      }
      decimal = new BigDecimal(digits);
      if (Math.abs((long) decimal.scale()) > MAX_EXPONENT) {
        throw outOfRange(text);
      }
      return decimal;
    } catch (NumberFormatException e) {
      throw notRecognized(text);
    }
  }

  public static double parseFloat(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "+inf", "infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> parse(text).doubleValue();
    };
  }

  public static SqlException notRecognized(String text) {
    return ErrorCode.BAD_NUMBER.error("Numeric value '" + text + "' is not recognized");
  }

  public static SqlException outOfRange(String text) {
    return ErrorCode.NUMBER_OUT_OF_RANGE.error("Numeric value '" + text + "' is out of range");
  }

  public static BigDecimal decimal(Number value) {
    if (value instanceof BigDecimal decimal) {
      return decimal;
    }
    return switch (value) {
      case Long whole -> BigDecimal.valueOf(whole);
      case BigInteger whole -> new BigDecimal(whole);
      case Double real -> {
        if (!Double.isFinite(real)) {
          throw outOfRange(floatText(real));
        }
        yield BigDecimal.valueOf(real);
      }
      default -> BigDecimal.valueOf(value.longValue());
    };
  }

  /** A number as a NUMBER type holds it, rounded half away from zero. Fails if it is too large. */
  public static Number fit(Number value, SqlType type) {
    if (value instanceof Long whole && type.scale() == 0 && fits(whole, type.precision())) {
      return value;
    }
    // A FLOAT is converted from its binary value, and not from the digits that it is shown with.
    BigDecimal exact =
        value instanceof Double real && Double.isFinite(real)
            ? new BigDecimal(real)
            : decimal(value);
    BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
    if (rounded.precision() > type.precision()) {
      throw ErrorCode.NUMBER_OVERFLOW.error(
          "Number out of representable range: type "
              + type
              + ", value "
              + decimal(value).toPlainString());
    }
    return held(rounded);
  }

  /** The one form that all equal exact numbers share. */
  public static Number shortest(BigDecimal value) {
    BigDecimal stripped = value.stripTrailingZeros();
    return held(stripped.scale() < 0 ? stripped.setScale(0, RoundingMode.UNNECESSARY) : stripped);
  }

  /** Orders numbers of any classes. NaN equals itself and is the greatest. */
  public static int compare(Number left, Number right) {
    if (left instanceof Long a && right instanceof Long b) {
      return Long.compare(a, b);
    }
    if (left instanceof Double || right instanceof Double) {
      // Adding zero turns -0.0 into 0.0.
      return Double.compare(left.doubleValue() + 0.0, right.doubleValue() + 0.0);
    }
    return decimal(left).compareTo(decimal(right));
  }

  /** A FLOAT cast to text: ten significant digits, or more if they come before the point. */
  public static String floatText(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "NaN" : value > 0 ? "inf" : "-inf";
    }
    BigDecimal decimal = BigDecimal.valueOf(value);
    int wholeDigits = decimal.precision() - decimal.scale();
    int digits =
        wholeDigits > FLOAT_PLAIN_DIGITS
            ? FLOAT_TEXT_DIGITS
            : Math.max(wholeDigits, FLOAT_TEXT_DIGITS);
    return plainOrScientific(decimal.round(new MathContext(digits)));
  }

  /** A FLOAT with every digit that it has. */
  static String floatDisplay(double value) {
    return Double.isFinite(value) ? plainOrScientific(BigDecimal.valueOf(value)) : floatText(value);
  }

  private static String plainOrScientific(BigDecimal value) {
    BigDecimal stripped = value.stripTrailingZeros();
    int exponent = stripped.precision() - stripped.scale() - 1;
    if (exponent >= -4 && exponent < FLOAT_PLAIN_DIGITS) {
      return stripped.toPlainString();
    }
    return stripped.movePointLeft(exponent).stripTrailingZeros().toPlainString()
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  private static Number held(BigDecimal value) {
    boolean isLong =
        value.scale() == 0
            && (value.precision() <= LONG_DIGITS || value.unscaledValue().bitLength() < Long.SIZE);
    if (isLong) {
      return value.longValue();
    }
    return value;
  }

  private static boolean fits(long value, int precision) {
    return precision > LONG_DIGITS
        || (value < POWERS_OF_TEN[precision] && value > -POWERS_OF_TEN[precision]);
  }

  /** Digits with a point among them that fit a long, or null for any other text. */
  private static @Nullable BigDecimal shortDecimal(String text) {
    int point = text.indexOf('.');
    if (point < 1 || text.length() > LONG_DIGITS) {
      return null;
    }
    long unscaled = 0;
    for (int i = 0; i < text.length(); i++) {
      int digit = text.charAt(i) - '0';
      if (digit >= 0 && digit <= 9) {
        unscaled = 10 * unscaled + digit;
      } else if (i != point) {
        return null;
      }
    }
    return BigDecimal.valueOf(unscaled, text.length() - point - 1);
  }

  private static boolean isShortInteger(String text) {
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return text.length() <= LONG_DIGITS;
  }
}
