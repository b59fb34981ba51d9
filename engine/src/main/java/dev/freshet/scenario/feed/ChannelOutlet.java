package dev.freshet.scenario.feed;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.DirectTable;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.Recorder;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.value.VariantObject;
import dev.freshet.value.Variants;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A producer of messages, and the Snowpipe Streaming client that takes them to a table. */
final class ChannelOutlet implements Outlet {
  private static final List<String> METADATA =
      List.of("topic", "partition", "offset", "key", "CreateTime", "SnowflakeConnectorPushTime");

  private final FeedContext feedContext;
  private final FeedRoute.Channels route;
  private final Clock clock;
  private final MadeUpRecords records;
  private final List<ChannelPartition> partitions;
  private final VariantObject.Shapes shapes = new VariantObject.Shapes();
  private @Nullable MessageRows landing;
  private boolean flushPlanned;
  private int outages;
  private long reopenedAt;
  private long sent;

  private record Event(long time, @Nullable String key, @Nullable VariantObject content) {}

  ChannelOutlet(FeedContext feedContext, FeedRoute.Channels route) {
    List<Fault.Disconnect> faults = feedContext.faults().disconnects();
    boolean rereads = faults.stream().anyMatch(fault -> fault.resume() == Fault.Resume.REWIND);
    this.feedContext = feedContext;
    this.route = route;
    this.clock = feedContext.runContext().clock();
    this.records = new MadeUpRecords(feedContext, () -> MessageRows.template(feedContext));
    this.partitions =
        IntStream.range(0, route.count())
            .mapToObj(number -> new ChannelPartition(number, rereads))
            .toList();
    faults.forEach(this::schedule);
  }

  /**
   * Messages that were not flushed are lost when the client stops, but its source still has them.
   */
  private void schedule(Fault.Disconnect fault) {
    long from = feedContext.runContext().timeOf(fault.at());
    if (from < feedContext.runContext().settlesAt()) {
      clock.schedule(
          from,
          Phase.FEED,
          "",
          () -> {
            outages++;
            clock.schedule(
                feedContext.runContext().endOfWindow(fault.at(), fault.length()),
                Phase.FEED,
                "",
                () -> {
                  outages--;
                  reopenedAt = clock.now();
                  partitions.forEach(
                      partition -> partition.reopen(fault.resume(), from - fault.by().toMillis()));
                  planFlush();
                });
          });
    }
  }

  @Override
  public void requireFit() {
    landing();
    keyField();
  }

  private MessageRows landing() {
    if (landing == null || !landing.table().isCurrent()) {
      landing =
          MessageRows.of(
              feedContext.table(), records.names(), evolves(feedContext.table().table()));
    }
    return landing;
  }

  private boolean evolves(CatalogObject table) {
    return route.topic() != null
        && Boolean.parseBoolean(table.property(Setting.ENABLE_SCHEMA_EVOLUTION));
  }

  /** The connector adds a column for each new field, if the table allows that. */
  private void evolve(List<ChannelPartition> waiting) {
    CatalogObject table = landing().table().table();
    if (outages > 0 || !evolves(table)) {
      return;
    }
    TableDefinition grown = table.table();
    for (ChannelPartition partition : waiting) {
      for (ChannelPartition.Message message : partition.pending()) {
        if (message.content() != null && !partition.isHalted()) {
          grown = MessageRows.evolved(grown, message.content());
        }
      }
    }
    if (grown.slots() != table.table().slots()) {
      feedContext.session().catalog().redefine(table, grown);
      landing = null;
    }
  }

  /** The place of the field that chooses the partition, or -1. */
  private int keyField() {
    if (route.by() == null) {
      return -1;
    }
    String wanted = MadeUpRecords.spelled(route.by());
    List<String> names = records.names();
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).equalsIgnoreCase(wanted)) {
        return i;
      }
    }
    throw ErrorCode.INVALID_IDENTIFIER
        .error("The messages have no field " + wanted + ".")
        .withHint("They have " + String.join(", ", names) + ".");
  }

  @Override
  public void write(long due) {
    int keyField = keyField();
    BooleanSupplier malformed = feedContext.faults().malformedOf(due);
    var late = new DelayedRows<Event>(feedContext, due);
    for (List<@Nullable Object> row : records.next(feedContext.rowsOf(due))) {
      Object key = keyField < 0 ? null : row.get(keyField);
      var event =
          new Event(
              feedContext.session().statementTime(),
              key == null ? null : Variants.text(key, feedContext.session().zone()),
              malformed.getAsBoolean() ? null : records.object(row));
      if (late.lets(event)) {
        produce(event);
      }
    }
    late.deliverLater(events -> events.forEach(this::produce));
  }

  private void produce(Event event) {
    long choice = event.key() == null ? sent++ : event.key().hashCode();
    partitions
        .get(Math.floorMod(choice, partitions.size()))
        .append(event.time(), event.key(), event.content());
    planFlush();
  }

  /** Flushes come at a fixed interval, but none is scheduled while the client is idle. */
  private void planFlush() {
    if (!flushPlanned) {
      flushPlanned = true;
      long lag = route.lag().toMillis();
      long time =
          clock.now() + lag - (clock.now() - feedContext.runContext().timeOf(Duration.ZERO)) % lag;
      // The blank sorts the flush before a batch at the same instant, which waits for the next
      // flush.
      clock.start(
          time,
          Phase.FEED,
          " " + feedContext.order(),
          () -> {
            flushPlanned = false;
            hurry();
          });
    }
  }

  @Override
  public void hurry() {
    List<ChannelPartition> waiting =
        partitions.stream().filter(partition -> !partition.pending().isEmpty()).toList();
    if (!waiting.isEmpty()) {
      feedContext
          .runContext()
          .attempt(
              feedContext.feed(),
              () -> {
                evolve(waiting);
                MessageRows current = landing();
                List<Runnable> afterwards = new ArrayList<>();
                current
                    .table()
                    .write(
                        false,
                        batch ->
                            waiting.forEach(
                                partition -> afterwards.add(flush(partition, current, batch))));
                afterwards.forEach(Runnable::run);
              });
    }
  }

  /**
   * Returns the work to do once the rows are committed, since the offset token must commit with
   * them.
   */
  private Runnable flush(ChannelPartition partition, MessageRows current, DirectTable.Batch batch) {
    CatalogObject table = current.table().table();
    Recorder recorder = feedContext.runContext().account().recorder();
    partition.openOn(table.id(), () -> channel(partition, table));
    if (outages > 0 || partition.isHalted()) {
      return () -> recorder.flushed(partition.report(clock.now(), true, ChannelFlush.Load.NONE));
    }
    var flush = new ChannelFlusher(route, current, batch, message -> metadata(partition, message));
    int passed = flush.land(partition.pending());
    return () -> {
      partition.commit(passed);
      ChannelFlush report =
          partition.report(clock.now(), false, flush.load(feedContext.feed().volume().scale()));
      recorder.flushed(report);
      if (partition.isHalted()) {
        feedContext
            .runContext()
            .warn(
                feedContext.feed(),
                "A bad record stopped channel "
                    + report.channel().name()
                    + ". "
                    + report.load().error()
                    + (route.topic() == null
                        ? " With 'on_error: continue' it would go on."
                        : " With 'dead_letters' it would go on."));
      }
    };
  }

  private ChannelFlush.Channel channel(ChannelPartition partition, CatalogObject table) {
    String client =
        requireNonNullElse(route.topic(), table.name()).toUpperCase(Locale.ROOT)
            + (feedContext.twins() == 0 ? "" : "_" + (feedContext.twins() + 1));
    return new ChannelFlush.Channel(
        client + "_" + partition.number(),
        client,
        route.sdk(),
        table.id(),
        table.fullName(),
        partition.pending().getFirst().createdAt());
  }

  private @Nullable VariantObject metadata(
      ChannelPartition partition, ChannelPartition.Message message) {
    return route.topic() == null
        ? null
        : MadeUpRecords.object(
            METADATA,
            Arrays.asList(
                route.topic(),
                (long) partition.number(),
                message.offset(),
                message.key(),
                message.createdAt(),
                Math.max(message.createdAt(), reopenedAt)),
            shapes);
  }
}
