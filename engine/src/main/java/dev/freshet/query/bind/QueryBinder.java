package dev.freshet.query.bind;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.Correlation;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.OpenRelations;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Limit;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.plan.Sort;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds queries. The rows of the plan hold exactly the query's columns, in order. */
public final class QueryBinder {
  private static final Operand NULL = Operand.constant(SqlType.NULL, null);

  private QueryBinder() {}

  /** Where a statement starts. */
  public static QueryContext contextOf(Binding binding) {
    return new QueryContext(binding, QueryBinder::bind, false);
  }

  /** For the query of a view that is about to be made in the session's current schema. */
  public static QueryContext contextOfDefinition(Binding binding) {
    return new QueryContext(binding, QueryBinder::bind, true);
  }

  public static BoundRelation bind(Query query, QueryContext context) {
    BoundRelation bound;
    try {
      int outerUses = context.outer() == null ? 0 : context.outer().uses();
      bound = bindNode(query, context);
      requireJoinable(query, outerUses, context);
    } catch (SqlException error) {
      bound = OpenRelations.unknown(error.at(query.span()), List.of(), context);
    }
    context.binding().recorder().gives(query, bound.scope().outputs());
    return bound;
  }

  /** Snowflake makes a join of a correlated subquery, and cannot where that has a LIMIT. */
  private static void requireJoinable(Query query, int usesBefore, QueryContext context) {
    Expr limit =
        switch (query) {
          case Query.Select select -> select.tail().limit();
          case Query.Ordered ordered -> ordered.tail().limit();
          default -> null;
        };
    Correlation outer = context.outer();
    if (limit != null && outer != null && outer.uses() > usesBefore && !outer.isOfArguments()) {
      context
          .binding()
          .tolerate(
              ErrorCode.UNSUPPORTED_SUBQUERY
                  .at(query.span(), "Unsupported subquery type cannot be evaluated")
                  .withHint(
                      "A correlated subquery cannot have a LIMIT. Use MAX_BY, or join and"
                          + " QUALIFY."));
    }
  }

  private static BoundRelation bindNode(Query query, QueryContext context) {
    return switch (query) {
      case Query.Select select -> new SelectBinder(select, context).bind();
      case Query.SetOperation operation -> SetOperations.bind(operation, context);
      case Query.Ordered ordered -> ordered(ordered, context);
      case Query.With with -> bind(with.body(), CteBinder.declare(with.ctes(), context));
      case Query.Values values -> values(values, context);
    };
  }

  static RowSource limit(RowSource rows, Query.Tail tail) {
    return tail.limit() == null && tail.offset() == null ? rows : new RowSource.Pick(rows, true);
  }

  static Plan limit(Plan plan, Query.Tail tail, QueryContext context) {
    if (tail.limit() == null && tail.offset() == null) {
      return plan;
    }
    context.requireUntracked("LIMIT");
    var binder = new ExpressionBinder(context, ColumnScope.EMPTY);
    return new Limit(
        plan,
        tail.limit() == null ? NULL : binder.bind(tail.limit()),
        tail.offset() == null ? NULL : binder.bind(tail.offset()));
  }

  /**
   * The index of the output that a whole number names, or -1 if the expression is no such number.
   */
  static int position(Expr expr, int outputs, String clause) {
    if (!(expr instanceof Expr.Literal literal
        && literal.kind() == Expr.LiteralKind.NUMBER
        && literal.text().matches("\\d{1,9}"))) {
      return -1;
    }
    int position = Integer.parseInt(literal.text());
    if (position < 1 || position > outputs) {
      throw ErrorCode.COMPILATION.at(
          expr.span(), "[" + position + "] is not a valid " + clause + " expression");
    }
    return position - 1;
  }

  private static BoundRelation ordered(Query.Ordered ordered, QueryContext context) {
    BoundRelation input = bind(ordered.query(), context);
    List<Field> fields = input.scope().visible();
    var binder = new ExpressionBinder(context, input.scope());
    List<Sort.Key> keys = new ArrayList<>();
    for (Query.Ordering ordering : ordered.tail().orderBy()) {
      int position = position(ordering.expr(), fields.size(), "order by");
      Operand value = position >= 0 ? fields.get(position).operand() : binder.bind(ordering.expr());
      keys.add(new Sort.Key(value, ordering.descending(), ordering.nullsFirst()));
    }
    return new BoundRelation(
        limit(new Sort(input.plan(), keys), ordered.tail(), context),
        input.scope(),
        limit(input.rows(), ordered.tail()));
  }

  private static BoundRelation values(Query.Values values, QueryContext context) {
    context.requireUntracked("VALUES");
    ValuesClause.requireFolded(values, context.binding());
    var binder = new ExpressionBinder(context, ColumnScope.EMPTY);
    int width = values.rows().getFirst().size();
    if (values.rows().stream().anyMatch(row -> row.size() != width)) {
      throw ErrorCode.COMPILATION.error("Invalid VALUES: its rows differ in length.");
    }
    List<List<Operand>> columns = new ArrayList<>();
    List<Result.Heading> headings = new ArrayList<>();
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      int column = i;
      List<Operand> given =
          values.rows().stream().map(row -> binder.bind(row.get(column))).toList();
      columns.add(Coercions.unify(given));
      SqlType type = columns.getLast().getFirst().type();
      headings.add(new Result.Heading("COLUMN" + (i + 1), type));
      terms.add(new Term.Choice(given.stream().map(Operand::term).toList(), type, null));
    }
    List<List<Operand>> rows =
        IntStream.range(0, values.rows().size())
            .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
            .toList();
    Plan plan =
        execution -> {
          List<@Nullable Object[]> evaluated = new ArrayList<>();
          rows.forEach(
              row -> evaluated.add(RowOperations.evaluate(row, Execution.NO_ROW, execution)));
          return evaluated;
        };
    return new BoundRelation(plan, ColumnScope.of(List.of(), headings).withTerms(terms));
  }
}
