package dev.freshet.account.system;

import dev.freshet.account.history.AlertRun;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.Notification;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.account.task.TaskIds;
import dev.freshet.storage.QueryIds;
import dev.freshet.value.SqlType;
import org.jspecify.annotations.Nullable;

/** The columns in which runs of tasks, graphs and alerts are listed. */
final class RunListings {
  private RunListings() {}

  static Listing<TaskRun> taskRuns() {
    return new Listing<TaskRun>()
        .text("QUERY_ID", run -> queryId(run.statement()))
        .including(names("NAME"), TaskRun::task)
        .text("QUERY_TEXT", run -> run.task().body())
        .text("CONDITION_TEXT", run -> run.task().condition())
        .text("STATE", run -> run.state().name())
        .text("ERROR_CODE", run -> code(run.failure()))
        .text("ERROR_MESSAGE", run -> message(run.failure()))
        .time("SCHEDULED_TIME", TaskRun::scheduledAt)
        .time("QUERY_START_TIME", TaskRun::startedAt)
        .time("NEXT_SCHEDULED_TIME", run -> run.graph().nextScheduledAt())
        .time("COMPLETED_TIME", TaskRun::completedAt)
        .including(versions(), TaskRun::graph)
        .text("RETURN_VALUE", TaskRun::returnValue)
        .text("SCHEDULED_FROM", run -> run.graph().cause().label())
        .number("ATTEMPT_NUMBER", run -> (long) run.graph().number())
        .text("CONFIG", run -> run.graph().config())
        .text("QUERY_HASH", RunListings::hash)
        .number("QUERY_HASH_VERSION", run -> run.statement() == 0 ? null : 2L)
        .text("QUERY_PARAMETERIZED_HASH", RunListings::hash)
        .number("QUERY_PARAMETERIZED_HASH_VERSION", run -> run.statement() == 0 ? null : 1L)
        .including(groups(), TaskRun::graph);
  }

  static Listing<GraphRun> graphRuns() {
    return new Listing<GraphRun>()
        .text("ROOT_TASK_NAME", run -> run.attempt().ownRoot().map(Runner::name).orElse(null))
        .text("DATABASE_NAME", run -> run.attempt().root().database())
        .text("SCHEMA_NAME", run -> run.attempt().root().schema())
        .text("STATE", run -> run.state().name())
        .text(
            "SCHEDULED_BY_USER",
            run ->
                switch (run.attempt().cause()) {
                  case EXECUTE_TASK, MANUAL_RETRY -> Session.USER;
                  default -> null;
                })
        .text("FIRST_ERROR_TASK_NAME", GraphRun::firstErrorTask)
        .text("FIRST_ERROR_CODE", run -> code(run.firstError()))
        .text("FIRST_ERROR_MESSAGE", run -> message(run.firstError()))
        .time("SCHEDULED_TIME", run -> run.attempt().scheduledAt())
        .time("QUERY_START_TIME", GraphRun::startedAt)
        .time("NEXT_SCHEDULED_TIME", run -> run.attempt().nextScheduledAt())
        .time("COMPLETED_TIME", GraphRun::completedAt)
        .including(versions(), GraphRun::attempt)
        .number("ATTEMPT_NUMBER", run -> (long) run.attempt().number())
        .text("SCHEDULED_FROM", run -> run.attempt().cause().label())
        .text("CONFIG", run -> run.attempt().config())
        .including(groups(), GraphRun::attempt)
        .text(
            "GRAPH_NAME",
            run -> run.attempt().object() == null ? null : run.attempt().subject().name());
  }

  static Listing<AlertRun> alertRuns() {
    return new Listing<AlertRun>()
        .including(names("NAME"), AlertRun::alert)
        .text("CONDITION", run -> run.alert().condition())
        .text("CONDITION_QUERY_ID", run -> queryId(run.conditionStatement()))
        .text("ACTION", run -> run.alert().body())
        .text("ACTION_QUERY_ID", run -> queryId(run.actionStatement()))
        .text("STATE", run -> run.state().name())
        .number(
            "SQL_ERROR_CODE",
            run -> run.failure() == null ? null : Long.valueOf(run.failure().code()))
        .text("SQL_ERROR_MESSAGE", run -> message(run.failure()))
        .time("SCHEDULED_TIME", AlertRun::scheduledAt)
        .time("COMPLETED_TIME", AlertRun::completedAt)
        .text("SCHEDULED_FROM", AlertRun::scheduledFrom);
  }

  static Listing<Notification> outbox() {
    return new Listing<Notification>()
        .time("SENT_AT", Notification::sentAt)
        .text("INTEGRATION", Notification::integration)
        .text("RECIPIENTS", Notification::recipients)
        .text("SUBJECT", Notification::subject)
        .text("BODY", Notification::body);
  }

  static Listing<Runner> names(String column) {
    return new Listing<Runner>()
        .text(column, Runner::name)
        .text("DATABASE_NAME", Runner::database)
        .text("SCHEMA_NAME", Runner::schema);
  }

  private static Listing<GraphAttempt> versions() {
    return new Listing<GraphAttempt>()
        .text(
            "ROOT_TASK_ID",
            graph -> graph.object() == null ? TaskIds.task(graph.root().id()) : null)
        .number("GRAPH_VERSION", graph -> (long) graph.version())
        .number("RUN_ID", GraphAttempt::firstScheduledAt);
  }

  private static Listing<GraphAttempt> groups() {
    return new Listing<GraphAttempt>()
        .text(
            "GRAPH_RUN_GROUP_ID", graph -> graph.group() == 0 ? null : TaskIds.group(graph.group()))
        .column("BACKFILL_INFO", SqlType.OBJECT, _ -> null)
        .text(
            "GRAPH_ID",
            graph -> graph.object() == null ? null : TaskIds.task(graph.subject().id()));
  }

  private static @Nullable String queryId(long statement) {
    return statement == 0 ? null : QueryIds.text(statement);
  }

  private static @Nullable String hash(TaskRun run) {
    return run.statement() == 0 ? null : QueryListings.hash(run.task().body());
  }

  private static @Nullable String code(@Nullable Failure failure) {
    return failure == null ? null : failure.code();
  }

  private static @Nullable String message(@Nullable Failure failure) {
    return failure == null ? null : failure.message();
  }
}
