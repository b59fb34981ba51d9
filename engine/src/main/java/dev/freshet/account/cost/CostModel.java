package dev.freshet.account.cost;

import dev.freshet.account.history.Runner;
import dev.freshet.catalog.setting.WarehouseSize;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What things cost and how long they take. All that comes of it is an estimate.
 *
 * @param currency only a label for amounts of money
 * @param rates those that differ from the usual
 * @param taskFactors how many times as long as estimated a task's statements take, by its full name
 */
public record CostModel(
    String currency, SortedMap<Rate, Double> rates, SortedMap<String, Double> taskFactors) {
  public static final CostModel USUAL = new CostModel("USD", new TreeMap<>(), new TreeMap<>());

  public CostModel {
    rates = Collections.unmodifiableSortedMap(new TreeMap<>(rates));
    taskFactors = Collections.unmodifiableSortedMap(new TreeMap<>(taskFactors));
  }

  public double get(Rate rate) {
    Double own = rates.isEmpty() ? null : rates.get(rate);
    return own == null ? rate.usual() : own;
  }

  /** How long a statement takes: a fixed overhead, plus its rows over the warehouse's size. */
  public long millis(boolean usesWarehouse, long rows, WarehouseSize size) {
    return (long)
        (usesWarehouse
            ? get(Rate.DATA_STATEMENT_MS)
                + 1000.0 * rows / (get(Rate.ROWS_PER_SECOND) * size.creditsPerHour())
            : get(Rate.OTHER_STATEMENT_MS));
  }

  /** An estimate as it is for one task, after calibration. */
  public long calibrated(Runner task, long millis) {
    return taskFactors.isEmpty()
        ? millis
        : Math.round(millis * taskFactors.getOrDefault(task.fullName(), 1.0));
  }
}
