package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.Viewport;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.layout.Route;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.shape.Path;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Scale;
import javafx.scene.transform.Translate;

/**
 * The temporary shapes that show during a drag: a wire, a selection rectangle, guides or a hint.
 */
final class Feedback extends Group {
  Feedback() {
    setMouseTransparent(true);
  }

  void clear() {
    getChildren().clear();
  }

  void line(Route route, String style) {
    Path path = Widgets.styled(new Path(), style);
    LinkView.trace(path, route);
    getChildren().add(path);
  }

  void box(Box box, String style) {
    getChildren()
        .add(Widgets.styled(new Rectangle(box.x(), box.y(), box.width(), box.height()), style));
  }

  /** Words beside a point, kept in view and at their true size whatever the zoom. */
  void hint(Point at, String text, Viewport viewport) {
    double width = 260;
    Label hint = Widgets.paragraph(text, "pointer-hint");
    hint.setId("pointer-hint");
    hint.setMaxWidth(width);
    Point inView = viewport.toView(at);
    double y = inView.y() + 100 > viewport.height() ? inView.y() - 90 : inView.y() + 20;
    Point corner =
        viewport.toPlane(new Point(Math.min(inView.x() + 12, viewport.width() - width - 8), y));
    hint.getTransforms()
        .setAll(
            new Translate(corner.x(), corner.y()),
            new Scale(1 / viewport.zoom(), 1 / viewport.zoom()));
    getChildren().add(hint);
  }
}
