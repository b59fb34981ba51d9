package dev.freshet.value;

import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** JSON text, as Snowflake reads and writes it. */
public final class Json {
  private Json() {}

  /** The value of a document, or null if it is blank. */
  public static @Nullable Object parse(String text) {
    return parse(text, new VariantObject.Shapes());
  }

  /** As {@link #parse(String)}, sharing keys with the other objects made by {@code shapes}. */
  public static @Nullable Object parse(String text, VariantObject.Shapes shapes) {
    return parse(text, shapes, false);
  }

  /** The same, where a key that stands twice may give its last value and not an error. */
  public static @Nullable Object parse(
      String text, VariantObject.Shapes shapes, boolean lastKeyWins) {
    return new JsonParser(text, shapes, lastKeyWins).document();
  }

  /** One of several documents in a text, and where it ends. */
  public record Part(@Nullable Object value, int end) {}

  public static Part parseAt(String text, int start, VariantObject.Shapes shapes) {
    return new JsonParser(text, shapes, false).part(start);
  }

  /** A value on one line, without blanks. */
  public static String write(Object value, ZoneId zone) {
    return write(value, scalar -> Casts.text(scalar, zone));
  }

  /** The same, where a function spells what JSON has no form for, such as a date. */
  static String write(Object value, Function<Object, String> spelling) {
    StringBuilder out = new StringBuilder();
    write(value, spelling, out);
    return out.toString();
  }

  private static void write(
      @Nullable Object value, Function<Object, String> spelling, StringBuilder out) {
    switch (value) {
      case null -> out.append("undefined");
      case JsonNull _ -> out.append("null");
      case Double real -> out.append(String.format(Locale.ROOT, "%.15e", real));
      case Boolean _, Number _ -> out.append(spelling.apply(value));
      case String text -> quote(text, out);
      case VariantArray array -> {
        out.append('[');
        for (int i = 0; i < array.size(); i++) {
          write(array.get(i), spelling, out.append(i == 0 ? "" : ","));
        }
        out.append(']');
      }
      case VariantObject object -> {
        out.append('{');
        for (int i = 0; i < object.size(); i++) {
          quote(object.keyAt(i), out.append(i == 0 ? "" : ","));
          write(object.valueAt(i), spelling, out.append(':'));
        }
        out.append('}');
      }
      default -> quote(spelling.apply(value), out);
    }
  }

  private static void quote(String text, StringBuilder out) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int escape = "\"\\\b\f\n\r\t".indexOf(c);
      if (escape >= 0) {
        out.append('\\').append("\"\\bfnrt".charAt(escape));
      } else if (c < ' ') {
        out.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(c));
      } else {
        out.append(c);
      }
    }
    out.append('"');
  }
}
