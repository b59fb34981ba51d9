package dev.freshet.account;

import dev.freshet.account.session.Session;

/** An account with one session in it. Closing it closes the account. */
public record ConnectedAccount(Account account, Session session) implements AutoCloseable {
  /** A new, empty account. */
  public static ConnectedAccount create() {
    Account account = Account.create();
    return new ConnectedAccount(account, account.connect());
  }

  @Override
  public void close() {
    account.close();
  }
}
