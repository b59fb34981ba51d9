package dev.freshet.value;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads one document. Like Snowflake, it allows single quotes, bare keys, keywords in any case,
 * holes in arrays and a comma at the end of an object.
 */
final class JsonParser {
  private final String text;
  private final VariantObject.Shapes shapes;
  private final boolean lastKeyWins;
  private int origin;
  private int position;

  JsonParser(String text, VariantObject.Shapes shapes, boolean lastKeyWins) {
    this.lastKeyWins = lastKeyWins;
    this.text = text;
    this.shapes = shapes;
  }

  @Nullable Object document() {
    if (text.isBlank()) {
      return null;
    }
    Object value = value(0);
    skipBlanks();
    if (position < text.length()) {
      throw error("more than one document in the input");
    }
    return value;
  }

  Json.Part part(int start) {
    origin = start;
    position = start;
    return new Json.Part(value(0), position);
  }

  private @Nullable Object value(int depth) {
    if (depth > Nesting.DEEPEST) {
      throw Nesting.tooDeep();
    }
    return switch (peek("unexpected end of input")) {
      case '{' -> object(depth);
      case '[' -> array(depth);
      case '"', '\'' -> string();
      default -> bareValue();
    };
  }

  private VariantObject object(int depth) {
    String unfinished = "incomplete object value";
    List<String> keys = new ArrayList<>();
    List<Object> values = new ArrayList<>();
    position++;
    while (peek(unfinished) != '}') {
      char first = text.charAt(position);
      String key = first == '"' || first == '\'' ? string() : word();
      if (peek(unfinished) != ':') {
        throw error("missing colon");
      }
      position++;
      peek(unfinished);
      Object value = value(depth + 1);
      if (value != null && lastKeyWins && keys.contains(key)) {
        values.set(keys.indexOf(key), value);
      } else if (value != null) {
        keys.add(key);
        values.add(value);
      }
      if (peek(unfinished) != '}') {
        comma();
      }
    }
    position++;
    try {
      return shapes.object(keys, values);
    } catch (SqlException duplicate) {
      String key =
          keys.stream()
              .filter(k -> keys.indexOf(k) != keys.lastIndexOf(k))
              .findFirst()
              .orElseThrow();
      throw error("duplicate object attribute \"" + key + "\"")
          .with(new SqlException.DuplicateKey(key));
    }
  }

  private VariantArray array(int depth) {
    String unfinished = "incomplete array value";
    List<@Nullable Object> elements = new ArrayList<>();
    position++;
    boolean more = peek(unfinished) != ']';
    while (more) {
      char first = peek(unfinished);
      elements.add(first == ',' || first == ']' ? null : value(depth + 1));
      more = peek(unfinished) != ']';
      if (more) {
        comma();
      }
    }
    position++;
    return VariantArray.of(elements);
  }

  private void comma() {
    if (text.charAt(position) != ',') {
      throw error("missing comma");
    }
    position++;
  }

  private String string() {
    char quote = text.charAt(position++);
    StringBuilder out = new StringBuilder();
    while (position < text.length() && text.charAt(position) != '\n') {
      char c = text.charAt(position++);
      if (c == quote) {
        return out.toString();
      }
      out.append(c == '\\' && position < text.length() ? escaped() : c);
    }
    throw error("unterminated string");
  }

  private char escaped() {
    char c = text.charAt(position++);
    if (c != 'u') {
      int known = "bfnrt".indexOf(c);
      return known < 0 ? c : "\b\f\n\r\t".charAt(known);
    }
    int start = position;
    for (; position < start + 4; position++) {
      if (position == text.length() || !HexFormat.isHexDigit(text.charAt(position))) {
        throw error("hex digit is expected in \\U???????? escape sequence");
      }
    }
    return (char) HexFormat.fromHexDigits(text, start, position);
  }

  private @Nullable Object bareValue() {
    String word = word();
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      case "null" -> JsonNull.INSTANCE;
      case "undefined" -> null;
      case "nan", "inf", "-inf", "infinity", "-infinity" -> Numbers.parseFloat(word);
      default -> number(word);
    };
  }

  private Object number(String word) {
    if (Character.isLetter(word.charAt(0))) {
      throw error("unknown keyword \"" + word + "\"");
    }
    try {
      boolean hasExponent = word.indexOf('e') >= 0 || word.indexOf('E') >= 0;
      return hasExponent ? Numbers.parseFloat(word) : Numbers.parseLiteral(word);
    } catch (SqlException notNumeric) {
      throw error("garbage in the numeric literal: " + word);
    }
  }

  private String word() {
    int start = position;
    while (position < text.length() && isWordPart(text.charAt(position))) {
      position++;
    }
    if (position == start) {
      throw error("invalid character outside of a string: '" + text.charAt(position) + "'");
    }
    return text.substring(start, position);
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || "_$+-.".indexOf(c) >= 0;
  }

  private char peek(String problemAtEnd) {
    skipBlanks();
    if (position == text.length()) {
      throw error(problemAtEnd);
    }
    return text.charAt(position);
  }

  private void skipBlanks() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
  }

  private SqlException error(String problem) {
    return ErrorCode.BAD_JSON.error(
        "Error parsing JSON: " + problem + ", pos " + (position - origin + 1));
  }
}
