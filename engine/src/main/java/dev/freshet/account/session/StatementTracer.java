package dev.freshet.account.session;

import dev.freshet.catalog.ChangeStream;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.RowTracer;
import dev.freshet.storage.Transaction;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A tracer that is also told which statement the rows pass through. */
public interface StatementTracer extends RowTracer {
  /**
   * A statement that is about to work out its rows.
   *
   * @param job absent unless a task or an alert runs it
   * @param streams those that it names
   */
  record Work(
      Statement statement,
      boolean changesData,
      @Nullable Job job,
      Transaction transaction,
      List<ChangeStream> streams) {}

  /** Runs the computation, in which no time passes. */
  StatementOutcome watch(Work work, Supplier<StatementOutcome> computation);
}
