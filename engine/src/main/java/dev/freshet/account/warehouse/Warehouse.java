package dev.freshet.account.warehouse;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.cost.CostModel;
import dev.freshet.account.cost.Rate;
import dev.freshet.account.history.ComputePeriod;
import dev.freshet.account.session.AccountContext;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Activity;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Event;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One warehouse: it resumes for work, queues what does not fit, and suspends when idle. */
final class Warehouse {

  private final CatalogObject object;
  private final Clock clock;
  private final Catalog catalog;
  private final Meter meter;
  private final Monitors monitors;
  private final CostModel costs;
  private final List<Activity> holders = new ArrayList<>();
  private final Deque<Activity> queue = new ArrayDeque<>();

  private int outages;
  private long idleSince;
  private boolean suspendRequested;
  private @Nullable Event idleCheck;
  private @Nullable Capacity capacity;

  /**
   * What its settings come to. Each attempt asks, and they change only with the catalog's version.
   */
  private record Capacity(
      long version,
      double clusterRate,
      long leastClusters,
      long concurrency,
      long places,
      long idleMillis) {}

  Warehouse(CatalogObject object, AccountContext account, Monitors monitors) {
    this.object = object;
    this.clock = account.clock();
    this.catalog = account.catalog();
    this.monitors = monitors;
    this.costs = account.costModel();
    this.meter = new Meter(object, account.recorder());
  }

  Meter meter() {
    return meter;
  }

  boolean isRunning() {
    return meter.isRunning();
  }

  List<ComputePeriod> openPeriods() {
    return meter.openPeriods(clock.now());
  }

  void reconfigure(boolean start) {
    if (start && !isRunning()) {
      idleSince = clock.now();
    }
    if (start || isRunning()) {
      clock.cancel(idleCheck);
      idleCheck = null;
      bill();
      watchIdleTime();
      wakeNext();
    }
  }

  void suspendWhenFree() {
    suspendRequested = !holders.isEmpty();
    if (holders.isEmpty()) {
      setRate(0);
    }
  }

  /** Makes each statement that is under way fail. */
  void cancelWork(String reason) {
    holders.forEach(holder ->
        clock.interrupt(holder, ErrorCode.CANCELLED.error("SQL execution canceled. " + reason)));
  }

  void touch() {
    requireAvailable();
    idleSince = clock.now();
    bill();
    watchIdleTime();
  }

  Activity enter(long queueTimeoutSeconds) {
    requireAvailable();
    if (holders.size() >= places() || !queue.isEmpty()) {
      await(queueTimeoutSeconds);
      monitors.requireQuota(object);
    }
    Activity holder = clock.currentActivity();
    holders.add(holder);
    meter.setBusy(true, clock.now());
    bill();
    wakeNext();
    return holder;
  }

  void leave(Activity holder) {
    holders.remove(holder);
    meter.setBusy(!holders.isEmpty(), clock.now());
    idleSince = clock.now();
    if (suspendRequested && holders.isEmpty()) {
      suspendWhenFree();
    } else {
      bill();
      watchIdleTime();
    }
    wakeNext();
  }

  private void await(long timeoutSeconds) {
    long deadline = timeoutSeconds == 0 ? Clock.NEVER : clock.now() + 1000 * timeoutSeconds;
    Activity self = clock.currentActivity();
    queue.add(self);
    try {
      while (holders.size() >= places() || queue.peek() != self) {
        if (clock.now() >= deadline) {
          throw ErrorCode.TIMEOUT.error(
              "Statement reached its queued timeout of "
                  + timeoutSeconds
                  + " second(s) and was canceled.");
        }
        clock.pauseUntil(deadline);
      }
    } finally {
      queue.remove(self);
      wakeNext();
    }
  }

  private void wakeNext() {
    Activity next = queue.peek();
    if (next != null) {
      clock.wake(next);
    }
  }

  void countOutages(int change) {
    outages += change;
  }

  private void requireAvailable() {
    monitors.requireQuota(object);
    if (outages > 0) {
      throw ErrorCode.NO_WAREHOUSE.error(
          "Warehouse '" + object.name() + "' is out of service, by the scenario.");
    }
    if (!isRunning() && !Warehouses.resumesItself(object)) {
      throw ErrorCode.NO_WAREHOUSE.error(
          "Warehouse '" + object.name() + "' is suspended, and AUTO_RESUME is off.");
    }
  }

  /** One check is kept in the queue, and moves on when it finds that there was work meanwhile. */
  private void watchIdleTime() {
    long limit = capacity().idleMillis();
    if (idleCheck != null || limit <= 0 || !holders.isEmpty() || !isRunning()) {
      return;
    }
    idleCheck =
        clock.schedule(
            idleSince + limit,
            Phase.CONTINUE,
            "",
            () -> {
              idleCheck = null;
              if (holders.isEmpty() && clock.now() >= idleSince + limit) {
                suspendWhenFree();
              }
              watchIdleTime();
            });
  }

  private void bill() {

    setRate(startedClusters() * capacity().clusterRate());
  }

  private long startedClusters() {
    return Math.max(
        capacity().leastClusters(), Math.ceilDiv(holders.size(), capacity().concurrency()));
  }

  Warehouses.Occupancy occupancy() {
    return new Warehouses.Occupancy(
        isRunning() ? startedClusters() : 0, holders.size(), queue.size());
  }

  private void setRate(double rate) {
    if (rate != meter.rate()) {
      monitors.count();
      meter.setRate(rate, clock.now());
      monitors.rateChanged();
    }
  }

  private long places() {
    return capacity().places();
  }

  private Capacity capacity() {
    if (capacity == null || capacity.version() != catalog.version()) {
      double factor =
          Warehouses.generationOf(object) == 2 ? costs.get(Rate.GENERATION_2_FACTOR) : 1;
      long least = clusters("MIN_CLUSTER_COUNT");
      long concurrency = object.number(Setting.MAX_CONCURRENCY_LEVEL);
      capacity =
          new Capacity(
              catalog.version(),
              factor * Warehouses.sizeOf(object).creditsPerHour(),
              least,
              concurrency,
              concurrency * Math.max(least, clusters("MAX_CLUSTER_COUNT")),
              1000 * Warehouses.autoSuspendSeconds(object));
    }
    return capacity;
  }

  private long clusters(String property) {
    return Math.max(1, Long.parseLong(requireNonNullElse(object.property(property), "1")));
  }
}
