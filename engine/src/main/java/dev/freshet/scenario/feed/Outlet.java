package dev.freshet.scenario.feed;

/**
 * The destination of a feed: a table, a stage or a streaming channel. It generates each batch and
 * delivers it.
 */
interface Outlet {
  /** Fails if the feed does not fit the account as it is now. */
  void requireFit();

  /** Writes the batch that was due at a time. */
  void write(long due);

  /**
   * Delivers at once whatever has been written, since a batch that comes early must be visible
   * immediately.
   */
  default void hurry() {}
}
