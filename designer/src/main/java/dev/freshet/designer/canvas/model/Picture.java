package dev.freshet.designer.canvas.model;

import static java.util.Objects.requireNonNull;

import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.layout.Route;
import dev.freshet.layout.Router;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A diagram with a place for every card. Routes are worked out when they are first needed. */
public final class Picture {
  private static final double FINDING_DISTANCE = 24;

  private final Diagram diagram;
  private final Map<String, Box> boxes;
  private final Map<Link, Route> routes = new HashMap<>();
  private final Map<Frame, Box> frames = new LinkedHashMap<>();
  private @Nullable Router router;

  public Picture(Diagram diagram, Map<String, Box> boxes) {
    this.diagram = diagram;
    this.boxes = boxes;
    diagram.frames().forEach(frame -> frame.around(boxes).ifPresent(box -> frames.put(frame, box)));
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
    return requireNonNull(boxes.get(id), id);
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
    if (router == null) {
      router = new Router(boxes.values());
    }
    Router ready = router;
    return routes.computeIfAbsent(
        link, _ -> ready.route(box(link.from()), box(link.to()), diagram.laneOf(link)));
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
