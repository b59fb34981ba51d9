package dev.freshet.export.rehearsal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.judge.OwnFailure;
import dev.freshet.scenario.model.Check;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import dev.freshet.verdict.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** All the harm that a script's run shows, beside the runs without it. */
final class Assessment {
  private final Release release;
  private final References references;
  private final RehearsalRun run;
  private final RowHarms rows;
  private final List<ScriptHarm> harms = new ArrayList<>();
  private final List<ScriptHarm> allowed = new ArrayList<>();
  private final List<Reason> doubts = new ArrayList<>();
  private final List<String> leftOut = new ArrayList<>();

  Assessment(Release release, References references, RehearsalRun run) {
    this.release = release;
    this.references = references;
    this.run = run;
    this.rows = new RowHarms(release, references, run);
    leftOut.addAll(rows.omissions());
    harms.addAll(run.stops());
    harms.addAll(run.findings().ofTasks());
    if (run.stops().isEmpty()) {
      harms.addAll(run.findings().ofViews());
    }
    addRowsAndStreams();
    addFailures();
    addChecks();
    // What was not simulated may be what puts these right.
    harms.removeIf(this::hangsOnWhatDidNotRun);
    harms.sort(Comparator.comparing(ScriptHarm::kind));
  }

  List<ScriptHarm> harms() {
    return harms;
  }

  List<ScriptHarm> allowed() {
    return allowed;
  }

  /** What came to light on the way, and cannot be laid to the script. */
  List<Reason> doubts() {
    return doubts;
  }

  List<ObjectId> compared() {
    return rows.compared();
  }

  List<String> leftOut() {
    return leftOut;
  }

  private void addRowsAndStreams() {
    Inspection.Findings findings = run.findings();
    List<ScriptHarm> ofRows = new ArrayList<>(rows.find());
    doubts.addAll(rows.doubts());
    List<ScriptHarm> drops = new ArrayList<>(findings.losses());
    findings.ofStreams().drops().stream()
        .filter(harm -> !(isRefilled(harm) && endsRight(harm, ofRows)))
        .forEach(drops::add);
    findings.ofStreams().consumed().stream().filter(harm -> !isRefilled(harm)).forEach(harms::add);
    findings.ofStreams().others().stream()
        .filter(harm -> harm.kind() != ScriptHarm.Kind.REPEATED_ROWS || !endsRight(harm, ofRows))
        .forEach(harms::add);
    (release.allowLoss() ? allowed : harms).addAll(drops);
    for (ScriptHarm harm : ofRows) {
      ObjectId table = requireNonNull(harm.object());
      if (harm.kind() == ScriptHarm.Kind.LOST_ROWS
          && findings.before().containsKey(table)
          && !findings.after().containsKey(table)
          && drops.stream().anyMatch(drop -> table.equals(drop.object()))) {
        continue;
      }
      boolean followsFromDrop =
          harm.kind() != ScriptHarm.Kind.DOUBLED_ROWS
              && !run.wroteTo(table)
              && allowed.stream()
                  .filter(
                      drop -> drop.kind() == ScriptHarm.Kind.LOST_BACKLOG || drops.contains(drop))
                  .anyMatch(
                      drop -> release.downstream(requireNonNull(drop.object())).contains(table));
      failureBefore(table)
          .filter(_ -> harm.kind() == ScriptHarm.Kind.EXTRA_ROWS)
          .map(Assessment::failsAnyway)
          .or(() ->
              unsettled(table)
                  .filter(_ -> harm.kind() != ScriptHarm.Kind.DOUBLED_ROWS && !run.wroteTo(table)))
          .ifPresentOrElse(doubts::add, () -> (followsFromDrop ? allowed : harms).add(harm));
    }
  }

  /** Rows that are still on their way without the script may only have got further or less far. */
  private Optional<Reason> unsettled(ObjectId table) {
    Set<String> upstream =
        release.upstream(table).stream().map(ObjectId::toString).collect(toSet());
    return references.calm().report().streams().stream()
        .filter(stream -> upstream.contains(stream.name()) && stream.pending() > 0)
        .filter(stream ->
            run.replay().report().streams().stream()
                .anyMatch(same ->
                    same.name().equals(stream.name()) && same.pending() != stream.pending()))
        .findFirst()
        .map(stream ->
            Reason.inconclusive(
                "unsettled-table",
                table.toString(),
                "The rows of "
                    + table
                    + " could not be judged, since "
                    + stream.name()
                    + " still has changes when the scenario ends.",
                "Lengthen the scenario's settle until its tasks have taken them."));
  }

  /** Whether the script itself wrote to a table that a stream's rows are meant for. */
  private boolean isRefilled(ScriptHarm ofStream) {
    return release.downstream(requireNonNull(ofStream.object())).stream().anyMatch(run::wroteTo);
  }

  /** Whether a stream's rows are meant for tables that were all compared, and are all right. */
  private boolean endsRight(ScriptHarm ofStream, List<ScriptHarm> ofRows) {
    List<ObjectId> targets =
        release.downstream(requireNonNull(ofStream.object())).stream()
            .filter(id ->
                id.family() == ObjectKind.STAGE
                    || (run.replay().tables().containsKey(id)
                        && !references.comparison().isWrittenPerRun(id)))
            .toList();
    return targets.stream().anyMatch(compared()::contains)
        && targets.stream()
            .allMatch(table ->
                references.comparison().carriesSourceRows(table)
                    && ofRows.stream().noneMatch(harm -> table.equals(harm.object())));
  }

  /** A failure, in the run without the script, of something that a table's rows come through. */
  private Optional<OwnFailure> failureBefore(ObjectId table) {
    Set<String> upstream =
        release.upstream(table).stream().map(ObjectId::toString).collect(toSet());
    return references.calm().end().failures().stream()
        .filter(failure -> upstream.contains(failure.subject()))
        .findFirst();
  }

  private static Reason failsAnyway(OwnFailure failure) {
    return Doubts.failsAnyway(
        Reason.failed(
                "",
                failure.subject(),
                failure.subject() + " fails: " + Words.sentence(failure.message()))
            .at(failure.place()));
  }

  private void addFailures() {
    RunEnd calm = references.calm().end();
    Set<List<String>> known = new HashSet<>();
    calm.failures().forEach(failure -> known.add(List.of(failure.subject(), failure.code())));
    Set<String> told = new HashSet<>();
    for (OwnFailure failure : run.end().failures()) {
      if (failure.time() >= run.began()
          && !known.contains(List.of(failure.subject(), failure.code()))
          && told.add(failure.subject())) {
        harms.add(
            harmTo(
                failure.subject(),
                failure.isOfLoad() ? ScriptHarm.Kind.FAILING_LOAD : ScriptHarm.Kind.FAILING_TASK,
                "It fails after the script: " + Words.sentence(failure.message())));
      }
    }
    addNew(run.end().stoppedPipes(), calm.stoppedPipes(), ScriptHarm.Kind.STOPPED_PIPE);
    addNew(run.end().staleStreams(), calm.staleStreams(), ScriptHarm.Kind.BROKEN_STREAM);
    List<String> problems =
        references.calm().report().events(RunEvent.Kind.PROBLEM).stream()
            .map(RunEvent::place)
            .toList();
    for (RunEvent problem : run.replay().report().events(RunEvent.Kind.PROBLEM)) {
      if (problems.contains(problem.place())) {
        continue;
      }
      if (release.isMigration() && !ranLiveScenario()) {
        doubts.add(Doubts.scenarioUnfit(references.calm().file().name()).at(problem.place()));
        harms.removeIf(harm ->
            harm.isOfRows()
                && !run.findings().losses().contains(harm)
                && !run.wroteTo(requireNonNull(harm.object())));
      } else {
        harms.add(
            new ScriptHarm(
                ScriptHarm.Kind.FAILING_LOAD,
                String.valueOf(problem.place()),
                null,
                Words.sentence(problem.message()),
                null,
                List.of(),
                List.of()));
      }
    }
  }

  private boolean ranLiveScenario() {
    return references.fresh() != null && references.fresh().file() == references.calm().file();
  }

  private void addNew(List<Reason> now, List<Reason> anyway, ScriptHarm.Kind kind) {
    for (Reason reason : now) {
      if (anyway.stream().noneMatch(known -> known.subject().equals(reason.subject()))
          && harms.stream()
              .noneMatch(harm -> harm.symptom().equals(List.of(kind, reason.subject())))) {
        harms.add(harmTo(reason.subject(), kind, reason.message()));
      }
    }
  }

  private ScriptHarm harmTo(String name, ScriptHarm.Kind kind, String message) {
    List<String> parts = Parser.name(name).texts();
    ObjectId id =
        Stream.of(ObjectKind.TASK, ObjectKind.PIPE, ObjectKind.ALERT, ObjectKind.TABLE)
            .map(family -> ObjectId.of(family, parts))
            .filter(
                each -> release.live().find(each).or(() -> release.wanted().find(each)).isPresent())
            .findFirst()
            .orElse(ObjectId.of(ObjectKind.TASK, parts));
    return ScriptHarm.to(id, kind, message);
  }

  private void addChecks() {
    List<CheckResult> results = run.replay().report().checks();
    for (int i = 0; i < results.size(); i++) {
      CheckResult check = results.get(i);
      if (!check.failed()) {
        check.reason().ifPresent(doubts::add);
      } else if (isGivenUp(i)) {
        leftOut.add("The check '" + check.name() + "', which the new design has given up");
      } else if (references.calm().report().checks().get(i).failed()) {
        doubts.add(Doubts.failsAnyway(check.reason().orElseThrow()));
      } else {
        boolean followsFromDrop =
            harms.isEmpty()
                && !allowed.isEmpty()
                && (references.fresh() == null
                    || !ranLiveScenario()
                    || references.fresh().report().checks().get(i).ok());
        (followsFromDrop ? allowed : harms)
            .add(
                new ScriptHarm(
                    ScriptHarm.Kind.FAILED_CHECK,
                    check.name(),
                    null,
                    check.message(),
                    null,
                    check.columns(),
                    check.rows()));
      }
    }
  }

  /**
   * Whether a check is gone from the wanted design's scenario, and does not hold for that design.
   */
  private boolean isGivenUp(int index) {
    ScenarioFile file = references.calm().file();
    Check check = file.scenario().checks().get(index);
    return release.isMigration()
        && (!ranLiveScenario()
            || requireNonNull(references.fresh()).report().checks().get(index).failed())
        && References.ownScenario(release.wanted(), file.name())
            .filter(own -> own.scenario().checks().contains(check))
            .isEmpty();
  }

  private boolean hangsOnWhatDidNotRun(ScriptHarm harm) {
    if (run.unfinished().isPresent()) {
      return true;
    }
    ObjectId object = harm.object();
    return run.skipped().keySet().stream()
        .anyMatch(place ->
            object == null
                || Stream.concat(Stream.of(object), release.upstream(object).stream())
                    .flatMap(each -> release.withAncestors(each).stream())
                    .anyMatch(each -> release.mentions(place.text(), each)));
  }
}
