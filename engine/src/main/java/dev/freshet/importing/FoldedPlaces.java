package dev.freshet.importing;

import dev.freshet.diagnostic.Span;
import dev.freshet.importing.script.ScriptStatement;
import java.util.List;

/** Finds where a part of a folded definition was written, in its CREATE or in an ALTER of it. */
final class FoldedPlaces {
  private static final int CONTEXT = 60;

  private FoldedPlaces() {}

  /** The offsets are within the definition's text, and are kept within it. */
  static Span of(String text, List<ScriptStatement> statements, int from, int to) {
    int start = Math.clamp(from, 0, text.length());
    int end = Math.clamp(to, start, text.length());
    ScriptStatement first = statements.getFirst();
    String original = first.text();
    int head =
        text.equals(original) ? text.length() : shared(text, 0, original, 0, 1, text.length());
    int tail =
        shared(
            text,
            text.length() - 1,
            original,
            original.length() - 1,
            -1,
            Math.min(text.length(), original.length()) - head);
    int shift = original.length() - text.length();
    if (end <= head) {
      return within(first, start, end);
    } else if (start >= text.length() - tail) {
      return within(first, start + shift, end + shift);
    } else if (start == 0
        || (start <= head && end >= text.length() - tail && end - start > CONTEXT)) {
      return within(first, start, end >= text.length() - tail ? end + shift : head);
    }
    return closest(text, statements, start, end);
  }

  /** The place with the most of the same text round it, in the latest statement that has one. */
  private static Span closest(String text, List<ScriptStatement> statements, int start, int end) {
    ScriptStatement best = statements.getLast();
    int bestAt = 0;
    int bestScore = 0;
    for (ScriptStatement statement : statements.reversed()) {
      String written = statement.text();
      for (int at = 0; at < written.length(); at++) {
        int ahead = shared(text, start, written, at, 1, CONTEXT);
        int score =
            ahead == 0
                ? 0
                : (ahead >= Math.min(CONTEXT, end - start) ? 2 * CONTEXT : 0)
                    + ahead
                    + shared(text, start - 1, written, at - 1, -1, CONTEXT);
        if (score > bestScore) {
          best = statement;
          bestAt = at;
          bestScore = score;
        }
      }
    }
    return within(best, bestAt, bestAt + shared(text, start, best.text(), bestAt, 1, end - start));
  }

  private static int shared(String left, int i, String right, int j, int step, int most) {
    int count = 0;
    while (count < most
        && isAt(left, i + step * count)
        && isAt(right, j + step * count)
        && left.charAt(i + step * count) == right.charAt(j + step * count)) {
      count++;
    }
    return count;
  }

  private static boolean isAt(String text, int index) {
    return index >= 0 && index < text.length();
  }

  private static Span within(ScriptStatement statement, int start, int end) {
    Span whole = statement.template().toWritten(statement.statement().span());
    return statement.placeOf(
        whole.source().span(whole.start() + start, whole.start() + Math.max(start, end)));
  }
}
