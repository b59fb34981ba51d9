package dev.freshet.project.jinja;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of Python's text, lists and maps. No other attribute of a value can be reached. */
final class Methods {
  private static final Pattern LETTERS = Pattern.compile("[\\p{Lu}\\p{Ll}]+");

  private Methods() {}

  @SuppressWarnings("unchecked")
  static Optional<Object> find(Object owner, String name) {
    return Optional.ofNullable(
        switch (owner) {
          case String text -> ofText(text, name);
          case List<?> list -> ofList((List<Object>) list, name);
          case Map<?, ?> map -> ofMap(JinjaValues.map(map), name);
          default -> null;
        });
  }

  private static JinjaValues.Callable plain(Supplier<Object> result) {
    return arguments -> {
      arguments.only();
      return result.get();
    };
  }

  private static JinjaValues.Callable withOne(UnaryOperator<Object> result) {
    return arguments -> result.apply(arguments.only("value").required(0, "value"));
  }

  private static JinjaValues.Callable withText(Function<String, Object> result) {
    return withOne(value -> result.apply(JinjaValues.string(value)));
  }

  private static JinjaValues.Callable changing(Consumer<Object> change) {
    return withOne(value -> {
      change.accept(value);
      return JinjaValues.None.NONE;
    });
  }

  static JinjaValues.@Nullable Callable ofText(String text, String name) {
    return switch (name) {
      case "upper" -> plain(() -> text.toUpperCase(Locale.ROOT));
      case "lower" -> plain(() -> text.toLowerCase(Locale.ROOT));
      case "capitalize" -> plain(() -> capitalized(text));
      case "title" ->
          plain(() -> LETTERS.matcher(text).replaceAll(word -> capitalized(word.group())));
      case "isdigit" -> plain(() -> text.matches("\\p{Nd}+"));
      case "isalpha" -> plain(() -> text.matches("\\p{L}+"));
      case "isalnum" -> plain(() -> text.matches("[\\p{L}\\p{N}]+"));
      case "isupper" ->
          plain(() -> text.equals(text.toUpperCase(Locale.ROOT)) && LETTERS.matcher(text).find());
      case "islower" ->
          plain(() -> text.equals(text.toLowerCase(Locale.ROOT)) && LETTERS.matcher(text).find());
      case "splitlines" -> plain(() -> new ArrayList<Object>(text.lines().toList()));
      case "strip", "lstrip", "rstrip" ->
          a ->
              stripped(
                  text,
                  a.only("chars").given(0, "chars"),
                  !name.equals("rstrip"),
                  !name.equals("lstrip"));
      case "startswith" -> withOne(value -> choices(value).anyMatch(text::startsWith));
      case "endswith" -> withOne(value -> choices(value).anyMatch(text::endsWith));
      case "removeprefix" ->
          withText(part -> text.startsWith(part) ? text.substring(part.length()) : text);
      case "removesuffix" ->
          withText(part ->
              text.endsWith(part) ? text.substring(0, text.length() - part.length()) : text);
      case "find" ->
          withText(part ->
              text.contains(part) ? (long) text.codePointCount(0, text.indexOf(part)) : -1L);
      case "count" ->
          withText(part -> Pattern.compile(part, Pattern.LITERAL).matcher(text).results().count());
      case "replace" -> a -> replaced(text, a.only("old", "new", "count"));
      case "split" -> a -> split(text, a.only("sep", "maxsplit"));
      case "join" ->
          withOne(items ->
              joined(JinjaValues.items(items).stream().map(JinjaValues::string).toList(), text));
      case "format" -> a -> Printing.braces(text, a);
      case "zfill" -> withOne(width -> Printing.withZeros(text, JinjaValues.whole(width)));
      case "ljust" -> a -> text + filling(text, a);
      case "rjust" -> a -> filling(text, a) + text;
      default -> null;
    };
  }

  private static String filling(String text, CallArguments a) {
    return Printing.filling(
        text,
        JinjaValues.whole(a.only("width", "fill").required(0, "width")),
        JinjaValues.string(a.find(1, "fill").orElse(" ")));
  }

  private static Stream<String> choices(Object value) {
    return (JinjaValues.isTuple(value) ? JinjaValues.items(value) : List.of(value))
        .stream().map(JinjaValues::string);
  }

  static String joined(List<String> parts, String separator) {
    JinjaValues.requireSize((long) parts.size() * separator.length());
    return String.join(separator, parts);
  }

  static String capitalized(String text) {
    int first = text.isEmpty() ? 0 : text.offsetByCodePoints(0, 1);
    return text.substring(0, first).toUpperCase(Locale.ROOT)
        + text.substring(first).toLowerCase(Locale.ROOT);
  }

  static String stripped(String text, Optional<Object> characters, boolean left, boolean right) {
    Optional<String> given = characters.map(JinjaValues::string);
    IntPredicate goes =
        c -> given.map(all -> all.indexOf(c) >= 0).orElse(Character.isWhitespace(c));
    int start = 0;
    int end = text.length();
    while (left && start < end && goes.test(text.charAt(start))) {
      start++;
    }
    while (right && start < end && goes.test(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  static String replaced(String text, CallArguments a) {
    Matcher found =
        Pattern.compile(JinjaValues.string(a.required(0, "old")), Pattern.LITERAL).matcher(text);
    String replacement = Matcher.quoteReplacement(JinjaValues.string(a.required(1, "new")));
    StringBuilder result = new StringBuilder();
    for (long left = a.number(2, "count", -1); left != 0 && found.find(); left--) {
      found.appendReplacement(result, replacement);
      JinjaValues.requireSize(result.length());
    }
    return found.appendTail(result).toString();
  }

  private static List<Object> split(String text, CallArguments a) {
    int limit = Math.clamp(a.number(1, "maxsplit", -1), -1, JinjaValues.MOST_SIZE) + 1;
    Optional<String> separator = a.given(0, "sep").map(JinjaValues::string);
    if (separator.filter(String::isEmpty).isPresent()) {
      throw new Misuse("The separator is empty.");
    }
    return new ArrayList<>(
        separator.isPresent()
            ? List.of(text.split(Pattern.quote(separator.get()), limit == 0 ? -1 : limit))
            : Stream.of(text.stripLeading().split("\\s+", limit))
                .filter(part -> !part.isEmpty())
                .toList());
  }

  private static JinjaValues.@Nullable Callable ofList(List<Object> list, String name) {
    return switch (name) {
      case "append" -> changing(list::add);
      case "extend" -> changing(more -> list.addAll(JinjaValues.items(more)));
      case "remove" -> changing(value -> list.remove(indexOf(list, value)));
      case "index" -> withOne(value -> (long) indexOf(list, value));
      case "count" ->
          withOne(value -> list.stream().filter(item -> JinjaValues.same(item, value)).count());
      case "copy" -> plain(() -> new ArrayList<>(list));
      case "pop" ->
          a -> {
            long index = a.only("index").number(0, "index", -1);
            if (index < -list.size() || index >= list.size()) {
              throw new Misuse("The list has no item " + index + ".");
            }
            return list.remove(Math.floorMod(index, list.size()));
          };
      default -> null;
    };
  }

  private static int indexOf(List<Object> list, Object value) {
    return IntStream.range(0, list.size())
        .filter(i -> JinjaValues.same(list.get(i), value))
        .findFirst()
        .orElseThrow(() -> new Misuse("The list does not hold this value."));
  }

  private static JinjaValues.@Nullable Callable ofMap(Map<Object, Object> map, String name) {
    return switch (name) {
      case "items" -> plain(() -> JinjaValues.view(JinjaValues.pairs(map)));
      case "keys" -> plain(() -> JinjaValues.view(map.keySet()));
      case "values" -> plain(() -> JinjaValues.view(map.values()));
      case "copy" -> plain(() -> new LinkedHashMap<>(map));
      case "update" -> changing(more -> map.putAll(JinjaValues.map(more)));
      case "get" ->
          a ->
              map.getOrDefault(
                  JinjaValues.key(a.only("key", "default").required(0, "key")),
                  a.find(1, "default").orElse(JinjaValues.None.NONE));
      default -> null;
    };
  }
}
