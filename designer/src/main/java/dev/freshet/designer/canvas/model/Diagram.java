package dev.freshet.designer.canvas.model;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.layout.Graph;
import dev.freshet.themes.KindIcon;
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
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Everything that the canvas draws, apart from where. */
public final class Diagram {
  static final Diagram EMPTY = new Diagram(List.of(), List.of(), List.of());

  private static final double LANE_SPACING = 14;
  private static final int MOST_LINKS_WITHIN = 12;

  private final Map<String, Card> cards = new LinkedHashMap<>();
  private final List<Link> links;
  private final List<Frame> frames;
  private final Map<String, CardGroup> groups = new LinkedHashMap<>();
  private final Set<Link> quiet;
  private final Map<String, List<Link>> leaving;
  private final Map<String, List<Link>> arriving;

  /** A diagram. Links to cards that it does not have are left out. */
  public Diagram(List<Card> cards, List<Link> links, List<Frame> frames) {
    this(cards, links, frames, List.of(), Set.of());
  }

  /** {@code quiet} are the links that show only while one of their ends is selected. */
  Diagram(
      List<Card> cards,
      List<Link> links,
      List<Frame> frames,
      Collection<CardGroup> groups,
      Set<Link> quiet) {
    cards.forEach(card -> this.cards.put(card.id(), card));
    groups.forEach(group -> this.groups.put(group.id(), group));
    Set<String> ends =
        Sets.union(this.cards.keySet(), frames.stream().map(Frame::id).collect(Collectors.toSet()));
    this.links =
        links.stream()
            .filter(link -> ends.contains(link.from()) && ends.contains(link.to()))
            .distinct()
            .toList();
    this.frames = frames;
    this.quiet = quiet;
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

  Collection<CardGroup> groups() {
    return groups.values();
  }

  public Optional<CardGroup> group(String id) {
    return Optional.ofNullable(groups.get(id));
  }

  public Optional<CardGroup> groupOf(String card) {
    return groups().stream().filter(group -> group.members().contains(card)).findFirst();
  }

  public boolean isQuiet(Link link) {
    return quiet.contains(link);
  }

  /** The ids of the cards that are not ghosts. */
  Stream<String> defined() {
    return cards.keySet().stream().filter(this::defines);
  }

  boolean defines(String id) {
    return card(id).filter(card -> card.shape() != Card.Shape.GHOST).isPresent();
  }

  List<Card> unframed() {
    Set<String> framed =
        frames.stream().flatMap(frame -> frame.members().stream()).collect(Collectors.toSet());
    return cards.values().stream().filter(card -> !framed.contains(card.id())).toList();
  }

  public List<Link> leaving(String id) {
    return leaving.getOrDefault(id, List.of());
  }

  public List<Link> arriving(String id) {
    return arriving.getOrDefault(id, List.of());
  }

  /** A link in words, such as "orders is read by load". */
  public String describe(Link link) {
    return titleOf(link.start()) + " " + link.kind().verb() + " " + titleOf(link.end());
  }

  public String titleOf(String id) {
    return card(id)
        .map(Card::title)
        .or(() ->
            CardColumn.withId(id)
                .map(column -> titleOf(column.card()) + "." + Labels.name(column.name())))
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

  boolean isOnlyFed(String id) {
    return leaving(id).isEmpty()
        && arriving(id).stream().allMatch(link -> link.kind() == Link.Kind.FEED);
  }

  /** Some cards, and all that lead to them. */
  public Set<String> upstream(Collection<String> ids) {
    return reach(ids, id -> arriving(id).stream().map(Link::from));
  }

  /**
   * A card, and those that are at most some links upstream or downstream of it, less the feeds.
   * From a table it follows the data alone, since the order of tasks would bring in all of their
   * graphs.
   */
  Set<String> around(String id, int up, int down) {
    boolean isTask = card(id).filter(card -> card.icon() == KindIcon.TASK).isPresent();
    Predicate<Link> counts =
        link -> isTask || (link.kind() != Link.Kind.AFTER && link.kind() != Link.Kind.FINALIZER);
    return Sets.union(
        within(
            up,
            id,
            card ->
                arriving(card).stream()
                    .filter(counts.and(link -> link.kind() != Link.Kind.FEED))
                    .map(Link::from)),
        within(down, id, card -> leaving(card).stream().filter(counts).map(Link::to)));
  }

  private static Set<String> within(int steps, String id, Function<String, Stream<String>> next) {
    Set<String> ids = Set.of(id);
    for (int step = 0; step < steps; step++) {
      ids = Stream.concat(ids.stream(), ids.stream().flatMap(next)).collect(Collectors.toSet());
    }
    return ids;
  }

  /** Some of the cards, with their links and what is left of their frames and groups. */
  public Diagram only(Predicate<Card> wanted) {
    List<Card> kept = cards.values().stream().filter(wanted).toList();
    Set<String> ids = kept.stream().map(Card::id).collect(Collectors.toSet());
    UnaryOperator<List<String>> left = members -> members.stream().filter(ids::contains).toList();
    return new Diagram(
        kept,
        kept.stream()
            .flatMap(card -> leaving(card.id()).stream())
            .filter(link -> ids.contains(link.to()))
            .toList(),
        frames.stream()
            .map(frame ->
                new Frame(frame.id(), frame.kind(), frame.title(), left.apply(frame.members())))
            .filter(frame -> !frame.members().isEmpty())
            .toList(),
        groups().stream()
            .map(group -> group.with(left.apply(group.members())))
            .filter(group -> !group.members().isEmpty())
            .toList(),
        quiet);
  }

  Diagram changing(UnaryOperator<Card> change) {
    return new Diagram(
        cards.values().stream().map(change).toList(), links, frames, groups(), quiet);
  }

  /** A frame round a few of a graph's tasks says little, and keeps the layout from wrapping. */
  Diagram withoutFrames() {
    return new Diagram(List.copyOf(cards.values()), links, List.of());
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
    if (link.kind() == Link.Kind.COLUMN) {
      return 0;
    }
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

  /** The cards through which data leaves a frame and comes back. They are laid out under it. */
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
    Set<String> members = Set.copyOf(clusters.keySet());
    for (Frame frame : frames) {
      between(frame, id -> !clusters.containsKey(id)).forEach(id -> clusters.put(id, frame.id()));
    }
    return new Graph(
        cards.values().stream()
            .map(card ->
                new Graph.Node(
                    card.id(),
                    card.width(),
                    card.height(),
                    clusters.get(card.id()),
                    clusters.containsKey(card.id()) && !members.contains(card.id())))
            .toList(),
        links.stream()
            .filter(link -> cards.containsKey(link.from()) && cards.containsKey(link.to()))
            .map(link -> new Graph.Edge(link.from(), link.to()))
            .toList());
  }
}
