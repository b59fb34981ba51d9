package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.generate.ProposedChecks;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.run.FaultJudge;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.store.CheckResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Judges the run that has no fault by what each copy of a stream sets out to do. Trials are
 * compared with that run, so they cannot show what it loses itself.
 */
final class CalmLosses {
  private final Design design;
  private final FaultJudge faultJudge;

  CalmLosses(Design design, FaultJudge faultJudge) {
    this.design = design;
    this.faultJudge = faultJudge;
  }

  List<HuntFinding> find(HuntFinding.Namer namer) {
    List<ProposedChecks.Promise> promises = isUndisturbed() ? judgeable() : List.of();
    if (promises.isEmpty()) {
      return List.of();
    }
    ScenarioFile plain = without(faultJudge.file(), Scenario::checks);
    ScenarioFile checked = plain;
    for (Check check :
        promises.stream()
            .flatMap(
                promise -> Stream.concat(promise.premise().stream(), promise.checks().stream()))
            .distinct()
            .toList()) {
      checked = checked.adding(check);
    }
    Map<Check, CheckResult> results = resultsOf(checked);
    if (results.values().stream().allMatch(CheckResult::ok)) {
      return List.of();
    }
    // Rows that are there from the start may be older than the stream.
    Map<Check, CheckResult> unfed = resultsOf(without(checked, Scenario::feeds));
    List<HuntFinding> findings = new ArrayList<>();
    for (ProposedChecks.Promise promise : promises) {
      if (promise.premise().stream()
          .allMatch(premise -> requireNonNull(results.get(premise)).ok())) {
        promise.checks().stream()
            .filter(check ->
                requireNonNull(results.get(check)).failed()
                    && requireNonNull(unfed.get(check)).ok())
            .findFirst()
            .ifPresent(check ->
                findings.add(
                    finding(
                        promise, requireNonNull(results.get(check)), plain.adding(check), namer)));
      }
    }
    return findings;
  }

  /** A scenario that disturbs the pipeline, or fails already, says itself what should hold. */
  private boolean isUndisturbed() {
    Scenario scenario = faultJudge.file().scenario();
    return scenario.faults().isEmpty()
        && scenario.steps().isEmpty()
        && scenario.standIns().isEmpty()
        && faultJudge.calm().checks().stream().noneMatch(CheckResult::failed);
  }

  private List<ProposedChecks.Promise> judgeable() {
    RunReport calm = faultJudge.calm();
    boolean onlyInserts =
        faultJudge.file().scenario().feeds().stream()
            .allMatch(feed -> feed.mix().equals(Feed.Mix.INSERTS));
    Set<String> drained =
        calm.streams().stream()
            .filter(stream -> stream.pending() == 0 && !stream.stale())
            .map(RunReport.StreamTotals::name)
            .collect(Collectors.toSet());
    Set<String> atWork =
        calm.tasks().stream()
            .filter(task ->
                task.state().equals("started") && task.failed() == 0 && task.unsupported() == 0)
            .map(RunReport.TaskTotals::name)
            .collect(Collectors.toSet());
    return ProposedChecks.promises(DesignAnalysis.of(design)).stream()
        .filter(promise -> onlyInserts || promise.followsChanges())
        .filter(promise -> faultJudge.compared().contains(promise.target()))
        .filter(promise ->
            drained.contains(promise.stream().toString())
                && atWork.contains(promise.task().toString()))
        .toList();
  }

  private Map<Check, CheckResult> resultsOf(ScenarioFile file) {
    List<Check> checks = file.scenario().checks();
    List<CheckResult> results = faultJudge.checksOf(file);
    return IntStream.range(0, checks.size())
        .boxed()
        .collect(Collectors.toMap(checks::get, results::get));
  }

  private HuntFinding finding(
      ProposedChecks.Promise promise,
      CheckResult result,
      ScenarioFile file,
      HuntFinding.Namer namer) {
    String cause =
        design.beyond(promise.stream(), Edge.Kind.CONSUME).stream()
            .filter(task -> !task.equals(promise.task()))
            .findFirst()
            .map(other -> ": " + other.name() + " consumes " + promise.stream().name() + " too")
            .orElse("");
    return HuntFinding.ofBrokenPromise(
        "Even with no fault, it is not true that " + result.name() + cause,
        promise.target(),
        design.find(promise.task()).map(task -> design.inFile(task.span())).orElse(null),
        result,
        file,
        namer);
  }

  private static ScenarioFile without(
      ScenarioFile file, Function<Scenario, List<? extends ScenarioPart>> parts) {
    ScenarioFile less = file;
    while (!parts.apply(less.scenario()).isEmpty()) {
      less = less.removing(parts.apply(less.scenario()).getLast());
    }
    return less;
  }
}
