package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.layout.Box;
import javafx.scene.control.Label;
import javafx.scene.shape.Rectangle;

/** Draws a frame in two parts: an outline under the links, and above them a title to drag it by. */
final class FrameView {
  private static final double INSET = 14;

  private FrameView() {}

  static Rectangle outline(Frame frame) {
    var outline = Widgets.styled(new Rectangle(), "frame", Widgets.styleOf(frame.kind()));
    outline.setMouseTransparent(true);
    return outline;
  }

  static Label title(Frame frame) {
    Label title = Widgets.label(frame.title(), "frame-title", Widgets.styleOf(frame.kind()));
    title.setId("frame-" + frame.id());
    title.setUserData(frame);
    return title;
  }

  static void place(Rectangle outline, Box box) {
    outline.setX(box.x());
    outline.setY(box.y());
    outline.setWidth(box.width());
    outline.setHeight(box.height());
  }

  static void place(Label title, Box box) {
    title.relocate(box.x() + INSET, box.y() + INSET / 2);
    title.setMaxWidth(box.width() - 2 * INSET);
  }
}
