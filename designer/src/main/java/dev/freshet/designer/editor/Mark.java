package dev.freshet.designer.editor;

import dev.freshet.diagnostic.Diagnostic;

/** A problem to underline. */
public record Mark(Range range, Diagnostic.Severity severity, String message) {
  /** The mark where an edit leaves its text. */
  Mark after(Replacement edit) {
    return range.start() < edit.range().end()
        ? this
        : new Mark(range.after(edit), severity, message);
  }
}
