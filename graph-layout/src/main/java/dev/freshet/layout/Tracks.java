package dev.freshet.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The straight stretches that routes have taken, so that a later route can run beside them. */
final class Tracks {

  private static final double SPACING = 5;
  private static final int MOST_SHIFTS = 12;
  private static final double CLEARANCE = 3;

  /** An arrowhead needs this much of the last stretch. */
  private static final double SHORTEST_AT_AN_END = 8;

  private record Line(boolean level, long position) {}

  private record Stretch(Box from, Box to, double position, double low, double high) {}

  private final BoxIndex obstacles;
  private final Map<Line, List<Stretch>> taken = new HashMap<>();

  Tracks(BoxIndex obstacles) {
    this.obstacles = obstacles;
  }

  /** A right-angled way, with each stretch moved sideways as far as it takes to run alone. */
  List<Point> apart(List<Point> way, Box from, Box to) {
    List<Point> best = way;
    for (int i = 0; i + 1 < way.size(); i++) {
      List<Point> start = best;
      double least = shared(start, i, from, to);
      for (int step = 2; least > 0 && step < 2 + 2 * MOST_SHIFTS; step++) {
        int lanes = step / 2;
        List<Point> moved = shifted(start, i, (step % 2 == 0 ? lanes : -lanes) * SPACING);
        if (isSound(moved, start, from, to) && shared(moved, i, from, to) < least) {
          best = moved;
          least = shared(moved, i, from, to);
        }
      }
    }
    return best;
  }

  void take(List<Point> way, Box from, Box to) {
    for (int i = 0; i + 1 < way.size(); i++) {
      Stretch stretch = stretch(way.get(i), way.get(i + 1), from, to);
      taken
          .computeIfAbsent(
              new Line(
                  isLevel(way.get(i), way.get(i + 1)), Math.round(stretch.position() / SPACING)),
              _ -> new ArrayList<>())
          .add(stretch);
    }
  }

  /** The length for which a stretch runs on those of other edges, unless they fork or join. */
  double shared(Point start, Point end, Box from, Box to) {
    Stretch own = stretch(start, end, from, to);
    long position = Math.round(own.position() / SPACING);
    double length = 0;
    for (long near = position - 1; near <= position + 1; near++) {
      for (Stretch other : taken.getOrDefault(new Line(isLevel(start, end), near), List.of())) {
        if (other.from().equals(from) == other.to().equals(to)
            && Math.abs(other.position() - own.position()) < SPACING - 1) {
          length +=
              Math.max(0, Math.min(own.high(), other.high()) - Math.max(own.low(), other.low()));
        }
      }
    }
    return length;
  }

  /** The same for all the stretches of a way, up to one of them. */
  double shared(List<Point> way, int last, Box from, Box to) {
    double length = 0;
    for (int i = 0; i <= last; i++) {
      length += shared(way.get(i), way.get(i + 1), from, to);
    }
    return length;
  }

  private static List<Point> shifted(List<Point> way, int stretch, double distance) {
    boolean level = isLevel(way.get(stretch), way.get(stretch + 1));
    List<Point> moved = new ArrayList<>(way);
    for (int i = stretch; i <= stretch + 1; i++) {
      moved.set(i, way.get(i).plus(level ? 0 : distance, level ? distance : 0));
    }
    return moved;
  }

  /** Whether a shifted way still joins its boxes, turns as it did, and touches no other box. */
  private boolean isSound(List<Point> way, List<Point> before, Box from, Box to) {
    if (!isAtASide(way.getFirst(), from) || !isAtASide(way.getLast(), to)) {
      return false;
    }
    for (int i = 0; i + 1 < way.size(); i++) {
      boolean first = i == 0;
      boolean last = i + 2 == way.size();
      if (run(way, i) * Math.signum(run(before, i)) < (first || last ? SHORTEST_AT_AN_END : 1)
          || obstacles.overlaps(
              Box.between(way.get(i), way.get(i + 1)).grown(CLEARANCE),
              box -> !(first && box.equals(from)) && !(last && box.equals(to)))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isAtASide(Point door, Box box) {
    return Math.abs(door.x() - box.centre().x()) < box.width() / 2 - SPACING
        || Math.abs(door.y() - box.centre().y()) < box.height() / 2 - SPACING;
  }

  private static double run(List<Point> way, int stretch) {
    Point start = way.get(stretch);
    Point end = way.get(stretch + 1);
    return end.x() - start.x() + end.y() - start.y();
  }

  private static boolean isLevel(Point start, Point end) {
    return Math.abs(start.y() - end.y()) < Math.abs(start.x() - end.x());
  }

  private static Stretch stretch(Point start, Point end, Box from, Box to) {
    Box box = Box.between(start, end);
    return isLevel(start, end)
        ? new Stretch(from, to, box.y(), box.x(), box.right())
        : new Stretch(from, to, box.x(), box.y(), box.bottom());
  }
}
