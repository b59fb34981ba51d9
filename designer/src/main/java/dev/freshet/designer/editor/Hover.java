package dev.freshet.designer.editor;

import static java.util.stream.Collectors.joining;

import dev.freshet.designer.widget.Widgets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.event.MouseOverTextEvent;

/** Shows a tooltip for the text under the pointer: first its problems, and then what it means. */
final class Hover {
  private final FoldingArea area;
  private final Supplier<List<Mark>> marks;
  private final Tooltip tip = Widgets.wrappingTooltip();
  private IntFunction<Optional<String>> describer = _ -> Optional.empty();

  Hover(FoldingArea area, Supplier<List<Mark>> marks) {
    this.area = area;
    this.marks = marks;
    tip.setId("problem-hover");

    area.addEventFilter(KeyEvent.KEY_PRESSED, _ -> tip.hide());
    area.setMouseOverTextDelay(Duration.ofMillis(300));
    area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_END, _ -> tip.hide());
    area.addEventHandler(
        MouseOverTextEvent.MOUSE_OVER_TEXT_BEGIN,
        event -> {
          tip.setText(explanationOf(event.getCharacterIndex()));
          if (!tip.getText().isEmpty()) {
            // Owned by the area, its text would take the colour of the code, and be unreadable.
            tip.show(
                area.getScene().getWindow(),
                event.getScreenPosition().getX(),
                event.getScreenPosition().getY() + 12);
          }
        });
  }

  void setDescriber(IntFunction<Optional<String>> ofCharacter) {
    describer = ofCharacter;
  }

  /** The marker of a fold tells of the problems that it hides. */
  private String explanationOf(int shownOffset) {
    int at = area.folds().toText(shownOffset);
    Optional<Folds.Gap> gap = area.folds().at(shownOffset);
    Range range = gap.map(Folds.Gap::hidden).orElse(new Range(at, at + 1));
    return Stream.concat(
            marks.get().stream().filter(mark -> mark.range().overlaps(range)).map(Mark::message),
            gap
                .map(folded -> Widgets.count(folded.lines(), "more line") + ". Click to unfold.")
                .or(() -> describer.apply(at))
                .stream())
        .collect(joining("\n\n"));
  }
}
