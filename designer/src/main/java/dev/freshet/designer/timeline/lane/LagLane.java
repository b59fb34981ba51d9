package dev.freshet.designer.timeline.lane;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.Failure;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.timeline.model.Axis;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.Timeline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;

/** A dynamic table: how far behind its sources it is, against its target. */
public final class LagLane implements Lane {
  private static final double PADDING = 4;
  private static final double HEADROOM = 1.15;
  private static final int DASH = 4;

  private final Recording recording;
  private final Heading heading;
  private final List<RefreshRun> refreshes;
  private final List<RefreshRun> succeeded;

  private LagLane(Recording recording, String name, List<RefreshRun> refreshes) {
    Long target = refreshes.getLast().targetLagMillis();
    this.recording = recording;
    this.refreshes = refreshes;
    this.succeeded =
        refreshes.stream()
            .filter(refresh -> refresh.state() == RefreshRun.State.SUCCEEDED)
            .toList();
    this.heading =
        new Heading(
            Labels.icon(ObjectKind.DYNAMIC_TABLE),
            Subjects.title(name),
            target == null ? "lag, no target" : "lag, target " + RunClock.length(target),
            Optional.of(Subjects.relation(name)));
  }

  public static List<Lane> of(Recording recording) {
    return recording.timeline().history().refreshes().stream()
        .collect(
            Collectors.groupingBy(
                refresh -> refresh.table().fullName(), LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .<Lane>map(table -> new LagLane(recording, table.getKey(), table.getValue()))
        .toList();
  }

  /** The longest lag between two times, which comes just before a refresh ends, or at the last. */
  public long peak(long from, long to) {
    int last = Timeline.countUpTo(succeeded, RefreshRun::completedAt, to);
    long peak = last == 0 ? 0 : to - succeeded.get(last - 1).dataTimestamp();
    for (int i = Math.max(1, Timeline.countUpTo(succeeded, RefreshRun::completedAt, from));
        i < last;
        i++) {
      peak = Math.max(peak, succeeded.get(i).completedAt() - succeeded.get(i - 1).dataTimestamp());
    }
    return peak;
  }

  private RefreshRun latest(long time) {
    return refreshes.get(
        Math.max(0, Timeline.countUpTo(refreshes, RefreshRun::completedAt, time) - 1));
  }

  @Override
  public Heading heading() {
    return heading;
  }

  @Override
  public double rows() {
    return 2;
  }

  @Override
  public void paint(PlotPainter ink, Axis axis, double top, double height) {
    long end = Math.min(axis.last(), recording.timeline().end());
    double most =
        HEADROOM
            * Math.max(
                Math.max(1, peak(axis.first(), end)),
                requireNonNullElse(latest(end).targetLagMillis(), 0L));
    double floor = Math.rint(top + height - PADDING);
    LongToDoubleFunction y =
        lag -> Math.rint(floor - (height - 2 * PADDING) * Math.min(1, lag / most));
    for (int x = (int) axis.near(recording.timeline().start()); x < axis.near(end); x++) {
      long time = Math.min(end, axis.timeAt(x + 1));
      long lag = peak(axis.timeAt(x), time);
      RefreshRun latest = latest(time);
      Long target = latest.targetLagMillis();
      boolean late = target != null && lag > target;
      double level = y.applyAsDouble(lag);
      ink.fill(late ? "danger-subtle" : "timeline-pending", x, level, 1, floor - level);
      ink.fill(late ? "state-failed" : "timeline-offset", x, level, 1, 1);
      if (target != null && x / DASH % 2 == 0) {
        ink.fill("fg-muted", x, y.applyAsDouble(target), 1, 1);
      }
      if (latest.failure() != null) {
        ink.fill("state-failed", x, floor - 2, 1, 3);
      }
    }
  }

  @Override
  public Optional<Hit> hit(Axis axis, double x) {
    long time = Math.min(axis.timeAt(x), recording.timeline().end());
    RefreshRun latest = latest(time);
    Failure failure = latest.failure();
    String text =
        RunClock.length(peak(time, time))
            + " behind its sources\nLast refresh at "
            + recording.clock().at(latest.completedAt())
            + ": "
            + (failure != null
                ? failure.message()
                : String.format(
                    Locale.ROOT,
                    "%s, %,d inserted, %,d deleted",
                    requireNonNullElse(latest.action(), latest.state()),
                    latest.rows().inserted(),
                    latest.rows().deleted()));
    return time < latest.completedAt()
        ? Optional.empty()
        : Optional.of(
            new Hit(heading.title() + " at " + recording.clock().at(time), text, Optional.empty()));
  }
}
