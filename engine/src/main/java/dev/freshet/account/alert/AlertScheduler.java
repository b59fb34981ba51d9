package dev.freshet.account.alert;

import dev.freshet.account.history.AlertRun;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Commit;
import dev.freshet.storage.TableData;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Starts the checks of an account's alerts. */
public final class AlertScheduler {
  private final AccountContext account;
  private final Warehouses warehouses;
  private final Map<CatalogObject, AlertWatch> watches = new LinkedHashMap<>();
  private boolean stopped;

  public AlertScheduler(AccountContext account, Warehouses warehouses) {
    this.warehouses = warehouses;
    this.account = account;
  }

  public void objectChanged(CatalogObject object) {
    if (object.kind() == ObjectKind.ALERT) {
      watchOf(object).follow(stopped);
    } else if (object.kind() == ObjectKind.SCHEMA || object.kind() == ObjectKind.DATABASE) {
      watches.values().forEach(watch -> watch.follow(stopped));
    }
  }

  public void refreshAll() {
    account.catalog().live(ObjectKind.ALERT).forEach(this::objectChanged);
  }

  public void committed(TableData table, Commit commit) {
    for (AlertWatch watch : watches.values()) {
      watch.committed(table, commit);
    }
  }

  /** The checks that are scheduled or executing. */
  public List<AlertRun> currentRuns() {
    return watches.values().stream().flatMap(watch -> watch.currentRuns().stream()).toList();
  }

  public void stopStarting() {
    stopped = true;
    refreshAll();
  }

  public void awaitIdle() {
    List.copyOf(watches.values()).forEach(AlertWatch::awaitIdle);
  }

  void execute(CatalogObject alert, boolean wait) {
    AlertWatch watch = watchOf(alert);
    if (wait) {
      watch.awaitIdle();
    }
    watch.start("EXECUTE ALERT");
    if (wait) {
      watch.awaitIdle();
    }
  }

  private AlertWatch watchOf(CatalogObject alert) {
    return watches.computeIfAbsent(alert, _ -> new AlertWatch(account, warehouses, alert));
  }
}
