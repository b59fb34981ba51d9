package dev.freshet.designer.canvas.model;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.layout.Graph;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Everything that the canvas draws, apart from where. */
public final class Diagram {
  private static final double LANE_SPACING = 14;
  private static final int MOST_LINKS_WITHIN = 12;

  private final Map<String, Card> cards = new LinkedHashMap<>();
  private final List<Link> links;
  private final List<Frame> frames;
  private final Map<String, List<Link>> leaving;
  private final Map<String, List<Link>> arriving;

  /** A diagram. Links to cards that it does not have are left out. */
  public Diagram(List<Card> cards, List<Link> links, List<Frame> frames) {
    cards.forEach(card -> this.cards.put(card.id(), card));
    this.links =
        links.stream()
            .filter(
                link -> this.cards.containsKey(link.from()) && this.cards.containsKey(link.to()))
            .distinct()
            .toList();
    this.frames = frames;
    leaving = this.links.stream().collect(Collectors.groupingBy(Link::from));
    arriving = this.links.stream().collect(Collectors.groupingBy(Link::to));
  }

  public Collection<Card> cards() {
    return cards.values();
  }

  public Optional<Card> card(String id) {
    return Optional.ofNullable(cards.get(id));
  }

  public List<Link> links() {
    return links;
  }

  public Optional<Link> link(String id) {
    return links.stream().filter(link -> link.id().equals(id)).findFirst();
  }

  public List<Frame> frames() {
    return frames;
  }

  public List<Link> leaving(String id) {
    return leaving.getOrDefault(id, List.of());
  }

  public List<Link> arriving(String id) {
    return arriving.getOrDefault(id, List.of());
  }

  /** A link in words, such as "orders is read by load". */
  public String describe(Link link) {
    return titleOf(link.from()) + " " + link.kind().verb() + " " + titleOf(link.to());
  }

  public String titleOf(String id) {
    return card(id)
        .map(Card::title)
        .or(() ->
            frames.stream().filter(frame -> frame.id().equals(id)).map(Frame::title).findFirst())
        .orElse(id);
  }

  /** The title of one card, or the number of several. */
  public String titleOf(Collection<String> ids) {
    return ids.size() == 1 ? titleOf(ids.iterator().next()) : Widgets.count(ids.size(), "object");
  }

  boolean isAlone(String id) {
    return leaving(id).isEmpty() && arriving(id).isEmpty();
  }

  /** Some cards, and all that lead to them. */
  public Set<String> upstream(Collection<String> ids) {
    return reach(ids, id -> arriving(id).stream().map(Link::from));
  }

  /** A card, and those that are at most some links upstream or downstream of it. */
  Set<String> around(String id, int steps) {
    Set<String> up = Set.of(id);
    Set<String> down = Set.of(id);
    for (int step = 0; step < steps; step++) {
      up = withNext(up, card -> arriving(card).stream().map(Link::from));
      down = withNext(down, card -> leaving(card).stream().map(Link::to));
    }
    return Sets.union(up, down);
  }

  private static Set<String> withNext(Set<String> ids, Function<String, Stream<String>> next) {
    return Stream.concat(ids.stream(), ids.stream().flatMap(next)).collect(Collectors.toSet());
  }

  /** Some of the cards, with their links and what is left of their frames. */
  Diagram only(Predicate<String> kept) {
    return new Diagram(
        cards.values().stream().filter(card -> kept.test(card.id())).toList(),
        links,
        frames.stream()
            .map(frame ->
                new Frame(
                    frame.id(),
                    frame.kind(),
                    frame.title(),
                    frame.members().stream().filter(kept).toList()))
            .filter(frame -> !frame.members().isEmpty())
            .toList());
  }

  /** Some cards, and all that they lead to. */
  public Set<String> downstream(Collection<String> ids) {
    return reach(ids, id -> leaving(id).stream().map(Link::to));
  }

  private static Set<String> reach(
      Collection<String> start, Function<String, Stream<String>> next) {
    return Sets.newLinkedHashSet(
        Traverser.<String>forGraph(id -> next.apply(id).toList()).breadthFirst(start));
  }

  /**
   * A link's offset from the centre line, which keeps parallel links apart and read links clear of
   * the others.
   */
  double laneOf(Link link) {
    List<Link> parallel =
        Stream.concat(
                leaving(link.from()).stream().filter(other -> other.to().equals(link.to())),
                arriving(link.from()).stream().filter(other -> other.from().equals(link.to())))
            .distinct()
            .sorted(Comparator.comparing(Link::kind).thenComparing(Link::from))
            .toList();
    if (parallel.size() == 1) {
      return link.kind() == Link.Kind.READ ? 1.5 * LANE_SPACING : 0;
    }
    return (parallel.indexOf(link) - (parallel.size() - 1) / 2.0) * LANE_SPACING;
  }

  /**
   * The cards through which data leaves a frame and comes back. They are laid out with the frame's
   * members.
   */
  private Set<String> between(Frame frame, Predicate<String> unframed) {
    Predicate<String> free =
        unframed.and(id -> leaving(id).size() + arriving(id).size() <= MOST_LINKS_WITHIN);
    Set<String> cardsBetween =
        reach(frame.members(), id -> leaving(id).stream().map(Link::to).filter(free));
    cardsBetween.retainAll(
        reach(frame.members(), id -> arriving(id).stream().map(Link::from).filter(free)));
    cardsBetween.removeIf(unframed.negate());
    return cardsBetween;
  }

  /** What there is to lay out. A card in several frames stays with the first. */
  public Graph toGraph() {
    Map<String, String> clusters = new HashMap<>();
    frames.forEach(frame -> frame.members().forEach(id -> clusters.putIfAbsent(id, frame.id())));
    for (Frame frame : frames) {
      between(frame, id -> !clusters.containsKey(id)).forEach(id -> clusters.put(id, frame.id()));
    }
    return new Graph(
        cards.keySet().stream()
            .map(id -> new Graph.Node(id, Card.WIDTH, Card.HEIGHT, clusters.get(id)))
            .toList(),
        links.stream().map(link -> new Graph.Edge(link.from(), link.to())).toList());
  }
}
