package dev.freshet.scenario.run;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.Account;
import dev.freshet.account.history.Journal;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.PipelineSql;
import dev.freshet.scenario.context.FaultHit;
import dev.freshet.scenario.context.Variation;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges whether one extra fault damages a scenario's result. It replays the scenario with the
 * fault, and compares that with the runs that would be acceptable. It is thread-safe.
 */
public final class FaultJudge {

  private static final int REFERENCES_KEPT =
      8 * Math.max(2, Runtime.getRuntime().availableProcessors());

  private final Design design;
  private final ScenarioFile file;
  private final Replays replays;
  private final SequencedMap<Variation, Replay> references = new LinkedHashMap<>();
  private @Nullable Basis basis;

  /** The run without the fault, and what was learnt from it. */
  private record Basis(
      Replay calm,
      AttemptSurvey survey,
      PipelineSql sql,
      Comparison comparison,
      List<ObjectId> compared,
      List<String> omissions) {}

  public FaultJudge(Design design, ScenarioFile file, long seed, boolean lenient) {
    this.design = design;
    this.file = withoutHarmless(file);
    this.replays = new Replays(seed, lenient);
  }

  /** The fault that a scenario's {@code harmless} check is about. */
  static Optional<Fault> faultOnTrial(Scenario scenario) {
    return scenario.faults().reversed().stream()
        .filter(fault ->
            fault instanceof Fault.Strike
                || fault instanceof Fault.Interleave
                || (fault instanceof Fault.Slow slow && slow.statement() > 0))
        .findFirst();
  }

  private static ScenarioFile withoutHarmless(ScenarioFile file) {
    return file.scenario().checks().stream()
        .filter(Check.Harmless.class::isInstance)
        .findFirst()
        .map(check -> withoutHarmless(file.removing(check)))
        .orElse(file);
  }

  /** The scenario that faults are added to. */
  public ScenarioFile file() {
    return file;
  }

  /** The run with no fault added. */
  public RunReport calm() {
    return basis().calm().report();
  }

  public AttemptSurvey survey() {
    return basis().survey();
  }

  public PipelineSql sql() {
    return basis().sql();
  }

  public Comparison comparison() {
    return basis().comparison();
  }

  /** The tables that a fault could harm, in order of creation. */
  public List<ObjectId> compared() {
    return basis().compared();
  }

  /** The tables and columns that are not compared, each with its reason. */
  public List<String> omissions() {
    return basis().omissions();
  }

  /** Makes every current or later judgement end with a {@link CancellationException}. */
  public void cancel() {
    replays.cancel();
  }

  /** The checks at the end of any scenario, in a run that is cancelled with the others. */
  public List<CheckResult> checksOf(ScenarioFile scenario) {
    return replay(scenario).report().checks();
  }

  /** A run of any scenario, which is cancelled with the others. */
  public Replay replay(ScenarioFile scenario) {
    return scenario == file
        ? basis().calm()
        : replay(scenario, Journal.NONE, Variation.NONE, _ -> {});
  }

  public FaultVerdict rule(Fault fault) {
    RunReport calm = calm();
    Replay trial = replay(file.adding(fault), Journal.NONE, Variation.NONE, _ -> {});
    if (trial.hits().isEmpty()) {
      return FaultVerdict.unjudged(null, null);
    }
    FaultHit hit = trial.hits().getFirst();
    List<String> limits =
        calm.events(RunEvent.Kind.UNSUPPORTED).stream().map(RunEvent::message).toList();
    for (RunEvent limit : trial.report().events(RunEvent.Kind.UNSUPPORTED)) {
      if (!limits.contains(limit.message())) {
        return FaultVerdict.unjudged(hit, limit.subject() + ": " + limit.message());
      }
    }
    List<Difference> differences = new ArrayList<>();
    for (ObjectId table : compared()) {
      (fault instanceof Fault.Interleave ? afterMove(table, trial, hit) : afterStrike(table, trial))
          .ifPresent(differences::add);
    }
    differences.sort(Comparator.comparing(Difference::effect));
    return new FaultVerdict(
        hit,
        List.copyOf(differences),
        brokenChecks(calm, trial.report()),
        suspended(calm, trial.report()),
        null);
  }

  private Optional<Difference> afterStrike(ObjectId table, Replay trial) {
    var withheld =
        new Variation.Withheld(
            trial.hits().stream().map(FaultHit::run).collect(Collectors.toSet()));
    return differenceFrom(basis().calm(), table, trial)
        .flatMap(wholly ->
            differenceFrom(reference(withheld), table, trial).map(never -> smaller(wholly, never)));
  }

  /**
   * A batch that reads the clock gets different values when it is moved. So if a table has the
   * right number of rows, it is compared again, with a reference batch that sees the same time as
   * in the trial.
   */
  private Optional<Difference> afterMove(ObjectId table, Replay trial, FaultHit hit) {
    Difference least = null;
    for (boolean before : List.of(true, false)) {
      var moved = new Variation.Moved(hit.run(), hit.batchesDue(), before, null);
      Difference found = differenceFrom(reference(moved), table, trial).orElse(null);
      if (found != null && found.missing() == found.extra()) {
        var stamped = new Variation.Moved(hit.run(), hit.batchesDue(), before, hit.time());
        found = differenceFrom(reference(stamped), table, trial).orElse(null);
      }
      if (found == null) {
        return Optional.empty();
      }
      least = least == null ? found : smaller(least, found);
    }
    return Optional.ofNullable(least);
  }

  private Optional<Difference> differenceFrom(Replay reference, ObjectId table, Replay trial) {
    return comparison().of(table, reference.tables(), trial.tables());
  }

  private static Difference smaller(Difference first, Difference second) {
    return second.size() < first.size() ? second : first;
  }

  private static List<CheckResult> brokenChecks(RunReport calm, RunReport trial) {
    return IntStream.range(0, calm.checks().size())
        .filter(check -> calm.checks().get(check).ok() && trial.checks().get(check).failed())
        .mapToObj(trial.checks()::get)
        .toList();
  }

  private static List<String> suspended(RunReport calm, RunReport trial) {
    List<String> already = suspended(calm);
    return suspended(trial).stream().filter(task -> !already.contains(task)).toList();
  }

  private static List<String> suspended(RunReport report) {
    return report.tasks().stream()
        .filter(task -> task.state().equals("suspended"))
        .map(RunReport.TaskTotals::name)
        .toList();
  }

  private synchronized Basis basis() {
    if (basis == null) {
      var survey = new AttemptSurvey();
      Replay calm =
          replay(file, survey.journal(), new Variation.Watched(survey::bodyStarts), survey::begin);
      var sql = new PipelineSql(design, survey.builtStatements(design));
      Comparison comparison = replays.comparison(design, file, calm);
      List<ObjectId> compared = new ArrayList<>();
      List<String> omissions = new ArrayList<>();
      for (ObjectId table : calm.tables().keySet()) {
        List<PipelineSql.Entry> writers = sql.writersOf(table);
        boolean delivers =
            comparison.isFed(table)
                || (survey.changedTables().contains(table) && comparison.holdsFedValues(table));
        if (!writers.isEmpty()
            && !delivers
            && writers.stream().allMatch(PipelineSql.Entry::exceptional)) {
          omissions.add(table.name() + ", which only handlers, finalizers or alerts write");
        } else if (!writers.isEmpty()
            || survey.changedTables().contains(table)
            || requireNonNull(calm.tables().get(table)).size() > 0) {
          omissions.addAll(comparison.omissionsOf(table, false));
          if (comparison.tables().contains(table) && !comparison.isWrittenPerRun(table)) {
            compared.add(table);
          }
        }
      }
      basis = new Basis(calm, survey, sql, comparison, compared, omissions);
    }
    return basis;
  }

  /**
   * Each thread runs the trials of one graph run together, so it only needs to cache a few
   * reference runs.
   */
  private Replay reference(Variation variation) {
    synchronized (references) {
      Replay known = references.get(variation);
      if (known != null) {
        return known;
      }
    }
    Replay replay = replay(file, Journal.NONE, variation, _ -> {});
    synchronized (references) {
      references.putLast(variation, replay);
      if (references.size() > REFERENCES_KEPT) {
        references.pollFirstEntry();
      }
    }
    return replay;
  }

  private Replay replay(
      ScenarioFile scenario, Journal journal, Variation variation, Consumer<Account> ready) {
    return replays.run(design, scenario, journal, variation, ready);
  }
}
