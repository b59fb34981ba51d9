package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.layout.Point;
import dev.freshet.layout.Route;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Group;
import javafx.scene.control.Tooltip;
import javafx.scene.shape.Circle;
import javafx.scene.shape.CubicCurveTo;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.SVGPath;
import javafx.scene.transform.Rotate;
import javafx.scene.transform.Translate;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Draws a link: its stroke, an arrowhead, and a wider line that is easy to hit. */
final class LinkView extends Group {
  private static final String BOLT = "M1.2 -5L-3.2 0.8H-0.3L-1.2 5L3.2 -0.8H0.3z";

  private final Path line = Widgets.styled(new Path(), "line");
  private final Path target = Widgets.styled(new Path(), "hit");
  private final Polygon head = Widgets.styled(new Polygon(0, 0, -9, -4, -9, 4), "head");
  private final Group bolt = new Group();
  private final Link link;
  private @Nullable Route route;

  LinkView(Link link, String description) {
    this.link = link;
    setUserData(link);
    setId("link-" + link.id());
    setAccessibleText(description);
    getStyleClass().addAll("link", Widgets.styleOf(link.kind()));
    if (link.kind() == Link.Kind.TRIGGER) {
      var glyph = Widgets.styled(new SVGPath(), "bolt");
      glyph.setContent(BOLT);
      bolt.getChildren().addAll(Widgets.styled(new Circle(7), "bolt-disc"), glyph);
    }
    setOnMouseEntered(_ -> {
      var names = new Tooltip(description);
      names.setId("link-names");
      names.setShowDelay(Duration.millis(150));
      Tooltip.install(this, names);
      setOnMouseEntered(null);
    });
  }

  /** Follows a route. A plain link is a bare line, which is all that shows from afar. */
  void show(Route next, boolean plain) {
    if (next.equals(route)) {
      return;
    }
    route = next;
    if (plain) {
      line.getElements()
          .setAll(
              new MoveTo(next.start().x(), next.start().y()),
              new LineTo(next.end().x(), next.end().y()));
      getChildren().setAll(line);
      return;
    }
    trace(line, next);
    trace(target, next);
    head.getTransforms()
        .setAll(new Translate(next.end().x(), next.end().y()), new Rotate(next.arrivalAngle()));
    getChildren().setAll(target, line, head);
    if (link.kind() == Link.Kind.TRIGGER) {
      Point middle = next.middle();
      bolt.setTranslateX(middle.x());
      bolt.setTranslateY(middle.y());
      getChildren().add(bolt);
    }
  }

  static void trace(Path path, Route route) {
    List<PathElement> elements = new ArrayList<>();
    elements.add(new MoveTo(route.start().x(), route.start().y()));
    for (Route.Curve curve : route.curves()) {
      Point first = curve.firstControl();
      Point second = curve.secondControl();
      elements.add(
          new CubicCurveTo(
              first.x(), first.y(), second.x(), second.y(), curve.end().x(), curve.end().y()));
    }
    path.getElements().setAll(elements);
  }
}
