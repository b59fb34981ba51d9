package dev.freshet.hunt;

import com.google.common.collect.Lists;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.run.FaultJudge;
import dev.freshet.scenario.run.FaultVerdict;
import dev.freshet.scenario.run.TrialRunner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Makes a plan's trials, in waves after which findings can be reported. The trials of one part of
 * the design come together, and its runs are freed afterwards. The waves depend only on the plan,
 * so neither the number of threads nor a short cut changes a finding.
 */
final class TrialMaker {
  private static final int WAVE = 64;
  private static final int SMALLEST_BATCH = 32;
  private static final int LARGEST_BATCH = 512;

  /** One thread prepares a part while those who need it wait, so a batch should have several. */
  private static final int FEWEST_PARTS = 4;

  private final TrialRunner runner;
  private final int threads;
  private final Map<Trial, FaultVerdict> verdicts = new ConcurrentHashMap<>();

  /** The harm that trials have shown, and that no one has taken yet. */
  private final Queue<HarmfulTrial> harms = new ConcurrentLinkedQueue<>();

  /** A trial, and who is to judge it. */
  record Assigned(Trial trial, Supplier<FaultJudge> judge) {}

  TrialMaker(TrialRunner runner, int threads) {
    this.runner = runner;
    this.threads = threads;
  }

  /** The verdict on each trial that was made. Any thread may read them. */
  Map<Trial, FaultVerdict> verdicts() {
    return verdicts;
  }

  /** Passes on the harm of each wave, as it ends. */
  <K> void make(
      List<Trial> trials,
      Function<Trial, K> partOf,
      Function<K, Supplier<FaultJudge>> judgeOf,
      Consumer<List<HarmfulTrial>> waveEnded) {
    Map<List<Object>, K> known = new HashMap<>();
    SequencedMap<K, List<Trial>> byPart = new LinkedHashMap<>();
    for (Trial trial : trials) {
      K part =
          known.computeIfAbsent(List.of(trial.victim(), trial.isSlow()), _ -> partOf.apply(trial));
      byPart.computeIfAbsent(part, _ -> new ArrayList<>()).add(trial);
    }
    List<Assigned> batch = new ArrayList<>();
    int parts = 0;
    for (var part : byPart.entrySet()) {
      Supplier<FaultJudge> judge = judgeOf.apply(part.getKey());
      parts++;
      for (List<Trial> some : Lists.partition(part.getValue(), WAVE)) {
        // The trials of one graph run share their reference runs.
        some.stream()
            .sorted(Comparator.comparingLong(Trial::time))
            .forEach(trial -> batch.add(new Assigned(trial, judge)));
        if (batch.size() >= (parts < FEWEST_PARTS ? LARGEST_BATCH : SMALLEST_BATCH)) {
          makeBatch(batch, waveEnded);
          batch.clear();
          parts = 0;
        }
      }
    }
    makeBatch(batch, waveEnded);
  }

  /** The harm that a cancelled hunt had not passed on. */
  List<HarmfulTrial> takeRest() {
    return take(_ -> true);
  }

  /** The trials of a batch may share replays. */
  private void makeBatch(List<Assigned> batch, Consumer<List<HarmfulTrial>> waveEnded) {
    var series = new TrialSeries(batch);
    runner.inParallel(series.scouts(), threads, this::attempt);
    runner.inParallel(series.after(verdicts), threads, this::attemptInTurn);
    for (List<Assigned> wave : Lists.partition(batch, WAVE)) {
      if (wave.stream().anyMatch(this::isLeft)) {
        // Those of later waves keep the threads busy.
        runner.inParallel(
            batch.stream().filter(this::isLeft).limit(WAVE).toList(), threads, this::attempt);
      }
      waveEnded.accept(
          take(wave.stream().map(Assigned::trial).collect(Collectors.toSet())::contains));
    }
  }

  private boolean isLeft(Assigned assigned) {
    return !verdicts.containsKey(assigned.trial());
  }

  private FaultVerdict attempt(Assigned assigned) {
    Trial trial = assigned.trial();
    FaultJudge judge = assigned.judge().get();
    FaultVerdict verdict = judge.rule(trial.fault());
    verdicts.put(trial, verdict);
    if (verdict.isHarmful()) {
      harms.add(new HarmfulTrial(trial, judge.part(), verdict));
    }
    return verdict;
  }

  /** A shared replay can only show that a fault is harmless. Any other gets a replay of its own. */
  private Map<Fault, FaultVerdict> attemptInTurn(List<Assigned> series) {
    FaultJudge judge = series.getFirst().judge().get();
    Map<Fault, FaultVerdict> harmless =
        judge.recoverInTurn(series.stream().map(each -> each.trial().fault()).toList());
    for (Assigned each : series) {
      Optional.ofNullable(harmless.get(each.trial().fault()))
          .ifPresent(verdict -> verdicts.put(each.trial(), verdict));
    }
    return harmless;
  }

  /** In an order that does not depend on which thread was first. */
  private List<HarmfulTrial> take(Predicate<Trial> wanted) {
    List<HarmfulTrial> taken =
        harms.stream()
            .filter(harm -> wanted.test(harm.trial()))
            .sorted(Comparator.comparing(harm -> harm.trial().fault().toString()))
            .toList();
    harms.removeIf(harm -> wanted.test(harm.trial()));
    return taken;
  }
}
