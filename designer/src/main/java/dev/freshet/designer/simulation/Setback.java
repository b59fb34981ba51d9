package dev.freshet.designer.simulation;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Edge;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.timeline.lane.AttemptStory;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.store.Timeline;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A task that went wrong in a run at least once, or that never succeeded in it, and why.
 *
 * @param task its full name
 * @param attempt the first that went wrong, its own or that of the task that held it back
 */
record Setback(String task, Kind kind, String why, Optional<TaskRun> attempt) {

  /** In the order in which they deserve attention. */
  enum Kind {
    FAILED("Failed"),
    NOT_SIMULATED("Not simulated"),
    HELD_BACK("Held back"),
    IDLE("Never ran");

    private final String title;

    Kind(String title) {
      this.title = title;
    }

    String title() {
      return title;
    }
  }

  static List<Setback> allOf(Recording run) {
    Map<String, TaskRun> firstErrors = new HashMap<>();
    run.timeline()
        .tasks()
        .forEach(task ->
            task.attempts().stream()
                .filter(attempt -> attempt.state().isError())
                .min(Comparator.comparing(AttemptStory::isUnsupported))
                .ifPresent(error -> firstErrors.put(task.name(), error)));
    return run.timeline().tasks().stream()
        .filter(task -> firstErrors.containsKey(task.name()) || !hasSucceeded(task))
        .map(task ->
            Optional.ofNullable(firstErrors.get(task.name()))
                .map(error -> ofError(task, error, run))
                .orElseGet(() -> ofIdle(task, firstErrors, run)))
        .sorted(Comparator.comparing(Setback::kind))
        .toList();
  }

  private static boolean hasSucceeded(Timeline.TaskLane task) {
    return task.attempts().stream().anyMatch(attempt -> attempt.state() == RunState.SUCCEEDED);
  }

  private static Setback ofError(Timeline.TaskLane task, TaskRun error, Recording run) {
    String message =
        new AttemptStory(run, error).error().map(Failure::message).orElse("It was cancelled.");
    boolean recovered =
        task.attempts().reversed().stream()
            .filter(attempt -> attempt.state().isError() || attempt.state() == RunState.SUCCEEDED)
            .limit(1)
            .anyMatch(last -> last.state() == RunState.SUCCEEDED);
    return new Setback(
        task.name(),
        AttemptStory.isUnsupported(error) ? Kind.NOT_SIMULATED : Kind.FAILED,
        message.replaceFirst("(?<=[^.?!])\\z", ".") + (recovered ? " It succeeded later." : ""),
        Optional.of(error));
  }

  private static Setback ofIdle(
      Timeline.TaskLane task, Map<String, TaskRun> firstErrors, Recording run) {
    Traverser<String> upwards =
        Traverser.forGraph(
            name -> run.before(name, Edge.Kind.AFTER).stream().map(ObjectId::toString).toList());
    Optional<TaskRun> blocker =
        Streams.stream(upwards.breadthFirst(task.name()))
            .filter(name -> run.timeline().task(name).filter(Setback::hasSucceeded).isEmpty())
            .flatMap(name -> Stream.ofNullable(firstErrors.get(name)))
            .findFirst();
    return blocker
        .map(error ->
            new Setback(
                task.name(),
                Kind.HELD_BACK,
                "It runs after "
                    + Labels.name(error.task().name())
                    + (AttemptStory.isUnsupported(error)
                        ? ", which was not simulated."
                        : ", which failed."),
                blocker))
        .orElseGet(() -> new Setback(task.name(), Kind.IDLE, whyIdle(task, run), Optional.empty()));
  }

  private static String whyIdle(Timeline.TaskLane task, Recording run) {
    if (task.states().stream().noneMatch(Timeline.StateChange::started)) {
      return "It stayed suspended.";
    } else if (task.attempts().isEmpty()) {
      return run.before(task.name(), Edge.Kind.AFTER).isEmpty()
          ? "Nothing started it before the run ended."
          : "The tasks before it never ran.";
    }
    return task.attempts().stream().allMatch(attempt -> attempt.state() == RunState.SKIPPED)
        ? "It was skipped every time."
        : "It had not finished when the run ended.";
  }
}
