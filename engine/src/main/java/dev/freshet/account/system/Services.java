package dev.freshet.account.system;

import dev.freshet.account.alert.AlertScheduler;
import dev.freshet.account.dynamic.DynamicTables;
import dev.freshet.account.ingest.Ingestion;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.standin.StandInRegistry;
import dev.freshet.account.task.TaskScheduler;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.clock.Clock;
import dev.freshet.storage.Commit;
import dev.freshet.storage.TableData;

/** The parts of an account that work by themselves as time passes. */
public record Services(
    Warehouses warehouses,
    TaskScheduler tasks,
    AlertScheduler alerts,
    Ingestion ingestion,
    DynamicTables dynamicTables) {
  public static Services of(AccountContext account, StandInRegistry standIns) {
    var warehouses = new Warehouses(account);
    return new Services(
        warehouses,
        new TaskScheduler(account, warehouses, standIns),
        new AlertScheduler(account, warehouses),
        new Ingestion(account),
        new DynamicTables(account, warehouses));
  }

  /** Takes up the work of an account whose catalog and history were just loaded. */
  public void restore(Catalog catalog) {
    warehouses.restore();
    tasks.restore();
    alerts.refreshAll();
    ingestion.restore();
    catalog.everything().forEach(dynamicTables::objectChanged);
  }

  public void windDown(Clock clock) {
    tasks.stopStarting();
    alerts.stopStarting();
    ingestion.stopStarting();
    clock.drive(() -> {
      dynamicTables.windDown();
      tasks.awaitIdle();
      alerts.awaitIdle();
      return true;
    });
    warehouses.suspendAll();
  }

  public void objectChanged(CatalogObject object) {
    warehouses.objectChanged(object);
    tasks.objectChanged(object);
    alerts.objectChanged(object);
    ingestion.objectChanged(object);
    dynamicTables.objectChanged(object);
  }

  public void committed(TableData table, Commit commit) {
    tasks.committed(table);
    alerts.committed(table, commit);
    ingestion.committed(table, commit);
  }
}
