package dev.freshet.scenario.run;

import dev.freshet.account.Account;
import dev.freshet.account.history.Journal;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.compare.PipelineSql;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.context.Variation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** The run with no fault added, and what it and two variations of it say about comparing runs. */
public final class CalmRun {
  private final AttemptSurvey survey = new AttemptSurvey();
  private final AccountRecords records = new AccountRecords();
  private final TrialRun run;
  private final PipelineSql sql;
  private final Comparison comparison;
  private final List<ObjectId> compared = new ArrayList<>();
  private final Map<Object, Integer> placesInCompared = new HashMap<>();
  private final List<String> omissions = new ArrayList<>();
  private final Map<String, Long> failures = new HashMap<>();

  public CalmRun(TrialRunner runner, DesignPart part, int threads) {
    Design design = runner.design();
    var account = new AtomicReference<Account>();
    List<Supplier<TrialRun>> samples =
        List.of(
            () ->
                runner.run(
                    part,
                    survey.journal(),
                    new Variation.Watched(survey::bodyStarts),
                    ready -> {
                      survey.begin(ready);
                      ready.intercept(records);
                    },
                    TrialPlay.Watcher.NONE),
            () ->
                runner.run(
                    part,
                    Journal.NONE,
                    Replays.shifted(account),
                    account::set,
                    TrialPlay.Watcher.NONE),
            () -> runner.run(part, new Variation.Rebatched()));
    List<TrialRun> runs = runner.inParallel(samples, threads, Supplier::get);
    this.run = runs.getFirst();
    this.sql = new PipelineSql(design, survey.builtStatements(design));
    this.comparison =
        new Comparison(
            design,
            part.file().scenario(),
            new Comparison.Samples(run.tables(), runs.get(1).tables(), runs.get(2).tables()));
    run.tasks().forEach(task -> failures.put(task.name(), task.failed() + task.unsupported()));
    run.tables().forEach(this::classify);
  }

  private void classify(ObjectId table, TableContents contents) {
    List<PipelineSql.Entry> writers = sql.writersOf(table);
    boolean changed = survey.changedTables().contains(table);
    boolean delivers = comparison.isFed(table) || (changed && comparison.holdsFedValues(table));
    if (records.has(table) && !comparison.isFed(table)) {
      omissions.add(table.name() + ", which records the account itself");
    } else if (!writers.isEmpty()
        && !delivers
        && writers.stream().allMatch(PipelineSql.Entry::exceptional)) {
      omissions.add(table.name() + ", which only handlers, finalizers or alerts write");
    } else if (!writers.isEmpty() || changed || contents.size() > 0) {
      omissions.addAll(comparison.omissionsOf(table, false));
      if (comparison.includes(table) && !comparison.isWrittenPerRun(table)) {
        placesInCompared.put(table, compared.size());
        compared.add(table);
      }
    }
  }

  public TrialRun run() {
    return run;
  }

  public AttemptSurvey survey() {
    return survey;
  }

  public PipelineSql sql() {
    return sql;
  }

  public Comparison comparison() {
    return comparison;
  }

  /** The tables and stages that a fault could harm, in order of creation. */
  public List<ObjectId> compared() {
    return compared;
  }

  /** Those that are among some objects. */
  public List<ObjectId> comparedAmong(Set<?> objects) {
    return objects.stream()
        .map(placesInCompared::get)
        .filter(Objects::nonNull)
        .sorted()
        .map(compared::get)
        .toList();
  }

  /** The tables and columns that are not compared, each with its reason. */
  public List<String> omissions() {
    return omissions;
  }

  /** How many attempts of a task failed, or could not be simulated. */
  public long failuresOf(String task) {
    return failures.getOrDefault(task, 0L);
  }
}
