package dev.freshet.project.jinja;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Python's values and what holds for them all. They are String, Long, Double, Boolean, List, Map,
 * and the types here.
 */
final class JinjaValues {
  static final int MOST_SIZE = 8_000_000;

  enum None {
    NONE
  }

  /** A sequence that is not a list. */
  record Items(Kind kind, List<Object> values) {
    enum Kind {
      TUPLE,
      VIEW,
      GENERATOR
    }
  }

  /** Something with attributes: a namespace, a loop or an imported file. */
  record Attributes(String type, Map<String, Object> values) {}

  /** A macro or a built-in function. */
  interface Callable {
    Object call(CallArguments arguments);
  }

  /**
   * What has no value. It may be tested and given a default, and nothing else.
   *
   * @param outside whether it is a variable that the template's user was to give
   */
  record Undefined(String name, boolean outside) {}

  /** What {@code a if b} gives when b is false. It prints as nothing. */
  static final Undefined NOTHING = new Undefined("The missing else", false);

  private JinjaValues() {}

  static Items tuple(List<Object> values) {
    return new Items(Items.Kind.TUPLE, values);
  }

  static Items view(Collection<?> values) {
    return new Items(Items.Kind.VIEW, new ArrayList<>(values));
  }

  static void requireSize(long size) {
    if (size > MOST_SIZE) {
      throw new Misuse(
          "This makes more than 8,000,000 characters or items, which is Freshet's limit.");
    }
  }

  /** How much there is in a value, at any depth. */
  static long weight(Object value) {
    long sum = value instanceof String text ? text.length() + 1L : 1;
    Collection<?> parts =
        switch (value) {
          case List<?> list -> list;
          case Items items -> items.values();
          case Map<?, ?> map -> map.values();
          default -> List.of();
        };
    for (Object part : parts) {
      sum += weight(part);
      requireSize(sum);
    }
    return sum;
  }

  static boolean isTrue(Object value) {
    return switch (value) {
      case Boolean truth -> truth;
      case Number number -> number.doubleValue() != 0;
      case String text -> !text.isEmpty();
      case List<?> list -> !list.isEmpty();
      case Map<?, ?> map -> !map.isEmpty();
      case Items items -> items.kind() == Items.Kind.GENERATOR || !items.values().isEmpty();
      case Undefined _ when value.equals(NOTHING) -> false;
      case Undefined _ -> throw wrong(value, "a value");
      default -> value != None.NONE;
    };
  }

  /** What a loop over the value goes through, as a new list. */
  static List<Object> items(Object value) {
    return switch (value) {
      case List<?> list -> new ArrayList<>(list);
      case Items items -> new ArrayList<>(items.values());
      case Map<?, ?> map -> new ArrayList<>(map.keySet());
      case String text -> new ArrayList<>(text.codePoints().mapToObj(Character::toString).toList());
      default -> throw wrong(value, "a list");
    };
  }

  @SuppressWarnings("unchecked")
  static Map<Object, Object> map(Object value) {
    if (value instanceof Map<?, ?>) {
      return (Map<Object, Object>) value;
    }
    throw wrong(value, "a map");
  }

  static List<Object> pairs(Object map) {
    return map(map).entrySet().stream()
        .<Object>map(entry -> tuple(List.of(entry.getKey(), entry.getValue())))
        .toList();
  }

  static Object key(Object value) {
    if (value instanceof Items(Items.Kind kind, List<Object> parts) && kind == Items.Kind.TUPLE) {
      parts.forEach(JinjaValues::key);
    } else if (!(value instanceof String || isNumber(value) || value == None.NONE)) {
      throw wrong(value, "text or a number as a key");
    }
    return value;
  }

  static String string(Object value) {
    if (value instanceof String text) {
      return text;
    }
    throw wrong(value, "text");
  }

  static boolean isNumber(Object value) {
    return value instanceof Number || value instanceof Boolean;
  }

  static long whole(Object value) {
    return switch (value) {
      case Long number -> number;
      case Boolean truth -> truth ? 1 : 0;
      default -> throw wrong(value, "a whole number");
    };
  }

  static double real(Object value) {
    if (!isNumber(value)) {
      throw wrong(value, "a number");
    }
    return value instanceof Double number ? number : (double) whole(value);
  }

  static boolean same(Object left, Object right) {
    if (left instanceof Undefined || right instanceof Undefined) {
      throw wrong(left instanceof Undefined ? left : right, "a value");
    } else if (isNumber(left) && isNumber(right)) {
      return compare(left, right) == 0;
    } else if (left instanceof Map<?, ?> a && right instanceof Map<?, ?> b) {
      return a.keySet().equals(b.keySet())
          && a.entrySet().stream()
              .allMatch(
                  entry -> same(entry.getValue(), Objects.requireNonNull(b.get(entry.getKey()))));
    } else if (areSequences(left, right)) {
      List<Object> a = items(left);
      List<Object> b = items(right);
      return a.size() == b.size()
          && IntStream.range(0, a.size()).allMatch(i -> same(a.get(i), b.get(i)));
    }
    return left.equals(right);
  }

  /** Whether both are lists, or both tuples. */
  static boolean areSequences(Object left, Object right) {
    return (left instanceof List<?> && right instanceof List<?>)
        || (isTuple(left) && isTuple(right));
  }

  static boolean isTuple(Object value) {
    return value instanceof Items items && items.kind() == Items.Kind.TUPLE;
  }

  static int compare(Object left, Object right) {
    if (isNumber(left) && isNumber(right)) {
      return left instanceof Double || right instanceof Double
          ? Double.compare(real(left) + 0.0, real(right) + 0.0)
          : Long.compare(whole(left), whole(right));
    } else if (left instanceof String a && right instanceof String b) {
      return Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());
    } else if (areSequences(left, right)) {
      return Arrays.compare(
          items(left).toArray(), items(right).toArray(), (a, b) -> same(a, b) ? 0 : compare(a, b));
    }
    throw new Misuse("Cannot compare " + type(left) + " with " + type(right) + ".");
  }

  static boolean contains(Object whole, Object part) {
    return whole instanceof String text
        ? text.contains(string(part))
        : items(whole).stream().anyMatch(item -> same(item, part));
  }

  static Misuse wrong(Object value, String wanted) {
    return new Misuse(
        value instanceof Undefined undefined
            ? undefined.name() + " has no value."
            : "Expected " + wanted + ", but this is " + type(value) + ".");
  }

  static String type(Object value) {
    return switch (value) {
      case String _ -> "text";
      case Boolean _ -> "true or false";
      case Long _ -> "a whole number";
      case Double _ -> "a number with decimals";
      case List<?> _ -> "a list";
      case Map<?, ?> _ -> "a map";
      case Items items -> "a " + items.kind().name().toLowerCase(Locale.ROOT);
      case Attributes attributes -> attributes.type();
      case Callable _ -> "a function";
      case Undefined _ -> "undefined";
      default -> "none";
    };
  }
}
