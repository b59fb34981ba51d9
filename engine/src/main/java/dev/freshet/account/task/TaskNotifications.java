package dev.freshet.account.task;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.Failure;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.Notification;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.AccountContext;
import dev.freshet.storage.QueryIds;
import dev.freshet.value.Json;
import dev.freshet.value.JsonNull;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes the messages that a root's ERROR_INTEGRATION and SUCCESS_INTEGRATION would get. */
final class TaskNotifications {
  private static final DateTimeFormatter ISO =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private TaskNotifications() {}

  static void taskFailed(AccountContext account, GraphVersion.Node root, TaskRun run) {
    String integration = root.properties.get("ERROR_INTEGRATION");
    if (integration == null) {
      return;
    }
    Failure failure = requireNonNull(run.failure());
    Map<String, Object> entry =
        entry(run.graph(), run.scheduledAt(), run.startedAt(), run.statement());
    entry.putAll(
        Map.of(
            "completedTime",
            time(run.completedAt()),
            "errorCode",
            failure.code(),
            "errorMessage",
            failure.message()));
    send(
        account,
        integration,
        root,
        entry,
        Map.of(
            "messageType",
            "USER_TASK_FAILED",
            "taskName",
            run.task().fullName(),
            "taskId",
            TaskIds.task(run.task().id())));
  }

  static void graphSucceeded(
      AccountContext account, GraphVersion.Node root, GraphRun run, long statement) {
    String integration = root.properties.get("SUCCESS_INTEGRATION");
    if (integration == null) {
      return;
    }
    Map<String, Object> entry =
        entry(run.attempt(), run.attempt().scheduledAt(), run.startedAt(), statement);
    entry.putAll(
        Map.of(
            "graphCompletionTime",
            time(run.completedAt()),
            "attemptNumber",
            (long) run.attempt().number()));
    send(account, integration, root, entry, Map.of("messageType", "GRAPH_SUCCEEDED"));
  }

  private static Map<String, Object> entry(
      GraphAttempt graph, long scheduledAt, @Nullable Long startedAt, long statement) {
    return new HashMap<>(
        Map.of(
            "runId",
            time(graph.firstScheduledAt()),
            "scheduledTime",
            time(scheduledAt),
            "queryStartTime",
            time(startedAt),
            "queryId",
            statement == 0 ? JsonNull.INSTANCE : QueryIds.text(statement)));
  }

  private static void send(
      AccountContext account,
      String integration,
      GraphVersion.Node root,
      Map<String, Object> entry,
      Map<String, Object> own) {
    long now = account.clock().now();
    Map<String, Object> message = new HashMap<>(own);
    message.putAll(
        Map.of(
            "version", "1.0",
            "messageId", new UUID(now, account.history().outbox().size()).toString(),
            "timestamp", time(now),
            "accountName", account.catalog().account().name(),
            "rootTaskName", root.runner.fullName(),
            "rootTaskId", TaskIds.task(root.runner.id()),
            "messages", VariantArray.of(List.of(VariantObject.of(entry)))));
    account
        .recorder()
        .notified(
            new Notification(
                now,
                integration,
                null,
                null,
                Json.write(VariantObject.of(message), ZoneOffset.UTC)));
  }

  private static Object time(@Nullable Long millis) {
    return millis == null ? JsonNull.INSTANCE : ISO.format(Instant.ofEpochMilli(millis));
  }
}
