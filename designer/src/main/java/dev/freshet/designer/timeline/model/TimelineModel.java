package dev.freshet.designer.timeline.model;

import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.document.Selection;
import dev.freshet.store.Timeline;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The run on show, the part of it that is in view, its playhead, and the attempt that is picked.
 */
public final class TimelineModel {
  private static final double ZOOM_STEP = 1.6;

  private final Selection selection;
  private final ObjectProperty<Optional<Recording>> recording =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<TimeWindow> window =
      new SimpleObjectProperty<>(new TimeWindow(0, 1));
  private final ObjectProperty<Long> playhead = new SimpleObjectProperty<>(0L);
  private final ObjectProperty<Optional<TaskRun>> picked =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<List<StatementRun>> statements =
      new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Optional<TimeWindow>> range =
      new SimpleObjectProperty<>(Optional.empty());
  private TimeWindow whole = window.get();
  private boolean keepsPlace;

  public TimelineModel(Selection selection) {
    this.selection = selection;
    selection
        .changes()
        .subscribe(ids -> {
          if (picked
              .get()
              .filter(attempt ->
                  !ids.isEmpty() && !ids.contains(Subjects.task(attempt.task().fullName())))
              .isPresent()) {
            unpick();
          }
        });
  }

  public ObservableValue<Optional<Recording>> recording() {
    return recording;
  }

  /** The moment that the whole window shows. It is always within the run on show. */
  public ObservableValue<Long> playhead() {
    return playhead;
  }

  public ObservableValue<Optional<TaskRun>> picked() {
    return picked;
  }

  /** Shows all of a run, with the playhead at its end. */
  public void show(Recording next) {
    TimeWindow view = window.get();
    long moment = playhead.get();
    boolean zoomed = !view.equals(whole);
    clear();
    whole =
        new TimeWindow(
            next.timeline().start(), Math.max(next.timeline().start() + 1, next.timeline().end()));
    window.set(whole);
    playhead.set(next.timeline().end());
    recording.set(Optional.of(next));
    if (keepsPlace) {
      keepsPlace = false;
      look(now -> zoomed ? view : now);
      moveTo(moment);
    }
  }

  /** Makes the next run come up with the playhead and the zoom of this one. */
  public void keepPlace() {
    keepsPlace = recording.get().isPresent();
  }

  public void clear() {
    measure(Optional.empty());
    unpick();
    recording.set(Optional.empty());
  }

  public void moveTo(long time) {
    timeline().ifPresent(run -> playhead.set(Math.clamp(time, run.start(), run.end())));
  }

  /** Picks an attempt and its task, and goes to the moment when it ended. */
  public void pick(TaskRun attempt) {
    selection.select(Subjects.task(attempt.task().fullName()));
    if (!picked.get().equals(Optional.of(attempt))) {
      statements.set(List.of());
      picked.set(Optional.of(attempt));
    }
    goTo(Bar.ended(attempt));
  }

  /** Goes to a moment, and picks the attempt that it belongs to, if there is one. */
  public void visit(long time, @Nullable TaskRun during) {
    Optional.ofNullable(during)
        .flatMap(attempt -> recording.get().flatMap(run -> run.attempt(attempt.id())))
        .ifPresentOrElse(this::pick, this::unpick);
    goTo(time);
  }

  /** Those of the picked attempt, once they have been read. */
  public ObservableValue<List<StatementRun>> statements() {
    return statements;
  }

  public void read(TaskRun attempt, List<StatementRun> ran) {
    if (picked.get().equals(Optional.of(attempt))) {
      statements.set(ran);
    }
  }

  /** The stretch that a drag has measured. */
  public ObservableValue<Optional<TimeWindow>> range() {
    return range;
  }

  public void measure(Optional<TimeWindow> stretch) {
    range.set(stretch);
  }

  public Selection selection() {
    return selection;
  }

  public ObservableValue<TimeWindow> window() {
    return window;
  }

  public TimeWindow whole() {
    return whole;
  }

  public void unpick() {
    picked.set(Optional.empty());
    statements.set(List.of());
  }

  /** Moves the playhead, and keeps it in view. */
  public void goTo(long time) {
    moveTo(time);
    look(now -> now.revealing(playhead.get()));
  }

  public void look(UnaryOperator<TimeWindow> change) {
    TimeWindow next = change.apply(window.get()).within(whole);
    if (!next.equals(window.get())) {
      window.set(next);
    }
  }

  /** Zooms about the playhead, or about the middle if that is out of view. */
  public void zoom(int steps) {
    look(now ->
        now.zoomed(
            Math.pow(ZOOM_STEP, steps),
            now.contains(playhead.get()) ? playhead.get() : now.from() + now.length() / 2));
  }

  public void pan(int steps) {
    look(now -> now.shifted(steps * now.length() / 5));
  }

  public void fit() {
    look(_ -> whole);
  }

  /**
   * Fills the view with the measured range, or else the picked attempt's graph run, and after that
   * the attempt alone.
   */
  public void frame() {
    range
        .get()
        .ifPresentOrElse(
            stretch -> look(_ -> TimeWindow.filledBy(stretch.from(), stretch.to())),
            () -> picked.get().ifPresent(this::frame));
  }

  private void frame(TaskRun attempt) {
    long end =
        attempts()
            .filter(other -> other.graph().group() == attempt.graph().group())
            .mapToLong(Bar::ended)
            .max()
            .orElseThrow();
    TimeWindow run = TimeWindow.around(attempt.graph().firstScheduledAt(), end).within(whole);
    if (run.equals(window.get())) {
      frameAlone(attempt);
    } else {
      look(_ -> run);
    }
  }

  public void frameAlone(TaskRun attempt) {
    look(_ -> TimeWindow.filledBy(Bar.began(attempt), Bar.ended(attempt)));
  }

  /**
   * Goes to the next moment at which an attempt began or ended or a table changed, or with -1 to
   * the one before.
   */
  public void step(int direction) {
    timeline()
        .ifPresent(run -> {
          long now = playhead.get();
          LongStream commits =
              run.tables().stream()
                  .flatMap(table -> table.counts().stream())
                  .mapToLong(Timeline.RowCount::time);
          LongStream moments =
              LongStream.concat(
                  commits,
                  attempts()
                      .flatMapToLong(
                          attempt -> LongStream.of(Bar.began(attempt), Bar.ended(attempt))));
          goTo(
              direction > 0
                  ? moments.filter(time -> time > now).min().orElse(run.end())
                  : moments.filter(time -> time < now).max().orElse(run.start()));
        });
  }

  /** Picks the first failure after the playhead, and after the last one the first again. */
  public void pickNextFailure() {
    List<TaskRun> failures =
        attempts()
            .filter(attempt -> attempt.state().isError())
            .sorted(Comparator.comparingLong(Bar::ended))
            .toList();
    int current =
        picked
            .get()
            .filter(attempt -> Bar.ended(attempt) == playhead.get())
            .map(failures::indexOf)
            .orElse(-1);
    if (!failures.isEmpty()) {
      pick(
          failures.get(
              (current >= 0
                      ? current + 1
                      : Timeline.countUpTo(failures, Bar::ended, playhead.get()))
                  % failures.size()));
    }
  }

  /** Picks the next or the previous attempt of the selected task, or else of the first task. */
  public void pickAlongLane(int direction) {
    List<Timeline.TaskLane> lanes = timeline().map(Timeline::tasks).orElse(List.of());
    lanes.stream()
        .filter(lane -> !lane.attempts().isEmpty())
        .min(Comparator.comparing(lane -> !selection.contains(Subjects.task(lane.name()))))
        .ifPresent(lane -> {
          List<TaskRun> all = lane.attempts();
          int current = picked.get().map(all::indexOf).orElse(-1);
          int next =
              current >= 0
                  ? current + direction
                  : Timeline.countUpTo(all, TaskRun::scheduledAt, playhead.get())
                      + Math.min(0, direction);
          pick(all.get(Math.clamp(next, 0, all.size() - 1)));
        });
  }

  private Optional<Timeline> timeline() {
    return recording.get().map(Recording::timeline);
  }

  private Stream<TaskRun> attempts() {
    return timeline().stream().flatMap(run -> run.history().taskRuns().stream());
  }
}
