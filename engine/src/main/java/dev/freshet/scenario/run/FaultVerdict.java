package dev.freshet.scenario.run;

import static java.util.stream.Collectors.joining;

import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.context.FaultHit;
import dev.freshet.store.CheckResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a fault did.
 *
 * @param hit where it first hit, if it did
 * @param differences the tables that it damaged, the clearest damage first
 * @param ofCalmRun whether the fault only shows them, and it is the run without it that lacks rows
 * @param brokenChecks the scenario's checks that hold without it, and fail with it
 * @param suspended the tasks that it left suspended
 * @param obstacle why its harm cannot be judged, if so
 * @param recoveredAt when the run agreed with the calm one again, if it was seen to
 */
public record FaultVerdict(
    @Nullable FaultHit hit,
    List<Difference> differences,
    boolean ofCalmRun,
    List<CheckResult> brokenChecks,
    List<String> suspended,
    @Nullable String obstacle,
    @Nullable Long recoveredAt) {
  static FaultVerdict unjudged(@Nullable FaultHit hit, @Nullable String obstacle) {
    return new FaultVerdict(hit, List.of(), false, List.of(), List.of(), obstacle, null);
  }

  static FaultVerdict recovered(FaultHit hit, long time) {
    return new FaultVerdict(hit, List.of(), false, List.of(), List.of(), null, time);
  }

  public boolean isHarmful() {
    return !differences.isEmpty() || !brokenChecks.isEmpty();
  }

  /**
   * This verdict as the result of a {@code harmless} check. It covers only the tables, since the
   * other checks report their own failures.
   */
  CheckResult asCheck(String name) {
    if (obstacle != null) {
      return CheckResult.unjudged(name, obstacle);
    } else if (differences.isEmpty()) {
      return CheckResult.of(
          name, true, hit == null ? "The fault never struck." : "The fault harmed no table.");
    }
    Difference first = differences.getFirst();
    return CheckResult.failed(
        name,
        differences.stream()
            .map(Difference::describe)
            .collect(joining("; ", ofCalmRun ? "Without the fault, " : "", ".")),
        first.columns(),
        first.rows());
  }
}
