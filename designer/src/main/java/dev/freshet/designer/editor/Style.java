package dev.freshet.designer.editor;

import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import java.util.List;

/** A way to draw some characters. A character may have several. */
enum Style {
  KEYWORD(0),
  STRING(1),
  NUMBER(2),
  COMMENT(3),
  FUNCTION(4),
  VARIABLE(5),
  BRACKET(6),
  MATCH(7),
  CHANGED(8),
  UNDERLINE_ERROR(9),
  UNDERLINE_WARNING(10),
  UNDERLINE_HINT(11),
  FOLDED(12);

  /** What the marker of a fold shows of the text that it hides. */
  static final int SEEN_THROUGH_FOLDS = MATCH.bit | UNDERLINE_ERROR.bit | UNDERLINE_WARNING.bit;

  private static final List<Style> ALL = List.of(values());

  private final int bit;
  private final String styleClass = "sql-" + Widgets.styleOf(this);

  Style(int position) {
    bit = 1 << position;
  }

  static Style of(Diagnostic.Severity severity) {
    return switch (severity) {
      case ERROR -> UNDERLINE_ERROR;
      case WARNING -> UNDERLINE_WARNING;
      case HINT -> UNDERLINE_HINT;
    };
  }

  int bit() {
    return bit;
  }

  /** The style classes of a set of bits. */
  static List<String> classesOf(int styles) {
    return ALL.stream()
        .filter(style -> (styles & style.bit) != 0)
        .map(style -> style.styleClass)
        .toList();
  }
}
