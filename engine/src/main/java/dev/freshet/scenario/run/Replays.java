package dev.freshet.scenario.run;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.Account;
import dev.freshet.account.history.Journal;
import dev.freshet.account.task.FaultInjector;
import dev.freshet.clock.Clock;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.context.FeedRecording;
import dev.freshet.scenario.context.Variation;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Makes the runs that are to be compared. Any number of threads may run them, and any thread may
 * cancel them all. They throw the same exceptions as a {@link Simulation}.
 */
public final class Replays {
  /** Just over a second, so that even a time without fractions changes. */
  private static final long SHIFT_MILLIS = 1001;

  private final long seed;
  private final boolean lenient;
  private final Set<Simulation> running = ConcurrentHashMap.newKeySet();
  private final AtomicInteger finished = new AtomicInteger();
  private final Cancellation cancellation = new Cancellation();

  public Replays(long seed, boolean lenient) {
    this.seed = seed;
    this.lenient = lenient;
  }

  /** How many runs have been made, with the share of those under way. */
  public double progress() {
    return finished.get() + running.stream().mapToDouble(Simulation::progress).sum();
  }

  /** Makes every run, now or later, end with a {@link CancellationException}. */
  public void cancel() {
    cancellation.cancel();
  }

  /**
   * A run whose feeds produce the same rows as in every other run with that recording, even if its
   * tables have different columns.
   *
   * @param ready is given the account after deployment, before the clock starts
   * @param ended is given the account at the end
   */
  public Replay run(
      Design design,
      ScenarioFile file,
      FeedRecording recording,
      Journal journal,
      Consumer<Account> ready,
      Consumer<Account> ended) {
    return run(design, file, journal, new Variation.Recorded(recording), ready, ended);
  }

  /**
   * The comparison for runs of a design, for when no existing fault-free run has the rows that the
   * scenario's feeds generate by themselves.
   */
  public Comparison comparison(Design design, ScenarioFile file) {
    return comparison(
        design,
        file,
        run(
            design,
            file,
            Journal.NONE,
            new Variation.Recorded(new FeedRecording(List.of())),
            _ -> {}));
  }

  /** The comparison for runs of a design. Building it takes two more runs. */
  public Comparison comparison(Design design, ScenarioFile file, Replay calm) {
    Replay rebatched = run(design, file, Journal.NONE, new Variation.Rebatched(), _ -> {});
    var account = new AtomicReference<Account>();
    Replay later = run(design, file, Journal.NONE, shifted(account), account::set);
    return new Comparison(
        design,
        file.scenario(),
        new Comparison.Samples(calm.tables(), later.tables(), rebatched.tables()));
  }

  /**
   * The run without faults, but with every graph run a moment later and different random values in
   * its tasks.
   */
  static Variation shifted(AtomicReference<Account> ready) {
    FaultInjector delay =
        run -> {
          Account account = requireNonNull(ready.get());
          account.randomSource(run.task().fullName()).nextLong();
          if (run.task().id() == run.graph().root().id()) {
            Clock time = account.clock();
            time.sleepUntil(time.now() + SHIFT_MILLIS);
          }
          return FaultInjector.Attempt.UNDISTURBED;
        };
    return new Variation.Watched(delay);
  }

  private Replay run(
      Design design,
      ScenarioFile file,
      Journal journal,
      Variation variation,
      Consumer<Account> ready) {
    return run(design, file, journal, variation, ready, _ -> {});
  }

  private Replay run(
      Design design,
      ScenarioFile file,
      Journal journal,
      Variation variation,
      Consumer<Account> ready,
      Consumer<Account> ended) {
    var simulation = new Simulation(design, file, seed, lenient);
    running.add(simulation);
    try {

      return cancellation.run(
          simulation::cancel, () -> simulation.replay(journal, variation, ready, ended));
    } finally {
      running.remove(simulation);
      finished.incrementAndGet();
    }
  }
}
