package dev.freshet.hunt;

import static dev.freshet.diagnostic.Words.count;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.workspace.WorkspaceCredentials;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.diagnostic.InputException;
import dev.freshet.hunt.part.Parts;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.scenario.run.DesignPart;
import dev.freshet.scenario.run.FaultJudge;
import dev.freshet.scenario.run.FaultVerdict;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.scenario.run.TrialRunner;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.CheckResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replays a scenario many times, each with one extra fault, and reports the faults that do damage.
 * One thread runs it, and any other may read its progress or cancel it. It throws the same
 * exceptions as a {@link Simulation}.
 */
public final class Hunt {
  public static final int USUAL_BUDGET = 200;
  public static final int MOST_STORMS = 100_000;

  /** The share of the progress that is set aside for what comes after the trials. */
  private static final double AFTERWARDS = 0.1;

  private final Design design;
  private final ScenarioFile file;
  private final boolean lenient;
  private final int budget;
  private final int threads;
  private final Cancellation cancellation;
  private final TrialRunner runner;
  private final AtomicInteger stormsDone = new AtomicInteger();
  private final HuntFinding.Namer namer = new HuntFinding.Namer();
  private final Causes causes = new Causes();
  private final Set<ObjectId> starved = new HashSet<>();
  private final List<HuntFinding> findings = new ArrayList<>();
  private final TrialMaker trials;

  /** The harm that has a new cause, but is not yet among the findings. */
  private List<HarmfulTrial> unreported = List.of();

  private Consumer<HuntFinding> listener = _ -> {};
  private UnaryOperator<Design> written =
      _ -> {
        throw new InputException("This hunt may not edit a project's scripts.");
      };
  private Mode mode = Mode.USUAL;
  private int storms;
  private volatile int planned;
  private @Nullable Basis basis;

  private enum Mode {
    USUAL,
    /** It proves cures whatever that costs. */
    ALL_CURES,
    /** It only has to tell what is wrong, for the proof of a cure. */
    PROOF,
    /** Each trial replays all of the design to the end, and no finding is cut down. */
    FULL_REPLAYS
  }

  private record Basis(
      DesignPart whole,
      RunReport report,
      CalmRun calm,
      List<Trial> possible,
      TrialPlan plan,
      UnrunStatements unrun,
      ShortSettle settle) {}

  /** The budget is the most trials that it makes. */
  public Hunt(Design design, ScenarioFile file, int budget, boolean lenient) {
    this(design, file, budget, lenient, Runtime.getRuntime().availableProcessors());
  }

  public Hunt(Design design, ScenarioFile file, int budget, boolean lenient, int threads) {
    this(design, file, budget, lenient, threads, new Cancellation());
  }

  private Hunt(
      Design design,
      ScenarioFile file,
      int budget,
      boolean lenient,
      int threads,
      Cancellation cancellation) {
    this.file = FaultJudge.withoutHarmless(file.withoutCredentials());
    this.design = design;
    this.lenient = lenient;
    this.budget = budget;
    this.threads = threads;
    this.cancellation = cancellation;
    this.runner =
        new TrialRunner(
            file.appliedTo(WorkspaceCredentials.hiddenIn(design)),
            file.scenario().seed(),
            lenient,
            cancellation);
    this.trials = new TrialMaker(runner, threads);
  }

  /** Enough to try each task, and half as many trials again. */
  public static int defaultBudget(Design design) {
    return Math.max(USUAL_BUDGET, design.objects(ObjectKind.TASK).size() * 3 / 2);
  }

  /** Adds this many storms: runs with several faults at once, which the scenario's checks judge. */
  public Hunt withStorms(int count) {
    storms = count;
    return this;
  }

  /** Looks for cures even in a large design, where each takes about as long as the hunt. */
  public Hunt withAllCures() {
    mode = Mode.ALL_CURES;
    return this;
  }

  /**
   * Lets it cure a team's own project.
   *
   * @param carryOver gives the project whose scripts say what an edited folded design does, or
   *     throws an {@link InputException} that says why they cannot
   */
  public Hunt editingProjectBy(UnaryOperator<Design> carryOver) {
    written = carryOver;
    return this;
  }

  /** Only tells what is wrong: it cuts no scenario down, and looks for no condition and no cure. */
  public Hunt briefly() {
    mode = Mode.PROOF;
    return this;
  }

  /** Takes no short cut, so that a test can show that the short cuts change nothing. */
  Hunt withFullReplays() {
    mode = Mode.FULL_REPLAYS;
    return this;
  }

  /** Tells of each finding as it comes, on the hunt's own thread. It has no cure yet. */
  public Hunt reportingTo(Consumer<HuntFinding> found) {
    listener = found;
    return this;
  }

  public HuntReport run() {
    Simulation.requireDeployable(design);
    Basis known = prepare();
    basis = known;
    var weather = new Storms(runner, known.whole(), threads, stormsDone::incrementAndGet);
    List<Storm> drawn = weather.draw(known.possible(), storms);
    planned = known.plan().trials().size() + drawn.size();
    known.report().checks().stream()
        .filter(CheckResult::failed)
        .forEach(check -> report(HuntFinding.withoutFault(check, file, namer)));
    for (HuntFinding loss :
        new CalmLosses(runner, known.whole(), known.report(), known.calm()).find(namer)) {
      causes.addCalmLoss(requireNonNull(loss.table()));
      report(loss);
    }
    makeTrials(known);
    Set<String> broken =
        Stream.concat(
                known.report().checks().stream(),
                verdicts().values().stream().flatMap(verdict -> verdict.brokenChecks().stream()))
            .filter(CheckResult::failed)
            .map(CheckResult::name)
            .collect(Collectors.toSet());
    weather.endure(drawn, broken).forEach(breakage -> report(HuntFinding.of(breakage, namer)));
    if (mode == Mode.PROOF) {
      return summary(known).report(findings, List.of(), List.of(), drawn.size());
    }
    var sources = new SourceConditions(runner, known.whole(), known.calm(), known.settle());
    List<Supplier<List<Condition>>> searches = List.of(sources::ofReloads, sources::ofOrder);
    List<Condition> conditions =
        runner.inParallel(searches, threads, Supplier::get).stream().flatMap(List::stream).toList();
    HuntReport uncured =
        summary(known).report(findings, conditions, sources.omissions(), drawn.size());
    return mode == Mode.FULL_REPLAYS || findings.isEmpty()
        ? uncured
        : new Cures(design, known.calm(), written, this::huntIn)
            .addTo(uncured, mode == Mode.ALL_CURES);
  }

  /** What a hunt that was cancelled had found. There is nothing before its first trial. */
  public Optional<HuntReport> interrupted() {
    Basis known = basis;
    if (known == null) {
      return Optional.empty();
    }
    Stream.concat(
            unreported.stream(),
            causes.newAmong(trials.takeRest(), known.settle()::lasting).stream())
        .forEach(harm -> report(harm, known));
    unreported = List.of();
    return Optional.of(summary(known).interrupted(findings));
  }

  /** From 0 to 1. */
  public double progress() {
    return (1 - AFTERWARDS) * (verdicts().size() + stormsDone.get()) / Math.max(1, planned);
  }

  public void cancel() {
    cancellation.cancel();
  }

  /** The verdict on each trial that was made. */
  Map<Trial, FaultVerdict> verdicts() {
    return trials.verdicts();
  }

  private Basis prepare() {
    DesignPart whole = DesignPart.whole(runner.design(), file);
    Supplier<RunReport> judged = Suppliers.memoize(() -> runner.simulate(file));
    Supplier<CalmRun> surveyed = Suppliers.memoize(() -> new CalmRun(runner, whole, threads));
    runner.inParallel(List.<Supplier<?>>of(judged, surveyed), threads, Supplier::get);
    RunReport report = judged.get();
    CalmRun calm = surveyed.get();
    List<Trial> possible = PossibleTrials.of(runner.design(), file.scenario(), calm);
    return new Basis(
        whole,
        report,
        calm,
        possible,
        TrialPlan.of(possible, calm.survey(), file.scenario().seed(), budget),
        new UnrunStatements(runner.design(), calm),
        new ShortSettle(runner, whole, calm));
  }

  private void makeTrials(Basis known) {
    TrialRunner watched = known.unrun().isEmpty() ? runner : runner.watchedBy(known.unrun());
    var parts = new Parts(watched, known.whole(), known.calm());
    var full = new FaultJudge(watched, known.whole(), known.calm());
    trials.make(
        known.plan().trials(),
        trial ->
            trial.isSlow() ? parts.neededByGraphOf(trial.victim()) : parts.neededBy(trial.victim()),
        needed -> mode == Mode.FULL_REPLAYS ? () -> full : parts.judgeOf(needed),
        harms -> reportNewAmong(harms, known));
  }

  private void reportNewAmong(List<HarmfulTrial> harms, Basis known) {
    unreported = causes.newAmong(harms, known.settle()::lasting);
    cancellation.check();
    List<HarmfulTrial> smallest =
        mode == Mode.PROOF || mode == Mode.FULL_REPLAYS
            ? unreported
            : runner.inParallel(unreported, threads, harm -> Shrinker.shrink(harm, runner));
    unreported = List.of();
    smallest.forEach(harm -> report(harm, known));
  }

  private void report(HarmfulTrial harm, Basis known) {
    var explanation = new Explanation(runner.design(), known.calm(), harm);
    if (explanation.starvedTable().map(starved::add).orElse(true)) {
      report(HuntFinding.of(harm, explanation, namer));
    }
  }

  private void report(HuntFinding finding) {
    findings.add(finding);
    listener.accept(finding);
  }

  private HuntReport huntIn(Design changed) {
    return new Hunt(changed, file, budget, lenient, threads, cancellation)
        .withStorms(storms)
        .briefly()
        .run();
  }

  private HuntJudge summary(Basis known) {
    return new HuntJudge(
        runner.design(),
        file,
        known.report(),
        known.calm(),
        known.plan(),
        known.unrun(),
        verdicts(),
        storms > 0);
  }
}
