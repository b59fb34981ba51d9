package dev.freshet.check.pitfall;

import static java.util.Collections.disjoint;
import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.ChangeRow;
import dev.freshet.check.model.Inventory;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Consumers that misread what a stream's rows mean. */
final class ChangePitfalls {
  private static final Set<String> ACTIONS = Set.of("INSERT", "DELETE");

  private ChangePitfalls() {}

  static void impossibleAction(Pipeline pipeline, Report report) {
    Stream.concat(
            pipeline
                .steps()
                .filter(step -> !step.isDdl() || step.source().isPresent())
                .map(BodyStep::statement),
            pipeline.inventory().all(ObjectKind.VIEW).stream().map(DesignObject::definition))
        .flatMap(statement -> Trees.expressions(statement).stream())
        .forEach(expr ->
            comparedWithAction(expr)
                .forEach(other -> {
                  if (other instanceof Expr.Literal(Expr.LiteralKind kind, String word, _)
                      && kind == Expr.LiteralKind.TEXT
                      && !ACTIONS.contains(word)) {
                    impossible(expr, other.span(), word, report);
                  }
                }));
  }

  private static List<Expr> comparedWithAction(Expr expr) {
    return switch (expr) {
      case Expr.Binary test when isAction(test.left()) && isComparison(test) ->
          List.of(test.right());
      case Expr.Binary test when isAction(test.right()) && isComparison(test) ->
          List.of(test.left());
      case Expr.InList in when isAction(in.operand()) -> in.items();
      case Expr.Case choice when choice.operand() != null && isAction(choice.operand()) ->
          choice.whens().stream().map(Expr.When::test).toList();
      default -> List.of();
    };
  }

  private static boolean isAction(Expr expr) {
    return expr instanceof Expr.Column column && column.name().last().equals(StreamRow.ACTION);
  }

  private static boolean isComparison(Expr.Binary test) {
    return test.operator() == Expr.Operator.EQUAL || test.operator() == Expr.Operator.NOT_EQUAL;
  }

  private static void impossible(Expr test, Span literal, String word, Report report) {
    Report.Entry entry =
        report.add(
            Rule.IMPOSSIBLE_ACTION,
            literal,
            "METADATA$ACTION is never '%s', only 'INSERT' or 'DELETE', so no row matches this."
                .formatted(word),
            "An update comes as a DELETE and an INSERT, both with METADATA$ISUPDATE.");
    String upper = word.toUpperCase(Locale.ROOT);
    if (ACTIONS.contains(upper)) {
      entry.fix("Change to '" + upper + "'", new SourceEdit(literal, "'" + upper + "'"));
    } else if (upper.equals("UPDATE")
        && test instanceof Expr.Binary(Expr.Operator operator, Expr.Column action, _, Span span)
        && operator == Expr.Operator.EQUAL) {
      String written = action.span().text();
      String isUpdate = written.replaceFirst("(?i)ACTION(\"?)$", "ISUPDATE$1");
      entry.fix(
          "Test METADATA$ISUPDATE",
          new SourceEdit(span, "(" + written + " = 'INSERT' AND " + isUpdate + ")"));
    }
  }

  static void bothUpdateHalves(Pipeline pipeline, Report report) {
    pipeline
        .steps()
        .forEach(step -> {
          for (ObjectId stream : step.consumes()) {
            if (step.statement() instanceof Dml.Merge merge && pipeline.bringsUpdates(stream)) {
              List<ChangeRow> newHalves = ChangeRow.reaching(step, stream, StreamRow.NEW_HALF);
              ChangeRow.reaching(step, stream, StreamRow.OLD_HALF).stream()
                  .flatMap(row -> matchedClause(step, merge, row).stream())
                  .flatMap(clause -> harm(step, merge, clause, newHalves).stream())
                  .findFirst()
                  .ifPresent(harm -> bothHalves(step, merge, stream, harm, report));
            }
          }
        });
  }

  /** The first WHEN MATCHED that a row can take. */
  static Optional<Dml.MergeClause> matchedClause(BodyStep step, Dml.Merge merge, ChangeRow row) {
    return merge.clauses().stream()
        .filter(clause ->
            !(clause instanceof Dml.MergeInsert)
                && matches(step, row)
                && row.passes(
                    Optional.ofNullable(clause.condition())
                        .map(step.inventory().analyses()::termOf)
                        .stream()
                        .toList()))
        .findFirst();
  }

  private static boolean matches(BodyStep step, ChangeRow row) {
    return row.passes(requireNonNull(step.analysis().input()).matching());
  }

  /**
   * There is none in keeping history, where the old half ends a version and the new one starts one.
   */
  private static Optional<String> harm(
      BodyStep step, Dml.Merge merge, Dml.MergeClause takesOldHalf, List<ChangeRow> newHalves) {
    if (newHalves.stream().anyMatch(row -> matchedClause(step, merge, row).isPresent())) {
      return Optional.of(
          "Both halves then change one row, and the MERGE fails on a duplicate row.");
    }
    boolean newHalfMatches = newHalves.stream().allMatch(row -> matches(step, row));
    if (takesOldHalf instanceof Dml.MergeDelete) {
      return newHalfMatches ? Optional.of("An updated row is then deleted.") : Optional.empty();
    }
    return newHalfMatches && !newHalves.isEmpty() && DataPitfalls.keys(merge).size() == 1
        ? Optional.of("The row is then changed for the old half, and the new values never arrive.")
        : Optional.empty();
  }

  private static void bothHalves(
      BodyStep step, Dml.Merge merge, ObjectId stream, String harm, Report report) {
    Report.Entry entry =
        report.add(
            Rule.BOTH_UPDATE_HALVES,
            step.mentionOf(stream),
            "%s gives an update as a DELETE and an INSERT, and the DELETE half reaches WHEN MATCHED. %s"
                .formatted(stream.name(), harm),
            "Leave out the rows with METADATA$ACTION = 'DELETE' AND METADATA$ISUPDATE in USING.");
    List<SourceEdit> edits =
        Trees.tablesRead(merge).stream()
            .filter(table -> table.name().last().equals(stream.name()) && table.at() == null)
            .map(table ->
                new SourceEdit(
                    table.name().span(),
                    "(SELECT * FROM "
                        + report.written(table.name().span())
                        + " WHERE NOT (METADATA$ACTION = 'DELETE' AND METADATA$ISUPDATE))"
                        + (table.alias() == null ? " " + Scope.spell(stream.name()) : "")))
            .toList();
    if (!edits.isEmpty()) {
      entry.fix("Leave out the DELETE half", edits);
    }
  }

  static void actionIgnored(Pipeline pipeline, Report report) {
    Inventory inventory = pipeline.inventory();
    pipeline
        .steps()
        .filter(step ->
            step.statement() instanceof Dml.Insert || step.statement() instanceof Dml.MultiInsert)
        .forEach(step -> {
          for (ObjectId stream : step.consumes()) {
            if (pipeline.bringsUpdates(stream)
                && !step.takesNothing()
                && !ChangeRow.usesAction(step.analysis().roots())
                && !ChangeRow.reaching(step, stream, StreamRow.DELETED).isEmpty()) {
              Report.Entry entry =
                  report.add(
                      Rule.ACTION_IGNORED,
                      step.mentionOf(stream),
                      "%s also returns deletes and updates, and this inserts them all: a delete adds a row, and an update adds two."
                          .formatted(stream.name()),
                      "Apply it with a MERGE, or make it append-only if its source only grows.");
              Create tree = inventory.find(stream).orElseThrow().definition();
              if (onlyGrows(stream, pipeline)) {
                entry.fix(
                    "Make it append-only",
                    SourceEdit.property(tree.header(), tree.span(), "APPEND_ONLY", "TRUE"));
              }
            }
          }
        });
  }

  static void deleteInserted(Pipeline pipeline, Report report) {
    Inventory inventory = pipeline.inventory();
    pipeline
        .steps()
        .forEach(step -> {
          if (!(step.statement() instanceof Dml.Merge merge)
              || report.has(Rule.BOTH_UPDATE_HALVES, step.span())) {
            return;
          }
          List<ChangeRow> deletes =
              step.consumes().stream()
                  .filter(pipeline::bringsUpdates)
                  .flatMap(stream -> ChangeRow.reaching(step, stream, StreamRow.DELETED).stream())
                  .toList();
          for (Dml.MergeClause clause : merge.clauses()) {
            if (clause instanceof Dml.MergeInsert insert && insert.condition() == null) {
              deletes.stream()
                  .filter(row ->
                      insert.values().stream()
                          .map(inventory.analyses()::termOf)
                          .noneMatch(row::isDrawnOnBy))
                  .findFirst()
                  .ifPresent(_ -> unguardedInsert(insert, step, report));
            }
          }
        });
  }

  private static void unguardedInsert(Dml.MergeInsert insert, BodyStep step, Report report) {
    Span matched =
        Lexer.tokens(insert.span()).stream()
            .filter(token -> token.is("MATCHED"))
            .findFirst()
            .orElseThrow()
            .span();
    Report.Entry entry =
        report.add(
            Rule.ACTION_IGNORED,
            insert.span().source().span(insert.span().start(), matched.end()),
            "A deleted row that the target does not have is inserted as a new one.",
            "Insert only where METADATA$ACTION = 'INSERT'.");
    if (requireNonNull(step.analysis().input()).columns().stream()
        .anyMatch(column -> column.name().equals(StreamRow.ACTION))) {
      entry.fix(
          "Add AND METADATA$ACTION = 'INSERT'",
          SourceEdit.after(matched, " AND METADATA$ACTION = 'INSERT'"));
    }
  }

  private static boolean onlyGrows(ObjectId stream, Pipeline pipeline) {
    Set<ObjectId> under = pipeline.inventory().under(stream);
    return pipeline
        .steps()
        .noneMatch(step -> SourcePitfalls.updates(step) && !disjoint(step.writes(), under));
  }

  static void starFromStream(Pipeline pipeline, Report report) {
    Inventory inventory = pipeline.inventory();
    for (Body body : pipeline.bodies()) {
      for (BodyStep step : body.consumers()) {
        if (step.statement() instanceof Dml.Insert(_, _, _, Query.Select select, _)
            && select.from() instanceof Relation.Table table
            && inventory.isStream(inventory.relation(table.name(), step.scope()))
            && select.items().getFirst().expr() instanceof Expr.Star star
            && star.exclude().isEmpty()
            && star.ilike() == null) {
          boolean fails = report.withdraw(Rule.COLUMN_COUNT, step.span());
          boolean shapedByBody =
              body.before(step)
                  .anyMatch(earlier -> earlier.isDdl() && earlier.writes().equals(step.writes()));
          if (fails || !(shapedByBody || step.takesNothing())) {
            star(
                step,
                star,
                inventory.relation(table.name(), step.scope()),
                fails,
                inventory,
                report);
          }
        }
      }
    }
  }

  private static void star(
      BodyStep step,
      Expr.Star star,
      ObjectId stream,
      boolean fails,
      Inventory inventory,
      Report report) {
    Report.Entry entry =
        report.add(
            Rule.STAR_FROM_STREAM,
            fails ? Severity.ERROR : Severity.WARNING,
            star.span(),
            "* gives three METADATA$ columns beside those of the source, "
                + (fails
                    ? "so the values do not fit the table and every run fails."
                    : "and any that the source gains, which then fails every run."),
            "Name the columns.");
    List<String> columns =
        new ArrayList<>(
            inventory.columns(stream).stream().map(column -> Scope.spell(column.name())).toList());
    if (!columns.isEmpty() && star.replace().isEmpty()) {
      if (!fails && inventory.find(step.writes().iterator().next()).isPresent()) {
        columns.addAll(List.of(StreamRow.ACTION, StreamRow.IS_UPDATE, "METADATA$ROW_ID"));
      }
      entry.fix("Name the columns", new SourceEdit(star.span(), String.join(", ", columns)));
    }
  }
}
