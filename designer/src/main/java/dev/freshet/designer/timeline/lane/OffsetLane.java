package dev.freshet.designer.timeline.lane;

import dev.freshet.account.history.StreamSample;
import dev.freshet.designer.timeline.model.Axis;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.store.Timeline;
import dev.freshet.themes.KindIcon;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToDoubleFunction;

/** A stream: its head and its offset above, and the rows that wait in it below. */
public final class OffsetLane implements Lane {
  private static final double PADDING = 6;
  private static final double SHARE_OF_PENDING = 0.4;
  private static final double THINNEST_PEAK = 3;
  private static final double PIXELS_PER_DOT = 8;

  private final Recording recording;
  private final Timeline.StreamLane stream;
  private final Heading heading;

  OffsetLane(Recording recording, Timeline.StreamLane stream) {
    this.recording = recording;
    this.stream = stream;
    heading =
        new Heading(
            KindIcon.STREAM,
            Subjects.title(stream.name()),
            "head and offset\npending rows",
            Optional.of(Subjects.relation(stream.name())));
  }

  static List<Lane> of(Recording recording) {
    return recording.timeline().streams().stream()
        .<Lane>map(stream -> new OffsetLane(recording, stream))
        .toList();
  }

  /** Where attempts moved the offset, as far as that is in view. */
  public List<StreamSample> movesIn(Axis axis) {
    List<StreamSample> all = stream.samples();
    return all
        .subList(
            Timeline.countUpTo(all, StreamSample::time, axis.first()),
            Timeline.countUpTo(all, StreamSample::time, axis.last()))
        .stream()
        .filter(sample -> sample.taskRun() != 0)
        .toList();
  }

  /** The card of the task that made a move. */
  public Optional<String> moverOf(StreamSample move) {
    return recording
        .attempt(move.taskRun())
        .map(attempt -> Subjects.task(attempt.task().fullName()));
  }

  @Override
  public Heading heading() {
    return heading;
  }

  @Override
  public double rows() {
    return 2.9;
  }

  @Override
  public void paint(PlotPainter ink, Axis axis, double top, double height) {
    List<StreamStep> steps = StreamStep.along(stream.samples(), axis);
    if (steps.isEmpty()) {
      return;
    }
    double end = axis.near(recording.timeline().end());
    double lower = (height - 3 * PADDING) * SHARE_OF_PENDING;
    double upper = height - 3 * PADDING - lower;
    paintStale(ink, axis, steps, top, height);
    paintPending(ink, steps, end, top + height - PADDING, lower);

    long least = steps.stream().mapToLong(step -> step.last().consumed()).min().orElseThrow();
    long most = steps.stream().mapToLong(step -> step.last().head()).max().orElseThrow();
    LongToDoubleFunction level =
        changes ->
            Math.rint(
                top + PADDING + upper - upper * (changes - least) / Math.max(1, most - least));
    paintSteps(ink, "timeline-head", 1, steps, end, sample -> level.applyAsDouble(sample.head()));
    paintSteps(
        ink, "timeline-offset", 2, steps, end, sample -> level.applyAsDouble(sample.consumed()));
    List<StreamStep> moves = steps.stream().filter(StreamStep::consumed).toList();
    if (moves.size() * PIXELS_PER_DOT < axis.width()) {
      moves.forEach(step ->
          ink.dot(
              "timeline-offset",
              step.x() + 1,
              level.applyAsDouble(step.last().consumed()) + 1,
              2.6));
    }
  }

  private void paintStale(
      PlotPainter ink, Axis axis, List<StreamStep> steps, double top, double height) {
    for (int i = 0; i < steps.size(); i++) {
      StreamStep step = steps.get(i);
      double right =
          i + 1 < steps.size() ? steps.get(i + 1).x() : axis.near(recording.timeline().end());
      double left =
          step.last().offset().expired()
              ? step.x()
              : Math.max(step.x(), axis.near(step.last().staleAfter()));
      if (left < right) {
        ink.fill("danger-subtle", left, top, right - left, height);
        ink.fill("state-failed", left, top, right - left, 2);
      }
    }
  }

  private static void paintPending(
      PlotPainter ink, List<StreamStep> steps, double end, double floor, double height) {
    StreamStep highest = Collections.max(steps, Comparator.comparingLong(StreamStep::peak));
    LongToDoubleFunction rise =
        rows -> rows == 0 ? 0 : Math.max(2, Math.rint(height * rows / highest.peak()));
    double base = Math.rint(floor);
    for (int i = 0; i < steps.size(); i++) {
      StreamStep step = steps.get(i);
      double width = (i + 1 < steps.size() ? steps.get(i + 1).x() : end) - step.x();
      double peak = rise.applyAsDouble(step.peak());
      double rest = rise.applyAsDouble(step.last().pending());
      ink.fill("timeline-pending", step.x(), base - rest, width, rest);
      ink.fill("timeline-offset", step.x(), base - rest, width, 1);
      if (peak > rest || (peak > 0 && width < THINNEST_PEAK)) {
        ink.fill("timeline-pending", step.x(), base - peak, THINNEST_PEAK, peak);
        ink.fill("timeline-offset", step.x(), base - peak, THINNEST_PEAK, 1);
      }
    }
    if (highest.peak() > 0) {
      String words = Widgets.count(highest.peak(), "row");
      int next = steps.indexOf(highest) + 1;
      double gone = next < steps.size() ? steps.get(next).x() : end;
      double right =
          (highest.last().pending() < highest.peak() ? highest.x() + THINNEST_PEAK : gone) + 6;
      double x =
          right + ink.widthOf(words) < end
              ? right
              : Math.max(4, highest.x() - ink.widthOf(words) - 6);
      ink.fill("bg-default", x - 2, base - height - 4, ink.widthOf(words) + 4, 11);
      ink.text("fg-muted", words, x, base - height + 1);
    }
  }

  private static void paintSteps(
      PlotPainter ink,
      String role,
      double weight,
      List<StreamStep> steps,
      double end,
      ToDoubleFunction<StreamSample> level) {
    double before = level.applyAsDouble(steps.getFirst().last());
    for (int i = 0; i < steps.size(); i++) {
      double x = steps.get(i).x();
      double y = level.applyAsDouble(steps.get(i).last());
      ink.fill(role, x, Math.min(y, before), weight, Math.abs(y - before) + weight);
      ink.fill(role, x, y, (i + 1 < steps.size() ? steps.get(i + 1).x() : end) - x, weight);
      before = y;
    }
  }

  @Override
  public Optional<Hit> hit(Axis axis, double x) {
    long time = Math.min(axis.timeAt(x), recording.timeline().end());
    return stream
        .at(time)
        .map(sample ->
            new Hit(
                heading.title() + " at " + recording.clock().at(time),
                describe(sample, time),
                Optional.empty()));
  }

  private String describe(StreamSample sample, long time) {
    Long since = sample.waitingSince();
    return "Head at change "
        + sample.head()
        + ", offset at "
        + sample.consumed()
        + "\n"
        + Widgets.count(sample.pending(), "row")
        + " pending"
        + (since == null ? "" : ", the oldest for " + RunClock.length(time - since))
        + "\nStale after "
        + recording.clock().format(sample.staleAfter(), "MMM d HH:mm");
  }
}
