package dev.freshet.layout;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds room for new nodes without moving the others. */
public final class Placement {
  private static final double CLEARANCE = 19;
  private static final double COLUMN_GAP = 60;
  private static final double ROW_GAP = 40;

  private Placement() {}

  /** The free place on the grid that is nearest to a wanted one, straight above or below it. */
  public static Box near(Box wanted, Collection<Box> taken) {
    return near(wanted, new BoxIndex(taken));
  }

  private static Box near(Box wanted, BoxIndex taken) {
    Point start = wanted.corner().snapped();
    for (double distance = 0; ; distance += Point.GRID) {
      for (double dy : new double[] {distance, -distance}) {
        Box candidate = wanted.at(start.plus(0, dy));
        if (!taken.overlaps(candidate.grown(CLEARANCE))) {
          return candidate;
        }
      }
    }
  }

  /**
   * A box for every node: at its known corner, else after what leads to it, before what it leads
   * to, or under everything.
   */
  public static Map<String, Box> complete(Graph graph, Map<String, Point> known) {
    Map<String, Box> boxes = new LinkedHashMap<>();
    List<Graph.Node> unplaced = new ArrayList<>();
    for (Graph.Node node : graph.nodes()) {
      Point corner = known.get(node.id());
      if (corner == null) {
        unplaced.add(node);
      } else {
        boxes.put(node.id(), node.at(corner));
      }
    }
    var taken = new BoxIndex(boxes.values());
    Map<String, List<Graph.Edge>> touching = new HashMap<>();
    for (Graph.Edge edge : graph.edges()) {
      touching.computeIfAbsent(edge.from(), _ -> new ArrayList<>()).add(edge);
      touching.computeIfAbsent(edge.to(), _ -> new ArrayList<>()).add(edge);
    }
    Optional<Box> all = Box.around(boxes.values());
    for (Graph.Node node : unplaced) {
      Box box =
          near(
              node.at(wantedCorner(node, touching.getOrDefault(node.id(), List.of()), boxes, all)),
              taken);
      all = Optional.of(all.orElse(box).union(box));
      boxes.put(node.id(), box);
      taken.add(box);
    }
    return boxes;
  }

  private static Point wantedCorner(
      Graph.Node node, List<Graph.Edge> edges, Map<String, Box> boxes, Optional<Box> everything) {
    List<Box> before = new ArrayList<>();
    List<Box> after = new ArrayList<>();
    for (Graph.Edge edge : edges) {
      if (edge.to().equals(node.id()) && boxes.containsKey(edge.from())) {
        before.add(boxes.get(edge.from()));
      } else if (edge.from().equals(node.id()) && boxes.containsKey(edge.to())) {
        after.add(boxes.get(edge.to()));
      }
    }
    return Box.around(before)
        .map(all -> new Point(all.right() + COLUMN_GAP, all.centre().y() - node.height() / 2))
        .or(() -> Box.around(after).map(all -> all.corner().plus(-COLUMN_GAP - node.width(), 0)))
        .or(() -> everything.map(all -> new Point(all.x(), all.bottom() + ROW_GAP)))
        .orElse(new Point(ROW_GAP, ROW_GAP));
  }
}
