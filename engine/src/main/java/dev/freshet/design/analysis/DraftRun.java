package dev.freshet.design.analysis;

import dev.freshet.account.session.Session;
import dev.freshet.account.session.StatementInterceptor;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Analyzer;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/**
 * Runs SQL in a draft account, to see the statements that it builds. A statement that fails is
 * skipped, so that the later ones are seen too.
 */
public final class DraftRun implements StatementInterceptor {
  /** Passing over errors may keep a loop from ever ending. */
  private static final int MOST_STATEMENTS = 3000;

  private final DraftAccount draft;
  private final Listener listener;
  private final Deque<Command.Call> calls = new ArrayDeque<>();
  private int count;

  /** Hears of each statement that holds no others, just before it runs. */
  public interface Listener {
    /** The calls are those that lead to the statement, innermost first. */
    void starting(Statement statement, Session session, Deque<Command.Call> calls);
  }

  private DraftRun(DraftAccount draft, Listener listener) {
    this.draft = draft;
    this.listener = listener;
  }

  /** Returns whether the statement ran to its end. */
  public static boolean of(
      Statement statement, DraftAccount draft, Session session, Listener listener) {
    draft.account().intercept(new DraftRun(draft, listener));
    try {
      session.execute(statement);
      return true;
    } catch (SqlException _) {
      return false;
    } finally {
      draft.account().intercept(null);
    }
  }

  @Override
  public Result run(Statement statement, Session session, Supplier<Result> proceed) {
    if (draft.isDefining()) {
      return proceed.get();
    } else if (++count > MOST_STATEMENTS) {
      throw SqlException.unsupported("a draft of more than " + MOST_STATEMENTS + " statements");
    }
    boolean holdsOthers =
        statement instanceof Script || statement instanceof Command.ExecuteImmediate;
    if (!holdsOthers) {
      listener.starting(statement, session, calls);
    }
    if (statement instanceof Command.Call call) {
      calls.push(call);
    }
    try {
      return proceed.get();
    } catch (SqlException error) {
      if (count > MOST_STATEMENTS) {
        throw error;
      }
      return inPlaceOf(statement, session);
    } finally {
      if (statement instanceof Command.Call) {
        calls.pop();
      }
    }
  }

  private Result inPlaceOf(Statement failed, Session session) {
    if (failed instanceof Create.Table table && table.query() != null) {
      try {
        DraftAccount.createEmpty(table, Analyzer.of(table.query(), session), session);
      } catch (SqlException _) {
        // The table is there already.
      }
    }
    return Result.success();
  }
}
