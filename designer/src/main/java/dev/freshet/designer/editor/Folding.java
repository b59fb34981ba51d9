package dev.freshet.designer.editor;

import static javafx.scene.input.KeyCombination.SHIFT_DOWN;
import static javafx.scene.input.KeyCombination.SHORTCUT_DOWN;

import dev.freshet.designer.command.Command;
import java.util.List;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;

/** The gestures that fold and unfold. */
final class Folding {
  /** What the gutter offers on a line. */
  enum State {
    NONE,
    OPEN,
    FOLDED
  }

  private final FoldingArea area;
  private final Structure structure;

  Folding(FoldingArea area, Structure structure) {
    this.area = area;
    this.structure = structure;
    area.addEventHandler(MouseEvent.MOUSE_CLICKED, this::openMarker);
  }

  List<Command> commands() {
    return List.of(
        new Command("fold", "Fold", this::fold)
            .key(KeyCode.MINUS, SHORTCUT_DOWN)
            .key(KeyCode.SUBTRACT, SHORTCUT_DOWN),
        new Command("unfold", "Unfold", () -> unfold(area.getCurrentParagraph()))
            .key(KeyCode.EQUALS, SHORTCUT_DOWN)
            .key(KeyCode.PLUS, SHORTCUT_DOWN)
            .key(KeyCode.ADD, SHORTCUT_DOWN),
        new Command("fold-all", "Fold all", this::foldAll)
            .key(KeyCode.MINUS, SHORTCUT_DOWN, SHIFT_DOWN)
            .key(KeyCode.SUBTRACT, SHORTCUT_DOWN, SHIFT_DOWN),
        new Command("unfold-all", "Unfold all", this::unfoldAll)
            .key(KeyCode.EQUALS, SHORTCUT_DOWN, SHIFT_DOWN)
            .key(KeyCode.PLUS, SHORTCUT_DOWN, SHIFT_DOWN)
            .key(KeyCode.ADD, SHORTCUT_DOWN, SHIFT_DOWN));
  }

  State stateOf(int shownLine) {
    Range line = area.line(shownLine);
    if (area.folds().anyWithin(line)) {
      return State.FOLDED;
    }
    return structure.foldableAfter(line).isPresent() ? State.OPEN : State.NONE;
  }

  void toggle(int shownLine) {
    if (stateOf(shownLine) == State.FOLDED) {
      unfold(shownLine);
    } else {
      area.fold(structure.current().foldableAfter(area.line(shownLine)).stream().toList());
    }
  }

  /** Folds the innermost part round the caret's line, so that each press folds more. */
  private void fold() {
    Range line = area.line(area.getCurrentParagraph());
    structure.current().foldable().reversed().stream()
        .filter(range -> range.touches(line) && !line.contains(range))
        .findFirst()
        .ifPresent(range -> area.fold(List.of(range)));
    area.requestFollowCaret();
  }

  private void unfold(int shownLine) {
    Range line = area.line(shownLine);
    List<Range> outermost =
        area.folds().gaps().stream().map(Folds.Gap::hidden).filter(line::contains).toList();
    area.unfold(outermost::contains);
  }

  /** Only the outermost parts are folded, so that one click shows all of a statement again. */
  private void foldAll() {
    Folds all = Folds.NONE.with(structure.current().foldable(), area.whole());
    area.fold(all.gaps().stream().map(Folds.Gap::hidden).toList());
    area.centreCaretIfOutOfSight();
  }

  private void unfoldAll() {
    area.unfold(_ -> true);
    area.centreCaretIfOutOfSight();
  }

  private void openMarker(MouseEvent click) {
    if (click.isStillSincePress()) {
      area.hit(click.getX(), click.getY()).getCharacterIndex().stream()
          .mapToObj(area.folds()::at)
          .flatMap(Optional::stream)
          .forEach(gap -> area.unfold(gap.hidden()::equals));
    }
  }
}
