package dev.freshet.designer.editor;

import java.util.function.Function;

/** Styles the lines that are in view or near it, so that a long text costs no more than a short. */
final class Painter {
  private static final int LINES_BEYOND_THE_VIEW = 30;

  private final FoldingArea area;

  Painter(FoldingArea area) {
    this.area = area;
  }

  /** The function gives the styles of a part of the whole text. */
  void paint(Function<Range, Ink> styles) {
    int top = area.firstLineInView();
    int end = area.getParagraphs().size() - 1;
    int last = Math.min(end, top + area.getVisibleParagraphs().size() + LINES_BEYOND_THE_VIEW);
    int first = Math.clamp(top - LINES_BEYOND_THE_VIEW, 0, last);
    Ink ink =
        styles
            .apply(new Range(area.line(first).start(), area.line(last).end()))
            .folded(area.folds());

    int from = Integer.MAX_VALUE;
    int to = 0;
    int start = area.getAbsolutePosition(first, 0);
    for (int i = first; i <= last; i++) {
      var line = new Range(start, start + area.getParagraphLength(i));
      if (line.length() > 0 && !ink.spans(line).equals(area.getStyleSpans(i))) {
        from = Math.min(from, line.start());
        to = line.end();
      }
      start = line.end() + 1;
    }
    if (from < to) {
      area.setStyleSpans(from, ink.spans(new Range(from, to)));
    }
  }
}
