package dev.freshet.query.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.graph.Traverser;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Project;
import dev.freshet.query.plan.Recursion;
import dev.freshet.query.plan.SharedRows;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds one named query of a WITH, when it is first read. */
final class CteBinder {
  private final Query.Cte cte;
  private final QueryContext context;
  private @Nullable BoundRelation bound;
  private boolean stable;
  private boolean steady;

  private CteBinder(Query.Cte cte, QueryContext context) {
    this.cte = cte;
    this.context = context;
  }

  /** The context in which these CTEs can be read. Each sees those before it. */
  static QueryContext declare(List<Query.Cte> ctes, QueryContext outer) {
    QueryContext context = outer;
    for (Query.Cte cte : ctes) {
      context = context.withCte(cte.name().text(), new CteBinder(cte, context)::reference);
    }
    return context;
  }

  private BoundRelation reference(QueryContext reader) {
    // Under a stream each read has scans of its own, so none is shared.
    if (bound == null || context.tracking() != null) {
      int before = context.instability();
      int unsteadyBefore = context.binding().unsteadyValues;
      BoundRelation fresh = bindQuery();
      steady = context.binding().unsteadyValues == unsteadyBefore;
      stable = context.instability() == before;
      Execution.Cell<List<@Nullable Object[]>> cell = context.binding().newCell();
      bound =
          stable
              ? new BoundRelation(
                  new SharedRows(fresh.plan(), steady, cell), fresh.scope(), fresh.rows())
              : fresh;
    }
    if (!stable) {
      reader.binding().unstableReads++;
    }
    if (!steady) {
      reader.binding().unsteadyValues++;
    }
    return bound;
  }

  private BoundRelation bindQuery() {
    if (cte.query() instanceof Query.SetOperation union
        && union.operator() == Query.SetOperator.UNION_ALL
        && readsItself(union.right())) {
      return recursive(union);
    }
    BoundRelation query = QueryBinder.bind(cte.query(), context);
    return query.with(named(query.scope()));
  }

  private boolean readsItself(Query query) {
    return Trees.tablesRead(query).stream()
        .anyMatch(table -> table.name().texts().equals(List.of(cte.name().text())));
  }

  private BoundRelation recursive(Query.SetOperation union) {
    context.requireUntracked("recursive CTEs");
    if (readsItself(union.left())
        && context.cte(cte.name().text()) == null
        && context.names().find(ObjectKind.TABLE, List.of(cte.name().text())).isEmpty()) {
      throw SqlException.unsupported("a recursive CTE with several recursive branches");
    }
    BoundRelation anchor = QueryBinder.bind(union.left(), context);
    // The step may make values that outgrow the anchor's literals.
    List<Result.Heading> columns =
        anchor.scope().headings().stream()
            .map(column -> new Result.Heading(column.name(), Types.widest(column.type())))
            .toList();
    Execution.Cell<List<@Nullable Object[]>> previous = context.binding().newCell();
    List<Term> first = anchor.scope().visible().stream().map(Field::term).toList();
    BoundRelation step = step(union, ColumnScope.of(List.of(), columns).withTerms(first), previous);
    List<Result.Heading> settled = new ArrayList<>();
    for (Result.Heading column : columns) {
      SqlType made = step.scope().visible().get(settled.size()).type();
      settled.add(
          column.type().kind() == SqlType.Kind.NULL
              ? new Result.Heading(column.name(), Types.widest(made))
              : column);
    }
    step =
        settled.equals(columns)
            ? step
            : step(union, ColumnScope.of(List.of(), settled).withTerms(first), previous);
    List<Term> made = step.scope().visible().stream().map(Field::term).toList();
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < made.size(); i++) {
      terms.add(new Term.Choice(inAnyRound(i, first, made), settled.get(i).type(), null));
    }
    return new BoundRelation(
        new Recursion(converted(anchor, settled), converted(step, settled), previous),
        named(ColumnScope.of(List.of(), settled).withTerms(terms)),
        new RowSource.Other(List.of(anchor.rows(), step.rows())));
  }

  /** What a column may hold. The step can move a value on to another column in each round. */
  private static List<Term> inAnyRound(int column, List<Term> first, List<Term> made) {
    List<Term> terms = new ArrayList<>(List.of(first.get(column)));
    Traverser.<Integer>forGraph(reader ->
            IntStream.range(0, first.size())
                .filter(read ->
                    made.get(reader).parts().stream().anyMatch(part -> part == first.get(read)))
                .boxed()
                .toList())
        .breadthFirst(column)
        .forEach(each -> terms.add(made.get(each)));
    return terms;
  }

  private BoundRelation step(
      Query.SetOperation union,
      ColumnScope columns,
      Execution.Cell<List<@Nullable Object[]>> previous) {
    BoundRelation step =
        QueryBinder.bind(
            union.right(),
            context.withCte(
                cte.name().text(),
                reader -> {
                  reader.binding().unstableReads++;
                  return new BoundRelation(
                      execution -> requireNonNull(execution.get(previous)), named(columns));
                }));
    if (step.scope().width() != columns.width()) {
      throw SetOperations.widthMismatch(columns.width(), step.scope().width());
    }
    return step;
  }

  private static Plan converted(BoundRelation part, List<Result.Heading> columns) {
    return new Project(
        part.plan(),
        part.scope().visible().stream()
            .map(field -> Coercions.cast(field.operand(), columns.get(field.slot()).type()))
            .toList());
  }

  private ColumnScope named(ColumnScope scope) {
    return scope.renamed(
        List.of(cte.name().text()), cte.columns().stream().map(Identifier::text).toList());
  }
}
