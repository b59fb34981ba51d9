package dev.freshet.hunt;

import static dev.freshet.diagnostic.Words.count;
import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.judge.WritingTasks;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.scenario.run.FaultVerdict;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sums up a hunt, and gives its verdict. Anything that it could not try makes it inconclusive. */
final class HuntJudge {
  private final Design design;
  private final ScenarioFile file;
  private final RunReport report;
  private final CalmRun calm;
  private final TrialPlan plan;
  private final UnrunStatements unrun;
  private final Map<Trial, FaultVerdict> verdicts;
  private final List<Trial> made;
  private final boolean stormsWanted;

  HuntJudge(
      Design design,
      ScenarioFile file,
      RunReport report,
      CalmRun calm,
      TrialPlan plan,
      UnrunStatements unrun,
      Map<Trial, FaultVerdict> verdicts,
      boolean stormsWanted) {
    this.design = design;
    this.file = file;
    this.report = report;
    this.calm = calm;
    this.plan = plan;
    this.unrun = unrun;
    this.verdicts = verdicts;
    this.made = plan.trials().stream().filter(verdicts::containsKey).toList();
    this.stormsWanted = stormsWanted;
  }

  HuntReport report(
      List<HuntFinding> findings, List<Condition> conditions, List<String> untold, int storms) {
    List<Reason> reasons = reasons(findings);
    Set<String> known =
        reasons.stream().map(Reason::subject).collect(Collectors.toCollection(HashSet::new));
    Stream.concat(untriedTasks(), unrun.doubts().stream())
        .filter(reason -> known.add(reason.subject()))
        .forEach(reasons::add);
    if (lacksChecksForStorms()) {
      reasons.add(
          Reason.inconclusive(
              "no-storm",
              file.name(),
              "No storm was run, since " + file.name() + " has no check to judge one by.",
              "Add checks."));
    }
    if (reasons.isEmpty() && made.isEmpty()) {
      reasons.add(
          plan.untried().isEmpty()
              ? Reason.inconclusive(
                  "no-trial",
                  file.name(),
                  "No task, refresh or load began early enough in "
                      + file.name()
                      + ", so no fault could be tried.",
                  "Lengthen the duration, or start a task in a step.")
              : Reason.inconclusive(
                  "no-trial", file.name(), "The budget allowed no trial.", "Raise it."));
    }
    return report(reasons, findings, conditions, untold, storms);
  }

  HuntReport interrupted(List<HuntFinding> findings) {
    List<Reason> reasons = reasons(findings);
    reasons.add(
        Reason.inconclusive(
            HuntReport.INTERRUPTED,
            file.name(),
            "The hunt was stopped after %d of %s."
                .formatted(made.size(), count(plan.trials().size(), "trial")),
            "Let it finish."));
    return report(reasons, findings, List.of(), List.of(), 0);
  }

  private HuntReport report(
      List<Reason> reasons,
      List<HuntFinding> findings,
      List<Condition> conditions,
      List<String> untold,
      int storms) {
    return new HuntReport(
        new Verdict(reasons, report.verdict().coverage()),
        made.size() + storms,
        List.copyOf(findings),
        conditions,
        tried() + (storms == 0 ? "" : "; " + count(storms, "storm")),
        calm.compared(),
        Stream.concat(leftOut().stream(), untold.stream()).toList());
  }

  private List<Reason> reasons(List<HuntFinding> findings) {
    List<Reason> reasons = new ArrayList<>();
    findings.forEach(finding -> reasons.add(finding.reason()));
    // A check that fails with no fault is among the findings.
    report.verdict().reasons().stream()
        .filter(reason -> !reason.kind().equals(CheckResult.FAILED_CHECK))
        .forEach(reasons::add);
    for (Trial trial : made) {
      String obstacle = verdictOn(trial).obstacle();
      if (obstacle != null) {
        reasons.add(
            Reason.notSimulated(trial.victim().toString(), "after a fault, " + obstacle, true));
      }
    }
    return reasons;
  }

  private FaultVerdict verdictOn(Trial trial) {
    return requireNonNull(verdicts.get(trial));
  }

  private boolean lacksChecksForStorms() {
    return stormsWanted && file.scenario().checks().isEmpty();
  }

  private Stream<Reason> untriedTasks() {
    Set<String> writers = new HashSet<>(WritingTasks.of(design).names());
    calm.survey().attempts().stream()
        .filter(attempt -> !attempt.changes().isEmpty())
        .forEach(attempt -> writers.add(attempt.task().toString()));
    made.stream()
        .filter(trial -> trial.hitsABody() && trial.withRows() && verdictOn(trial).hit() != null)
        .forEach(trial -> writers.remove(trial.victim().toString()));
    Set<String> beyondBudget =
        plan.untried().stream()
            .filter(trial -> trial.hitsABody() && trial.withRows())
            .map(Trial::victim)
            .distinct()
            .map(ObjectId::toString)
            .collect(Collectors.toSet());
    return report.verdict().coverage().workers().stream()
        .filter(
            worker -> writers.contains(worker.name()) && worker.state() != Coverage.State.SUSPENDED)
        .map(worker ->
            Reason.inconclusive(
                "untried-task",
                worker.name(),
                worker.name() + " was never tried with rows.",
                beyondBudget.contains(worker.name())
                    ? "Raise the budget."
                    : worker.state() == Coverage.State.NO_ROWS
                        ? "Feed it rows that it acts on."
                        : "Lengthen the duration until it has run, or start it in a step."));
  }

  private String tried() {
    Map<Trial.Kind, Long> counts =
        made.stream()
            .collect(Collectors.groupingBy(Trial::kind, TreeMap::new, Collectors.counting()));
    List<Trial> ofTasks =
        made.stream().filter(trial -> trial.fault() instanceof Fault.OfTask).toList();
    return counts.isEmpty()
        ? "no fault"
        : Words.list(
                counts.entrySet().stream()
                    .map(kind -> kind.getKey().counted(kind.getValue()))
                    .toList())
            + (ofTasks.isEmpty()
                ? ""
                : ", in "
                    + count(ofTasks.stream().map(Trial::victim).distinct().count(), "task")
                    + " and "
                    + count(ofTasks.stream().map(Trial::run).distinct().count(), "graph run"));
  }

  /** A task counts as tried although one of its branches, or of its streams, never had rows. */
  private boolean gotNoRows(ObjectId table) {
    return !calm.sql().writersOf(table).isEmpty()
        && !calm.survey().changedTables().contains(table)
        && Optional.ofNullable(calm.run().tables().get(table))
            .filter(rows -> rows.size() == 0)
            .isPresent();
  }

  private List<String> leftOut() {
    List<String> notes = new ArrayList<>(calm.omissions());
    List<String> unreached =
        calm.compared().stream().filter(this::gotNoRows).map(ObjectId::name).toList();
    if (!unreached.isEmpty()) {
      notes.add("Writing rows to " + Words.list(unreached) + ", which none reached");
    }
    if (made.size() == plan.trials().size()) {
      notes.addAll(unrun.omissions());
      notes.addAll(plan.omissions());
    }
    if (lacksChecksForStorms()) {
      notes.add("Storms, since the scenario has no check to judge them by");
    }
    Set<ObjectId> ran =
        Stream.concat(plan.trials().stream(), plan.untried().stream())
            .map(Trial::victim)
            .collect(Collectors.toSet());
    design.objects(ObjectKind.TASK).stream()
        .filter(task -> !ran.contains(task.id()))
        .forEach(task -> notes.add(task.name() + ", which never ran during the duration"));
    report.tasks().stream()
        .filter(task -> task.succeeded() == 0 && task.lastFailure() != null)
        .forEach(task ->
            notes.add(
                Parser.name(task.name()).last()
                    + ", which fails by itself: "
                    + requireNonNull(task.lastFailure()).message()));
    report
        .events(RunEvent.Kind.PROBLEM)
        .forEach(event -> notes.add("Part of the scenario. " + event.message()));
    report
        .events(RunEvent.Kind.UNSUPPORTED)
        .forEach(event -> notes.add("Part of " + event.subject() + ": " + event.message()));
    made.stream()
        .map(trial -> verdictOn(trial).obstacle())
        .filter(Objects::nonNull)
        .distinct()
        .forEach(obstacle -> notes.add("Trials that met a limit of Freshet, in " + obstacle));
    return List.copyOf(notes);
  }
}
