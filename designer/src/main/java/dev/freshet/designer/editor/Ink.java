package dev.freshet.designer.editor;

import java.util.Arrays;
import java.util.Collection;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/**
 * The styles of each character in a part of a text. Styles that are applied outside that part are
 * ignored.
 */
final class Ink {
  private final Range part;
  private final int[] styles;

  Ink(Range part) {
    this.part = part;
    styles = new int[part.length()];
  }

  void paint(Style style, Range range) {
    for (int i = Math.max(part.start(), range.start());
        i < Math.min(part.end(), range.end());
        i++) {
      styles[i - part.start()] |= style.bit();
    }
  }

  /** This part as it is shown. A marker takes over the marks of what it hides. */
  Ink folded(Folds folds) {
    var shown = new Ink(folds.toShown(part));
    int from = 0;
    int to = 0;
    for (Folds.Gap gap : folds.gaps()) {
      if (part.contains(gap.hidden())) {
        int length = gap.hidden().start() - part.start() - from;
        System.arraycopy(styles, from, shown.styles, to, length);
        to += length;
        int marks = Style.FOLDED.bit();
        for (from += length; from < gap.hidden().end() - part.start(); from++) {
          marks |= styles[from] & Style.SEEN_THROUGH_FOLDS;
        }
        Arrays.fill(shown.styles, to, to + gap.marker().length(), marks);
        to += gap.marker().length();
      }
    }
    System.arraycopy(styles, from, shown.styles, to, styles.length - from);
    return shown;
  }

  /** The style classes of a range within this part that is not empty. */
  StyleSpans<Collection<String>> spans(Range range) {
    var spans = new StyleSpansBuilder<Collection<String>>();
    int end = range.end() - part.start();
    int run = range.start() - part.start();
    for (int i = run + 1; i <= end; i++) {
      if (i == end || styles[i] != styles[run]) {
        spans.add(Style.classesOf(styles[run]), i - run);
        run = i;
      }
    }
    return spans.create();
  }
}
