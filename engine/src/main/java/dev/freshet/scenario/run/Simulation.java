package dev.freshet.scenario.run;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.Account;
import dev.freshet.account.AccountSettings;
import dev.freshet.account.ConnectedAccount;
import dev.freshet.account.history.Journal;
import dev.freshet.account.stream.StreamStatus;
import dev.freshet.catalog.ObjectId;
import dev.freshet.clock.Clock;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.Settings;
import dev.freshet.design.deploy.Deployer;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.workspace.WorkspaceCredentials;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.diagnostic.CancelledStatement;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.HeapGuard;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.appraise.Appraiser;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.context.FeedRecording;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.context.Variation;
import dev.freshet.scenario.feed.Feeder;
import dev.freshet.scenario.generate.Schedules;
import dev.freshet.scenario.judge.FinalState;
import dev.freshet.scenario.judge.MayFail;
import dev.freshet.scenario.judge.RunJudge;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.RunReport.StreamTotals;
import dev.freshet.scenario.run.RunReport.TaskTotals;
import dev.freshet.store.Appraisal;
import dev.freshet.store.CheckResult;
import dev.freshet.store.Digest;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunResult;
import dev.freshet.store.RunSetup;
import dev.freshet.store.RunStore;
import dev.freshet.store.RunWriter;
import dev.freshet.store.StoredRun;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a design under a scenario. One thread runs it, and any other may read its progress or cancel
 * it.
 *
 * <p>A run throws a {@link DeploymentException} if it cannot start, an {@link InputException} if
 * the scenario names something that does not exist, and a {@link CancellationException} if it is
 * cancelled. None of these leaves anything in the store.
 */
public final class Simulation {
  private final Design design;
  private final Deployment deployment;
  private final ScenarioFile file;
  private final RunSetup setup;
  private final long end;
  private final Set<Feed> silent;
  private volatile @Nullable Clock clock;
  private @Nullable ServedRun served;
  private final Cancellation cancellation = new Cancellation();

  /**
   * A run, and its entry in the store.
   *
   * @param pruned the numbers of the runs that were deleted to make room
   */
  public record Stored(StoredRun run, RunReport report, Appraisal appraisal, List<Long> pruned) {
    /** What to tell the user, if any run was deleted. */
    public Optional<String> pruningNote() {
      return pruned.isEmpty()
          ? Optional.empty()
          : Optional.of(
              "To make room, Freshet deleted %s %s. Pin a run to keep it."
                  .formatted(
                      pruned.size() == 1 ? "run" : "runs",
                      Words.list(pruned.stream().map(String::valueOf).toList())));
    }
  }

  /** The parts of a scenario, on the clock. */
  record Armed(List<Feeder> feeders, ScenarioFaults faults, CheckJudge checks) {}

  /** A run, with its cost and its lag. */
  public record Appraised(RunReport report, Appraisal appraisal) {}

  public Simulation(Design design, ScenarioFile file) {
    this(design, file, file.scenario().seed(), false);
  }

  /** With another seed, or with lenient rules whatever the design's settings say. */
  public Simulation(Design design, ScenarioFile file, long seed, boolean lenient) {
    this(design, file, null, seed, lenient);
  }

  Simulation(Design design, DesignPart part, long seed, boolean lenient) {
    this(design, part.file(), part, seed, lenient);
  }

  /** A part is of a design that has no credentials, and that its scenario was applied to. */
  private Simulation(
      Design design, ScenarioFile file, @Nullable DesignPart part, long seed, boolean lenient) {
    Scenario scenario = file.scenario();
    Settings settings = design.settings();
    long start = scenario.start().toEpochMilli();
    this.design = part == null ? file.appliedTo(WorkspaceCredentials.hiddenIn(design)) : design;
    this.deployment = part == null ? this.design.deployment() : part.deployment();
    this.file = part == null ? file.withoutCredentials() : file;
    this.silent = part == null ? Set.of() : part.silent();
    this.setup =
        new RunSetup(
            file.name(),
            design.environment().orElse(null),
            seed,
            settings.timezone(),
            lenient || settings.lenient(),
            settings.database(),
            settings.schema(),
            start,
            start + scenario.duration().toMillis(),
            scenario.feeds().stream().mapToInt(feed -> feed.volume().scale()).max().orElse(1),
            settings.costs());
    Duration settle = part == null ? settleOf(deployment, scenario) : part.settle();
    this.end = setup.settlesAt() + settle.toMillis();
  }

  static Duration settleOf(Deployment deployment, Scenario scenario) {
    return scenario.settle() != null
        ? scenario.settle()
        : new Schedules(deployment, scenario.start()).defaultSettle();
  }

  /** Runs, and writes the run to a store as it proceeds. */
  public Stored runInto(RunStore store) {
    return runInto(store, null);
  }

  /**
   * Deploys and starts the scenario, and then leaves the clock to a server. The run ends when that
   * returns. It gets no verdict but a failure, since clients may have done anything.
   */
  public Stored serveInto(RunStore store, Consumer<ServedRun> server) {
    return runInto(store, server);
  }

  private Stored runInto(RunStore store, @Nullable Consumer<ServedRun> server) {
    try (RunWriter writer =
        store.begin(
            setup,
            WorkspaceCredentials.hiddenIn(design.snapshot().with(file.path(), file.text()))
                .texts())) {
      served = server == null ? null : new ServedRun(server, writer, setup);
      Appraised result = appraise(writer);
      RunReport report = result.report();
      writer.add(result.appraisal());
      StoredRun run =
          writer.finish(
              report.result(),
              Stream.concat(report.events().stream(), report.assumptions().stream()).toList(),
              report.checks());
      return new Stored(run, report, result.appraisal(), writer.prune());
    }
  }

  /** Runs, and also works out the bill and the lag, which the other methods skip to save time. */
  public Appraised appraise(Journal journal) {
    var appraiser = new AtomicReference<Appraiser>();
    var appraisal = new AtomicReference<Appraisal>();
    RunReport report =
        run(
            journal,
            account -> appraiser.set(new Appraiser(account, design)),
            _ ->
                appraisal.set(
                    requireNonNull(appraiser.get())
                        .appraise(served == null ? setup : served.setup())));
    return new Appraised(report, requireNonNull(appraisal.get()));
  }

  /** Runs without storing anything. */
  public RunReport run() {
    return run(Journal.NONE, _ -> {});
  }

  /** Runs with any journal, and lets the caller look into the account at the end. */
  public RunReport run(Journal journal, Consumer<Account> inspector) {
    return run(journal, _ -> {}, inspector);
  }

  /**
   * As above, and also passes the account to the caller after deployment, before the clock starts.
   */
  public RunReport run(Journal journal, Consumer<Account> ready, Consumer<Account> inspector) {
    return inAccount(
        journal, (context, events) -> play(context, events, Variation.NONE, ready), inspector);
  }

  /** Runs, and keeps what a comparison with another run needs. */
  Replay replay(
      Journal journal, Variation variation, Consumer<Account> ready, Consumer<Account> ended) {
    SequencedMap<ObjectId, TableContents> tables = new LinkedHashMap<>();
    RunReport report =
        inAccount(
            journal,
            (context, events) -> play(context, events, variation, ready),
            ended.andThen(account -> tables.putAll(TableContents.allOf(account))));
    return new Replay(report, tables);
  }

  /** Runs for a hunt, which needs no verdict. */
  TrialRun trial(
      Journal journal,
      Variation variation,
      Consumer<Account> ready,
      List<Long> stops,
      TrialPlay.Watcher watcher) {
    return inAccount(
        journal,
        (context, events) -> {
          Account account = context.account();
          var play = new TrialPlay(context);
          Armed armed = arm(context, variation);
          ready.accept(account);
          // A part need not have all the objects that may fail.
          return play.play(
              armed,
              end,
              stops,
              watcher,
              () ->
                  new FinalState(
                      account,
                      design,
                      MayFail.of(design, file, account.catalog(), _ -> true),
                      events));
        },
        _ -> {});
  }

  private <T> T inAccount(
      Journal journal,
      BiFunction<RunContext, List<RunEvent>, T> work,
      Consumer<Account> inspector) {
    requireDeployable(design);
    List<RunEvent> events = new ArrayList<>();
    Consumer<String> warnings =
        warning ->
            events.add(new RunEvent(RunEvent.Kind.WARNING, now(), now(), "account", warning, null));
    try (Account account = Account.create(setup.accountSettings(warnings), journal)) {
      clock = account.clock();

      var runContext = new RunContext(account, design, file, setup, events);
      // One activity does it all, so that its statements need no change of thread.
      T outcome =
          cancellation.run(
              account.clock()::stop,
              () -> account.clock().drive(() -> work.apply(runContext, events)));
      inspector.accept(account);
      return outcome;
    } catch (DeploymentException refusal) {
      throw new DeploymentException(
          refusal.diagnostic(),
          refusal.kind(),
          refusal.code(),
          !setup.lenient() && deploysLeniently());
    } catch (CancelledStatement cancelled) {
      throw new CancelledStatement(design.inFile(cancelled.span()));
    } catch (InputException refusal) {
      throw refusal
          .diagnostic()
          .map(design::inFile)
          .map(placed -> new InputException(placed, refusal.getCause()))
          .orElse(refusal);
    } catch (OutOfMemoryError error) {
      clock = null;
      throw HeapGuard.refusal(
          "This scenario", new Source(file.path(), file.text()).span(0, 0), error);
    }
  }

  /**
   * Deploys the design and runs the setup, but lets no time pass. The caller closes the account.
   */
  public ConnectedAccount deployOnly() {
    requireDeployable(design);
    Account account = Account.create(setup.accountSettings(_ -> {}), Journal.NONE);
    try {
      deploy(new RunContext(account, design, file, setup, new ArrayList<>()));
      return setup.connect(account);
    } catch (RuntimeException refusal) {
      account.close();
      throw refusal;
    }
  }

  /** How much of the virtual time has passed, from 0 to 1. */
  public double progress() {
    return Math.min(1, (now() - setup.start()) / (double) Math.max(1, end - setup.start()));
  }

  public void cancel() {
    cancellation.cancel();
  }

  /** Throws a {@link DeploymentException} if it is unclear what a design would deploy. */
  public static void requireDeployable(Design design) {
    if (!design.blockers().isEmpty()) {
      throw new DeploymentException(
          design.blockers().getFirst(),
          SqlException.Kind.SNOWFLAKE,
          ErrorCode.COMPILATION.code(),
          false);
    }
  }

  private long now() {
    Clock running = clock;
    return running == null ? setup.start() : running.now();
  }

  private Armed arm(RunContext runContext, Variation variation) {
    deploy(runContext);
    if (variation instanceof Variation.Recorded(FeedRecording recording)) {
      runContext.playFrom(recording);
    }
    List<Feeder> feeders =
        IntStream.range(0, runContext.scenario().feeds().size())
            .filter(index -> !silent.contains(runContext.scenario().feeds().get(index)))
            .mapToObj(index -> new Feeder(runContext, index))
            .toList();
    var faults = new ScenarioFaults(runContext, feeders, variation);
    var checks = new CheckJudge(runContext, name -> judgeHarm(name, faults));

    feeders.forEach(Feeder::start);
    Steps.schedule(runContext);
    faults.arm();
    return new Armed(feeders, faults, checks);
  }

  private RunReport play(
      RunContext runContext, List<RunEvent> events, Variation variation, Consumer<Account> ready) {
    Account account = runContext.account();
    Armed armed = arm(runContext, variation);
    MayFail mayFail = MayFail.of(design, file, account.catalog(), runContext::isCreatedByStep);
    ready.accept(account);

    if (served == null) {
      account.clock().runUntil(end);
    } else {
      served.serve(account, events);
    }
    account.windDown();

    if (account.clock().now() >= setup.settlesAt()) {
      armed.faults().warnOfMisses();
    }
    List<Reason> reasons = runContext.recordProblems();
    events.addAll(Totals.unsupported(account));
    events.addAll(Totals.emptyStandIns(account));
    return report(account, armed.checks(), mayFail, reasons, events);
  }

  /** Judges the check {@code harmless}, which needs extra replays. */
  private CheckResult judgeHarm(String name, ScenarioFaults faults) {
    Fault fault = FaultJudge.faultOnTrial(file.scenario()).orElse(null);
    if (fault == null) {
      return CheckResult.of(name, true, "The scenario has no fault of a kind that a hunt tries.");
    } else if (faults.trialMissed()) {
      return CheckResult.unjudged(name, "The fault met no attempt during the duration.");
    }
    var runner = new TrialRunner(design, setup.seed(), setup.lenient(), cancellation);
    return new FaultJudge(runner, DesignPart.whole(design, file.removing(fault)))
        .rule(fault)
        .asCheck(name);
  }

  private void deploy(RunContext runContext) {
    ScenarioStandIns.beforeDeployment(runContext);
    Deployer.deploy(
        runContext.account(),
        design,
        deployment,
        context -> {
          ScenarioStandIns.afterDeployment(runContext);
          SetUpScripts.run(runContext.account(), context, file);
        });
  }

  private boolean deploysLeniently() {
    try (Account account =
        Account.create(
            new AccountSettings(setup.start(), setup.zone(), setup.seed(), true, _ -> {}),
            Journal.NONE)) {
      deploy(new RunContext(account, design, file, setup, new ArrayList<>()));
      return true;
    } catch (DeploymentException | InputException _) {
      return false;
    }
  }

  private RunReport report(
      Account account,
      CheckJudge checks,
      MayFail mayFail,
      List<Reason> reasons,
      List<RunEvent> events) {
    String digest = Digest.of(account);
    List<TaskTotals> tasks = Totals.ofTasks(account);
    List<StreamStatus> streams = account.streamStatuses();
    List<CheckResult> results =
        served != null
            ? List.of()
            : checks.judge(() -> streams, () -> new FinalState(account, design, mayFail, events));
    for (int i = 0; i < results.size(); i++) {
      String place = file.item("checks", i).span().toString();
      results.get(i).reason().ifPresent(reason -> reasons.add(reason.at(place)));
    }
    // A failed check of health stands for many objects, each of which deserves its own reason.
    boolean isUnhealthy =
        IntStream.range(0, results.size())
            .anyMatch(i ->
                results.get(i).failed()
                    && file.scenario().checks().get(i) instanceof Check.Healthy healthy
                    && healthy.streams()
                    && healthy.tasks());
    if (served != null) {
      reasons.add(served.reason());
    }
    Verdict verdict =
        new RunJudge(account, design, setup, mayFail, events)
            .judge(reasons, results.isEmpty() || isUnhealthy);
    var result =
        new RunResult(
            account.clock().now(),
            verdict,
            digest,
            account.warehouses().metering().billedCredits(),
            tasks.stream().mapToLong(TaskTotals::failed).sum(),
            tasks.stream().mapToLong(TaskTotals::unsupported).sum(),
            account.ingestion().localFiles().fingerprints());

    return new RunReport(
        setup,
        result,
        tasks,
        streams.stream()
            .map(status ->
                new StreamTotals(
                    status.stream().fullName(),
                    status.pending(),
                    status.stale(),
                    status.maxLagMillis()))
            .toList(),
        Totals.ofChannels(account),
        Totals.ofLoads(account),
        Totals.ofRefreshes(account),
        results,
        events.stream().sorted(Comparator.comparingLong(RunEvent::from)).toList(),
        Totals.assumptions(account, streams.stream().anyMatch(StreamStatus::stale)));
  }
}
