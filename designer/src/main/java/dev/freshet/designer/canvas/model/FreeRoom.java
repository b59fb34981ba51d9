package dev.freshet.designer.canvas.model;

import dev.freshet.layout.Box;
import dev.freshet.layout.Placement;
import dev.freshet.layout.Point;
import java.util.stream.Stream;

/** Finds corners at which a card covers nothing. */
public record FreeRoom(Picture picture, Viewport viewport) {

  private static final double COLUMN_GAP = 60;

  /** At the loose end of a wire. */
  public Point beside(Wire wire) {
    Box anchor = picture.box(wire.anchor());
    return near(
        anchor
            .corner()
            .plus(wire.forwards() ? anchor.width() + COLUMN_GAP : -Card.WIDTH - COLUMN_GAP, 0));
  }

  /** Near the middle of the view, outside every frame. */
  public Point inView() {
    return near(
        viewport.visible().centre().plus(-Card.WIDTH / 2, -Card.HEIGHT),
        picture.frames().values().stream());
  }

  /** Clear of the cards and of the frames' titles. */
  public Point near(Point wanted) {
    return near(wanted, picture.frames().values().stream().map(Frame::titleIn));
  }

  private Point near(Point wanted, Stream<Box> besideCards) {
    return Placement.near(
            new Box(wanted.x(), wanted.y(), Card.WIDTH, Card.HEIGHT),
            Stream.concat(picture.boxes().values().stream(), besideCards).toList())
        .corner();
  }

  /** For a card that is already in the picture. */
  public Point toMove(String id, Point wanted) {
    Box own = picture.box(id);
    return Placement.near(
            own.at(wanted), picture.boxes().values().stream().filter(box -> box != own).toList())
        .corner();
  }
}
