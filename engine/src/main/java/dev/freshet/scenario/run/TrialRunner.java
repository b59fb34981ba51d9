package dev.freshet.scenario.run;

import dev.freshet.account.Account;
import dev.freshet.account.history.Journal;
import dev.freshet.account.task.FaultInjector;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.context.Variation;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Makes the replays of a hunt. Any number of threads may run them, and any thread may cancel them
 * all. They throw the same exceptions as a {@link Simulation}.
 */
public final class TrialRunner {
  private final Design design;
  private final long seed;
  private final boolean lenient;
  private final Cancellation cancellation;
  private final Variation plain;

  public TrialRunner(Design design, long seed, boolean lenient, Cancellation cancellation) {
    this(design, seed, lenient, cancellation, Variation.NONE);
  }

  private TrialRunner(
      Design design, long seed, boolean lenient, Cancellation cancellation, Variation plain) {
    this.plain = plain;
    this.design = design;
    this.seed = seed;
    this.lenient = lenient;
    this.cancellation = cancellation;
  }

  public Design design() {
    return design;
  }

  /** One for a changed design, which is cancelled with this one. */
  public TrialRunner of(Design other) {
    return new TrialRunner(other, seed, lenient, cancellation);
  }

  /** One that tells an observer of the attempts in each replay that has no variation. */
  public TrialRunner watchedBy(FaultInjector observer) {
    return new TrialRunner(design, seed, lenient, cancellation, new Variation.Watched(observer));
  }

  /** A full run, with its verdict. */
  public RunReport simulate(ScenarioFile file) {
    var simulation = new Simulation(design, file, seed, lenient);
    return cancellation.run(simulation::cancel, simulation::run);
  }

  public TrialRun run(DesignPart part) {
    return run(part, Variation.NONE);
  }

  TrialRun run(DesignPart part, Variation variation) {
    return run(part, Journal.NONE, variation, _ -> {}, TrialPlay.Watcher.NONE);
  }

  TrialRun run(
      DesignPart part,
      Journal journal,
      Variation variation,
      Consumer<Account> ready,
      TrialPlay.Watcher watcher) {
    var simulation = new Simulation(design, part, seed, lenient);
    return cancellation.run(
        simulation::cancel,
        () ->
            simulation.trial(
                journal,
                variation instanceof Variation.None ? plain : variation,
                ready,
                part.stops(),
                watcher));
  }

  /** Does some work on several threads. If any of it fails, every replay is cancelled. */
  public <T, R> List<R> inParallel(List<T> items, int threads, Function<T, R> work) {
    return threads == 1 || items.size() < 2
        ? items.stream().map(work).toList()
        : Parallel.map(items, threads, work, cancellation::cancel);
  }
}
