package dev.freshet.designer.canvas.model;

import dev.freshet.design.Design;
import dev.freshet.layout.Box;
import dev.freshet.layout.LayeredLayout;
import dev.freshet.layout.Point;
import dev.freshet.layout.Room;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One way to look at a design: which of its cards show, and where. Only {@link SavedLayout} has
 * places that are saved, so no other lens disturbs them.
 */
public abstract sealed class Lens permits SavedLayout, Overview, Focus, ColumnTrace, Shortlist {

  private final Map<String, Point> corners = new HashMap<>();

  /** Its name in the breadcrumbs. */
  public abstract String title(Diagram whole);

  abstract Diagram partOf(Diagram whole, Design design);

  /** False once what it is about has been deleted. */
  boolean appliesTo(Diagram whole, Design design) {
    return true;
  }

  /** The card or the frame to keep in view if not everything fits. */
  Optional<String> anchor() {
    return Optional.empty();
  }

  /** The work of laying out its part afresh, which any thread may do. */
  Supplier<Map<String, Box>> arrangement(Diagram part, Room room) {
    return () -> LayeredLayout.arrange(part.toGraph(), room);
  }

  /** The places that cards have been given so far. */
  Map<String, Point> corners() {
    return corners;
  }

  void move(Map<String, Point> places) {
    corners.putAll(places);
  }

  /** Makes the next picture be laid out afresh. */
  void forgetPlaces() {
    corners.clear();
  }
}
