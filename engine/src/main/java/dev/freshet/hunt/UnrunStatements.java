package dev.freshet.hunt;

import dev.freshet.account.history.TaskRun;
import dev.freshet.account.task.FaultInjector;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.compare.PipelineSql;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.run.AttemptSurvey;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import dev.freshet.verdict.Reason;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The statements that write rows, but that no run has come to, as in a branch that is never taken.
 * It watches the trials too, since a branch that recovers from a failure runs only there.
 */
final class UnrunStatements implements FaultInjector {
  private final Design design;
  private final CalmRun calm;
  private final TableFlows flows;
  private final Map<List<Object>, AnalysedStatement> candidates = new LinkedHashMap<>();
  private final Set<List<Object>> run = ConcurrentHashMap.newKeySet();

  UnrunStatements(Design design, CalmRun calm) {
    this.design = design;
    this.calm = calm;
    this.flows = TableFlows.of(design);
    Set<ObjectId> tasks = new LinkedHashSet<>();
    Set<Statement> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (AttemptSurvey.Attempt attempt : calm.survey().attempts()) {
      tasks.add(attempt.task());
      attempt.changes().stream().filter(seen::add).forEach(this::note);
    }
    for (ObjectId task : tasks) {
      // Handlers and finalizers are there for failures, and a hunt injects only one.
      Set<List<Object>> handling =
          calm.sql().runBy(task).stream()
              .filter(PipelineSql.Entry::exceptional)
              .map(entry -> placeOf(entry.statement()))
              .collect(Collectors.toSet());
      for (AnalysedStatement each : DesignAnalysis.of(design).runBy(task)) {
        List<Object> key = each.built() ? shapeOf(each.statement()) : placeOf(each.statement());
        if (each.statement() instanceof Dml
            && !each.analysis().writes().isEmpty()
            && !run.contains(key)
            && !handling.contains(key)) {
          candidates.putIfAbsent(key, each);
        }
      }
    }
  }

  /** Whether the run without a fault came to every one. */
  boolean isEmpty() {
    return candidates.isEmpty();
  }

  @Override
  public Attempt bodyStarts(TaskRun attempt) {
    return new Attempt() {
      @Override
      public void beforeChange(int number, Statement statement) {
        note(statement);
      }
    };
  }

  /** One for each task in which such a statement could lose or double rows. */
  List<Reason> doubts() {
    SequencedMap<ObjectId, Reason> byTask = new LinkedHashMap<>();
    left()
        .filter(this::couldDoHarm)
        .forEach(each ->
            byTask.computeIfAbsent(
                each.runner(),
                task ->
                    Reason.inconclusive(
                            "untried-statement",
                            task.toString(),
                            "%s never came to its statement that writes to %s."
                                .formatted(task, targetsOf(each)),
                            "Feed it rows, or add a step, so that it takes that branch.")
                        .at(writtenAt(each).map(Span::toString).orElse(null))));
    return List.copyOf(byTask.values());
  }

  List<String> omissions() {
    return left()
        .map(each ->
            "The statement of %s%s that writes to %s, which no run came to"
                .formatted(
                    each.runner().name(),
                    writtenAt(each).map(place -> " at " + place).orElse(""),
                    targetsOf(each)))
        .toList();
  }

  private Stream<AnalysedStatement> left() {
    return candidates.entrySet().stream()
        .filter(each -> !run.contains(each.getKey()))
        .map(Map.Entry::getValue);
  }

  /** Anything but an entry in a log, unless that consumes a stream by itself. */
  private boolean couldDoHarm(AnalysedStatement each) {
    boolean consumes = each.analysis().reads().stream().anyMatch(read -> flows.isStream(read.id()));
    return (consumes && !new DesignFlaws(design, calm).hasTransaction(each.runner()))
        || each.analysis().writes().stream()
            .map(write -> new TableFlows.Flow(each, write))
            .anyMatch(flow ->
                carriesSourceRows(flow.write().target())
                    || (!flow.writesOncePerRun()
                        && flow.scans().stream()
                            .flatMap(source -> flows.behind(source).stream())
                            .anyMatch(this::carriesSourceRows)));
  }

  private boolean carriesSourceRows(ObjectId object) {
    Comparison comparison = calm.comparison();
    return object.family() == ObjectKind.STAGE
        || comparison.isFed(object)
        || (comparison.holdsFedValues(object) && !comparison.isWrittenPerRun(object));
  }

  private Optional<Span> writtenAt(AnalysedStatement each) {
    return Optional.of(design.inFile(each.statement().span())).filter(design::isWrittenAt);
  }

  private static String targetsOf(AnalysedStatement each) {
    return Words.list(
        each.analysis().writes().stream().map(write -> write.target().name()).distinct().toList());
  }

  private void note(Statement statement) {
    run.add(placeOf(statement));
    run.add(shapeOf(statement));
  }

  private static List<Object> placeOf(Statement statement) {
    return List.of(statement.span().toString());
  }

  /** SQL that is built at run time has no place of its own, and its text may vary. */
  private static List<Object> shapeOf(Statement statement) {
    return List.of(
        statement.getClass(), Trees.tablesWritten(statement).stream().map(Name::last).toList());
  }
}
