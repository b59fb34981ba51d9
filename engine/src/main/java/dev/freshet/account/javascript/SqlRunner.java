package dev.freshet.account.javascript;

import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the statements of a procedure. */
@FunctionalInterface
public interface SqlRunner {
  /**
   * A statement that has succeeded.
   *
   * @param rowsAffected present for DML
   */
  record Executed(long number, Result result, @Nullable Long rowsAffected) {}

  /** Runs a statement, with values for its {@code ?} and {@code :1}. */
  Executed run(Statement statement, List<TypedValue> binds);
}
