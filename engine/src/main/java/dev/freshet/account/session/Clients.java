package dev.freshet.account.session;

/** The sessions that a server holds for its clients, as SQL can act on them. */
public interface Clients {
  Clients NONE = new Clients() {};

  /** Cancels a statement, and says whether it was running. */
  default boolean cancel(String queryId) {
    return false;
  }

  /** Cancels a session's statements, except the one that asks, and says how many there were. */
  default int cancelAll(long session) {
    return 0;
  }

  /** Ends a session, and says whether there was one. */
  default boolean abort(long session) {
    return false;
  }
}
