package dev.freshet.designer.simulation;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.RunState;
import dev.freshet.account.history.StreamSample;
import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.canvas.model.CardStatus;
import dev.freshet.designer.timeline.lane.AttemptStory;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.store.Timeline;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/** What a run says about each card at a moment. */
final class CardStatuses {
  private static final int LAST_RUNS = 8;
  private static final String NOT_SIMULATED = "Not simulated";

  private final Map<String, LongFunction<Optional<CardStatus>>> byCard = new LinkedHashMap<>();

  /** {@code showRows} is given the id of a table or a stream whose count is clicked. */
  CardStatuses(Timeline timeline, Consumer<String> showRows) {
    timeline.tasks().forEach(task -> byCard.put(Subjects.task(task.name()), ofTask(task)));
    for (Timeline.TableLane table : timeline.tables()) {
      String id = Subjects.relation(table.name());
      Runnable open = () -> showRows.accept(id);
      byCard.put(
          id,
          time ->
              Optional.of(
                  new CardStatus(
                      Widgets.count(table.rowsAt(time), "row"),
                      CardStatus.Tone.PLAIN,
                      List.of(),
                      open)));
    }
    for (Timeline.StreamLane stream : timeline.streams()) {
      String id = Subjects.relation(stream.name());
      Runnable open = () -> showRows.accept(id);
      byCard.put(id, time -> stream.at(time).map(sample -> ofStream(sample, time, open)));
    }
  }

  Map<String, CardStatus> at(long time) {
    Map<String, CardStatus> statuses = new HashMap<>();
    byCard.forEach((id, status) -> status.apply(time).ifPresent(found -> statuses.put(id, found)));
    return statuses;
  }

  private static CardStatus ofStream(StreamSample sample, long time, Runnable open) {
    if (sample.offset().expired() || time > sample.staleAfter()) {
      return new CardStatus("Stale", CardStatus.Tone.FAILED, List.of(), open);
    }

    long left = sample.staleAfter() - time;
    if (left < (sample.staleAfter() - sample.offset().renewedAt()) / 5) {
      Duration rough = Duration.ofMillis(left);
      rough = rough.truncatedTo(rough.toHours() > 0 ? ChronoUnit.HOURS : ChronoUnit.MINUTES);
      return new CardStatus(
          "Stale in " + RunClock.length(rough.toMillis()),
          CardStatus.Tone.WARNING,
          List.of(),
          open);
    }
    Long since = sample.waitingSince();
    long minutes =
        since == null || sample.pending() == 0 ? 0 : Duration.ofMillis(time - since).toMinutes();
    String text =
        String.format(Locale.ROOT, "%,d pending", sample.pending())
            + (minutes == 0 ? "" : " · " + RunClock.length(Duration.ofMinutes(minutes).toMillis()));
    return new CardStatus(text, CardStatus.Tone.PLAIN, List.of(), open);
  }

  private static LongFunction<Optional<CardStatus>> ofTask(Timeline.TaskLane task) {
    List<Long> ended = endsOf(task, attempt -> attempt.state() != RunState.SKIPPED);
    List<Long> failed =
        endsOf(
            task, attempt -> attempt.state().isFailure() && !AttemptStory.isUnsupported(attempt));
    return time -> {
      int count = Timeline.countUpTo(task.attempts(), TaskRun::scheduledAt, time);
      List<TaskRun> last =
          task.attempts().subList(Math.max(0, count - LAST_RUNS), count).stream()
              .map(attempt -> attempt.asOf(time))
              .toList();
      List<CardStatus.Mark> marks = last.stream().map(CardStatuses::markOf).toList();
      // A retry falls due at the very moment of the failure, which should still show then.
      Optional<TaskRun> latest =
          last.reversed().stream()
              .filter(attempt -> attempt.completedAt() != null || attempt.scheduledAt() < time)
              .findFirst();
      Optional<TaskRun> failure = latest.filter(attempt -> attempt.state().isFailure());
      String text;
      CardStatus.Tone calm = CardStatus.Tone.PLAIN;
      if (latest.filter(attempt -> attempt.completedAt() == null).isPresent()) {
        text = "Executing";
        calm = CardStatus.Tone.RUNNING;
      } else if (!task.isStartedAt(time)) {
        text =
            failure.filter(AttemptStory::isUnsupported).isPresent() ? NOT_SIMULATED : "Suspended";
        calm = CardStatus.Tone.SUSPENDED;
      } else {
        text =
            failure
                .map(CardStatuses::failure)
                .orElseGet(() ->
                    tally(
                        Timeline.countUpTo(ended, Long::longValue, time),
                        Timeline.countUpTo(failed, Long::longValue, time),
                        last.stream().anyMatch(attempt -> attempt.state() == RunState.SKIPPED)));
      }

      return Optional.of(
          new CardStatus(
              text,
              failure
                  .map(attempt ->
                      AttemptStory.isUnsupported(attempt)
                          ? CardStatus.Tone.UNSIMULATED
                          : CardStatus.Tone.FAILED)
                  .orElse(calm),
              marks,
              null));
    };
  }

  private static List<Long> endsOf(Timeline.TaskLane task, Predicate<TaskRun> counts) {
    return task.attempts().stream()
        .filter(counts)
        .map(attempt -> requireNonNullElse(attempt.completedAt(), Long.MAX_VALUE))
        .sorted()
        .toList();
  }

  private static String failure(TaskRun attempt) {
    if (AttemptStory.isUnsupported(attempt)) {
      return NOT_SIMULATED;
    }
    return attempt.graph().number() > 1
        ? "Failed, retry " + (attempt.graph().number() - 1)
        : "Failed";
  }

  private static String tally(int ran, int failed, boolean skipped) {
    if (ran == 0) {
      return skipped ? "Skipped" : "Waiting";
    }
    return failed == 0
        ? Widgets.count(ran, "run")
        : String.format(Locale.ROOT, "%,d of %,d failed", failed, ran);
  }

  private static CardStatus.Mark markOf(TaskRun attempt) {
    return switch (attempt.state()) {
      case SUCCEEDED -> CardStatus.Mark.SUCCEEDED;
      case FAILED, FAILED_AND_AUTO_SUSPENDED ->
          AttemptStory.isUnsupported(attempt)
              ? CardStatus.Mark.UNSIMULATED
              : CardStatus.Mark.FAILED;
      case SCHEDULED, EXECUTING -> CardStatus.Mark.RUNNING;
      case SKIPPED, CANCELLED -> CardStatus.Mark.SKIPPED;
    };
  }
}
