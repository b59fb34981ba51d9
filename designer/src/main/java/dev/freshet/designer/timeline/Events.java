package dev.freshet.designer.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.AlertRun;
import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.timeline.lane.AttemptStory;
import dev.freshet.designer.timeline.lane.SpanLane.Stretch;
import dev.freshet.designer.timeline.lane.SpanLanes;
import dev.freshet.designer.timeline.model.Bar;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.timeline.model.TimeWindow;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.store.RunEvent;
import dev.freshet.store.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everything that happened in a run, as lines of a list. */
final class Events {
  /**
   * One line, whose words are made only when it is seen.
   *
   * @param object the full name of what it concerns
   */
  record Event(
      long time,
      String object,
      boolean trouble,
      Supplier<String> words,
      @Nullable TaskRun attempt) {}

  private final List<Event> all;

  Events(Recording recording) {
    Timeline run = recording.timeline();
    List<Event> events = new ArrayList<>();
    for (RunEvent event : run.events()) {
      if (event.kind() == RunEvent.Kind.ASSUMPTION) {
        continue;
      }
      events.add(
          new Event(
              event.from(),
              event.subject(),
              event.kind() != RunEvent.Kind.STEP,
              () ->
                  (event.kind() == RunEvent.Kind.FAULT
                          ? Subjects.title(event.subject())
                          : event.subject())
                      + " · "
                      + event.message(),
              null));
    }
    for (Timeline.TaskLane task : run.tasks()) {
      task.states()
          .forEach(change ->
              events.add(
                  new Event(
                      change.time(),
                      task.name(),
                      false,
                      () ->
                          Subjects.title(task.name())
                              + (change.started() ? " · Resumed" : " · Suspended"),
                      null)));
      task.attempts()
          .forEach(attempt ->
              events.add(
                  new Event(
                      Bar.ended(attempt),
                      task.name(),
                      attempt.state().isError(),
                      () -> new AttemptStory(recording, attempt).line(),
                      attempt)));
    }
    for (Timeline.StreamLane stream : run.streams()) {
      stream.samples().stream()
          .filter(sample -> sample.taskRun() != 0)
          .forEach(sample ->
              events.add(
                  new Event(
                      sample.time(),
                      stream.name(),
                      false,
                      () ->
                          Subjects.title(stream.name())
                              + " · Offset moved to change "
                              + sample.consumed()
                              + ", with "
                              + Widgets.count(sample.pending(), "row")
                              + " still pending",
                      recording.attempt(sample.taskRun()).orElse(null))));
    }
    for (AlertRun alert : run.history().alertRuns()) {
      Stretch check = SpanLanes.check(alert);
      events.add(
          new Event(
              check.to(),
              alert.alert().fullName(),
              alert.failure() != null,
              () -> Labels.name(alert.alert().name()) + " · " + check.detail(),
              null));
    }
    run.history()
        .outbox()
        .forEach(sent ->
            events.add(
                new Event(
                    sent.sentAt(),
                    sent.integration(),
                    false,
                    () -> "Notification · " + requireNonNullElse(sent.subject(), sent.body()),
                    null)));
    events.sort(Comparator.comparingLong(Event::time));
    all = events;
  }

  /**
   * The events of the given objects, or of all objects if none is given, within a range if there is
   * one.
   */
  List<Event> matching(Set<String> objects, Optional<TimeWindow> range) {
    return all.stream()
        .filter(event -> objects.isEmpty() || objects.contains(event.object()))
        .filter(event -> range.map(within -> within.contains(event.time())).orElse(true))
        .toList();
  }
}
