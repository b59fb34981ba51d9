package dev.freshet.account.session;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.Failure;
import dev.freshet.account.history.QueryLog;
import dev.freshet.account.history.StatementRun;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.Prepared;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.Transaction;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement under way: its number, the time that it takes, and what it reports. */
public final class RunningStatement {

  private final Session session;
  private final Statement statement;
  private final boolean topLevel;
  private final long number;
  private final long startedAt;
  private final @Nullable Transaction joined;
  private final QueryLog.Entry logged;
  private boolean timeSpent;
  private long lockWaitMillis;
  private long rows;

  RunningStatement(Session session, Statement statement, boolean topLevel) {
    this.session = session;
    this.statement = statement;
    this.topLevel = topLevel;
    this.number = session.account().statements().begin(session.storage().now());
    this.startedAt = session.clock().now();
    this.joined = session.transactions().current();
    SessionState state = session.state();
    this.logged =
        session
            .account()
            .statements()
            .log()
            .add(
                new QueryLog.Start(
                    number,
                    statement.span(),
                    session.context(),
                    state.warehouse(),
                    state.parameters().get("QUERY_TAG"),
                    session.job() != null,
                    startedAt));
  }

  long number() {
    return number;
  }

  boolean changesData() {
    return statement instanceof Dml
        || (statement instanceof Create.Table table && table.query() != null);
  }

  /** Whether it only holds other statements, which take the time and make the report. */
  private boolean isContainer() {
    return statement instanceof Script
        || statement instanceof Command.ExecuteImmediate
        || statement instanceof Command.AnonymousCall
        || statement instanceof Command.Pipe
        || (statement instanceof Command.Call call
            && !call.call().function().last().startsWith("SYSTEM$"));
  }

  /** Takes the locks of a plan and runs it. It reads as of now; its time has passed on return. */
  public StatementOutcome perform(Prepared plan, Transaction transaction) {
    session.account().statements().ranIn(number, transaction);
    transaction.busyWith(number);
    long waitedBefore = transaction.lockWaitMillis();
    try {
      if (changesData() || transaction == session.transactions().current()) {
        for (ChangeStream stream : plan.streams()) {
          session.lock(transaction, stream.object());
        }
      }
      for (CatalogObject table : plan.tablesToLock()) {
        session.lock(transaction, table);
      }
    } finally {
      lockWaitMillis += transaction.lockWaitMillis() - waitedBefore;
    }
    if (session.pace() == Pace.INTERACTIVE && (changesData() || plan.readsTables())) {
      session.account().dispatcher().warehouseUsed(currentWarehouse());
    }
    StatementOutcome outcome =
        session.storage().tracer() instanceof StatementTracer tracer
            ? tracer.watch(
                new StatementTracer.Work(
                    statement, changesData(), session.job(), transaction, plan.streams()),
                () -> plan.run(session, transaction))
            : plan.run(session, transaction);
    rows += outcome.rowsAffected();
    spend(outcome.rowsHandled());
    return outcome;
  }

  /** Lets the statement's time pass, if it has not yet. */
  void spend(long rowsHandled) {
    if (timeSpent) {
      return;
    }
    timeSpent = true;
    Job job = session.job();
    long until = startedAt;
    if (job != null && !isContainer()) {
      long estimate =
          session
              .account()
              .costModel()
              .millis(changesData() || statement instanceof Query, rowsHandled, job.size());
      until = session.clock().now() + job.duration(changesData(), estimate);
    } else if (topLevel && session.pace() == Pace.INTERACTIVE) {
      until = startedAt + 1;
    }
    if (until > session.clock().now()) {
      session.clock().sleepUntil(until);
    }
  }

  void end(@Nullable Result result, @Nullable Failure failure) {
    String error = failure == null ? null : failure.message();
    boolean counts =
        result != null && statement instanceof Dml && !(statement instanceof Dml.Truncate);
    session.state().remember(new SessionState.Finished(number, result, counts ? rows : null));
    logged.finish(
        new QueryLog.End(
            session.clock().now(),
            failure == null ? rows : 0,
            counts ? QueryLog.Counts.in(requireNonNull(result)) : QueryLog.Counts.NONE,
            lockWaitMillis,
            joined == null ? 0 : joined.id(),
            failure));
    Job job = session.job();
    if (job != null
        && result != null
        && statement.span().source().isBuilt()
        && !(statement instanceof Script)) {
      job.builtStatementRan(statement, session.context());
    }
    if (job != null && !isContainer()) {
      Transaction explicit = joined != null ? joined : session.transactions().current();
      StatementRegistry.Label label = session.account().statements().labelOf(statement);
      job.statementEnded(
          new StatementRun(
              startedAt,
              session.clock().now(),
              label.place(),
              label.summary(),
              changesData(),
              error == null ? rows : 0,
              lockWaitMillis,
              explicit == null ? 0 : explicit.id(),
              explicit != null && explicit.ending().committedAt(false).isPresent(),
              error));
    }
  }

  private CatalogObject currentWarehouse() {
    return Optional.ofNullable(session.state().warehouse())
        .flatMap(name -> session.catalog().findInAccount(ObjectKind.WAREHOUSE, name))
        .orElseThrow(() ->
            ErrorCode.NO_WAREHOUSE.error(
                "No active warehouse selected in the current session. Select an active warehouse"
                    + " with the 'use warehouse' command."));
  }
}
