package dev.freshet.account.warehouse;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.cost.Metering;
import dev.freshet.account.cost.Rate;
import dev.freshet.account.history.ComputePeriod;
import dev.freshet.account.history.Service;
import dev.freshet.account.session.AccountContext;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.clock.Activity;
import dev.freshet.clock.Clock;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An account's warehouses at work. */
public final class Warehouses {
  private final AccountContext account;
  private final Clock clock;
  private final Map<CatalogObject, Warehouse> byObject = new LinkedHashMap<>();

  private final Monitors monitors;

  /** The clusters that are started, and the runs that hold a place or wait for one. */
  public record Occupancy(long clusters, long running, long queued) {}

  public Warehouses(AccountContext account) {
    this.account = account;
    this.clock = account.clock();
    this.monitors = new Monitors(account, byObject);
  }

  /** The second, unless it chooses the first, or has a size or a type that comes only in that. */
  public static int generationOf(CatalogObject warehouse) {
    Integer chosen = chosenGeneration(warehouse.state().properties());
    boolean isStandard =
        requireNonNullElse(warehouse.property("WAREHOUSE_TYPE"), "STANDARD")
            .equalsIgnoreCase("STANDARD");
    return chosen != null
        ? chosen
        : isStandard && !isOnlyOfFirstGeneration(sizeOf(warehouse)) ? 2 : 1;
  }

  /** Fails if a warehouse's settings ask for a generation that it cannot have. */
  public static void requireGeneration(Map<String, String> settings) {
    String generation = settings.getOrDefault("GENERATION", "1");
    if (!generation.matches("[12]")) {
      throw ErrorCode.INVALID_VALUE.error(
          "invalid value [" + generation + "] for parameter 'GENERATION'");
    }
    WarehouseSize size =
        WarehouseSize.valueOf(settings.getOrDefault("WAREHOUSE_SIZE", WarehouseSize.XSMALL.name()));
    if (Objects.equals(chosenGeneration(settings), 2) && isOnlyOfFirstGeneration(size)) {
      throw ErrorCode.INVALID_VALUE.error(
          "A warehouse of generation 2 cannot have the size " + size.label() + ".");
    }
  }

  private static @Nullable Integer chosenGeneration(Map<String, String> settings) {
    String choice =
        settings.getOrDefault("GENERATION", settings.getOrDefault("RESOURCE_CONSTRAINT", ""));
    return switch (choice.toUpperCase(Locale.ROOT)) {
      case "1", "STANDARD_GEN_1" -> 1;
      case "2", "STANDARD_GEN_2" -> 2;
      default -> null;
    };
  }

  private static boolean isOnlyOfFirstGeneration(WarehouseSize size) {
    return size.compareTo(WarehouseSize.X4LARGE) > 0;
  }

  public static WarehouseSize sizeOf(CatalogObject warehouse) {
    return WarehouseSize.valueOf(
        requireNonNullElse(
            warehouse.property(Setting.WAREHOUSE_SIZE), WarehouseSize.XSMALL.name()));
  }

  /** After how many idle seconds it suspends, or 0 for never. */
  public static long autoSuspendSeconds(CatalogObject warehouse) {
    return Long.parseLong(requireNonNullElse(warehouse.property(Setting.AUTO_SUSPEND), "600"));
  }

  public static boolean resumesItself(CatalogObject warehouse) {
    return Boolean.parseBoolean(
        requireNonNullElse(warehouse.property(Setting.AUTO_RESUME), "true"));
  }

  public Monitors monitors() {
    return monitors;
  }

  public void objectChanged(CatalogObject object) {
    switch (object.kind()) {
      case WAREHOUSE, RESOURCE_MONITOR, ACCOUNT -> monitors.redefine();
      default -> {}
    }
  }

  /** Takes up the monitors of a stored moment. */
  public void restore() {
    monitors.redefine();
  }

  public Occupancy occupancyOf(CatalogObject warehouse) {
    return of(warehouse).occupancy();
  }

  public boolean isRunning(CatalogObject warehouse) {
    return of(warehouse).isRunning();
  }

  /** Follows a new or changed definition, and starts the warehouse if asked to. */
  public void defined(CatalogObject warehouse, boolean start) {
    of(warehouse).reconfigure(start);
  }

  public void resume(CatalogObject warehouse, boolean ifSuspended) {
    if (isRunning(warehouse) && !ifSuspended) {
      throw invalidState(warehouse, "resumed");
    }
    monitors.requireQuota(warehouse);
    of(warehouse).reconfigure(true);
  }

  public void suspend(CatalogObject warehouse) {
    if (!isRunning(warehouse)) {
      throw invalidState(warehouse, "suspended");
    }
    of(warehouse).suspendWhenFree();
  }

  public void dropped(CatalogObject warehouse) {
    of(warehouse).suspendWhenFree();
  }

  /** Makes a warehouse refuse new work, until what this gives is run. */
  public Runnable takeDown(CatalogObject object) {
    Warehouse warehouse = of(object);
    warehouse.countOutages(1);
    return () -> warehouse.countOutages(-1);
  }

  public void suspendAll() {
    byObject.values().forEach(Warehouse::suspendWhenFree);
  }

  /** Uses a warehouse for an instant, which resumes it and restarts its idle time. */
  public void touch(CatalogObject warehouse) {
    of(warehouse).touch();
  }

  /** Takes a place on a warehouse, queueing for at most the seconds given, or with 0 for ever. */
  public Compute occupy(CatalogObject object, long queueTimeoutSeconds) {
    Warehouse warehouse = of(object);
    Activity holder = warehouse.enter(queueTimeoutSeconds);
    return new Compute(sizeOf(object), () -> warehouse.leave(holder));
  }

  /** Serverless compute, which is billed by the second with no minimum. */
  public Compute serverless(Service service, String name, WarehouseSize size) {
    long from = clock.now();
    return new Compute(
        size,
        () ->
            account
                .recorder()
                .computeUsed(
                    new ComputePeriod(
                        name,
                        service,
                        from,
                        clock.now(),
                        1000 * Math.ceilDiv(clock.now() - from, 1000),
                        clock.now() - from,
                        account.costModel().get(Rate.SERVERLESS_FACTOR) * size.creditsPerHour())));
  }

  /** All that has been billed, and what the running warehouses have used until now. */
  public List<ComputePeriod> periods() {
    List<ComputePeriod> periods = new ArrayList<>(account.history().compute());
    byObject.values().forEach(warehouse -> periods.addAll(warehouse.openPeriods()));
    return periods;
  }

  /** Meters all that was used before a time. */
  public Metering metering(long until) {
    return new Metering(account.costModel(), account.history(), periods(), until);
  }

  /** Meters everything, with the minimum of a warehouse that has only just started. */
  public Metering metering() {
    return metering(Long.MAX_VALUE);
  }

  private Warehouse of(CatalogObject object) {
    Warehouse warehouse = byObject.get(object);
    if (warehouse == null) {
      warehouse = new Warehouse(object, account, monitors);
      byObject.put(object, warehouse);
      monitors.redefine();
    }
    return warehouse;
  }

  private static SqlException invalidState(CatalogObject warehouse, String action) {
    return ErrorCode.INVALID_STATE.error(
        "Invalid state. Warehouse '" + warehouse.name() + "' cannot be " + action + ".");
  }
}
