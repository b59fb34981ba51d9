package dev.freshet.account.task;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.AccountContext;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.TaskLinks;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Event;
import dev.freshet.clock.Phase;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.TableData;
import dev.freshet.value.Json;
import dev.freshet.value.VariantObject;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one root task or graph object: when the next is due, which are under way, and how
 * many have failed in a row.
 */
final class Timetable {
  private final AccountContext account;
  private final TaskScheduler scheduler;
  private final Clock clock;
  private final CatalogObject subject;
  private final List<GraphExecution> underWay = new ArrayList<>();
  private final Deque<GraphExecution> requested = new ArrayDeque<>();

  /** The activation that is being followed, or null while the root is not started. */
  private @Nullable Activation following;

  private @Nullable Schedule schedule;
  private @Nullable Trigger trigger;
  private @Nullable Event nextTick;
  private @Nullable GraphVersion version;
  private long versionAsOf;
  private long committedAsOf;
  private int failuresInARow;
  private @Nullable GraphAttempt lastSuccess;

  Timetable(AccountContext account, TaskScheduler scheduler, CatalogObject subject) {
    this.account = account;
    this.scheduler = scheduler;
    this.clock = account.clock();
    this.subject = subject;
  }

  AccountContext account() {
    return account;
  }

  TaskScheduler scheduler() {
    return scheduler;
  }

  /** The graph object, or the root task. */
  CatalogObject subject() {
    return subject;
  }

  List<GraphExecution> underWay() {
    return underWay;
  }

  @Nullable GraphAttempt lastSuccess() {
    return lastSuccess;
  }

  boolean isTriggered() {
    return trigger != null;
  }

  /** A started root locks its graph, so the graph as it is now is the one that was resumed. */
  GraphVersion version() {
    if (version == null || versionAsOf != scheduler.edits()) {
      version =
          isObject()
              ? new GraphVersion(
                  subject, requireNonNull(subject.graph().committed()), account.catalog())
              : new GraphVersion(subject, new TaskLinks(account.catalog()));
      versionAsOf = scheduler.edits();
    }
    return version;
  }

  /** Starts or stops the timetable, to match the root's state. */
  void follow() {
    Activation activation = TaskScheduler.activationOf(subject);
    boolean runs =
        activation.started()
            && !subject.isDropped()
            && !scheduler.isStopped()
            && (isObject()
                || (subject.task().isRoot()
                    && new GraphMembers(account.catalog()).runnerOf(subject).isEmpty()));
    Activation wanted = runs ? activation : null;
    if (wanted == following) {
      return;
    }
    following = wanted;
    clock.cancel(nextTick);
    nextTick = null;
    if (trigger != null) {
      trigger.stop();
    }
    String text = runs ? settings().get("SCHEDULE") : null;
    schedule = text != null ? Schedule.parse(text) : null;
    trigger = runs && text == null ? new Trigger(this) : null;
    failuresInARow = 0;
    planTick();
  }

  /** Works out from stored history what a running account would have kept count of. */
  void recall(List<GraphRun> history) {
    long resumedAt =
        requireNonNullElse(TaskScheduler.activationOf(subject).resumedAt(), Long.MAX_VALUE);
    Set<Long> failedGroups = new HashSet<>();
    for (GraphRun run : history) {
      if (run.attempt().subject().id() == subject.id() && run.state() == RunState.SUCCEEDED) {
        lastSuccess = run.attempt();
        failedGroups.clear();
      } else if (run.attempt().subject().id() == subject.id()
          && run.state().isFailure()
          && run.attempt().scheduledAt() >= resumedAt) {
        failedGroups.add(run.attempt().group());
      }
    }
    failuresInARow = failedGroups.size();
  }

  void sourceChanged(TableData table) {
    if (trigger != null) {
      trigger.sourceChanged(table);
    }
  }

  GraphExecution newRun(GraphAttempt.Cause cause, @Nullable VariantObject extraConfig) {
    if (following != null
        && !isObject()
        && committedAsOf != scheduler.edits()
        && version().nodes().size() == 1) {
      // A task that stands alone may have been altered while it was started.
      scheduler.commitVersion(subject);
      committedAsOf = scheduler.edits();
    }
    String config = settings().get("CONFIG");
    if (extraConfig != null) {
      config =
          Json.write(
              merged(config == null ? null : Json.parse(config), extraConfig), ZoneOffset.UTC);
    }
    return new GraphExecution(this, scheduler.nextGroup(), cause, config);
  }

  /** Starts a run that was asked for by hand, now or once the overlap policy lets it. */
  GraphExecution request(GraphExecution run) {
    requested.add(run);
    startRequested();
    return run;
  }

  boolean couldStart() {
    if (underWay.isEmpty()) {
      return true;
    }
    return switch (OverlapPolicy.of(settings())) {
      case NO_OVERLAP -> false;
      case ALLOW_CHILD_OVERLAP -> underWay.stream().noneMatch(GraphExecution::isRootBusy);
      case ALLOW_ALL_OVERLAP -> true;
    };
  }

  void start(GraphExecution run) {
    underWay.add(run);
    run.begin(following);
  }

  @Nullable Long nextScheduledAt() {
    return nextTick != null
        ? Long.valueOf(nextTick.time())
        : trigger == null ? null : trigger.nextTestAt();
  }

  /**
   * Counts a run that has had all its automatic retries.
   *
   * @param startedUnder the root's activation when the run began
   * @return whether this failure suspended the root
   */
  boolean judge(GraphAttempt attempt, RunState state, @Nullable Activation startedUnder) {
    if (state == RunState.SUCCEEDED) {
      lastSuccess = attempt;
    }
    if (following == null || startedUnder != following) {
      return false;
    }
    failuresInARow = state == RunState.SUCCEEDED ? 0 : failuresInARow + (state.isFailure() ? 1 : 0);
    long limit = version().root().number(Setting.SUSPEND_TASK_AFTER_NUM_FAILURES);
    boolean suspends = state.isFailure() && limit > 0 && failuresInARow >= limit;
    if (suspends) {
      scheduler.suspend(subject, Activation.DUE_TO_ERRORS);
    }
    return suspends;
  }

  void ended(GraphExecution run) {
    underWay.remove(run);
    startRequested();
    if (trigger != null) {
      trigger.runEnded(run);
    }
  }

  void startRequested() {
    while (!requested.isEmpty() && couldStart()) {
      start(requested.remove());
    }
  }

  List<TaskRun> unrecordedRuns() {
    List<TaskRun> runs = new ArrayList<>();
    underWay.forEach(run -> run.attempts().forEach(attempt -> runs.add(attempt.snapshot())));
    upcoming()
        .ifPresent(next ->
            runs.add(
                new TaskRun(
                    0,
                    next.root(),
                    next,
                    RunState.SCHEDULED,
                    next.scheduledAt(),
                    null,
                    null,
                    0,
                    null,
                    null,
                    null)));
    return runs;
  }

  List<GraphRun> currentGraphRuns() {
    List<GraphRun> runs =
        new ArrayList<>(
            underWay.stream().map(run -> run.snapshot(RunState.EXECUTING, null)).toList());
    upcoming()
        .ifPresent(
            next -> runs.add(new GraphRun(next, RunState.SCHEDULED, null, null, null, null)));
    return runs;
  }

  private Optional<GraphAttempt> upcoming() {
    return Optional.ofNullable(nextScheduledAt())
        .map(time ->
            new GraphAttempt(
                0,
                1,
                version().root().runner,
                version().object(),
                version().number(),
                trigger == null ? GraphAttempt.Cause.SCHEDULE : GraphAttempt.Cause.TRIGGER,
                time,
                time,
                null,
                settings().get("CONFIG")));
  }

  private boolean isObject() {
    return subject.kind() == ObjectKind.TASK_GRAPH;
  }

  /** The settings that hold for the whole graph. Those of an object wait for a COMMIT. */
  private Map<String, String> settings() {
    return (isObject() ? requireNonNull(subject.graph().committed()).graph() : subject.state())
        .properties();
  }

  private void planTick() {
    if (schedule == null || following == null) {
      return;
    }
    long time = schedule.next(requireNonNull(following.resumedAt()), clock.now());
    nextTick =
        time == Clock.NEVER ? null : clock.schedule(time, Phase.TASK, subject.name(), this::tick);
  }

  /** A time that finds the previous run still going is dropped, and leaves no trace. */
  private void tick() {
    planTick();
    if (couldStart()) {
      start(newRun(GraphAttempt.Cause.SCHEDULE, null));
    } else {
      account.assume(Assumption.OVERLAPPED_TIME);
    }
  }

  private static Object merged(@Nullable Object base, Object over) {
    if (!(base instanceof VariantObject below) || !(over instanceof VariantObject above)) {
      return over;
    }
    Map<String, Object> fields = below.toMap();
    above.toMap().forEach((key, value) -> fields.put(key, merged(below.get(key), value)));
    return VariantObject.of(fields);
  }
}
