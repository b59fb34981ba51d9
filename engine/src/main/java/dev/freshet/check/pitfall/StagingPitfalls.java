package dev.freshet.check.pitfall;

import dev.freshet.catalog.ObjectId;
import dev.freshet.check.model.Analyses;
import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.CheckedGraph;
import dev.freshet.check.model.CheckedTask;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Ways of handing rows on through a table, that lose some. */
final class StagingPitfalls {

  private StagingPitfalls() {}

  /** A stream is copied to a table that will be emptied, whether or not its rows were used. */
  static void scratchCopy(Pipeline pipeline, Report report) {
    for (Body body : pipeline.bodies()) {
      for (BodyStep copy : body.consumers()) {
        for (ObjectId table : copy.takesNothing() ? Set.<ObjectId>of() : copy.writes()) {
          if (isScratch(table, copy, body)
              && body.after(copy)
                  .anyMatch(later -> uses(later, table) && !later.commitsWith(copy))) {
            earlyCommit(
                copy,
                table,
                "Create the table first, and put the INSERT and its readers in one transaction.",
                report);
          }
        }
      }
    }
    for (CheckedTask task : pipeline.tasks()) {
      CheckedGraph graph = pipeline.graphOf(task);
      for (BodyStep copy : task.body().consumers()) {
        for (ObjectId table : copy.writes()) {
          boolean emptied =
              isScratch(table, copy, task.body())
                  || graph.tasks().stream()
                      .anyMatch(other ->
                          other.body().steps().stream().anyMatch(step -> step.empties(table))
                              && !other.equals(task)
                              && (other.isFinalizer() || graph.precedes(other, task))
                              && !reads(other, table));
          if (emptied
              && !task.body().makesTemporary(table)
              && graph.below(task).stream().anyMatch(child -> reads(child, table))) {
            earlyCommit(
                copy,
                table,
                "Add to the table, and let its reader empty it in the transaction that reads it.",
                report);
          }
        }
      }
    }
  }

  private static boolean isScratch(ObjectId table, BodyStep copy, Body body) {
    return copy.empties(table)
        || copy.statement() instanceof Create
        || body.makesTemporary(table)
        || (body.before(copy).anyMatch(step -> step.empties(table))
            && body.before(copy).noneMatch(step -> uses(step, table)));
  }

  private static boolean uses(BodyStep step, ObjectId table) {
    return step.reads().contains(table) && !step.writes().isEmpty();
  }

  private static boolean reads(CheckedTask task, ObjectId table) {
    return task.body().steps().stream().anyMatch(step -> uses(step, table));
  }

  private static void earlyCommit(BodyStep copy, ObjectId table, String advice, Report report) {
    report.add(
        Rule.EARLY_COMMIT,
        copy.opening(),
        "This commits the offset of %s while its rows are only in %s. If a later step fails, they are lost."
            .formatted(copy.consumes().iterator().next().name(), table.name()),
        advice);
  }

  static void copyThenDelete(Pipeline pipeline, Report report) {
    for (CheckedTask task : pipeline.tasks()) {
      CheckedGraph graph = pipeline.graphOf(task);
      for (BodyStep step : task.body().steps()) {
        ObjectId table =
            step.writes().stream()
                .filter(id -> step.empties(id) && !step.fills(id))
                .findFirst()
                .orElse(null);
        if (table == null || step.isDdl() || !graph.isFullyKnown()) {
          continue;
        }
        boolean copied =
            task.body().before(step).anyMatch(earlier -> uses(earlier, table))
                || graph.tasks().stream()
                    .anyMatch(other ->
                        !other.equals(task) && reads(other, table) && graph.precedes(other, task));
        if (copied && isFilledFromOutside(table, graph, pipeline)) {
          report.add(
              Rule.COPY_THEN_DELETE,
              step.opening(),
              "Rows that arrive in %s after it was copied are deleted here without ever being read. A transaction does not prevent that."
                  .formatted(table.name()),
              "Read it through an append-only stream.");
        }
      }
    }
  }

  private static boolean isFilledFromOutside(
      ObjectId table, CheckedGraph graph, Pipeline pipeline) {
    List<CheckedTask> fillers =
        pipeline.tasks().stream()
            .filter(task -> task.body().steps().stream().anyMatch(step -> step.fills(table)))
            .toList();
    return fillers.isEmpty()
        || fillers.stream().anyMatch(task -> !pipeline.graphOf(task).equals(graph));
  }

  static void timeWindow(Pipeline pipeline, Report report) {
    for (CheckedTask task : pipeline.tasks()) {
      for (BodyStep step : task.body().steps()) {
        Query source =
            step.statement() instanceof Dml.Merge(_, Relation.Derived derived, _, _, _)
                ? derived.query()
                : step.source().orElse(null);
        boolean rebuilds =
            step.isDdl()
                || step.writes().stream()
                    .anyMatch(table ->
                        step.empties(table)
                            || task.body()
                                .before(step)
                                .anyMatch(earlier ->
                                    earlier.writes().contains(table) && !earlier.fills(table)));
        if (source instanceof Query.Select select
            && select.where() != null
            && !rebuilds
            && step.consumes().isEmpty()
            && !step.reads().isEmpty()
            && !step.summarises()) {
          Trees.expressions(select.where()).stream()
              .filter(test -> isRecentByTheClock(test, pipeline.inventory().analyses()))
              .findFirst()
              .ifPresent(test ->
                  report.add(
                      Rule.TIME_WINDOW,
                      test.span(),
                      "This picks new rows by the clock. A row that commits late, or a run that is"
                          + " missed, falls outside the window and is never loaded.",
                      "Read the table through a stream."));
        }
      }
    }
  }

  private static boolean isRecentByTheClock(Expr test, Analyses analyses) {
    Predicate<Expr> asksTheClock = expr -> analyses.termOf(expr).calls(Term.Kind.CLOCK);
    // The time itself is no window: a comparison with it tells what is still valid.
    Predicate<Expr> isAgo =
        time ->
            asksTheClock.test(time)
                && !analyses.termOf(time).unnamed().inputs().isEmpty()
                && Trees.tablesRead(time).isEmpty();
    return switch (test) {
      case Expr.Between between ->
          isAgo.test(between.low()) && !asksTheClock.test(between.operand());
      case Expr.Binary binary ->
          switch (binary.operator()) {
            case GREATER, GREATER_OR_EQUAL ->
                isAgo.test(binary.right()) && !asksTheClock.test(binary.left());
            case LESS, LESS_OR_EQUAL ->
                isAgo.test(binary.left()) && !asksTheClock.test(binary.right());
            default -> false;
          };
      default -> false;
    };
  }
}
