package dev.freshet.query.run;

import dev.freshet.storage.Write;
import java.util.List;

/**
 * What a statement worked out. Nothing is changed until its writes are applied to a transaction.
 *
 * @param rowsHandled the real rows read and written, from which its duration is estimated
 * @param weight how many real rows each of those in its result stands for
 * @param effect what else it does once its time has passed, such as writing files
 */
public record StatementOutcome(
    Result result,
    List<Write> writes,
    long rowsAffected,
    long rowsHandled,
    int weight,
    Runnable effect) {
  public StatementOutcome(
      Result result, List<Write> writes, long rowsAffected, long rowsHandled, Runnable effect) {
    this(result, writes, rowsAffected, rowsHandled, 1, effect);
  }

  public StatementOutcome(Result result, List<Write> writes, long rowsAffected, long rowsHandled) {
    this(result, writes, rowsAffected, rowsHandled, () -> {});
  }
}
