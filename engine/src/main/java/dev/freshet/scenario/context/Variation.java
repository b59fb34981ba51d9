package dev.freshet.scenario.context;

import dev.freshet.account.task.FaultInjector;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a replay departs from its scenario, to show what might have been. */
public sealed interface Variation {
  Variation NONE = new None();

  /** The scenario as it is written. */
  record None() implements Variation {}

  /** Another party hears of each attempt, its statements and its end. */
  record Watched(FaultInjector watcher) implements Variation {}

  /** The feeds give what a tape has, and add to it what it lacks. */
  record Recorded(FeedRecording recording) implements Variation {}

  /** Every other run of each graph never starts, while batches are still to come. */
  record Rebatched() implements Variation {}

  /** These graph runs never start. */
  record Withheld(Set<GraphRunId> runs) implements Variation {}

  /**
   * A batch of each feed comes just before a graph run, or just after it.
   *
   * @param stamp the time that the batches' SQL sees, if not the true one
   */
  record Moved(GraphRunId run, List<Long> batchesDue, boolean before, @Nullable Long stamp)
      implements Variation {}
}
