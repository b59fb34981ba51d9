package dev.freshet.account.dynamic;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.freshet.account.history.Failure;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.RefreshRun.Action;
import dev.freshet.account.history.RefreshRun.State;
import dev.freshet.account.history.RefreshRun.Trigger;
import dev.freshet.account.history.Runner;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.account.warehouse.Compute;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.DynamicDefinition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Activity;
import dev.freshet.clock.Clock;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.IdentifiedQuery;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Change;
import dev.freshet.storage.Commit;
import dev.freshet.storage.TableData;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Write;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One refresh. Its changes are worked out at its data timestamp, on top of those of the refreshes
 * upstream, so a whole chain reads one moment. They are committed once its time has passed.
 */
final class Refresh {
  private final AccountContext account;
  private final Warehouses warehouses;
  private final Clock clock;
  private final DynamicTable table;
  private final Trigger trigger;
  private final List<Refresh> upstream;
  private final long dataTimestamp;
  private final long statement;
  private final Map<CatalogObject, Long> versions = new LinkedHashMap<>();
  private final List<Activity> waiters = new ArrayList<>();
  private State state = State.EXECUTING;
  private @Nullable Action action;
  private @Nullable Write write;
  private @Nullable IncrementalRefresh increments;
  private @Nullable SqlException error;
  private @Nullable String warehouse;
  private RefreshRun.Rows rows = RefreshRun.Rows.NONE;
  private long fingerprint;
  private long rowsHandled;
  private long startedAt;
  private long versionAfter;

  /** Works out what there is to do, in no time. */
  Refresh(
      AccountContext account,
      Warehouses warehouses,
      DynamicTable table,
      Trigger trigger,
      List<Refresh> upstream,
      RefreshFaults faults) {
    this.warehouses = warehouses;
    this.account = account;
    this.clock = account.clock();
    this.table = table;
    this.trigger = trigger;
    this.upstream = upstream;
    this.dataTimestamp = clock.now();
    this.startedAt = dataTimestamp;
    this.statement = account.statements().begin(account.storage().now());
    if (table.busyWith != null
        || upstream.stream().anyMatch(above -> above.state == State.SKIPPED)) {
      end(State.SKIPPED);
      return;
    }
    table.busyWith = this;
    if (upstream.stream().allMatch(above -> above.action != null && above.error == null)) {
      try (Session owner =
          account.connect(
              Pace.INSTANT, NameContext.of(table.object()), table.object().fullName())) {
        faults.refreshStarts(table.object());
        prepare(owner, faults);
      } catch (SqlException failure) {
        error = failure;
      }
    }
  }

  private void prepare(Session owner, RefreshFaults faults) {
    DynamicTable.Compiled compiled = table.compile(owner);
    table.requireTrackedSources();
    fingerprint = table.fingerprint();
    long changes = 0;
    boolean changed = false;
    Transaction scratch = account.storage().begin(0);
    for (CatalogObject source : table.sources()) {
      versions.put(source, versionOf(source));
      changed |= versionOf(source) != table.versionRead(source);
      for (Commit commit : dataOf(source).commits(table.versionRead(source), Long.MAX_VALUE)) {
        changes += (long) commit.changes().size() * dataOf(source).weight();
      }
    }
    for (Refresh above : upstream) {
      if (above.write != null) {
        scratch.apply(above.write);
        changed = true;
        changes += (long) above.write.changes().size() * above.write.table().weight();
      }
    }
    boolean isFull = table.definition().mode() == DynamicDefinition.Mode.FULL;
    boolean isFirst = table.dataTimestamp() == null;
    if (!isFirst && (table.hasOtherSources() || faults.reinitializes(table.object()))) {
      action = Action.REINITIALIZE;
    } else if (isFirst || changed || table.review().filtersByClock()) {
      action = isFull ? Action.FULL : Action.INCREMENTAL;
    } else {
      action = Action.NO_DATA;
      return;
    }
    Execution execution =
        Binding.start(compiled.binding().inputs(), compiled.binding().cellCount(), owner, scratch);
    recompute(compiled.query(), execution, isFirst, owner);
    dataOf(table.object()).weighAtLeast(execution.weight());
    rowsHandled =
        (rows.inserted() + rows.deleted()) * execution.weight()
            + (action == Action.INCREMENTAL ? changes : execution.rowsRead());
    if (action == Action.INCREMENTAL && write == null && !changed) {
      action = Action.NO_DATA;
    }
  }

  private void recompute(
      IdentifiedQuery query, Execution execution, boolean isFirst, Session owner) {
    TableData data = dataOf(table.object());
    var stored = new StoredRows(query, table.object().name(), table.object().table());
    Code frozen = isFirst ? null : table.definition().frozen();
    UnaryOperator<List<Change>> active =
        all ->
            frozen == null
                ? all
                : FrozenRegion.bind(frozen.expression(), table.object().table(), owner)
                    .sparing(all, owner);
    List<Change> changes;
    if (action == Action.INCREMENTAL) {
      changes = active.apply(difference(query, stored, execution));
      rows =
          new RefreshRun.Rows(
              changes.stream().filter(change -> change.after() != null).count(),
              changes.stream().filter(change -> change.before() != null).count());
    } else {
      List<@Nullable Object[]> wanted = stored.all(execution);
      changes =
          active.apply(
              action == Action.REINITIALIZE
                  ? RowDifference.replacingAll(data, wanted)
                  : RowDifference.between(data, wanted, stored));
      rows = new RefreshRun.Rows(wanted.size(), data.rowCount());
    }
    if (isFirst || action != Action.INCREMENTAL || !changes.isEmpty()) {
      write = new Write(data, Write.Kind.MERGE, changes);
    }
  }

  /** The table gets its increments back only if this refresh commits. */
  private List<Change> difference(IdentifiedQuery query, StoredRows stored, Execution execution) {
    TableData data = dataOf(table.object());
    increments = requireNonNullElseGet(table.increments, IncrementalRefresh::new);
    table.increments = null;
    if (query.steady() && table.definition().frozen() == null) {
      return increments.changes(query.plan(), data, stored, execution);
    }
    increments = null;
    return RowDifference.between(data, stored.all(execution), stored);
  }

  /** Whether it can end without waiting for anything. */
  boolean isInstant() {
    return !needsWarehouse() && upstream.stream().noneMatch(Refresh::isUnderWay);
  }

  boolean isUnderWay() {
    return state == State.EXECUTING;
  }

  /**
   * Carries it out at a pace. Only an estimated one takes time, and an instant one is not billed.
   */
  void perform(Pace pace) {
    upstream.forEach(Refresh::await);
    startedAt = clock.now();
    if (upstream.stream().anyMatch(above -> above.state != State.SUCCEEDED)) {
      action = null;
      error =
          ErrorCode.EXECUTION.error("Skipped refreshing because an input dynamic table failed.");
      end(State.UPSTREAM_FAILED);
      return;
    }
    try {
      if (needsWarehouse()) {
        compute(pace);
      }
    } catch (SqlException failure) {
      error = failure;
    }
    if (table.object().isDropped()) {
      end(State.CANCELLED);
    } else if (error != null) {
      end(State.FAILED);
      if (trigger == Trigger.SCHEDULED) {
        table.failedOnSchedule();
      }
    } else {
      commit();
      end(State.SUCCEEDED);
    }
  }

  private boolean needsWarehouse() {
    return action != null && action != Action.NO_DATA;
  }

  private void compute(Pace pace) {
    CatalogObject object = table.object();
    boolean initializes = action == Action.REINITIALIZE || table.dataTimestamp() == null;
    String name =
        requireNonNullElse(
            initializes ? object.property(Setting.INITIALIZATION_WAREHOUSE) : null,
            requireNonNull(object.property(Setting.WAREHOUSE)));
    CatalogObject found = DynamicTables.warehouse(name, object.owner(), account);
    warehouse = name;
    if (pace == Pace.INTERACTIVE) {
      warehouses.touch(found);
    } else if (pace == Pace.ESTIMATED) {
      try (Compute compute = warehouses.occupy(found, 0)) {
        startedAt = clock.now();
        clock.sleepUntil(startedAt + account.costModel().millis(true, rowsHandled, compute.size()));
      }
    }
  }

  private void commit() {
    if (write != null) {
      Transaction transaction = account.storage().begin(0);
      write.table().stampIn(table.object().table().stampSlot());
      transaction.apply(write);
      transaction.commit();
    }
    if (action != Action.NO_DATA) {
      table.increments = increments;
    }
    versionAfter = versionOf(table.object());
    upstream.forEach(above -> versions.put(above.table.object(), above.versionAfter));
    table.succeeded(dataTimestamp, fingerprint, versions);
  }

  private void end(State outcome) {
    state = outcome;
    if (table.busyWith == this) {
      table.busyWith = null;
    }
    if (error != null && error.kind() == SqlException.Kind.UNSUPPORTED) {
      account.warn(
          "Dynamic table "
              + table.object().fullName()
              + " is not refreshed. "
              + error.getMessage());
    }
    account.recorder().refreshed(snapshot());
    waiters.forEach(clock::wake);
  }

  void await() {
    while (isUnderWay()) {
      waiters.add(clock.currentActivity());
      clock.pauseUntil(Clock.NEVER);
    }
  }

  /** Fails with its error, if it had one of its own. */
  void requireNoFailure() {
    if (state == State.FAILED) {
      throw requireNonNull(error);
    }
  }

  RefreshRun snapshot() {
    return new RefreshRun(
        Runner.of(table.object(), table.definition().query(), null),
        state,
        trigger,
        action,
        dataTimestamp,
        startedAt,
        clock.now(),
        statement,
        state == State.SUCCEEDED ? rows : RefreshRun.Rows.NONE,
        warehouse,
        table.lagMillis(),
        error == null || isUnderWay() ? null : Failure.of(error));
  }

  private long versionOf(CatalogObject source) {
    return dataOf(source).lastCommit();
  }

  private TableData dataOf(CatalogObject object) {
    return account.storage().table(object.id());
  }
}
