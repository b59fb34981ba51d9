package dev.freshet.layout;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Routes edges among boxes wherever they stand: one sweep if that is clear, else a detour. It
 * remembers its routes, and keeps later ones off them unless they have the same start or end.
 */
public final class Router {
  private static final double LEAST_GAP = 16;
  private static final double FAR_AHEAD = 300;
  private static final double CLEARANCE = 6;

  private final BoxIndex obstacles;
  private final Detours detours;
  private final Tracks tracks;

  public Router(Collection<Box> boxes) {
    obstacles = new BoxIndex(boxes);
    tracks = new Tracks(obstacles);
    detours = new Detours(boxes, obstacles, tracks);
  }

  /**
   * The route from one box to another. It crosses a third only if either is walled in.
   *
   * @param shift how far from the middle of a side to meet it, which keeps parallel edges apart
   */
  public Route route(Box from, Box to, double shift) {
    return route(from, to, shift, false);
  }

  /** The same, leaving by a right side and arriving at a left one if there is such a way. */
  public Route routeRightwards(Box from, Box to, double shift) {
    return route(from, to, shift, true);
  }

  private Route route(Box from, Box to, double shift, boolean rightwards) {
    List<Route> sweeps =
        facingSides(from, to).stream()
            .filter(side -> !rightwards || side == Side.RIGHT)
            .map(side -> Route.sweep(side.of(from, shift), side, side.opposite().of(to, shift)))
            .toList();
    return sweeps.stream()
        .filter(sweep -> isClear(sweep, from, to))
        .findFirst()
        .map(sweep ->
            isStraight(sweep)
                ? along(tracks.apart(List.of(sweep.start(), sweep.end()), from, to), from, to)
                : sweep)
        .or(() -> detour(from, to, shift, rightwards))
        .or(() -> rightwards ? Optional.of(route(from, to, shift)) : Optional.empty())
        .or(() -> sweeps.stream().findFirst())
        .orElseGet(() -> Route.straight(from.centre(), to.centre()));
  }

  private Optional<Route> detour(Box from, Box to, double shift, boolean rightwards) {
    Optional<List<Point>> way =
        detours
            .find(from, to, shift, rightwards, false)
            .map(found -> tracks.apart(found, from, to));
    if (way.filter(found -> tracks.shared(found, found.size() - 2, from, to) > 0).isPresent()) {
      // The gaps on the shortest way are full.
      way =
          Stream.concat(
                  way.stream(),
                  detours
                      .find(from, to, shift, rightwards, true)
                      .map(found -> tracks.apart(found, from, to))
                      .stream())
              .min(
                  Comparator.comparingDouble(
                      found -> tracks.shared(found, found.size() - 2, from, to)));
    }
    return way.map(found -> along(found, from, to));
  }

  private Route along(List<Point> way, Box from, Box to) {
    tracks.take(way, from, to);
    return Route.through(way);
  }

  private static boolean isStraight(Route sweep) {
    return sweep.start().x() == sweep.end().x() || sweep.start().y() == sweep.end().y();
  }

  /** The sides of one box that face another across a gap, best first. */
  private static List<Side> facingSides(Box from, Box to) {
    List<Side> sides = new ArrayList<>();
    double ahead = to.x() - from.right();
    if (ahead > FAR_AHEAD) {
      // A sweep from the top or the bottom would graze all that lies between.
      return List.of(Side.RIGHT);
    }
    if (to.y() - from.bottom() >= LEAST_GAP) {
      sides.add(Side.BOTTOM);
    } else if (from.y() - to.bottom() >= LEAST_GAP) {
      sides.add(Side.TOP);
    }
    if (ahead >= 2 * LEAST_GAP) {
      sides.addFirst(Side.RIGHT);
    } else if (ahead >= LEAST_GAP) {
      sides.add(Side.RIGHT);
    } else if (from.x() - to.right() >= LEAST_GAP) {
      sides.add(Side.LEFT);
    }
    return sides;
  }

  private boolean isClear(Route route, Box from, Box to) {
    Predicate<Box> inTheWay = box -> !box.equals(from) && !box.equals(to);
    return route.samples().stream()
        .noneMatch(
            point -> obstacles.overlaps(Box.between(point, point).grown(CLEARANCE), inTheWay));
  }
}
