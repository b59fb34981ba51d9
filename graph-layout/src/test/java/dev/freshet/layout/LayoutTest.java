package dev.freshet.layout;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LayoutTest {
  @Property(tries = 40, seed = "1")
  void arrangedNodesNeverOverlapAndAlwaysLandAlike(@ForAll long seed) {
    Graph graph = randomGraph(seed);
    Map<String, Box> boxes = LayeredLayout.arrange(graph);

    assertThat(boxes).hasSameSizeAs(graph.nodes()).isEqualTo(LayeredLayout.arrange(graph));
    assertApart(boxes.values());
  }

  @Property(tries = 40, seed = "2")
  void nothingStraysIntoACluster(@ForAll long seed) {
    Graph graph = randomGraph(seed);
    Map<String, Box> boxes = LayeredLayout.arrange(graph);

    Map<String, Box> outlines = new HashMap<>();
    graph
        .nodes()
        .forEach(node ->
            outlines.merge(
                requireNonNullElse(node.cluster(), node.id()), boxes.get(node.id()), Box::union));
    assertApart(outlines.values());
  }

  @Test
  void flowRunsLeftToRight() {
    var graph =
        new Graph(
            List.of(node("c"), node("b"), node("a")),
            List.of(new Graph.Edge("a", "b"), new Graph.Edge("b", "c")));
    Map<String, Box> boxes = LayeredLayout.arrange(graph);

    assertThat(boxes.get("a").right()).isLessThan(boxes.get("b").x());
    assertThat(boxes.get("b").right()).isLessThan(boxes.get("c").x());
    assertThat(LayeredLayout.arrange(new Graph(List.of(), List.of()))).isEmpty();
  }

  @Test
  void aLoopIsCutWhereItTurnsBack() {
    List<String> flow = List.of("load", "rejects", "changes", "retry");
    var graph =
        new Graph(
            flow.reversed().stream().map(LayoutTest::node).toList(),
            List.of(
                new Graph.Edge("load", "rejects"),
                new Graph.Edge("rejects", "changes"),
                new Graph.Edge("changes", "retry"),
                new Graph.Edge("retry", "rejects")));
    Map<String, Box> boxes = LayeredLayout.arrange(graph);

    assertThat(flow.stream().map(id -> boxes.get(id).x()).toList()).isSorted();
  }

  @Test
  void manySeparateGraphsFillAScreenFromTheFirstOn() {
    List<Graph.Node> nodes = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      nodes.add(new Graph.Node("n" + i, 180, 72, "graph " + i / 2));
    }
    Map<String, Box> boxes = LayeredLayout.arrange(new Graph(nodes, List.of()));
    Box all = Box.around(boxes.values()).orElseThrow();

    assertThat(all.width() / all.height()).isBetween(1.0, 2.0);
    assertThat(boxes.get("n0").union(boxes.get("n1")).corner()).isEqualTo(all.corner());
  }

  @Test
  void aNodeThatAWholeClusterLeadsToDoesNotSpreadItOut() {
    List<Graph.Node> nodes = new ArrayList<>(List.of(node("log")));
    List<Graph.Edge> edges = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      nodes.add(new Graph.Node("n" + i, 180, 72, "chain"));
      edges.add(new Graph.Edge("n" + Math.max(0, i - 1), "n" + i));
      edges.add(new Graph.Edge("n" + i, "log"));
    }

    assertThat(
            Box.around(LayeredLayout.arrange(new Graph(nodes, edges)).values())
                .orElseThrow()
                .height())
        .isLessThan(200);
  }

  @Property(tries = 40, seed = "3")
  void newNodesFindRoomAndMoveNoOther(@ForAll long seed) {
    Graph graph = randomGraph(seed);
    var random = new Random(seed);
    Map<String, Point> known = new HashMap<>();
    LayeredLayout.arrange(graph)
        .forEach((id, box) -> {
          if (random.nextBoolean()) {
            known.put(id, box.corner());
          }
        });

    Map<String, Box> boxes = Placement.complete(graph, known);

    assertThat(boxes).hasSameSizeAs(graph.nodes());
    known.forEach((id, corner) -> assertThat(boxes.get(id).corner()).isEqualTo(corner));
    assertApart(boxes.values());
  }

  @Property(tries = 100, seed = "4")
  void edgesGoRoundNodesWhereverTheyWereDragged(@ForAll long seed) {
    var random = new Random(seed);
    List<Box> boxes = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      var box = new Box(random.nextInt(-700, 700), random.nextInt(-400, 400), 180, 72);
      if (boxes.stream().noneMatch(box.grown(24)::overlaps)) {
        boxes.add(box);
      }
    }
    var router = new Router(boxes);
    Box from = boxes.getFirst();

    for (Box to : boxes) {
      Route route = router.route(from, to, 0);
      assertThat(route).isEqualTo(new Router(boxes).route(from, to, 0));
      assertThat(from.grown(1).contains(route.start())).isTrue();
      assertThat(to.grown(1).contains(route.end())).isTrue();
      assertThat(route.samples())
          .noneMatch(point -> boxes.stream().anyMatch(box -> box.grown(-1).contains(point)));
    }
  }

  @Property(tries = 40, seed = "5")
  void wrappingKeepsNodesApartAndOutOfOtherClusters(@ForAll long seed) {
    var random = new Random(seed);
    Graph plain = randomGraph(seed);
    var graph =
        new Graph(
            plain.nodes().stream()
                .map(node ->
                    new Graph.Node(
                        node.id(),
                        node.width(),
                        node.height(),
                        node.cluster(),
                        node.cluster() != null && random.nextInt(3) == 0))
                .toList(),
            plain.edges());

    Map<String, Box> boxes = LayeredLayout.arrange(graph, new Room(random.nextInt(300, 1500), 600));

    assertApart(boxes.values());
    Map<String, Box> outlines = new HashMap<>();
    graph
        .nodes()
        .forEach(node ->
            outlines.merge(
                node.guest() ? node.id() : requireNonNullElse(node.cluster(), node.id()),
                boxes.get(node.id()),
                Box::union));
    assertApart(outlines.values());
  }

  @Test
  void aLongChainAndAWideFanAreWrappedToFillTheirRoom() {
    List<Graph.Node> nodes = IntStream.range(0, 14).mapToObj(i -> node("n" + i)).toList();
    var room = new Room(1000, 600);
    for (boolean chain : new boolean[] {true, false}) {
      var graph =
          new Graph(
              nodes,
              IntStream.range(1, 14)
                  .mapToObj(i -> new Graph.Edge("n" + (chain ? i - 1 : 0), "n" + i))
                  .toList());

      assertThat(room.scaleFor(Box.around(LayeredLayout.arrange(graph).values()).orElseThrow()))
          .isLessThan(0.45);
      assertThat(
              room.scaleFor(Box.around(LayeredLayout.arrange(graph, room).values()).orElseThrow()))
          .isGreaterThan(0.8);
      Map<String, Box> wrapped = LayeredLayout.arrange(graph, room);
      assertThat(wrapped.values()).allMatch(box -> box.x() >= wrapped.get("n0").x());
    }
  }

  @Property(tries = 30, seed = "6")
  void edgesShareNoStretchUnlessTheyShareAnEnd(@ForAll long seed) {
    var random = new Random(seed);
    List<Box> boxes =
        IntStream.range(0, 30)
            .mapToObj(i -> new Box(240 * (i % 6), 120 * Math.floorDiv(i, 6), 180, 76))
            .collect(Collectors.toList());
    Collections.shuffle(boxes, random);
    var router = new Router(boxes);
    List<Box> stretches = new ArrayList<>();

    for (int i = 0; i < boxes.size(); i += 2) {
      Route route = router.route(boxes.get(i), boxes.get(i + 1), 0);
      List<Box> own =
          route.curves().stream()
              .map(curve -> Box.between(curve.start(), curve.end()))
              .filter(box -> box.width() == 0 || box.height() == 0)
              .map(box -> box.grown(1))
              .toList();

      assertThat(route.samples())
          .noneMatch(point -> boxes.stream().anyMatch(box -> box.grown(-1).contains(point)));
      assertThat(own)
          .noneMatch(one ->
              stretches.stream()
                  .anyMatch(other ->
                      one.overlaps(other)
                          && (one.width() > one.height()) == (other.width() > other.height())));
      stretches.addAll(own);
    }
  }

  @Test
  void aligningAndSpreadingKeepTheOtherAxisUnlessBoxesWouldMeet() {
    Map<String, Box> boxes =
        Map.of("a", new Box(0, 10, 9, 9), "b", new Box(20, 90, 9, 9), "c", new Box(100, 50, 9, 9));

    assertThat(Alignment.TOP.apply(boxes)).containsEntry("c", new Point(100, 10));
    assertThat(Alignment.LEFT.apply(boxes)).containsEntry("c", new Point(0, 50));
    assertThat(Alignment.SPREAD_ACROSS.apply(boxes)).containsEntry("b", new Point(50, 90));
    assertThat(Alignment.SPREAD_DOWN.apply(boxes)).containsEntry("c", new Point(100, 50));
    assertThat(
            Alignment.LEFT.apply(Map.of("a", new Box(0, 0, 60, 40), "b", new Box(90, 10, 60, 40))))
        .containsEntry("b", new Point(0, 60));
  }

  private static Graph.Node node(String id) {
    return new Graph.Node(id, 180, 72, null);
  }

  /** Up to 30 nodes, some in clusters, with cycles, loops and repeated edges. */
  private static Graph randomGraph(long seed) {
    var random = new Random(seed);
    int size = random.nextInt(1, 30);
    List<Graph.Node> nodes = new ArrayList<>();
    List<Graph.Edge> edges = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      String cluster = random.nextBoolean() ? "cluster" + random.nextInt(3) : null;
      nodes.add(new Graph.Node("n" + i, random.nextInt(100, 220), random.nextInt(40, 90), cluster));
      edges.add(new Graph.Edge("n" + random.nextInt(size), "n" + random.nextInt(size)));
    }
    return new Graph(nodes, edges);
  }

  private static void assertApart(Collection<Box> boxes) {
    for (Box box : boxes) {
      assertThat(boxes).filteredOn(box::overlaps).hasSize(1);
    }
  }
}
