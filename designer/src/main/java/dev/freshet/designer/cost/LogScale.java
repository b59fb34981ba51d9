package dev.freshet.designer.cost;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** A logarithmic axis between two round values. */
record LogScale(List<Double> ticks) {
  private static final int MOST_TICKS = 7;
  private static final double MARGIN = 0.04;

  /**
   * The scale with the fewest round values that covers the given values, with its ticks thinned out
   * to fit.
   */
  static LogScale spanning(List<Double> round, DoubleSummaryStatistics values) {
    int first = 0;
    while (first < round.size() - 2 && round.get(first + 1) <= values.getMin()) {
      first++;
    }
    int last = first + 1;
    while (last < round.size() - 1 && round.get(last) < values.getMax()) {
      last++;
    }
    int step = Math.ceilDiv(last - first, MOST_TICKS - 1);
    List<Double> ticks = new ArrayList<>();
    for (int index = first; index < last + step; index += step) {
      ticks.add(round.get(Math.min(index, round.size() - 1)));
    }
    return new LogScale(ticks);
  }

  /** From 0 to 1. What lies beyond an end is drawn at it. */
  double place(double value) {
    double within = Math.clamp(value, ticks.getFirst(), ticks.getLast());
    return MARGIN
        + (1 - 2 * MARGIN)
            * Math.log(within / ticks.getFirst())
            / Math.log(ticks.getLast() / ticks.getFirst());
  }
}
