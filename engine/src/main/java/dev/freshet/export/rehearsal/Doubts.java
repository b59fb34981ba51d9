package dev.freshet.export.rehearsal;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.compare.StageMentions;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.judge.OwnFailure;
import dev.freshet.scenario.judge.RunJudge;
import dev.freshet.scenario.judge.WritingTasks;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what a rehearsal could not see. Any of it keeps the script from passing. */
final class Doubts {
  static final String IDLE = "idle-after-script";

  private final Release release;
  private final References references;
  private final RehearsalRun run;
  private final Set<ObjectId> touched = new LinkedHashSet<>();
  private final Set<ObjectId> affected = new HashSet<>();
  private final Set<String> rewritten = new HashSet<>();

  Doubts(Release release, References references, RehearsalRun run) {
    this.release = release;
    this.references = references;
    this.run = run;
    touched.addAll(run.findings().changed());
    for (Effect effect : run.effects()) {
      touched.addAll(effect.written());
      effect.consumed().forEach(stream -> touched.add(ObjectId.of(stream)));
    }
    for (ObjectId object : touched) {
      affected.add(object);
      affected.addAll(release.downstream(object));
      Stream.of(release.live(), release.wanted())
          .flatMap(design -> TableFlows.of(design).into(object).stream())
          .forEach(flow -> affected.add(flow.by().runner()));
    }
    for (ObjectId object : run.findings().changed()) {
      rewritten.add(object.toString());
      if (object.family() == ObjectKind.PROCEDURE) {
        DesignAnalysis.of(release.wanted()).statements().stream()
            .filter(statement -> statement.owner().isWithin(object))
            .forEach(statement -> rewritten.add(statement.runner().toString()));
      }
    }
  }

  static Reason failsAnyway(Reason failure) {
    return Reason.inconclusive(
            "fails-anyway",
            failure.subject(),
            failure.message() + " That is so without the script too.",
            "Mend that first, or rehearse in a scenario that passes.")
        .at(failure.place());
  }

  static Reason scenarioUnfit(String scenario) {
    return Reason.inconclusive(
        "unfit-scenario",
        scenario,
        "The scenario "
            + scenario
            + " does not run on both designs, so their tables were not compared.",
        "Rehearse in a scenario whose setup, feeds and steps suit both.");
  }

  List<Reason> find() {
    List<Reason> doubts = new ArrayList<>();
    run.skipped()
        .forEach((place, error) ->
            doubts.add(
                Reason.inconclusive(
                        "unsupported",
                        place.toString(),
                        "This statement was not simulated: " + Words.sentence(error.getMessage()),
                        "Rehearse without it, and review it by hand.")
                    .at(place.toString())));
    run.unfinished()
        .ifPresent(place ->
            doubts.add(
                Reason.inconclusive(
                        "unfinished-script",
                        place.toString(),
                        "The script was still waiting here when the scenario ended.",
                        "Lengthen the scenario's settle.")
                    .at(place.toString())));
    if (!release.isMigration()
        && release.scripts().stream().allMatch(script -> script.statements().isEmpty())) {
      release
          .scripts()
          .forEach(script ->
              doubts.add(
                  Reason.inconclusive(
                      "empty-script",
                      script.name(),
                      script.name() + " has no statement.",
                      "Name the script to rehearse.")));
    }
    if (release.isMigration() && references.fresh() == null) {
      doubts.add(scenarioUnfit(references.calm().file().name()));
    }
    addEmptyTargets(doubts);
    addOfTheRun(doubts);
    addIdleWorkers(doubts);
    addUntriedAlerts(doubts);
    if (release.isMigration()) {
      doubts.addAll(ReshapedFiles.doubts(release));
    } else {
      addDroppedTasks(doubts);
    }
    return doubts;
  }

  private void addEmptyTargets(List<Reason> doubts) {
    if (!release.allowLoss()) {
      addMisses(doubts);
      if (run.stops().isEmpty() && run.unfinished().isEmpty()) {
        release.scripts().forEach(script -> addUntakenBranches(script, doubts));
      }
      run.findings()
          .unseen()
          .forEach(table ->
              doubts.add(
                  Reason.inconclusive(
                      "empty-table",
                      table.toString(),
                      "The script drops, deletes or updates what "
                          + table
                          + " holds, which in this scenario is nothing.",
                      "Fill it in the scenario's setup.")));
      run.findings()
          .ofStreams()
          .unseen()
          .values()
          .forEach(stream ->
              doubts.add(
                  Reason.inconclusive(
                      "empty-stream",
                      stream.toString(),
                      "The script moves or drops the offset of "
                          + stream
                          + ", which had no change to lose.",
                      "Rehearse with --at at a time when it has some.")));
    }
    affected.stream()
        .filter(stage ->
            stage.family() == ObjectKind.STAGE
                && !TableFlows.of(release.wanted()).into(stage).isEmpty())
        .filter(
            stage -> !StageMentions.isJudgedOrIgnored(references.calm().file().scenario(), stage))
        .sorted(Comparator.comparing(ObjectId::key))
        .forEach(stage -> doubts.add(StageMentions.unseen(stage)));
  }

  /** In the real table, such a statement is there to find some. */
  private void addMisses(List<Reason> doubts) {
    for (Effect effect : run.effects()) {
      effect.missed().stream()
          .filter(table ->
              release.live().find(table).isPresent() && !run.findings().unseen().contains(table))
          .forEach(table ->
              doubts.add(
                  Reason.inconclusive(
                          "unmatched-rows",
                          table.toString(),
                          "This statement deletes or updates rows of "
                              + table
                              + ", and none in this scenario matched.",
                          "Add rows that match in the scenario's setup.")
                      .at(effect.place().toString())));
    }
  }

  /** Other rows may take a block down another branch. */
  private void addUntakenBranches(ReleaseScript script, List<Reason> doubts) {
    Set<Span> ran = run.effects().stream().map(Effect::place).collect(toSet());
    script.statements().stream()
        .filter(Script.class::isInstance)
        .flatMap(block -> Trees.walk(block).stream())
        .filter(this::takesRows)
        .flatMap(statement -> script.placeOf(statement).stream())
        .filter(place -> !ran.contains(place))
        .forEach(place ->
            doubts.add(
                Reason.inconclusive(
                        "untaken-branch",
                        place.toString(),
                        "This statement takes or changes rows, and its branch did not run.",
                        "Rehearse in a scenario that leads to it.")
                    .at(place.toString())));
  }

  private boolean takesRows(Statement statement) {
    Stream<Name> targets =
        switch (statement) {
          case Dml.Insert insert when !insert.overwrite() -> Stream.empty();
          case Dml dml -> Trees.tablesWritten(dml).stream();
          case Ddl.Drop drop -> Stream.ofNullable(drop.target().name());
          default -> Stream.empty();
        };
    return targets.anyMatch(
        name -> !name.parts().isEmpty() && release.live().find(ObjectKind.TABLE, name).isPresent());
  }

  /** What a dropped task would have written shows only if it had rows to write. */
  private void addDroppedTasks(List<Reason> doubts) {
    Set<String> left =
        run.end().work().workers().stream().map(Coverage.Worker::name).collect(toSet());
    references.calm().end().work().idle().stream()
        .filter(
            worker -> worker.state() == Coverage.State.NEVER_RAN && !left.contains(worker.name()))
        .forEach(worker ->
            doubts.add(
                Reason.inconclusive(
                    "unseen-work",
                    worker.name(),
                    "The script drops " + worker.name() + ", which never runs in this scenario.",
                    "Rehearse in a scenario in which it has work.")));
  }

  private void addUntriedAlerts(List<Reason> doubts) {
    run.end().untriedAlerts().stream()
        .filter(run.findings().changed()::contains)
        .forEach(alert ->
            doubts.add(
                Reason.inconclusive(
                    IDLE,
                    alert.toString(),
                    "The action of "
                        + alert
                        + " can change rows, and did not run after the script.",
                    "Rehearse in a scenario in which its condition is met.")));
  }

  /** What keeps the run itself from passing, with or without the script. */
  private void addOfTheRun(List<Reason> doubts) {
    Verdict verdict = run.replay().report().verdict();
    List<Reason> anyway = references.calm().report().verdict().reasons(Outcome.FAILED);
    Set<String> stillFailing =
        run.end().failures().stream()
            .filter(failure -> failure.time() >= run.began())
            .map(OwnFailure::subject)
            .collect(toSet());
    for (Reason reason : verdict.reasons()) {
      if (reason.kind().equals(RunJudge.NO_WORK)
          && release.isMigration()
          && verdict.coverage().workers().isEmpty()) {
        // A migration of tables and views alone has been seen whole.
        continue;
      }
      if (reason.outcome() == Outcome.INCONCLUSIVE) {
        if (!isWorker(reason.subject())
            || verdict.coverage().atWork().isEmpty()
            || reason.kind().equals(RunJudge.NO_WORK)
            || isAffected(reason.subject())) {
          doubts.add(reason);
        }
      } else if (!reason.kind().equals(CheckResult.FAILED_CHECK)
          && anyway.stream().anyMatch(known -> known.subject().equals(reason.subject()))
          && (!isWorker(reason.subject()) || stillFailing.contains(reason.subject()))) {
        doubts.add(failsAnyway(reason));
      }
    }
  }

  private void addIdleWorkers(List<Reason> doubts) {
    Set<String> told = doubts.stream().map(Reason::subject).collect(toSet());
    for (Coverage.Worker worker : run.end().work().idle()) {
      boolean matters =
          switch (worker.state()) {
            case NO_ROWS ->
                rewritten.contains(worker.name())
                    && !(isSoWhenFresh(worker) && hadRowsToTry(worker));
            case SUSPENDED -> rewritten.contains(worker.name()) && !isSoWhenFresh(worker);
            case NEVER_RAN ->
                rewritten.contains(worker.name())
                    || (isAffected(worker.name()) && !onlyHandlesFailures(worker));
            case FAILED -> isAffected(worker.name());
            case AT_WORK, NOT_SIMULATED -> false;
          };
      if (matters && told.add(worker.name())) {
        doubts.add(
            Reason.inconclusive(
                IDLE,
                worker.name(),
                "The script affects "
                    + worker.name()
                    + ", which was not seen at work after it ("
                    + worker.state().label()
                    + ").",
                "Rehearse earlier, or in a scenario that gives it rows after the script."));
      }
    }
  }

  /**
   * Whether it does as little in a fresh deployment, so that this is the new design's own doing.
   */
  private boolean isSoWhenFresh(Coverage.Worker worker) {
    ReferenceRun fresh = references.fresh();
    return fresh != null && fresh.end().work().workers().contains(worker);
  }

  /** Whether rows came its way, or it can reach no table that holds any from before. */
  private boolean hadRowsToTry(Coverage.Worker worker) {
    Design wanted = release.wanted();
    List<ObjectId> ids =
        wanted.objects().stream()
            .map(DesignObject::id)
            .filter(id -> id.toString().equals(worker.name()))
            .toList();
    List<ObjectId> written =
        ids.stream().flatMap(id -> wanted.beyond(id, Edge.Kind.WRITE).stream()).toList();
    Map<ObjectId, TableContents> tables = run.replay().tables();
    return written.stream().noneMatch(run.findings().before()::containsKey)
        || Stream.concat(
                written.stream(), ids.stream().flatMap(id -> release.upstream(id).stream()))
            .anyMatch(table -> tables.containsKey(table) && tables.get(table).size() > 0);
  }

  private boolean onlyHandlesFailures(Coverage.Worker worker) {
    return worker.kind().equals("task")
        && !WritingTasks.of(release.wanted()).names().contains(worker.name());
  }

  private boolean isWorker(String name) {
    return run.end().work().workers().stream().anyMatch(worker -> worker.name().equals(name));
  }

  /** What a body in another language uses, only its text can hint at. */
  private boolean isAffected(String name) {
    return affected.stream().anyMatch(object -> object.toString().equals(name))
        || release.wanted().objects().stream()
            .filter(object -> object.id().toString().equals(name))
            .anyMatch(worker ->
                touched.stream()
                    .anyMatch(object ->
                        object.container().flatMap(ObjectId::container).isPresent()
                            && release.mentions(worker.span().text(), object)));
  }
}
