package dev.freshet.tuning;

import dev.freshet.account.history.Journal;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.Tuning;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Parallel;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.Appraisal;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one scenario on the current design and on each alternative, in parallel. One thread runs it,
 * and any other may read its progress or cancel it. It throws the same exceptions as a {@link
 * Simulation} of the current design.
 */
public final class WhatIf {
  private final Design design;
  private final ScenarioFile file;
  private final Choices choices;
  private final boolean lenient;
  private final Set<Simulation> running = ConcurrentHashMap.newKeySet();
  private final AtomicInteger done = new AtomicInteger();
  private final List<Tuning> tunings;
  private final Cancellation cancellation = new Cancellation();

  public WhatIf(Design design, ScenarioFile file, Choices choices, boolean lenient) {
    this.design = design;
    this.file = file;
    this.choices = choices;
    this.lenient = lenient;
    this.tunings = choices.tunings();
  }

  /** Returns the current design first, and then the alternatives, cheapest first. */
  public List<Alternative> run() {
    List<Supplier<Alternative>> work = new ArrayList<>();
    work.add(() -> simulate("as designed", null, design));
    tunings.forEach(tuning -> work.add(() -> attempt(tuning)));
    List<Alternative> all =
        Parallel.map(work, Runtime.getRuntime().availableProcessors(), Supplier::get, this::cancel);
    return Stream.concat(
            all.stream().limit(1),
            all.stream()
                .skip(1)
                .sorted(
                    Comparator.comparingDouble(Alternative::money)
                        .thenComparingLong(Alternative::lagMillis)))
        .toList();
  }

  /** From 0 to 1. */
  public double progress() {
    return Math.min(
        1,
        (done.get() + running.stream().mapToDouble(Simulation::progress).sum())
            / (tunings.size() + 1));
  }

  public void cancel() {
    cancellation.cancel();
  }

  private Alternative attempt(Tuning tuning) {
    String label = tuning.label(choices.subject().family());
    try {
      return switch (new Gestures(design).tune(choices.subject(), tuning)) {
        case GestureResult.Allowed allowed ->
            simulate(
                label,
                tuning,
                design.folded().after(design.folded().snapshot().edited(allowed.edits())));
        case GestureResult.Refused(String reason) ->
            new Alternative(label, tuning, null, null, List.of(reason), null, List.of());
      };
    } catch (DeploymentException refusal) {
      return new Alternative(
          label, tuning, null, null, List.of(refusal.diagnostic().message()), null, List.of());
    }
  }

  private Alternative simulate(String label, @Nullable Tuning tuning, Design variant) {
    var simulation = new Simulation(variant, file, file.scenario().seed(), lenient);
    running.add(simulation);
    try {

      Simulation.Appraised result =
          cancellation.run(simulation::cancel, () -> simulation.appraise(Journal.NONE));
      return new Alternative(
          label,
          tuning,
          result.appraisal(),
          lagOf(result.appraisal()),
          troubles(result),
          result.report().verdict().coverage().caveat().orElse(null),
          tuning == null
              ? List.of()
              : TuningEffects.between(design.folded(), variant, choices.subject()));
    } finally {
      running.remove(simulation);
      done.incrementAndGet();
    }
  }

  private Appraisal.@Nullable Lag lagOf(Appraisal appraisal) {
    ObjectId subject = choices.subject();
    List<String> written =
        design
            .graphOf(subject)
            .map(graph ->
                graph.tasks().stream()
                    .flatMap(task -> design.beyond(task, Edge.Kind.WRITE).stream()))
            .orElse(Stream.of(subject))
            .map(ObjectId::toString)
            .toList();
    return appraisal.lags().stream()
        .filter(lag -> written.contains(lag.target()))
        .findFirst()
        .orElse(null);
  }

  private static String inBrief(Reason reason) {
    if (reason.kind().equals(CheckResult.FAILED_CHECK)) {
      return "fails \"" + reason.subject() + "\"";
    }
    return reason.outcome() == dev.freshet.verdict.Outcome.FAILED
        ? reason.subject() + " fails"
        : "only partly seen at work";
  }

  private static List<String> troubles(Simulation.Appraised result) {
    List<String> troubles = new ArrayList<>();
    if (result.appraisal().backlogs().stream().anyMatch(backlog -> !backlog.caughtUp())) {
      troubles.add("the backlog grows");
    }
    result.report().verdict().reasons().stream()
        .map(WhatIf::inBrief)
        .distinct()
        .forEach(troubles::add);
    return troubles;
  }
}
