package dev.freshet.designer.timeline.lane;

import dev.freshet.designer.timeline.model.Axis;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.store.RunEvent;
import dev.freshet.store.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Labelled stretches and instants: faults, steps, running warehouses, notifications. */
public record SpanLane(Heading heading, RunClock clock, List<Stretch> stretches) implements Lane {
  private static final double THINNEST = 4;
  private static final double TEXT_PADDING = 7;
  private static final double CROWD = 6;
  private static final int LONGEST_DETAIL = 240;

  /** The roles of a stretch's colours, the gravest first. */
  enum Tone {
    HARM("danger-subtle", "danger-fg"),
    HINDRANCE("warning-subtle", "warning-fg"),
    STEP("kind-feed-tint", "kind-feed"),
    PLAIN("kind-task-tint", "accent-fg");

    final String fill;
    final String mark;

    Tone(String fill, String mark) {
      this.fill = fill;
      this.mark = mark;
    }
  }

  /**
   * Something that happened. An instant ends when it starts.
   *
   * @param cause present if the scenario did it, so that it can be dragged
   */
  public record Stretch(
      long from, long to, Tone tone, String label, String detail, @Nullable RunEvent cause) {}

  /** Stretches that are drawn as one, and the room up to the next. */
  private record Cluster(double x, double right, double limit, List<Stretch> members) {
    /**
     * The most severe stretch, which sets the cluster's colour so that a single failure is visible.
     */
    Stretch gravest() {
      return Collections.min(members, Comparator.comparing(Stretch::tone));
    }

    String label() {
      String first = gravest().label();
      if (members.size() == 1) {
        return first;
      }
      return members.stream().allMatch(member -> member.label().equals(first))
          ? members.size() + " × " + first
          : first + " and " + (members.size() - 1) + " more";
    }
  }

  private List<Cluster> clusters(Axis axis) {
    long earliest = axis.first();
    List<Stretch> shown =
        stretches.subList(0, Timeline.countUpTo(stretches, Stretch::from, axis.last())).stream()
            .filter(stretch -> stretch.to() >= earliest)
            .toList();
    List<Cluster> clusters = new ArrayList<>();
    int next = 0;
    while (next < shown.size()) {
      int first = next;
      double x = axis.near(shown.get(first).from());
      double right = x + THINNEST;
      for (; next < shown.size() && axis.near(shown.get(next).from()) < x + CROWD; next++) {
        right = Math.max(right, axis.near(shown.get(next).to()));
      }
      clusters.add(
          new Cluster(
              x,
              right,
              next < shown.size() ? axis.near(shown.get(next).from()) - 2 : axis.width(),
              shown.subList(first, next)));
    }
    return clusters;
  }

  @Override
  public void paint(PlotPainter ink, Axis axis, double top, double height) {
    double y = top + Math.rint(height * 0.13);
    double tall = height - 2 * (y - top);
    for (Cluster cluster : clusters(axis)) {
      Tone tone = cluster.gravest().tone();
      double width = cluster.right() - cluster.x() - 1;
      if (width <= CROWD) {
        ink.fill(tone.mark, cluster.x(), y, 2, tall);
        ink.dot(tone.mark, Math.rint(cluster.x()) + 1, y + 3, 3.5);
      } else {
        ink.rounded(tone.fill, cluster.x(), y, width, tall);
        ink.outline(tone == Tone.PLAIN ? tone.fill : tone.mark, cluster.x(), y, width, tall);
      }
      paintLabel(ink, cluster, tone, y + tall / 2);
    }
  }

  /** As much of the label as fits inside a stretch, or else after it. */
  private static void paintLabel(PlotPainter ink, Cluster cluster, Tone tone, double middle) {
    double inside = Math.max(0, cluster.x()) + TEXT_PADDING;
    double after = cluster.right() + TEXT_PADDING / 2;
    fitting(ink, cluster, Math.min(cluster.right(), cluster.limit()) - inside)
        .ifPresentOrElse(
            words -> ink.text(tone.mark, words, inside, middle),
            () ->
                fitting(ink, cluster, cluster.limit() - after)
                    .ifPresent(words -> ink.text(tone.mark, words, after, middle)));
  }

  private static Optional<String> fitting(PlotPainter ink, Cluster cluster, double room) {
    if (room < 2 * TEXT_PADDING) {
      return Optional.empty();
    }
    String label = cluster.label();
    return Stream.of(
            label,
            label.replaceFirst(" · .*", ""),
            label.replaceFirst("^([A-Z]+) .*", "$1"),
            label.replaceFirst("(?<= ×) .*", ""))
        .filter(words -> ink.widthOf(words) < room)
        .findFirst();
  }

  private Optional<Cluster> clusterAt(Axis axis, double x) {
    return clusters(axis).reversed().stream()
        .filter(cluster -> cluster.x() - CROWD <= x && x <= cluster.right() + CROWD)
        .findFirst();
  }

  @Override
  public Optional<EventDrag> grip(Axis axis, double x) {
    return clusterAt(axis, x)
        .flatMap(cluster ->
            Optional.ofNullable(cluster.members().getFirst().cause())
                .map(event ->
                    new EventDrag(
                        event,
                        axis.x(event.to()) - cluster.x() > 2 * CROWD
                            && Math.abs(x - axis.x(event.to())) <= CROWD,
                        axis.timeAt(x))));
  }

  @Override
  public Optional<Hit> hit(Axis axis, double x) {
    return clusterAt(axis, x)
        .map(cluster -> {
          Stretch first = cluster.gravest();
          long end = cluster.members().getLast().to();
          String detail =
              first.detail().length() > LONGEST_DETAIL
                  ? first.detail().substring(0, LONGEST_DETAIL) + "…"
                  : first.detail();
          return new Hit(
              cluster.label(),
              clock.at(first.from())
                  + (end > first.from() ? " to " + clock.at(end) : "")
                  + "\n"
                  + detail,
              Optional.empty());
        });
  }
}
