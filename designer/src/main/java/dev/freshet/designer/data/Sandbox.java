package dev.freshet.designer.data;

import dev.freshet.account.ConnectedAccount;
import dev.freshet.account.session.Session;
import dev.freshet.assist.TrialStatement;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * A throwaway copy of a moment, which is made when the first statement runs and keeps what
 * statements do to it.
 */
final class Sandbox {
  /**
   * The result of running some statements.
   *
   * @param rows those of the last statement, if all of them ran
   * @param message sums them up, or else says what went wrong
   * @param remark what else explains the outcome, or nothing
   * @param fault where in the editor's text the error lies, if there was one there
   * @param refused whether the trouble is Freshet's limit and not the SQL's fault
   */
  record Answer(
      Optional<Grid> rows, String message, String remark, Optional<Span> fault, boolean refused) {
    static Answer failure(String message, Span place, boolean refused) {
      return new Answer(
          Optional.empty(),
          "Line " + place.line() + ": " + message,
          "",
          Optional.of(place),
          refused);
    }
  }

  private final Moment moment;
  private volatile @Nullable ConnectedAccount copy;
  private volatile boolean discarded;

  Sandbox(Moment moment) {
    this.moment = moment;
  }

  Moment moment() {
    return moment;
  }

  /** Runs statements until one fails. */
  synchronized Answer run(TrialStatement trial) {
    Session open;
    try {
      ConnectedAccount connected = copy != null ? copy : moment.connect();
      copy = connected;
      open = connected.session();
    } catch (DeploymentException | InputException refusal) {
      return new Answer(Optional.empty(), describe(refusal), "", Optional.empty(), false);
    }
    if (discarded) {
      throw new CancellationException();
    }
    Result last = Result.success();
    String remark = "";
    for (TrialStatement.Step step : trial.steps()) {
      try {
        remark = remarkOnEmpty(step.streams(), open);
        last = step.action().apply(open);
      } catch (InputException tooLarge) {
        String why = tooLarge.diagnostic().map(Labels::problem).orElseThrow(() -> tooLarge);
        return Answer.failure(why, trial.placeOf(step, Optional.empty()), true);
      } catch (SqlException error) {
        Span place = trial.placeOf(step, error.span());
        boolean refused = error.kind() == SqlException.Kind.UNSUPPORTED;
        String whose = refused ? "" : "Snowflake would reject this (" + error.code() + "). ";
        return Answer.failure(whose + Labels.problem(error.toDiagnostic(place)), place, refused);
      }
    }
    String time = new RunClock(open.zone(), true).at(open.clock().now());
    return new Answer(
        Optional.of(Grid.of(last, open.zone())),
        Widgets.count(last.rows().size(), "row")
            + " · virtual time "
            + time
            + " "
            + open.zone().getId(),
        remark,
        Optional.empty(),
        false);
  }

  /**
   * Explains an empty result: a task's body does nothing without pending rows, and there seldom are
   * any at the end of a run.
   */
  private static String remarkOnEmpty(List<ObjectId> streams, Session open) {
    List<ObjectId> empty = streams.stream().filter(stream -> isEmpty(stream, open)).toList();
    return empty.isEmpty()
        ? ""
        : "No row was pending in "
            + Labels.names(empty)
            + ". Move the playhead to a time when some were, insert some here, or use Preview.";
  }

  private static boolean isEmpty(ObjectId stream, Session open) {
    try {
      return open.read(open.names().relation(stream.parts())).rows().isEmpty();
    } catch (SqlException _) {
      // The statement itself will say what is wrong with the stream, and where.
      return false;
    }
  }

  /** Stops whatever runs in it, and frees it. */
  void discard() {
    discarded = true;
    ConnectedAccount open = copy;
    if (open != null) {
      open.account().clock().stop();
    }
    Thread.ofPlatform().daemon().start(this::release);
  }

  private synchronized void release() {
    ConnectedAccount open = copy;
    if (open != null) {
      open.close();
    }
  }

  static String describe(RuntimeException refusal) {
    return refusal instanceof DeploymentException refused
        ? "The design cannot be deployed. "
            + refused.diagnostic().span()
            + ": "
            + Labels.problem(refused.diagnostic())
        : String.valueOf(refusal.getMessage());
  }
}
