package dev.freshet.design.text;

import dev.freshet.diagnostic.SharedEnds;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.TextFile;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * Replaces part of a document, creating it if need be. In a list, each edit applies to the text
 * that the one before it left.
 *
 * @param file the path within the workspace, with forward slashes
 */
public record TextEdit(String file, int start, int end, String replacement) {
  public TextEdit {
    replacement = TextFile.withPlainLineEnds(replacement);
  }

  public static TextEdit replace(Span span, String replacement) {
    return new TextEdit(span.source().name(), span.start(), span.end(), replacement);
  }

  public static TextEdit insert(Source source, int offset, String text) {
    return new TextEdit(source.name(), offset, offset, text);
  }

  /** The one edit that turns a text into another, leaving their common start and end alone. */
  public static TextEdit between(String file, String before, String after) {
    SharedEnds same = SharedEnds.of(before, after);
    return new TextEdit(
        file,
        same.head(),
        before.length() - same.tail(),
        after.substring(same.head(), after.length() - same.tail()));
  }

  /** Orders edits that were all worked out on one text, so that none shifts another. */
  public static List<TextEdit> fromLastToFirst(Collection<TextEdit> edits) {
    Comparator<TextEdit> place =
        Comparator.comparing(TextEdit::file).thenComparingInt(TextEdit::start);
    return edits.stream()
        .distinct()
        .sorted(place.thenComparingInt(TextEdit::end))
        .toList()
        .reversed();
  }

  /** Removes a span with the spaces before it, or its whole lines if nothing else is on them. */
  public static TextEdit remove(Span span) {
    String text = span.source().text();
    int start = span.start();
    int end = span.end();
    while (start > 0 && isBlank(text.charAt(start - 1))) {
      start--;
    }
    while (end < text.length() && isBlank(text.charAt(end))) {
      end++;
    }
    String file = span.source().name();
    if (start > 0 && text.charAt(start - 1) != '\n') {
      boolean wouldJoinWords =
          end == span.end() && end < text.length() && Character.isLetter(text.charAt(end));
      return new TextEdit(file, wouldJoinWords ? span.start() : start, span.end(), "");
    }
    return text.startsWith("\n", end)
        ? new TextEdit(file, start, end + 1, "")
        : new TextEdit(file, span.start(), end, "");
  }

  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t';
  }

  public String applyTo(String text) {
    return text.substring(0, start) + replacement + text.substring(end);
  }
}
