package dev.freshet.designer.canvas.model;

import dev.freshet.layout.Box;
import dev.freshet.layout.Graph;
import dev.freshet.layout.LayeredLayout;
import dev.freshet.layout.Placement;
import dev.freshet.layout.Point;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds room for cards that arrive together, such as those of a pattern. */
public final class CardPlacement {
  /** Keeps frames, which reach beyond their cards, clear of what is there already. */
  private static final double CLEARANCE = 40;

  private CardPlacement() {}

  /**
   * Corners for the cards that only the later picture has, arranged in free room near a point.
   * Empty unless they are several, with no link to an older card.
   */
  public static Optional<Map<String, Point>> place(Picture before, Picture after, Point wanted) {
    Predicate<String> isNew = id -> !before.boxes().containsKey(id);
    Graph whole = after.diagram().toGraph();
    List<Graph.Node> nodes = whole.nodes().stream().filter(node -> isNew.test(node.id())).toList();
    if (nodes.size() < 2
        || whole.edges().stream()
            .anyMatch(edge -> isNew.test(edge.from()) != isNew.test(edge.to()))) {
      return Optional.empty();
    }
    Map<String, Box> boxes =
        LayeredLayout.arrange(
            new Graph(
                nodes, whole.edges().stream().filter(edge -> isNew.test(edge.to())).toList()));
    Box extent = Box.around(boxes.values()).orElseThrow();
    List<Box> taken =
        Stream.concat(before.boxes().values().stream(), before.frames().values().stream())
            .map(box -> box.grown(CLEARANCE))
            .toList();
    Box room = Placement.near(extent.at(wanted), taken);
    Map<String, Point> corners = new HashMap<>();
    boxes.forEach((id, box) ->
        corners.put(id, box.corner().plus(room.x() - extent.x(), room.y() - extent.y())));
    return Optional.of(corners);
  }
}
