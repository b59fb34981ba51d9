package dev.freshet.designer.editor;

import dev.freshet.store.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The characters of an editor's text from {@code start} up to, but not including, {@code end}. */
public record Range(int start, int end) {
  /** Of some things in the order of their ranges, the last that starts at or before an offset. */
  static <T> Optional<T> lastStartingBy(int offset, List<T> sorted, Function<T, Range> rangeOf) {
    int count = Timeline.countUpTo(sorted, each -> rangeOf.apply(each).start, offset);
    return count == 0 ? Optional.empty() : Optional.of(sorted.get(count - 1));
  }

  /** The whole lines that this touches, without the last line end. */
  Range lines(String text) {
    int last = end > start && text.charAt(end - 1) == '\n' ? end - 1 : end;
    int lineEnd = text.indexOf('\n', last);
    return new Range(text.lastIndexOf('\n', start - 1) + 1, lineEnd < 0 ? text.length() : lineEnd);
  }

  int length() {
    return end - start;
  }

  /** Whether the character at an offset is one of these. */
  boolean holds(int offset) {
    return start <= offset && offset < end;
  }

  boolean contains(Range other) {
    return start <= other.start && other.end <= end;
  }

  boolean overlaps(Range other) {
    return start < other.end && other.start < end;
  }

  /** Whether the two overlap or meet. */
  boolean touches(Range other) {
    return start <= other.end && other.start <= end;
  }

  /** This range where an edit leaves it. It takes in what is typed at its end. */
  Range after(Replacement edit) {
    return end < edit.range().start() ? this : new Range(edit.move(start), edit.move(end));
  }

  int lineEndsIn(String text) {
    return (int) of(text).chars().filter(c -> c == '\n').count();
  }

  String of(String text) {
    return text.substring(start, end);
  }
}
