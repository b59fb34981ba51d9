package dev.freshet.scenario.context;

import dev.freshet.account.history.GraphAttempt;

/** Names a graph run, with its retries, in a way that holds in every replay up to its start. */
public record GraphRunId(String root, long scheduledAt) {
  public static GraphRunId of(GraphAttempt attempt) {
    return new GraphRunId(attempt.root().fullName(), attempt.firstScheduledAt());
  }
}
