package dev.freshet.check.pitfall;

import dev.freshet.catalog.ObjectId;
import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.ChangeRow;
import dev.freshet.check.model.Inventory;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is harmless or harmful depending on the data, so that only a simulation can settle it. */
final class DataPitfalls {

  private DataPitfalls() {}

  /** A stream that several statements read may be split between them. */
  static void rowsLeftOut(Pipeline pipeline, Report report) {
    for (Body body : pipeline.bodies()) {
      for (BodyStep step : body.consumers().size() == 1 ? body.consumers() : List.<BodyStep>of()) {
        ObjectId stream = step.consumes().iterator().next();
        Query query =
            step.statement() instanceof Dml.Merge(_, Relation.Derived derived, _, _, _)
                ? derived.query()
                : step.source().orElse(null);
        if (query instanceof Query.Select select && !step.takesNothing()) {
          sieve(select)
              .ifPresent(span ->
                  report.add(
                      Rule.ROWS_LEFT_OUT,
                      span.firstLine(),
                      "Rows of %s that this leaves out are consumed all the same, and never come back."
                          .formatted(stream.name()),
                      "If they may be needed later, use a LEFT JOIN or keep them in a waiting"
                          + " table."));
        }
      }
    }
  }

  private static Optional<Span> sieve(Query.Select select) {
    if (select.tail().limit() != null) {
      return Optional.of(select.tail().limit().span());
    } else if (select.from() instanceof Relation.Join join
        && join.kind() == Relation.JoinKind.INNER) {
      return Optional.of(join.right().span());
    }
    return Optional.ofNullable(select.where())
        .filter(where ->
            Trees.expressions(where).stream()
                .anyMatch(expr ->
                    expr instanceof Expr.Column column
                        && !column.name().last().startsWith("METADATA$")))
        .map(Expr::span);
  }

  static void mergeKeys(Pipeline pipeline, Report report) {
    Inventory inventory = pipeline.inventory();
    pipeline
        .steps()
        .filter(step -> !step.consumes().isEmpty())
        .forEach(step -> {
          if (step.statement() instanceof Dml.Merge merge) {
            ObjectId stream = step.consumes().iterator().next();
            List<Expr.Binary> keys = keys(merge);
            if (keys.stream().noneMatch(key -> names(key).contains("METADATA$ROW_ID"))
                && !ChangeRow.reaching(step, stream, StreamRow.INSERTED).isEmpty()) {
              report.add(
                  Rule.DUPLICATE_KEYS,
                  merge.on().span(),
                  "If %s brings a key twice, a new key is inserted twice and a known one fails the run."
                      .formatted(stream.name()),
                  "Keep one row for each key with QUALIFY ROW_NUMBER() OVER (...) = 1.");
            }
            keys.stream()
                .filter(key ->
                    Stream.of(stream, step.writes().iterator().next())
                        .allMatch(table -> isNullable(names(key), table, inventory)))
                .findFirst()
                .ifPresent(key ->
                    report
                        .add(
                            Rule.NULLABLE_KEY,
                            key.span(),
                            "NULL equals nothing, so a row whose key is NULL is inserted anew at"
                                + " each change.",
                            "Make the key NOT NULL, or compare with EQUAL_NULL.")
                        .fix(
                            "Use EQUAL_NULL",
                            new SourceEdit(
                                key.span(),
                                "EQUAL_NULL("
                                    + key.left().span().text()
                                    + ", "
                                    + key.right().span().text()
                                    + ")")));
          }
        });
  }

  /** The comparisons of two columns in a MERGE's ON. */
  static List<Expr.Binary> keys(Dml.Merge merge) {
    return Trees.expressions(merge.on()).stream()
        .flatMap(expr ->
            expr instanceof Expr.Binary key
                    && key.operator() == Expr.Operator.EQUAL
                    && key.left() instanceof Expr.Column
                    && key.right() instanceof Expr.Column
                ? Stream.of(key)
                : Stream.empty())
        .toList();
  }

  private static List<String> names(Expr.Binary key) {
    return Stream.of(key.left(), key.right())
        .map(side -> ((Expr.Column) side).name().last())
        .toList();
  }

  private static boolean isNullable(List<String> names, ObjectId table, Inventory inventory) {
    return inventory.columns(table).stream()
        .anyMatch(column -> names.contains(column.name()) && !column.notNull());
  }

  static void fragileCast(Pipeline pipeline, Report report) {
    for (Body body : pipeline.bodies()) {
      for (BodyStep step : body.consumers()) {
        if (step.writes().stream().anyMatch(pipeline.inventory()::logsErrors)) {
          continue;
        }
        Trees.expressions(step.statement()).stream()
            .filter(expr -> isFragile(pipeline.inventory().analyses().termOf(expr), step))
            .findFirst()
            .ifPresent(cast ->
                report.add(
                    Rule.FRAGILE_CAST,
                    cast.span(),
                    "One value that does not convert fails every run, since it stays in the stream,"
                        + " until the task suspends itself.",
                    "Use TRY_CAST, and keep the rows that fail in a table of rejects."));
      }
    }
  }

  /** Whether it is a cast of a stream's text, or of a part of its VARIANT, to a stricter type. */
  private static boolean isFragile(Term term, BodyStep step) {
    if (!(term instanceof Term.Call cast)
        || !cast.function().equals(Term.Call.CAST)
        || takesAnything(cast.type())) {
      return false;
    }
    return switch (cast.inputs().getFirst().unnamed()) {
      case Term.Column column ->
          takesAnything(column.type()) && step.consumes().contains(column.id().object());
      case Term.Call path -> path.function().equals("GET");
      default -> false;
    };
  }

  private static boolean takesAnything(SqlType type) {
    return switch (type.kind()) {
      case TEXT, VARIANT, OBJECT, ARRAY -> true;
      default -> false;
    };
  }
}
