package dev.freshet.query.plan.match;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.query.plan.aggregate.AggregateCall;
import dev.freshet.query.run.Execution;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One match of a row pattern, as its measures see it while its rows are written. */
public final class RowMatch {
  /** Stands for a symbol where rows of any will do. */
  public static final int ANY_SYMBOL = -1;

  private final List<@Nullable Object[]> partition;
  private final int start;
  private final List<PatternProgram.Take> taken;
  private final long number;
  private final Map<Object, Total> totals = new IdentityHashMap<>();
  private final Map<Integer, NavigableSet<Integer>> placesOfSymbols = new HashMap<>();

  /** The place of the row at hand within the match. It only grows. */
  private int current;

  /** An aggregate that has taken the first rows of the match. */
  private static final class Total {
    final AggregateCall.Running running;
    int rowsSeen = -1;
    @Nullable Object value;

    Total(AggregateCall call) {
      running = call.start();
    }
  }

  RowMatch(
      List<@Nullable Object[]> partition, int start, List<PatternProgram.Take> taken, long number) {
    this.partition = partition;
    this.start = start;
    this.taken = taken;
    this.number = number;
    for (int place = 0; place < taken.size(); place++) {
      placesOfSymbols.computeIfAbsent(taken.get(place).symbol(), _ -> new TreeSet<>()).add(place);
    }
  }

  void moveTo(int place) {
    current = place;
  }

  public long number() {
    return number;
  }

  /** The place of the row at hand, or of the last if {@code whole}. It is -1 in an empty match. */
  public int end(boolean whole) {
    return whole || taken.isEmpty() ? taken.size() - 1 : current;
  }

  public int symbolAt(int place) {
    return taken.get(place).symbol();
  }

  /** The place of the first row of a symbol up to the {@link #end}, or -1. */
  public int first(int symbol, boolean whole) {
    Integer place = symbol == ANY_SYMBOL ? Integer.valueOf(0) : placesOf(symbol).ceiling(0);
    return place != null && place <= end(whole) ? place : -1;
  }

  /** The place of the last row of a symbol up to the {@link #end}, or -1. */
  public int last(int symbol, boolean whole) {
    return symbol == ANY_SYMBOL
        ? end(whole)
        : requireNonNullElse(placesOf(symbol).floor(end(whole)), -1);
  }

  /** The row at a place, which may lie after the match. Null if the partition has none there. */
  public @Nullable Object @Nullable [] rowAt(long place) {
    return place < 0 || start + place >= partition.size()
        ? null
        : partition.get((int) (start + place));
  }

  /** An aggregate of a symbol's rows up to the {@link #end}. */
  public @Nullable Object aggregate(
      AggregateCall call, int symbol, boolean whole, Execution execution) {
    Total total = totals.computeIfAbsent(call, _ -> new Total(call));
    int rows = end(whole) + 1;
    if (total.rowsSeen < rows) {
      for (int place = Math.max(total.rowsSeen, 0); place < rows; place++) {
        if (symbol == ANY_SYMBOL || symbolAt(place) == symbol) {
          total.running.add(partition.get(start + place), execution);
        }
      }
      total.rowsSeen = rows;
      total.value = total.running.result(execution);
    }
    return total.value;
  }

  private NavigableSet<Integer> placesOf(int symbol) {
    return placesOfSymbols.getOrDefault(symbol, Collections.emptyNavigableSet());
  }
}
