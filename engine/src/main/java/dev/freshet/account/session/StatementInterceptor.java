package dev.freshet.account.session;

import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Statement;
import java.util.function.Supplier;

/** Stands round every statement that an account runs, those inside blocks and procedures too. */
public interface StatementInterceptor {
  /** Gives the statement's result, which it gets from {@code proceed} or in some way of its own. */
  Result run(Statement statement, Session session, Supplier<Result> proceed);
}
