package dev.freshet.scenario.appraise;

import dev.freshet.account.Account;
import dev.freshet.account.cost.CostModel;
import dev.freshet.account.cost.Metering;
import dev.freshet.account.cost.Rate;
import dev.freshet.account.cost.Usage;
import dev.freshet.account.history.AlertRun;
import dev.freshet.account.history.ComputePeriod;
import dev.freshet.account.history.History;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.Service;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.Retention;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.Appraisal.Amount;
import dev.freshet.store.Appraisal.Charge;
import dev.freshet.store.Appraisal.Kind;
import dev.freshet.store.RunSetup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Sorts what a run used by the object that used it, and projects a month. */
final class Bill {
  private static final double MONTH = 30.0 * Metering.DAY;
  private static final double TERABYTE = 1L << 40;

  private final Account account;
  private final History history;
  private final CostModel model;
  private final RunSetup setup;
  private final Movements movements;
  private final List<Charge> charges = new ArrayList<>();

  /**
   * The start of the period from which a month is projected. The period is as long as the scenario,
   * and begins with its first work.
   */
  private final long from;

  private final long to;

  /** How many such periods make a month. */
  private final double toMonth;

  Bill(Account account, RunSetup setup, Movements movements) {
    this.account = account;
    this.history = account.history();
    this.model = account.costModel();
    this.setup = setup;
    this.movements = movements;
    long length = Math.max(1, setup.settlesAt() - setup.start());
    long firstWork =
        LongStream.concat(
                history.taskRuns().stream().mapToLong(TaskRun::scheduledAt),
                history.refreshes().stream().mapToLong(RefreshRun::dataTimestamp))
            .filter(time -> time > setup.start())
            .min()
            .orElse(setup.start());
    this.from = Math.max(setup.start(), Math.min(firstWork, account.clock().now() - length));
    this.to = from + length;
    this.toMonth = MONTH / length;
  }

  List<Charge> charges() {
    Map<String, List<ComputePeriod>> byWarehouse = new TreeMap<>();
    Map<String, List<ComputePeriod>> serverless = new TreeMap<>();
    for (ComputePeriod period : account.warehouses().periods()) {
      (period.serverless() ? serverless : byWarehouse)
          .computeIfAbsent(period.name(), _ -> new ArrayList<>())
          .add(period);
    }
    Map<String, Map<String, Long>> work = workByWarehouse();
    byWarehouse.forEach(
        (name, periods) -> addWarehouse(name, periods, work.getOrDefault(name, Map.of())));
    serverless.forEach((name, periods) ->
        add(
            Kind.SERVERLESS,
            name,
            sum(periods, ComputePeriod::credits),
            sum(periods, this::monthly)));
    Metering metering = account.warehouses().metering();
    addCloudServices(metering);
    addIngestion(metering);
    ChangeStream.all(account.catalog(), account.storage()).stream()
        .flatMap(stream -> stream.tables().stream().map(table -> Map.entry(table, stream)))
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey,
                LinkedHashMap::new,
                Collectors.mapping(Map.Entry::getValue, Collectors.toList())))
        .forEach(this::addRetention);
    return charges.stream()
        .filter(charge -> charge.run().money() != 0 || charge.run().credits() != 0)
        .sorted(Comparator.comparingDouble((Charge charge) -> charge.run().money()).reversed())
        .toList();
  }

  /**
   * Divides a warehouse's busy time among the objects that ran on it, in proportion to how long
   * each ran.
   */
  private void addWarehouse(String name, List<ComputePeriod> periods, Map<String, Long> work) {
    int generation =
        account
            .catalog()
            .findInAccount(ObjectKind.WAREHOUSE, name)
            .map(Warehouses::generationOf)
            .orElse(1);
    long worked = work.values().stream().mapToLong(Long::longValue).sum();
    double busy = worked == 0 ? 0 : sum(periods, ComputePeriod::busyCredits);
    double monthlyBusy =
        worked == 0
            ? 0
            : sum(
                periods,
                period ->
                    monthly(period) * period.busyMillis() / Math.max(1, period.billedMillis()));
    work.forEach((runner, millis) -> {
      double share = millis / (double) Math.max(1, worked);
      charges.add(
          new Charge(
              Kind.WAREHOUSE,
              runner,
              name,
              generation,
              priced(busy * share),
              priced(monthlyBusy * share)));
    });
    charges.add(
        new Charge(
            Kind.IDLE,
            name,
            name,
            generation,
            priced(sum(periods, ComputePeriod::credits) - busy),
            priced(sum(periods, this::monthly) - monthlyBusy)));
  }

  /**
   * A warehouse that ran only because it was created is not projected to do so again throughout the
   * month.
   */
  private double monthly(ComputePeriod period) {
    boolean once =
        period.from() == setup.start()
            && period.busyMillis() == 0
            && period.to() < account.clock().now();
    return once ? 0 : toMonth * period.creditsBetween(from, to);
  }

  private Map<String, Map<String, Long>> workByWarehouse() {
    Map<Runner, Long> millis = new IdentityHashMap<>();
    for (TaskRun run : history.taskRuns()) {
      if (run.startedAt() != null && run.completedAt() != null) {
        millis.merge(run.task(), run.completedAt() - run.startedAt(), Long::sum);
      }
    }
    for (AlertRun run : history.alertRuns()) {
      if (run.completedAt() != null) {
        millis.merge(run.alert(), run.completedAt() - run.scheduledAt(), Long::sum);
      }
    }
    Map<String, Map<String, Long>> work = new HashMap<>();
    Function<String, Map<String, Long>> on =
        warehouse -> work.computeIfAbsent(warehouse, _ -> new TreeMap<>());
    millis.forEach((runner, total) -> {
      String warehouse =
          new GraphMembers(account.catalog()).warehouseOf(account.catalog().get(runner.id()));
      if (warehouse != null) {
        on.apply(warehouse).merge(runner.fullName(), total, Long::sum);
      }
    });
    for (RefreshRun refresh : history.refreshes()) {
      if (refresh.warehouse() != null) {
        on.apply(refresh.warehouse())
            .merge(
                refresh.table().fullName(), refresh.completedAt() - refresh.startedAt(), Long::sum);
      }
    }
    return work;
  }

  private void addCloudServices(Metering metering) {
    Map<Runner, LongSummaryStatistics> byRunner = new IdentityHashMap<>();
    Metering.forEachTest(
        history,
        (runner, time) ->
            byRunner
                .computeIfAbsent(runner, _ -> new LongSummaryStatistics())
                .accept(from <= time && time < to ? 1 : 0));
    Map<String, LongSummaryStatistics> tests = new TreeMap<>();
    byRunner.forEach((runner, own) ->
        tests.computeIfAbsent(runner.fullName(), _ -> new LongSummaryStatistics()).combine(own));
    double each = model.get(Rate.CONDITION_CREDITS);
    tests.forEach((name, own) ->
        add(Kind.CLOUD_SERVICES, name, each * own.getCount(), each * own.getSum() * toMonth));
    double allowance =
        (monthOf(Kind.WAREHOUSE) + monthOf(Kind.IDLE))
            * model.get(Rate.CLOUD_ALLOWANCE_PERCENT)
            / 100;
    add(
        Kind.CLOUD_ALLOWANCE,
        "Cloud services",
        sum(metering.days(), Metering.Day::adjustment),
        -Math.min(allowance, monthOf(Kind.CLOUD_SERVICES)));
  }

  /**
   * A pipe's files all arrive within the scenario's duration, but a streaming client keeps running
   * after it.
   */
  private void addIngestion(Metering metering) {
    creditsByName(metering, Service.PIPE)
        .forEach((name, credits) -> add(Kind.PIPE, name, credits, credits * toMonth));
    Map<String, Double> during =
        creditsByName(
            account.warehouses().metering(setup.settlesAt() + 1), Service.SNOWPIPE_STREAMING);
    creditsByName(metering, Service.SNOWPIPE_STREAMING)
        .forEach((name, credits) ->
            add(Kind.STREAMING, name, credits, during.getOrDefault(name, 0.0) * toMonth));
  }

  private static Map<String, Double> creditsByName(Metering metering, Service service) {
    return metering.hours().stream()
        .filter(usage -> usage.key().service() == service)
        .collect(
            Collectors.groupingBy(
                usage -> usage.key().name(),
                TreeMap::new,
                Collectors.summingDouble(Usage::credits)));
  }

  /**
   * Bills the rows that a table keeps beyond its own retention because a stream has not yet
   * consumed them.
   */
  private void addRetention(CatalogObject table, List<ChangeStream> streams) {
    long end = account.clock().now();
    double rowMillis = 0;
    for (Movements.Version version : movements.versionsOf(table.id())) {
      if (version.replaced() > 0) {
        long needed = 0;
        for (ChangeStream stream : streams) {
          needed =
              Math.max(
                  needed,
                  movements
                      .consumptionOf(stream.object().id(), version.commit())
                      .map(Movements.Consumption::time)
                      .orElseGet(() -> Math.min(end, stream.staleAfter())));
        }
        rowMillis +=
            (double) version.replaced()
                * Math.max(0, needed - version.time() - Retention.millis(table));
      }
    }
    double money =
        rowMillis
            * account.storage().table(table.id()).weight()
            * model.get(Rate.STORED_ROW_BYTES)
            / TERABYTE
            / MONTH
            * model.get(Rate.STORAGE_TB_MONTH);
    charges.add(
        new Charge(
            Kind.STORAGE,
            table.fullName(),
            null,
            0,
            new Amount(0, money),
            new Amount(0, money * toMonth)));
  }

  private void add(Kind kind, String object, double credits, double monthly) {
    charges.add(new Charge(kind, object, null, 0, priced(credits), priced(monthly)));
  }

  private double monthOf(Kind kind) {
    return sum(charges, charge -> charge.kind() == kind ? charge.month().credits() : 0);
  }

  private Amount priced(double credits) {
    return new Amount(credits, credits * model.get(Rate.CREDIT));
  }

  private static <T> double sum(List<T> items, ToDoubleFunction<T> amount) {
    return items.stream().mapToDouble(amount).sum();
  }
}
