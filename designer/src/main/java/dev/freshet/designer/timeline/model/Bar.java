package dev.freshet.designer.timeline.model;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One attempt as it is drawn, or a bucket of those that are too close to tell apart.
 *
 * @param worst the attempt that sets its colour, so that a single failure is visible
 * @param retry whether it is tied to the bar before it
 */
public record Bar(double x, double width, List<TaskRun> attempts, TaskRun worst, boolean retry) {
  /** Wide enough for a cross or a number. */
  public static final double MARKED = 12;

  /** Wide enough for a small cross. */
  public static final double TIGHT = 8;

  private static final double PLAIN = 6;
  private static final double THINNEST = 2;
  private static final double BUCKET = 4;

  public double right() {
    return x + width;
  }

  /**
   * Lays out attempts that are in order of time. Retries often follow each other within one pixel,
   * so they stand side by side wherever there is room before the next run.
   */
  public static List<Bar> layOut(List<TaskRun> attempts, Axis axis) {
    List<Bar> bars = new ArrayList<>();
    int next = 0;
    while (next < attempts.size()) {
      int first = next;
      double left = axis.x(began(attempts.get(first)));
      do {
        next++;
      } while (next < attempts.size()
          && attempts.get(next).graph().group() == attempts.get(first).graph().group());
      double limit = next < attempts.size() ? axis.x(began(attempts.get(next))) : Double.MAX_VALUE;
      boolean afterCrowd = !bars.isEmpty() && left < bars.getLast().x + BUCKET;
      List<Bar> spread =
          afterCrowd || limit - left <= PLAIN
              ? List.of()
              : fitted(attempts.subList(first, next), axis, limit);
      if (!spread.isEmpty()) {
        bars.addAll(spread);
      } else {
        next = bucket(attempts, first, next, axis, bars);
      }
    }
    return bars;
  }

  /** The widest bars that end before a limit, or none. */
  private static List<Bar> fitted(List<TaskRun> tries, Axis axis, double limit) {
    return Stream.of(MARKED, TIGHT, BUCKET)
        .map(marked -> spread(tries, axis, marked))
        .filter(bars -> bars.getLast().right() + 1 < limit)
        .findFirst()
        .orElse(List.of());
  }

  private static List<Bar> spread(List<TaskRun> tries, Axis axis, double marked) {
    List<Bar> bars = new ArrayList<>();
    for (TaskRun attempt : tries) {
      double x =
          Math.max(
              axis.x(began(attempt)),
              bars.isEmpty() ? -Double.MAX_VALUE : bars.getLast().right() + 1);
      double least =
          attempt.state() == RunState.SKIPPED
              ? THINNEST
              : attempt.state().isError() || attempt.graph().number() > 1 ? marked : PLAIN;
      bars.add(
          new Bar(
              x,
              Math.max(least, axis.x(ended(attempt)) - x),
              List.of(attempt),
              attempt,
              !bars.isEmpty()));
    }
    return bars;
  }

  /**
   * Makes buckets of a graph run's attempts and any that lie as close, and gives the index after
   * them.
   */
  private static int bucket(List<TaskRun> attempts, int from, int to, Axis axis, List<Bar> bars) {
    int next = from;
    while (next < to) {
      int first = next;
      TaskRun worst = attempts.get(first);
      double x = axis.x(began(worst));
      long full = axis.timeAt(x + BUCKET);
      long end = ended(worst);
      for (next++; next < attempts.size() && began(attempts.get(next)) < full; next++) {
        TaskRun attempt = attempts.get(next);
        worst = weight(attempt) > weight(worst) ? attempt : worst;
        end = Math.max(end, ended(attempt));
      }
      double least = worst.state().isError() ? PLAIN : THINNEST;
      bars.add(
          new Bar(
              x, Math.max(least, axis.x(end) - x), attempts.subList(first, next), worst, false));
    }
    return next;
  }

  private static int weight(TaskRun attempt) {
    return switch (attempt.state()) {
      case SKIPPED, SCHEDULED -> 0;
      case SUCCEEDED, EXECUTING -> 1;
      case CANCELLED -> 2;
      case FAILED, FAILED_AND_AUTO_SUSPENDED ->
          attempt.failure() != null && attempt.failure().unsupported() ? 3 : 4;
    };
  }

  public static long began(TaskRun attempt) {
    return requireNonNullElse(attempt.startedAt(), attempt.scheduledAt());
  }

  public static long ended(TaskRun attempt) {
    return requireNonNullElse(attempt.completedAt(), began(attempt));
  }
}
