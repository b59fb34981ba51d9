package dev.freshet.hunt;

import static dev.freshet.diagnostic.Words.count;
import static java.util.Objects.requireNonNull;

import dev.freshet.design.Design;
import dev.freshet.design.WorkspaceCredentials;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.FaultJudge;
import dev.freshet.scenario.run.FaultVerdict;
import dev.freshet.scenario.run.Parallel;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.sql.Parser;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Replays a scenario many times, each with one extra fault, and reports the faults that do damage.
 * One thread runs it, and any other may read its progress or cancel it. It throws the same
 * exceptions as a {@link Simulation}.
 */
public final class Hunt {
  public static final int DEFAULT_BUDGET = 200;
  public static final int MOST_STORMS = 100_000;

  /** How many of the storms that break one check are shrunk. */
  private static final int STORMS_SHRUNK = 3;

  /**
   * The share of the progress that is set aside for shrinking the findings, which comes after the
   * trials.
   */
  private static final double SHRINKING = 0.1;

  private final Design design;
  private final boolean lenient;
  private final int budget;
  private final int threads;
  private final FaultJudge faultJudge;
  private final AtomicInteger done = new AtomicInteger();
  private int storms;
  private volatile int planned;
  private final Cancellation cancellation = new Cancellation();

  /**
   * Faults are always tried in the first and the last graph run with data, even if that exceeds the
   * budget.
   */
  public Hunt(Design design, ScenarioFile file, int budget, boolean lenient) {
    this(design, file, budget, lenient, Runtime.getRuntime().availableProcessors());
  }

  public Hunt(Design design, ScenarioFile file, int budget, boolean lenient, int threads) {
    this.design = WorkspaceCredentials.hiddenIn(design);
    this.lenient = lenient;
    this.budget = budget;
    this.threads = threads;
    this.faultJudge =
        new FaultJudge(this.design, file.withoutCredentials(), file.scenario().seed(), lenient);
  }

  /** Adds this many storms: runs with several faults at once, which the scenario's checks judge. */
  public Hunt withStorms(int count) {
    storms = count;
    return this;
  }

  public HuntReport run() {
    TrialPlan plan = TrialPlan.of(design, faultJudge, budget);
    List<Storm> drawn = drawStorms();
    planned = plan.trials().size() + drawn.size();
    List<FaultVerdict> faultVerdicts = inParallel(plan.trials(), this::attempt);
    List<HarmfulTrial> harms =
        IntStream.range(0, faultVerdicts.size())
            .filter(trial -> faultVerdicts.get(trial).isHarmful())
            .mapToObj(trial ->
                new HarmfulTrial(
                    plan.trials().get(trial), faultJudge.file(), faultVerdicts.get(trial)))
            .toList();
    var namer = new HuntFinding.Namer();
    List<HuntFinding> findings = new ArrayList<>();
    faultJudge.calm().checks().stream()
        .filter(check -> check.failed())
        .forEach(check -> findings.add(HuntFinding.withoutFault(check, faultJudge.file(), namer)));
    findings.addAll(new CalmLosses(design, faultJudge).find(namer));
    for (HarmfulTrial harm :
        inParallel(HarmfulTrial.distinct(harms), cause -> Shrinker.shrink(cause, this::rule))) {
      findings.add(HuntFinding.of(harm, new Explanation(design, faultJudge.sql(), harm), namer));
    }
    runStorms(drawn, harms).forEach(breakage -> findings.add(HuntFinding.of(breakage, namer)));
    var sources = new SourceConditions(design, faultJudge);
    List<Supplier<List<Condition>>> searches = List.of(sources::ofReloads, sources::ofOrder);
    return new HuntReport(
        new HuntJudge(design, faultJudge, plan.trials(), faultVerdicts).judge(findings, storms > 0),
        planned,
        List.copyOf(findings),
        inParallel(searches, Supplier::get).stream().flatMap(List::stream).toList(),
        tried(plan.trials()) + (drawn.isEmpty() ? "" : "; " + count(drawn.size(), "storm")),
        faultJudge.compared(),
        leftOut(plan, faultVerdicts));
  }

  /** From 0 to 1. */
  public double progress() {
    return (1 - SHRINKING) * done.get() / Math.max(1, planned);
  }

  public void cancel() {
    cancellation.cancel();
    faultJudge.cancel();
  }

  private List<Storm> drawStorms() {
    Scenario scenario = faultJudge.file().scenario();
    List<Trial> trials =
        storms == 0 || scenario.checks().isEmpty()
            ? List.of()
            : TrialPlan.everyTrial(design, faultJudge);
    var random = new SplittableRandom(scenario.seed());
    return trials.isEmpty()
        ? List.of()
        : Stream.generate(() -> Storm.draw(design, scenario, trials, random))
            .limit(storms)
            .toList();
  }

  /**
   * Runs the storms, and returns one for each cause. It skips a check that a single fault breaks,
   * since that already has a finding.
   */
  private List<FailingStorm> runStorms(List<Storm> drawn, List<HarmfulTrial> harms) {
    Set<String> known =
        Stream.concat(
                faultJudge.calm().checks().stream().filter(check -> check.failed()),
                harms.stream().flatMap(harm -> harm.faultVerdict().brokenChecks().stream()))
            .map(CheckResult::name)
            .collect(Collectors.toSet());
    Map<String, Integer> counts = new HashMap<>();
    List<FailingStorm> first = new ArrayList<>();
    for (List<FailingStorm> ofStorm : inParallel(drawn, this::endure)) {
      ofStorm.stream()
          .filter(found -> !known.contains(found.broken().name()))
          .findFirst()
          .filter(found -> counts.merge(found.broken().name(), 1, Integer::sum) <= STORMS_SHRUNK)
          .ifPresent(first::add);
    }
    Set<List<String>> causes = new HashSet<>();
    return inParallel(first, found -> found.shrunk(faultJudge::checksOf)).stream()
        .filter(found -> causes.add(found.storm().cause()))
        .toList();
  }

  private List<FailingStorm> endure(Storm storm) {
    List<CheckResult> checks = faultJudge.checksOf(storm.addedTo(faultJudge.file()));
    done.incrementAndGet();
    return checks.stream()
        .filter(check -> check.failed())
        .map(check -> new FailingStorm(storm, faultJudge.file(), check))
        .toList();
  }

  private FaultVerdict attempt(Trial trial) {
    FaultVerdict faultVerdict = faultJudge.rule(trial.fault());
    done.incrementAndGet();
    return faultVerdict;
  }

  private FaultVerdict rule(ScenarioFile smaller, Fault fault) {
    var another = new FaultJudge(design, smaller, smaller.scenario().seed(), lenient);
    return cancellation.run(another::cancel, () -> another.rule(fault));
  }

  private <T, R> List<R> inParallel(List<T> items, Function<T, R> work) {
    return Parallel.map(items, threads, work, this::cancel);
  }

  private static String tried(List<Trial> trials) {
    Function<Trial.Kind, Long> of =
        kind -> trials.stream().filter(trial -> trial.kind() == kind).count();
    return count(of.apply(Trial.Kind.ERROR), "error")
        + ", "
        + count(of.apply(Trial.Kind.KILL), "kill")
        + (of.apply(Trial.Kind.RACE) > 0 ? ", " + count(of.apply(Trial.Kind.RACE), "race") : "")
        + " and "
        + count(of.apply(Trial.Kind.INTERLEAVE), "interleave")
        + ", in "
        + count(trials.stream().map(Trial::task).distinct().count(), "task")
        + " and "
        + count(trials.stream().map(Trial::run).distinct().count(), "graph run");
  }

  private List<String> leftOut(TrialPlan plan, List<FaultVerdict> faultVerdicts) {
    List<String> notes = new ArrayList<>(faultJudge.omissions());
    int untried = plan.possible() - plan.trials().size();
    if (untried > 0) {
      notes.add(count(untried, "trial") + " beyond the budget");
    }
    if (storms > 0 && faultJudge.file().scenario().checks().isEmpty()) {
      notes.add("Storms, since the scenario has no check to judge them by");
    }
    plan.idleTasks()
        .forEach(task -> notes.add(task.name() + ", which never ran during the duration"));
    RunReport calm = faultJudge.calm();
    calm.tasks().stream()
        .filter(task -> task.succeeded() == 0 && task.lastFailure() != null)
        .forEach(task ->
            notes.add(
                Parser.name(task.name()).last()
                    + ", which fails by itself: "
                    + requireNonNull(task.lastFailure()).message()));
    calm.events(RunEvent.Kind.PROBLEM)
        .forEach(event -> notes.add("Part of the scenario. " + event.message()));
    calm.events(RunEvent.Kind.UNSUPPORTED)
        .forEach(event -> notes.add("Part of " + event.subject() + ": " + event.message()));
    faultVerdicts.stream()
        .map(FaultVerdict::obstacle)
        .filter(Objects::nonNull)
        .distinct()
        .forEach(obstacle -> notes.add("Trials that met a limit of Freshet, in " + obstacle));
    return List.copyOf(notes);
  }
}
