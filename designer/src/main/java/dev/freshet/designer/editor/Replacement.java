package dev.freshet.designer.editor;

import dev.freshet.design.text.TextEdit;
import org.fxmisc.richtext.model.PlainTextChange;

/** New text for a range. */
public record Replacement(Range range, String text) {
  /** The one smallest replacement that turns a text into another. */
  static Replacement between(String before, String after) {
    TextEdit edit = TextEdit.between("", before, after);
    return new Replacement(new Range(edit.start(), edit.end()), edit.replacement());
  }

  static Replacement of(PlainTextChange change) {
    return new Replacement(
        new Range(change.getPosition(), change.getRemovalEnd()), change.getInserted());
  }

  /** Where an offset lies afterwards. */
  int move(int offset) {
    return offset >= range.end()
        ? offset + text.length() - range.length()
        : Math.min(offset, range.start());
  }

  /** Where the new text lies afterwards. */
  Range result() {
    return new Range(range.start(), range.start() + text.length());
  }

  String applyTo(String before) {
    return before.substring(0, range.start()) + text + before.substring(range.end());
  }
}
