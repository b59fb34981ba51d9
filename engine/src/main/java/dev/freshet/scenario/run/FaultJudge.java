package dev.freshet.scenario.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.freshet.account.history.Journal;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.Hazard;
import dev.freshet.scenario.context.FaultHit;
import dev.freshet.scenario.context.GraphRunId;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.context.Variation;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Judges whether one extra fault damages a scenario's result. It replays a part of the design with
 * the fault, and compares that with the runs that would be acceptable. It is thread-safe.
 */
public final class FaultJudge {
  private static final int REFERENCES_KEPT =
      8 * Math.max(2, Runtime.getRuntime().availableProcessors());

  private final TrialRunner runner;
  private final DesignPart part;
  private final Supplier<CalmRun> basis;
  private final Supplier<TrialRun> calm;
  private final Supplier<List<ObjectId>> compared;
  private final Map<Long, Recoveries.CalmState> calmStates = new ConcurrentHashMap<>();
  private final Map<List<Object>, List<String>> columnsThatMatter = new ConcurrentHashMap<>();
  private final SequencedMap<Variation, Supplier<TrialRun>> references = new LinkedHashMap<>();

  /** One that learns from the part itself how to compare its runs. */
  public FaultJudge(TrialRunner runner, DesignPart part) {
    this.runner = runner;
    this.part = part.under(withoutHarmless(part.file()));
    this.basis = Suppliers.memoize(() -> new CalmRun(runner, this.part, 1));
    this.calm = () -> basis.get().run();
    this.compared = Suppliers.memoize(this::findCompared);
  }

  /** One for a part of the design whose calm run is given. */
  public FaultJudge(TrialRunner runner, DesignPart part, CalmRun whole) {
    this.runner = runner;
    this.part = part;
    this.basis = () -> whole;
    this.calm = Suppliers.memoize(this::runCalmly);
    this.compared = Suppliers.memoize(this::findCompared);
  }

  /** The fault that a scenario's {@code harmless} check is about. */
  static Optional<Fault> faultOnTrial(Scenario scenario) {
    return scenario.faults().reversed().stream()
        .filter(fault ->
            switch (fault) {
              case Fault.Strike _, Fault.Interleave _, Fault.Skip _, Fault.OfService _ -> true;
              case Fault.Slow slow -> slow.statement() > 0;
              default -> false;
            })
        .findFirst();
  }

  public static ScenarioFile withoutHarmless(ScenarioFile file) {
    return file.keeping(part -> !(part instanceof Check.Harmless));
  }

  public DesignPart part() {
    return part;
  }

  /** Whether the part, run by itself, leaves the rows that it does within the whole design. */
  public boolean standsAlone() {
    CalmRun whole = basis.get();
    TrialRun alone;
    try {
      alone = calm.get();
    } catch (DeploymentException | InputException _) {
      return false;
    }
    return alone.tasks().stream()
            .allMatch(task -> task.failed() + task.unsupported() <= whole.failuresOf(task.name()))
        && alone.checks().stream().noneMatch(CheckResult::failed)
        && compared.get().stream()
            .allMatch(table ->
                whole.comparison().of(table, whole.run().tables(), alone.tables()).isEmpty());
  }

  public FaultVerdict rule(Fault fault) {
    TrialRun usual = calm.get();
    Recoveries recoveries = watching(List.of(fault));
    TrialRun trial = runWith(fault, recoveries);
    FaultVerdict harmless = recoveries.verdicts().get(fault);
    if (harmless != null) {
      return harmless;
    } else if (trial.hits().isEmpty()) {
      return FaultVerdict.unjudged(null, null);
    }
    FaultHit hit = trial.hits().getFirst();

    List<String> limits = usual.limits().stream().map(RunEvent::message).toList();
    for (RunEvent limit : trial.limits()) {
      if (!limits.contains(limit.message())) {
        return FaultVerdict.unjudged(hit, limit.subject() + ": " + limit.message());
      }
    }
    List<Difference> differences = new ArrayList<>();
    // A pipeline need not bear the loss of many runs. That only shows what the calm run loses.
    boolean onlyShows = fault instanceof Fault.Skip skip && skip.times() > 1;
    if (!onlyShows) {
      compared.get().forEach(table -> harm(fault, table, trial).ifPresent(differences::add));
    }
    boolean ofCalmRun =
        differences.isEmpty() && (fault instanceof Fault.Skip || fault instanceof Fault.Slow);
    if (ofCalmRun) {
      compared
          .get()
          .forEach(table ->
              comparison()
                  .delays()
                  .lostWithoutDelay(table, usual.tables(), trial.tables())
                  .ifPresent(differences::add));
    }
    differences.sort(Comparator.comparing(Difference::effect));
    return new FaultVerdict(
        hit,
        List.copyOf(differences),
        ofCalmRun && !differences.isEmpty(),
        onlyShows ? List.of() : brokenChecks(fault, usual, trial),
        suspended(usual, trial),
        null,
        null);
  }

  /**
   * Tries some faults, in order of time, in one replay. Only those from which it recovered have a
   * verdict.
   */
  public Map<Fault, FaultVerdict> recoverInTurn(List<Fault> faults) {
    // It is the calm run that fills in the states to agree with.
    var _ = calm.get();
    Recoveries recoveries = watching(faults);
    runWith(faults.getFirst(), recoveries);
    return recoveries.verdicts();
  }

  private Optional<Difference> harm(Fault fault, ObjectId table, TrialRun trial) {
    Optional<Difference> fromCalm = differenceFrom(calm.get(), table, trial);
    if (fromCalm.isEmpty()) {
      return fromCalm;
    }
    Supplier<Optional<Difference>> ofDelay =
        () -> comparison().delays().harm(table, calm.get().tables(), trial.tables());
    return switch (fault) {
      // With a shared stream, the batch is lost even if it comes before the graph run.
      case Fault.Interleave early ->
          afterMove(table, trial)
              .or(() -> sharesAStream(early.task(), table) ? ofDelay.get() : Optional.empty());
      case Fault.Strike _ -> afterStrike(fromCalm.get(), trial);
      case Fault.Slow _ -> ofDelay.get().flatMap(found -> afterStrike(found, trial));
      case Fault.OfService service when service.kind() == Fault.Service.REBUILD ->
          fromCalm.filter(_ -> !comparison().recordsEachChange(table));
      default -> ofDelay.get();
    };
  }

  private boolean sharesAStream(String task, ObjectId table) {
    return comparison().delays().hazardOf(table).orElse(null) instanceof Hazard.SharedStream shared
        && shared
            .tasks()
            .contains(
                ObjectId.of(
                    ObjectKind.TASK, RunContext.resolve(runner.design(), ObjectKind.TASK, task)));
  }

  private Optional<Difference> afterStrike(Difference wholly, TrialRun trial) {
    var withheld =
        new Variation.Withheld(
            trial.hits().stream()
                .map(hit -> requireNonNull(hit.run()))
                .collect(Collectors.toSet()));
    return differenceFrom(reference(withheld), wholly.table(), trial)
        .map(never -> smaller(wholly, never));
  }

  /**
   * A batch that reads the clock gets different values when it is moved. So if a table has the
   * right number of rows, it is compared again, with a reference batch that sees the same time as
   * in the trial.
   */
  private Optional<Difference> afterMove(ObjectId table, TrialRun trial) {
    FaultHit hit = trial.hits().getFirst();
    GraphRunId run = requireNonNull(hit.run());
    Difference least = null;
    for (boolean before : List.of(true, false)) {
      var moved = new Variation.Moved(run, hit.batchesDue(), before, null);
      Difference found = differenceFrom(reference(moved), table, trial).orElse(null);
      if (found != null && found.missing() == found.extra()) {
        var stamped = new Variation.Moved(run, hit.batchesDue(), before, hit.time());
        found = differenceFrom(reference(stamped), table, trial).orElse(null);
      }
      if (found == null) {
        return Optional.empty();
      }
      least = least == null ? found : smaller(least, found);
    }
    return Optional.ofNullable(least);
  }

  private Optional<Difference> differenceFrom(TrialRun reference, ObjectId table, TrialRun trial) {
    return comparison().of(table, reference.tables(), trial.tables());
  }

  private static Difference smaller(Difference first, Difference second) {
    return second.size() < first.size() ? second : first;
  }

  /** A fault that is itself a delay is not blamed for a stream's lag. */
  private List<CheckResult> brokenChecks(Fault fault, TrialRun calm, TrialRun trial) {
    boolean isDelay = !(fault instanceof Fault.Strike || fault instanceof Fault.Interleave);
    return IntStream.range(0, calm.checks().size())
        .filter(check ->
            !(isDelay && part.file().scenario().checks().get(check) instanceof Check.Fresh))
        .filter(check -> calm.checks().get(check).ok() && trial.checks().get(check).failed())
        .mapToObj(trial.checks()::get)
        .toList();
  }

  private static List<String> suspended(TrialRun calm, TrialRun trial) {
    Set<String> already = Set.copyOf(suspended(calm));
    return suspended(trial).stream().filter(task -> !already.contains(task)).toList();
  }

  private static List<String> suspended(TrialRun run) {
    return run.tasks().stream()
        .filter(task -> task.state().equals("suspended"))
        .map(RunReport.TaskTotals::name)
        .toList();
  }

  private Comparison comparison() {
    return basis.get().comparison();
  }

  private List<ObjectId> findCompared() {
    return part.judged().apply(basis.get());
  }

  private TrialRun runCalmly() {
    StateDigest digest = newDigest();
    return runner.run(
        part,
        digest,
        Variation.NONE,
        _ -> {},
        stop -> {
          stop.digest(digest)
              .ifPresent(
                  sum -> calmStates.put(stop.time(), new Recoveries.CalmState(sum, stop.timers())));
          return false;
        });
  }

  private Recoveries watching(List<Fault> faults) {
    return new Recoveries(
        calmStates, newDigest(), part.file().scenario().start().toEpochMilli(), faults);
  }

  private TrialRun runWith(Fault fault, Recoveries recoveries) {
    return runner.run(
        part.with(fault),
        part.stops().isEmpty() ? Journal.NONE : recoveries.digest(),
        Variation.NONE,
        _ -> {},
        recoveries);
  }

  private StateDigest newDigest() {
    return new StateDigest((table, definition) ->
        columnsThatMatter.computeIfAbsent(
            List.of(table, definition.columnNames()),
            _ ->
                part.checked().test(table)
                    ? definition.columnNames()
                    : comparison().columnsThatMatter(table, definition.columnNames())));
  }

  /** The trials of one graph run are made together, so only a few reference runs need be kept. */
  private TrialRun reference(Variation variation) {
    Supplier<TrialRun> reference;
    synchronized (references) {
      reference =
          references.computeIfAbsent(
              variation,
              _ -> Suppliers.memoize(() -> runner.run(part.under(part.file()), variation)));
      if (references.size() > REFERENCES_KEPT) {
        references.pollFirstEntry();
      }
    }
    return reference.get();
  }
}
