package dev.freshet.designer.editor;

import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/**
 * What stands beside each line: its number or the mark of its problem, the control that folds it,
 * and its share of the outline round the statement that would run.
 */
final class Gutter {
  private final FoldingArea area;
  private final Folding folding;
  private final Set<Row> rows = new LinkedHashSet<>();
  private int firstLine = 1;
  private Map<Integer, Mark> problems = Map.of();
  private Optional<Range> outlined = Optional.empty();

  Gutter(FoldingArea area, Folding folding) {
    this.area = area;
    this.folding = folding;
    area.setParagraphGraphicFactory(Row::new);
  }

  void startAt(int number) {
    firstLine = number;
  }

  /** The number in its file of the line that holds an offset, whether folded or not. */
  int numberAt(int offset) {
    int shownLine = area.shownLineOf(offset);
    int start = area.line(shownLine).start();
    return numberOf(shownLine)
        + new Range(start, Math.clamp(offset, start, area.whole().length()))
            .lineEndsIn(area.whole());
  }

  /** Takes the worst problem of each line as shown. */
  void setProblems(Map<Integer, Mark> byLine) {
    problems = byLine;
  }

  /** Brings the rows in view up to date. */
  void show(Optional<Range> statement) {
    outlined = statement;
    rows.forEach(Row::update);
  }

  private int numberOf(int shownLine) {
    int start = area.getAbsolutePosition(shownLine, 0);
    return firstLine + shownLine + area.folds().linesHiddenBefore(start);
  }

  private final class Row extends HBox {
    private final int line;
    private final Label number = Widgets.label("", "line-number");
    private final StackPane control =
        Widgets.styled(new StackPane(Widgets.styled(new Region(), "chevron")), "fold-control");
    private final Region outline = Widgets.styled(new Region(), "statement-outline");
    private Optional<Diagnostic.Severity> severity = Optional.empty();

    Row(int line) {
      this.line = line;
      getStyleClass().add("gutter");
      getChildren().addAll(number, control, outline);
      outline.setManaged(false);
      outline.setMouseTransparent(true);
      control.setAccessibleRole(AccessibleRole.BUTTON);
      control.addEventHandler(MouseEvent.ANY, this::clicked);
      sceneProperty()
          .subscribe((_, scene) -> {
            if (scene == null) {
              rows.remove(this);
            } else {
              rows.add(this);
            }
          });
      update();
    }

    private void clicked(MouseEvent event) {
      event.consume();
      if (event.getEventType() == MouseEvent.MOUSE_CLICKED) {
        area.requestFocus();
        folding.toggle(line);
      }
    }

    private void update() {
      if (line >= area.getParagraphs().size()) {
        return;
      }
      Optional<Diagnostic.Severity> now =
          Optional.ofNullable(problems.get(line)).map(Mark::severity);
      if (!now.equals(severity)) {
        severity = now;
        number.setGraphic(now.map(Widgets::severityIcon).orElse(null));
      }
      int inFile = numberOf(line);
      number.setText(now.isPresent() ? "" : String.valueOf(inFile));
      Folding.State state = folding.stateOf(line);
      control.setVisible(state != Folding.State.NONE);
      control.setAccessibleText(
          (state == Folding.State.FOLDED ? "Unfold" : "Fold") + " line " + inFile);
      Widgets.setState(control, "folded", state == Folding.State.FOLDED);

      Range text = area.line(line);
      Optional<Range> round = outlined.filter(text::touches);
      outline.setVisible(round.isPresent());
      Widgets.setState(
          outline, "first", round.filter(all -> all.start() >= text.start()).isPresent());
      Widgets.setState(outline, "last", round.filter(all -> all.end() <= text.end()).isPresent());
      placeOutline();
    }

    @Override
    protected void layoutChildren() {
      super.layoutChildren();
      placeOutline();
    }

    private void placeOutline() {
      outline.resizeRelocate(getWidth() - 3, 0, area.getWidth() - getWidth() + 1, getHeight());
    }
  }
}
