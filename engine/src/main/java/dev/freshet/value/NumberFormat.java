package dev.freshet.value;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A format such as {@code $9,999.00}, for printing and for reading numbers. */
public final class NumberFormat {
  private static final String LITERALS = "(?:\"[^\"]*\"|[-:;=/()_ ])*";
  private static final Pattern SYNTAX =
      Pattern.compile(
          "(?<before>"
              + LITERALS
              + ")(?<flags>(?:FM|FX|MI|[SB$])*)"
              + "(?:(?<minimal>TM[9E]?)|(?<whole>[09X][09X,G]*)?(?:(?<point>[.D])(?<fraction>[09]*))?"
              + "(?<exponent>E{2,7})?)(?<percent>%)?(?<sign>MI|S)?(?<after>"
              + LITERALS
              + ")",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern LITERAL = Pattern.compile("\"([^\"]*)\"|_");
  private static final Pattern DECIMAL =
      Pattern.compile("(\\d*)(?:\\.(\\d*))?([eE][+-]?\\d{1,3})?");
  private static final Pattern FIRST_ALTERNATIVE = Pattern.compile("(?:\"[^\"]*\"|[^\"|])*+\\|");

  private final String source;
  private final String before;
  private final String after;
  private final String flags;
  private final String whole;
  private final String point;
  private final String fraction;
  private final String trailingSign;
  private final String minimal;
  private final String exponent;
  private final String exponentLetter;
  private final String percent;
  private final boolean hex;
  private final boolean lowerCaseHex;

  /** What follows a bar, which is tried on a text that this format does not read. */
  private final @Nullable NumberFormat alternative;

  private NumberFormat(String source, Matcher match, @Nullable NumberFormat alternative) {
    this.source = source;
    this.alternative = alternative;
    before = literal(match.group("before"));
    after = literal(match.group("after"));
    flags = element(match, "flags");
    whole = element(match, "whole").replace('G', ',');
    point = element(match, "point").replace('D', '.');
    fraction = element(match, "fraction");
    trailingSign = element(match, "sign");
    minimal = element(match, "minimal");
    exponent = element(match, "exponent");
    percent = element(match, "percent");
    String cased = requireNonNullElse(match.group(minimal.isEmpty() ? "exponent" : "minimal"), "E");
    exponentLetter = Character.isLowerCase(cased.charAt(0)) ? "e" : "E";
    hex = whole.contains("X");
    lowerCaseHex = hex && match.group("whole").contains("x");
  }

  public static NumberFormat of(String format) {
    Matcher bar = FIRST_ALTERNATIVE.matcher(format);
    boolean several = bar.lookingAt();
    String first = several ? format.substring(0, bar.end() - 1) : format;
    Matcher match = SYNTAX.matcher(first.equalsIgnoreCase("AUTO") ? "TM9" : first);
    if (!match.matches()) {
      throw SqlException.unsupported("the number format '" + format + "'")
          .withHint(
              "Formats may use 0, 9, X, the point, the comma, $, %, B, S, MI, EE, FM, TM, TM9 and"
                  + " TME.");
    }
    return new NumberFormat(format, match, several ? of(format.substring(bar.end())) : null);
  }

  public String format(Number number) {
    BigDecimal value = Numbers.decimal(number).movePointRight(percent.isEmpty() ? 0 : 2);
    if (!minimal.isEmpty()) {
      return before
          + minimal(number instanceof Double ? value.stripTrailingZeros() : value)
          + after;
    }
    String text =
        hex && value.signum() < 0 && !hasSign()
            ? fixed(complement(value))
            : exponent.isEmpty() ? fixed(value) : scientific(value);
    String unpadded = text.stripLeading();
    String padding = " ".repeat(text.length() - unpadded.length());
    String body = currency() + unpadded + percent;
    String sign = signOf(value);
    String padded =
        !trailingSign.isEmpty()
            ? padding + body + sign
            : flags.contains("MI") ? sign + padding + body : padding + sign + body;
    return before + (flags.contains("FM") ? padded.replace(" ", "") : padded) + after;
  }

  public BigDecimal parse(String text) {
    for (NumberFormat format = this; format != null; format = format.alternative) {
      BigDecimal value = format.read(text);
      if (value != null) {
        return value;
      }
    }
    throw ErrorCode.BAD_FORMAT.error(
        "Can't parse '" + text + "' as number with format '" + source + "'");
  }

  private String minimal(BigDecimal value) {
    BigDecimal size = value.abs();
    String plain = (flags.contains("FM") ? size.stripTrailingZeros() : size).toPlainString();
    int power = powerOf(size);
    String scientific =
        size.movePointLeft(power).stripTrailingZeros().toPlainString() + exponentLetter + power;
    boolean isScientific =
        minimal.equals("TME") || (minimal.equals("TM") && scientific.length() < plain.length());
    String body = currency() + (isScientific ? scientific : plain) + percent;
    String sign = hasSign() ? signOf(value) : signOf(value).strip();
    return trailingSign.isEmpty() ? sign + body : body + sign;
  }

  private String fixed(BigDecimal value) {
    BigDecimal rounded = value.abs().setScale(fraction.length(), RoundingMode.HALF_UP);
    String digits = rounded.toBigInteger().toString(hex ? 16 : 10);
    return digits.length() > wholePlaces() && !digits.equals("0")
        ? (whole + point + fraction).replaceAll("[09X]", "#")
        : wholePart(lowerCaseHex ? digits : digits.toUpperCase(Locale.ROOT))
            + point
            + fractionPart(rounded);
  }

  private String scientific(BigDecimal value) {
    BigDecimal rounded = value.round(new MathContext(1 + fraction.length(), RoundingMode.HALF_UP));
    int power = powerOf(rounded);
    int places = exponent.length() - 2;
    String digits = Integer.toString(Math.abs(power));
    String written =
        places == 0
            ? Integer.toString(power)
            : (power < 0 ? "-" : "+")
                + (digits.length() > places
                    ? "#".repeat(places)
                    : "0".repeat(places - digits.length()) + digits);
    return fixed(rounded.movePointLeft(power)) + exponentLetter + written;
  }

  private static int powerOf(BigDecimal value) {
    return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
  }

  /** A negative number in two's complement, as wide as the format. */
  private BigDecimal complement(BigDecimal value) {
    BigInteger rounded = value.setScale(0, RoundingMode.HALF_UP).toBigInteger();
    return new BigDecimal(rounded.mod(BigInteger.ONE.shiftLeft(4 * wholePlaces())));
  }

  private @Nullable BigDecimal read(String text) {
    String rest = text.strip();
    rest = rest.startsWith(before) ? rest.substring(before.length()) : rest;
    rest = rest.endsWith(after) ? rest.substring(0, rest.length() - after.length()) : rest;
    int signAt = trailingSign.isEmpty() ? 0 : rest.length() - 1;
    boolean negative = rest.startsWith("-", signAt);
    if (negative || rest.startsWith("+", signAt)) {
      rest = (rest.substring(0, signAt) + rest.substring(signAt + 1)).strip();
    }
    rest = rest.startsWith(currency()) ? rest.substring(currency().length()) : rest;
    rest = rest.endsWith(percent) ? rest.substring(0, rest.length() - percent.length()) : rest;
    BigDecimal value = magnitude(whole.contains(",") ? rest.replace(",", "") : rest);
    return value == null
        ? null
        : (negative ? value.negate() : value).movePointLeft(percent.isEmpty() ? 0 : 2);
  }

  private @Nullable BigDecimal magnitude(String digits) {
    if (hex) {
      boolean fits =
          !digits.isEmpty()
              && digits.length() <= wholePlaces()
              && digits.chars().allMatch(HexFormat::isHexDigit);
      return fits ? new BigDecimal(new BigInteger(digits, 16)) : null;
    }
    Matcher match = DECIMAL.matcher(digits);
    if (!match.matches()) {
      return null;
    }
    int wholeDigits = match.group(1).length();
    int decimals = requireNonNullElse(match.group(2), "").length();
    // Each 0 before the point needs a digit, and so do the places after it.
    int needed = whole.replaceFirst("^[^0]*", "").replace(",", "").length();
    boolean fits =
        !minimal.isEmpty()
            || (wholeDigits >= needed
                && wholeDigits <= wholePlaces()
                && decimals <= fraction.length()
                && (match.group(3) == null) == exponent.isEmpty());
    return fits && wholeDigits + decimals > 0 ? new BigDecimal(digits) : null;
  }

  private int wholePlaces() {
    return whole.replace(",", "").length();
  }

  private String wholePart(String digits) {
    int zerosFrom = whole.contains("0") ? whole.indexOf('0') : whole.length();
    int left = digits.equals("0") && flags.contains("B") ? 0 : digits.length();
    char[] out = new char[whole.length()];
    for (int i = out.length - 1; i >= 0; i--) {
      if (left == 0 && i < zerosFrom) {
        out[i] = ' ';
      } else if (whole.charAt(i) == ',') {
        out[i] = ',';
      } else {
        out[i] = left > 0 ? digits.charAt(--left) : '0';
      }
    }
    return new String(out);
  }

  /** The decimals. Trailing zeros show only as far as the format has a 0. */
  private String fractionPart(BigDecimal rounded) {
    String plain = rounded.toPlainString();
    char[] digits = plain.substring(plain.length() - fraction.length()).toCharArray();
    for (int i = digits.length - 1; i > fraction.lastIndexOf('0') && digits[i] == '0'; i--) {
      digits[i] = ' ';
    }
    return new String(digits);
  }

  private boolean hasSign() {
    return flags.contains("S") || flags.contains("MI") || !trailingSign.isEmpty();
  }

  private String signOf(BigDecimal value) {
    if (hex && !hasSign()) {
      return "";
    }
    return value.signum() < 0 ? "-" : flags.contains("S") || trailingSign.equals("S") ? "+" : " ";
  }

  private String currency() {
    return flags.contains("$") ? "$" : "";
  }

  private static String element(Matcher match, String group) {
    return requireNonNullElse(match.group(group), "").toUpperCase(Locale.ROOT);
  }

  private static String literal(String text) {
    return LITERAL.matcher(text).replaceAll("$1");
  }
}
