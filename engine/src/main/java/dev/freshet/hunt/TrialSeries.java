package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.hunt.TrialMaker.Assigned;
import dev.freshet.scenario.run.FaultJudge;
import dev.freshet.scenario.run.FaultVerdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lines up trials that one replay can make in turn, each after it has recovered from the last. The
 * first trial at each site shows how long such a recovery takes.
 */
final class TrialSeries {
  /** At a site with fewer trials, there is too little to gain. */
  private static final int FEWEST_AT_A_SITE = 3;

  private final List<List<Assigned>> sites;

  /** Some trials in order of time, and when their replay should be ready for one more. */
  private record Line(List<Assigned> trials, long freeAt) {}

  TrialSeries(List<Assigned> trials) {
    this.sites =
        trials.stream()
            .collect(
                Collectors.groupingBy(
                    each -> each.trial().site(), LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .filter(site -> site.size() >= FEWEST_AT_A_SITE)
            .toList();
  }

  /** The trials to make first, each in a replay of its own. */
  List<Assigned> scouts() {
    return sites.stream().map(List::getFirst).toList();
  }

  /** The series, given the verdicts on the scouts. Each has one judge. */
  List<List<Assigned>> after(Map<Trial, FaultVerdict> verdicts) {
    SequencedMap<FaultJudge, Map<Assigned, Long>> recoveries = new LinkedHashMap<>();
    for (List<Assigned> site : sites) {
      Assigned scout = site.getFirst();
      Long recoveredAt = requireNonNull(verdicts.get(scout.trial())).recoveredAt();
      if (recoveredAt != null) {
        Map<Assigned, Long> ofPart =
            recoveries.computeIfAbsent(scout.judge().get(), _ -> new LinkedHashMap<>());
        long span = recoveredAt - scout.trial().run().scheduledAt();
        site.stream()
            .skip(1)
            .forEach(each -> ofPart.put(each, each.trial().run().scheduledAt() + span));
      }
    }
    return recoveries.entrySet().stream()
        .flatMap(part -> lineUp(part.getValue(), new TreeSet<>(part.getKey().part().stops())))
        .toList();
  }

  private static Stream<List<Assigned>> lineUp(
      Map<Assigned, Long> recoveries, NavigableSet<Long> stops) {
    List<List<Assigned>> series = new ArrayList<>();
    Queue<Line> lines = new PriorityQueue<>(Comparator.comparingLong(Line::freeAt));
    for (Assigned next :
        recoveries.keySet().stream()
            .sorted(Comparator.comparing(each -> each.trial().fault().at()))
            .toList()) {
      Line soonest = lines.peek();
      boolean fits = soonest != null && soonest.freeAt() < next.trial().run().scheduledAt();
      if (!fits) {
        series.add(new ArrayList<>());
      }
      List<Assigned> trials = fits ? lines.remove().trials() : series.getLast();
      trials.add(next);
      // Timers agree one undisturbed tick after the rows do.
      Long free = stops.higher(requireNonNull(recoveries.get(next)));
      lines.add(new Line(trials, requireNonNullElse(free, Long.MAX_VALUE)));
    }
    return series.stream().filter(trials -> trials.size() > 1);
  }
}
