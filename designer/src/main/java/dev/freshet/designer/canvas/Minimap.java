package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.CardStatus;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.themes.Colours;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;

/**
 * A small view of the whole picture, shown when the picture does not fit. Clicking or dragging in
 * it pans the canvas.
 */
final class Minimap extends StackPane {
  private static final double WIDTH = 132;
  private static final double HEIGHT = 84;
  private static final double PADDING = 6;

  private final Canvas canvas = new Canvas(WIDTH, HEIGHT);
  private final CanvasModel model;
  private final ObservableValue<Colours> theme;
  private Box whole = new Box(0, 0, WIDTH, HEIGHT);

  Minimap(CanvasModel model, ObservableValue<Colours> theme) {
    this.model = model;
    this.theme = theme;
    setId("minimap");
    getStyleClass().add("minimap");
    setAccessibleText("Minimap");
    getChildren().add(canvas);
    canvas.setOnMousePressed(this::panTo);
    canvas.setOnMouseDragged(this::panTo);
    canvas.pressedProperty().subscribe(this::update);
  }

  void update() {
    Colours colours = theme.getValue();
    Box visible = model.viewport().visible();
    whole = model.picture().bounds().orElse(visible);
    Widgets.show(this, canvas.isPressed() || !visible.contains(whole));
    GraphicsContext pen = canvas.getGraphicsContext2D();
    pen.clearRect(0, 0, WIDTH, HEIGHT);
    if (!isVisible()) {
      return;
    }
    model
        .picture()
        .boxes()
        .forEach((id, box) -> {
          pen.setFill(colours.of(roleOf(id)));
          Box small = shrunk(box);
          pen.fillRect(
              small.x(), small.y(), Math.max(1, small.width()), Math.max(1, small.height()));
        });
    Box window = shrunk(visible);
    pen.setFill(colours.of("selection-wash"));
    pen.fillRect(window.x(), window.y(), window.width(), window.height());
    pen.setStroke(colours.of("selection"));
    pen.strokeRect(window.x(), window.y(), window.width(), window.height());
  }

  private String roleOf(String card) {
    if (model
        .statusOf(card)
        .filter(status -> status.tone() == CardStatus.Tone.FAILED)
        .isPresent()) {
      return "state-failed";
    }
    return model.selection().contains(card) ? "selection" : "minimap-node";
  }

  private double scale() {
    return Math.min((WIDTH - 2 * PADDING) / whole.width(), (HEIGHT - 2 * PADDING) / whole.height());
  }

  private Box shrunk(Box box) {
    double scale = scale();
    return new Box(
        WIDTH / 2 + (box.x() - whole.centre().x()) * scale,
        HEIGHT / 2 + (box.y() - whole.centre().y()) * scale,
        box.width() * scale,
        box.height() * scale);
  }

  private void panTo(MouseEvent event) {
    Point centre =
        whole
            .centre()
            .plus((event.getX() - WIDTH / 2) / scale(), (event.getY() - HEIGHT / 2) / scale());
    model.camera().look(now -> now.centredOn(centre));
  }
}
