package dev.freshet.account.session;

import dev.freshet.account.history.Failure;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.CancelledStatement;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.HeapGuard;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Prepared;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs any statement in a session, at the top level or inside a block. */
public final class StatementRunner {
  private static final int DEEPEST = 500;

  private final Session session;
  private int depth;
  private List<Result> piped = List.of();

  StatementRunner(Session session) {
    this.session = session;
  }

  public Result run(Statement statement) {
    var running = new RunningStatement(session, statement, depth == 0);
    depth++;
    try {
      Result result = attempt(statement, running);
      running.end(result, null);
      return result;
    } catch (SqlException error) {
      running.end(null, Failure.of(error));
      throw error;
    } catch (Interruption interruption) {
      running.end(
          null, Failure.of(ErrorCode.CANCELLED.error(String.valueOf(interruption.getMessage()))));
      throw interruption;
    } finally {
      depth--;
      Transaction open = session.transactions().current();
      if (depth == 0 && open != null) {
        open.idleFrom(session.clock().now());
      }
    }
  }

  /** The result of a statement before {@code ->>}: $1 is the nearest. Null if there is none. */
  public @Nullable Result piped(int distance) {
    return distance < 1 || distance > piped.size() ? null : piped.get(piped.size() - distance);
  }

  private Result attempt(Statement statement, RunningStatement running) {
    Transaction open = session.transactions().current();
    if (open != null) {
      open.busyWith(running.number());
    }
    try {
      Job job = session.job();
      if (job != null && running.changesData()) {
        job.beforeChange(statement);
      }
      Result result = withinLimits(statement, running);
      running.spend(0);
      return result;
    } catch (SqlException error) {
      running.spend(0);
      if (open != null && session.isEnabled(Setting.TRANSACTION_ABORT_ON_ERROR)) {
        open.rollback();
      }
      throw error.at(statement.span());
    }
  }

  private Result withinLimits(Statement statement, RunningStatement running) {
    if (depth > DEEPEST) {
      throw SqlException.unsupported(
          "statements that run each other more than " + DEEPEST + " deep");
    }
    try {
      StatementInterceptor interceptor = session.account().interceptor();
      return interceptor == null
          ? dispatch(statement, running)
          : interceptor.run(statement, session, () -> dispatch(statement, running));
    } catch (StackOverflowError _) {
      throw SqlException.unsupported("a statement that is nested this deeply")
          .withHint("Split it, and keep the results of its parts in tables.");
    } catch (OutOfMemoryError error) {
      throw HeapGuard.refusal("This statement", statement.span().firstLine(), error);
    } catch (CancellationException cancelled) {
      throw cancelled instanceof CancelledStatement
          ? cancelled
          : new CancelledStatement(statement.span());
    }
  }

  private Result dispatch(Statement statement, RunningStatement running) {
    return switch (statement) {
      case Query query ->
          data(
              session
                  .account()
                  .statements()
                  .plan(query, session, () -> Prepared.query(query, session)),
              running);
      case Dml dml -> dml(dml, running);
      case Create create -> session.account().dispatcher().create(create, session, running);
      case Ddl ddl -> session.account().dispatcher().run(ddl, session);
      case Command command -> session.account().dispatcher().run(command, session);
      case Script.Block block -> session.account().dispatcher().run(block, session);
      case Script script ->
          throw ErrorCode.SYNTAX.at(
              script.span(), "This statement can stand only inside a BEGIN ... END block.");
      case Statement.Unreadable unreadable -> throw syntaxError(unreadable);
      case Statement.Unsupported unsupported -> skip(unsupported);
    };
  }

  public static SqlException syntaxError(Statement.Unreadable unreadable) {
    Diagnostic problem = unreadable.problem();
    return ErrorCode.SYNTAX.at(problem.span(), problem.message()).withHint(problem.hint());
  }

  private Result dml(Dml dml, RunningStatement running) {
    Prepared plan =
        session.account().statements().plan(dml, session, () -> Prepared.dml(dml, session));
    if (session.transactions().current() == null && !session.isEnabled(Setting.AUTOCOMMIT)) {
      session.transactions().begin();
    }
    return data(plan, running);
  }

  private Result data(Prepared plan, RunningStatement running) {
    Transaction transaction = session.transactions().forStatement();
    boolean autocommit = transaction != session.transactions().current();
    try {
      StatementOutcome outcome = running.perform(plan, transaction);
      for (Write write : outcome.writes()) {
        transaction.apply(write);
      }
      outcome.effect().run();
      if (running.changesData()) {
        for (ChangeStream stream : plan.streams()) {
          transaction.consume(stream.data());
        }
      }
      if (autocommit) {
        transaction.commit();
      }
      return outcome.result();
    } finally {
      if (autocommit) {
        transaction.rollback();
      }
    }
  }

  public Result pipe(Command.Pipe pipe) {
    List<Result> outer = piped;
    List<Result> results = new ArrayList<>();
    piped = results;
    try {
      pipe.statements().forEach(stage -> results.add(run(stage)));
      return results.getLast();
    } finally {
      piped = outer;
    }
  }

  private Result skip(Statement.Unsupported statement) {
    if (!statement.harmless()) {
      throw SqlException.unsupported(statement.feature());
    }
    return Result.status(
        "Skipped " + statement.feature() + ", which changes nothing in a simulation.");
  }
}
