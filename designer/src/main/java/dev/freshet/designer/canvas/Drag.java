package dev.freshet.designer.canvas;

import dev.freshet.layout.Point;

/** A drag, from the press to the release. Points are in canvas coordinates. */
interface Drag {
  /** Shows what a release here would do. */
  void moveTo(Point point);

  /** Ends the gesture after the pointer has moved. */
  default void dropAt(Point point) {}

  /** Ends the gesture when the pointer has not moved. */
  default void click() {}

  /** Leaves everything as it was before the press. */
  default void cancel() {}
}
