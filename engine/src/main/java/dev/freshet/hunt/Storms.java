package dev.freshet.hunt;

import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.DesignPart;
import dev.freshet.scenario.run.TrialRunner;
import dev.freshet.store.CheckResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Draws a hunt's storms and runs them. */
final class Storms {
  /** How many of the storms that break one check are shrunk. */
  private static final int SHRUNK = 3;

  private final TrialRunner runner;
  private final DesignPart whole;
  private final int threads;
  private final Runnable afterEach;

  Storms(TrialRunner runner, DesignPart whole, int threads, Runnable afterEach) {
    this.runner = runner;
    this.whole = whole;
    this.threads = threads;
    this.afterEach = afterEach;
  }

  List<Storm> draw(List<Trial> possible, int count) {
    Scenario scenario = whole.file().scenario();
    List<Trial> trials = possible.stream().filter(Trial::hitsABody).toList();
    var random = new SplittableRandom(scenario.seed());
    return trials.isEmpty() || scenario.checks().isEmpty()
        ? List.of()
        : Stream.generate(() -> Storm.draw(runner.design(), scenario, trials, random))
            .limit(count)
            .toList();
  }

  /** Gives one storm for each cause. It skips the checks that already have a finding. */
  List<FailingStorm> endure(List<Storm> drawn, Set<String> broken) {
    Map<String, Integer> counts = new HashMap<>();
    List<FailingStorm> first = new ArrayList<>();
    for (List<FailingStorm> ofStorm : runner.inParallel(drawn, threads, this::endure)) {
      ofStorm.stream()
          .filter(found -> !broken.contains(found.broken().name()))
          .findFirst()
          .filter(found -> counts.merge(found.broken().name(), 1, Integer::sum) <= SHRUNK)
          .ifPresent(first::add);
    }
    Set<List<String>> causes = new HashSet<>();
    return runner.inParallel(first, threads, found -> found.shrunk(this::checksOf)).stream()
        .filter(found -> causes.add(found.storm().cause()))
        .toList();
  }

  private List<FailingStorm> endure(Storm storm) {
    List<CheckResult> checks = checksOf(storm.addedTo(whole.file()));
    afterEach.run();
    return checks.stream()
        .filter(CheckResult::failed)
        .map(check -> new FailingStorm(storm, whole.file(), check))
        .toList();
  }

  private List<CheckResult> checksOf(ScenarioFile file) {
    return runner.run(whole.under(file)).checks();
  }
}
