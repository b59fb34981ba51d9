package dev.freshet.account.scripting;

import dev.freshet.account.session.Session;
import dev.freshet.account.session.SessionState;
import dev.freshet.account.session.SystemCall;
import dev.freshet.account.session.SystemFunction;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.sql.tree.Statement;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The asynchronous jobs of one procedure or anonymous block. */
public final class ChildJobs {
  private static final int MOST_AT_ONCE = 4000;
  private static final long MILLIS_OF_A_POLL = 100;

  public static final List<SystemFunction> FUNCTIONS =
      List.of(
          SystemFunction.function(
              "SYSTEM$GET_RESULTSET_STATUS(resultset)",
              SqlType.TEXT,
              "How far the asynchronous job of a RESULTSET has got.",
              ChildJobs::status));

  private final Session session;

  /** Those that no AWAIT has taken yet. */
  private final List<ChildJob> open = new ArrayList<>(0);

  ChildJobs(Session session) {
    this.session = session;
  }

  ChildJob start(Statement statement, Frame frame) {
    if (open.size() >= MOST_AT_ONCE
        && open.stream().filter(ChildJob::isRunning).count() == MOST_AT_ONCE) {
      throw ErrorCode.EXECUTION
          .error("More than " + MOST_AT_ONCE + " asynchronous child jobs would run at once.")
          .withHint("Put an AWAIT ALL between batches of them.");
    }
    return ChildJob.start(session, statement, frame, open::add);
  }

  SessionState.Finished await(ChildJob job) {
    job.waitForEnd();
    open.remove(job);
    return job.await();
  }

  /** Fails as the first job did that failed. */
  void awaitAll() {
    open.forEach(ChildJob::waitForEnd);
    Optional<ChildJob> failed = open.stream().filter(ChildJob::hasFailed).findFirst();
    open.clear();
    failed.ifPresent(ChildJob::await);
  }

  /** Snowflake cancels what still runs when a procedure ends. */
  void cancelAll() {
    open.forEach(ChildJob::cancel);
    open.forEach(ChildJob::waitForEnd);
    open.clear();
  }

  /** Asking takes a moment, so that a loop which polls comes to an end. */
  private static Object status(SystemCall call) {
    Frame frame = Frame.seenBy(call.session());
    if (frame == null || !(frame.find(call.text(0)) instanceof Frame.ResultSet resultSet)) {
      throw call.invalid(0);
    }
    ChildJob job = resultSet.job;
    if (job == null) {
      return "SUCCESS";
    }
    String status = job.status();
    if (job.isRunning()) {
      call.session().clock().sleepUntil(call.session().clock().now() + MILLIS_OF_A_POLL);
    }
    return status;
  }
}
