package dev.freshet.account.javascript;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.CancelledStatement;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.management.ExecutionEvent;
import org.jspecify.annotations.Nullable;

/** One call of a routine: where it has got to, how much it has done, and the time that it sees. */
final class ScriptRun {
  private static final long MOST_STEPS = 20_000_000;
  private static final int STEPS_OF_SQL = 40;
  private static final int STEPS_BETWEEN_LOOKS = 1024;
  private static final int READINGS_IN_NO_TIME = 1000;
  private static final ThreadLocal<@Nullable ScriptRun> CURRENT = new ThreadLocal<>();

  private final Program program;
  private final ScriptHost surroundings;
  private final ScriptContext sandbox;
  private @Nullable ExecutionEvent lastStatement;
  private @Nullable Throwable fatal;
  private long steps;
  private long clockReadings;

  ScriptRun(Program program, ScriptHost surroundings, ScriptContext sandbox) {
    this.program = program;
    this.surroundings = surroundings;
    this.sandbox = sandbox;
  }

  static ScriptRun current() {
    return requireNonNull(CURRENT.get());
  }

  static void statementStarts(ExecutionEvent event) {
    ScriptRun run = current();
    run.requireAlive();
    run.lastStatement = event;
    run.countStep();
  }

  void countStep() {
    if (++steps % STEPS_BETWEEN_LOOKS == 0) {
      uncatchably(this::checkLimits);
    }
  }

  /** Does work that enters the script, and gives whatever ends it as an error of SQL. */
  <T> T perform(Supplier<T> work) {
    ScriptRun outer = CURRENT.get();
    CURRENT.set(this);
    allowStop();
    try {
      T result = work.get();
      requireAlive();
      return result;
    } catch (RuntimeException | OutOfMemoryError thrown) {
      throw failure(requireNonNullElse(fatal, thrown));
    } finally {
      CURRENT.set(outer);
      surroundings.clock().breakWith(null);
    }
  }

  /** One regular expression can run for years, without starting another statement. */
  private void allowStop() {
    surroundings.clock().breakWith(sandbox::cancelFromOutside);
  }

  /** Does work in which time may pass, once the time has passed that the script has waited. */
  <T> T runSql(Supplier<T> work) {
    steps += STEPS_OF_SQL;
    checkLimits();
    surroundings.clock().breakWith(null);
    try {
      catchUp();
      return work.get();
    } finally {
      allowStop();
    }
  }

  /**
   * Does work that the script has asked for. A script can catch any Java exception, so a kill or a
   * refusal closes its context, which neither catch nor finally can stop.
   */
  <T> T uncatchably(Supplier<T> work) {
    requireAlive();
    try {
      return work.get();
    } catch (PolyglotException ofScript) {
      throw ofScript;
    } catch (RuntimeException | VirtualMachineError | AssertionError | LinkageError problem) {
      fatal = problem;
      sandbox.cancel();
      throw problem;
    }
  }

  /** A closed context may go on for a few statements before it notices. */
  private void requireAlive() {
    if (fatal != null) {
      throw new CancellationException();
    }
  }

  private boolean checkLimits() {
    if (steps > MOST_STEPS) {
      throw SqlException.unsupported(
              "more than " + MOST_STEPS / 1_000_000 + " million steps of JavaScript in one call")
          .withHint("Check that this loop ends.");
    }
    surroundings.clock().checkpoint(STEPS_BETWEEN_LOOKS);
    return true;
  }

  private RuntimeException failure(Throwable cause) {
    return switch (cause) {
      case PolyglotException thrown when thrown.isHostException() ->
          failure(thrown.asHostException());
      case PolyglotException thrown when thrown.isCancelled() ->
          new CancelledStatement(place().origin());
      case PolyglotException thrown when thrown.isResourceExhausted() -> outOfMemory();
      case PolyglotException thrown -> ScriptErrors.uncaught(thrown, program, sandbox, place());
      case OutOfMemoryError _ -> outOfMemory();
      case SqlException error -> error.movedTo(error.span().orElseGet(this::place).origin());
      case Error error -> throw error;
      default -> (RuntimeException) cause;
    };
  }

  private SqlException outOfMemory() {
    sandbox.close();
    return SqlException.unsupported("JavaScript that needs more memory than Freshet has")
        .withHint("Look for a loop that keeps adding to an array or a string.")
        .at(place().origin());
  }

  /** The script's statement that began last. */
  Span place() {
    SourceSection section = lastStatement == null ? null : lastStatement.getLocation();
    return program.locate(section).orElseGet(() -> program.body().code().firstLine());
  }

  /** Scripts sleep by reading the clock in a loop, so many readings in a row make time pass. */
  long readClock() {
    clockReadings++;
    return surroundings.clock().now() + millisWaited();
  }

  /** Lets the time pass that the script has waited. Only a procedure can. */
  void catchUp() {
    long waited = millisWaited();
    clockReadings = 0;
    if (waited > 0) {
      surroundings.clock().sleepUntil(surroundings.clock().now() + waited);
    }
  }

  /** Notes that it read a value of a result, which a loop that only waits does not. */
  void noteWork() {
    clockReadings = clockReadings > READINGS_IN_NO_TIME ? clockReadings : 0;
  }

  private long millisWaited() {
    return Math.max(0, clockReadings - READINGS_IN_NO_TIME);
  }

  ScriptHost surroundings() {
    return surroundings;
  }
}
