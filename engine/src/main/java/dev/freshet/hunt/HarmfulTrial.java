package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.context.FaultHit;
import dev.freshet.scenario.run.DesignPart;
import dev.freshet.scenario.run.FaultVerdict;
import java.util.List;
import java.util.Optional;

/** A trial whose fault did damage, together with the part of the design that it was tried in. */
record HarmfulTrial(Trial trial, DesignPart part, FaultVerdict faultVerdict) {

  ScenarioFile scenario() {
    return part.file();
  }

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
}
