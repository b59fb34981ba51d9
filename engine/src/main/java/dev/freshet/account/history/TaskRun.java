package dev.freshet.account.history;

import org.jspecify.annotations.Nullable;

/**
 * One attempt of one task: a row of TASK_HISTORY.
 *
 * @param startedAt when the body began, after any wait for the warehouse
 * @param statement the number of the body's statement, or 0 if it never began
 * @param emptyStandIn the first procedure, function or task for which it ran a stand-in that does
 *     nothing
 */
public record TaskRun(
    long id,
    Runner task,
    GraphAttempt graph,
    RunState state,
    long scheduledAt,
    @Nullable Long startedAt,
    @Nullable Long completedAt,
    long statement,
    @Nullable Failure failure,
    @Nullable String returnValue,
    @Nullable String emptyStandIn) {

  public TaskRun withState(RunState newState) {
    return new TaskRun(
        id,
        task,
        graph,
        newState,
        scheduledAt,
        startedAt,
        completedAt,
        statement,
        failure,
        returnValue,
        emptyStandIn);
  }

  /** This run as it stood at a moment, which must not lie before its scheduled time. */
  public TaskRun asOf(long time) {
    if (completedAt != null && completedAt <= time) {
      return this;
    }
    return startedAt != null && startedAt <= time
        ? new TaskRun(
            id,
            task,
            graph,
            RunState.EXECUTING,
            scheduledAt,
            startedAt,
            null,
            statement,
            null,
            null,
            null)
        : new TaskRun(
            id, task, graph, RunState.SCHEDULED, scheduledAt, null, null, 0, null, null, null);
  }
}
