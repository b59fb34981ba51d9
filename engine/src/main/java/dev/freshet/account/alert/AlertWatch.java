package dev.freshet.account.alert;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.AlertRun;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Activity;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Event;
import dev.freshet.clock.Phase;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Position;
import dev.freshet.storage.TableData;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One alert's checks: when the next is due, and how the last ones went. Only one runs at a time.
 */
final class AlertWatch {
  private static final long NEW_DATA_DELAY_MILLIS = 1000;

  private final AccountContext account;
  private final Warehouses warehouses;
  private final Clock clock;
  private final CatalogObject alert;
  private final List<Activity> waiters = new ArrayList<>();
  private @Nullable Activation following;
  private @Nullable Event next;
  private @Nullable AlertCheck running;
  private List<Long> watchedTables = List.of();
  private boolean newRows;
  private Position checkedUpTo;
  private long lastSuccess;
  private long failuresInARow;

  AlertWatch(AccountContext account, Warehouses warehouses, CatalogObject alert) {
    this.warehouses = warehouses;
    this.account = account;
    this.clock = account.clock();
    this.alert = alert;
    this.checkedUpTo = account.storage().now();
    this.lastSuccess = clock.now();
  }

  void follow(boolean stopped) {
    Definition.Alert definition = AlertDdl.definitionOf(alert);
    Activation wanted =
        definition.activation().started() && !alert.isDropped() && !stopped
            ? definition.activation()
            : null;
    if (wanted != following && wanted != null) {
      checkedUpTo = account.storage().now();
      lastSuccess = requireNonNull(wanted.resumedAt());
      failuresInARow = 0;
    }
    following = wanted;
    clock.cancel(next);
    next = null;
    watchedTables =
        wanted != null && alert.property(Setting.SCHEDULE) == null
            ? tablesRead(definition)
            : List.of();
    plan();
  }

  void committed(TableData table, Commit commit) {
    if (watchedTables.contains(table.id())
        && commit.changes().stream().anyMatch(change -> change.before() == null)) {
      newRows = true;
      plan();
    }
  }

  void start(String cause) {
    if (running != null) {
      return;
    }
    var check =
        new AlertCheck(
            account,
            warehouses,
            alert,
            cause,
            lastSuccess,
            watchedTables.isEmpty() ? null : checkedUpTo);
    running = check;
    clock.start(
        clock.now(),
        Phase.TASK,
        alert.name(),
        () -> {
          newRows = false;
          ended(check.perform(), check.readUpTo());
        });
  }

  void awaitIdle() {
    while (running != null) {
      waiters.add(clock.currentActivity());
      clock.pauseUntil(Clock.NEVER);
    }
  }

  List<AlertRun> currentRuns() {
    List<AlertRun> runs = new ArrayList<>();
    if (running != null) {
      runs.add(running.snapshot(AlertRun.State.EXECUTING, null));
    }
    if (next != null) {
      runs.add(
          new AlertRun(
              AlertCheck.runnerOf(alert),
              AlertRun.State.SCHEDULED,
              cause(),
              next.time(),
              null,
              0,
              0,
              null));
    }
    return runs;
  }

  /** A table that has been dropped gets no new rows, so there is nothing to watch. */
  private List<Long> tablesRead(Definition.Alert definition) {
    try {
      return AlertDdl.watchedTables(definition, NameContext.of(alert), account).stream()
          .map(CatalogObject::id)
          .toList();
    } catch (SqlException _) {
      return List.of();
    }
  }

  private void plan() {
    String schedule = alert.property(Setting.SCHEDULE);
    if (following == null || next != null || (schedule == null && (!newRows || running != null))) {
      return;
    }
    long time =
        schedule == null
            ? clock.now() + NEW_DATA_DELAY_MILLIS
            : Schedule.parse(schedule).next(requireNonNull(following.resumedAt()), clock.now());
    next =
        time == Clock.NEVER
            ? null
            : clock.schedule(
                time,
                Phase.TASK,
                alert.name(),
                () -> {
                  next = null;
                  start(cause());
                  plan();
                });
  }

  private String cause() {
    return watchedTables.isEmpty() ? "SCHEDULE" : "TRIGGER";
  }

  private void ended(AlertRun run, Position readUpTo) {
    running = null;
    account.recorder().alertRan(run);
    if (run.failure() == null) {
      lastSuccess = run.scheduledAt();
      checkedUpTo = readUpTo;
      failuresInARow = 0;
    } else if (following != null
        && ++failuresInARow == alert.number(Setting.SUSPEND_ALERT_AFTER_NUM_FAILURES)) {
      account
          .catalog()
          .redefine(
              alert,
              AlertDdl.definitionOf(alert)
                  .withActivation(following.suspended(clock.now(), Activation.DUE_TO_ERRORS)));
    }
    plan();
    waiters.forEach(clock::wake);
    waiters.clear();
  }
}
