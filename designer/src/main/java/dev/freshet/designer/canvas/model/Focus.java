package dev.freshet.designer.canvas.model;

import static java.util.stream.Collectors.toSet;

import dev.freshet.layout.Box;
import dev.freshet.layout.LayeredLayout;
import dev.freshet.layout.Placement;
import dev.freshet.layout.Point;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * One card, with the cards a few steps upstream and downstream of it. It has its own positions, so
 * it never disturbs the saved layout.
 */
public final class Focus {
  /** More cards than this are too small to read in most windows. */
  private static final int MOST_CARDS_AT_FIRST = 12;

  private static final int MOST_STEPS_AT_FIRST = 3;

  private final String id;

  /** A card that is not among these was added meanwhile, and shows although it has no link yet. */
  private final Set<String> cardsAtStart;

  private final Map<String, Point> corners = new HashMap<>();
  private int steps = 1;

  Focus(String id, Diagram whole) {
    this.id = id;
    this.cardsAtStart = whole.cards().stream().map(Card::id).collect(toSet());
    while (steps < MOST_STEPS_AT_FIRST
        && whole.around(id, steps + 1).size() <= MOST_CARDS_AT_FIRST) {
      steps++;
    }
  }

  public String id() {
    return id;
  }

  boolean hasMore(Diagram whole) {
    return whole.around(id, steps + 1).size() > whole.around(id, steps).size();
  }

  void goFurther() {
    steps++;
    corners.clear();
  }

  void move(Map<String, Point> places) {
    corners.putAll(places);
  }

  Picture pictureOf(Diagram whole) {
    Set<String> near = whole.around(id, steps);
    Diagram part = whole.only(card -> near.contains(card) || !cardsAtStart.contains(card));
    Map<String, Box> boxes =
        corners.isEmpty()
            ? LayeredLayout.arrange(part.toGraph())
            : Placement.complete(part.toGraph(), corners);
    boxes.forEach((card, box) -> corners.put(card, box.corner()));
    return new Picture(part, boxes);
  }
}
