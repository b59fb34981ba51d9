package dev.freshet.scenario.run;

import dev.freshet.account.Account;
import dev.freshet.catalog.ObjectId;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.compare.UnloadedRows;
import dev.freshet.scenario.context.FaultHit;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.feed.Feeder;
import dev.freshet.scenario.judge.FinalState;
import dev.freshet.scenario.model.Fault;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.SequencedMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Plays a replay of a hunt, once its scenario is armed. It works out only what a hunt compares, and
 * can stop early.
 */
final class TrialPlay {
  /** What a replay does at each of its stops. */
  interface Watcher {
    Watcher NONE = _ -> false;

    /** Returns whether the replay has shown enough. */
    boolean isDone(Stop stop);
  }

  /** The replay, while it stands at a stop. */
  final class Stop {
    private final Simulation.Armed armed;
    private final long end;

    private Stop(Simulation.Armed armed, long end) {
      this.armed = armed;
      this.end = end;
    }

    long time() {
      return runContext.clock().now();
    }

    /** Where the fault on trial has hit so far. */
    List<FaultHit> hits() {
      return armed.faults().hits();
    }

    /** It costs a pass over the tables that changed. */
    OptionalLong digest(StateDigest digest) {
      return digest.of(runContext.account(), unloaded.byStage(), surroundings(armed), end);
    }

    long timers() {
      return runContext.clock().digestOfQueue();
    }

    /** Puts a later fault on trial, in place of the present one. */
    void tryInstead(Fault fault) {
      armed.faults().tryInstead(fault);
    }
  }

  private final RunContext runContext;
  private final UnloadedRows unloaded = new UnloadedRows();

  TrialPlay(RunContext runContext) {
    this.runContext = runContext;
    runContext.account().recorder().watchUnloads(unloaded::add);
  }

  TrialRun play(
      Simulation.Armed armed,
      long end,
      List<Long> stops,
      Watcher watcher,
      Supplier<FinalState> state) {
    Account account = runContext.account();
    ScenarioFaults faults = armed.faults();
    for (long stop : stops) {
      account.clock().runUntil(stop);
      if (watcher.isDone(new Stop(armed, end))) {
        return TrialRun.CUT_SHORT;
      }
    }
    account.clock().runUntil(end);
    account.windDown();
    runContext.recordProblems();
    List<RunEvent> limits = new ArrayList<>(runContext.events(RunEvent.Kind.UNSUPPORTED));
    limits.addAll(Totals.unsupported(account));
    List<CheckResult> checks = armed.checks().judge(account::streamStatuses, state);
    SequencedMap<ObjectId, TableContents> tables = TableContents.allOf(account);
    tables.putAll(unloaded.byStage());
    return new TrialRun(tables, faults.hits(), checks, Totals.ofTasks(account), limits);
  }

  private List<?> surroundings(Simulation.Armed armed) {
    return Stream.concat(
            armed.feeders().stream().map(Feeder::nextBatchAt),
            armed.checks().lagsKept(runContext.account()::streamStatuses).stream())
        .toList();
  }
}
