package dev.freshet.designer.editor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The stretches of a text that are hidden. It maps places between the text and what is shown. */
final class Folds {
  /** What is shown in the place of each. */
  static final String MARKER = " … ";

  static final Folds NONE = new Folds(List.of());

  /** A hidden stretch, and the number of line ends in it. */
  private record Fold(Range range, int lines) {
    Fold at(int start) {
      return new Fold(new Range(start, start + range.length()), lines);
    }
  }

  /**
   * A fold that is within no other, and where its marker is shown.
   *
   * @param linesBefore how many the gaps before it hide
   */
  record Gap(Range hidden, Range marker, int lines, int linesBefore) {}

  private final List<Fold> folds;
  private final List<Gap> gaps = new ArrayList<>();

  private Folds(List<Fold> unsorted) {
    folds =
        unsorted.stream().sorted(Comparator.comparingInt(fold -> fold.range().start())).toList();
    int saved = 0;
    int lines = 0;
    for (Fold fold : folds) {
      Range hidden = fold.range();
      if (gaps.isEmpty() || gaps.getLast().hidden().end() <= hidden.start()) {
        int start = hidden.start() - saved;
        gaps.add(new Gap(hidden, new Range(start, start + MARKER.length()), fold.lines(), lines));
        lines += fold.lines();
        saved += hidden.length() - MARKER.length();
      }
    }
  }

  List<Gap> gaps() {
    return gaps;
  }

  Folds with(List<Range> more, String text) {
    Stream<Fold> added = more.stream().map(range -> new Fold(range, range.lineEndsIn(text)));
    return new Folds(Stream.concat(folds.stream(), added).distinct().toList());
  }

  /** The same instance, if none is opened. */
  Folds without(Predicate<Range> opened) {
    List<Fold> left = folds.stream().filter(fold -> !opened.test(fold.range())).toList();
    return left.size() == folds.size() ? this : new Folds(left);
  }

  boolean isTouchedBy(Replacement edit) {
    return gaps.stream().anyMatch(gap -> gap.hidden().touches(edit.range()));
  }

  /**
   * An edit opens the folds that it touches. A fold that is entirely inside the edit, as with an
   * undo or a rename, stays if its lines are still there.
   */
  Folds after(Replacement edit, String before) {
    List<Fold> kept = new ArrayList<>();
    int searched = 0;
    for (Fold fold : folds) {
      Range range = fold.range();
      if (!range.touches(edit.range())) {
        kept.add(fold.at(range.after(edit).start()));
      } else if (edit.range().start() <= range.start() && range.end() <= edit.range().end()) {
        // Its first line tells it from a twin, unless that is what was changed.
        int line = Math.max(edit.range().start(), range.lines(before).start());
        int titled = edit.text().indexOf(before.substring(line, range.end()), searched);
        int found =
            titled >= 0
                ? titled + range.start() - line
                : edit.text().indexOf(range.of(before), searched);
        if (found >= 0) {
          searched = found + 1;
          kept.add(fold.at(edit.range().start() + found));
        }
      }
    }
    return new Folds(kept);
  }

  String shown(String text) {
    var shown = new StringBuilder();
    int copied = 0;
    for (Gap gap : gaps) {
      shown.append(text, copied, gap.hidden().start()).append(MARKER);
      copied = gap.hidden().end();
    }
    return shown.append(text, copied, text.length()).toString();
  }

  /** A hidden place is shown at the start of its marker. */
  int toShown(int offset) {
    return across(offset, Gap::hidden, Gap::marker);
  }

  /** A place within a marker is at the start of what that hides. */
  int toText(int shownOffset) {
    return across(shownOffset, Gap::marker, Gap::hidden);
  }

  Range toShown(Range range) {
    return new Range(toShown(range.start()), toShown(range.end()));
  }

  Range toText(Range shown) {
    return new Range(toText(shown.start()), toText(shown.end()));
  }

  /** How many lines are hidden above the one that starts at a shown offset. */
  int linesHiddenBefore(int lineStart) {
    return from(lineStart - 1, Gap::marker).map(gap -> gap.linesBefore() + gap.lines()).orElse(0);
  }

  /** The fold whose marker has the character at a shown offset. */
  Optional<Gap> at(int shownOffset) {
    return from(shownOffset, Gap::marker).filter(gap -> gap.marker().holds(shownOffset));
  }

  boolean anyWithin(Range range) {
    return from(range.end(), Gap::hidden).filter(gap -> range.contains(gap.hidden())).isPresent();
  }

  private int across(int offset, Function<Gap, Range> here, Function<Gap, Range> there) {
    return from(offset, here)
        .map(gap ->
            here.apply(gap).holds(offset)
                ? there.apply(gap).start()
                : there.apply(gap).end() + offset - here.apply(gap).end())
        .orElse(offset);
  }

  private Optional<Gap> from(int offset, Function<Gap, Range> side) {
    return Range.lastStartingBy(offset, gaps, side);
  }
}
