package dev.freshet.designer.canvas.model;

import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.layout.Route;
import dev.freshet.layout.Router;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A diagram with a place for every card. Routes are worked out when they are first needed. */
public final class Picture {
  private static final double FINDING_DISTANCE = 24;

  private final Diagram diagram;
  private final Map<String, Box> boxes;
  private final Map<Link, Route> routes = new HashMap<>();
  private final Map<Frame, Box> frames = new LinkedHashMap<>();
  private final Map<String, Box> outlines = new HashMap<>();
  private final Map<Frame, List<Box>> strangers = new HashMap<>();
  private @Nullable Router router;
  private @Nullable Router outerRouter;

  public Picture(Diagram diagram, Map<String, Box> boxes) {
    this.diagram = diagram;
    this.boxes = boxes;
    diagram.frames().forEach(frame -> frame.around(boxes).ifPresent(box -> frames.put(frame, box)));
    frames.forEach((frame, box) -> outlines.put(frame.id(), box));
  }

  public Diagram diagram() {
    return diagram;
  }

  public Map<String, Box> boxes() {
    return boxes;
  }

  public Map<Frame, Box> frames() {
    return frames;
  }

  public Box box(String id) {
    return boxOf(id).orElseThrow(() -> new NoSuchElementException(id));
  }

  /** Where a card, a frame or a column is. */
  public Optional<Box> boxOf(String id) {
    return Optional.ofNullable(boxes.get(id))
        .or(() -> Optional.ofNullable(outlines.get(id)))
        .or(() -> CardColumn.withId(id).flatMap(this::rowOf));
  }

  private Optional<Box> rowOf(CardColumn column) {
    return diagram
        .card(column.card())
        .flatMap(card ->
            IntStream.range(0, card.columns().size())
                .filter(index -> card.columns().get(index).name().equals(column.name()))
                .mapToObj(index -> card.row(index, box(card.id())))
                .findFirst());
  }

  /** The cards that lie in a task graph's frame without being its tasks. */
  public List<Box> strangersIn(Frame frame) {
    return strangers.computeIfAbsent(
        frame,
        _ ->
            frame.kind() == Frame.Kind.GROUP
                ? List.of()
                : cardsIn(box(frame.id())).stream()
                    .filter(id -> !frame.members().contains(id))
                    .map(this::box)
                    .toList());
  }

  public Map<String, Point> corners() {
    Map<String, Point> corners = new LinkedHashMap<>();
    boxes.forEach((id, box) -> corners.put(id, box.corner()));
    return corners;
  }

  /** The picture with some cards elsewhere. */
  Picture moved(Map<String, Point> corners) {
    Map<String, Box> next = new LinkedHashMap<>(boxes);
    corners.forEach((id, corner) -> next.computeIfPresent(id, (_, box) -> box.at(corner)));
    return new Picture(diagram, next);
  }

  public Route route(Link link) {
    return routes.computeIfAbsent(
        link,
        _ -> {
          Router among =
              link.kind() == Link.Kind.BUNDLE && !diagram.isQuiet(link) ? outerRouter() : router();
          Box from = box(link.start());
          Box to = box(link.end());
          return link.kind() == Link.Kind.COLUMN || leadsToNextRow(link)
              ? among.routeRightwards(from, to, diagram.laneOf(link))
              : among.route(from, to, diagram.laneOf(link));
        });
  }

  /** Where a layout was wrapped, a link reads best if it runs as a line of text does. */
  private boolean leadsToNextRow(Link link) {
    Box from = box(link.from());
    Box to = box(link.to());
    return to.right() < from.x()
        && to.y() > from.bottom()
        && diagram.leaving(link.to()).stream()
            .allMatch(
                onward -> box(onward.to()).x() > to.right() && !onward.to().equals(link.from()));
  }

  private Router router() {
    if (router == null) {
      boolean ofColumns =
          diagram.links().stream().anyMatch(link -> link.kind() == Link.Kind.COLUMN);
      router =
          new Router(
              ofColumns
                  ? diagram.cards().stream().flatMap(this::headAndRows).toList()
                  : boxes.values());
    }
    return router;
  }

  private Stream<Box> headAndRows(Card card) {
    Box box = box(card.id());
    return Stream.concat(
        Stream.of(new Box(box.x(), box.y(), box.width(), Card.HEIGHT - 8)),
        IntStream.range(0, card.columns().size()).mapToObj(index -> card.row(index, box)));
  }

  /** Goes round open groups, as well as round cards. */
  private Router outerRouter() {
    if (outerRouter == null) {
      outerRouter =
          frames.isEmpty()
              ? router()
              : new Router(
                  Stream.concat(
                          frames.values().stream(),
                          diagram.unframed().stream().map(card -> box(card.id())))
                      .toList());
    }
    return outerRouter;
  }

  /** The box that holds both ends of a link. */
  public Box span(Link link) {
    return box(link.from()).union(box(link.to()));
  }

  public Optional<Box> bounds() {
    return Box.around(Stream.concat(boxes.values().stream(), frames.values().stream()).toList());
  }

  /** The topmost card at a point, counting its ports. */
  public Optional<String> cardAt(Point point) {
    return cardsIn(Box.between(point, point).grown(FINDING_DISTANCE / 2)).stream()
        .reduce((_, later) -> later);
  }

  public List<String> cardsIn(Box area) {
    return boxes.entrySet().stream()
        .filter(card -> card.getValue().overlaps(area))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** An AFTER link that passes near a point. */
  public Optional<Link> afterLinkAt(Point point) {
    return diagram.links().stream()
        .filter(link ->
            link.kind() == Link.Kind.AFTER && span(link).grown(FINDING_DISTANCE).contains(point))
        .filter(link ->
            route(link).samples().stream().anyMatch(on -> on.distanceTo(point) < FINDING_DISTANCE))
        .findFirst();
  }

  /** The card to walk to from another in a direction; those in line with it come first. */
  public Optional<String> neighbour(String id, int dx, int dy) {
    Point here = box(id).centre();
    ToDoubleFunction<String> ahead =
        other ->
            dx * (box(other).centre().x() - here.x()) + dy * (box(other).centre().y() - here.y());
    ToDoubleFunction<String> aside =
        other ->
            Math.abs(
                dy * (box(other).centre().x() - here.x())
                    + dx * (box(other).centre().y() - here.y()));
    return boxes.keySet().stream()
        .filter(other -> ahead.applyAsDouble(other) > 0)
        .min(
            Comparator.comparingDouble(
                other -> ahead.applyAsDouble(other) + 3 * aside.applyAsDouble(other)));
  }
}
