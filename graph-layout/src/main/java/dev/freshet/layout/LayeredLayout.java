package dev.freshet.layout;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.FixedAlignment;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.options.HierarchyHandling;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Arranges a whole graph in layers from left to right, on the grid. */
public final class LayeredLayout {
  private static final double BETWEEN_LAYERS = 60;
  private static final double WITHIN_LAYER = 44;
  private static final int SMALL_GRAPH = 60;
  private static final int LARGE_GRAPH = 200;
  private static final int LARGE_BUNDLE = 12;

  static {
    LayoutMetaDataService.getInstance()
        .registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
  }

  private LayeredLayout() {}

  /** The box of each node. A large graph takes seconds, so keep this off a window's thread. */
  public static Map<String, Box> arrange(Graph graph) {
    return arrange(graph, Room.ENDLESS);
  }

  /** The same, wrapped into rows or columns where that makes better use of some room. */
  public static Map<String, Box> arrange(Graph graph, Room room) {
    Map<String, Box> packed =
        Parts.packed(
            Parts.of(graph), part -> Wrapping.toFit(room, part, arrangePart(part, room)), room);
    Map<String, Box> boxes = new LinkedHashMap<>();
    graph.nodes().forEach(node -> boxes.put(node.id(), requireNonNull(packed.get(node.id()))));
    return boxes;
  }

  private static Map<String, Box> arrangePart(Graph graph, Room room) {
    if (graph.nodes().size() == 1) {
      Graph.Node only = graph.nodes().getFirst();
      return Map.of(only.id(), only.at(new Point(0, 0)));
    }
    ElkNode root = configured(ElkGraphUtil.createGraph(), graph);
    if (!room.equals(Room.ENDLESS) && graph.nodes().size() <= SMALL_GRAPH) {
      // It is slower, but leaves less room unused.
      root.setProperty(
          LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
      root.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 3.0);
      root.setProperty(LayeredOptions.SPACING_NODE_NODE, Parts.BETWEEN_ROWS);
    }
    Map<String, ElkNode> clusters = new LinkedHashMap<>();
    Map<String, ElkNode> nodes = new LinkedHashMap<>();
    for (Graph.Node node : graph.nodes()) {
      ElkNode parent =
          node.cluster() == null
              ? root
              : clusters.computeIfAbsent(
                  node.cluster(), _ -> configured(ElkGraphUtil.createNode(root), graph));
      ElkNode child = ElkGraphUtil.createNode(parent);
      child.setDimensions(node.width(), node.height());
      nodes.put(node.id(), child);
    }
    if (!clusters.isEmpty()) {
      for (ElkNode parent : Stream.concat(Stream.of(root), clusters.values().stream()).toList()) {
        parent.setProperty(LayeredOptions.HIERARCHY_HANDLING, HierarchyHandling.INCLUDE_CHILDREN);
      }
    }
    shapingEdges(graph, nodes)
        .forEach(
            edge -> ElkGraphUtil.createSimpleEdge(nodes.get(edge.from()), nodes.get(edge.to())));
    new LayeredLayoutProvider().layout(root, new BasicProgressMonitor());

    Map<String, Box> boxes = new LinkedHashMap<>();
    for (Graph.Node node : graph.nodes()) {
      ElkNode placed = requireNonNull(nodes.get(node.id()));
      ElkNode parent = placed.getParent();
      Point corner = new Point(placed.getX(), placed.getY()).plus(parent.getX(), parent.getY());
      boxes.put(node.id(), node.at(corner.snapped()));
    }
    Blocks.lowerGuests(graph, boxes);
    return boxes;
  }

  /**
   * The edges that decide the layout. Of a great many between a cluster and one node outside it,
   * such as a log that every task writes, one is enough: lanes for all would blow the picture
   * apart.
   */
  private static List<Graph.Edge> shapingEdges(Graph graph, Map<String, ElkNode> nodes) {
    record Bundle(Object from, Object to) {}
    Map<Bundle, List<Graph.Edge>> bundles = new LinkedHashMap<>();
    for (Graph.Edge edge : new LinkedHashSet<>(graph.edges())) {
      ElkNode from = requireNonNull(nodes.get(edge.from()));
      ElkNode to = requireNonNull(nodes.get(edge.to()));
      if (from != to) {
        var bundle =
            from.getParent() == to.getParent()
                ? new Bundle(from, to)
                : new Bundle(outermost(from), outermost(to));
        bundles.computeIfAbsent(bundle, _ -> new ArrayList<>()).add(edge);
      }
    }
    return bundles.values().stream()
        .flatMap(edges -> edges.size() > LARGE_BUNDLE ? Stream.of(edges.getLast()) : edges.stream())
        .toList();
  }

  /** The cluster that holds a node, or else the node. */
  private static ElkNode outermost(ElkNode node) {
    return node.getParent().getParent() == null ? node : node.getParent();
  }

  private static ElkNode configured(ElkNode parent, Graph graph) {
    parent.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
    parent.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST);
    parent.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
    parent.setProperty(LayeredOptions.PADDING, new ElkPadding(40, 20, 20, 20));
    parent.setProperty(LayeredOptions.SPACING_NODE_NODE, WITHIN_LAYER);
    parent.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, BETWEEN_LAYERS);
    parent.setProperty(LayeredOptions.NODE_PLACEMENT_BK_FIXED_ALIGNMENT, FixedAlignment.BALANCED);
    if (graph.nodes().size() > LARGE_GRAPH) {
      parent.setProperty(LayeredOptions.THOROUGHNESS, 1);
    }
    return parent;
  }
}
