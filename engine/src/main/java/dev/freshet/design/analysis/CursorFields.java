package dev.freshet.design.analysis;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.AnalysisRecorder;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Analyses the fields, such as {@code rec.amount}, that a loop reads of its cursor's rows. */
final class CursorFields {
  private CursorFields() {}

  /** Absent if the query's columns are not all known, or there is nothing to say. */
  static Optional<Analysis> of(Script.ForRows loop, Query query, List<Analysis.Output> columns) {
    if (columns.isEmpty() || columns.stream().anyMatch(Analysis.Output::standsForUnlisted)) {
      return Optional.empty();
    }
    var recorder = new AnalysisRecorder();
    for (Name field : fieldsIn(loop)) {
      Span place = field.parts().getLast().span();
      Optional<Analysis.Output> column =
          columns.stream().filter(each -> each.name().equalsIgnoreCase(field.last())).findFirst();
      if (column.isEmpty()) {
        recorder.error(
            ErrorCode.INVALID_IDENTIFIER.at(place, "invalid identifier '" + field + "'"));
      } else if (!names(query, field.last())) {
        recorder.columnNamed(column.get().value(), field.last(), place);
      }
    }
    return Optional.of(recorder.finish(List.of(), RowSource.made()))
        .filter(found -> !found.errors().isEmpty() || !found.columnUses().isEmpty());
  }

  /** In a query or DML such a name is a table's column, and an inner loop may have the same row. */
  private static List<Name> fieldsIn(Script.ForRows loop) {
    List<Name> fields = new ArrayList<>();
    Deque<Statement> pending = new ArrayDeque<>(loop.body());
    while (!pending.isEmpty()) {
      Statement next = pending.pop();
      if (next instanceof Script.ForRows inner && inner.row().text().equals(loop.row().text())) {
        continue;
      }
      pending.addAll(Trees.nested(next));
      if ((next instanceof Script || next instanceof Command) && Trees.relations(next).isEmpty()) {
        for (Expr expr : Trees.expressions(next)) {
          if (expr instanceof Expr.Column(Name name, _)
              && name.parts().size() == 2
              && name.parts().getFirst().text().equals(loop.row().text())) {
            fields.add(name);
          }
        }
      }
    }
    return fields;
  }

  /** Whether the query itself gives a column its name, which it then keeps through a rename. */
  private static boolean names(Query query, String column) {
    return switch (query) {
      case Query.With with -> names(with.body(), column);
      case Query.Ordered ordered -> names(ordered.query(), column);
      case Query.SetOperation operation -> names(operation.left(), column);
      case Query.Select select ->
          select.items().stream()
              .anyMatch(item ->
                  item.alias() != null
                      ? item.alias().text().equals(column)
                      : item.expr() instanceof Expr.Column(Name name, _)
                          && !name.parts().isEmpty()
                          && name.last().equals(column));
      default -> true;
    };
  }
}
