package dev.freshet.account.dynamic;

import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Pace;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Resolver;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Event;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts the refreshes of an account's dynamic tables. */
public final class DynamicTables {
  private final AccountContext account;
  private final Warehouses warehouses;
  private final Clock clock;
  private final Map<CatalogObject, DynamicTable> tables = new LinkedHashMap<>();
  private @Nullable Event next;
  private boolean stopped;
  private RefreshFaults faults = RefreshFaults.NONE;

  public DynamicTables(AccountContext account, Warehouses warehouses) {
    this.warehouses = warehouses;
    this.account = account;
    this.clock = account.clock();
  }

  public void interfere(RefreshFaults injected) {
    faults = injected;
  }

  Warehouses warehouses() {
    return warehouses;
  }

  public DynamicTable of(CatalogObject object) {
    return tables.computeIfAbsent(object, _ -> new DynamicTable(account, this, object));
  }

  /** Those that exist and can be simulated, in order of creation. */
  public List<DynamicTable> live() {
    return tables.values().stream().filter(table -> !table.object().isDropped()).toList();
  }

  public void objectChanged(CatalogObject object) {
    if (object.kind() == ObjectKind.DYNAMIC_TABLE && object.holdsRows()) {
      of(object);
      plan();
    } else if (object.kind() == ObjectKind.SCHEMA || object.kind() == ObjectKind.DATABASE) {
      plan();
    }
  }

  public List<RefreshRun> underWay() {
    return busy(tables.values()).map(Refresh::snapshot).toList();
  }

  /** Waits until none of some tables is being refreshed. */
  public void awaitIdle(Collection<DynamicTable> some) {
    for (Optional<Refresh> busy = busy(some).findFirst();
        busy.isPresent();
        busy = busy(some).findFirst()) {
      busy.get().await();
    }
  }

  /** Starts no more refreshes, and lets those under way end. */
  public void windDown() {
    stopped = true;
    awaitIdle(List.copyOf(tables.values()));
  }

  /** Wakes a table, and with it those below that only it held. */
  public void resume(CatalogObject object) {
    live().forEach(DynamicTable::expireIfSuspendedTooLong);
    of(object).resume();
  }

  /** Brings tables, each listed after those that it reads, up to now. Fails if a refresh does. */
  public RefreshRun refreshNow(
      SequencedSet<DynamicTable> chain, RefreshRun.Trigger trigger, Pace pace) {
    awaitIdle(chain);
    chain.forEach(DynamicTable::expireIfSuspendedTooLong);
    List<Refresh> refreshes = start(chain, trigger, pace);
    refreshes.forEach(Refresh::await);
    refreshes.forEach(Refresh::requireNoFailure);
    return refreshes.getLast().snapshot();
  }

  private List<Refresh> start(
      SequencedSet<DynamicTable> chain, RefreshRun.Trigger trigger, Pace pace) {
    Map<DynamicTable, Refresh> round = new LinkedHashMap<>();
    for (DynamicTable table : chain) {
      List<Refresh> upstream =
          table.upstream().stream().flatMap(above -> Stream.ofNullable(round.get(above))).toList();
      round.put(table, new Refresh(account, warehouses, table, trigger, upstream, faults));
    }
    round.forEach((table, refresh) -> {
      if (refresh.isUnderWay() && (pace != Pace.ESTIMATED || refresh.isInstant())) {
        refresh.perform(pace);
      } else if (refresh.isUnderWay()) {
        clock.start(clock.now(), Phase.TASK, table.object().name(), () -> refresh.perform(pace));
      }
    });
    return List.copyOf(round.values());
  }

  private void plan() {
    if (next != null && next.time() == clock.now()) {
      return;
    }
    clock.cancel(next);
    long time =
        live().stream()
            .filter(table -> table.definition().activation().started())
            .mapToLong(table -> nextRefresh(table, clock.now()))
            .min()
            .orElse(Clock.NEVER);
    next = time == Clock.NEVER ? null : clock.schedule(time, Phase.TASK, "", this::tick);
  }

  private void tick() {
    account.assume(Assumption.REFRESH_TIMES);
    next = null;
    if (stopped) {
      return;
    }
    SequencedSet<DynamicTable> due = new LinkedHashSet<>();
    for (DynamicTable table : live()) {
      if (nextRefresh(table, clock.now() - 1) == clock.now() && table.suspension().isEmpty()) {
        due.addAll(table.chain());
      }
    }
    start(due, RefreshRun.Trigger.SCHEDULED, Pace.ESTIMATED);
    plan();
  }

  private static long nextRefresh(DynamicTable table, long after) {
    return table.lag().orElse(TargetLag.DOWNSTREAM).nextAfter(after);
  }

  private static Stream<Refresh> busy(Collection<DynamicTable> some) {
    return some.stream().flatMap(table -> Stream.ofNullable(table.busyWith));
  }

  /** A warehouse that a role may refresh tables on. */
  public static CatalogObject warehouse(String name, String role, AccountContext account) {
    CatalogObject warehouse =
        account
            .catalog()
            .findInAccount(ObjectKind.WAREHOUSE, name)
            .orElseThrow(() -> Resolver.missing(ObjectKind.WAREHOUSE, name));
    account.access().require(role, Access.USAGE, warehouse);
    return warehouse;
  }
}
