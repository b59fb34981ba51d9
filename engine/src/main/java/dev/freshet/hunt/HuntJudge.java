package dev.freshet.hunt;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.scenario.compare.StageMentions;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.judge.WritingTasks;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.FaultJudge;
import dev.freshet.scenario.run.FaultVerdict;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives the verdict on a hunt. Anything that the hunt could not try makes it inconclusive. */
final class HuntJudge {
  private final Design design;
  private final FaultJudge faultJudge;
  private final List<Trial> trials;
  private final List<FaultVerdict> faultVerdicts;

  HuntJudge(
      Design design, FaultJudge faultJudge, List<Trial> trials, List<FaultVerdict> faultVerdicts) {
    this.design = design;
    this.faultJudge = faultJudge;
    this.trials = trials;
    this.faultVerdicts = faultVerdicts;
  }

  Verdict judge(List<HuntFinding> findings, boolean stormsWanted) {
    Verdict calm = faultJudge.calm().verdict();
    String scenario = faultJudge.file().name();
    List<Reason> reasons = new ArrayList<>();
    findings.forEach(finding -> reasons.add(finding.reason()));
    // A check that fails with no fault is among the findings.
    calm.reasons().stream()
        .filter(reason -> !reason.kind().equals(CheckResult.FAILED_CHECK))
        .forEach(reasons::add);
    Set<String> known = reasons.stream().map(Reason::subject).collect(Collectors.toSet());
    untriedTasks(calm.coverage())
        .filter(reason -> !known.contains(reason.subject()))
        .forEach(reasons::add);
    for (int i = 0; i < trials.size(); i++) {
      String obstacle = faultVerdicts.get(i).obstacle();
      if (obstacle != null) {
        reasons.add(
            Reason.notSimulated(
                trials.get(i).task().toString(), "after a fault, " + obstacle, true));
      }
    }
    unseenStages().forEach(reasons::add);
    if (stormsWanted && faultJudge.file().scenario().checks().isEmpty()) {
      reasons.add(
          Reason.inconclusive(
              "no-storm",
              scenario,
              "No storm was run, since " + scenario + " has no check to judge one by.",
              "Add checks."));
    }
    if (reasons.isEmpty() && trials.isEmpty()) {
      reasons.add(
          Reason.inconclusive(
              "no-trial",
              scenario,
              "No task began during the duration of " + scenario + ", so no fault could be tried.",
              "Lengthen the duration, or start a task in a step. A hunt strikes only tasks."));
    }
    return new Verdict(reasons, calm.coverage());
  }

  private Stream<Reason> untriedTasks(Coverage coverage) {
    Set<String> writers = new HashSet<>(WritingTasks.of(design).names());
    faultJudge.survey().attempts().stream()
        .filter(attempt -> !attempt.changes().isEmpty())
        .forEach(attempt -> writers.add(attempt.task().toString()));
    for (int i = 0; i < trials.size(); i++) {
      if (trials.get(i).withRows() && faultVerdicts.get(i).hit() != null) {
        writers.remove(trials.get(i).task().toString());
      }
    }
    return coverage.workers().stream()
        .filter(
            worker -> writers.contains(worker.name()) && worker.state() != Coverage.State.SUSPENDED)
        .map(worker ->
            Reason.inconclusive(
                "untried-task",
                worker.name(),
                worker.name() + " was never tried with rows.",
                worker.state() == Coverage.State.NO_ROWS
                    ? "Feed it rows that it acts on."
                    : "Lengthen the duration until it has run, or start it in a step."));
  }

  private Stream<Reason> unseenStages() {
    Scenario scenario = faultJudge.file().scenario();
    return design.objects(ObjectKind.STAGE).stream()
        .map(DesignObject::id)
        .filter(stage ->
            !TableFlows.of(design).into(stage).isEmpty()
                && !StageMentions.isJudgedOrIgnored(scenario, stage))
        .map(StageMentions::unseen);
  }
}
