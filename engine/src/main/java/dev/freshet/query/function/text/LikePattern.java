package dev.freshet.query.function.text;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.function.declare.CodePoints;
import java.util.stream.IntStream;

/** A LIKE pattern, in which {@code _} is any character and {@code %} any run of them. */
public final class LikePattern {
  private static final int ANY_ONE = -1;
  private static final int ANY_RUN = -2;

  private final int[] symbols;
  private final boolean ignoreCase;

  public LikePattern(String pattern, String escape, boolean ignoreCase) {
    if (CodePoints.length(escape) > 1) {
      throw ErrorCode.COMPILATION.error("invalid value ['" + escape + "'] for parameter 'escape'");
    }
    this.ignoreCase = ignoreCase;
    IntStream.Builder read = IntStream.builder();
    boolean escaped = false;
    for (int character : pattern.codePoints().toArray()) {
      boolean escapes = !escaped && escape.indexOf(character) == 0;
      if (!escapes) {
        read.add(escaped ? folded(character) : symbol(character));
      }
      escaped = escapes;
    }
    symbols = read.build().toArray();
  }

  /** On a mismatch only the last run grows, so the time is at worst the product of the lengths. */
  public boolean matches(String text) {
    int at = 0;
    int next = 0;
    int afterRun = -1;
    int runEnd = 0;
    while (at < text.length()) {
      int character = text.codePointAt(at);
      if (next < symbols.length && symbols[next] == ANY_RUN) {
        afterRun = ++next;
        runEnd = at;
      } else if (next < symbols.length
          && (symbols[next] == ANY_ONE || symbols[next] == folded(character))) {
        next++;
        at += Character.charCount(character);
      } else if (afterRun >= 0) {
        runEnd += Character.charCount(text.codePointAt(runEnd));
        at = runEnd;
        next = afterRun;
      } else {
        return false;
      }
    }
    while (next < symbols.length && symbols[next] == ANY_RUN) {
      next++;
    }
    return next == symbols.length;
  }

  private int symbol(int character) {
    return switch (character) {
      case '_' -> ANY_ONE;
      case '%' -> ANY_RUN;
      default -> folded(character);
    };
  }

  private int folded(int character) {
    return ignoreCase ? Character.toLowerCase(character) : character;
  }
}
