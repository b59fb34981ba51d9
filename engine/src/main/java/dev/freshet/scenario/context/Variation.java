package dev.freshet.scenario.context;

import dev.freshet.account.task.FaultInjector;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a replay differs from the scenario as written. */
public sealed interface Variation {
  Variation NONE = new None();

  /** The scenario as it is written. */
  record None() implements Variation {}

  /** An observer is told of each attempt, its statements and its end. */
  record Watched(FaultInjector watcher) implements Variation {}

  /** The feeds replay the values in a recording, and add to it any that are not there yet. */
  record Recorded(FeedRecording recording) implements Variation {}

  /**
   * Every second run of each graph is skipped, for as long as batches are still to come or, with no
   * feed, in the first half of the scenario.
   */
  record Rebatched() implements Variation {}

  /** These graph runs never start. */
  record Withheld(Set<GraphRunId> runs) implements Variation {}

  /**
   * One batch of each feed is moved to just before a graph run, or just after it.
   *
   * @param stamp the time that the batches' SQL sees, if not the true one
   */
  record Moved(GraphRunId run, List<Long> batchesDue, boolean before, @Nullable Long stamp)
      implements Variation {}
}
