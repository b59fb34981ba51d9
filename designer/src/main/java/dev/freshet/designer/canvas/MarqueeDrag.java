package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import java.util.Set;
import java.util.stream.Stream;

/** Selects the cards that a dragged rectangle touches. */
final class MarqueeDrag implements Drag {
  private final CanvasModel model;
  private final Feedback feedback;
  private final Point press;
  private final Set<String> before;
  private final Set<String> kept;

  MarqueeDrag(CanvasModel model, Feedback feedback, Point press, boolean extending) {
    this.model = model;
    this.feedback = feedback;
    this.press = press;
    before = model.selection().ids();
    kept = extending ? before : Set.of();
  }

  @Override
  public void moveTo(Point point) {
    Box area = Box.between(press, point);
    feedback.box(area, "marquee");
    model
        .selection()
        .select(Stream.concat(kept.stream(), model.picture().cardsIn(area).stream()).toList());
  }

  @Override
  public void click() {
    model.selection().select(kept);
  }

  @Override
  public void cancel() {
    model.selection().select(before);
  }
}
