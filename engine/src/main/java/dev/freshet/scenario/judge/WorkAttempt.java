package dev.freshet.scenario.judge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.Failure;
import dev.freshet.account.history.History;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.Runner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a task, an alert or a dynamic table's refresh. Skipped ones do not count.
 *
 * @param noun "task", "alert" or "dynamic table"
 * @param failure absent if it succeeded
 */
record WorkAttempt(String noun, Runner runner, long from, long to, @Nullable Failure failure) {
  static Stream<WorkAttempt> allOf(History history) {
    return Stream.of(
            history.taskRuns().stream()
                .filter(run -> run.state() == RunState.SUCCEEDED || run.state().isFailure())
                .map(run ->
                    new WorkAttempt(
                        "task",
                        run.task(),
                        run.scheduledAt(),
                        requireNonNull(run.completedAt()),
                        run.failure())),
            history.alertRuns().stream()
                .map(run ->
                    new WorkAttempt(
                        "alert",
                        run.alert(),
                        run.scheduledAt(),
                        requireNonNullElse(run.completedAt(), run.scheduledAt()),
                        run.failure())),
            history.refreshes().stream()
                .filter(run ->
                    run.state() == RefreshRun.State.SUCCEEDED
                        || run.state() == RefreshRun.State.FAILED)
                .map(run ->
                    new WorkAttempt(
                        "dynamic table",
                        run.table(),
                        run.startedAt(),
                        run.completedAt(),
                        run.failure())))
        .flatMap(attempts -> attempts);
  }

  /** Whether it would have failed in Snowflake too. */
  boolean failed() {
    return failure != null && !failure.unsupported();
  }

  boolean wasNotSimulated() {
    return failure != null && failure.unsupported();
  }
}
