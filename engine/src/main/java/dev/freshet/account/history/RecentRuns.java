package dev.freshet.account.history;

import com.carrotsearch.hppc.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;

/** Finds the latest task runs without reading the rest, since a task may ask at every tick. */
public final class RecentRuns {
  private final List<TaskRun> runs;

  /** Runs are listed as they ended. This has the latest scheduled time up to each of them. */
  private final LongArrayList latestSoFar = new LongArrayList();

  RecentRuns(List<TaskRun> runs) {
    this.runs = runs;
  }

  /** Some wanted runs in their order, among which are the latest so many from a time on. */
  public List<TaskRun> holding(long count, long from, Predicate<TaskRun> wanted) {
    for (int i = latestSoFar.size(); i < runs.size(); i++) {
      long before = i == 0 ? Long.MIN_VALUE : latestSoFar.get(i - 1);
      latestSoFar.add(Math.max(before, runs.get(i).scheduledAt()));
    }
    List<TaskRun> found = new ArrayList<>();
    var latestTimes = new PriorityQueue<Long>();
    long earliest = from;
    for (int i = runs.size() - 1; i >= 0 && latestSoFar.get(i) >= earliest; i--) {
      TaskRun run = runs.get(i);
      if (run.scheduledAt() >= earliest && wanted.test(run)) {
        found.add(run);
        latestTimes.add(run.scheduledAt());
        earliest = latestTimes.size() > count ? latestTimes.remove() : earliest;
      }
    }
    return found.reversed();
  }
}
