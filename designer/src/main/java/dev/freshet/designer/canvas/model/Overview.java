package dev.freshet.designer.canvas.model;

import com.google.common.collect.Maps;
import dev.freshet.design.Design;
import dev.freshet.layout.Box;
import dev.freshet.layout.Graph;
import dev.freshet.layout.LayeredLayout;
import dev.freshet.layout.Point;
import dev.freshet.layout.Room;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A design as its schemas and task graphs, each one card until it is opened. Groups are joined by
 * one link each way. A card's own links to other groups show while it is selected.
 */
final class Overview extends Lens {

  private static final double ROUND_AN_OPEN_GROUP = 20;

  /** Closed groups can be read from further away than cards. */
  private static final double FOR_GROUPS = 1.5;

  private final Set<String> open = new HashSet<>();
  private @Nullable Newcomers newcomers;
  private Optional<String> anchor = Optional.empty();

  void toggle(String group) {
    anchor = Optional.of(group);
    if (!open.remove(group)) {
      open.add(group);
    }
    forgetPlaces();
  }

  boolean isOpen(String group) {
    return open.contains(group);
  }

  @Override
  void forgetPlaces() {
    super.forgetPlaces();
    newcomers = null;
  }

  @Override
  public String title(Diagram whole) {
    return "Groups";
  }

  @Override
  Optional<String> anchor() {
    return anchor;
  }

  @Override
  Diagram partOf(Diagram whole, Design design) {
    Newcomers added = newcomers == null ? new Newcomers(whole) : newcomers;
    newcomers = added;
    Map<String, String> groupOf = new HashMap<>();
    List<Card> cards = new ArrayList<>();
    List<Frame> frames = new ArrayList<>();
    for (CardGroup group : whole.groups()) {
      if (open.contains(group.id())) {
        frames.add(
            new Frame(
                group.id(),
                Frame.Kind.OPENED,
                group.title() + " · " + group.kind(),
                group.members()));
        group.members().forEach(id -> groupOf.put(id, group.id()));
        continue;
      }
      List<String> held =
          group.members().stream()
              .filter(id -> !added.include(whole.card(id).orElseThrow()))
              .toList();
      if (held.size() > 1) {
        cards.add(group.with(held).closed(whole));
        held.forEach(id -> groupOf.put(id, group.id()));
      }
    }
    UnaryOperator<String> outer = id -> groupOf.getOrDefault(id, id);
    UnaryOperator<String> shown = id -> open.contains(outer.apply(id)) ? id : outer.apply(id);
    whole.cards().stream()
        .filter(card -> shown.apply(card.id()).equals(card.id()))
        .forEach(cards::add);
    Set<Link> links = new LinkedHashSet<>();
    Set<Link> quiet = new HashSet<>();
    for (Link link : whole.links()) {
      Link near = between(shown, link);
      if (outer.apply(link.from()).equals(outer.apply(link.to()))) {
        Optional.of(link).filter(near::equals).ifPresent(links::add);
      } else {
        Link far = between(outer, link);
        links.addAll(List.of(near, far));
        Optional.of(near).filter(own -> !own.equals(far)).ifPresent(quiet::add);
      }
    }
    return new Diagram(cards, List.copyOf(links), frames, List.of(), quiet);
  }

  /** Cards that no link places then stand in the order of the alphabet. */
  private static Graph byName(Graph graph, Diagram part) {
    return new Graph(
        graph.nodes().stream()
            .sorted(Comparator.comparing(node -> part.titleOf(node.id())))
            .toList(),
        graph.edges());
  }

  private static Link between(UnaryOperator<String> standIn, Link link) {
    String from = standIn.apply(link.from());
    String to = standIn.apply(link.to());
    return from.equals(link.from()) && to.equals(link.to())
        ? link
        : new Link(from, to, Link.Kind.BUNDLE);
  }

  /**
   * Each open group is laid out by itself, and then takes its place among the others as one box.
   */
  @Override
  Supplier<Map<String, Box>> arrangement(Diagram part, Room room) {
    return () -> {
      Map<String, Map<String, Box>> insides = new HashMap<>();
      List<Graph.Node> nodes = new ArrayList<>();
      for (Frame frame : part.frames()) {
        Set<String> members = Set.copyOf(frame.members());
        Map<String, Box> inside =
            LayeredLayout.arrange(
                byName(part.only(card -> members.contains(card.id())).toGraph(), part), room);
        Box outline = frame.around(inside).orElseThrow().grown(ROUND_AN_OPEN_GROUP);
        insides.put(
            frame.id(),
            Maps.transformValues(
                inside, box -> box.at(box.corner().plus(-outline.x(), -outline.y()))));
        nodes.add(new Graph.Node(frame.id(), outline.width(), outline.height(), null));
      }
      part.unframed()
          .forEach(card -> nodes.add(new Graph.Node(card.id(), card.width(), card.height(), null)));
      Set<String> outer = nodes.stream().map(Graph.Node::id).collect(Collectors.toSet());
      List<Graph.Edge> edges =
          part.links().stream()
              .filter(link -> outer.contains(link.from()) && outer.contains(link.to()))
              .map(link -> new Graph.Edge(link.from(), link.to()))
              .toList();
      Map<String, Box> boxes = new HashMap<>();
      LayeredLayout.arrange(
              new Graph(nodes, edges),
              new Room(FOR_GROUPS * room.width(), FOR_GROUPS * room.height()))
          .forEach((id, place) ->
              insides
                  .getOrDefault(id, Map.of(id, place.at(new Point(0, 0))))
                  .forEach((card, box) ->
                      boxes.put(card, box.at(box.corner().plus(place.x(), place.y()).snapped()))));
      return boxes;
    };
  }
}
