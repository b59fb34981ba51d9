package dev.freshet.hunt;

import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.run.DesignPart;
import dev.freshet.scenario.run.FaultJudge;
import dev.freshet.scenario.run.FaultVerdict;
import dev.freshet.scenario.run.TrialRunner;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Removes from a scenario whatever is not needed to reproduce a finding. */
final class Shrinker {
  /** Beyond this size of a design, cutting a scenario down would take longer than the hunt. */
  private static final int LARGEST_DESIGN = 100;

  private final TrialRunner runner;
  private HarmfulTrial smallest;

  private Shrinker(HarmfulTrial harm, TrialRunner runner) {
    this.smallest = harm;
    this.runner = runner;
  }

  /** In a large design the scenario is only that of the part in which the fault was tried. */
  static HarmfulTrial shrink(HarmfulTrial harm, TrialRunner runner) {
    if (runner.design().deployment().steps().size() > LARGEST_DESIGN) {
      ScenarioFile unchecked =
          harm.scenario().keeping(part -> !(part instanceof Check) || harm.difference().isEmpty());
      return new HarmfulTrial(harm.trial(), harm.part().under(unchecked), harm.faultVerdict());
    }
    var shrinker = new Shrinker(harm, runner);
    shrinker.shorten();
    shrinker.drop(Scenario::checks);
    shrinker.drop(Scenario::faults);
    shrinker.drop(Scenario::steps);
    shrinker.drop(Scenario::feeds);
    shrinker.shorten();
    shrinker.thinFeeds();
    return shrinker.smallest;
  }

  /**
   * Tries to end the duration one second after the fault hits, and then at longer and longer times
   * after it.
   */
  private void shorten() {
    ScenarioFile file = smallest.scenario();
    Duration struck =
        Duration.ofMillis(smallest.hit().time() - file.scenario().start().toEpochMilli());
    Duration after = Duration.ofSeconds(1);
    Duration end = struck.truncatedTo(ChronoUnit.SECONDS).plus(after);
    while (end.compareTo(file.scenario().duration()) < 0 && !accept(cut(file, end))) {
      after = after.toMinutes() == 0 ? Duration.ofMinutes(1) : after.multipliedBy(2);
      end = struck.truncatedTo(ChronoUnit.MINUTES).plus(after).plusSeconds(1);
    }
  }

  static ScenarioFile cut(ScenarioFile file, Duration end) {
    ScenarioFile shorter = file.withDuration(end);
    List<ScenarioPart> late = new ArrayList<>();
    file.scenario().steps().stream()
        .filter(step -> step.at().compareTo(end) > 0)
        .forEach(late::add);
    file.scenario().faults().stream()
        .filter(fault -> fault.at().compareTo(end) >= 0)
        .forEach(late::add);
    file.scenario().feeds().stream()
        .filter(feed -> feed.from().compareTo(end) >= 0)
        .forEach(late::add);
    for (ScenarioPart part : late) {
      shorter = shorter.removing(part);
    }
    return shorter;
  }

  private void drop(Function<Scenario, List<? extends ScenarioPart>> parts) {
    for (int i = parts.apply(smallest.scenario().scenario()).size() - 1; i >= 0; i--) {
      ScenarioFile file = smallest.scenario();
      accept(file.removing(parts.apply(file.scenario()).get(i)));
    }
  }

  private void thinFeeds() {
    for (int i = 0; i < smallest.scenario().scenario().feeds().size(); i++) {
      ScenarioFile file = smallest.scenario();
      Feed feed = file.scenario().feeds().get(i);
      int rows = 1;
      while (rows < feed.rows() && !accept(file.changing(feed, feed.withRows(rows)))) {
        rows *= 2;
      }
    }
  }

  /** Keeps a smaller scenario if the fault still hits the same place and does the same damage. */
  private boolean accept(ScenarioFile candidate) {
    DesignPart part = smallest.part().under(candidate);
    FaultVerdict faultVerdict;
    try {
      faultVerdict = new FaultJudge(runner, part).rule(smallest.trial().fault());
    } catch (InputException _) {
      // The removed part created an object that the rest of the scenario needs.
      return false;
    }
    var harm = new HarmfulTrial(smallest.trial(), part, faultVerdict);
    boolean same =
        faultVerdict.isHarmful()
            && faultVerdict.ofCalmRun() == smallest.faultVerdict().ofCalmRun()
            && harm.symptom().equals(smallest.symptom())
            && placeOf(harm).equals(placeOf(smallest));
    if (same) {
      smallest = harm;
    }
    return same;
  }

  private static Optional<String> placeOf(HarmfulTrial harm) {
    return Optional.ofNullable(harm.hit().statement())
        .map(statement -> statement.span().toString());
  }
}
