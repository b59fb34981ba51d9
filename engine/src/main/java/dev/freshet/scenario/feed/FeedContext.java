package dev.freshet.scenario.feed;

import dev.freshet.account.DirectTable;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.scenario.context.FeedRecording;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.Feed;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * What every kind of feed works with.
 *
 * @param target the full name of its table or its stage
 * @param twins how many earlier feeds have the same target
 */
record FeedContext(
    RunContext runContext,
    Feed feed,
    String order,
    List<String> target,
    long twins,
    Session session,
    FeedFaults faults) {
  static FeedContext of(RunContext runContext, int index) {
    List<Feed> feeds = runContext.scenario().feeds();
    Feed feed = feeds.get(index);
    List<String> target = runContext.fullName(feed.kindFed(), feed, "into", feed.into());
    // The random source is named after the target, so a new feed elsewhere does not change it.
    long twins =
        feeds.subList(0, index).stream().filter(other -> other.into().equals(feed.into())).count();
    String name = "feed " + target.getLast() + " " + twins;
    return new FeedContext(
        runContext,
        feed,
        RunContext.order(index),
        target,
        twins,
        runContext.connect(name),
        new FeedFaults(runContext, feed, name));
  }

  /** The table as it is now, with this feed's scale applied to its rows. */
  DirectTable table() {
    var table = new DirectTable(session, currentTarget());
    weigh(table.table());
    return table;
  }

  /** This feed's part of the recording, if the run has one. */
  Optional<FeedRecording.Track> track() {
    return runContext.recording().map(recording -> recording.trackOf(currentTarget(), twins));
  }

  /** The feed as its producer currently has it. It is empty once a migration has ended the feed. */
  Optional<Feed> currentFeed() {
    Optional<FeedRecording.Handover> handover = handover();
    return handover.isEmpty() ? Optional.of(feed) : handover.map(FeedRecording.Handover::next);
  }

  List<String> currentTarget() {
    return handover().map(FeedRecording.Handover::newTarget).orElse(target);
  }

  private Optional<FeedRecording.Handover> handover() {
    return runContext.recording().flatMap(recording -> recording.handoverOf(feed));
  }

  void weigh(CatalogObject fed) {
    session.storage().table(fed.id()).weighAtLeast(feed.volume().scale());
  }

  /** The size of a batch. With a rate, any fraction of a row carries over to the next batch. */
  long rowsOf(long due) {
    Duration since = Duration.ofMillis(due - runContext.timeOf(Duration.ZERO));
    return faults.rowsOf(
        due,
        feed.volume().rates().isEmpty()
            ? feed.rows()
            : rowsUpTo(since.plus(feed.every())) - rowsUpTo(since));
  }

  private long rowsUpTo(Duration time) {
    return Math.round(feed.volume().rowsBetween(feed.from(), time));
  }

  /**
   * The files that a path means, by name. None of them lies outside the workspace's data folder.
   */
  SortedMap<String, byte[]> dataFiles(String route, String key, String path) {
    try {
      return runContext.account().ingestion().localFiles().read(path);
    } catch (SqlException error) {
      throw runContext
          .nodeOf(feed)
          .require(route)
          .require(key)
          .error(error.getMessage(), error.hint().orElse(null));
    }
  }
}
