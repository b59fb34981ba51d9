package dev.freshet.scenario.model;

import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A failure that a scenario injects. If its {@code length} is absent, it lasts to the end of the
 * duration.
 */
public sealed interface Fault extends ScenarioPart {
  Duration at();

  /** A fault that affects one task. */
  sealed interface OfTask extends Fault {
    String task();
  }

  /** A fault that affects the feeds of one table or stage. */
  sealed interface OfFeed extends Fault {
    String feed();

    @Nullable Duration length();

    /** Whether this fault applies to that kind of feed. */
    default boolean canStrike(Feed target) {
      return switch (this) {
        case FeedOutage _, Late _ -> true;
        case Burst _ -> target.makesUpRows();
        case Malformed _ -> target.makesUpRows() && !(target.route() instanceof FeedRoute.Direct);
        case Disconnect stop ->
            target.route() instanceof FeedRoute.Channels client
                && (!stop.rebalance() || client.topic() != null);
      };
    }
  }

  /**
   * Makes the next attempts fail when they reach a certain statement that changes data.
   *
   * @param kill whether it ends the attempt as a timeout does, and not as an SQL error
   */
  record Strike(boolean kill, String task, Duration at, int times, int statement)
      implements OfTask {}

  /** Makes the next attempts wait before a statement that changes data, until they time out. */
  record Hang(String task, Duration at, int times, int statement) implements OfTask {}

  /**
   * Slows the attempts that start in a window: one statement {@code takes} so long, or all take
   * {@code factor} times as long.
   *
   * @param statement which one, or 0 if none is named, and then it is the first
   */
  record Slow(
      String task,
      Duration at,
      @Nullable Duration length,
      @Nullable Duration takes,
      double factor,
      int statement)
      implements OfTask {}

  /** Gives each attempt that starts in a window an error, with a chance of {@code rate}. */
  record Flaky(String task, Duration at, @Nullable Duration length, double rate, int statement)
      implements OfTask {}

  /** Suspends the task, and resumes it afterwards. */
  record Suspend(String task, Duration at, @Nullable Duration length) implements OfTask {}

  /** Makes each feed's next batch come early, just before a statement of the next attempt. */
  record Interleave(String task, Duration at, int statement) implements OfTask {}

  /** Drops the next runs of the task's graph, which then never start. */
  record Skip(String task, Duration at, int times) implements OfTask {}

  /** What can go wrong in the work that Snowflake does by itself. */
  enum Service {
    /** A dynamic table's next refresh fails. */
    REFRESH_ERROR,
    /** A dynamic table's next refresh replaces all its rows. */
    REBUILD,
    /** A pipe's next load fails, and is tried again later. */
    LOAD_ERROR;

    public ObjectKind victim() {
      return this == LOAD_ERROR ? ObjectKind.PIPE : ObjectKind.DYNAMIC_TABLE;
    }

    /** The key under which a scenario names the victim. */
    public String key() {
      return this == LOAD_ERROR ? "pipe" : "table";
    }
  }

  /** A fault that hits a dynamic table or a pipe once. */
  record OfService(Service kind, String object, Duration at) implements Fault {}

  /** Makes a warehouse refuse new work. */
  record WarehouseOutage(String warehouse, Duration at, @Nullable Duration length)
      implements Fault {}

  /** Holds back the batches of a window, which all come at its end. */
  record FeedOutage(String feed, Duration at, @Nullable Duration length) implements OfFeed {}

  /** Makes the batches of a window {@code factor} times as large. */
  record Burst(String feed, Duration at, @Nullable Duration length, int factor) implements OfFeed {}

  /**
   * Delays a share of the rows that are inserted during a window.
   *
   * @param duplicate whether they come on time as well
   */
  record Late(
      boolean duplicate,
      String feed,
      Duration at,
      @Nullable Duration length,
      double rate,
      Duration by)
      implements OfFeed {}

  /**
   * Corrupts a share of the messages, or of the lines in files, that are generated during a window.
   */
  record Malformed(String feed, Duration at, @Nullable Duration length, double rate)
      implements OfFeed {}

  /** Where a streaming client resumes after it has reopened its channels. */
  enum Resume {
    /** Just after the offset token, so that each message lands once. */
    TOKEN,
    /** Some time before it stopped, which gives duplicates. */
    REWIND,
    /** With the next message, which leaves a gap. */
    LATEST
  }

  /**
   * Closes a streaming client's channels for a while.
   *
   * @param rebalance whether Kafka moved its partitions; otherwise it crashed
   * @param by how far it rewinds, if it does
   */
  record Disconnect(
      boolean rebalance,
      String feed,
      Duration at,
      @Nullable Duration length,
      Resume resume,
      Duration by)
      implements OfFeed {
    public static final Duration USUAL_REWIND = Duration.ofMinutes(1);
    public static final Duration USUAL_REBALANCE = Duration.ofSeconds(10);
  }
}
