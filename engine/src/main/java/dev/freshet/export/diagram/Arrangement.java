package dev.freshet.export.diagram;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import dev.freshet.design.Edge;
import dev.freshet.design.Layout;
import dev.freshet.layout.Box;
import dev.freshet.layout.Graph;
import dev.freshet.layout.LayeredLayout;
import dev.freshet.layout.Placement;
import dev.freshet.layout.Point;
import dev.freshet.layout.Route;
import dev.freshet.layout.Router;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where everything goes: where layout.json says, and the rest where it fits. */
final class Arrangement {

  static final double HEIGHT = 76;

  private static final double LANE = 14;

  private final Map<String, Box> boxes;
  private final Router router;
  private final Map<Set<String>, List<Sketch.Link>> parallel;

  Arrangement(Sketch sketch, Layout layout) {
    Map<String, String> clusters = new HashMap<>();
    Set<String> guests = new HashSet<>();
    Map<String, Double> widths = new HashMap<>();
    sketch.cards().forEach(card -> widths.put(card.id(), CardName.of(card.title()).cardWidth()));
    layout
        .groups()
        .forEach(group -> group.members().forEach(id -> clusters.putIfAbsent(id, group.id())));
    for (Sketch.Frame frame : sketch.frames()) {
      String cluster = "graph of " + frame.members().getFirst();
      frame.members().forEach(id -> clusters.putIfAbsent(id, cluster));
      // What data passes through on its way from one task of a graph to another belongs beside
      // them.
      Set<String> between = reach(sketch, frame, Sketch.Link::from, Sketch.Link::to);
      between.retainAll(reach(sketch, frame, Sketch.Link::to, Sketch.Link::from));
      between.stream().filter(id -> clusters.putIfAbsent(id, cluster) == null).forEach(guests::add);
    }
    var graph =
        new Graph(
            Stream.concat(
                    sketch.cards().stream().map(Sketch.Card::id),
                    layout.notes().stream().map(Layout.Note::id))
                .map(id ->
                    new Graph.Node(
                        id,
                        widths.getOrDefault(id, CardName.LEAST_CARD_WIDTH),
                        HEIGHT,
                        clusters.get(id),
                        guests.contains(id)))
                .toList(),
            sketch.links().stream().map(link -> new Graph.Edge(link.from(), link.to())).toList());
    Map<String, Point> known = new HashMap<>();
    layout.positions().forEach((id, at) -> known.put(id, new Point(at.x(), at.y())));
    boxes =
        graph.nodes().stream().map(Graph.Node::id).anyMatch(known::containsKey)
            ? Placement.complete(graph, known)
            : LayeredLayout.arrange(graph);
    router = new Router(boxes.values());
    parallel =
        sketch.links().stream()
            .sorted(Comparator.comparing(Sketch.Link::kind))
            .collect(groupingBy(Arrangement::ends));
  }

  private static Set<String> reach(
      Sketch sketch,
      Sketch.Frame frame,
      Function<Sketch.Link, String> near,
      Function<Sketch.Link, String> far) {
    Map<String, List<Sketch.Link>> onward = sketch.links().stream().collect(groupingBy(near));
    return Sets.newLinkedHashSet(
        Traverser.<String>forGraph(
                id -> onward.getOrDefault(id, List.of()).stream().map(far).toList())
            .breadthFirst(frame.members()));
  }

  private static Set<String> ends(Sketch.Link link) {
    return Set.copyOf(List.of(link.from(), link.to()));
  }

  Box box(String id) {
    return requireNonNull(boxes.get(id));
  }

  Collection<Box> boxes() {
    return boxes.values();
  }

  /** A frame round some cards, with room above them for its title. */
  Optional<Box> frame(List<String> members, double padding, double headroom) {
    return Box.around(members.stream().map(boxes::get).filter(Objects::nonNull).toList())
        .map(box -> box.grown(padding))
        .map(box -> new Box(box.x(), box.y() - headroom, box.width(), box.height() + headroom));
  }

  /** Links between the same two cards run side by side, and a read keeps clear of the rest. */
  Route route(Sketch.Link link) {
    List<Sketch.Link> beside = requireNonNull(parallel.get(ends(link)));
    double lane =
        beside.size() == 1 && link.kind() == Edge.Kind.READ
            ? 1.5
            : beside.indexOf(link) - (beside.size() - 1) / 2.0;
    return router.route(box(link.from()), box(link.to()), lane * LANE);
  }
}
