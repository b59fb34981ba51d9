package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps one harmful trial for each cause. Two trials have the same cause if their faults hit the
 * same statement, or if the same kind of fault in one graph does the same damage to a table.
 */
final class Causes {
  private static final Comparator<HarmfulTrial> CLEAREST_FIRST =
      Comparator.comparing((HarmfulTrial harm) -> harm.difference().isEmpty())
          .thenComparing(harm -> !harm.isPlain())
          .thenComparing(harm -> harm.trial().place().isEmpty())
          .thenComparing(harm -> harm.trial().kind())
          .thenComparingLong(harm -> harm.trial().time());

  private final Set<List<Object>> known = new HashSet<>();
  private final Set<String> damaged = new HashSet<>();

  /** Notes a table that the calm run already leaves wrong. */
  void addCalmLoss(ObjectId table) {
    damaged.add(table.key());
  }

  /** Those of some trials whose cause is new. */
  List<HarmfulTrial> newAmong(List<HarmfulTrial> harms) {
    List<HarmfulTrial> causes = new ArrayList<>();
    for (HarmfulTrial harm : harms.stream().sorted(CLEAREST_FIRST).toList()) {
      Trial trial = harm.trial();
      List<Object> graph = List.of(trial.run().root(), trial.isTiming());
      List<Object> site = List.of(graph, trial.victim(), trial.place());
      List<Object> symptom = List.of(graph, harm.symptom());
      List<Object> victim = List.of(graph, harm.victim());
      // A table that depends on timing shows that under every kind of delay.
      boolean isMoreOfTheSame =
          (trial.isTiming() || !trial.hitsABody()) && damaged.contains(harm.victim());
      if (!isMoreOfTheSame
          && !known.contains(site)
          && !known.contains(harm.isPlain() ? symptom : victim)) {
        causes.add(harm);
        known.add(symptom);
        known.add(victim);
        harm.faultVerdict()
            .differences()
            .forEach(other -> known.add(List.of(graph, other.table().key())));
        harm.faultVerdict()
            .brokenChecks()
            .forEach(check -> known.add(List.of(graph, check.name())));
        if (trial.isTiming() || !trial.hitsABody()) {
          damaged.add(harm.victim());
        }
      }
      known.add(site);
    }
    return causes;
  }
}
