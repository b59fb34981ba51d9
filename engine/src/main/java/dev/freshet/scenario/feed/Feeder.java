package dev.freshet.scenario.feed;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.Definition;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Schedules one feed's batches on the clock. */
public final class Feeder {
  private static final long HOLD_MILLIS = 1000;

  private final RunContext runContext;
  private final Feed feed;
  private final FeedContext feedContext;
  private final Session session;
  private final Outlet outlet;
  private final long until;
  private long nextBatchAt;
  private long stampedBatch = Long.MIN_VALUE;
  private @Nullable Long stamp;

  public Feeder(RunContext runContext, int index) {
    this.runContext = runContext;
    this.feedContext = FeedContext.of(runContext, index);
    this.feed = feedContext.feed();
    this.session = feedContext.session();
    this.outlet =
        switch (feed.route()) {
          case FeedRoute.Direct _ -> new TableOutlet(feedContext);
          case FeedRoute.Replay replay -> new ReplayOutlet(feedContext, replay);
          case FeedRoute.Files files -> new FileOutlet(feedContext, files);
          case FeedRoute.Channels channels -> new ChannelOutlet(feedContext, channels);
        };
    this.until = runContext.endOfWindow(Duration.ZERO, feed.until());
    this.nextBatchAt = runContext.timeOf(feed.from());
  }

  public void start() {
    if (isIntoUnsimulatedTable()) {
      runContext.attempt(feed, outlet::requireFit);
      nextBatchAt = until;
      return;
    } else if (nextBatchAt >= until) {
      runContext.warnTooLate(feed);
    } else if (runContext.scenario().steps().stream()
        .noneMatch(step -> step.at().compareTo(feed.from()) < 0)) {
      requireFit();
    }
    scheduleBatch();
  }

  /** A table that Freshet cannot simulate has no rows to change. The run reports that instead. */
  private boolean isIntoUnsimulatedTable() {
    Catalog catalog = runContext.account().catalog();
    List<String> name = feedContext.target();
    return catalog.findInAccount(ObjectKind.DATABASE, name.getFirst()).stream()
        .flatMap(database -> catalog.find(database, ObjectKind.SCHEMA, name.get(1), 0).stream())
        .flatMap(schema -> catalog.find(schema, ObjectKind.TABLE, name.getLast(), 0).stream())
        .anyMatch(table ->
            table.kind() == ObjectKind.TABLE
                && table.definition() instanceof Definition.Unsupported);
  }

  /**
   * If a feed does not fit its table, and no step alters the table first, the scenario file is
   * wrong.
   */
  private void requireFit() {
    try {
      outlet.requireFit();
    } catch (SqlException error) {
      throw new InputException(runContext.locate(error, feed));
    }
  }

  private void scheduleBatch() {
    long due = nextBatchAt;
    if (due < until) {
      long arrival = feedContext.faults().arrivalOf(due);
      runContext
          .clock()
          .start(
              arrival,
              Phase.FEED,
              feedContext.order(),
              () -> {
                while (runContext
                    .recording()
                    .filter(recording -> recording.holdsBack(feed))
                    .isPresent()) {
                  runContext.clock().sleepUntil(runContext.clock().now() + HOLD_MILLIS);
                }
                if (due == nextBatchAt) {
                  writeNextBatch();
                }
                scheduleBatch();
              });
    }
  }

  /**
   * Writes the next batch now instead of when it is due. Returns whether there was a next batch.
   */
  public boolean comeEarly() {
    if (nextBatchAt >= until) {
      return false;
    }
    runContext
        .clock()
        .start(
            runContext.clock().now(),
            Phase.CONTINUE,
            "",
            () -> {
              writeNextBatch(runContext.clock().now());
              outlet.hurry();
            });
    return true;
  }

  public boolean hasBatchesLeft() {
    return nextBatchAt < until;
  }

  public long nextBatchAt() {
    return nextBatchAt;
  }

  /** Sets the time that the SQL of a certain batch sees, in place of the real one. */
  public void stamp(long due, @Nullable Long time) {
    stampedBatch = due;
    stamp = time;
  }

  /** Writes now all the batches that are due up to a time. */
  public void comeEarlyThrough(long lastDue) {
    runContext
        .clock()
        .start(
            runContext.clock().now(),
            Phase.CONTINUE,
            "",
            () -> {
              while (nextBatchAt <= lastDue && nextBatchAt < until) {

                writeNextBatch();
              }
              outlet.hurry();
            });
  }

  /**
   * A batch that is delayed, or brought forward along with a moved one, still sees the time at
   * which it was due.
   */
  private void writeNextBatch() {
    long now = runContext.clock().now();
    writeNextBatch(
        nextBatchAt == stampedBatch
            ? requireNonNullElse(stamp, Math.min(now, nextBatchAt))
            : nextBatchAt);
  }

  private void writeNextBatch(long madeAt) {
    long due = nextBatchAt;
    nextBatchAt += feed.every().toMillis();
    session.fixTime(madeAt);
    if (feedContext.currentFeed().isPresent()) {
      runContext.attempt(feed, () -> outlet.write(due));
    }
    session.fixTime(null);
  }
}
