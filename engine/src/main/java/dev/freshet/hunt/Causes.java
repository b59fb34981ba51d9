package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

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

  /**
   * Those of some trials whose cause is new.
   *
   * @param lasting gives the part of a trial's damage that does not mend itself
   */
  List<HarmfulTrial> newAmong(
      List<HarmfulTrial> harms, Function<HarmfulTrial, Optional<HarmfulTrial>> lasting) {
    List<HarmfulTrial> causes = new ArrayList<>();
    for (HarmfulTrial seen : harms.stream().sorted(CLEAREST_FIRST).toList()) {
      Optional.of(seen)
          .filter(this::isNew)
          .flatMap(lasting)
          .filter(this::isNew)
          .ifPresent(harm -> {
            causes.add(harm);
            remember(harm);
          });
      known.add(siteOf(seen.trial()));
    }
    return causes;
  }

  private boolean isNew(HarmfulTrial harm) {
    Trial trial = harm.trial();
    // A table that depends on timing shows that under every kind of delay.
    return !(isDelay(trial) && damaged.contains(harm.victim()))
        && !known.contains(siteOf(trial))
        && !known.contains(
            List.of(graphOf(trial), harm.isPlain() ? harm.symptom() : harm.victim()));
  }

  private void remember(HarmfulTrial harm) {
    List<Object> graph = graphOf(harm.trial());
    known.add(List.of(graph, harm.symptom()));
    known.add(List.of(graph, harm.victim()));
    harm.faultVerdict()
        .differences()
        .forEach(other -> known.add(List.of(graph, other.table().key())));
    harm.faultVerdict().brokenChecks().forEach(check -> known.add(List.of(graph, check.name())));
    if (isDelay(harm.trial())) {
      damaged.add(harm.victim());
    }
  }

  private static boolean isDelay(Trial trial) {
    return trial.isTiming() || !trial.hitsABody();
  }

  private static List<Object> graphOf(Trial trial) {
    return List.of(trial.run().root(), trial.isTiming());
  }

  private static List<Object> siteOf(Trial trial) {
    return List.of(graphOf(trial), trial.victim(), trial.place());
  }
}
