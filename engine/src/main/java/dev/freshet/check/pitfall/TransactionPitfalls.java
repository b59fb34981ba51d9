package dev.freshet.check.pitfall;

import static java.util.Collections.disjoint;
import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.CheckedTask;
import dev.freshet.check.model.Inventory;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Bodies whose statements do not stand or fall together. */
final class TransactionPitfalls {
  private static final Set<String> REAL_ERRORS =
      Set.of("OTHER", "STATEMENT_ERROR", "EXPRESSION_ERROR");

  private TransactionPitfalls() {}

  static void ddlInTransaction(Pipeline pipeline, Report report) {
    for (Body body : pipeline.bodies()) {
      for (BodyStep consumer : body.consumers()) {
        interruption(consumer, body)
            .filter(_ -> !report.has(Rule.EARLY_COMMIT, consumer.span()))
            .ifPresent(ddl ->
                report.add(
                    Rule.EARLY_COMMIT,
                    ddl.opening(),
                    "DDL commits the open transaction, and with it the offset of %s. If a later statement fails, ROLLBACK does not bring the rows back."
                        .formatted(consumer.consumes().iterator().next().name()),
                    "Move it before BEGIN TRANSACTION, or after COMMIT."));
      }
    }
  }

  /** The DDL that ends a consumer's transaction while there is still work to do. */
  private static Optional<BodyStep> interruption(BodyStep consumer, Body body) {
    return Stream.concat(Stream.of(consumer), body.after(consumer))
        .filter(step -> Trees.commits(step.statement()) && step.commitsWith(consumer))
        .filter(ddl ->
            body.after(ddl)
                .takeWhile(later -> !(later.statement() instanceof Command.Commit))
                .anyMatch(later -> later.statement() instanceof Dml))
        .findFirst();
  }

  static void streamReadTwice(Pipeline pipeline, Report report) {
    for (Body body : pipeline.bodies()) {
      for (ObjectId stream : body.consumed()) {
        List<BodyStep> consumers =
            body.steps().stream().filter(step -> step.consumes().contains(stream)).toList();
        consumers.stream()
            .filter(first -> interruption(first, body).isEmpty())
            .flatMap(first ->
                consumers.stream()
                    .filter(
                        second -> findsNothing(first, second, stream, body, pipeline.inventory()))
                    .map(second -> List.of(first, second)))
            .findFirst()
            .ifPresent(pair -> {
              Report.Entry entry =
                  report.add(
                      Rule.STREAM_READ_TWICE,
                      pair.getLast().mentionOf(stream),
                      "An earlier statement has consumed %s and committed, so this one finds none of those rows."
                          .formatted(stream.name()),
                      "Put both between BEGIN TRANSACTION and COMMIT. The BEGIN of a block starts"
                          + " no transaction.");
              offerTransaction(entry, pair.getFirst(), consumers.getLast(), body);
            });
      }
    }
  }

  private static boolean findsNothing(
      BodyStep first, BodyStep second, ObjectId stream, Body body, Inventory inventory) {
    return first.leadsTo(second)
        && !first.commitsWith(second)
        && !second.takesNothing()
        && between(first, second, body)
            .limit(second.index() - (long) first.index())
            .noneMatch(step -> inventory.under(stream).stream().anyMatch(step::fills));
  }

  private static Stream<BodyStep> between(BodyStep first, BodyStep last, Body body) {
    return body.steps().stream()
        .filter(step -> first.index() <= step.index() && step.index() <= last.index());
  }

  private static void offerTransaction(
      Report.Entry entry, BodyStep first, BodyStep last, Body body) {
    if (first.place().equals(last.place())
        && between(first, last, body)
            .noneMatch(step ->
                step.isDdl()
                    || step.transaction() != 0
                    || step.statement() instanceof Script.Return)) {
      entry.fix(
          "Wrap in a transaction",
          SourceEdit.statementBefore(first.span(), "BEGIN TRANSACTION"),
          SourceEdit.statementAfter(last.span(), "COMMIT"));
    }
  }

  static void swallowedError(Pipeline pipeline, Report report) {
    Stream.concat(
            pipeline.tasks().stream().map(CheckedTask::body),
            pipeline.bodies().stream().filter(body -> !body.consumers().isEmpty()))
        .forEach(body -> {
          // The handlers of one block are mended together, so the first that hides an error tells
          // of all.
          Set<List<BodyStep>> told = new HashSet<>();
          for (Body.Guard guard : body.guards()) {
            if (!told.contains(guard.guarded()) && swallowed(guard, body, report)) {
              told.add(guard.guarded());
            }
          }
        });
  }

  private static boolean swallowed(Body.Guard guard, Body body, Report report) {
    Script.Handler handler = guard.handler();
    boolean inTransaction = guard.guarded().stream().anyMatch(step -> step.transaction() != 0);
    BodyStep ending =
        guard.taken().stream()
            .filter(step ->
                step.statement() instanceof Command.Commit
                    || step.statement() instanceof Command.Rollback
                    || step.statement() instanceof Command.Begin)
            .findFirst()
            .orElse(null);
    boolean commits =
        inTransaction && ending != null && ending.statement() instanceof Command.Commit;
    boolean raises =
        guard.taken().stream().anyMatch(step -> step.statement() instanceof Script.Raise);
    boolean matters =
        guard.guarded().stream()
            .anyMatch(step ->
                !step.writes().isEmpty()
                    || (step.statement() instanceof Command.Call && body.opaque()));
    if (!matters || (raises && !commits)) {
      return false;
    }
    List<SourceEdit> edits = new ArrayList<>();
    if (commits) {
      edits.add(new SourceEdit(requireNonNull(ending).span(), "ROLLBACK"));
    }
    if (!raises && !handler.body().isEmpty()) {
      Statement last = handler.body().getLast();
      String raise =
          inTransaction && ending == null
              ? "ROLLBACK;" + SourceEdit.separator(last.span()) + "RAISE"
              : "RAISE";
      edits.add(
          last instanceof Script.Return || last instanceof Script.Nothing
              ? new SourceEdit(last.span(), raise)
              : SourceEdit.statementAfter(last.span(), raise));
    }
    // An exception that the body declares itself may be no more than a way to leave early.
    boolean real =
        commits
            || handler.exceptions().stream().anyMatch(name -> REAL_ERRORS.contains(name.text()));
    report
        .add(
            Rule.SWALLOWED_ERROR,
            real ? Severity.WARNING : Severity.HINT,
            handler.span().firstLine(),
            commits
                ? "This handler commits after an error, which keeps half of the work and consumes"
                    + " the rows of the other half."
                : "This handler hides the error, so the task succeeds although its work was not"
                    + " done, and is not retried.",
            "End it with ROLLBACK and RAISE.")
        .fix(commits ? "Roll back and raise" : "Raise the error", edits);
    return real;
  }

  static void notAtomic(Pipeline pipeline, Report report) {
    for (CheckedTask task : pipeline.tasks()) {
      Body body = task.body();
      boolean retried =
          pipeline
              .graphOf(task)
              .root()
              .flatMap(root ->
                  pipeline.inventory().inherited(root.id(), Setting.TASK_AUTO_RETRY_ATTEMPTS))
              .filter(attempts -> !attempts.equals("0"))
              .isPresent();
      List<BodyStep> writes =
          body.steps().stream()
              .filter(step -> step.statement() instanceof Dml && (retried || !isLogEntry(step)))
              .filter(step -> step.writes().stream().noneMatch(body::makesTemporary))
              .toList();
      if (writes.size() < 2
          || body.steps().stream().anyMatch(step -> report.has(Rule.EARLY_COMMIT, step.span()))) {
        continue;
      }
      for (BodyStep risky : writes.stream().filter(TransactionPitfalls::addsAgain).toList()) {
        String harm = harm(risky, writes, body);
        if (harm != null) {
          Report.Entry entry =
              report.add(
                  Rule.NOT_ATOMIC,
                  risky.opening(),
                  harm,
                  "Put the statements in one transaction, or MERGE on a key.");
          offerTransaction(entry, writes.getFirst(), writes.getLast(), body);
          break;
        }
      }
    }
  }

  private static @Nullable String harm(BodyStep risky, List<BodyStep> writes, Body body) {
    ObjectId table = risky.writes().iterator().next();
    BodyStep clearing =
        body.before(risky)
            .filter(step ->
                step.writes().contains(table)
                    && (step.empties(table) || step.statement() instanceof Dml.Delete))
            .findFirst()
            .orElse(null);
    if (clearing != null) {
      return clearing.commitsWith(risky)
              || clearing.isDdl()
              || body.after(risky).anyMatch(step -> step.reads().contains(table))
          ? null
          : "The rows of %s are deleted and committed before this refills it. If this fails, they stay missing."
              .formatted(table.name());
    }
    if (writes.stream().anyMatch(later -> risky.leadsTo(later) && !risky.commitsWith(later))) {
      return "This commits by itself. If a later statement fails, the retry or the next run applies it to %s a second time."
          .formatted(table.name());
    }
    return writes.stream()
            .anyMatch(earlier ->
                earlier.leadsTo(risky)
                    && !earlier.commitsWith(risky)
                    && !earlier.consumes().isEmpty()
                    && disjoint(earlier.writes(), risky.reads())
                    && risky.statement() instanceof Dml.Update)
        ? "The stream was consumed and committed before this. If this fails, %s stays out of step with it."
            .formatted(table.name())
        : null;
  }

  /** An INSERT of one row about the run itself. */
  private static boolean isLogEntry(BodyStep step) {
    return step.statement() instanceof Dml.Insert insert
        && step.consumes().isEmpty()
        && (step.reads().isEmpty()
            || insert.source() instanceof Query.Values
            || (insert.source() instanceof Query.Select select
                && select.groupBy() == null
                && (select.from() == null || step.summarises())));
  }

  /** Whether running a statement twice leaves more than running it once. */
  private static boolean addsAgain(BodyStep step) {
    return step.consumes().isEmpty()
        && switch (step.statement()) {
          case Dml.Insert insert ->
              !insert.overwrite() && !isLogEntry(step) && disjoint(step.reads(), step.writes());
          case Dml.MultiInsert insert ->
              !insert.overwrite() && disjoint(step.reads(), step.writes());
          case Dml.Update update ->
              update.assignments().stream().anyMatch(TransactionPitfalls::accumulates);
          case Dml.Merge merge ->
              merge.clauses().stream()
                  .anyMatch(clause ->
                      clause instanceof Dml.MergeUpdate update
                          && update.assignments().stream()
                              .anyMatch(TransactionPitfalls::accumulates));
          default -> false;
        };
  }

  private static boolean accumulates(Dml.Assignment assignment) {
    return assignment.value()
            instanceof Expr.Binary(Expr.Operator operator, Expr.Column column, _, _)
        && (operator == Expr.Operator.ADD || operator == Expr.Operator.SUBTRACT)
        && column.name().last().equals(assignment.column().last());
  }
}
