package dev.freshet.account.history;

import dev.freshet.catalog.ObjectState;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Counter;
import java.util.List;

/**
 * Hears of all that becomes permanent in an account, as it happens. Temporary objects are left out.
 */
public interface Journal {
  Journal NONE = new Journal() {};

  default void objectChanged(long time, ObjectState state) {}

  default void committed(long tableId, Commit commit) {}

  default void streamChanged(StreamSample sample) {}

  /** Comes for each value that a sequence gives, so a store keeps only the last of an instant. */
  default void counterMoved(long time, Counter counter, long next) {}

  /**
   * Comes when the graph attempt ends, since only then is it known if a failure suspends the root.
   */
  default void taskRan(TaskRun run, List<StatementRun> statements) {}

  /** Comes once for statements of a task that differ only in their constants. */
  default void statementBuilt(BuiltStatement statement) {}

  default void graphRan(GraphRun run) {}

  default void alertRan(AlertRun run) {}

  default void fileLoaded(FileLoad load) {}

  default void refreshed(RefreshRun refresh) {}

  default void flushed(ChannelFlush flush) {}

  default void notified(Notification notification) {}

  /** Comes when the period ends, or when the account winds down. */
  default void computeUsed(ComputePeriod period) {}
}
