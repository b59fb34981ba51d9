package dev.freshet.project.jinja;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The text that a template gave, and the way back to the files that people edit. */
public record Rendered(Source source, String text, List<Piece> pieces) {
  /**
   * A part of the text, from {@code start} up to the next piece.
   *
   * @param written its text or its expression, which may be in a macro of another file
   * @param copied whether it stands there character for character
   * @param variable the name of the variable, if the piece is just the value of one that was given
   * @param generated whether a loop, a macro or another file made it
   */
  public record Piece(
      int start, Span written, boolean copied, @Nullable String variable, boolean generated) {
    public Piece movedTo(int newStart) {
      return new Piece(newStart, written, copied, variable, generated);
    }
  }

  /** Other text for a part of a rendered one. */
  public record Change(int start, int end, Rendered text) {}

  /** A text that is no template. */
  public static Rendered plain(Source source) {
    return new Rendered(
        source, source.text(), List.of(new Piece(0, source.whole(), true, null, false)));
  }

  /** Where a part of the text was written. One that cuts a value takes in its expression. */
  public Span toWritten(int start, int end) {
    if (pieces.isEmpty()) {
      return source.span(0, 0);
    }
    Piece first = pieces.get(indexAt(start));
    Piece last = pieces.get(indexAt(Math.max(start, end - 1)));
    int from = first.copied() ? within(first, start) : first.written().start();
    int to = last.copied() ? within(last, end) : last.written().end();
    boolean together = first.written().source() == last.written().source() && from <= to;
    return first.written().source().span(from, together ? to : first.written().end());
  }

  /** Whether a loop, a macro or another file made any of a part of the text. */
  public boolean isGenerated(int start, int end) {
    return !pieces.isEmpty() && between(start, end).stream().anyMatch(Piece::generated);
  }

  /** The pieces that a part of the text touches. */
  public List<Piece> between(int start, int end) {
    return pieces.subList(indexAt(start), indexAt(Math.max(start, end - 1)) + 1);
  }

  /** The text with other words for some of the values that were printed into it. */
  public Rendered withValues(BiFunction<Piece, String, String> words) {
    StringBuilder changed = new StringBuilder();
    List<Piece> moved = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      String part =
          text.substring(
              piece.start(), i + 1 < pieces.size() ? pieces.get(i + 1).start() : text.length());
      moved.add(piece.movedTo(changed.length()));
      changed.append(piece.copied() ? part : words.apply(piece, part));
    }
    return new Rendered(source, changed.toString(), moved);
  }

  /** A change to words that count as written where the part that they replace was. */
  public Change change(int start, int end, String words, @Nullable String variable) {
    return new Change(
        start,
        end,
        new Rendered(
            source,
            words,
            List.of(
                new Piece(0, toWritten(start, end), false, variable, isGenerated(start, end)))));
  }

  /** With changes that are in order and do not overlap. */
  public Rendered with(List<Change> changes) {
    if (changes.isEmpty()) {
      return this;
    }
    StringBuilder changed = new StringBuilder();
    List<Piece> moved = new ArrayList<>();
    int copied = 0;
    for (Change change : changes) {
      copy(copied, change.start(), changed, moved);
      change
          .text()
          .pieces()
          .forEach(piece -> moved.add(piece.movedTo(changed.length() + piece.start())));
      changed.append(change.text().text());
      copied = change.end();
    }
    copy(copied, text.length(), changed, moved);
    return new Rendered(source, changed.toString(), moved);
  }

  private void copy(int start, int end, StringBuilder changed, List<Piece> moved) {
    for (Piece piece : start < end ? between(start, end) : List.<Piece>of()) {
      int from = Math.max(start, piece.start());
      Span written =
          piece.copied()
              ? piece.written().source().span(within(piece, from), within(piece, end))
              : piece.written();
      moved.add(
          new Piece(
              changed.length() + from - start,
              written,
              piece.copied(),
              piece.variable(),
              piece.generated()));
    }
    changed.append(text, start, end);
  }

  /** Whether a part of the text is one stretch of one file, with no tag but variables in it. */
  public boolean isWhole(int start, int end) {
    Piece last = null;
    for (Piece piece : pieces.isEmpty() ? pieces : between(start, end)) {
      boolean follows =
          last == null
              || (last.written().source() == piece.written().source()
                  && last.written().end() == piece.written().start());
      if (!follows
          || piece.generated()
          || (piece.variable() == null
              && !piece.copied()
              && Jinja.isTemplate(piece.written().text()))) {
        return false;
      }
      last = piece;
    }
    return true;
  }

  private static int within(Piece piece, int offset) {
    return Math.min(piece.written().end(), piece.written().start() + offset - piece.start());
  }

  private int indexAt(int offset) {
    int found =
        Collections.binarySearch(
            pieces, pieces.getFirst().movedTo(offset), Comparator.comparingInt(Piece::start));
    int index = found >= 0 ? found : Math.max(0, -found - 2);
    while (index + 1 < pieces.size() && pieces.get(index + 1).start() <= offset) {
      index++;
    }
    return index;
  }
}
