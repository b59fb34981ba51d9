package dev.freshet.scenario.appraise;

import dev.freshet.account.Account;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.store.Appraisal.Backlog;
import dev.freshet.store.RunSetup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds backlogs that keep growing. One run overruns its schedule, so the next has more to do and
 * overruns by more, until the runs time out or the load drops.
 */
final class GrowingBacklogs {
  private static final int RUNS_THAT_SHOW_GROWTH = 3;
  private static final double LEAST_GROWTH = 1.02;

  /** A triggered task may run this often, so a longer run makes changes wait. */
  private static final long TRIGGER_INTERVAL = 30_000;

  /** A graph run or a refresh, and how long it could have taken without holding up the next. */
  private record Round(long start, long millis, long allowed, boolean timedOut) {
    boolean overran() {
      return timedOut || millis > allowed;
    }
  }

  private GrowingBacklogs() {}

  static List<Backlog> of(Account account, RunSetup setup) {
    Map<Long, List<Round>> rounds = new TreeMap<>();
    for (GraphRun run : account.history().graphRuns()) {
      GraphAttempt graph = run.attempt();
      if (run.startedAt() != null && run.completedAt() != null) {
        rounds
            .computeIfAbsent(graph.root().id(), _ -> new ArrayList<>())
            .add(
                new Round(
                    graph.scheduledAt(),
                    run.completedAt() - graph.scheduledAt(),
                    graph.nextScheduledAt() == null
                        ? TRIGGER_INTERVAL
                        : graph.nextScheduledAt() - graph.scheduledAt(),
                    run.firstError() != null
                        && run.firstError().code().equals(ErrorCode.TIMEOUT.code())));
      }
    }
    for (RefreshRun refresh : account.history().refreshes()) {
      if (refresh.warehouse() != null && refresh.targetLagMillis() != null) {
        rounds
            .computeIfAbsent(refresh.table().id(), _ -> new ArrayList<>())
            .add(
                new Round(
                    refresh.dataTimestamp(),
                    refresh.completedAt() - refresh.dataTimestamp(),
                    refresh.targetLagMillis(),
                    false));
      }
    }
    return rounds.entrySet().stream()
        .flatMap(entry ->
            find(
                account.catalog().get(entry.getKey()),
                entry.getValue(),
                setup,
                new GraphMembers(account.catalog()))
                .stream())
        .toList();
  }

  /** The last series of overruns that kept getting longer. */
  private static Optional<Backlog> find(
      CatalogObject object, List<Round> rounds, RunSetup setup, GraphMembers graphs) {
    Backlog found = null;
    int first = 0;
    for (int next = 0; next <= rounds.size(); next++) {
      if (next == rounds.size() || !rounds.get(next).overran()) {
        List<Round> stretch = rounds.subList(first, next);
        if (grows(stretch)) {
          // Anything catches up once the feeds have stopped.
          boolean caughtUp = next < rounds.size() && rounds.get(next).start() < setup.settlesAt();
          found = describe(object, graphs.warehouseOf(object), stretch, caughtUp, setup);
        }
        first = next + 1;
      }
    }
    return Optional.ofNullable(found);
  }

  /** Runs that are only slow stop getting longer after the first one. */
  private static boolean grows(List<Round> stretch) {
    int growing = 1;
    for (int i = 1; i < stretch.size(); i++) {
      Round round = stretch.get(i);
      if (round.timedOut() || round.millis() > LEAST_GROWTH * stretch.get(i - 1).millis()) {
        growing++;
      }
    }
    return growing >= RUNS_THAT_SHOW_GROWTH;
  }

  private static Backlog describe(
      CatalogObject object,
      @Nullable String warehouse,
      List<Round> stretch,
      boolean caughtUp,
      RunSetup setup) {
    Round first = stretch.getFirst();
    long longest = stretch.stream().mapToLong(Round::millis).max().orElseThrow();
    long timeouts = stretch.stream().filter(Round::timedOut).count();

    return new Backlog(
        object.fullName(),
        first.start(),
        caughtUp,
        "The backlog of "
            + object.fullName()
            + " outgrew "
            + (warehouse == null ? "its serverless compute" : warehouse)
            + " at "
            + Figures.time(first.start() - setup.start())
            + ": "
            + (longest > first.millis()
                ? "runs grew from " + Figures.time(first.millis()) + " to " + Figures.time(longest)
                : "runs took " + Figures.time(longest))
            + (timeouts == 0 ? "" : ", and " + timeouts + " timed out")
            + (caughtUp ? ". It caught up later." : ". It did not catch up while changes came."));
  }
}
