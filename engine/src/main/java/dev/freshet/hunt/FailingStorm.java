package dev.freshet.hunt;

import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.store.CheckResult;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A storm that breaks a check, together with the scenario that it was added to. */
record FailingStorm(Storm storm, ScenarioFile calm, CheckResult broken) {
  /** Runs a scenario, and gives its checks. */
  interface Judge {
    List<CheckResult> checksOf(ScenarioFile file);
  }

  /**
   * Cuts the scenario down to the one check, and to the faults, steps, time and rows that are
   * needed to break it.
   */
  FailingStorm shrunk(Judge judge) {
    FailingStorm smallest = this;
    for (Check check : calm.scenario().checks().reversed()) {
      if (!check.name().equals(broken.name())) {
        smallest = smallest.in(smallest.calm.removing(check), judge).orElse(smallest);
      }
    }
    for (Fault fault : storm.faults().reversed()) {
      smallest =
          new FailingStorm(smallest.storm.without(fault), smallest.calm, broken)
              .in(smallest.calm, judge)
              .orElse(smallest);
    }
    for (ScenarioPart part :
        Stream.concat(calm.scenario().faults().stream(), calm.scenario().steps().stream())
            .toList()) {
      smallest = smallest.in(smallest.calm.removing(part), judge).orElse(smallest);
    }
    Duration last = smallest.storm.faults().getLast().at().truncatedTo(ChronoUnit.MINUTES);
    for (Duration after = Duration.ofMinutes(1);
        last.plus(after).compareTo(smallest.calm.scenario().duration()) < 0;
        after = after.multipliedBy(2)) {
      smallest = smallest.in(Shrinker.cut(smallest.calm, last.plus(after)), judge).orElse(smallest);
    }
    for (Feed feed : smallest.calm.scenario().feeds()) {
      smallest =
          smallest.in(smallest.calm.changing(feed, feed.withRows(1)), judge).orElse(smallest);
    }
    return smallest;
  }

  /**
   * This storm in a smaller scenario, if the check there still passes without the storm and fails
   * with it.
   */
  private Optional<FailingStorm> in(ScenarioFile smaller, Judge judge) {
    try {
      return failure(judge.checksOf(storm.addedTo(smaller)))
          .filter(_ -> failure(judge.checksOf(smaller)).isEmpty())
          .map(check -> new FailingStorm(storm, smaller, check));
    } catch (InputException _) {
      // The removed part created an object that the rest of the scenario needs.
      return Optional.empty();
    }
  }

  private Optional<CheckResult> failure(List<CheckResult> checks) {
    return checks.stream()
        .filter(check -> check.name().equals(broken.name()) && check.failed())
        .findFirst();
  }
}
