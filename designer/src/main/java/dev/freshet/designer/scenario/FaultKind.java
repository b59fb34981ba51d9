package dev.freshet.designer.scenario;

import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;

/** The faults that one click adds, with values that make them plain to see. */
enum FaultKind {
  ERROR(ObjectKind.TASK, "Make it fail", "Error"),
  KILL(ObjectKind.TASK, "Kill it", "Kill"),
  HANG(ObjectKind.TASK, "Make it hang", "Hang until timeout"),
  FLAKY(ObjectKind.TASK, "Make it fail at random", "Random errors"),
  SLOW(ObjectKind.TASK, "Slow it down", "Slow down"),
  SUSPEND(ObjectKind.TASK, "Suspend it", "Suspension"),
  WAREHOUSE_OUTAGE(ObjectKind.WAREHOUSE, "Take its warehouse down", "Warehouse outage"),
  FEED_OUTAGE(ObjectKind.TABLE, "Stall the feed", "Feed outage"),
  BURST(ObjectKind.TABLE, "Send a burst", "Burst"),
  LATE(ObjectKind.TABLE, "Delay some rows", "Late rows"),
  DUPLICATE(ObjectKind.TABLE, "Send some rows twice", "Duplicate rows"),
  MALFORMED(ObjectKind.TABLE, "Spoil some records", "Malformed records"),
  CRASH(ObjectKind.TABLE, "Crash the client", "Client crash"),
  CRASH_AND_REWIND(ObjectKind.TABLE, "Crash the client, and rewind it", "Crash with duplicates"),
  CRASH_AND_SKIP(ObjectKind.TABLE, "Crash the client, and skip ahead", "Crash with a gap"),
  REBALANCE(ObjectKind.TABLE, "Rebalance the partitions", "Rebalance");

  private static final Duration SLOW_STATEMENT = Duration.ofSeconds(150);
  private static final double RATE = 0.2;
  private static final int BURST_FACTOR = 10;
  private static final int WINDOWS_IN_A_RUN = 6;

  /** The kind of object that it targets. A feed is identified by its table or its stage. */
  final ObjectKind victim;

  final String invitation;
  final String noun;

  FaultKind(ObjectKind victim, String invitation, String noun) {
    this.victim = victim;
    this.invitation = invitation;
    this.noun = noun;
  }

  Fault of(String name, Duration at, Scenario scenario) {
    Duration window =
        Duration.ofMinutes(Math.max(1, scenario.duration().toMinutes() / WINDOWS_IN_A_RUN));
    return switch (this) {
      case ERROR, KILL -> new Fault.Strike(this == KILL, name, at, 1, 1);
      case HANG -> new Fault.Hang(name, at, 1, 1);
      case FLAKY -> new Fault.Flaky(name, at, null, RATE, 1);
      case SLOW -> new Fault.Slow(name, at, window, SLOW_STATEMENT, 1, 0);
      case SUSPEND -> new Fault.Suspend(name, at, window);
      case WAREHOUSE_OUTAGE -> new Fault.WarehouseOutage(name, at, window);
      case FEED_OUTAGE -> new Fault.FeedOutage(name, at, window);
      case BURST -> new Fault.Burst(name, at, window, BURST_FACTOR);
      case LATE, DUPLICATE -> new Fault.Late(this == DUPLICATE, name, at, window, RATE, window);
      case MALFORMED -> new Fault.Malformed(name, at, window, RATE);
      case CRASH -> crash(name, at, window, Fault.Resume.TOKEN);
      case CRASH_AND_REWIND -> crash(name, at, window, Fault.Resume.REWIND);
      case CRASH_AND_SKIP -> crash(name, at, window, Fault.Resume.LATEST);
      case REBALANCE ->
          new Fault.Disconnect(
              true,
              name,
              at,
              Fault.Disconnect.USUAL_REBALANCE,
              Fault.Resume.TOKEN,
              Fault.Disconnect.USUAL_REWIND);
    };
  }

  private static Fault crash(String name, Duration at, Duration window, Fault.Resume resume) {
    return new Fault.Disconnect(false, name, at, window, resume, Fault.Disconnect.USUAL_REWIND);
  }
}
