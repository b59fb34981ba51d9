package dev.freshet.account.history;

import org.jspecify.annotations.Nullable;

/**
 * A Snowpipe Streaming channel at a moment when its client flushed, or would have.
 *
 * @param produced how many offsets its source has given out, in simulated rows
 * @param token the last offset that was committed to this table
 * @param down whether the client was not running, or had given up on this channel
 */
public record ChannelFlush(
    long time, Channel channel, long produced, @Nullable Long token, boolean down, Load load) {
  /** Whether a bad record has stopped the channel, short of what its source has given out. */
  public boolean halts() {
    return load.error() != null && (token == null || token < produced - 1);
  }

  /** The two kinds of client, which differ in their lag and in their price. */
  public enum Sdk {
    CLASSIC,
    HIGH_PERFORMANCE
  }

  /**
   * One way into a table. A table that replaces another has channels of its own.
   *
   * @param table its full name
   */
  public record Channel(
      String name, String client, Sdk sdk, long tableId, String table, long openedAt) {}

  /**
   * What was flushed. Counts are of real rows: they are multiplied by the feed's scale.
   *
   * @param bytes of the values, uncompressed and without their keys
   * @param oldest when the earliest of the rows was produced
   * @param error why the last of the rejected rows was
   */
  public record Load(
      long rows, long bytes, @Nullable Long oldest, long rejected, @Nullable String error) {
    public static final Load NONE = new Load(0, 0, null, 0, null);
  }
}
