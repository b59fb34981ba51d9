package dev.freshet.scenario.context;

import dev.freshet.account.history.GraphAttempt;

/**
 * Identifies a graph run, with its retries. The id is the same in every replay that is identical up
 * to the start of that run.
 */
public record GraphRunId(String root, long scheduledAt) {
  public static GraphRunId of(GraphAttempt attempt) {
    return new GraphRunId(attempt.root().fullName(), attempt.firstScheduledAt());
  }
}
