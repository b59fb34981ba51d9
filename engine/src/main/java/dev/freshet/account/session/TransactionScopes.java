package dev.freshet.account.session;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.storage.Storage;
import dev.freshet.storage.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session's explicit transactions. A procedure or an anonymous block may have one of its own. */
public final class TransactionScopes {
  private static final int MAX_DEPTH = 100;

  private final Storage storage;

  /**
   * One entry for each scope, the session's first; null where the scope has begun no transaction.
   */
  private final List<@Nullable Transaction> scopes = new ArrayList<>(2);

  private long taskRun;

  TransactionScopes(Storage storage) {
    this.storage = storage;
    scopes.add(null);
  }

  void attributeTo(long taskRunId) {
    taskRun = taskRunId;
  }

  /** The transaction that a statement would join now, or null if it would commit by itself. */
  public @Nullable Transaction current() {
    for (int i = scopes.size() - 1; i >= 0; i--) {
      if (scopes.get(i) != null) {
        return scopes.get(i);
      }
    }
    return null;
  }

  /**
   * The current transaction, which must not have been aborted, or else one for a single statement.
   */
  public Transaction forStatement() {
    Transaction open = current();
    if (open != null && !open.isOpen()) {
      throw aborted(open);
    }
    return open != null ? open : storage.begin(taskRun);
  }

  public void begin() {
    if (scopes.getLast() == null) {
      scopes.set(scopes.size() - 1, storage.begin(taskRun));
    }
  }

  public void commit() {
    Transaction own = takeOwn();
    if (own != null) {
      if (!own.isOpen()) {
        throw aborted(own);
      }
      own.commit();
    }
  }

  /** Leaves this scope's transaction, which CREATE TABLE AS SELECT has committed itself. */
  public void forgetCommitted() {
    takeOwn();
  }

  public void rollback() {
    Transaction own = takeOwn();
    if (own != null) {
      own.rollback();
    }
  }

  /** Fails if the current transaction is a caller's, which this scope may not end. */
  public void requireOwn() {
    if (scopes.getLast() == null && current() != null) {
      throw ErrorCode.TRANSACTION_SCOPE.error(
          "Modifying a transaction that has started at a different scope is not allowed.");
    }
  }

  /** Runs a procedure or an anonymous block, which must end any transaction that it begins. */
  public Result inScope(Supplier<Result> body) {
    if (scopes.size() > MAX_DEPTH) {
      throw SqlException.unsupported("calls nested more than " + MAX_DEPTH + " deep")
          .withHint("Check that the recursion ends.");
    }
    scopes.add(null);
    try {
      Result result = body.get();
      if (scopes.getLast() == null) {
        return result;
      }
    } catch (SqlException error) {
      if (scopes.getLast() == null || error.kind() == SqlException.Kind.UNSUPPORTED) {
        throw error;
      }
      SqlException replacement =
          unfinished().withHint("It was left open by this error: " + error.getMessage());
      throw error.span().map(replacement::at).orElse(replacement);
    } finally {
      Transaction left = scopes.removeLast();
      if (left != null) {
        left.rollback();
      }
    }
    throw unfinished().withHint("End it with COMMIT or ROLLBACK.");
  }

  public void rollbackAll() {
    for (int i = 0; i < scopes.size(); i++) {
      Transaction left = scopes.set(i, null);
      if (left != null) {
        left.rollback();
      }
    }
  }

  private @Nullable Transaction takeOwn() {
    requireOwn();
    return scopes.set(scopes.size() - 1, null);
  }

  public static SqlException unfinished() {
    return ErrorCode.UNFINISHED_SCOPED_TRANSACTION.error(
        "Stored procedure execution error: Scoped transaction started in stored procedure is"
            + " incomplete and it was rolled back.");
  }

  private static SqlException aborted(Transaction transaction) {
    return ErrorCode.CANCELLED
        .error(
            "Your transaction '"
                + transaction.id()
                + "' was aborted, and its changes were rolled back.")
        .withHint("End it with ROLLBACK.");
  }
}
