package dev.freshet.follow;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.Account;
import dev.freshet.account.history.Journal;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.ingest.LocalFiles;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.RunResult;
import dev.freshet.store.RunSetup;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Follows rows by replaying a run. One thread runs it, and any other may read its progress or
 * cancel it. It throws the same exceptions as a {@link Simulation}.
 */
public final class RowTrace {
  private final Design design;
  private final ScenarioFile file;
  private final RunSetup setup;
  private final RunResult stored;
  private final RowSelector selector;
  private final AtomicInteger replays = new AtomicInteger();
  private volatile @Nullable Simulation running;
  private final Cancellation cancellation = new Cancellation();

  /** The design is the one that the run was made with. */
  public RowTrace(Design design, RunSetup setup, RunResult result, RowSelector selector) {
    this.design = design;
    this.file = without(ScenarioFile.of(design, setup.scenario()), Scenario::checks);
    this.setup = setup;
    this.stored = result;
    this.selector = selector;
  }

  public RowStory run() {
    requireColumns();
    requireSameData();
    RowSearch search = search(file);
    Set<RowSearch.RowKey> chosen = search.rows();
    Set<RowSearch.RowKey> seeds = new HashSet<>(search.origins());
    List<String> notes = new ArrayList<>(search.notes());
    if (chosen.isEmpty() && !file.scenario().faults().isEmpty()) {
      // A lost row can be found only in a run without the faults.
      RowSearch calm = search(without(file, Scenario::faults));
      chosen = calm.mainOrigins();
      notes.add(
          "This run never writes such a row, but without its faults it would. This is the story of"
              + " the rows that it would be made from.");
      notes.addAll(calm.notes());
    }
    if (chosen.isEmpty()) {
      return new RowStory(
          selector,
          List.of(),
          "No row with " + selector.describe() + " is ever written in this run.",
          List.of());
    }
    seeds.addAll(chosen);
    return trace(seeds, chosen, notes);
  }

  /** From 0 to 1. */
  public double progress() {
    Simulation now = running;
    return Math.min(1, (replays.get() + (now == null ? 0 : now.progress())) / 2);
  }

  public void cancel() {
    cancellation.cancel();
  }

  private void requireColumns() {
    if (selector.values().isEmpty()) {
      throw new InputException(
          "A row is followed by the value of a column of its table. Choose one.");
    }
  }

  private void requireSameData() {
    List<String> changed =
        new LocalFiles(design.dataFolder().orElse(null)).changedSince(stored.dataFiles());
    if (!changed.isEmpty()) {
      throw new InputException(
          "This run cannot be replayed, since what it read from data/ has changed: "
              + Words.list(changed)
              + ". Put that back as it was, or simulate again.");
    }
  }

  private RowSearch search(ScenarioFile scenario) {
    var search = new AtomicReference<RowSearch>();
    replay(
        scenario,
        account ->
            account
                .storage()
                .trace(search.updateAndGet(_ -> new RowSearch(account, selector, setup.zone()))),
        _ -> {});
    return requireNonNull(search.get());
  }

  private RowStory trace(
      Set<RowSearch.RowKey> seeds, Set<RowSearch.RowKey> chosen, List<String> notes) {
    var traced = new AtomicReference<RowEventRecorder>();
    List<TaskRun> attempts = new ArrayList<>();
    RunReport report =
        replay(
            file,
            account ->
                account
                    .storage()
                    .trace(
                        traced.updateAndGet(
                            _ -> new RowEventRecorder(account, seeds, setup.zone()))),
            account -> {
              requireNonNull(traced.get()).finish();
              attempts.addAll(account.history().taskRuns());
            });
    if (!report.result().digest().equals(stored.digest())) {
      // The first release did not note what it read.
      boolean dataUnknown = stored.dataFiles().isEmpty() && !report.result().dataFiles().isEmpty();
      throw new InputException(
          "This run does not replay as it was stored, since another version of Freshet made it"
              + (dataUnknown ? ", or data/ has changed" : "")
              + ". Simulate again.");
    }
    RowEventRecorder trail = requireNonNull(traced.get());
    if (trail.isCutShort()) {
      notes.add("So many rows are made from it that the later ones are not followed.");
    }
    var narrator = new Narrator(design, file.scenario(), trail, chosen, attempts);
    return new RowStory(selector, narrator.entries(), narrator.ending(), List.copyOf(notes));
  }

  private RunReport replay(
      ScenarioFile scenario, Consumer<Account> ready, Consumer<Account> atEnd) {
    var simulation = new Simulation(design, scenario, setup.seed(), setup.lenient());
    running = simulation;

    RunReport report =
        cancellation.run(simulation::cancel, () -> simulation.run(Journal.NONE, ready, atEnd));
    running = null;
    replays.incrementAndGet();
    return report;
  }

  private static ScenarioFile without(
      ScenarioFile file, Function<Scenario, List<? extends ScenarioPart>> list) {
    List<? extends ScenarioPart> parts = list.apply(file.scenario());
    return parts.isEmpty() ? file : without(file.removing(parts.getLast()), list);
  }
}
