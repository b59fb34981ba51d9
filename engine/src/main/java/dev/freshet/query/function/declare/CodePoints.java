package dev.freshet.query.function.declare;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringTokenizer;
import java.util.stream.IntStream;

/** Work on text by characters, as SQL counts them: code points, from 1. */
public final class CodePoints {
  private static final long MOST_COMPARISONS = 1_000_000_000;

  private CodePoints() {}

  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** The index in the Java string that lies after a number of characters, or the nearer end. */
  public static int offset(String text, long characters) {
    return text.offsetByCodePoints(0, Math.clamp(characters, 0, length(text)));
  }

  /** Where SUBSTR starts, from 0, or the length if the position is outside the value. */
  public static int start(long position, int length) {
    long start = position < 0 ? length + position : Math.max(position - 1, 0);
    return start < 0 || start > length ? length : (int) start;
  }

  public static String substring(String text, long position, long count) {
    int start = start(position, length(text));
    return text.substring(offset(text, start), offset(text, start + Math.max(count, 0)));
  }

  public static int position(String part, String text, long from) {
    int found = from > length(text) + 1L ? -1 : text.indexOf(part, offset(text, from - 1));
    return found < 0 ? 0 : text.codePointCount(0, found) + 1;
  }

  public static String trimStart(String text, String characters) {
    int start = 0;
    while (start < text.length() && characters.indexOf(text.codePointAt(start)) >= 0) {
      start = text.offsetByCodePoints(start, 1);
    }
    return text.substring(start);
  }

  public static String trimEnd(String text, String characters) {
    int end = text.length();
    while (end > 0 && characters.indexOf(text.codePointBefore(end)) >= 0) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(0, end);
  }

  /** What LPAD and RPAD add to a text to bring it to a length. */
  public static String padding(String text, long length, String pad) {
    int missing = TextLimit.check(length - length(text));
    return pad.isEmpty()
        ? ""
        : substring(pad.repeat(Math.ceilDiv(missing, length(pad))), 1, missing);
  }

  public static String repeat(String text, long times) {
    int count = text.isEmpty() ? 0 : TextLimit.check(times);
    TextLimit.check((long) text.length() * count);
    return text.repeat(count);
  }

  public static List<String> split(String text, String separator) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    int end = separator.isEmpty() ? -1 : text.indexOf(separator);
    while (end >= 0) {
      parts.add(text.substring(start, end));
      start = end + separator.length();
      end = text.indexOf(separator, start);
    }
    parts.add(text.substring(start));
    return parts;
  }

  /** The parts between any of the delimiters, without empty ones. */
  public static List<String> tokens(String text, String delimiters) {
    return Collections.list(new StringTokenizer(text, delimiters)).stream()
        .map(String.class::cast)
        .toList();
  }

  public static String translate(String text, String from, String to) {
    int[] replacements = to.codePoints().toArray();
    if (replacements.length > length(from)) {
      throw ErrorCode.TEXT_TOO_LONG.error("String '" + to + "' is too long and would be truncated");
    }
    StringBuilder out = new StringBuilder();
    text.codePoints()
        .forEach(character -> {
          int found = from.indexOf(character);
          int place = found < 0 ? -1 : from.codePointCount(0, found);
          if (place < replacements.length) {
            out.appendCodePoint(place < 0 ? character : replacements[place]);
          }
        });
    return out.toString();
  }

  public static String capitalize(String text, String delimiters) {
    StringBuilder out = new StringBuilder();
    boolean startsWord = true;
    for (int character : text.codePoints().toArray()) {
      out.appendCodePoint(
          startsWord ? Character.toUpperCase(character) : Character.toLowerCase(character));
      startsWord = delimiters.indexOf(character) >= 0;
    }
    return out.toString();
  }

  public static void requireComparable(String function, String left, String right) {
    if ((long) left.length() * right.length() > MOST_COMPARISONS) {
      throw SqlException.unsupported(
          function + " of texts whose lengths multiply to more than a billion");
    }
  }

  public static int editDistance(String left, String right) {
    requireComparable("EDITDISTANCE", left, right);
    int[] target = right.codePoints().toArray();
    int[] costs = IntStream.rangeClosed(0, target.length).toArray();
    for (int character : left.codePoints().toArray()) {
      int diagonal = costs[0]++;
      for (int i = 1; i < costs.length; i++) {
        int replaced = diagonal + (character == target[i - 1] ? 0 : 1);
        diagonal = costs[i];
        costs[i] = Math.min(replaced, Math.min(costs[i], costs[i - 1]) + 1);
      }
    }
    return costs[target.length];
  }
}
