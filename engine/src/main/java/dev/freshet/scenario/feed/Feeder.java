package dev.freshet.scenario.feed;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.session.Session;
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

/** Keeps the time of one feed's batches. */
public final class Feeder {
  private static final long HOLD_MILLIS = 1000;

  private final RunContext stage;
  private final Feed feed;
  private final FeedContext supply;
  private final Session session;
  private final Outlet outlet;
  private final long until;
  private long nextBatchAt;
  private long stampedBatch = Long.MIN_VALUE;
  private @Nullable Long stamp;

  public Feeder(RunContext stage, int index) {
    this.stage = stage;
    this.supply = FeedContext.of(stage, index);
    this.feed = supply.feed();
    this.session = supply.session();
    this.outlet =
        switch (feed.route()) {
          case FeedRoute.Direct _ -> new TableOutlet(supply);
          case FeedRoute.Replay replay -> new ReplayOutlet(supply, replay);
          case FeedRoute.Files files -> new FileOutlet(supply, files);
          case FeedRoute.Channels channels -> new ChannelOutlet(supply, channels);
        };
    this.until = stage.endOfWindow(Duration.ZERO, feed.until());
    this.nextBatchAt = stage.timeOf(feed.from());
  }

  public void start() {
    if (isIntoUnsimulatedTable()) {
      stage.attempt(feed, outlet::requireFit);
      nextBatchAt = until;
      return;
    } else if (nextBatchAt >= until) {
      stage.warnTooLate(feed);
    } else if (stage.scenario().steps().stream()
        .noneMatch(step -> step.at().compareTo(feed.from()) < 0)) {
      requireFit();
    }
    scheduleBatch();
  }

  /** The run tells of such a table, which has no rows to change. */
  private boolean isIntoUnsimulatedTable() {
    return stage.account().catalog().live(ObjectKind.TABLE).stream()
        .filter(table -> table.definition() instanceof Definition.Unsupported)
        .map(table -> List.of(table.parent().parent().name(), table.parent().name(), table.name()))
        .anyMatch(supply.target()::equals);
  }

  /**
   * With no step to alter the table first, a feed that does not fit it is a mistake in the file.
   */
  private void requireFit() {
    try {
      outlet.requireFit();
    } catch (SqlException error) {
      throw new InputException(stage.locate(error, feed));
    }
  }

  private void scheduleBatch() {
    long due = nextBatchAt;
    if (due < until) {
      long arrival = supply.faults().arrivalOf(due);
      stage
          .clock()
          .start(
              arrival,
              Phase.FEED,
              supply.order(),
              () -> {
                while (stage.tape().filter(tape -> tape.holdsBack(feed)).isPresent()) {
                  stage.clock().sleepUntil(stage.clock().now() + HOLD_MILLIS);
                }
                if (due == nextBatchAt) {
                  writeNextBatch();
                }
                scheduleBatch();
              });
    }
  }

  /** Writes the next batch now, in place of later. Returns whether there was one. */
  public boolean comeEarly() {
    if (nextBatchAt >= until) {
      return false;
    }
    stage
        .clock()
        .start(
            stage.clock().now(),
            Phase.CONTINUE,
            "",
            () -> {
              writeNextBatch(stage.clock().now());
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

  /** Makes the SQL of the batch that is due at a time see another, or else the true one. */
  public void stamp(long due, @Nullable Long time) {
    stampedBatch = due;
    stamp = time;
  }

  /** Writes now the batches that are due up to a time. */
  public void comeEarlyThrough(long lastDue) {
    stage
        .clock()
        .start(
            stage.clock().now(),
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
   * A batch that is held back, or brought forward with a moved one, bears the time at which it was
   * due.
   */
  private void writeNextBatch() {
    long now = stage.clock().now();
    writeNextBatch(
        nextBatchAt == stampedBatch
            ? requireNonNullElse(stamp, Math.min(now, nextBatchAt))
            : nextBatchAt);
  }

  private void writeNextBatch(long madeAt) {
    long due = nextBatchAt;
    nextBatchAt += feed.every().toMillis();
    session.fixTime(madeAt);
    if (supply.currentFeed().isPresent()) {
      stage.attempt(feed, () -> outlet.write(due));
    }
    session.fixTime(null);
  }
}
