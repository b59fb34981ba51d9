package dev.freshet.account.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RecentRunsTest {
  private static List<TaskRun> latest(List<TaskRun> runs, int count) {
    return runs.stream()
        .sorted(Comparator.comparingLong(TaskRun::scheduledAt))
        .toList()
        .reversed()
        .stream()
        .limit(count)
        .toList();
  }

  @Property(seed = "1", tries = 100)
  void itHoldsTheLatestRunsHoweverLateSomeEnded(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 12) int count,
      @ForAll @IntRange(max = 40) int from) {
    var random = new Random(seed);
    List<TaskRun> runs = new ArrayList<>();
    var recent = new RecentRuns(runs);
    Predicate<TaskRun> wanted = run -> run.id() % 3 > 0;
    for (int id = 0; id < 80; id++) {
      long scheduledAt = id / 2 - random.nextInt(10);
      runs.add(
          new TaskRun(
              id, null, null, RunState.SUCCEEDED, scheduledAt, null, null, 0, null, null, null));

      List<TaskRun> all =
          runs.stream().filter(wanted).filter(run -> run.scheduledAt() >= from).toList();
      assertThat(latest(recent.holding(count, from, wanted), count)).isEqualTo(latest(all, count));
    }
  }
}
