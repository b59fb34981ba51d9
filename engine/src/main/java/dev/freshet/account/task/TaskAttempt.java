package dev.freshet.account.task;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.BuiltStatement;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.Service;
import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Interruption;
import dev.freshet.account.session.Job;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.TransactionScopes;
import dev.freshet.account.standin.StandIn;
import dev.freshet.account.task.GraphVersion.Node;
import dev.freshet.account.warehouse.Compute;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.clock.Activity;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Event;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.value.SqlType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt of one task, from its WHEN to the end of its body, in a session of its own. */
final class TaskAttempt implements Job {
  private static final Failure CONDITION_FALSE =
      new Failure(
          "0040003", "Conditional expression for task evaluated to false.", null, null, false);
  private static final long LONGEST_TIMEOUT_MILLIS = Duration.ofDays(7).toMillis();
  private static final int STATEMENTS_KEPT = 500;

  private final AccountContext account;
  private final TaskScheduler scheduler;
  private final Clock clock;
  private final GraphExecution run;
  private final Node node;
  private final GraphAttempt graph;
  private final long id;
  private final long scheduledAt;
  private final List<StatementRun> statements = new ArrayList<>(0);
  private FaultInjector.Attempt interference = FaultInjector.Attempt.UNDISTURBED;
  private WarehouseSize size = WarehouseSize.XSMALL;
  private RunState state = RunState.SCHEDULED;
  private @Nullable Activity activity;
  private @Nullable Long startedAt;
  private @Nullable Long completedAt;
  private @Nullable Failure failure;
  private @Nullable String returnValue;
  private @Nullable String emptyStandIn;
  private long statement;
  private int changes;

  TaskAttempt(AccountContext account, TaskScheduler scheduler, GraphExecution run, Node node) {
    this.scheduler = scheduler;
    this.account = account;
    this.clock = account.clock();
    this.run = run;
    this.node = node;
    this.graph = run.attempt();
    this.id = scheduler.nextRunId();
    this.scheduledAt = node == run.version().root() ? graph.scheduledAt() : clock.now();
  }

  static boolean holds(Code condition, Session session) {
    return Objects.equals(
        session.evaluate(condition.expression()).castTo(SqlType.BOOLEAN, session.zone()).value(),
        true);
  }

  void start() {
    activity = clock.start(clock.now(), Phase.TASK, node.runner.name(), this::perform);
  }

  void interrupt(Interruption interruption) {
    clock.interrupt(requireNonNull(activity), interruption);
  }

  private void perform() {
    Runner task = node.runner;
    try (Session session =
        account.connect(
            Pace.ESTIMATED,
            new NameContext(task.database(), task.schema(), task.owner(), 0),
            node.fullName)) {
      session.workOn(this);
      session.state().setParameters(node.properties);
      session.state().useWarehouse(node.properties.get("WAREHOUSE"));
      if (isDue(session)) {
        runWithinTimeout(session);
        state = RunState.SUCCEEDED;
      } else {
        state = RunState.SKIPPED;
        failure = CONDITION_FALSE;
      }
    } catch (SqlException error) {
      state = RunState.FAILED;
      failure = Failure.of(error);
    } catch (Interruption interruption) {
      state = interruption.state();
      failure = Failure.of(interruption.reason());
    }
    completedAt = clock.now();
    run.taskEnded(this);
  }

  /** A task that does not ask how its predecessors ended needs them all to have succeeded. */
  private boolean isDue(Session session) {
    for (Node parent : node.parents) {
      if (!node.branches && run.stateOf(parent) != RunState.SUCCEEDED) {
        return false;
      }
    }
    Code ofGraph = node == run.version().root() ? run.version().condition() : null;
    if (ofGraph != null && !holds(ofGraph, session)) {
      return false;
    }
    Code condition = node.definition.condition();
    return condition == null || holds(condition, session);
  }

  private void runWithinTimeout(Session session) {
    node.requireSimulated();
    CatalogObject warehouse = TaskPrivileges.require(account, node.runner.owner(), node.properties);
    long limit = timeoutMillis(warehouse);
    Event timeout =
        clock.schedule(
            clock.now() + limit,
            Phase.CONTINUE,
            "~",
            () ->
                interrupt(
                    new Interruption(
                        RunState.FAILED,
                        ErrorCode.TIMEOUT.error(
                            "Statement reached its statement or warehouse timeout of "
                                + Math.ceilDiv(limit, 1000)
                                + " second(s) and was canceled."))));
    try (Compute compute =
        warehouse == null
            ? scheduler
                .warehouses()
                .serverless(
                    Service.SERVERLESS_TASK, node.fullName, scheduler.sizes().sizeFor(node, graph))
            : scheduler.warehouses().occupy(warehouse, queueTimeoutSeconds(warehouse))) {
      size = compute.size();
      runBody(session);
      if (warehouse == null) {
        scheduler.sizes().succeeded(node, size, clock.now() - requireNonNull(startedAt));
      }
    } finally {
      clock.cancel(timeout);
    }
  }

  private void runBody(Session session) {
    startedAt = clock.now();
    state = RunState.EXECUTING;
    statement = account.statements().peek();
    interference = scheduler.interference().bodyStarts(snapshot());
    StandIn standIn = scheduler.standIns().of(ObjectKind.TASK, node.fullName);
    if (standIn == null) {
      session.execute(node.definition.body().statement());
    } else {
      runStandIn(standIn, session);
    }
    if (session.transactions().current() != null) {
      account.assume(Assumption.OPEN_TRANSACTION);
      throw TransactionScopes.unfinished();
    }
    interference.bodyEnded();
  }

  private void runStandIn(StandIn standIn, Session session) {
    if (scheduler.standIns().isEmpty(ObjectKind.TASK, node.fullName)) {
      session.calledEmptyStandIn(node.fullName);
    }
    long endsAt = clock.now() + standIn.millis();
    session.execute(standIn.asBlock(node.definition.body().statement().span()));
    clock.sleepUntil(endsAt);
  }

  /** A timeout that is set for the task outranks that of the queue. */
  private long queueTimeoutSeconds(CatalogObject warehouse) {
    long ofQueue = lowestSet(Setting.STATEMENT_QUEUED_TIMEOUT_IN_SECONDS, warehouse);
    if (ofQueue == 0) {
      return 0;
    }
    String own = Setting.USER_TASK_TIMEOUT_MS.name();
    CatalogObject schema = node.object.parent();
    boolean isSet =
        node.properties.containsKey(own)
            || timeoutSource().properties.containsKey(own)
            || Stream.of(schema, schema.parent(), account.catalog().account())
                .anyMatch(holder -> holder.property(own) != null);
    return isSet ? 0 : ofQueue;
  }

  /** A child with no limit of its own has its root's, unless a graph object gives the defaults. */
  private Node timeoutSource() {
    return node.properties.containsKey(Setting.USER_TASK_TIMEOUT_MS.name())
            || run.version().object() != null
        ? node
        : run.version().root();
  }

  private long timeoutMillis(@Nullable CatalogObject warehouse) {
    long own = timeoutSource().number(Setting.USER_TASK_TIMEOUT_MS);
    long limit = own == 0 ? LONGEST_TIMEOUT_MILLIS : own;
    long ofStatements = 1000 * lowestSet(Setting.STATEMENT_TIMEOUT_IN_SECONDS, warehouse);
    return ofStatements == 0 ? limit : Math.min(limit, ofStatements);
  }

  /**
   * The lower of the session's and the warehouse's setting, not counting 0, which it is if neither
   * has one.
   */
  private long lowestSet(Setting parameter, @Nullable CatalogObject warehouse) {
    String ofSession =
        node.properties.getOrDefault(
            parameter.name(), account.catalog().account().property(parameter.name()));
    String ofWarehouse = warehouse == null ? null : warehouse.property(parameter.name());
    long first = ofSession == null ? 0 : Long.parseLong(ofSession);
    long second = ofWarehouse == null ? 0 : Long.parseLong(ofWarehouse);
    return first == 0 || second == 0 ? first + second : Math.min(first, second);
  }

  @Override
  public WarehouseSize size() {
    return size;
  }

  @Override
  public Runner runner() {
    return node.runner;
  }

  @Override
  public long taskRunId() {
    return id;
  }

  @Override
  public void beforeChange(Statement change) {
    interference.beforeChange(++changes, change);
  }

  @Override
  public long duration(boolean changesData, long estimateMillis) {
    return interference.duration(
        changesData ? changes : 0, account.costModel().calibrated(node.runner, estimateMillis));
  }

  @Override
  public void statementEnded(StatementRun ended) {
    if (statements.size() == STATEMENTS_KEPT) {
      statements.removeLast();
    }
    statements.add(ended);
  }

  @Override
  public void builtStatementRan(Statement built, NameContext context) {
    Runner task = node.runner;
    account
        .recorder()
        .statementBuilt(
            new BuiltStatement(
                task,
                requireNonNullElse(context.database(), task.database()),
                requireNonNullElse(context.schema(), task.schema()),
                built.span().text()));
  }

  @Override
  public void calledEmptyStandIn(String name) {
    emptyStandIn = requireNonNullElse(emptyStandIn, name);
  }

  void setReturnValue(String value) {
    returnValue = value;
    run.returnValues().put(node, value);
  }

  TaskRun snapshot() {
    return new TaskRun(
        id,
        node.runner,
        graph,
        state,
        scheduledAt,
        startedAt,
        completedAt,
        statement,
        failure,
        returnValue,
        emptyStandIn);
  }

  boolean isExecuting() {
    return state == RunState.EXECUTING;
  }

  RunState state() {
    return state;
  }

  Node node() {
    return node;
  }

  GraphExecution run() {
    return run;
  }

  List<StatementRun> statements() {
    return statements;
  }
}
