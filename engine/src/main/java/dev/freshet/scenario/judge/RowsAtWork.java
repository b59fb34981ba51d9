package dev.freshet.scenario.judge;

import static java.util.stream.Collectors.toSet;

import dev.freshet.account.history.TaskRun;
import dev.freshet.account.history.WorkLog;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.sql.tree.Dml;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Tells an attempt that worked on rows from one that only wrote to its log. */
public final class RowsAtWork {
  private RowsAtWork() {}

  /** The places of the statements that note a run, by the task that consumes a stream. */
  private record Notes(Map<String, Set<String>> byTask) {}

  /** A task that is there to consume a stream must take rows from it, or copy some others. */
  public static boolean hadRows(TaskRun run, WorkLog work, Design design) {
    if (work.consumed(run)) {
      return true;
    }
    Set<String> places = work.changedRowsAt(run);
    return !places.isEmpty()
        && !design
            .derived(Notes.class, RowsAtWork::notesOf)
            .byTask()
            .getOrDefault(run.task().fullName(), Set.of())
            .containsAll(places);
  }

  private static Notes notesOf(Design design) {
    Map<String, Set<String>> byTask = new HashMap<>();
    design.edges().stream()
        .filter(edge -> edge.kind() == Edge.Kind.CONSUME)
        .map(Edge::to)
        .distinct()
        .forEach(task ->
            byTask.put(
                task.toString(),
                DesignAnalysis.of(design).runBy(task).stream()
                    .filter(RowsAtWork::onlyNotes)
                    .map(each -> each.statement().span().toString())
                    .collect(toSet())));
    return new Notes(byTask);
  }

  private static boolean onlyNotes(AnalysedStatement each) {
    return !each.built()
        && each.analysis().errors().isEmpty()
        && (each.statement() instanceof Dml.Insert || each.statement() instanceof Dml.Update)
        && each.analysis().writes().stream()
            .map(write -> new TableFlows.Flow(each, write))
            .allMatch(flow ->
                flow.writesOncePerRun()
                    || each.analysis().reads().stream()
                        .allMatch(read -> read.id().equals(flow.write().target())));
  }
}
