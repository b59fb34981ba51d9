package dev.freshet.scenario.feed;

/** Where a feed's batches go, and what they are made of. */
interface Outlet {
  /** Fails if the feed does not fit the account as it is now. */
  void requireFit();

  /** Writes the batch that was due at a time. */
  void write(long due);

  /** Lets nothing wait that was written, since a batch that comes early must show at once. */
  default void hurry() {}
}
