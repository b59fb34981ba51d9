package dev.freshet.designer.editor;

import dev.freshet.assist.Outline;
import dev.freshet.diagnostic.Span;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.util.Duration;

/**
 * The statements of an editor's text, and the ranges that can be folded. They move with each edit,
 * and are recomputed in the background after a pause.
 */
final class Structure {
  /** Enough for the deepest nesting that the parser allows. */
  private static final long STACK_BYTES = 16L << 20;

  private final PauseTransition pause = new PauseTransition(Duration.millis(150));
  private final Runnable onFound;
  private String text = "";
  private List<Range> statements = List.of();
  private List<Range> foldable = List.of();
  private int edits;
  private int editsRead;

  Structure(Runnable onFound) {
    this.onFound = onFound;
    pause.setOnFinished(_ -> findInBackground());
  }

  void edited(Replacement edit, String now) {
    text = now;
    edits++;
    statements = moved(statements, edit);
    foldable = moved(foldable, edit);
    pause.playFromStart();
  }

  /** Catches up with the text at once, for a command that must not act on a guess. */
  Structure current() {
    if (editsRead != edits) {
      pause.stop();
      take(Outline.of(text));
    }
    return this;
  }

  List<Range> foldable() {
    return foldable;
  }

  /** What can be folded at the end of a line. */
  Optional<Range> foldableAfter(Range line) {
    return lastFrom(foldable, line.end()).filter(range -> range.start() == line.end());
  }

  /** The statement that the caret is in or after, unless it stands in the indent of the next. */
  Optional<Range> statementAt(int caret) {
    if (statements.isEmpty()) {
      return Optional.empty();
    }
    int ahead = caret;
    if (text.substring(text.lastIndexOf('\n', caret - 1) + 1, caret).isBlank()) {
      while (text.startsWith(" ", ahead) || text.startsWith("\t", ahead)) {
        ahead++;
      }
    }
    return lastFrom(statements, ahead).or(() -> statements.stream().findFirst());
  }

  /** Finds them now, without waiting for a pause. */
  void findInBackground() {
    pause.stop();
    String read = text;
    int editsSoFar = edits;
    Thread.ofPlatform()
        .name("Outlining")
        .daemon()
        .stackSize(STACK_BYTES)
        .start(() -> {
          Outline found = Outline.of(read);
          Platform.runLater(() -> {
            if (edits == editsSoFar) {
              take(found);
            }
          });
        });
  }

  private void take(Outline found) {
    statements = ranges(found.statements());
    foldable = ranges(found.folds());
    editsRead = edits;
    onFound.run();
  }

  private static Optional<Range> lastFrom(List<Range> sorted, int offset) {
    return Range.lastStartingBy(offset, sorted, range -> range);
  }

  private static List<Range> moved(List<Range> ranges, Replacement edit) {
    return ranges.stream()
        .filter(range -> !edit.range().contains(range))
        .map(range -> range.after(edit))
        .toList();
  }

  private static List<Range> ranges(List<Span> spans) {
    return spans.stream().map(span -> new Range(span.start(), span.end())).toList();
  }
}
