package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.scenario.context.GraphRunId;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.AttemptSurvey;
import dev.freshet.scenario.run.FaultJudge;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The trials of a hunt.
 *
 * @param trials in order of time
 * @param possible how many there would be with no budget
 * @param idleTasks the tasks that never started their body during the duration, so that no fault
 *     can hit them
 */
record TrialPlan(List<Trial> trials, int possible, List<ObjectId> idleTasks) {

  /**
   * Plans every fault for the first and the last graph run with data. The rest of the budget goes
   * to a sample of the other graph runs, preferring those with data.
   */
  static TrialPlan of(Design design, FaultJudge faultJudge, int budget) {
    Scenario scenario = faultJudge.file().scenario();
    AttemptSurvey survey = faultJudge.survey();
    List<Trial> all = everyTrial(design, faultJudge);
    SequencedMap<List<Object>, List<Trial>> bySite = new LinkedHashMap<>();
    all.forEach(trial -> bySite.computeIfAbsent(trial.site(), _ -> new ArrayList<>()).add(trial));
    Set<Trial> chosen = new HashSet<>();
    for (List<Trial> site : bySite.values()) {
      List<Trial> withData =
          site.stream().filter(trial -> survey.changedRows(trial.run())).toList();
      chosen.addAll(ends(withData.isEmpty() ? site : withData));
      chosen.addAll(ends(site.stream().filter(Trial::withRows).toList()));
      chosen.addAll(
          ends(site.stream().filter(trial -> survey.consumedChanges(trial.run())).toList()));
    }
    List<Trial> rest = new ArrayList<>(all);
    rest.removeIf(chosen::contains);
    Collections.shuffle(rest, new SplittableRandom(scenario.seed()));
    rest.sort(Comparator.comparing(trial -> !survey.changedRows(trial.run())));
    chosen.addAll(rest.subList(0, Math.clamp(budget - chosen.size(), 0, rest.size())));
    Set<ObjectId> struck = all.stream().map(Trial::task).collect(Collectors.toSet());
    return new TrialPlan(
        all.stream().filter(chosen::contains).toList(),
        all.size(),
        design.objects(ObjectKind.TASK).stream()
            .map(DesignObject::id)
            .filter(task -> !struck.contains(task))
            .toList());
  }

  /**
   * The first and the last trial at one statement. For a statement in a loop, this includes the
   * first and the last iteration.
   */
  private static List<Trial> ends(List<Trial> site) {
    if (site.isEmpty()) {
      return site;
    }
    return Stream.of(site.getFirst(), site.getLast())
        .map(end -> site.stream().filter(trial -> trial.time() == end.time()).toList())
        .flatMap(rounds -> Stream.of(rounds.getFirst(), rounds.getLast()))
        .toList();
  }

  static List<Trial> everyTrial(Design design, FaultJudge faultJudge) {
    Scenario scenario = faultJudge.file().scenario();
    AttemptSurvey survey = faultJudge.survey();
    var races = new Races(design, faultJudge.sql(), survey);
    long start = scenario.start().toEpochMilli();
    long lastBatch =
        start
            + scenario.feeds().stream()
                .mapToLong(feed -> feed.lastBatch(scenario.duration()))
                .max()
                .orElse(-1);
    Map<ObjectId, Long> lastStarts = new HashMap<>();
    List<Trial> trials = new ArrayList<>();
    for (AttemptSurvey.Attempt attempt : survey.attempts()) {
      ObjectId task = attempt.task();
      long time = requireNonNull(attempt.run().startedAt());
      long previous = requireNonNullElse(lastStarts.put(task, time), Long.MIN_VALUE);
      if (time - start >= scenario.duration().toMillis() || previous == time) {
        continue;
      }
      // The graph run's time is rounder than the body's, and stays valid after the design is fixed.
      Duration at =
          Duration.ofMillis(Math.max(attempt.run().graph().scheduledAt(), previous + 1) - start);
      String name = design.settings().scope().nameOf(task);
      GraphRunId run = GraphRunId.of(attempt.run().graph());
      int changes = attempt.changes().size();
      boolean withRows = survey.hadRows(attempt, design);
      for (int number = 1; number <= changes + (attempt.reachedEnd() ? 1 : 0); number++) {
        String place = number > changes ? "" : placeOf(attempt.changes().get(number - 1));
        trials.add(
            new Trial(
                Trial.Kind.ERROR,
                task,
                place,
                run,
                time,
                withRows,
                new Fault.Strike(false, name, at, 1, number)));
        trials.add(
            new Trial(
                Trial.Kind.KILL,
                task,
                place,
                run,
                time,
                withRows,
                new Fault.Strike(true, name, at, 1, number)));
        if (number <= changes && time < lastBatch) {
          trials.add(
              new Trial(
                  Trial.Kind.INTERLEAVE,
                  task,
                  place,
                  run,
                  time,
                  withRows,
                  new Fault.Interleave(name, at, number)));
        }
        Duration wait =
            number > changes ? null : races.waitFor(attempt, attempt.changes().get(number - 1));
        if (wait != null) {
          Duration window =
              Duration.ofMillis(time - start)
                  .minus(at)
                  .truncatedTo(ChronoUnit.SECONDS)
                  .plusSeconds(1);
          trials.add(
              new Trial(
                  Trial.Kind.RACE,
                  task,
                  place,
                  run,
                  time,
                  withRows,
                  new Fault.Slow(name, at, window, wait, 1, number)));
        }
      }
    }
    return trials;
  }

  /**
   * Every statement that is built at run time starts at 1:1, so these are told apart by their
   * target tables.
   */
  private static String placeOf(Statement statement) {
    return statement.span()
        + " "
        + statement.getClass().getSimpleName()
        + Trees.tablesWritten(statement);
  }
}
