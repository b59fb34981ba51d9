package dev.freshet.account.history;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a run of a graph. A task with no links is a graph too.
 *
 * @param group shared by a graph run and its retries
 * @param number from 1
 * @param object the TASK GRAPH object that ran, if it is not a graph of a root task
 * @param firstScheduledAt the root's scheduled time in the first attempt
 */
public record GraphAttempt(
    long group,
    int number,
    Runner root,
    @Nullable Runner object,
    int version,
    Cause cause,
    long firstScheduledAt,
    long scheduledAt,
    @Nullable Long nextScheduledAt,
    @Nullable String config) {

  /** The root task, if the graph is known by it and not by an object of its own. */
  public Optional<Runner> ownRoot() {
    return object == null ? Optional.of(root) : Optional.empty();
  }

  /** What the graph is known by: its object, or else its root. */
  public Runner subject() {
    return requireNonNullElse(object, root);
  }

  /** What set an attempt off. */
  public enum Cause {
    SCHEDULE,
    TRIGGER,
    EXECUTE_TASK,
    MANUAL_RETRY,
    AUTOMATIC_RETRY;

    /** As the SCHEDULED_FROM column spells it. */
    public String label() {
      return name().replace('_', ' ');
    }
  }
}
