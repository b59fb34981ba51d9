package dev.freshet.account.task;

import static dev.freshet.account.session.SystemFunction.function;
import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.Runner;
import dev.freshet.account.session.SystemCall;
import dev.freshet.account.session.SystemFunction;
import dev.freshet.account.task.GraphVersion.Node;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.Json;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantObject;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The system functions through which tasks learn about their run, and through which they are
 * steered.
 */
public final class TaskFunctions {
  private static final int MAX_RETURN_VALUE_BYTES = 10_240;
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS xx", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  public static final List<SystemFunction> ALL =
      List.of(
          function(
              "SYSTEM$SET_RETURN_VALUE(text)",
              SqlType.TEXT,
              "Sets the return value of the task's run.",
              TaskFunctions::setReturnValue),
          function(
              "SYSTEM$GET_PREDECESSOR_RETURN_VALUE([task])",
              SqlType.TEXT,
              "The return value of a task above this one.",
              call -> attempt(call).run().returnValues().get(predecessor(call))),
          function(
              "SYSTEM$GET_TASK_GRAPH_CONFIG([path])",
              SqlType.TEXT,
              "The graph's CONFIG, or a part of it.",
              TaskFunctions::config),
          function(
              "SYSTEM$CURRENT_USER_TASK_NAME()",
              SqlType.TEXT,
              "The full name of the running task.",
              call -> attempt(call).node().runner.fullName()),
          function(
              "SYSTEM$TASK_RUNTIME_INFO(key)",
              SqlType.TEXT,
              "A fact about the running task or its graph run.",
              TaskFunctions::runtimeInfo),
          function(
              "SYSTEM$PREDECESSORS_STATE(condition)",
              SqlType.BOOLEAN,
              "Whether the predecessors ended in some way.",
              TaskFunctions::predecessorsState),
          function(
              "SYSTEM$TASK_COMPLETION_STATE(task)",
              SqlType.TEXT,
              "How a task of the graph ended, or NOT_EXECUTED.",
              TaskFunctions::completionState));

  private TaskFunctions() {}

  /** Those that start and stop tasks. */
  public static List<SystemFunction> steering(TaskScheduler scheduler) {
    return List.of(
        function(
            "SYSTEM$TASK_DEPENDENTS_ENABLE(task)",
            SqlType.TEXT,
            "Resumes a task and all below it.",
            call -> {
              new TaskCommands(call.session(), scheduler).resumeWithDependents(task(call));
              return "Task " + task(call).name() + " and its dependents were resumed.";
            }),
        function(
            "SYSTEM$USER_TASK_CANCEL_ONGOING_EXECUTIONS(task)",
            SqlType.TEXT,
            "Cancels a task's executing runs.",
            call -> {
              call.session().names().require("OPERATE", task(call));
              int count = scheduler.cancel(task(call));
              return count == 0
                  ? "Task " + task(call).name() + " has no currently running executions."
                  : "Marked "
                      + count
                      + " task runs for cancellation. It may take a few seconds for cancellation"
                      + " to complete.";
            }));
  }

  private static TaskAttempt attempt(SystemCall call) {
    if (call.session().job() instanceof TaskAttempt attempt) {
      return attempt;
    }
    throw ErrorCode.EXECUTION.error(
        "Function " + call.function() + " must be called from within a task.");
  }

  private static CatalogObject task(SystemCall call) {
    return call.session().names().get(ObjectKind.TASK, Parser.name(call.text(0)).texts());
  }

  private static @Nullable Object setReturnValue(SystemCall call) {
    TaskAttempt attempt = attempt(call);
    if (call.session().state().hasOwnersRights()) {
      throw ErrorCode.EXECUTION
          .error(
              "Query called from a stored procedure contains a function with side effects ["
                  + call.function()
                  + "].")
          .withHint("Declare the procedure EXECUTE AS CALLER.");
    }
    String value = call.optionalText(0);
    if (value != null) {
      if (value.getBytes(StandardCharsets.UTF_8).length > MAX_RETURN_VALUE_BYTES) {
        throw ErrorCode.INVALID_VALUE.error("A task's return value may hold 10 kB at most.");
      }
      attempt.setReturnValue(value);
    }
    return value;
  }

  private static Node predecessor(SystemCall call) {
    TaskAttempt attempt = attempt(call);
    Node self = attempt.node();
    GraphVersion graph = attempt.run().version();
    String name = call.optionalText(0);
    if (name == null) {
      if (self.parents.size() != 1) {
        throw ErrorCode.EXECUTION.error(
            call.function()
                + " needs a task's name, unless there is exactly one resumed predecessor.");
      }
      return self.parents.getFirst();
    }
    Collection<Node> above = self == graph.finalizer() ? graph.nodes() : self.ancestors();
    return above.stream()
        .filter(node -> node.runner.name().equals(name))
        .findFirst()
        .orElseThrow(() ->
            ErrorCode.EXECUTION
                .error("Task '" + name + "' is not a predecessor of " + self.runner.name() + ".")
                .withHint("Give the name unqualified, and in upper case unless it was quoted."));
  }

  private static Object completionState(SystemCall call) {
    GraphExecution run = attempt(call).run();
    String name = call.text(0);
    Optional<Node> task =
        run.version().nodes().stream().filter(node -> node.runner.name().equals(name)).findFirst();
    if (task.isEmpty() && !run.version().hasSuspended(name)) {
      throw ErrorCode.EXECUTION
          .error("Task '" + name + "' is not in this task graph.")
          .withHint("Give the name unqualified, and in upper case unless it was quoted.");
    }
    return task.map(run::stateOf)
        .filter(state -> state != RunState.EXECUTING)
        .map(state -> state.isFailure() ? RunState.FAILED.name() : state.name())
        .orElse("NOT_EXECUTED");
  }

  private static @Nullable Object config(SystemCall call) {
    return configAt(attempt(call).run().attempt().config(), call.optionalText(0));
  }

  /** The part of a JSON configuration at a dotted path, as text. A string has no quotes. */
  public static @Nullable String configAt(@Nullable String config, @Nullable String path) {
    if (config == null || path == null) {
      return config;
    }
    Object value = Json.parse(config);
    for (String key : path.split("\\.", -1)) {
      value = value instanceof VariantObject object ? object.get(key) : null;
    }
    return new TypedValue(SqlType.VARIANT, value).asText(ZoneOffset.UTC);
  }

  private static @Nullable Object runtimeInfo(SystemCall call) {
    TaskAttempt attempt = attempt(call);
    GraphAttempt graph = attempt.run().attempt();
    GraphAttempt success = attempt.run().lastSuccess();
    return switch (call.text(0).toUpperCase(Locale.ROOT)) {
      case "CURRENT_TASK_NAME" -> attempt.node().runner.fullName();
      case "CURRENT_ROOT_TASK_NAME" -> graph.ownRoot().map(Runner::fullName).orElse(null);
      case "CURRENT_ROOT_TASK_UUID" ->
          graph.ownRoot().map(root -> TaskIds.task(root.id())).orElse(null);
      case "CURRENT_TASK_GRAPH_NAME" -> graph.object() == null ? null : graph.subject().fullName();
      case "CURRENT_TASK_GRAPH_ID" ->
          graph.object() == null ? null : TaskIds.task(graph.subject().id());
      case "CURRENT_TASK_GRAPH_RUN_GROUP_ID" -> TaskIds.group(graph.group());
      case "CURRENT_TASK_GRAPH_ORIGINAL_SCHEDULED_TIMESTAMP" ->
          TIMESTAMP.format(Instant.ofEpochMilli(graph.firstScheduledAt()));
      case "LAST_SUCCESSFUL_TASK_GRAPH_RUN_GROUP_ID" ->
          success == null ? null : TaskIds.group(success.group());
      case "LAST_SUCCESSFUL_TASK_GRAPH_ORIGINAL_SCHEDULED_TIMESTAMP" ->
          success == null
              ? null
              : TIMESTAMP.format(Instant.ofEpochMilli(success.firstScheduledAt()));
      default -> throw call.invalid(0);
    };
  }

  private static Object predecessorsState(SystemCall call) {
    TaskAttempt attempt = attempt(call);
    List<RunState> states =
        attempt.node().parents.stream()
            .map(parent -> requireNonNull(attempt.run().stateOf(parent)))
            .toList();
    int succeeded = Collections.frequency(states, RunState.SUCCEEDED);
    int skipped = Collections.frequency(states, RunState.SKIPPED);
    long failed = states.stream().filter(RunState::isFailure).count();
    return switch (call.text(0).toUpperCase(Locale.ROOT)) {
      case "ALL_SUCCEEDED" -> succeeded == states.size();
      case "ALL_FAILED" -> failed == states.size();
      case "ALL_SKIPPED" -> skipped == states.size();
      case "ALL_DONE" -> true;
      case "AT_LEAST_ONE_FAILED" -> failed > 0;
      case "AT_LEAST_ONE_SUCCEEDED" -> succeeded > 0;
      case "NONE_FAILED" -> succeeded + skipped == states.size();
      case "NONE_SKIPPED" -> succeeded + failed == states.size();
      case "NONE_FAILED_MIN_ONE_SUCCEEDED" -> succeeded + skipped == states.size() && succeeded > 0;
      default -> throw call.invalid(0);
    };
  }
}
