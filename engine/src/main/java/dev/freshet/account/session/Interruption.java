package dev.freshet.account.session;

import dev.freshet.account.history.RunState;
import dev.freshet.diagnostic.SqlException;

/**
 * Ends an attempt from outside, as a timeout does: no handler runs, and its transactions roll back.
 */
public final class Interruption extends RuntimeException {
  private final RunState state;
  private final SqlException reason;

  public Interruption(RunState state, SqlException reason) {
    super(reason.getMessage(), null, false, false);
    this.state = state;
    this.reason = reason;
  }

  public RunState state() {
    return state;
  }

  public SqlException reason() {
    return reason;
  }
}
