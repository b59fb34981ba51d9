package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.hunt.Promises.Promise;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.scenario.run.DesignPart;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.TrialRunner;
import dev.freshet.store.CheckResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Judges the run that has no fault by what its statements set out to do. Trials are compared with
 * that run, so they cannot show what it loses itself.
 */
final class CalmLosses {
  /** Rows that are only slow to pass a chain of graphs arrive if the run settles so much longer. */
  private static final int LONGER = 4;

  private final TrialRunner runner;
  private final DesignPart whole;
  private final RunReport report;
  private final CalmRun calm;

  CalmLosses(TrialRunner runner, DesignPart whole, RunReport report, CalmRun calm) {
    this.runner = runner;
    this.whole = whole;
    this.report = report;
    this.calm = calm;
  }

  List<HuntFinding> find(HuntFinding.Namer namer) {
    Design design = runner.design();
    if (!isUndisturbed()) {
      return List.of();
    }
    var copies = new RepeatedCopies(design, calm);
    List<Promise> certain = copies.certain();
    List<Promise> suspected = copies.suspected();
    List<Promise> promises =
        Stream.of(
                new Promises(design, whole.file().scenario(), report, calm).all(),
                certain,
                suspected)
            .flatMap(List::stream)
            .toList();
    if (promises.isEmpty()) {
      return List.of();
    }
    ScenarioFile plain = whole.file().keeping(part -> !(part instanceof Check));
    ScenarioFile checked =
        plain.addingAll(
            promises.stream()
                .flatMap(promise ->
                    Stream.concat(promise.premises().stream(), promise.checks().stream()))
                .distinct()
                .toList());
    Map<Check, CheckResult> results = resultsOf(whole.under(checked));
    if (results.values().stream().noneMatch(CheckResult::failed)) {
      return List.of();
    }
    // Rows that are there from the start may be older than the stream.
    Map<Check, CheckResult> unfed =
        resultsOf(whole.under(checked.keeping(part -> !(part instanceof Feed))));
    Map<Check, CheckResult> later =
        resultsOf(whole.under(checked).settling(whole.settle().multipliedBy(LONGER)));
    List<HuntFinding> findings = new ArrayList<>();
    Set<ObjectId> damaged = new HashSet<>();
    for (Promise promise : promises) {
      if (damaged.contains(promise.target())
          || !promise.premises().stream()
              .allMatch(premise -> requireNonNull(results.get(premise)).ok())) {
        continue;
      }
      for (Check check : promise.checks()) {
        CheckResult result = requireNonNull(results.get(check));
        CheckResult atLast = requireNonNull(later.get(check));
        CheckResult without = requireNonNull(unfed.get(check));
        boolean lasts =
            promise.effect() == Difference.Effect.DOUBLED
                ? atLast.failed()
                    && (certain.contains(promise)
                        || !suspected.contains(promise)
                        || RepeatedCopies.multiply(result, atLast))
                : atLast.rows().equals(result.rows());
        if (!result.rows().isEmpty()
            && result.failed()
            && lasts
            && (without.ok() || countsFedRows(check, without, result))
            && damaged.add(promise.target())) {
          findings.add(finding(promise, result, plain.adding(check), namer));
        }
      }
    }
    return findings;
  }

  /** A check that names the number of fed rows cannot hold without the feeds. */
  private static boolean countsFedRows(Check check, CheckResult unfed, CheckResult fed) {
    return check instanceof Check.None
        && unfed.columns().equals(Promises.COUNTS)
        && unfed
            .rows()
            .getFirst()
            .values()
            .getFirst()
            .equals(fed.rows().getFirst().values().getFirst());
  }

  /** A scenario that disturbs the pipeline, or fails already, says itself what should hold. */
  private boolean isUndisturbed() {
    Scenario scenario = whole.file().scenario();
    return scenario.faults().isEmpty()
        && scenario.steps().isEmpty()
        && scenario.standIns().isEmpty()
        && report.checks().stream().noneMatch(CheckResult::failed);
  }

  private Map<Check, CheckResult> resultsOf(DesignPart part) {
    List<Check> checks = part.file().scenario().checks();
    List<CheckResult> results = runner.run(part).checks();
    return IntStream.range(0, checks.size())
        .boxed()
        .collect(Collectors.toMap(checks::get, results::get));
  }

  private HuntFinding finding(
      Promise promise, CheckResult result, ScenarioFile file, HuntFinding.Namer namer) {
    Design design = runner.design();
    return HuntFinding.ofBrokenPromise(
        "Even with no fault, "
            + promise.breach(result)
            + new DesignFlaws(design, calm)
                .behind(promise.target(), promise.effect())
                .map(why -> ": " + why)
                .orElse(""),
        promise,
        design.find(promise.task()).map(task -> design.inFile(task.span())).orElse(null),
        result,
        file,
        namer);
  }
}
