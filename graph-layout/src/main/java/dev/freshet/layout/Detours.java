package dev.freshet.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds right-angled ways round boxes, by A* over the lines that run just outside them. */
final class Detours {
  private static final double MARGIN = 16;
  private static final double CLEARANCE = 6;
  private static final double BEND_COST = 40;
  private static final double AGAINST_THE_FLOW_COST = 60;
  private static final double SHARING_COST = 6;
  private static final int MOST_STEPS = 20_000;

  /** Overestimating what remains gives up the very shortest way for a far smaller search. */
  private static final double GREED = 1.5;

  private record State(int column, int row, Side heading) {}

  private record Step(
      State state, Point at, double cost, double estimate, @Nullable Step previous) {}

  private final BoxIndex obstacles;
  private final Tracks tracks;
  private final double[] columns;
  private final double[] rows;

  Detours(Collection<Box> boxes, BoxIndex obstacles, Tracks tracks) {
    this.tracks = tracks;
    this.obstacles = obstacles;
    columns =
        lines(
            boxes.stream()
                .flatMapToDouble(box -> DoubleStream.of(box.x() - MARGIN, box.right() + MARGIN)));
    rows =
        lines(
            boxes.stream()
                .flatMapToDouble(box -> DoubleStream.of(box.y() - MARGIN, box.bottom() + MARGIN)));
  }

  private static double[] lines(DoubleStream coordinates) {
    return coordinates.map(value -> value + 0.0).sorted().distinct().toArray();
  }

  /** The ends and corners of a way between two boxes. A shy one goes far to avoid other ways. */
  Optional<List<Point>> find(Box from, Box to, double shift, boolean rightwards, boolean shy) {
    return new Search(from, to, shift, rightwards, shy).run();
  }

  private final class Search {
    private final Box from;
    private final Box to;
    private final double shift;
    private final boolean shy;
    private final Map<Side, Point> goals = new EnumMap<>(Side.class);
    private final Queue<Step> open =
        new PriorityQueue<>(Comparator.comparingDouble(Step::estimate));
    private final double[] xs;
    private final double[] ys;

    Search(Box from, Box to, double shift, boolean rightwards, boolean shy) {
      this.shy = shy;
      this.from = from;
      this.to = to;
      this.shift = shift;
      Map<Side, Point> starts = new EnumMap<>(Side.class);
      for (Side side : Side.values()) {
        doorstep(from, side).ifPresent(point -> starts.put(side, point));
        // An edge from a box to itself leaves on the right and comes back in at the top.
        if (!from.equals(to) || side == Side.TOP) {
          doorstep(to, side).ifPresent(point -> goals.put(side, point));
        }
      }
      if (from.equals(to)) {
        starts.remove(Side.TOP);
      }
      if (rightwards) {
        starts.keySet().retainAll(Set.of(Side.RIGHT));
        goals.keySet().retainAll(Set.of(Side.LEFT));
      }
      List<Point> ends = Stream.concat(starts.values().stream(), goals.values().stream()).toList();
      xs = lines(DoubleStream.concat(Arrays.stream(columns), ends.stream().mapToDouble(Point::x)));
      ys = lines(DoubleStream.concat(Arrays.stream(rows), ends.stream().mapToDouble(Point::y)));
      starts.forEach((side, point) -> {
        var state =
            new State(
                Arrays.binarySearch(xs, point.x() + 0.0),
                Arrays.binarySearch(ys, point.y() + 0.0),
                side);
        offer(state, point, side == Side.RIGHT ? 0 : AGAINST_THE_FLOW_COST, null);
      });
    }

    /** The point just outside a side, unless another box stands there. */
    private Optional<Point> doorstep(Box box, Side side) {
      Point door = side.of(box, shift);
      Point outside = side.outwards(door, MARGIN);
      boolean blocked =
          obstacles.overlaps(
              Box.between(door, outside).grown(CLEARANCE), other -> !other.equals(box));
      return blocked ? Optional.empty() : Optional.of(outside);
    }

    Optional<List<Point>> run() {
      Set<State> seen = new HashSet<>();
      while (!goals.isEmpty() && !open.isEmpty() && seen.size() < MOST_STEPS) {
        Step step = open.remove();
        if (!seen.add(step.state())) {
          continue;
        }
        for (Map.Entry<Side, Point> goal : goals.entrySet()) {
          if (goal.getValue().distanceTo(step.at()) == 0) {
            return Optional.of(corners(step, goal.getKey()));
          }
        }
        for (Side heading : Side.values()) {
          advance(step, heading);
        }
      }
      return Optional.empty();
    }

    private void advance(Step step, Side heading) {
      State here = step.state();
      int column = here.column() + heading.dx;
      int row = here.row() + heading.dy;
      if (heading == here.heading().opposite()
          || column < 0
          || column >= xs.length
          || row < 0
          || row >= ys.length) {
        return;
      }
      var next = new Point(xs[column], ys[row]);
      if (!obstacles.overlaps(Box.between(step.at(), next).grown(CLEARANCE))) {
        double cost =
            step.cost()
                + step.at().distanceTo(next)
                + (heading == here.heading() ? 0 : BEND_COST)
                + (shy ? SHARING_COST * tracks.shared(step.at(), next, from, to) : 0);
        offer(new State(column, row, heading), next, cost, step);
      }
    }

    private void offer(State state, Point at, double cost, @Nullable Step previous) {
      double remaining = Double.MAX_VALUE;
      for (Point goal : goals.values()) {
        remaining = Math.min(remaining, Math.abs(goal.x() - at.x()) + Math.abs(goal.y() - at.y()));
      }
      open.add(new Step(state, at, cost, cost + GREED * remaining, previous));
    }

    private List<Point> corners(Step last, Side entrance) {
      List<Point> points = new ArrayList<>(List.of(entrance.of(to, shift)));
      Side heading = entrance.opposite();
      for (Step step = last; step != null; step = step.previous()) {
        if (step.state().heading() != heading) {
          points.add(step.at());
          heading = step.state().heading();
        }
      }
      points.add(heading.of(from, shift));
      return points.reversed();
    }
  }
}
