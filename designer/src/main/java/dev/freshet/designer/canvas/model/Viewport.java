package dev.freshet.designer.canvas.model;

import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.layout.Room;

/**
 * The part of the plane that is in view.
 *
 * @param corner the point of the plane at the top left of the view
 * @param width in pixels on the screen
 */
public record Viewport(Point corner, double zoom, double width, double height) {
  static final Viewport START = new Viewport(new Point(0, 0), 1, 0, 0);

  private static final double LEAST_ZOOM = 0.005;
  static final double FULL_ZOOM = 0.6;
  private static final double CLOSE_ZOOM = 0.75;
  private static final double MOST_ZOOM = 2.5;
  private static final double MARGIN = 20;
  private static final double CONTROLS_WIDTH = 152;
  private static final double ZOOM_CONTROLS_HEIGHT = 42;
  private static final double ALL_CONTROLS_HEIGHT = 138;

  /** How much of a card is worth drawing. */
  public enum Detail {
    FULL,
    NAMES,
    BLOCKS
  }

  public Detail detail() {
    if (zoom >= FULL_ZOOM) {
      return Detail.FULL;
    }
    return zoom >= 0.25 ? Detail.NAMES : Detail.BLOCKS;
  }

  public Box visible() {
    return new Box(corner.x(), corner.y(), width / zoom, height / zoom);
  }

  public Point toPlane(Point inView) {
    return corner.plus(inView.x() / zoom, inView.y() / zoom);
  }

  public Point toView(Point onPlane) {
    return new Point((onPlane.x() - corner.x()) * zoom, (onPlane.y() - corner.y()) * zoom);
  }

  Viewport resized(double newWidth, double newHeight) {
    return new Viewport(corner, zoom, newWidth, newHeight);
  }

  /** After the picture has been dragged by some pixels. */
  public Viewport panned(double dx, double dy) {
    return new Viewport(corner.plus(-dx / zoom, -dy / zoom), zoom, width, height);
  }

  /** At another zoom, with what is under a point of the view staying there. */
  public Viewport zoomedAt(Point inView, double wanted) {
    double next = Math.clamp(wanted, LEAST_ZOOM, MOST_ZOOM);
    return new Viewport(
        toPlane(inView).plus(-inView.x() / next, -inView.y() / next), next, width, height);
  }

  public Viewport zoomed(double wanted) {
    return zoomedAt(new Point(width / 2, height / 2), wanted);
  }

  public Viewport centredOn(Point onPlane) {
    Point now = toView(onPlane);
    return panned(Math.rint(width / 2 - now.x()), Math.rint(height / 2 - now.y()));
  }

  /** Shows all of a box, at no more than actual size. */
  Viewport fitted(Box box) {
    double fit = Math.min((width - 2 * MARGIN) / box.width(), (height - 2 * MARGIN) / box.height());
    return zoomed(Math.min(1, fit)).centredOn(box.centre());
  }

  /** Shows all of a box under the zoom controls or beside them, whichever makes it larger. */
  Viewport fittedClearOfControls(Box box) {
    Viewport under = fittedUnderControls(box);
    Viewport beside = resized(width - CONTROLS_WIDTH + MARGIN, height).fitted(box);
    return (beside.zoom > under.zoom ? beside : under).resized(width, height);
  }

  Viewport fittedUnderControls(Box box) {
    double drop = ZOOM_CONTROLS_HEIGHT + 10 - MARGIN;
    return resized(width, height - drop).fitted(box).panned(0, drop).resized(width, height);
  }

  /** The pixels that a picture can fill. */
  Room room() {
    return new Room(
        Math.max(MARGIN, width - 3 * MARGIN),
        Math.max(MARGIN, height - 3 * MARGIN - ZOOM_CONTROLS_HEIGHT));
  }

  /**
   * Shows one box of a picture at a size that can be read, with as much of the rest as fits round
   * it. Of a box that is too large for the least zoom, it shows the start.
   */
  Viewport closeTo(Box box, Box all, double leastZoom) {
    Viewport clear =
        resized(width - CONTROLS_WIDTH + MARGIN, height)
            .fittedUnderControls(box)
            .resized(width, height);
    Viewport tight = clear.zoom >= FULL_ZOOM ? clear : fittedUnderControls(box);
    if (tight.zoom < leastZoom) {
      return new Viewport(
          box.corner().plus(-MARGIN / FULL_ZOOM, -(ZOOM_CONTROLS_HEIGHT + 10) / FULL_ZOOM),
          FULL_ZOOM,
          width,
          height);
    } else if (tight.zoom < CLOSE_ZOOM) {
      return tight;
    }
    Box seen = zoomed(CLOSE_ZOOM).centredOn(box.centre()).visible();
    Box limits = all.grown((ZOOM_CONTROLS_HEIGHT + 10) / CLOSE_ZOOM);
    return new Viewport(
        new Point(
            within(seen.x(), seen.width(), limits.x(), limits.width()),
            within(seen.y(), seen.height(), limits.y(), limits.height())),
        CLOSE_ZOOM,
        width,
        height);
  }

  /**
   * The start of a stretch that is moved to lie within another, or centred on it if that is
   * shorter.
   */
  private static double within(double start, double length, double outerStart, double outerLength) {
    return length >= outerLength
        ? outerStart + (outerLength - length) / 2
        : Math.clamp(start, outerStart, outerStart + (outerLength - length));
  }

  /** The pixels at the top right that the zoom controls take, with or without the minimap. */
  Box controls(boolean withMinimap) {
    return new Box(
        width - CONTROLS_WIDTH,
        0,
        CONTROLS_WIDTH,
        withMinimap ? ALL_CONTROLS_HEIGHT : ZOOM_CONTROLS_HEIGHT);
  }

  /** Whether all of a box is in view, and none of it under some pixels that are covered. */
  boolean shows(Box box, Box covered) {
    return visible().contains(box) && !toView(box).overlaps(covered);
  }

  private Box toView(Box box) {
    return Box.between(toView(box.corner()), toView(new Point(box.right(), box.bottom())));
  }

  /** Has a box at the left, at the least zoom at which cards are drawn in full. */
  Viewport startingAt(Box first) {
    return new Viewport(
        new Point(first.x() - MARGIN / FULL_ZOOM, first.centre().y() - height / 2 / FULL_ZOOM),
        FULL_ZOOM,
        width,
        height);
  }

  /** Pans no further than it takes to show a box clear of the controls. */
  Viewport revealing(Box box, Box controls) {
    if (shows(box, controls)) {
      return this;
    }
    Viewport moved = including(box);
    Box seen = moved.toView(box);
    // Panning may bring the minimap out.
    Box all = controls(true);
    if (!seen.overlaps(all)) {
      return moved;
    }
    double left = seen.right() - all.x();
    double down = all.bottom() - seen.y();
    Viewport clear = left < down ? moved.panned(-left, 0) : moved.panned(0, down);
    return clear.visible().contains(box) ? clear : moved;
  }

  private Viewport including(Box box) {
    Box wanted = box.grown(MARGIN / zoom);
    Box now = visible();
    double dx = Math.max(0, now.x() - wanted.x()) - Math.max(0, wanted.right() - now.right());
    double dy = Math.max(0, now.y() - wanted.y()) - Math.max(0, wanted.bottom() - now.bottom());
    return now.contains(box) ? this : panned(dx * zoom, dy * zoom);
  }
}
