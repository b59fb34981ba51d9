package dev.freshet.account.task;

import dev.freshet.account.history.GraphRun;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.VariantObject;
import java.time.Duration;
import java.util.List;

/** Resumes, suspends, executes and retries tasks on a session's behalf. */
public final class TaskCommands {
  private static final int MAX_STARTED_TASKS = 30_000;
  private static final long RETRY_WINDOW = Duration.ofDays(14).toMillis();

  private final Session session;
  private final TaskScheduler scheduler;
  private final TaskLinkRules rules;

  public TaskCommands(Session session, TaskScheduler scheduler) {
    this.session = session;
    this.scheduler = scheduler;
    this.rules = new TaskLinkRules(session);
  }

  public void setStarted(CatalogObject task, boolean started) {
    new GraphRules(session)
        .requireUncommitted(task, started ? "resume" : "suspend", "Resume or suspend the graph.");
    if (!task.task().isRoot()) {
      rules.requireUnlocked(task);
    }
    if (task.task().activation().started() == started) {
      return;
    }
    if (!started) {
      scheduler.suspend(task, "USER_SUSPENDED");
      return;
    }
    if (task.task().isRoot()
        && task.property(Setting.SCHEDULE) == null
        && task.task().condition() == null) {
      throw ErrorCode.NOTHING_STARTS_TASK.error(
          "Task "
              + task.fullName()
              + " should have a SCHEDULE, AFTER, FINALIZE or WHEN to be resumed.");
    }
    requireRunnable(task);
    TaskLinkRules.requireAtMost(scheduler.startedCount() + 1, MAX_STARTED_TASKS, "started tasks");
    scheduler.resume(task);
  }

  /** Resumes all below a task first, so they stay resumed even if the task itself cannot be. */
  public void resumeWithDependents(CatalogObject task) {
    for (CatalogObject member : rules.links().from(task).reversed()) {
      session.names().require("OPERATE", member);
      if (!member.task().activation().started()) {
        setStarted(member, true);
      }
    }
  }

  public Result execute(Command.ExecuteTask command) {
    CatalogObject root = subject(command.kind(), command.task());
    VariantObject config =
        command.config() == null
            ? null
            : TaskSettingRules.config(session.evaluate(command.config()).asText(session.zone()));
    if (command.await() && !scheduler.couldStart(root)) {
      throw ErrorCode.INVALID_STATE.error(
          "Task "
              + root.fullName()
              + " cannot start now: its overlap policy keeps it behind a run under way.");
    }
    GraphExecution run = scheduler.execute(root, config);
    if (command.await() || session.pace() == Pace.INTERACTIVE) {
      run.await();
    }
    return command.await()
        ? awaited(run, root)
        : Result.status(noun(root) + root.name() + " is scheduled to run immediately.");
  }

  public Result retry(Command.RetryTask command) {
    CatalogObject root = subject(command.kind(), command.task());
    String group =
        command.group() == null ? null : session.evaluate(command.group()).asText(session.zone());
    GraphRun last =
        session.account().history().graphRuns().reversed().stream()
            .filter(run ->
                run.attempt().subject().id() == root.id()
                    && (group == null || TaskIds.group(run.attempt().group()).equals(group)))
            .findFirst()
            .orElseThrow(() -> cannotRetry(root, "no such run has ended"));
    if (!last.state().isError() || scheduler.isUnderWay(root, last.attempt().group())) {
      throw cannotRetry(root, "the run did not fail, or is still under way");
    }
    if (session.clock().now() - last.attempt().firstScheduledAt() > RETRY_WINDOW) {
      throw cannotRetry(root, "the run is more than 14 days old");
    }
    int version =
        root.kind() == ObjectKind.TASK
            ? scheduler.commitVersion(root)
            : GraphDdl.version(root, "retry").number();
    if (version != last.attempt().version()) {
      throw cannotRetry(root, "the graph has changed since");
    }
    GraphExecution run = scheduler.retry(root, last.attempt());
    if (session.pace() == Pace.INTERACTIVE) {
      run.await();
    }
    return Result.status(noun(root) + root.name() + " is scheduled to be retried immediately.");
  }

  private static String noun(CatalogObject subject) {
    return subject.kind() == ObjectKind.TASK ? "Task " : "Task graph ";
  }

  /** The root task or the graph object to run. A graph is committed only if it never was. */
  private CatalogObject subject(ObjectKind kind, Name name) {
    CatalogObject task = session.object(kind, name);
    session.names().require("OPERATE", task);
    if (kind == ObjectKind.TASK_GRAPH) {
      var graphs = new GraphDdl(session, scheduler);
      if (task.graph().committed() == null) {
        graphs.commit(task);
      }
      graphs.requireRunnable(task, GraphDdl.version(task, "execute"));
      return task;
    }
    new GraphRules(session).requireUncommitted(task, "execute", "Use EXECUTE TASK GRAPH.");
    if (!task.task().isRoot()) {
      throw ErrorCode.NOT_A_ROOT.error(
          "Execute task cannot be called on non-root task "
              + task.fullName()
              + ". Call EXECUTE TASK on the root task of its graph instead.");
    }
    requireRunnable(task);
    return task;
  }

  private void requireRunnable(CatalogObject task) {
    TaskPrivileges.require(session.account(), task.owner(), task.state().properties());
    TaskDefinition definition = task.task();
    if (definition.finalizes() != null && TaskCondition.asksAboutParents(definition.condition())) {
      throw TaskSettingRules.noPredecessorsToAskAbout(task.fullName());
    } else if (!definition.isRoot()) {
      return;
    }
    rules.links().requireRunnable(task);
    if (TaskCondition.branches(definition.condition())) {
      throw TaskSettingRules.noPredecessorsToAskAbout(task.fullName());
    }
    boolean triggered = task.property(Setting.SCHEDULE) == null && definition.condition() != null;
    if (triggered
        && task.property(Setting.WAREHOUSE) == null
        && task.property(Setting.TARGET_COMPLETION_INTERVAL) == null) {
      throw ErrorCode.NO_COMPLETION_INTERVAL.error(
          "TARGET_COMPLETION_INTERVAL must be set for the serverless triggered task "
              + task.fullName()
              + ".");
    }
  }

  private static Result awaited(GraphExecution run, CatalogObject root) {
    if (run.outcome().isError()) {
      throw ErrorCode.EXECUTION.error(
          "The graph run of task "
              + root.fullName()
              + " ended "
              + run.outcome()
              + ". "
              + run.firstErrorMessage());
    }
    return new Listing<GraphExecution>()
        .text("MESSAGE", _ -> "Task " + root.name() + " has completed.")
        .text("GRAPH_RUN_GROUP_ID", done -> TaskIds.group(done.group()))
        .text("STATUS", done -> done.outcome().name())
        .of(List.of(run));
  }

  private static SqlException cannotRetry(CatalogObject root, String why) {
    return ErrorCode.INVALID_STATE.error(
        "Cannot perform retry of the "
            + (root.kind() == ObjectKind.TASK ? "graph with root task " : "task graph ")
            + root.fullName()
            + ": "
            + why
            + ".");
  }
}
