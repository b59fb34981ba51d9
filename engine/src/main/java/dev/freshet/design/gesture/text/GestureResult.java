package dev.freshet.design.gesture.text;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.text.TextEdit;
import java.util.List;

/** The result of a gesture: either edits to apply, or a refusal. */
public sealed interface GestureResult {
  /**
   * It can be done.
   *
   * @param label names it for undo, as in "connect LOAD to MERGE"
   * @param subjects what it adds or renames, to select and to place
   * @param result the design that the edits leave
   */
  record Allowed(String label, List<TextEdit> edits, List<ObjectId> subjects, Design result)
      implements GestureResult {}

  /** It cannot, for a reason that is a sentence for the user. */
  record Refused(String reason) implements GestureResult {}
}
