package dev.freshet.layout;

/** The size that a layout should fit, or failing that the shape that it should have. */
public record Room(double width, double height) {

  /** Has the shape of a screen, and holds any graph. */
  public static final Room ENDLESS = new Room(1.6e9, 1e9);

  /** The scale at which a box just fits. */
  double scaleFor(Box box) {
    return Math.min(width / box.width(), height / box.height());
  }
}
