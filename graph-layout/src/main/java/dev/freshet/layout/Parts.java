package dev.freshet.layout;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jgrapht.alg.util.UnionFind;

/** Takes a graph apart where nothing joins it, and sets the arranged parts side by side. */
final class Parts {
  private static final double MARGIN = 40;
  static final double BETWEEN_ROWS = 40;
  private static final double BETWEEN_COLUMNS = 60;

  /** The room for a cluster's outline and title. */
  private static final double ROUND_A_CLUSTER = 40;

  private static final int MOST_COLUMNS = 60;

  private Parts() {}

  /** The parts that neither an edge nor a cluster joins, in the order of their first nodes. */
  static List<Graph> of(Graph graph) {
    var joined = new UnionFind<>(graph.nodes().stream().map(Graph.Node::id).collect(toSet()));
    Map<String, String> firstOfCluster = new HashMap<>();
    for (Graph.Node node : graph.nodes()) {
      if (node.cluster() != null) {
        joined.union(node.id(), firstOfCluster.computeIfAbsent(node.cluster(), _ -> node.id()));
      }
    }
    graph.edges().forEach(edge -> joined.union(edge.to(), edge.from()));
    Map<String, List<Graph.Edge>> edges =
        graph.edges().stream().collect(groupingBy(edge -> joined.find(edge.from())));
    return graph.nodes().stream()
        .collect(groupingBy(node -> joined.find(node.id()), LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .map(part -> new Graph(part.getValue(), edges.getOrDefault(part.getKey(), List.of())))
        .toList();
  }

  /** One part under another, in as many columns as make the best use of some room. */
  static Map<String, Box> packed(
      List<Graph> parts, Function<Graph, Map<String, Box>> arrange, Room room) {
    if (parts.isEmpty()) {
      return Map.of();
    }
    Map<String, Box> boxes = new HashMap<>();
    parts.forEach(part -> boxes.putAll(arrange.apply(part)));
    List<Box> extents =
        parts.stream()
            .map(part ->
                Blocks.extent(part.nodes(), boxes)
                    .grown(
                        part.nodes().stream().anyMatch(node -> node.cluster() != null)
                            ? ROUND_A_CLUSTER
                            : 0))
            .toList();
    double height =
        extents.stream().mapToDouble(box -> Point.upToGrid(box.height() + BETWEEN_ROWS)).sum();
    List<Box> places =
        IntStream.rangeClosed(2, 2 * Math.min(MOST_COLUMNS, parts.size()))
            .mapToObj(halves -> inColumns(extents, 2 * height / halves))
            .max(
                Comparator.comparingDouble(tried -> room.scaleFor(Box.around(tried).orElseThrow())))
            .orElseThrow();
    for (int i = 0; i < parts.size(); i++) {
      Blocks.move(
          parts.get(i).nodes(),
          boxes,
          places.get(i).x() - extents.get(i).x(),
          places.get(i).y() - extents.get(i).y());
    }
    return boxes;
  }

  private static List<Box> inColumns(List<Box> extents, double height) {
    List<Box> places = new ArrayList<>();
    Point next = new Point(MARGIN, MARGIN);
    double right = 0;
    for (Box extent : extents) {
      if (!places.isEmpty() && next.y() - MARGIN + extent.height() > height) {
        next = new Point(Point.upToGrid(right + BETWEEN_COLUMNS), MARGIN);
      }
      places.add(extent.at(next));
      right = Math.max(right, places.getLast().right());
      next = new Point(next.x(), Point.upToGrid(places.getLast().bottom() + BETWEEN_ROWS));
    }
    return places;
  }
}
