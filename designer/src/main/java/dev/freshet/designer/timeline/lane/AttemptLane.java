package dev.freshet.designer.timeline.lane;

import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.timeline.model.Axis;
import dev.freshet.designer.timeline.model.Bar;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.store.Timeline;
import dev.freshet.themes.KindIcon;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A task's attempts, and the stretches for which it was suspended. */
public final class AttemptLane implements Lane {
  private static final double REACH = 5;
  private static final double ROOM_FOR_WORDS = 64;

  private final Recording recording;
  private final Timeline.TaskLane task;
  private final Heading heading;
  private final long longest;
  private @Nullable Axis laidOutFor;
  private List<Bar> bars = List.of();

  AttemptLane(Recording recording, Timeline.TaskLane task) {
    this.recording = recording;
    this.task = task;
    heading =
        new Heading(
            KindIcon.TASK,
            Subjects.title(task.name()),
            "",
            Optional.of(Subjects.task(task.name())));
    longest =
        task.attempts().stream()
            .mapToLong(attempt -> Bar.ended(attempt) - attempt.scheduledAt())
            .max()
            .orElse(0);
  }

  @Override
  public Heading heading() {
    return heading;
  }

  /** The bar that holds an attempt, if it is this task's and in view. */
  public Optional<Bar> barOf(TaskRun attempt, Axis axis) {
    return attempt.task().fullName().equals(task.name())
        ? bars(axis).stream()
            .filter(bar -> bar.attempts().stream().anyMatch(held -> held.id() == attempt.id()))
            .findFirst()
        : Optional.empty();
  }

  /** The room above and below a bar. */
  public static double inset(double height) {
    return Math.rint(height * 0.22);
  }

  private List<Bar> bars(Axis axis) {
    if (!axis.equals(laidOutFor)) {
      List<TaskRun> all = task.attempts();
      laidOutFor = axis;
      bars =
          Bar.layOut(
              all.subList(
                  Timeline.countUpTo(all, TaskRun::scheduledAt, axis.first() - longest - 1),
                  Timeline.countUpTo(all, TaskRun::scheduledAt, axis.last())),
              axis);
    }
    return bars;
  }

  @Override
  public void paint(PlotPainter ink, Axis axis, double top, double height) {
    paintSuspensions(ink, axis, top, height);
    double y = top + inset(height);
    double tall = height - 2 * inset(height);
    List<Bar> shown = bars(axis);
    for (int i = 1; i < shown.size(); i++) {
      if (shown.get(i).retry()) {
        double from = Math.max(-REACH, shown.get(i - 1).right() - anchor(shown.get(i - 1)));
        ink.arc(
            "state-retry",
            from,
            Math.min(axis.width() + REACH, shown.get(i).x() + anchor(shown.get(i))),
            y,
            inset(height));
      }
    }
    // Failures go on top, so that no neighbour hides one.
    shown.stream()
        .sorted(Comparator.comparing(bar -> bar.worst().state().isError()))
        .forEach(bar -> paintBar(ink, axis, bar, y, tall));
  }

  /** How far inside a bar the tie to its retry is fixed. */
  private static double anchor(Bar bar) {
    return Math.min(Bar.MARKED, bar.width()) / 2;
  }

  private void paintSuspensions(PlotPainter ink, Axis axis, double top, double height) {
    long since = recording.timeline().start();
    boolean started = false;
    for (Timeline.StateChange change : task.states()) {
      if (change.started()) {
        shade(ink, axis.near(since), axis.near(change.time()), top, height);
      }
      since = change.time();
      started = change.started();
    }
    if (!started) {
      shade(ink, axis.near(since), axis.near(recording.timeline().end()), top, height);
    }
  }

  private static void shade(PlotPainter ink, double left, double right, double top, double height) {
    ink.fill("timeline-suspended", left, top + 2, right - left, height - 4);
    if (right - left > 2 * ROOM_FOR_WORDS) {
      ink.centred("fg-muted", "suspended", (left + right) / 2, top + height / 2);
    }
  }

  private static void paintBar(PlotPainter ink, Axis axis, Bar bar, double y, double height) {
    TaskRun attempt = bar.worst();
    double x = Math.max(bar.x(), -REACH);
    double right = Math.min(bar.right(), axis.width() + REACH);
    // Buckets are rounded outwards, or a steady task would show gaps that it never had.
    double width =
        bar.attempts().size() > 1 ? Math.ceil(right) - Math.rint(x) : Math.rint(right - x);
    if (width <= 0) {
      return;
    }
    double waited = axis.near(attempt.scheduledAt());
    if (bar.attempts().size() == 1 && axis.near(Bar.began(attempt)) - waited >= 2) {
      ink.fill("state-idle", waited, y + height / 2, x - waited, 1);
    }
    switch (attempt.state()) {
      case SKIPPED, SCHEDULED -> ink.fill("state-idle", x, y + height / 4, width, height / 2);
      case CANCELLED -> {
        ink.outline("state-idle", x, y, width, height);
        ink.line("state-idle", 1.2, x + 1, y + height - 1, x + width - 1, y + 1);
      }
      case SUCCEEDED, EXECUTING -> {
        if (bar.attempts().size() > 1) {
          ink.fill("state-succeeded", x, y, width, height);
        } else {
          ink.rounded("state-succeeded", x, y, width, height);
        }
        paintWords(ink, bar, x, width, y + height / 2);
      }
      case FAILED, FAILED_AND_AUTO_SUSPENDED -> paintFailure(ink, attempt, x, y, width, height);
    }
  }

  private static void paintWords(PlotPainter ink, Bar bar, double x, double width, double middle) {
    TaskRun attempt = bar.worst();
    int number = attempt.graph().number();
    if (width >= ROOM_FOR_WORDS) {
      String length = RunClock.length(Bar.ended(attempt) - Bar.began(attempt));
      ink.text(
          "state-mark", number > 1 ? number + " · " + length : length, Math.max(x, 0) + 6, middle);
    } else if (number > 1 && width >= (number < 10 ? Bar.TIGHT : Bar.MARKED)) {
      ink.centred("state-mark", String.valueOf(number), Math.rint(x) + width / 2, middle);
    }
  }

  /** A failure also differs in shape: it has a cross, or is taller where a cross does not fit. */
  private static void paintFailure(
      PlotPainter ink, TaskRun attempt, double x, double y, double width, double height) {
    boolean unsupported = AttemptStory.isUnsupported(attempt);
    String role = unsupported ? "state-retry" : "state-failed";
    if (width < Bar.TIGHT) {
      ink.rounded(role, x, y - 3, width, height + 6);
      return;
    }
    ink.rounded(role, x, y, width, height);
    double centreX = Math.rint(x) + Math.min(width, Bar.MARKED) / 2;
    double arm = width < Bar.MARKED ? 2 : 2.5;
    double centreY = y + height / 2;
    if (unsupported) {
      ink.centred("state-mark", "?", centreX, centreY);
    } else {
      ink.line("state-mark", 1.3, centreX - arm, centreY - arm, centreX + arm, centreY + arm);
      ink.line("state-mark", 1.3, centreX - arm, centreY + arm, centreX + arm, centreY - arm);
    }
    if (width > 2 * Bar.MARKED) {
      ink.hatch("state-mark", x + Bar.MARKED + 2, y + 1, width - Bar.MARKED - 3, height - 2);
    }
  }

  @Override
  public Optional<Hit> hit(Axis axis, double x) {
    return barAt(axis, x).map(this::describe);
  }

  Optional<Bar> barAt(Axis axis, double x) {
    ToDoubleFunction<Bar> distance = bar -> Math.max(0, Math.max(bar.x() - x, x - bar.right()));
    return bars(axis).stream()
        .filter(bar -> distance.applyAsDouble(bar) <= REACH)
        .min(
            Comparator.comparing(
                    (Bar bar) -> !(bar.worst().state().isError() && bar.attempts().size() > 1))
                .thenComparingDouble(distance));
  }

  private Hit describe(Bar bar) {
    List<TaskRun> held = bar.attempts();
    if (held.size() == 1) {
      var story = new AttemptStory(recording, bar.worst());
      return new Hit(story.title() + " · " + story.outcome(), story.gist(), Optional.of(bar));
    }
    long unsimulated = held.stream().filter(AttemptStory::isUnsupported).count();
    long failed =
        held.stream().filter(attempt -> attempt.state().isFailure()).count() - unsimulated;
    RunClock clock = recording.clock();
    return new Hit(
        heading.title()
            + " · "
            + Widgets.count(held.size(), "attempt")
            + (failed == 0 ? "" : ", " + failed + " failed")
            + (unsimulated == 0 ? "" : ", " + unsimulated + " not simulated"),
        clock.at(held.getFirst().scheduledAt())
            + " to "
            + clock.at(Bar.ended(held.getLast()))
            + "\nClick to zoom in.",
        Optional.of(bar));
  }
}
