package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.Shape;

/** Draws a frame in two parts: an outline under the links, and above them a title to drag it by. */
final class FrameView extends Group {

  private static final double INSET = 14;
  private static final double CORNER = 22;
  private static final double ROUND_A_STRANGER = 9;

  private final Frame frame;
  private List<Box> drawn = List.of();

  FrameView(Frame frame) {
    this.frame = frame;
    setMouseTransparent(true);
    setViewOrder(frame.kind() == Frame.Kind.GROUP ? 1 : 0);
  }

  /** The outline leaves out any card that lies within it but is no member. */
  void show(Box box, List<Box> strangers) {
    List<Box> next = Stream.concat(Stream.of(box), strangers.stream()).toList();
    if (next.equals(drawn)) {
      return;
    }
    drawn = next;
    Shape outline = rounded(box);
    for (Box stranger : strangers) {
      outline = Shape.subtract(outline, rounded(openingFor(stranger, box)));
    }
    Widgets.styled(outline, "frame", Widgets.styleOf(frame.kind()));
    getChildren().setAll(outline);
  }

  /** An opening near the outline reaches through it, and leaves no sliver. */
  private static Box openingFor(Box stranger, Box frame) {
    Box opening = stranger.grown(ROUND_A_STRANGER);
    Box core = frame.grown(-CORNER);
    Box beyond = frame.grown(CORNER);
    return Box.between(
        new Point(opening.x() < core.x() ? beyond.x() : opening.x(), opening.y()),
        new Point(
            opening.right() > core.right() ? beyond.right() : opening.right(),
            opening.bottom() > core.bottom() ? beyond.bottom() : opening.bottom()));
  }

  private static Shape rounded(Box box) {
    var shape = new Rectangle(box.x(), box.y(), box.width(), box.height());
    shape.setArcWidth(CORNER);
    shape.setArcHeight(CORNER);
    return shape;
  }

  static Label title(Frame frame) {
    Label title = Widgets.label(frame.title(), "frame-title", Widgets.styleOf(frame.kind()));
    title.setId("frame-" + frame.id());
    title.setUserData(frame);
    if (frame.kind() == Frame.Kind.OPENED) {
      title.setGraphic(CardView.opener(frame.id(), true, "Close this group"));
    }
    return title;
  }

  static void place(Label title, Box box) {
    title.relocate(box.x() + INSET, box.y() + INSET / 2);
    title.setMaxWidth(box.width() - 2 * INSET);
  }
}
