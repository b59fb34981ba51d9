package dev.freshet.designer.editor;

import dev.freshet.designer.widget.Widgets;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import javafx.scene.Parent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.PlainTextChange;
import org.fxmisc.richtext.model.ReadOnlyStyledDocument;
import org.fxmisc.richtext.model.StyledDocument;
import org.fxmisc.undo.UndoManagerFactory;
import org.reactfx.EventSource;
import org.reactfx.EventStream;

/**
 * A text area that holds a whole text, and shows it with its folded parts hidden. Inherited methods
 * work on the text as shown, and the methods added here on the whole text. RichTextFX's own folding
 * is not used, since it keeps a node for each hidden line.
 */
final class FoldingArea extends CodeArea {
  private static final Duration PAUSE_BETWEEN_UNDO_STEPS = Duration.ofMillis(500);

  private final EventSource<PlainTextChange> changes = new EventSource<>();
  private Folds folds = Folds.NONE;
  private String whole = "";
  private Runnable onScrolled = () -> {};
  private List<Integer> view = List.of();
  private boolean jumped;

  FoldingArea() {
    setUndoManager(
        UndoManagerFactory.unlimitedHistorySingleChangeUM(
            changes,
            PlainTextChange::invert,
            change -> edit(Replacement.of(change)),
            PlainTextChange::mergeWith,
            PlainTextChange::isIdentity,
            PAUSE_BETWEEN_UNDO_STEPS));
  }

  String whole() {
    return whole;
  }

  /** The edits of the whole text. Folding is not an edit. */
  EventStream<PlainTextChange> changes() {
    return changes;
  }

  Folds folds() {
    return folds;
  }

  int caret() {
    return folds.toText(getCaretPosition());
  }

  Range selected() {
    return folds.toText(new Range(getSelection().getStart(), getSelection().getEnd()));
  }

  /** Opens the folds that hide either end of a range, and selects it. */
  void select(Range range) {
    unfold(hidden -> hidden.overlaps(range) && !(range.contains(hidden) && !range.equals(hidden)));
    selectRange(folds.toShown(range.start()), folds.toShown(range.end()));
  }

  int firstLineInView() {
    return Math.max(0, visibleParToAllParIndex(0));
  }

  /** Centres the caret after a jump, since the lines around it matter as much as its own. */
  void centreCaretIfOutOfSight() {
    jumped = true;
    requestFollowCaret();
  }

  /** A right click outside the selection takes the caret there, for the menu to act on. */
  void aimContextMenu(MouseEvent press) {
    if (press.getButton() == MouseButton.SECONDARY) {
      int at = hit(press.getX(), press.getY()).getInsertionIndex();
      if (at < getSelection().getStart() || at > getSelection().getEnd()) {
        moveTo(at);
      }
      requestFocus();
    }
  }

  /** Hears that other lines are in view, in time to style them before they are drawn. */
  void setOnScrolled(Runnable listener) {
    onScrolled = listener;
  }

  /** The place in the whole text of a line as shown, with whatever is folded in it. */
  Range line(int shownLine) {
    int start = getAbsolutePosition(shownLine, 0);
    return folds.toText(new Range(start, start + getParagraphLength(shownLine)));
  }

  int shownLineOf(int offset) {
    return offsetToPosition(Math.min(folds.toShown(offset), getLength()), Bias.Forward).getMajor();
  }

  void fold(List<Range> ranges) {
    show(folds.with(ranges, whole));
  }

  void unfold(Predicate<Range> which) {
    show(folds.without(which));
  }

  /** Edits the whole text, and leaves the caret after the edit. */
  void edit(Replacement edit) {
    String before = whole;
    Folds old = folds;
    whole = edit.applyTo(before);
    folds = old.after(edit, before);
    display(
        old.isTouchedBy(edit)
            ? Replacement.between(getText(), folds.shown(whole))
            : new Replacement(old.toShown(edit.range()), edit.text()));
    int caret = folds.toShown(edit.result().end());
    selectRange(caret, caret);
    var change = new PlainTextChange(edit.range().start(), edit.range().of(before), edit.text());
    if (!change.isIdentity()) {
      changes.push(change);
    }
  }

  /** Every key and paste comes here. One that would cut into a marker only opens its fold. */
  @Override
  public void replace(
      int start, int end, StyledDocument<Collection<String>, String, Collection<String>> text) {
    var shown = new Range(start, end);
    List<Range> cut =
        folds.gaps().stream()
            .filter(
                gap -> start < end && gap.marker().overlaps(shown) && !shown.contains(gap.marker()))
            .map(Folds.Gap::hidden)
            .toList();
    if (cut.isEmpty()) {
      edit(new Replacement(folds.toText(shown), text.getText()));
    } else {
      unfold(cut::contains);
    }
  }

  @Override
  public void copy() {
    if (selected().length() > 0) {
      Widgets.copyToClipboard(selected().of(whole));
    }
  }

  @Override
  public void moveSelectedText(int shownOffset) {
    Range moved = selected();
    int to = folds.toText(shownOffset);
    String text = moved.of(whole);
    if (to < moved.start()) {
      edit(new Replacement(new Range(to, moved.end()), text + whole.substring(to, moved.start())));
      select(new Range(to, to + text.length()));
    } else if (to > moved.end()) {
      edit(new Replacement(new Range(moved.start(), to), whole.substring(moved.end(), to) + text));
      select(new Range(to - text.length(), to));
    } else {
      select(new Range(to, to));
    }
  }

  @Override
  protected void layoutChildren() {
    var lines = (Parent) getChildren().getFirst();
    if (jumped && !getVisibleParagraphs().isEmpty()) {
      lines.layout();
      int below = getCurrentParagraph() - firstLineInView();
      if (below < 0 || below >= getVisibleParagraphs().size() - 2) {
        showParagraphAtCenter(getCurrentParagraph());
        lines.layout();
      }
    }
    jumped = false;
    super.layoutChildren();
    lines.layout();
    List<Integer> now = List.of(firstLineInView(), getVisibleParagraphs().size());
    if (!now.equals(view)) {
      view = now;
      onScrolled.run();
    }
  }

  private void show(Folds next) {
    if (next != folds) {
      int anchor = folds.toText(getAnchor());
      int caret = caret();
      folds = next;
      display(Replacement.between(getText(), next.shown(whole)));
      selectRange(next.toShown(anchor), next.toShown(caret));
    }
  }

  private void display(Replacement shown) {
    // RichTextFX would draw the old selection on lines that have moved, and fail.
    deselect();
    super.replace(
        shown.range().start(),
        shown.range().end(),
        ReadOnlyStyledDocument.fromString(
            shown.text(), getInitialParagraphStyle(), getInitialTextStyle(), getSegOps()));
  }
}
