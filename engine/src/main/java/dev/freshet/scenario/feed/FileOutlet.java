package dev.freshet.scenario.feed;

import dev.freshet.account.DirectTable;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.datafile.Compression;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Drops a file on a stage for each batch. */
final class FileOutlet implements Outlet {
  private final FeedContext feedContext;
  private final FeedRoute.Files files;
  private final MadeUpRecords records;
  private final SortedMap<String, byte[]> toCopy;
  private long dropped;

  private record File(String path, byte[] content) {}

  FileOutlet(FeedContext feedContext, FeedRoute.Files files) {
    this.feedContext = feedContext;
    this.files = files;
    this.records = new MadeUpRecords(feedContext, this::template);
    this.toCopy =
        files.copy() == null
            ? new TreeMap<>()
            : feedContext.dataFiles("files", "copy", files.copy());
  }

  private List<MadeUpRecords.Field> template() {
    String like =
        feedContext.currentFeed().map(Feed::route).orElse(files) instanceof FeedRoute.Files now
            ? now.like()
            : null;
    return like == null
        ? List.of()
        : MadeUpRecords.fieldsOf(
            new DirectTable(
                feedContext.session(),
                RunContext.resolve(feedContext.runContext().design(), ObjectKind.TABLE, like)),
            _ -> true,
            feedContext);
  }

  @Override
  public void requireFit() {
    records.names();
  }

  @Override
  public void write(long due) {
    (files.copy() == null ? madeUp(due) : copied(due))
        .ifPresent(file -> {
          var late = new DelayedRows<File>(feedContext, due);
          if (late.lets(file)) {
            drop(file);
          }
          late.deliverLater(others -> others.forEach(this::drop));
        });
  }

  private void drop(File file) {
    CatalogObject target =
        feedContext.session().names().get(ObjectKind.STAGE, feedContext.currentTarget());
    Compression packing =
        Compression.detected(file.path(), file.content()) == Compression.NONE
                || files.copy() == null
            ? Compression.ofFileName(file.path())
            : Compression.NONE;
    feedContext.weigh(target);
    feedContext
        .runContext()
        .account()
        .ingestion()
        .dropFile(target, file.path(), packing.pack(file.content()));
  }

  private Optional<File> copied(long due) {
    return Optional.ofNullable(toCopy.pollFirstEntry())
        .map(next -> new File(nextPath(due).replace("{name}", next.getKey()), next.getValue()));
  }

  private Optional<File> madeUp(long due) {
    long count = feedContext.rowsOf(due);
    return count == 0
        ? Optional.empty()
        : Optional.of(
            new File(
                nextPath(due),
                new MadeUpFile(
                        files,
                        records,
                        feedContext.faults().malformedOf(due),
                        feedContext.session().zone())
                    .bytes(count)));
  }

  /** Two feeds that name their files alike never give the same number. */
  private String nextPath(long due) {
    boolean sharesName =
        feedContext.runContext().scenario().feeds().stream()
            .takeWhile(other -> other != feedContext.feed())
            .anyMatch(other ->
                other.into().equals(feedContext.feed().into())
                    && other.route() instanceof FeedRoute.Files theirs
                    && theirs.name().equals(files.name()));
    return FeedRoute.Files.path(
        files.name(),
        (sharesName ? feedContext.twins() + "-" : "")
            + String.format(Locale.ROOT, "%06d", ++dropped),
        LocalDateTime.ofInstant(Instant.ofEpochMilli(due), feedContext.session().zone()));
  }
}
