package dev.freshet.project.jinja;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as Python writes them. */
final class Printing {
  private static final Pattern PERCENT =
      Pattern.compile("(?s)%(?:\\((\\w+)\\))?([-0]?)(\\d{0,4})(?:\\.(\\d{1,2}))?(.?)");
  private static final Pattern BRACES = Pattern.compile("\\{\\{|}}|\\{(\\w*)(?::([^{}]*))?}|[{}]");
  private static final Pattern SPEC =
      Pattern.compile("([<>]?)(0?)(\\d{0,4})(?:\\.(\\d{1,2})(?=f))?([sdf]?)");

  private Printing() {}

  static String text(Object value) {
    return switch (value) {
      case String text -> text;
      case JinjaValues.Undefined _ when value.equals(JinjaValues.NOTHING) -> "";
      default -> literal(value);
    };
  }

  private static String literal(Object value) {
    return switch (value) {
      case String text -> quoted(text);
      case Boolean truth -> truth ? "True" : "False";
      case Long number -> number.toString();
      case Double number -> decimal(number);
      case JinjaValues.None _ -> "None";
      case List<?> list -> list.stream().map(Printing::literal).collect(joining(", ", "[", "]"));
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(entry -> literal(entry.getKey()) + ": " + literal(entry.getValue()))
              .collect(joining(", ", "{", "}"));
      case JinjaValues.Items items when JinjaValues.isTuple(items) ->
          items.values().stream()
              .map(Printing::literal)
              .collect(joining(", ", "(", items.values().size() == 1 ? ",)" : ")"));
      default -> throw JinjaValues.wrong(value, "something that can be printed");
    };
  }

  private static String quoted(String text) {
    String quote = text.contains("'") && !text.contains("\"") ? "\"" : "'";
    String inner =
        escaped(text, quote)
            .codePoints()
            .mapToObj(
                c -> Character.isISOControl(c) ? "\\x%02x".formatted(c) : Character.toString(c))
            .collect(joining());
    return quote + inner + quote;
  }

  private static String escaped(String text, String quote) {
    return text.replace("\\", "\\\\")
        .replace(quote, "\\" + quote)
        .replace("\n", "\\n")
        .replace("\r", "\\r")
        .replace("\t", "\\t");
  }

  private static String decimal(double number) {
    BigDecimal digits = BigDecimal.valueOf(Math.abs(number)).stripTrailingZeros();
    String sign = Math.copySign(1, number) < 0 ? "-" : "";
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent < -4 || exponent >= 16) {
      return sign
          + digits.movePointLeft(exponent).stripTrailingZeros().toPlainString()
          + String.format(Locale.ROOT, "e%+03d", exponent);
    }
    return sign + digits.toPlainString() + (digits.scale() <= 0 ? ".0" : "");
  }

  /** As the filter {@code tojson} writes it: keys in order, and safe within HTML. */
  static String json(Object value) {
    return switch (value) {
      case String text ->
          escaped(text, "\"")
              .replace("\b", "\\b")
              .replace("\f", "\\f")
              .chars()
              .mapToObj(c ->
                  c < ' ' || c > 0x7f || "<>&'".indexOf(c) >= 0
                      ? "\\u%04x".formatted(c)
                      : Character.toString(c))
              .collect(joining("", "\"", "\""));
      case Boolean truth -> truth.toString();
      case JinjaValues.None _ -> "null";
      case Map<?, ?> _ ->
          JinjaValues.map(value).entrySet().stream()
              .sorted(Map.Entry.comparingByKey(JinjaValues::compare))
              .map(entry ->
                  json(entry.getKey() instanceof String key ? key : json(entry.getKey()))
                      + ": "
                      + json(entry.getValue()))
              .collect(joining(", ", "{", "}"));
      default ->
          value instanceof List<?> || JinjaValues.isTuple(value)
              ? JinjaValues.items(value).stream()
                  .map(Printing::json)
                  .collect(joining(", ", "[", "]"))
              : literal(value);
    };
  }

  /** Python's {@code format % values}. */
  static String percent(String format, Object values) {
    Deque<Object> rest =
        new ArrayDeque<>(JinjaValues.isTuple(values) ? JinjaValues.items(values) : List.of(values));
    String result =
        replaced(
            PERCENT,
            format,
            found -> {
              if (found.group().equals("%%")) {
                return "%";
              }
              Object value =
                  found.group(1) == null
                      ? rest.poll()
                      : JinjaValues.map(values).get(found.group(1));
              if (value == null) {
                throw new Misuse("There is no value for " + found.group() + ".");
              }
              String kind = found.group(5);
              if (!kind.matches("[sdf]") || (found.group(4) != null && !kind.equals("f"))) {
                throw Misuse.unsupported("the format " + found.group());
              }
              String text =
                  converted(
                      kind.equals("d") && value instanceof Double real
                          ? (Object) real.longValue()
                          : value,
                      kind,
                      found.group(4));
              return padded(
                  text,
                  found.group(3),
                  found.group(2).equals("-"),
                  found.group(2).equals("0") && !kind.equals("s"));
            });
    if (!rest.isEmpty() && !(values instanceof Map<?, ?> || values instanceof List<?>)) {
      throw new Misuse("The format has fewer places than there are values.");
    }
    return result;
  }

  /** Python's {@code format.format(arguments)}. */
  static String braces(String format, CallArguments arguments) {
    Iterator<Object> rest = arguments.listed().iterator();
    return replaced(
        BRACES,
        format,
        found -> {
          String name = found.group(1);
          Matcher spec = SPEC.matcher(Objects.requireNonNullElse(found.group(2), ""));
          if (found.group().length() == 1 || !spec.matches()) {
            throw Misuse.unsupported("the format " + format);
          } else if (name == null) {
            return found.group().substring(1);
          }
          Object value =
              name.isEmpty() && rest.hasNext()
                  ? rest.next()
                  : arguments.required(
                      name.matches("\\d{1,4}") ? Integer.parseInt(name) : Integer.MAX_VALUE, name);
          boolean zeros = !spec.group(2).isEmpty();
          if (!spec.group().isEmpty()
              && (!(value instanceof String || value instanceof Number)
                  || (zeros && (value instanceof String || !spec.group(1).isEmpty())))) {
            throw Misuse.unsupported(
                "the format " + found.group() + " for " + JinjaValues.type(value));
          }
          boolean left =
              spec.group(1).isEmpty() ? value instanceof String : spec.group(1).equals("<");
          return padded(converted(value, spec.group(5), spec.group(4)), spec.group(3), left, zeros);
        });
  }

  private static String replaced(
      Pattern pattern, String format, Function<MatchResult, String> filling) {
    StringBuilder result = new StringBuilder();
    Matcher found = pattern.matcher(format);
    while (found.find()) {
      found.appendReplacement(result, Matcher.quoteReplacement(filling.apply(found)));
      JinjaValues.requireSize(result.length());
    }
    return found.appendTail(result).toString();
  }

  private static String converted(Object value, String kind, @Nullable String decimals) {
    return switch (kind) {
      case "d" -> Long.toString(JinjaValues.whole(value));
      case "f" ->
          (Math.copySign(1, JinjaValues.real(value)) < 0 ? "-" : "")
              + new BigDecimal(JinjaValues.real(value))
                  .abs()
                  .setScale(
                      decimals == null ? 6 : Integer.parseInt(decimals), RoundingMode.HALF_EVEN)
                  .toPlainString();
      default -> text(value);
    };
  }

  private static String padded(String text, String width, boolean left, boolean zeros) {
    int size = width.isEmpty() ? 0 : Integer.parseInt(width);
    return zeros
        ? withZeros(text, size)
        : left ? text + filling(text, size, " ") : filling(text, size, " ") + text;
  }

  static String withZeros(String text, long width) {
    int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    return text.substring(0, sign) + filling(text, width, "0") + text.substring(sign);
  }

  /** What makes a text as wide as asked. */
  static String filling(String text, long width, String character) {
    JinjaValues.requireSize(width);
    if (character.length() != 1) {
      throw new Misuse("Fill with exactly one character.");
    }
    return character.repeat((int) Math.max(0, width - text.codePointCount(0, text.length())));
  }
}
