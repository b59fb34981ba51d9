package dev.freshet.account.cost;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.ComputePeriod;
import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.History;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.Service;
import dev.freshet.account.history.TaskRun;
import dev.freshet.sql.token.Identifiers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;

/** Prices an account's history. It is worked out when asked for, so that a tick pays nothing. */
public final class Metering {
  public static final long HOUR = Duration.ofHours(1).toMillis();
  public static final long DAY = Duration.ofDays(1).toMillis();

  /** Snowflake's name for cloud services that served no warehouse. */
  public static final String CLOUD_SERVICES_ONLY = "CLOUD_SERVICES_ONLY";

  private static final double GIGABYTE = 1L << 30;

  private final CostModel model;
  private final long until;
  private final SortedMap<Usage.Key, Usage> hours = new TreeMap<>(Usage.Key.ORDER);

  /** Up to when each classic client has been billed. */
  private final Map<String, Long> clients = new HashMap<>();

  /**
   * One service's use on one UTC day.
   *
   * @param adjustment what the allowance takes off its cloud services, as a negative number
   */
  public record Day(
      long start, Service service, double credits, double cloudCredits, double adjustment) {
    public double billed() {
      return credits + cloudCredits + adjustment;
    }
  }

  /** Meters what was used before a time. */
  public Metering(CostModel model, History history, List<ComputePeriod> compute, long until) {
    this.model = model;
    this.until = until;
    compute.forEach(this::addCompute);
    history.loads().forEach(this::addLoad);
    history.flushes().forEach(this::addFlush);
    var tests = new LongLongHashMap();
    forEachTest(history, (_, time) -> tests.addTo(hourOf(time), time < until ? 1 : 0));
    for (var hour : tests) {
      addTests(hour.key, hour.value);
    }
  }

  /** Visits each test of a WHEN, and each look of a dynamic table at its sources, with its time. */
  public static void forEachTest(History history, ObjLongConsumer<Runner> visitor) {
    for (TaskRun run : history.taskRuns()) {
      if (run.task().condition() != null) {
        visitor.accept(run.task(), run.scheduledAt());
      }
    }
    for (RefreshRun refresh : history.refreshes()) {
      if (refresh.trigger() == RefreshRun.Trigger.SCHEDULED
          && refresh.state() != RefreshRun.State.SKIPPED) {
        visitor.accept(refresh.table(), refresh.dataTimestamp());
      }
    }
  }

  /** In order of hour, service and name. */
  public List<Usage> hours() {
    return List.copyOf(hours.values());
  }

  /** In order of day and service. Only warehouses earn an allowance. */
  public List<Day> days() {
    SortedMap<Usage.Key, Usage> days = new TreeMap<>(Usage.Key.ORDER);
    hours.forEach((key, usage) ->
        days.merge(
            new Usage.Key(Math.floorDiv(key.hour(), DAY) * DAY, key.service(), ""),
            usage,
            Usage::plus));
    return days.entrySet().stream().map(day -> day(day.getKey(), day.getValue())).toList();
  }

  private Day day(Usage.Key key, Usage usage) {
    double allowance = usage.credits() * model.get(Rate.CLOUD_ALLOWANCE_PERCENT) / 100;
    return new Day(
        key.hour(),
        key.service(),
        usage.credits(),
        usage.cloudCredits(),
        -Math.min(usage.cloudCredits(), allowance));
  }

  public double billedCredits() {
    return days().stream().mapToDouble(Day::billed).sum();
  }

  private void addCompute(ComputePeriod period) {
    long end = Math.min(period.from() + period.billedMillis(), until);
    for (long hour = hourOf(period.from()); Math.max(hour, period.from()) < end; hour += HOUR) {
      var key = new Usage.Key(hour, period.service(), period.name());
      add(new Usage(key, period.creditsBetween(hour, Math.min(end, hour + HOUR)), 0, 0, 0, 0));
    }
  }

  private void addLoad(FileLoad load) {
    if (load.pipe() != null && load.loadedAt() < until) {
      long bytes = load.file().bytes();
      add(
          new Usage(
              new Usage.Key(hourOf(load.loadedAt()), Service.PIPE, load.pipe()),
              model.get(Rate.PIPE_GB_CREDITS) * bytes / GIGABYTE,
              0,
              bytes,
              load.file().size(),
              1));
    }
  }

  /** The classic kind pays for its client's time, and for X-Small compute to migrate the rows. */
  private void addFlush(ChannelFlush flush) {
    if (flush.time() >= until) {
      return;
    }
    ChannelFlush.Channel channel = flush.channel();
    ChannelFlush.Load load = flush.load();
    boolean classic = channel.sdk() == ChannelFlush.Sdk.CLASSIC;
    if (load.rows() > 0) {
      double credits =
          classic
              ? load.rows() / model.get(Rate.ROWS_PER_SECOND) * 1000 / HOUR
              : model.get(Rate.STREAMING_GB_CREDITS) * load.bytes() / GIGABYTE;
      add(
          new Usage(
              new Usage.Key(hourOf(flush.time()), Service.SNOWPIPE_STREAMING, channel.table()),
              credits,
              0,
              classic ? 0 : load.bytes(),
              classic ? load.bytes() : 0,
              classic ? load.rows() : 0));
    }
    long since = clients.getOrDefault(channel.client(), channel.openedAt());
    if (classic && flush.time() > since) {
      clients.put(channel.client(), flush.time());
      if (!flush.down()) {
        long millis = flush.time() - since;
        addCompute(
            new ComputePeriod(
                Identifiers.quote(channel.client()),
                Service.SNOWPIPE_STREAMING,
                since,
                flush.time(),
                millis,
                millis,
                model.get(Rate.CLIENT_HOUR_CREDITS)));
      }
    }
  }

  private void addTests(long hour, long count) {
    if (count > 0) {
      var key = new Usage.Key(hour, Service.WAREHOUSE_METERING, CLOUD_SERVICES_ONLY);
      add(new Usage(key, 0, count * model.get(Rate.CONDITION_CREDITS), 0, 0, 0));
    }
  }

  private void add(Usage usage) {
    hours.merge(usage.key(), usage, Usage::plus);
  }

  private static long hourOf(long time) {
    return Math.floorDiv(time, HOUR) * HOUR;
  }
}
