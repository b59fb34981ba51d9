package dev.freshet.layout;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Ways to line up boxes that the user has picked. */
public enum Alignment {
  LEFT,
  TOP,
  SPREAD_ACROSS,
  SPREAD_DOWN;

  /** The new corner of each box. Boxes that are lined up make room for each other. */
  public Map<String, Point> apply(Map<String, Box> boxes) {
    Map<String, Point> corners = new LinkedHashMap<>();
    Box all = Box.around(boxes.values()).orElse(new Box(0, 0, 0, 0));
    ToDoubleFunction<Box> along = this == TOP || this == SPREAD_ACROSS ? Box::x : Box::y;
    List<Map.Entry<String, Box>> ordered =
        boxes.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.comparingDouble(along)))
            .toList();
    Point free = all.corner();
    for (Map.Entry<String, Box> entry : ordered) {
      Point first = ordered.getFirst().getValue().corner();
      Point last = ordered.getLast().getValue().corner();
      Point even = first.towards(last, corners.size() / Math.max(1.0, ordered.size() - 1));
      Box box = entry.getValue();
      Point corner =
          switch (this) {
            case LEFT -> new Point(all.x(), Math.max(box.y(), free.y()));
            case TOP -> new Point(Math.max(box.x(), free.x()), all.y());
            case SPREAD_ACROSS -> new Point(Math.rint(even.x()), box.y());
            case SPREAD_DOWN -> new Point(box.x(), Math.rint(even.y()));
          };
      corners.put(entry.getKey(), corner);
      free = corner.plus(box.width() + Point.GRID, box.height() + Point.GRID).snapped();
    }
    return corners;
  }
}
