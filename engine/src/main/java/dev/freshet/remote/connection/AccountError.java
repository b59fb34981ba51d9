package dev.freshet.remote.connection;

import java.sql.SQLException;
import java.util.Set;

/** A statement that the user's account refused, or that never got its answer. */
public final class AccountError extends Exception {
  /** Of the driver's own errors, all numbered from here on, none tells what the account did. */
  private static final int FIRST_OF_DRIVER = 200_000;

  private static final int AFTER_DRIVER = 300_000;
  private static final Set<Integer> SESSION_GONE = Set.of(390_104, 390_111, 390_112, 390_114);

  private final boolean unanswered;

  AccountError(SQLException cause) {
    super(String.valueOf(cause.getMessage()).strip().replaceAll("\\s*\n\\s*", " "), cause);
    int code = cause.getErrorCode();
    unanswered =
        (code >= FIRST_OF_DRIVER && code < AFTER_DRIVER)
            || SESSION_GONE.contains(code)
            || String.valueOf(cause.getSQLState()).startsWith("08");
  }

  /** Whether the connection was lost, so that the statement may have run or not. */
  public boolean isUnanswered() {
    return unanswered;
  }
}
