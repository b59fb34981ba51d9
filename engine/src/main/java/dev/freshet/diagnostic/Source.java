package dev.freshet.diagnostic;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A named text: a file, or a string that a script built. Two sources are equal only if identical.
 */
public final class Source {
  private final String name;
  private final String text;
  private final @Nullable UnaryOperator<Span> origin;
  private final @Nullable UnaryOperator<Span> edited;
  private volatile int @Nullable [] lineStarts;
  private volatile @Nullable Source shown;

  public Source(String name, String text) {
    this(name, text, null, null);
  }

  private Source(
      String name,
      String text,
      @Nullable UnaryOperator<Span> origin,
      @Nullable UnaryOperator<Span> edited) {
    this.edited = edited;
    this.name = name;
    this.text = text;
    this.origin = origin;
  }

  /** SQL that a script built. The function tells where in the script a part of it comes from. */
  public static Source built(String text, UnaryOperator<Span> origin) {
    return new Source("dynamic SQL", text, origin, null);
  }

  /**
   * The same text, made from files that people edit. The function tells where a part is in those.
   */
  public Source shownAs(UnaryOperator<Span> place) {
    return new Source(name, text, origin, place);
  }

  /** Another text under this name. The function tells where a part of it is in this one. */
  public Source rewritten(String newText, UnaryOperator<Span> place) {
    return new Source(
        name, newText, null, edited == null ? null : span -> place.apply(span).edited());
  }

  Span editedPlaceOf(Span span) {
    return edited == null ? span : edited.apply(span);
  }

  /** Whether a script built this text. */
  public boolean isBuilt() {
    return origin != null;
  }

  Span originOf(Span span) {
    return origin == null ? span : origin.apply(span).origin();
  }

  /** Found on first use, since an editor makes a source at each keystroke and asks for no line. */
  private int[] lineStarts() {
    int[] starts = lineStarts;
    if (starts == null) {
      starts =
          IntStream.rangeClosed(0, text.length())
              .filter(i -> i == 0 || endsLine(text, i - 1))
              .toArray();
      lineStarts = starts;
    }
    return starts;
  }

  private static boolean endsLine(String text, int index) {
    char c = text.charAt(index);
    return c == '\n' || (c == '\r' && !text.startsWith("\n", index + 1));
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  public Span span(int start, int end) {
    return new Span(this, start, end);
  }

  /** All of the text. */
  public Span whole() {
    return span(0, text.length());
  }

  /** The line, counted from 1, that holds an offset. */
  public int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts(), offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The offset at which a line, counted from 1, starts. */
  public int startOfLine(int line) {
    return lineStarts()[line - 1];
  }

  /** The text of a line, counted from 1, without its line end. */
  public String line(int line) {
    int end = line < lineStarts().length ? lineStarts()[line] : text.length();
    return text.substring(startOfLine(line), end).stripTrailing();
  }

  /** A line for a message, with stars for any credential. */
  String shownLine(int line) {
    Source hidden = shown;
    if (hidden == null) {
      hidden = new Source(name, Credentials.hide(text));
      shown = hidden;
    }
    return hidden.line(line);
  }

  @Override
  public String toString() {
    return name;
  }
}
