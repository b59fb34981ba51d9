package dev.freshet.layout;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Arranged nodes in units that move as one: a whole cluster, or a node that is in none. */
final class Blocks {

  private static final double UNDER_A_CLUSTER = 60;
  private static final double BETWEEN_GUESTS = 40;

  private Blocks() {}

  static List<List<Graph.Node>> of(Graph graph) {
    Map<Object, List<Graph.Node>> blocks = new LinkedHashMap<>();
    for (Graph.Node node : graph.nodes()) {
      blocks
          .computeIfAbsent(node.cluster() == null ? node : node.cluster(), _ -> new ArrayList<>())
          .add(node);
    }
    return List.copyOf(blocks.values());
  }

  static Box extent(List<Graph.Node> block, Map<String, Box> boxes) {
    return Box.around(block.stream().map(node -> requireNonNull(boxes.get(node.id()))).toList())
        .orElseThrow();
  }

  static void move(List<Graph.Node> block, Map<String, Box> boxes, double dx, double dy) {
    block.forEach(
        node -> boxes.computeIfPresent(node.id(), (_, box) -> box.at(box.corner().plus(dx, dy))));
  }

  /** Moves each cluster's guests straight down until they are under its members. */
  static void lowerGuests(Graph graph, Map<String, Box> boxes) {
    List<List<Graph.Node>> blocks = of(graph);
    for (List<Graph.Node> block : blocks) {
      List<Graph.Node> members = block.stream().filter(node -> !node.guest()).toList();
      if (members.isEmpty() || members.size() == block.size()) {
        continue;
      }
      double bottom = extent(block, boxes).bottom();
      stack(
          block.stream().filter(Graph.Node::guest).toList(),
          extent(members, boxes).bottom() + UNDER_A_CLUSTER,
          boxes);
      double growth = Point.upToGrid(extent(block, boxes).bottom() - bottom);
      blocks.stream()
          .filter(other -> growth > 0 && extent(other, boxes).y() >= bottom)
          .forEach(other -> move(other, boxes, 0, growth));
    }
  }

  /** Puts nodes as high as they go under a line, keeping their columns and their order. */
  private static void stack(List<Graph.Node> nodes, double line, Map<String, Box> boxes) {
    List<Box> placed = new ArrayList<>();
    for (Graph.Node node :
        nodes.stream()
            .sorted(Comparator.comparingDouble(each -> requireNonNull(boxes.get(each.id())).y()))
            .toList()) {
      Box box = requireNonNull(boxes.get(node.id()));
      double top =
          placed.stream()
              .filter(above -> above.x() < box.right() && box.x() < above.right())
              .mapToDouble(above -> above.bottom() + BETWEEN_GUESTS)
              .max()
              .orElse(line);
      placed.add(box.at(new Point(box.x(), Point.upToGrid(top))));
      boxes.put(node.id(), placed.getLast());
    }
  }
}
