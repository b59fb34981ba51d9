package dev.freshet.designer.timeline.model;

import dev.freshet.account.history.TaskRun;
import dev.freshet.store.Timeline;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The attempts of a graph's tasks in one try of one graph run, in order of time. */
public record GraphTry(List<TaskRun> attempts) {
  public static List<GraphTry> of(List<Timeline.TaskLane> tasks) {
    return tasks.stream()
        .flatMap(task -> task.attempts().stream())
        .sorted(Comparator.comparingLong(TaskRun::scheduledAt).thenComparingLong(TaskRun::id))
        .collect(
            Collectors.groupingBy(
                attempt -> List.of(attempt.graph().group(), attempt.graph().number()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(GraphTry::new)
        .toList();
  }

  public long scheduledAt() {
    return attempts.getFirst().scheduledAt();
  }

  /** The first attempt that went wrong, or else the first attempt. */
  public TaskRun telling() {
    return attempts.stream()
        .filter(attempt -> attempt.state().isError())
        .findFirst()
        .orElse(attempts.getFirst());
  }

  public Optional<TaskRun> ofTask(String name) {
    return attempts.stream().filter(attempt -> attempt.task().fullName().equals(name)).findFirst();
  }
}
