package dev.freshet.hunt;

import com.google.common.collect.Lists;
import dev.freshet.catalog.ObjectId;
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
 * Makes a plan's trials a few dozen at a time, so that findings can be reported on the way. The
 * trials of one part of the design come together, and its runs are freed afterwards.
 */
final class TrialWaves {
  private static final int SMALLEST = 32;
  private static final int LARGEST = 64;

  /** A trial, and who is to judge it. */
  record Assigned(Trial trial, Supplier<FaultJudge> judge) {}

  private TrialWaves() {}

  /** The waves depend only on the plan, so the number of threads changes no finding. */
  static <K> void forEach(
      List<Trial> trials,
      Function<Trial, K> partOf,
      Function<K, Supplier<FaultJudge>> judgeOf,
      Consumer<List<Assigned>> action) {
    Map<ObjectId, K> partsByVictim = new HashMap<>();
    SequencedMap<K, List<Trial>> byPart = new LinkedHashMap<>();
    for (Trial trial : trials) {
      K part = partsByVictim.computeIfAbsent(trial.victim(), _ -> partOf.apply(trial));
      byPart.computeIfAbsent(part, _ -> new ArrayList<>()).add(trial);
    }
    List<Assigned> wave = new ArrayList<>();
    for (var part : byPart.entrySet()) {
      Supplier<FaultJudge> judge = judgeOf.apply(part.getKey());
      for (List<Trial> some : Lists.partition(part.getValue(), LARGEST)) {
        // The trials of one graph run share their reference runs.
        some.stream()
            .sorted(Comparator.comparingLong(Trial::time))
            .forEach(trial -> wave.add(new Assigned(trial, judge)));
        if (wave.size() >= SMALLEST) {
          action.accept(List.copyOf(wave));
          wave.clear();
        }
      }
    }
    action.accept(List.copyOf(wave));
  }
}
