package dev.freshet.scenario.run;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.Interruption;
import dev.freshet.account.session.Session;
import dev.freshet.account.task.FaultInjector;
import dev.freshet.catalog.ObjectId;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.scenario.context.FaultHit;
import dev.freshet.scenario.context.GraphRunId;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.context.Variation;
import dev.freshet.scenario.feed.FeedFaults;
import dev.freshet.scenario.feed.Feeder;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Fault;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.store.RunEvent;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Injects a scenario's faults into the attempts that they target. */
final class ScenarioFaults implements FaultInjector {
  private final RunContext runContext;
  private final List<Feeder> feeders;
  private final Variation variation;
  private final ServiceFaults services;
  private final List<Armed> armed = new ArrayList<>();
  private final List<FaultHit> hits = new ArrayList<>();
  private final Map<Long, Integer> runsByRoot = new HashMap<>();
  private final Suspensions suspensions;
  private @Nullable Fault onTrial;

  /** A fault that waits for attempts which start in a window. */
  private static final class Armed {
    final Fault fault;
    final String task;
    final long from;
    final long to;
    int hits;

    Armed(Fault fault, String task, long from, long to) {
      this.fault = fault;
      this.task = task;
      this.from = from;
      this.to = to;
    }
  }

  ScenarioFaults(RunContext runContext, List<Feeder> feeders, Variation variation) {
    this.runContext = runContext;
    this.feeders = feeders;
    this.variation = variation;
    this.suspensions = new Suspensions(runContext);
    this.services = new ServiceFaults(runContext, fault -> note(fault, null, null));
    this.onTrial = FaultJudge.faultOnTrial(runContext.scenario()).orElse(null);
  }

  /** Where the fault that a {@code harmless} check judges has hit. */
  List<FaultHit> hits() {
    return hits;
  }

  void arm() {
    runContext.scenario().faults().forEach(this::arm);
    if (variation instanceof Variation.Moved moved) {
      for (int i = 0; i < feeders.size(); i++) {
        feeders.get(i).stamp(moved.batchesDue().get(i), moved.stamp());
      }
    }
    runContext.account().interfere(this);
  }

  /** Forgets the fault on trial, which must be over, and puts a later one on trial. */
  void tryInstead(Fault fault) {
    armed.removeIf(waiting -> waiting.fault == onTrial);
    hits.clear();
    onTrial = fault;
    runContext.addUnwritten(fault);
    arm(fault);
  }

  private void arm(Fault fault) {
    List<String> task =
        fault instanceof Fault.OfTask ofTask
            ? runContext.fullName(ObjectKind.TASK, fault, "task", ofTask.task())
            : List.of();
    if (runContext.timeOf(fault.at()) >= runContext.settlesAt()) {
      runContext.warnTooLate(fault);
      return;
    }
    switch (fault) {
      case Fault.Suspend suspend -> suspensions.schedule(suspend, task);
      case Fault.WarehouseOutage outage -> schedule(outage);
      case Fault.OfFeed ofFeed -> FeedFaults.announce(runContext, ofFeed);
      case Fault.Slow slow -> {
        Armed window = await(slow, task, slow.length());
        runContext.record(
            RunEvent.Kind.FAULT, window.from, window.to, slow, window.task, describe(slow));
      }
      case Fault.Flaky flaky -> await(flaky, task, flaky.length());
      case Fault.OfService service -> services.arm(service);
      case Fault.Skip _ -> await(fault, rootOf(task), null);
      case Fault.Strike _, Fault.Hang _, Fault.Interleave _ -> await(fault, task, null);
    }
  }

  private List<String> rootOf(List<String> task) {
    return runContext
        .design()
        .graphOf(ObjectId.of(ObjectKind.TASK, task))
        .map(graph -> graph.root().parts())
        .orElse(task);
  }

  private Armed await(Fault fault, List<String> task, @Nullable Duration length) {
    armed.add(
        new Armed(
            fault,
            RunContext.sql(task),
            runContext.timeOf(fault.at()),
            runContext.endOfWindow(fault.at(), length)));
    return armed.getLast();
  }

  private void schedule(Fault.WarehouseOutage outage) {
    List<String> name =
        runContext.fullName(ObjectKind.WAREHOUSE, outage, "warehouse", outage.warehouse());
    long from = runContext.timeOf(outage.at());
    long to = runContext.endOfWindow(outage.at(), outage.length());
    runContext.record(
        RunEvent.Kind.FAULT,
        from,
        to,
        outage,
        RunContext.sql(name),
        "Outage: it takes no new work for " + Durations.format(to - from));
    runContext
        .clock()
        .start(
            from,
            Phase.STEP,
            "fault",
            () ->
                runContext.attempt(
                    outage,
                    () -> {
                      try (Session session = runContext.connect("faults")) {
                        runContext
                            .clock()
                            .start(
                                to,
                                Phase.STEP,
                                "fault over",
                                runContext
                                    .account()
                                    .warehouses()
                                    .takeDown(session.names().get(ObjectKind.WAREHOUSE, name)));
                      }
                    }));
  }

  private static String describe(Fault.Slow slow) {
    return slow.takes() != null
        ? "Slow: a statement takes " + Durations.format(slow.takes())
        : "Slow: statements take "
            + BigDecimal.valueOf(slow.factor()).stripTrailingZeros().toPlainString()
            + " times as long";
  }

  /** Whether the fault that a {@code harmless} check judges never hit an attempt. */
  boolean trialMissed() {
    return onTrial instanceof Fault.OfService
        ? hits.isEmpty()
        : onTrial != null
            && armed.stream().noneMatch(waiting -> waiting.fault == onTrial && waiting.hits > 0);
  }

  /** Warns of each fault that never hit an attempt, since it tested nothing. */
  void warnOfMisses() {
    services
        .missed()
        .forEach(fault ->
            runContext.warn(
                fault,
                "This fault never struck, since " + fault.object() + " did no work in time."));
    for (Armed waiting : armed) {
      if (waiting.hits == 0) {
        runContext.warn(
            waiting.fault,
            "This fault never struck, since no attempt of "
                + waiting.task
                + " began its body in time.");
      }
    }
  }

  @Override
  public boolean admits(GraphAttempt first) {
    moveBatch(first, true);
    return !isSkipped(first)
        && switch (variation) {
          case Variation.Withheld(Set<GraphRunId> runs) -> !runs.contains(GraphRunId.of(first));
          case Variation.Rebatched _ ->
              first.cause() == GraphAttempt.Cause.EXECUTE_TASK || !isThinnedOut(first);
          default -> true;
        };
  }

  /** With no feed, a first run takes what the setup left, and the late ones what the steps add. */
  private boolean isThinnedOut(GraphAttempt graph) {
    if (feeders.isEmpty()) {
      return runsByRoot.merge(graph.root().id(), 1, Integer::sum) % 2 == 0
          && runContext.clock().now()
              <= runContext.timeOf(runContext.scenario().duration().dividedBy(2));
    }
    return feeders.stream().anyMatch(Feeder::hasBatchesLeft)
        && runsByRoot.merge(graph.root().id(), 1, Integer::sum) % 2 != 0;
  }

  private boolean isSkipped(GraphAttempt graph) {
    long now = runContext.clock().now();
    for (Armed waiting : armed) {
      if (waiting.fault instanceof Fault.Skip skip
          && waiting.hits < skip.times()
          && waiting.from <= now
          && now < waiting.to
          && waiting.task.equals(graph.root().fullName())) {
        waiting.hits++;
        note(waiting.fault, GraphRunId.of(graph), null);
        runContext.record(
            RunEvent.Kind.FAULT,
            now,
            now,
            waiting.fault,
            waiting.task,
            "Skipped: this graph run never starts");
        return true;
      }
    }
    return false;
  }

  private void note(Fault fault, @Nullable GraphRunId run, @Nullable Statement statement) {
    if (fault == onTrial) {
      List<Long> due = feeders.stream().map(Feeder::nextBatchAt).toList();
      hits.add(new FaultHit(run, statement, runContext.clock().now(), due));
    }
  }

  @Override
  public void runEnded(GraphAttempt last) {
    moveBatch(last, false);
  }

  private void moveBatch(GraphAttempt graph, boolean before) {
    if (variation instanceof Variation.Moved moved
        && moved.before() == before
        && moved.run().equals(GraphRunId.of(graph))) {
      for (int i = 0; i < feeders.size(); i++) {
        feeders.get(i).comeEarlyThrough(moved.batchesDue().get(i));
      }
    }
  }

  @Override
  public Attempt bodyStarts(TaskRun run) {
    Attempt faults = faultsOf(run);
    return variation instanceof Variation.Watched(FaultInjector watcher)
        ? new Both(watcher.bodyStarts(run), faults)
        : faults;
  }

  /** An attempt that has both an observer and faults. */
  private record Both(Attempt watcher, Attempt faults) implements Attempt {
    @Override
    public void beforeChange(int number, Statement statement) {
      watcher.beforeChange(number, statement);
      faults.beforeChange(number, statement);
    }

    @Override
    public long duration(int change, long estimateMillis) {
      return faults.duration(change, estimateMillis);
    }

    @Override
    public void bodyEnded() {
      watcher.bodyEnded();
      faults.bodyEnded();
    }
  }

  private Attempt faultsOf(TaskRun run) {
    long now = runContext.clock().now();
    Disturbed attempt = null;
    for (Armed waiting : armed) {
      if (waiting.from <= now && now < waiting.to && waiting.task.equals(run.task().fullName())) {
        attempt = attempt == null ? new Disturbed(run) : attempt;
        waiting.hits += attempt.accept(waiting.fault, waiting.hits) ? 1 : 0;
      }
    }
    return attempt == null ? Attempt.UNDISTURBED : attempt;
  }

  /** The error, kill or hang that an attempt will get, and the fault that causes it. */
  private record Doom(Fault cause, boolean kill, int statement) {}

  /**
   * The faults of one attempt. It gets at most one error, kill or hang. Any other waits for the
   * next attempt.
   */
  private final class Disturbed implements Attempt {
    private final TaskRun run;
    private final String task;
    private final List<Fault.Interleave> interleaves = new ArrayList<>();
    private @Nullable Doom strike;
    private Fault.@Nullable Slow delay;
    private double factor = 1;
    private boolean changedData;

    Disturbed(TaskRun run) {
      this.run = run;
      this.task = run.task().fullName();
    }

    boolean accept(Fault fault, int earlierHits) {
      switch (fault) {
        case Fault.Strike next when strike == null && earlierHits < next.times() ->
            strike = new Doom(next, next.kill(), next.statement());
        case Fault.Hang hang when strike == null && earlierHits < hang.times() ->
            strike = new Doom(hang, true, hang.statement());
        case Fault.Flaky flaky -> {
          boolean unlucky =
              runContext.account().randomSource("flaky " + task).nextDouble() < flaky.rate();
          if (unlucky && strike == null) {
            strike = new Doom(flaky, false, flaky.statement());
          }
        }
        case Fault.Interleave early when earlierHits == 0 -> interleaves.add(early);
        case Fault.Slow slow when slow.takes() != null -> delay = slow;
        case Fault.Slow slow -> factor *= slow.factor();
        default -> {
          return false;
        }
      }
      return true;
    }

    @Override
    public void beforeChange(int number, Statement statement) {
      changedData = true;
      interleaves.stream()
          .filter(early -> early.statement() == number)
          .forEach(early -> interleave(early, statement));
      if (delay != null && delay.statement() == number) {
        note(delay, statement);
      }
      if (strike != null && strike.statement() == number) {
        fail(strike, "in place of statement " + number, statement);
      }
    }

    @Override
    public long duration(int change, long estimateMillis) {
      return delay != null && change == Math.max(1, delay.statement())
          ? requireNonNull(delay.takes()).toMillis()
          : Math.round(estimateMillis * factor);
    }

    @Override
    public void bodyEnded() {
      if (delay != null && !changedData) {
        runContext
            .clock()
            .sleepUntil(runContext.clock().now() + requireNonNull(delay.takes()).toMillis());
      }
      if (strike != null) {
        fail(strike, "at the end of the body", null);
      }
    }

    private void interleave(Fault.Interleave early, Statement statement) {
      long now = runContext.clock().now();
      if (feeders.stream().filter(Feeder::comeEarly).toList().isEmpty()) {
        runContext.warn(early, "This fault did nothing, since no feed had a batch left.");
      } else {
        note(early, statement);
        runContext.record(
            RunEvent.Kind.FAULT,
            now,
            now,
            early,
            task,
            "A batch came early, before statement " + early.statement());
        runContext.clock().sleepUntil(now);
      }
    }

    private void note(Fault fault, @Nullable Statement statement) {
      ScenarioFaults.this.note(fault, GraphRunId.of(run.graph()), statement);
    }

    private void fail(Doom struck, String where, @Nullable Statement statement) {
      note(struck.cause(), statement);
      strike = null;
      long now = runContext.clock().now();
      if (struck.cause() instanceof Fault.Hang) {
        try {
          runContext.clock().sleepUntil(Clock.NEVER);
        } finally {
          runContext.record(
              RunEvent.Kind.FAULT,
              now,
              runContext.clock().now(),
              struck.cause(),
              task,
              "Hang " + where + ", until the attempt is ended");
        }
      }
      String message =
          (struck.kill() ? "Killed by the scenario " : "Error injected by the scenario ") + where;
      runContext.record(RunEvent.Kind.FAULT, now, now, struck.cause(), task, message);
      SqlException error =
          (struck.kill() ? ErrorCode.TIMEOUT : ErrorCode.EXECUTION).error(message + ".");
      SqlException placed = statement == null ? error : error.at(statement.span());
      throw struck.kill() ? new Interruption(RunState.FAILED, placed) : placed;
    }
  }
}
