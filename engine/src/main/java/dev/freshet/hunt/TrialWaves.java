package dev.freshet.hunt;

import com.google.common.collect.Lists;
import dev.freshet.scenario.run.FaultJudge;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Divides a plan's trials, so that findings can be reported on the way. The trials of one part of
 * the design come together, and its runs are freed afterwards. The division depends only on the
 * plan, so the number of threads changes no finding.
 */
final class TrialWaves {
  private static final int SMALLEST_BATCH = 32;
  private static final int LARGEST_BATCH = 512;
  private static final int LARGEST_WAVE = 64;

  /** A trial, and who is to judge it. */
  record Assigned(Trial trial, Supplier<FaultJudge> judge) {}

  private TrialWaves() {}

  /** The trials of a batch may share replays. */
  static <K> void forEachBatch(
      List<Trial> trials,
      Function<Trial, K> partOf,
      Function<K, Supplier<FaultJudge>> judgeOf,
      Consumer<List<Assigned>> action) {
    Map<List<Object>, K> partsByVictim = new HashMap<>();
    SequencedMap<K, List<Trial>> byPart = new LinkedHashMap<>();
    for (Trial trial : trials) {
      K part =
          partsByVictim.computeIfAbsent(
              List.of(trial.victim(), trial.isSlow()), _ -> partOf.apply(trial));
      byPart.computeIfAbsent(part, _ -> new ArrayList<>()).add(trial);
    }
    List<Assigned> batch = new ArrayList<>();
    for (var part : byPart.entrySet()) {
      Supplier<FaultJudge> judge = judgeOf.apply(part.getKey());
      for (List<Trial> some : Lists.partition(part.getValue(), LARGEST_BATCH)) {
        for (List<Trial> wave : Lists.partition(some, LARGEST_WAVE)) {
          // The trials of one graph run share their reference runs.
          wave.stream()
              .sorted(Comparator.comparingLong(Trial::time))
              .forEach(trial -> batch.add(new Assigned(trial, judge)));
        }
        if (batch.size() >= SMALLEST_BATCH) {
          action.accept(List.copyOf(batch));
          batch.clear();
        }
      }
    }
    action.accept(List.copyOf(batch));
  }

  /** Findings are reported after each wave. */
  static List<List<Assigned>> of(List<Assigned> batch) {
    return Lists.partition(batch, LARGEST_WAVE);
  }
}
