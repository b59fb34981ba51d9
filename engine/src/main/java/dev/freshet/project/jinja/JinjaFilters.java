package dev.freshet.project.jinja;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Jinja's filters, as in {@code name | upper}, and its tests, as in {@code name is defined}. */
final class JinjaFilters {
  private static final Pattern WORD = Pattern.compile("[^-\\s({\\[<]+");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?");

  private JinjaFilters() {}

  /** Whether a filter or a test is meant for what may have no value. */
  static boolean takesUndefined(String name) {
    return List.of(
            "default",
            "d",
            "defined",
            "undefined",
            "none",
            "string",
            "mapping",
            "number",
            "boolean",
            "integer",
            "float",
            "true",
            "false")
        .contains(name);
  }

  static Object apply(String name, Object value, CallArguments a) {
    return switch (name) {
      case "default", "d" -> {
        boolean ifFalse = a.only("default_value", "boolean").flag(1, "boolean");
        yield value instanceof JinjaValues.Undefined || (ifFalse && !JinjaValues.isTrue(value))
            ? a.find(0, "default_value").orElse("")
            : value;
      }
      case "trim" ->
          Methods.stripped(Printing.text(value), a.only("chars").given(0, "chars"), true, true);
      case "replace" ->
          Methods.replaced(
              Printing.text(value),
              new CallArguments(
                  List.of(
                      Printing.text(a.only("old", "new", "count").required(0, "old")),
                      Printing.text(a.required(1, "new")),
                      a.number(2, "count", -1)),
                  Map.of()));
      case "format" ->
          Printing.percent(
              Printing.text(value),
              a.named().isEmpty() ? JinjaValues.tuple(a.listed()) : a.named());
      case "indent" -> indented(JinjaValues.string(value), a.only("width", "first", "blank"));
      case "int" ->
          number(value)
              .<Object>map(number -> number.toBigInteger().longValueExact())
              .orElse(a.only("default").find(0, "default").orElse(0L));
      case "float" ->
          number(value)
              .<Object>map(number -> JinjaOperators.finite(number.doubleValue()))
              .orElse(a.only("default").find(0, "default").orElse(0.0));
      case "round" ->
          rounded(value, Math.clamp(a.only("precision").number(0, "precision", 0), -400, 400));
      case "join" ->
          Methods.joined(
              picked(value, a.only("d", "attribute").given(1, "attribute"))
                  .map(Printing::text)
                  .toList(),
              Printing.text(a.find(0, "d").orElse("")));
      case "sum" ->
          picked(value, a.only("attribute", "start").given(0, "attribute"))
              .reduce(
                  a.find(1, "start").orElse(0L),
                  (sum, item) -> JinjaOperators.apply("+", sum, item));
      case "sort" ->
          sorted(
              JinjaValues.items(value),
              sortKey(a.only("reverse", "case_sensitive", "attribute"), 1),
              a.flag(0, "reverse"));
      case "dictsort" -> {
        long by =
            a.only("case_sensitive", "by", "reverse").find(1, "by").orElse("key").equals("value")
                ? 1
                : 0;
        yield sorted(
            JinjaValues.pairs(value),
            sortKey(new CallArguments(List.of(a.flag(0, "case_sensitive"), by), Map.of()), 0),
            a.flag(2, "reverse"));
      }
      case "min", "max" -> {
        List<Object> ordered =
            sorted(
                JinjaValues.items(value),
                sortKey(a.only("case_sensitive", "attribute"), 0),
                name.equals("max"));
        yield JinjaOperators.item(ordered, 0L);
      }
      case "unique" -> {
        UnaryOperator<Object> key = sortKey(a.only("case_sensitive", "attribute"), 0);
        Set<Object> seen = new HashSet<>();
        yield generator(
            JinjaValues.items(value).stream().filter(item -> seen.add(identity(key.apply(item)))));
      }
      case "map" -> generator(mapped(value, a));
      case "select", "reject" ->
          generator(
              JinjaValues.items(value).stream()
                  .filter(item -> passes(item, a) == name.equals("select")));
      case "selectattr", "rejectattr" ->
          generator(
              JinjaValues.items(value).stream()
                  .filter(item ->
                      passes(pick(item, a.required(0, "attribute")), a.after(1))
                          == name.equals("selectattr")));
      default -> {
        Object result = plain(name, value);
        a.only();
        yield result;
      }
    };
  }

  private static Object plain(String name, Object value) {
    return switch (name) {
      case "upper" -> Printing.text(value).toUpperCase(Locale.ROOT);
      case "lower" -> Printing.text(value).toLowerCase(Locale.ROOT);
      case "capitalize" -> Methods.capitalized(Printing.text(value));
      case "title" ->
          WORD.matcher(Printing.text(value))
              .replaceAll(word -> Matcher.quoteReplacement(Methods.capitalized(word.group())));
      case "string", "safe" -> Printing.text(value);
      case "tojson" -> Printing.json(value);
      case "abs" ->
          value instanceof Double real
              ? (Object) Math.abs(real)
              : (Object) Math.absExact(JinjaValues.whole(value));
      case "length", "count" -> (long) JinjaValues.items(value).size();
      case "list" -> JinjaValues.items(value);
      case "first" -> JinjaOperators.item(JinjaValues.items(value), 0L);
      case "last" -> JinjaOperators.item(JinjaValues.items(value), -1L);
      case "items" -> generator(JinjaValues.pairs(value).stream());
      case "reverse" ->
          value instanceof String
              ? JinjaOperators.like(value, JinjaValues.items(value).reversed())
              : generator(JinjaValues.items(value).reversed().stream());
      default -> throw Misuse.unsupported("the filter " + name);
    };
  }

  static boolean test(String name, Object value, CallArguments a) {
    String sign =
        switch (name) {
          case "eq", "equalto" -> "==";
          case "ne" -> "!=";
          case "lt", "lessthan" -> "<";
          case "le" -> "<=";
          case "gt", "greaterthan" -> ">";
          case "ge" -> ">=";
          default -> name;
        };
    if (List.of("==", "!=", "<", "<=", ">", ">=", "in").contains(sign)) {
      return JinjaValues.isTrue(
          JinjaOperators.apply(sign, value, a.only("other").required(0, "other")));
    } else if (name.equals("divisibleby")) {
      return JinjaValues.same(
          JinjaOperators.apply("%", value, a.only("num").required(0, "num")), 0L);
    }
    boolean result = plainTest(name, value);
    a.only();
    return result;
  }

  private static boolean plainTest(String name, Object value) {
    return switch (name) {
      case "defined" -> !(value instanceof JinjaValues.Undefined);
      case "undefined" -> value instanceof JinjaValues.Undefined;
      case "none" -> value == JinjaValues.None.NONE;
      case "true", "false" -> value.equals(name.equals("true"));
      case "boolean" -> value instanceof Boolean;
      case "string" -> value instanceof String;
      case "number" -> JinjaValues.isNumber(value);
      case "integer" -> value instanceof Long;
      case "float" -> value instanceof Double;
      case "mapping" -> value instanceof Map<?, ?>;
      case "iterable" -> value instanceof JinjaValues.Items || plainTest("sequence", value);
      case "sequence" ->
          value instanceof String
              || value instanceof Map<?, ?>
              || JinjaValues.areSequences(value, value);
      case "odd", "even" ->
          JinjaValues.same(JinjaOperators.apply("%", value, 2L), name.equals("odd") ? 1L : 0L);
      case "upper", "lower" ->
          JinjaValues.isTrue(
              Objects.requireNonNull(Methods.ofText(Printing.text(value), "is" + name))
                  .call(CallArguments.NONE));
      default -> throw Misuse.unsupported("the test " + name);
    };
  }

  private static boolean passes(Object item, CallArguments a) {
    return a.listed().isEmpty()
        ? JinjaValues.isTrue(item)
        : test(JinjaValues.string(a.listed().getFirst()), item, a.after(1));
  }

  private static Object generator(Stream<Object> items) {
    return new JinjaValues.Items(JinjaValues.Items.Kind.GENERATOR, items.toList());
  }

  private static Stream<Object> mapped(Object value, CallArguments a) {
    if (a.listed().isEmpty()) {
      return picked(value, Optional.of(a.only("attribute", "default").required(0, "attribute")))
          .map(item ->
              item instanceof JinjaValues.Undefined ? a.given(1, "default").orElse(item) : item);
    }
    List<Object> results = new ArrayList<>();
    long size = 0;
    for (Object item : JinjaValues.items(value)) {
      results.add(apply(JinjaValues.string(a.listed().getFirst()), item, a.after(1)));
      size += JinjaValues.weight(results.getLast());
      JinjaValues.requireSize(size);
    }
    return results.stream();
  }

  private static Stream<Object> picked(Object items, Optional<Object> path) {
    return JinjaValues.items(items).stream()
        .map(item -> path.map(it -> pick(item, it)).orElse(item));
  }

  private static Object pick(Object item, Object path) {
    Object found = item;
    for (String part : Printing.text(path).split("\\.", -1)) {
      found =
          JinjaOperators.item(found, part.matches("\\d{1,9}") ? (Object) Long.valueOf(part) : part);
    }
    return found;
  }

  /** The arguments case_sensitive and attribute stand side by side, from an index on. */
  private static UnaryOperator<Object> sortKey(CallArguments a, int index) {
    return item -> {
      Object key = a.given(index + 1, "attribute").map(path -> pick(item, path)).orElse(item);
      return key instanceof String text && !a.flag(index, "case_sensitive")
          ? text.toLowerCase(Locale.ROOT)
          : key;
    };
  }

  private static Object identity(Object key) {
    return JinjaValues.isNumber(key) ? exact(key).stripTrailingZeros() : JinjaValues.key(key);
  }

  private static List<Object> sorted(
      List<Object> items, UnaryOperator<Object> key, boolean reverse) {
    Comparator<Object> order = Comparator.comparing(key, JinjaValues::compare);
    return new ArrayList<>(items.stream().sorted(reverse ? order.reversed() : order).toList());
  }

  private static BigDecimal exact(Object number) {
    return number instanceof Double real
        ? new BigDecimal(real)
        : BigDecimal.valueOf(JinjaValues.whole(number));
  }

  private static Optional<BigDecimal> number(Object value) {
    if (value instanceof JinjaValues.Undefined) {
      throw JinjaValues.wrong(value, "a number");
    } else if (value instanceof String text) {
      return Optional.of(text.strip().replaceAll("(?<=\\d)_(?=\\d)", ""))
          .filter(digits -> digits.length() < 400)
          .filter(NUMBER.asMatchPredicate())
          .map(BigDecimal::new);
    }
    return Optional.of(value).filter(JinjaValues::isNumber).map(JinjaFilters::exact);
  }

  private static Object rounded(Object value, int digits) {
    BigDecimal result = exact(value).setScale(digits, RoundingMode.HALF_EVEN);
    return value instanceof Double real
        ? (Object) JinjaOperators.finite(Math.copySign(result.doubleValue(), real))
        : (Object) result.longValueExact();
  }

  private static String indented(String text, CallArguments a) {
    String indent =
        a.find(0, "width").orElse(4L) instanceof String given
            ? given
            : Printing.filling("", a.number(0, "width", 4), " ");
    List<String> lines = (text + "\n").lines().toList();
    JinjaValues.requireSize((long) lines.size() * indent.length());
    return (a.flag(1, "first") ? indent : "")
        + lines.getFirst()
        + lines.stream()
            .skip(1)
            .map(line -> "\n" + (line.isEmpty() && !a.flag(2, "blank") ? "" : indent) + line)
            .collect(Collectors.joining());
  }
}
