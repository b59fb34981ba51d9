package dev.freshet.account.warehouse;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.cost.Metering;
import dev.freshet.account.history.ComputePeriod;
import dev.freshet.account.history.Notification;
import dev.freshet.account.session.AccountContext;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Event;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.sql.tree.ObjectKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Resource monitors at work. Credits run up at a known rate, so one event stands at the next time
 * that anything can happen, and an account with no monitor pays nothing.
 */
public final class Monitors {
  private static final String PROPERTY = "RESOURCE_MONITOR";

  /** Sums of fractions of a credit may fall a hair short of a threshold. */
  private static final double SLACK = 1e-9;

  private final AccountContext account;
  private final Clock clock;
  private final Map<CatalogObject, Warehouse> warehouses;
  private final Map<CatalogObject, Tally> tallies = new LinkedHashMap<>();
  private final Map<Warehouse, Double> readings = new HashMap<>();
  private @Nullable Event next;

  /** One monitor's count in its present interval. */
  private static final class Tally {
    final Set<Quota.Trigger> fired = new HashSet<>();
    List<Warehouse> watched = List.of();
    Quota quota;
    long interval;
    double used;
    boolean ended;

    Tally(Quota quota, long interval) {
      this.quota = quota;
      this.interval = interval;
    }

    boolean hasReached(Quota.Trigger trigger) {
      return used + SLACK >= quota.threshold(trigger);
    }
  }

  Monitors(AccountContext account, Map<CatalogObject, Warehouse> warehouses) {
    this.account = account;
    this.clock = account.clock();
    this.warehouses = warehouses;
  }

  public Quota quotaOf(CatalogObject monitor) {
    return Quota.of(monitor.state().properties(), monitor.state().createdOn(), account.zone());
  }

  /** The credits that a monitor has counted in its present interval. */
  public double used(CatalogObject monitor) {
    count();
    return requireNonNull(tallies.get(monitor)).used;
  }

  /** Whether a warehouse, or the account, names a monitor as its own. */
  public static boolean isAssigned(CatalogObject monitor, CatalogObject holder) {
    return monitor.name().equals(holder.property(PROPERTY));
  }

  /** Follows a change to a monitor, or to what is assigned to one. */
  void redefine() {
    count();
    List<CatalogObject> live = account.catalog().live(ObjectKind.RESOURCE_MONITOR);
    tallies.keySet().retainAll(live);
    for (CatalogObject monitor : live) {
      Tally tally = tallies.computeIfAbsent(monitor, this::open);
      tally.quota = quotaOf(monitor);
      tally.ended &= clock.now() >= tally.quota.end();
      tally.fired.removeIf(trigger -> !tally.hasReached(trigger));
      tally.watched =
          warehouses.entrySet().stream()
              .filter(entry -> watches(monitor, entry.getKey()))
              .map(Map.Entry::getValue)
              .toList();
    }
    warehouses.values().forEach(each -> readings.put(each, each.meter().reading(clock.now())));
    rateChanged();
  }

  private boolean watches(CatalogObject monitor, CatalogObject warehouse) {
    return isAssigned(monitor, warehouse) || isAssigned(monitor, account.catalog().account());
  }

  /** In a copy of a stored moment, a monitor takes up the count that its history gives. */
  private Tally open(CatalogObject monitor) {
    Quota quota = quotaOf(monitor);
    var tally = new Tally(quota, quota.intervalStart(clock.now()));
    long from = Math.max(quota.start(), Math.max(tally.interval, monitor.state().createdOn()));
    for (ComputePeriod period : account.history().compute()) {
      if (!period.serverless()
          && period.to() > from
          && account
              .catalog()
              .findInAccount(ObjectKind.WAREHOUSE, period.name())
              .filter(warehouse -> watches(monitor, warehouse))
              .isPresent()) {
        tally.used += period.creditsBetween(from, Long.MAX_VALUE);
      }
    }
    quota.triggers().stream().filter(tally::hasReached).forEach(tally.fired::add);
    return tally;
  }

  /** Called before a warehouse's rate changes, and {@link #rateChanged} after. */
  void count() {
    if (tallies.isEmpty()) {
      return;
    }
    long now = clock.now();
    for (Tally tally : tallies.values()) {
      if (tally.interval != tally.quota.intervalStart(now)) {
        tally.interval = tally.quota.intervalStart(now);
        tally.used = 0;
        tally.fired.clear();
      } else if (now >= tally.quota.start()) {
        for (Warehouse warehouse : tally.watched) {
          tally.used += warehouse.meter().reading(now) - readings.getOrDefault(warehouse, 0.0);
        }
      }
    }
    warehouses.values().forEach(each -> readings.put(each, each.meter().reading(now)));
  }

  void rateChanged() {
    count();
    clock.cancel(next);
    long due = Clock.NEVER;
    for (Tally tally : tallies.values()) {
      due = Math.min(due, due(tally));
    }
    next = due == Clock.NEVER ? null : clock.schedule(due, Phase.CONTINUE, "", this::act);
  }

  private long due(Tally tally) {
    long now = clock.now();
    double rate = tally.watched.stream().mapToDouble(warehouse -> warehouse.meter().rate()).sum();
    long due =
        rate == 0
            ? Clock.NEVER
            : Math.min(
                tally.quota.nextInterval(now),
                tally.ended ? Clock.NEVER : Math.max(now, tally.quota.end()));
    for (Quota.Trigger trigger : tally.quota.triggers()) {
      if (!tally.fired.contains(trigger)) {
        double left = tally.quota.threshold(trigger) - tally.used - SLACK;
        double wait = tally.hasReached(trigger) ? 0 : Math.ceil(left / rate * Metering.HOUR);
        due = Math.min(due, (long) (now + wait));
      }
    }
    return due;
  }

  private void act() {
    next = null;
    count();
    tallies.forEach((monitor, tally) -> {
      for (Quota.Trigger trigger : tally.quota.triggers()) {
        if (tally.hasReached(trigger) && tally.fired.add(trigger)) {
          fire(
              monitor,
              tally,
              trigger.action(),
              "has reached " + trigger.percent() + "% of its quota");
        }
      }
      if (!tally.ended && clock.now() >= tally.quota.end()) {
        tally.ended = true;
        fire(monitor, tally, Quota.Action.SUSPEND, "has reached its END_TIMESTAMP");
      }
    });
    rateChanged();
  }

  private void fire(CatalogObject monitor, Tally tally, Quota.Action action, String why) {
    String news =
        "Resource monitor "
            + monitor.name()
            + " "
            + why
            + (action == Quota.Action.NOTIFY ? "." : ", and suspends its warehouses.");
    account.recorder().notified(new Notification(clock.now(), monitor.name(), null, null, news));
    if (action != Quota.Action.NOTIFY) {
      account.warn(news);
      tally.watched.forEach(Warehouse::suspendWhenFree);
    }
    if (action == Quota.Action.SUSPEND_IMMEDIATE) {
      tally.watched.forEach(warehouse -> warehouse.cancelWork(news));
    }
  }

  void requireQuota(CatalogObject warehouse) {
    count();
    tallies.forEach((monitor, tally) -> {
      if (watches(monitor, warehouse)
          && (clock.now() >= tally.quota.end()
              || tally.quota.triggers().stream()
                  .anyMatch(
                      each -> each.action() != Quota.Action.NOTIFY && tally.hasReached(each)))) {
        throw ErrorCode.QUOTA_EXCEEDED.error(
            "Warehouse '"
                + warehouse.name()
                + "' cannot be resumed because resource monitor '"
                + monitor.name()
                + "' has exceeded its quota.");
      }
    });
  }
}
