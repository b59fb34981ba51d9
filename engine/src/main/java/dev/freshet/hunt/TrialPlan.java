package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.run.AttemptSurvey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/**
 * The trials that a budget is spent on.
 *
 * @param trials the most telling first
 * @param untried those that the budget does not reach
 */
record TrialPlan(List<Trial> trials, List<Trial> untried) {
  private static final int NAMED = 5;

  /** In which round of the budget a trial comes. Within a round, the tasks take turns. */
  private enum Round {
    /** One for each task, so that none goes untried. */
    ONE_EACH,
    FIRST_AT_RISK,
    LAST_AT_RISK,
    FIRST_ELSEWHERE,
    LAST_ELSEWHERE,
    REDUNDANT,
    SAMPLE
  }

  static TrialPlan of(List<Trial> all, AttemptSurvey survey, long seed, int budget) {
    SequencedMap<List<Object>, List<Trial>> bySite = new LinkedHashMap<>();
    all.forEach(trial -> bySite.computeIfAbsent(trial.site(), _ -> new ArrayList<>()).add(trial));
    Map<Trial, Round> rounds = new IdentityHashMap<>();
    Map<Trial, Double> lots = new IdentityHashMap<>();
    var random = new SplittableRandom(seed);
    for (List<Trial> site : bySite.values()) {
      List<Trial> withData = site.stream().filter(trial -> hasData(trial, survey)).toList();
      markEnds(withData.isEmpty() ? site : withData, rounds);
      markEnds(site.stream().filter(Trial::withRows).toList(), rounds);
      markEnds(site.stream().filter(trial -> survey.consumedChanges(trial.run())).toList(), rounds);
      site.forEach(trial -> lots.put(trial, oddsAgainst(trial.risk()) * random.nextDouble()));
    }
    markOneEach(all, rounds);
    Map<List<Object>, Integer> turns = new HashMap<>();
    for (Trial trial : all) {
      Round round = rounds.get(trial);
      if (round != null) {
        lots.put(trial, (double) turns.merge(List.of(round, trial.victim()), 1, Integer::sum));
      }
    }
    List<Trial> ranked =
        all.stream()
            .sorted(
                Comparator.comparing((Trial trial) -> rounds.getOrDefault(trial, Round.SAMPLE))
                    .thenComparing(trial -> !hasData(trial, survey))
                    .thenComparing(trial -> requireNonNull(lots.get(trial)))
                    .thenComparing(Trial::risk))
            .toList();
    int taken = Math.min(budget, ranked.size());
    return new TrialPlan(ranked.subList(0, taken), ranked.subList(taken, ranked.size()));
  }

  private static int oddsAgainst(Trial.Risk risk) {
    return switch (risk) {
      case HIGH -> 1;
      case LOW -> 2;
      case REDUNDANT -> 4;
    };
  }

  private static boolean hasData(Trial trial, AttemptSurvey survey) {
    return trial.withRows() || survey.changedRows(trial.run());
  }

  /** The first and the last trial at one statement, each with the first and last turn of a loop. */
  private static void markEnds(List<Trial> site, Map<Trial, Round> rounds) {
    for (Trial end : site.isEmpty() ? site : List.of(site.getFirst(), site.getLast())) {
      boolean isFirst = end.time() == site.getFirst().time();
      List<Trial> turns = site.stream().filter(trial -> trial.time() == end.time()).toList();
      for (Trial trial : List.of(turns.getFirst(), turns.getLast())) {
        Round round =
            switch (trial.risk()) {
              case HIGH -> isFirst ? Round.FIRST_AT_RISK : Round.LAST_AT_RISK;
              case LOW -> isFirst ? Round.FIRST_ELSEWHERE : Round.LAST_ELSEWHERE;
              case REDUNDANT -> Round.REDUNDANT;
            };
        rounds.merge(trial, round, BinaryOperator.minBy(Comparator.naturalOrder()));
      }
    }
  }

  private static void markOneEach(List<Trial> all, Map<Trial, Round> rounds) {
    Comparator<Trial> bestFirst =
        Comparator.comparing((Trial trial) -> !trial.withRows())
            .thenComparing(trial -> trial.place().isEmpty())
            .thenComparing(Trial::risk)
            .thenComparing(Trial::kind);
    all.stream()
        .filter(trial -> trial.hitsABody() && rounds.containsKey(trial))
        .collect(Collectors.toMap(Trial::victim, trial -> trial, BinaryOperator.minBy(bestFirst)))
        .values()
        .forEach(trial -> rounds.put(trial, Round.ONE_EACH));
  }

  /** What the budget leaves untried, in words. */
  List<String> omissions() {
    if (untried.isEmpty()) {
      return List.of();
    }
    Set<List<Object>> sites = trials.stream().map(Trial::site).collect(Collectors.toSet());
    List<Trial> never =
        untried.stream()
            .filter(trial -> trial.risk() != Trial.Risk.REDUNDANT && sites.add(trial.site()))
            .toList();
    String beyond = Words.count(untried.size(), "trial") + " beyond the budget";
    if (never.isEmpty()) {
      return List.of(beyond + ", which repeat those that were made");
    }
    List<String> names = never.stream().map(trial -> trial.victim().name()).distinct().toList();

    return List.of(
        beyond,
        "%s that the budget let Freshet try in no run, in %s. A budget of %d would try each once"
            .formatted(
                Words.count(never.size(), "fault"),
                Words.some(names, NAMED),
                trials.size() + untried.indexOf(never.getLast()) + 1));
  }
}
