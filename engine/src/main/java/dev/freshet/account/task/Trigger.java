package dev.freshet.account.task;

import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.RunState;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.account.stream.StreamFunctions;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Event;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.TableData;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Starts a graph that has a WHEN and no schedule, whenever its streams may have data. */
final class Trigger {
  private static final long DELAY_MILLIS = 1000;
  private static final long HEALTH_CHECK_MILLIS = Duration.ofHours(12).toMillis();

  private final Timetable timetable;
  private final AccountContext account;
  private final Clock clock;
  private final CatalogObject subject;
  private Set<Long> watched = Set.of();
  private long watchedAsOf = -1;
  private long earliestRun;
  private @Nullable Event test;
  private @Nullable Event healthCheck;

  Trigger(Timetable timetable) {
    this.timetable = timetable;
    this.account = timetable.account();
    this.clock = account.clock();
    this.subject = timetable.subject();
    planTest();
    planHealthCheck();
  }

  @Nullable Long nextTestAt() {
    return test == null ? null : test.time();
  }

  void stop() {
    clock.cancel(test);
    clock.cancel(healthCheck);
  }

  void sourceChanged(TableData table) {
    if (timetable.underWay().isEmpty() && watchedTables().contains(table.id())) {
      planTest();
    }
  }

  /** The test after a run leaves no row if it finds nothing. */
  void runEnded(GraphExecution run) {
    if (run.outcome() != RunState.SKIPPED) {
      earliestRun =
          run.firstScheduledAt()
              + 1000
                  * timetable
                      .version()
                      .root()
                      .number(Setting.USER_TASK_MINIMUM_TRIGGER_INTERVAL_IN_SECONDS);
      planHealthCheck();
      clock.cancel(test);
      test = null;
      if (mightHaveData()) {
        planTest();
      }
    }
  }

  private void planTest() {
    if (test == null) {
      test =
          clock.schedule(
              Math.max(clock.now() + DELAY_MILLIS, earliestRun),
              Phase.TASK,
              subject.name(),
              () -> {
                test = null;
                startRun();
              });
    }
  }

  private void planHealthCheck() {
    clock.cancel(healthCheck);
    healthCheck =
        clock.schedule(
            clock.now() + HEALTH_CHECK_MILLIS,
            Phase.TASK,
            subject.name(),
            () -> {
              planHealthCheck();
              startRun();
            });
  }

  private void startRun() {
    if (timetable.underWay().isEmpty()) {
      account.assume(Assumption.TRIGGER_DELAY);
      if (subject.kind() == ObjectKind.TASK_GRAPH) {
        account.assume(Assumption.GRAPH_TRIGGER);
      }
      timetable.start(timetable.newRun(GraphAttempt.Cause.TRIGGER, null));
    }
  }

  /** A condition that fails counts, so that a run shows the error. */
  private boolean mightHaveData() {
    Code condition = timetable.version().trigger();
    try (Session session = ownersSession()) {
      return condition != null && TaskAttempt.holds(condition, session);
    } catch (SqlException _) {
      return true;
    }
  }

  private Set<Long> watchedTables() {
    if (watchedAsOf != account.catalog().permanentVersion()) {
      watchedAsOf = account.catalog().permanentVersion();
      watched = new HashSet<>();
      try (Session session = ownersSession()) {
        TaskCondition.streams(timetable.version().trigger()).forEach(name -> watch(name, session));
      }
    }
    return watched;
  }

  private void watch(String name, Session session) {
    try {
      StreamFunctions.named(name, session).tables().forEach(table -> watched.add(table.id()));
    } catch (SqlException _) {
      // A stream that is missing cannot change. The next test of the condition reports it.
    }
  }

  private Session ownersSession() {
    return account.connect(Pace.INSTANT, NameContext.of(subject), "trigger");
  }
}
