package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.context.FaultHit;
import dev.freshet.scenario.run.FaultVerdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A trial whose fault did damage, together with the scenario that it was added to. */
record HarmfulTrial(Trial trial, ScenarioFile scenario, FaultVerdict faultVerdict) {

  /** The table that shows the damage most clearly. If there is none, only a check failed. */
  Optional<Difference> difference() {
    return faultVerdict.differences().stream().findFirst();
  }

  FaultHit hit() {
    return requireNonNull(faultVerdict.hit());
  }

  /** What was damaged: a table, or else a check. */
  String victim() {
    return difference()
        .map(found -> found.table().key())
        .orElseGet(() -> faultVerdict.brokenChecks().getFirst().name());
  }

  /**
   * Whether rows were plainly lost or duplicated. Wrong or surplus rows are often only the effect
   * of that on a total or a queue.
   */
  boolean isPlain() {
    return difference()
        .filter(found -> found.effect().compareTo(Difference.Effect.DOUBLED) <= 0)
        .isPresent();
  }

  List<Object> symptom() {
    return List.of(victim(), difference().map(Difference::effect));
  }

  /**
   * Keeps one trial for each cause. Two trials have the same cause if their faults hit the same
   * statement, or if the same kind of fault in one graph does the same damage to a table.
   */
  static List<HarmfulTrial> distinct(List<HarmfulTrial> harms) {
    Set<List<Object>> known = new HashSet<>();
    List<HarmfulTrial> causes = new ArrayList<>();
    Comparator<HarmfulTrial> clearestFirst =
        Comparator.comparing((HarmfulTrial harm) -> harm.difference().isEmpty())
            .thenComparing(harm -> !harm.isPlain())
            .thenComparing(harm -> harm.trial().place().isEmpty())
            .thenComparing(harm -> harm.trial().kind());
    for (HarmfulTrial harm : harms.stream().sorted(clearestFirst).toList()) {
      Trial trial = harm.trial();
      List<Object> graph = List.of(trial.run().root(), trial.isTiming());
      List<Object> site = List.of(graph, trial.task(), trial.place());
      List<Object> symptom = List.of(graph, harm.symptom());
      List<Object> victim = List.of(graph, harm.victim());
      if (!known.contains(site) && !known.contains(harm.isPlain() ? symptom : victim)) {
        causes.add(harm);
        known.add(symptom);
        known.add(victim);
        harm.faultVerdict()
            .differences()
            .forEach(other -> known.add(List.of(graph, other.table().key())));
        harm.faultVerdict()
            .brokenChecks()
            .forEach(check -> known.add(List.of(graph, check.name())));
      }
      known.add(site);
    }
    return causes;
  }
}
