package dev.freshet.account.task;

import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.Interruption;
import dev.freshet.sql.tree.Statement;

/** Lets a scenario or a hunt disturb the attempts of tasks. */
@FunctionalInterface
public interface FaultInjector {
  FaultInjector NONE = _ -> Attempt.UNDISTURBED;

  /** Called as a body starts, after its WHEN held and its warehouse had room. */
  Attempt bodyStarts(TaskRun run);

  /** Called as a graph run is about to begin. With false it never does, and leaves no trace. */
  default boolean admits(GraphAttempt first) {
    return true;
  }

  /** Called when a graph run has ended, with all its automatic retries. */
  default void runEnded(GraphAttempt last) {}

  /**
   * What happens to one attempt. Its methods run inside the attempt, so they may wait on the clock
   * or run other sessions. They may throw a {@link SqlException}, which handlers catch, or an
   * {@link Interruption}, which they do not.
   */
  interface Attempt {
    Attempt UNDISTURBED = new Attempt() {};

    /** Called before each statement that changes data. They are counted from 1, through calls. */
    default void beforeChange(int number, Statement statement) {}

    /**
     * How long a statement lasts, given its estimate. {@code change} is its number as above, or 0.
     */
    default long duration(int change, long estimateMillis) {
      return estimateMillis;
    }

    /** Called if the body ends without an error. */
    default void bodyEnded() {}
  }
}
