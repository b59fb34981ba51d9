package dev.freshet.account.session;

import dev.freshet.account.history.Runner;
import dev.freshet.account.history.StatementRun;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.Position;
import org.jspecify.annotations.Nullable;

/** The task's attempt or the alert's check that a session serves. */
public interface Job {
  /** The compute that its statements run on. */
  WarehouseSize size();

  /** The task or the alert. */
  Runner runner();

  /** The id of the task run, or 0 for an alert. */
  default long taskRunId() {
    return 0;
  }

  default void beforeChange(Statement statement) {}

  default long duration(boolean changesData, long estimateMillis) {
    return estimateMillis;
  }

  default void statementEnded(StatementRun statement) {}

  /** A statement that a script built has succeeded, with names looked up from a context. */
  default void builtStatementRan(Statement statement, NameContext context) {}

  /** It has called a stand-in that does nothing, for what has this full name. */
  default void calledEmptyStandIn(String name) {}

  /** For the condition of an alert on new data, where its last check ended. */
  default @Nullable Position newRowsSince() {
    return null;
  }
}
