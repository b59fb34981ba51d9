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
 * @param twins how many feeds before it have that target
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
    // Named by its target, so that adding a feed to another changes nothing here.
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

  /** The table as it is now, with the weight that this feed gives its rows. */
  DirectTable table() {
    var table = new DirectTable(session, currentTarget());
    weigh(table.table());
    return table;
  }

  /** This feed's part of the tape, in a run that has one. */
  Optional<FeedRecording.Track> track() {
    return runContext.recording().map(recording -> recording.trackOf(currentTarget(), twins));
  }

  /** The feed as its producer has it now, which is empty once a migration has ended it. */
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

  /** The size of a batch. What a rate leaves over goes into the next one. */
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
