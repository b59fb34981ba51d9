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
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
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
    return run(statement, running -> dispatch(statement, running));
  }

  /** Runs DML for each set of bound values, as one statement with one count of rows. */
  public Result runBatch(Dml dml, List<? extends VisibleVariables> values) {
    return run(dml, running -> batch(dml, values, running));
  }

  private Result run(Statement statement, Function<RunningStatement, Result> work) {
    var running = new RunningStatement(session, statement, depth == 0);
    depth++;
    try {
      Result result = attempt(statement, running, work);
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

  private Result attempt(
      Statement statement, RunningStatement running, Function<RunningStatement, Result> work) {
    Transaction open = session.transactions().current();
    if (open != null) {
      open.busyWith(running.number());
    }
    try {
      Job job = session.job();
      if (job != null && running.changesData()) {
        job.beforeChange(statement);
      }
      Result result = withinLimits(statement, () -> work.apply(running));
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

  private Result withinLimits(Statement statement, Supplier<Result> work) {
    if (depth > DEEPEST) {
      throw SqlException.unsupported(
          "statements that run each other more than " + DEEPEST + " deep");
    }
    try {
      StatementInterceptor interceptor = session.account().interceptor();
      return interceptor == null ? work.get() : interceptor.run(statement, session, work);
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
    Prepared plan = plan(dml);
    beginUnlessAutocommit();
    return data(plan, running);
  }

  private Prepared plan(Dml dml) {
    return session.account().statements().plan(dml, session, () -> Prepared.dml(dml, session));
  }

  private void beginUnlessAutocommit() {
    if (session.transactions().current() == null && !session.isEnabled(Setting.AUTOCOMMIT)) {
      session.transactions().begin();
    }
  }

  private Result data(Prepared plan, RunningStatement running) {
    return inTransaction(transaction -> {
      StatementOutcome outcome = running.perform(plan, transaction);
      apply(plan, outcome, transaction, running);
      return outcome.result();
    });
  }

  /** Inserts are applied only once all are worked out, so that a bad row leaves none of them. */
  private Result batch(Dml dml, List<? extends VisibleVariables> values, RunningStatement running) {
    beginUnlessAutocommit();
    return inTransaction(transaction -> {
      List<Runnable> changes = new ArrayList<>();
      List<Result> counts = new ArrayList<>();
      Dml later = adding(dml);
      for (VisibleVariables row : values) {
        Prepared plan = session.seeing(row, () -> plan(counts.isEmpty() ? dml : later));
        StatementOutcome outcome = session.seeing(row, () -> running.perform(plan, transaction));
        counts.add(outcome.result());
        if (dml instanceof Dml.Insert) {
          changes.add(() -> apply(plan, outcome, transaction, running));
        } else {
          apply(plan, outcome, transaction, running);
        }
      }
      changes.forEach(Runnable::run);
      return total(counts);
    });
  }

  /** A batch is one statement, so it overwrites only once. */
  private static Dml adding(Dml dml) {
    return switch (dml) {
      case Dml.Insert one when one.overwrite() ->
          new Dml.Insert(false, one.table(), one.columns(), one.source(), one.span());
      case Dml.MultiInsert many when many.overwrite() ->
          new Dml.MultiInsert(
              false, many.first(), many.branches(), many.otherwise(), many.source(), many.span());
      default -> dml;
    };
  }

  private static Result total(List<Result> counts) {
    List<Result.Heading> columns = counts.getFirst().columns();
    List<@Nullable Object[]> rows = new ArrayList<>();
    rows.add(
        IntStream.range(0, columns.size())
            .mapToObj(column ->
                counts.stream()
                    .mapToLong(count -> count.valueAt(0, column).asLong("a count"))
                    .sum())
            .toArray());
    return new Result(columns, rows);
  }

  private Result inTransaction(Function<Transaction, Result> work) {
    Transaction transaction = session.transactions().forStatement();
    boolean autocommit = transaction != session.transactions().current();
    try {
      Result result = work.apply(transaction);
      if (autocommit) {
        transaction.commit();
      }
      return result;
    } finally {
      if (autocommit) {
        transaction.rollback();
      }
    }
  }

  private static void apply(
      Prepared plan, StatementOutcome outcome, Transaction transaction, RunningStatement running) {
    for (Write write : outcome.writes()) {
      transaction.apply(write);
    }
    outcome.effect().run();
    if (running.changesData()) {
      for (ChangeStream stream : plan.streams()) {
        transaction.consume(stream.data());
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
