package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.Viewport;
import dev.freshet.layout.Point;
import dev.freshet.themes.Colours;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** The faint dots behind the picture. */
final class DotGrid extends Canvas {
  private static final double LEAST_SPACING = 16;

  private @Nullable Viewport drawn;
  private @Nullable Colours drawnIn;

  void update(Viewport viewport, Colours colours) {
    if (viewport.equals(drawn) && colours == drawnIn) {
      return;
    }
    drawn = viewport;
    drawnIn = colours;
    setWidth(viewport.width());
    setHeight(viewport.height());
    double spacing = Point.GRID * viewport.zoom();
    while (spacing < LEAST_SPACING) {
      spacing *= 2;
    }
    GraphicsContext pen = getGraphicsContext2D();
    pen.clearRect(0, 0, getWidth(), getHeight());
    pen.setFill(colours.of("canvas-dot"));
    Point origin = viewport.toView(new Point(0, 0));
    for (double x = origin.x() % spacing; x < getWidth(); x += spacing) {
      for (double y = origin.y() % spacing; y < getHeight(); y += spacing) {
        pen.fillRect(Math.rint(x), Math.rint(y), 1.5, 1.5);
      }
    }
  }
}
