package dev.freshet.scenario.model;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Batches of changes to a table, or of files for a stage.
 *
 * @param until absent for the scenario's duration
 * @param key the column that inserts count up
 * @param columns SQL for the values of some columns
 */
public record Feed(
    String into,
    Duration every,
    int rows,
    Duration from,
    @Nullable Duration until,
    @Nullable String key,
    Mix mix,
    SequencedMap<String, String> columns,
    Volume volume,
    FeedRoute route)
    implements ScenarioPart {
  public static final Duration DEFAULT_EVERY = Duration.ofMinutes(1);
  public static final int DEFAULT_ROWS = 10;

  /** A generated scenario does not use up the keys that have more digits than this. */
  private static final int NARROW_KEY = 3;

  /** The shares of each kind of change, in any unit. */
  public record Mix(double insert, double update, double delete) {
    public static final Mix INSERTS = new Mix(1, 0, 0);
  }

  /** One that writes straight to a table. */
  public Feed(
      String into,
      Duration every,
      int rows,
      Duration from,
      @Nullable Duration until,
      @Nullable String key,
      Mix mix,
      SequencedMap<String, String> columns) {
    this(into, every, rows, from, until, key, mix, columns, Volume.PLAIN, FeedRoute.DIRECT);
  }

  /** What {@code into} names. */
  public ObjectKind kindFed() {
    return route instanceof FeedRoute.Files ? ObjectKind.STAGE : ObjectKind.TABLE;
  }

  /** Whether it generates its rows, as opposed to reading files of the workspace. */
  public boolean makesUpRows() {
    return !(route instanceof FeedRoute.Replay)
        && !(route instanceof FeedRoute.Files files && files.copy() != null);
  }

  /** When its last batch is due, in milliseconds from the start, or -1 if it has none. */
  public long lastBatch(Duration duration) {
    long end = Math.min(requireNonNullElse(until, duration).toMillis(), duration.toMillis());
    long first = from.toMillis();
    return end <= first ? -1 : first + (end - 1 - first) / every.toMillis() * every.toMillis();
  }

  /** With batches of one size, in place of any rate. */
  public Feed withRows(int size) {
    return new Feed(
        into, every, size, from, until, key, mix, columns, volume.withRates(Map.of()), route);
  }

  /** This feed, stopped before its key has more digits than there is room for. */
  public Feed withKeysOf(int digits) {
    if (key == null || digits < 1 || digits > NARROW_KEY) {
      return this;
    }
    int keys = Math.powExact(10, digits) - 1;
    int size = Math.min(rows, keys);
    Duration end = from.plus(every.multipliedBy(keys / size));
    return new Feed(into, every, size, from, end, key, mix, columns, volume, route);
  }

  public Feed withRates(Map<Duration, Double> rates) {
    return new Feed(
        into, every, DEFAULT_ROWS, from, until, key, mix, columns, volume.withRates(rates), route);
  }

  /** This feed with another route. It keeps the settings that apply to that route. */
  public Feed through(FeedRoute other) {
    var kept = new Feed(into, every, rows, from, until, key, Mix.INSERTS, columns, volume, other);
    return kept.makesUpRows()
        ? kept
        : new Feed(
            into,
            every,
            DEFAULT_ROWS,
            from,
            until,
            null,
            Mix.INSERTS,
            new LinkedHashMap<>(),
            volume.withRates(Map.of()),
            other);
  }
}
