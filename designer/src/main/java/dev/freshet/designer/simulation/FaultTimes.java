package dev.freshet.designer.simulation;

import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.timeline.model.TimelineModel;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Chooses when a fault that the user adds from the run on show should strike. */
record FaultTimes(TimelineModel timeline) {
  /**
   * The picked attempt's time, or the playhead's. Once faults have stopped, that of an attempt a
   * third of the way in.
   */
  long forCard(String card) {
    return timeline.recording().getValue().map(shown -> forCard(card, shown)).orElse(0L);
  }

  private long forCard(String card, Recording shown) {
    long time =
        timeline
            .picked()
            .getValue()
            .map(TaskRun::scheduledAt)
            .orElse(timeline.playhead().getValue());
    long settles = shown.run().setup().settlesAt();
    if (time < settles) {
      return time;
    }
    List<TaskRun> ran =
        shown.timeline().tasks().stream()
            .filter(lane -> Subjects.task(lane.name()).equals(card))
            .flatMap(lane -> lane.attempts().stream())
            .filter(attempt -> attempt.startedAt() != null && attempt.scheduledAt() < settles)
            .toList();
    return ran.isEmpty()
        ? shown.timeline().start()
        : ran.get(ran.size() / 3).graph().firstScheduledAt();
  }

  /** A time of the run as a scenario writes it, and early enough for a fault. */
  Duration inScenario(long time) {
    return timeline
        .recording()
        .getValue()
        .map(shown -> shown.run().setup())
        .map(setup ->
            Duration.ofMillis(Math.max(0, Math.min(time, setup.settlesAt() - 1) - setup.start()))
                .truncatedTo(ChronoUnit.SECONDS))
        .orElse(Duration.ZERO);
  }
}
