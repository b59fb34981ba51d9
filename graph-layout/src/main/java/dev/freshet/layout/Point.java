package dev.freshet.layout;

/** A place on the plane, with y growing downwards. */
public record Point(double x, double y) {
  /** The spacing of the grid on which nodes are placed. */
  public static final double GRID = 20;

  public Point plus(double dx, double dy) {
    return new Point(x + dx, y + dy);
  }

  public double distanceTo(Point other) {
    return Math.hypot(other.x - x, other.y - y);
  }

  /** The point that lies a fraction of the way to another. */
  public Point towards(Point other, double fraction) {
    return plus((other.x - x) * fraction, (other.y - y) * fraction);
  }

  /** The least multiple of the grid's spacing that is no less than a length. */
  public static double upToGrid(double length) {
    return Math.ceil(length / GRID) * GRID;
  }

  /** The nearest point of the grid. */
  public Point snapped() {
    return new Point(Math.round(x / GRID) * GRID, Math.round(y / GRID) * GRID);
  }
}
