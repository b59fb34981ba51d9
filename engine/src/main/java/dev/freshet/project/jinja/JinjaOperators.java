package dev.freshet.project.jinja;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Python's arithmetic, comparisons and subscripts. */
final class JinjaOperators {
  private JinjaOperators() {}

  static Object apply(String sign, Object left, Object right) {
    return switch (sign) {
      case "==" -> JinjaValues.same(left, right);
      case "!=" -> !JinjaValues.same(left, right);
      case "<" -> JinjaValues.compare(left, right) < 0;
      case "<=" -> JinjaValues.compare(left, right) <= 0;
      case ">" -> JinjaValues.compare(left, right) > 0;
      case ">=" -> JinjaValues.compare(left, right) >= 0;
      case "in" -> JinjaValues.contains(right, left);
      case "not in" -> !JinjaValues.contains(right, left);
      case "~" -> Printing.text(left) + Printing.text(right);
      default ->
          JinjaValues.isNumber(left) && JinjaValues.isNumber(right)
              ? arithmetic(sign, left, right)
              : onSequences(sign, left, right);
    };
  }

  private static Object onSequences(String sign, Object left, Object right) {
    if (sign.equals("%") && left instanceof String format) {
      return Printing.percent(format, right);
    } else if (sign.equals("+") && left instanceof String a && right instanceof String b) {
      return a + b;
    } else if (sign.equals("+") && JinjaValues.areSequences(left, right)) {
      List<Object> both = JinjaValues.items(left);
      both.addAll(JinjaValues.items(right));
      return like(left, both);
    } else if (sign.equals("*") && JinjaValues.isNumber(left)) {
      return onSequences(sign, right, left);
    } else if (sign.equals("*")
        && (left instanceof String || JinjaValues.areSequences(left, left))) {
      int times = Math.clamp(JinjaValues.whole(right), 0, JinjaValues.MOST_SIZE + 1);
      List<Object> once = JinjaValues.items(left);
      JinjaValues.requireSize((long) times * once.size());
      return like(left, Collections.nCopies(times, once).stream().flatMap(List::stream).toList());
    }
    throw new Misuse(
        "Cannot use "
            + sign
            + " on "
            + JinjaValues.type(left)
            + " and "
            + JinjaValues.type(right)
            + ".");
  }

  /** The items as text, a tuple or a list, whichever the model is. */
  static Object like(Object model, List<Object> items) {
    return switch (model) {
      case String _ -> items.stream().map(JinjaValues::string).collect(Collectors.joining());
      case JinjaValues.Items other -> new JinjaValues.Items(other.kind(), items);
      default -> new ArrayList<>(items);
    };
  }

  private static Object arithmetic(String sign, Object left, Object right) {
    if (List.of("/", "//", "%").contains(sign) && JinjaValues.real(right) == 0) {
      throw new Misuse("This divides by zero.");
    } else if (left instanceof Double
        || right instanceof Double
        || sign.equals("/")
        || (sign.equals("**") && JinjaValues.real(right) < 0)) {
      return finite(onReals(sign, JinjaValues.real(left), JinjaValues.real(right)));
    }
    long a = JinjaValues.whole(left);
    long b = JinjaValues.whole(right);
    return switch (sign) {
      case "+" -> Math.addExact(a, b);
      case "-" -> Math.subtractExact(a, b);
      case "*" -> Math.multiplyExact(a, b);
      case "//" -> Math.floorDivExact(a, b);
      case "%" -> Math.floorMod(a, b);
      default -> Math.powExact(a, Math.toIntExact(b));
    };
  }

  static double finite(double number) {
    if (!Double.isFinite(number)) {
      throw Misuse.unsupported("a number that is not finite");
    }
    return number;
  }

  private static double onReals(String sign, double a, double b) {
    double rest = a % b == 0 ? Math.copySign(0, b) : (a % b < 0) == (b < 0) ? a % b : a % b + b;
    return switch (sign) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      case "//" -> Math.copySign(Math.rint((a - rest) / b), a / b);
      case "%" -> rest;
      default -> Math.pow(a, b);
    };
  }

  /** {@code owner.name}: a method comes before a key. */
  static Object attribute(Object owner, String name) {
    return Methods.find(owner, name).orElseGet(() -> item(owner, name));
  }

  /** {@code owner[key]}. */
  static Object item(Object owner, Object key) {
    Object found =
        switch (owner) {
          case JinjaValues.Undefined _ -> throw JinjaValues.wrong(owner, "a map");
          case Map<?, ?> map -> map.get(JinjaValues.key(key));
          case JinjaValues.Attributes attributes -> attributes.values().get(Printing.text(key));
          default ->
              isIndexed(owner) && (key instanceof Long || key instanceof Boolean)
                  ? at(
                      owner instanceof List<?> list ? list : JinjaValues.items(owner),
                      JinjaValues.whole(key))
                  : null;
        };
    return found == null
        ? new JinjaValues.Undefined(
            "'" + Printing.text(key) + "' of " + JinjaValues.type(owner), false)
        : found;
  }

  private static boolean isIndexed(Object value) {
    return value instanceof String
        || value instanceof List<?>
        || (value instanceof JinjaValues.Items items
            && items.kind() != JinjaValues.Items.Kind.GENERATOR);
  }

  private static @Nullable Object at(List<?> items, long index) {
    long place = index < 0 ? index + items.size() : index;
    return place >= 0 && place < items.size() ? items.get((int) place) : null;
  }

  /** {@code owner[start:stop:step]}. */
  static Object slice(Object owner, CallArguments bounds) {
    if (!isIndexed(owner)) {
      throw JinjaValues.wrong(owner, "text or a list");
    }
    List<Object> items = JinjaValues.items(owner);
    int size = items.size();
    long step = Math.clamp(bounds.number(2, "step", 1), -size - 1, size + 1);
    if (step == 0) {
      throw new Misuse("The step of a slice cannot be zero.");
    }
    LongUnaryOperator place =
        bound ->
            Math.clamp(
                bound < 0 ? bound + size : bound, step < 0 ? -1 : 0, step < 0 ? size - 1 : size);
    long stop = place.applyAsLong(bounds.number(1, "stop", step < 0 ? -size - 1L : size));
    List<Object> taken = new ArrayList<>();
    for (long i = place.applyAsLong(bounds.number(0, "start", step < 0 ? size : 0));
        step < 0 ? i > stop : i < stop;
        i += step) {
      taken.add(items.get((int) i));
    }
    return like(owner, taken);
  }
}
