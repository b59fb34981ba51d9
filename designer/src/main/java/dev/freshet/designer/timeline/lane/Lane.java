package dev.freshet.designer.timeline.lane;

import dev.freshet.designer.timeline.model.Axis;
import dev.freshet.designer.timeline.model.Bar;
import dev.freshet.themes.KindIcon;
import java.util.List;
import java.util.Optional;

/** A row of the timeline. */
public interface Lane {
  /**
   * What stands at its left.
   *
   * @param subject the id of its card, if it has one
   */
  record Heading(KindIcon icon, String title, String note, Optional<String> subject) {}

  /**
   * What lies under the pointer: words for a tip, and the attempts that a click would pick from.
   */
  record Hit(String title, String text, Optional<Bar> bar) {}

  Heading heading();

  /** Its height, in rows. */
  default double rows() {
    return 1;
  }

  void paint(PlotPainter ink, Axis axis, double top, double height);

  Optional<Hit> hit(Axis axis, double x);

  /** The child lanes, which are hidden when it is collapsed. */
  default List<Lane> children() {
    return List.of();
  }

  /** Whether its children stay out of sight until they are asked for. */
  default boolean startsFolded() {
    return false;
  }

  /** The fault or the step that a drag from here would take along. */
  default Optional<EventDrag> grip(Axis axis, double x) {
    return Optional.empty();
  }
}
