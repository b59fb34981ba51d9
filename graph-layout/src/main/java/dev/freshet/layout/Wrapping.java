package dev.freshet.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Cuts a strip that is too long for its room into rows, or one that is too tall into columns. */
final class Wrapping {

  private static final double GAP = 80;
  private static final int MOST_PIECES = 12;
  private static final int MOST_IN_A_HUB = 2;

  /** Each cut makes links longer, so it must enlarge the picture by this much. */
  private static final double LEAST_GAIN = 1.12;

  /** A graph that is still far larger than its room is easier to follow uncut. */
  private static final double LEAST_SCALE = 0.4;

  private final Map<String, Box> boxes;
  private final boolean intoRows;

  /** Runs of blocks between which a cut crosses nothing but links, in order along the strip. */
  private final List<List<Graph.Node>> slices = new ArrayList<>();

  private Wrapping(List<List<Graph.Node>> blocks, Map<String, Box> boxes, boolean intoRows) {
    this.boxes = boxes;
    this.intoRows = intoRows;
    double reached = Double.NEGATIVE_INFINITY;
    for (List<Graph.Node> block :
        blocks.stream().sorted(Comparator.comparingDouble(this::start)).toList()) {
      if (start(block) >= reached) {
        slices.add(new ArrayList<>());
      }
      slices.getLast().addAll(block);
      reached = Math.max(reached, end(block));
    }
  }

  static Map<String, Box> toFit(Room room, Graph graph, Map<String, Box> loose) {
    if (room.scaleFor(Blocks.extent(graph.nodes(), loose)) >= 1) {
      return loose;
    }
    List<List<Graph.Node>> blocks = Blocks.of(graph);
    Map<String, Box> boxes =
        new Wrapping(blocks, new Wrapping(blocks, loose, true).tightened(), false).tightened();
    Box all = Blocks.extent(graph.nodes(), boxes);
    // With nothing outside it to stray in, a cluster may be cut too.
    boolean oneCluster = blocks.size() == 1 && graph.nodes().stream().noneMatch(Graph.Node::guest);
    List<List<Graph.Node>> units =
        oneCluster ? graph.nodes().stream().map(List::of).toList() : blocks;
    boolean intoRows = all.width() / room.width() > all.height() / room.height();
    // What a tall fan spreads from stays at its left, and what it gathers into at its right.
    List<List<Graph.Node>> layers = intoRows ? List.of() : new Wrapping(units, boxes, true).slices;
    boolean fans = layers.stream().anyMatch(layer -> layer.size() > MOST_IN_A_HUB);
    List<Graph.Node> before = fans ? hubs(layers) : List.of();
    List<Graph.Node> after = fans ? hubs(layers.reversed()) : List.of();
    var wrapping =
        new Wrapping(
            units.stream()
                .filter(
                    unit -> !before.contains(unit.getFirst()) && !after.contains(unit.getFirst()))
                .toList(),
            boxes,
            intoRows);
    Map<String, Box> best = boxes;
    double scale = room.scaleFor(all);
    for (int pieces = 2;
        pieces <= Math.min(MOST_PIECES, wrapping.slices.size()) && scale < 1;
        pieces++) {
      Map<String, Box> cut = wrapping.cutInto(pieces);
      wrapping.attach(before, after, cut);
      double reached = room.scaleFor(Blocks.extent(graph.nodes(), cut));
      if (reached > scale * LEAST_GAIN) {
        best = cut;
        scale = reached;
      }
    }
    return scale >= LEAST_SCALE ? best : boxes;
  }

  private static List<Graph.Node> hubs(List<List<Graph.Node>> layers) {
    return layers.stream()
        .takeWhile(layer -> layer.size() <= MOST_IN_A_HUB)
        .flatMap(List::stream)
        .toList();
  }

  private void attach(List<Graph.Node> before, List<Graph.Node> after, Map<String, Box> cut) {
    Box body = Blocks.extent(slices.stream().flatMap(List::stream).toList(), cut);
    for (List<Graph.Node> hubs : List.of(before, after)) {
      if (!hubs.isEmpty()) {
        Box own = Blocks.extent(hubs, cut);
        Point corner =
            new Point(
                    hubs.equals(before) ? body.x() - GAP - own.width() : body.right() + GAP,
                    body.centre().y() - own.height() / 2)
                .snapped();
        Blocks.move(hubs, cut, corner.x() - own.x(), corner.y() - own.y());
      }
    }
  }

  /** Closes up the wide gaps between slices, which were left for the slopes of links. */
  private Map<String, Box> tightened() {
    Map<String, Box> tight = new LinkedHashMap<>(boxes);
    double gap = intoRows || hasClusters() ? GAP : GAP / 2;
    double saved = 0;
    for (int i = 1; i < slices.size(); i++) {
      saved +=
          Math.max(
              0,
              Math.floor((start(slices.get(i)) - end(slices.get(i - 1)) - gap) / Point.GRID)
                  * Point.GRID);
      Blocks.move(slices.get(i), tight, intoRows ? -saved : 0, intoRows ? 0 : -saved);
    }
    return tight;
  }

  private boolean hasClusters() {
    return slices.stream().flatMap(List::stream).anyMatch(node -> node.cluster() != null);
  }

  private Map<String, Box> cutInto(int count) {
    double length = (end(slices.getLast()) - start(slices.getFirst())) / count - GAP;
    List<List<Graph.Node>> pieces;
    do {
      length = Math.max(length * 1.02, length + Point.GRID);
      pieces = piecesOf(length);
    } while (pieces.size() > count);
    Map<String, Box> cut = new LinkedHashMap<>(boxes);
    double across = 0;
    for (List<Graph.Node> piece : pieces) {
      Box extent = Blocks.extent(piece, boxes);
      Blocks.move(
          piece, cut, (intoRows ? 0 : across) - extent.x(), (intoRows ? across : 0) - extent.y());

      across =
          Point.upToGrid(
              across
                  + (intoRows ? extent.height() : extent.width())
                  + (hasClusters() ? GAP : GAP - Point.GRID));
    }
    return cut;
  }

  private List<List<Graph.Node>> piecesOf(double length) {
    List<List<Graph.Node>> pieces = new ArrayList<>();
    double from = Double.NEGATIVE_INFINITY;
    for (List<Graph.Node> slice : slices) {
      if (end(slice) - from > length) {
        pieces.add(new ArrayList<>());
        from = start(slice);
      }
      pieces.getLast().addAll(slice);
    }
    return pieces;
  }

  private double start(List<Graph.Node> block) {
    Box extent = Blocks.extent(block, boxes);
    return intoRows ? extent.x() : extent.y();
  }

  private double end(List<Graph.Node> block) {
    Box extent = Blocks.extent(block, boxes);
    return intoRows ? extent.right() : extent.bottom();
  }
}
