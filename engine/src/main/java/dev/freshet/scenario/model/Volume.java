package dev.freshet.scenario.model;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How many real rows a feed stands for.
 *
 * @param scale how many real rows one simulated row represents
 * @param rates real rows per second, from each time on; empty if the feed gives the size of its
 *     batches
 */
public record Volume(int scale, NavigableMap<Duration, Double> rates) {
  public static final Volume PLAIN = new Volume(1, Collections.emptyNavigableMap());

  /** The simulated rows between two times, which need not be a whole number. */
  public double rowsBetween(Duration from, Duration to) {
    double rowMillis = 0;
    Duration end = to;
    for (var step : rates.headMap(to, false).reversed().entrySet()) {
      Duration start = step.getKey().compareTo(from) > 0 ? step.getKey() : from;
      rowMillis += step.getValue() * end.minus(start).toMillis();
      end = start;
    }
    return rowMillis / 1000 / scale;
  }

  public Volume withRates(Map<Duration, Double> others) {
    return new Volume(scale, Collections.unmodifiableNavigableMap(new TreeMap<>(others)));
  }
}
