package dev.freshet.designer.editor;

import static java.util.Objects.requireNonNull;

import dev.freshet.designer.widget.Widgets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;

/** Shows beside the scroll bar where the problems of the whole text are. A click goes to one. */
final class ProblemStrip extends Region {
  private static final double SLOT = 12;
  private static final double LINE_HEIGHT = 20;

  private final Consumer<Mark> goTo;
  private final IntUnaryOperator lineNumberAt;
  private final Tooltip tip = Widgets.wrappingTooltip();
  private Map<Integer, Mark> problems = Map.of();
  private int lines = 1;

  ProblemStrip(Consumer<Mark> goTo, IntUnaryOperator lineNumberAt) {
    this.lineNumberAt = lineNumberAt;
    this.goTo = goTo;
    getStyleClass().add("problem-strip");
    setMinSize(SLOT, 0);
    setPrefSize(SLOT, 0);
    tip.setId("problem-mark-tip");

    tip.setShowDelay(Duration.millis(200));
    tip.setShowDuration(Duration.INDEFINITE);
    heightProperty().subscribe(this::draw);
  }

  /** Takes the worst problem of each line as shown, and how many such lines there are. */
  void show(Map<Integer, Mark> byLine, int lineCount) {
    problems = byLine;
    lines = lineCount;
    draw();
  }

  /** Where problems crowd, the worst stands for all, so there are never more marks than fit. */
  private void draw() {
    Map<Integer, Integer> lineBySlot = new HashMap<>();
    problems.entrySet().stream()
        .filter(problem -> problem.getKey() < lines)
        .sorted(
            Map.Entry.<Integer, Mark>comparingByValue(Comparator.comparing(Mark::severity))
                .thenComparing(Map.Entry::getKey))
        .forEach(problem ->
            lineBySlot.putIfAbsent((int) (top(problem.getKey()) / SLOT), problem.getKey()));
    getChildren().setAll(lineBySlot.values().stream().sorted().map(this::mark).toList());
  }

  /** In a text that fits, a mark is level with its line. */
  private double top(int line) {
    double height = Math.min(getHeight(), lines * LINE_HEIGHT);
    return Math.clamp((line + 0.5) / lines * height - SLOT / 2, 0, Math.max(0, height - SLOT));
  }

  private Node mark(int line) {
    Mark problem = requireNonNull(problems.get(line));
    String words =
        "Line " + lineNumberAt.applyAsInt(problem.range().start()) + ": " + problem.message();
    var mark =
        Widgets.styled(
            new StackPane(Widgets.styled(new Region(), "glyph")),
            "problem-mark",
            Widgets.styleOf(problem.severity()));
    mark.setManaged(false);
    mark.resizeRelocate(0, top(line), SLOT, SLOT);
    mark.setAccessibleRole(AccessibleRole.BUTTON);
    mark.setAccessibleText(words);
    mark.setOnMouseClicked(_ -> goTo.accept(problem));
    mark.setOnMouseEntered(_ -> tip.setText(words));
    Tooltip.install(mark, tip);
    return mark;
  }
}
