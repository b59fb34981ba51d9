package dev.freshet.account.scripting;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.RunState;
import dev.freshet.account.session.Interruption;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.SessionState;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Activity;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Statement;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A statement that ASYNC has started. It runs as an activity of its own, beside its block. */
final class ChildJob {
  private static final int DEEPEST = 100;

  private final Session session;
  private final Clock clock;
  private final Activity parent;
  private final Statement statement;
  private final Frame variables;
  private @Nullable Activity activity;
  private @Nullable Interruption cancellation;
  private SessionState.@Nullable Finished finished;
  private @Nullable SqlException error;
  private long number;
  private boolean running = true;
  private boolean awaited;

  private ChildJob(Session session, Statement statement, Frame variables) {
    this.session = session;
    this.clock = session.clock();
    this.parent = clock.currentActivity();
    this.statement = statement;
    this.variables = variables;
  }

  /** A transaction does one thing at a time, so inside one the job has ended when this returns. */
  static ChildJob start(
      Session session, Statement statement, Frame frame, Consumer<ChildJob> register) {
    if (session.state().generation() == DEEPEST) {
      throw SqlException.unsupported("asynchronous jobs nested more than " + DEEPEST + " deep")
          .withHint("Check that the recursion ends.");
    }
    boolean inTransaction =
        session.transactions().current() != null || !session.isEnabled(Setting.AUTOCOMMIT);
    var job =
        new ChildJob(inTransaction ? session : session.sideBySide(), statement, frame.snapshot());
    if (inTransaction) {
      job.run();
      register.accept(job);
    } else {
      job.activity = job.clock.start(job.clock.now(), Phase.CONTINUE, "", job::runBeside);
      register.accept(job);
      job.clock.pauseUntil(job.clock.now());
    }
    return job;
  }

  private void run() {
    number = session.account().statements().peek();
    try {
      session.seeing(variables, () -> session.runner().run(statement));
      finished = session.state().statementAt(-1).orElseThrow();
    } catch (SqlException failure) {
      failure.requireSnowflakes();
      error = failure;
    } finally {
      running = false;
    }
  }

  /** A kill or a refusal ends the whole block at once, whether or not it would have waited. */
  private void runBeside() {
    try {
      if (cancellation == null) {
        run();
      }
    } catch (Interruption | SqlException | InputException fatal) {
      if (fatal != cancellation) {
        clock.interrupt(parent, fatal);
      }
    } finally {
      running = false;
      session.transactions().rollbackAll();
      if (awaited) {
        clock.wake(parent);
      }
    }
  }

  /** Waits for its end, and fails as it did. */
  SessionState.Finished await() {
    waitForEnd();
    if (finished == null) {
      throw error != null ? error : requireNonNull(cancellation).reason();
    }
    return finished;
  }

  /** Ends it now, unless it has ended. What it has not committed is rolled back. */
  void cancel() {
    if (running && cancellation == null) {
      cancellation =
          new Interruption(RunState.CANCELLED, ErrorCode.CANCELLED.error("SQL execution canceled"));
      clock.interrupt(requireNonNull(activity), cancellation);
    }
  }

  void waitForEnd() {
    awaited = true;
    while (running) {
      clock.pauseUntil(Clock.NEVER);
    }
  }

  /** Null until it has succeeded and been waited for. */
  @Nullable Result awaitedRows() {
    return awaited && finished != null ? finished.result() : null;
  }

  /** The number of its statement. */
  long number() {
    return number;
  }

  boolean isRunning() {
    return running;
  }

  boolean hasFailed() {
    return error != null;
  }

  String status() {
    if (running) {
      return "RUNNING";
    }
    return finished != null ? "SUCCESS" : error != null ? "FAILED_WITH_ERROR" : "ABORTED";
  }
}
