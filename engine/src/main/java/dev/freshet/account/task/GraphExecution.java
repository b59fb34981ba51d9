package dev.freshet.account.task;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.Failure;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.task.GraphVersion.Node;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Activity;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.Assumption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run of a graph, through all of its attempts. */
final class GraphExecution {
  private static final long RETRY_GAP_MILLIS = 1000;

  private final Timetable timetable;
  private final AccountContext account;
  private final GraphVersion version;
  private final long group;
  private final @Nullable String config;
  private final @Nullable GraphAttempt lastSuccess;

  /** How each task stands in this run, whichever attempt it last ran in. */
  private final @Nullable RunState[] states;

  private final Map<Node, String> returnValues = new HashMap<>();
  private final List<TaskAttempt> attempts = new ArrayList<>();
  private final List<Activity> waiters = new ArrayList<>(0);
  private GraphAttempt attempt;
  private @Nullable Activation startedUnder;
  private @Nullable TaskAttempt firstError;
  private @Nullable Node only;
  private RunState outcome = RunState.SCHEDULED;
  private long retriesLeft;
  private int active;

  GraphExecution(
      Timetable timetable, long group, GraphAttempt.Cause cause, @Nullable String config) {
    this.timetable = timetable;
    this.account = timetable.account();
    this.version = timetable.version();
    this.states = new RunState[version.nodes().size()];
    this.group = group;
    this.config = config;
    this.lastSuccess = timetable.lastSuccess();
    this.retriesLeft = version.root().number(Setting.TASK_AUTO_RETRY_ATTEMPTS);
    this.attempt = attemptNow(1, cause, account.clock().now());
  }

  /** A run that takes up a failed one where its recorded task runs left it. */
  static GraphExecution retrying(Timetable timetable, GraphAttempt failed, List<TaskRun> history) {
    var run =
        new GraphExecution(
            timetable, failed.group(), GraphAttempt.Cause.MANUAL_RETRY, failed.config());
    run.attempt =
        run.attemptNow(
            failed.number() + 1, GraphAttempt.Cause.MANUAL_RETRY, failed.firstScheduledAt());
    Map<Long, Node> byId =
        run.version.nodes().stream()
            .collect(Collectors.toMap(node -> node.object.id(), node -> node));
    for (TaskRun earlier : history) {
      Node node = earlier.graph().group() == failed.group() ? byId.get(earlier.task().id()) : null;
      if (node != null) {
        run.states[node.index] = earlier.state();
        Optional.ofNullable(earlier.returnValue())
            .ifPresent(value -> run.returnValues.put(node, value));
      }
    }
    return run;
  }

  /** Makes this one attempt of one task, as if all the others had succeeded. */
  GraphExecution narrowedTo(CatalogObject task, Map<CatalogObject, String> returned) {
    Arrays.fill(states, RunState.SUCCEEDED);
    retriesLeft = 0;
    for (Node node : version.nodes()) {
      only = node.object == task ? node : only;
      Optional.ofNullable(returned.get(node.object))
          .ifPresent(value -> returnValues.put(node, value));
    }
    requireNonNull(only);
    return this;
  }

  void begin(@Nullable Activation activation) {
    startedUnder = activation;
    outcome = RunState.EXECUTING;
    if (only != null) {
      launch(only);
    } else if (timetable.scheduler().interference().admits(attempt)) {
      beginAttempt();
    } else {
      end(RunState.CANCELLED);
    }
  }

  /** Waits until the run and all its automatic retries have ended. */
  void await() {
    while (outcome == RunState.SCHEDULED || outcome == RunState.EXECUTING) {
      waiters.add(account.clock().currentActivity());
      account.clock().pauseUntil(Clock.NEVER);
    }
  }

  void taskEnded(TaskAttempt ended) {
    Node node = ended.node();
    states[node.index] = ended.state();
    active--;
    if (ended.state().isError() && firstError == null) {
      firstError = ended;
    }
    if (ended.state().isFailure()) {
      TaskNotifications.taskFailed(account, version.root(), ended.snapshot());
    }
    for (Node child : node.children) {
      launchIfReady(child);
    }
    if (node == version.root()) {
      timetable.startRequested();
    }
    finishIfIdle();
  }

  /** Clears what failed, all below it and the finalizer, and starts whatever is then ready. */
  private void beginAttempt() {
    firstError = null;
    for (Node node : version.nodes()) {
      RunState state = stateOf(node);
      if (state != null && (state.isError() || node == version.finalizer())) {
        states[node.index] = null;
        node.descendants().forEach(below -> states[below.index] = null);
      }
    }
    for (Node node : version.nodes()) {
      launchIfReady(node);
    }
    finishIfIdle();
  }

  private void launchIfReady(Node node) {
    if (stateOf(node) == null && (node == version.root() || isReleased(node))) {
      launch(node);
    }
  }

  private boolean isReleased(Node child) {
    for (Node parent : child.parents) {
      if (!letsChildrenRun(parent)) {
        return false;
      }
    }
    return !child.parents.isEmpty();
  }

  private boolean letsChildrenRun(Node parent) {
    RunState state = stateOf(parent);
    if (state == null || state == RunState.EXECUTING || !version.branches()) {
      return state == RunState.SUCCEEDED;
    }
    return parent != version.root() || (state != RunState.SKIPPED && state != RunState.CANCELLED);
  }

  private void launch(Node node) {
    states[node.index] = RunState.EXECUTING;
    active++;
    var started = new TaskAttempt(account, timetable.scheduler(), this, node);
    attempts.add(started);
    started.start();
  }

  private void finishIfIdle() {
    if (active > 0) {
      return;
    }
    Node finalizer = version.finalizer();
    boolean skipped = stateOf(version.root()) == RunState.SKIPPED;
    if (finalizer != null && !skipped && stateOf(finalizer) == null) {
      launch(finalizer);
    } else {
      endAttempt(skipped ? RunState.SKIPPED : worstState());
    }
  }

  private RunState worstState() {
    if (Arrays.asList(states).contains(RunState.CANCELLED)) {
      return RunState.CANCELLED;
    }
    return firstError == null ? RunState.SUCCEEDED : RunState.FAILED;
  }

  private void endAttempt(RunState state) {
    boolean retries = state == RunState.FAILED && retriesLeft-- > 0;
    Failure failure = firstError == null ? null : firstError.snapshot().failure();
    // What Freshet cannot simulate may well succeed, so it does not count towards suspension.
    boolean unsimulated = failure != null && failure.unsupported();
    boolean suspended = !retries && !unsimulated && timetable.judge(attempt, state, startedUnder);
    record(state, suspended);
    if (retries) {
      account.assume(Assumption.RETRY_TIMING);
      account
          .clock()
          .schedule(
              account.clock().now() + RETRY_GAP_MILLIS,
              Phase.TASK,
              version.root().runner.name(),
              () -> {
                attempt =
                    attemptNow(
                        attempt.number() + 1,
                        GraphAttempt.Cause.AUTOMATIC_RETRY,
                        attempt.firstScheduledAt());
                beginAttempt();
              });
      return;
    }
    timetable.scheduler().interference().runEnded(attempt);
    end(state);
  }

  private void end(RunState state) {
    outcome = state;
    timetable.ended(this);
    waiters.forEach(account.clock()::wake);
  }

  private void record(RunState state, boolean suspended) {
    GraphRun run = snapshot(state, account.clock().now());
    if (state == RunState.SUCCEEDED && version.nodes().size() > 1) {
      TaskNotifications.graphSucceeded(
          account,
          version.root(),
          run,
          attempts.isEmpty() ? 0 : attempts.getFirst().snapshot().statement());
    }
    for (TaskAttempt ended : attempts) {
      TaskRun taskRun = ended.snapshot();
      account
          .recorder()
          .taskRan(
              suspended && ended == firstError
                  ? taskRun.withState(RunState.FAILED_AND_AUTO_SUSPENDED)
                  : taskRun,
              ended.statements());
    }
    if (state != RunState.SKIPPED) {
      account.recorder().graphRan(run);
    }
    attempts.clear();
  }

  GraphRun snapshot(RunState state, @Nullable Long completedAt) {
    TaskRun failed = firstError == null ? null : firstError.snapshot();
    return new GraphRun(
        attempt,
        state,
        attempts.isEmpty() ? null : attempts.getFirst().snapshot().startedAt(),
        completedAt,
        failed == null ? null : failed.task().name(),
        failed == null ? null : failed.failure());
  }

  private GraphAttempt attemptNow(int number, GraphAttempt.Cause cause, long firstScheduledAt) {
    return new GraphAttempt(
        group,
        number,
        version.root().runner,
        version.object(),
        version.number(),
        cause,
        firstScheduledAt,
        account.clock().now(),
        timetable.nextScheduledAt(),
        config);
  }

  GraphVersion version() {
    return version;
  }

  GraphAttempt attempt() {
    return attempt;
  }

  List<TaskAttempt> attempts() {
    return attempts;
  }

  long group() {
    return group;
  }

  long firstScheduledAt() {
    return attempt.firstScheduledAt();
  }

  RunState outcome() {
    return outcome;
  }

  String firstErrorMessage() {
    Failure failure = firstError == null ? null : firstError.snapshot().failure();
    return failure == null ? "" : failure.message();
  }

  /** Whether the root is running, or is about to be tried again. */
  boolean isRootBusy() {
    RunState state = stateOf(version.root());
    return state == null || state == RunState.EXECUTING || (state.isFailure() && retriesLeft > 0);
  }

  @Nullable RunState stateOf(Node node) {
    return states[node.index];
  }

  Map<Node, String> returnValues() {
    return returnValues;
  }

  @Nullable GraphAttempt lastSuccess() {
    return lastSuccess;
  }
}
