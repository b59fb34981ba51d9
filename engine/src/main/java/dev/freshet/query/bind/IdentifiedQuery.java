package dev.freshet.query.bind;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.bind.expression.Tracking;
import dev.freshet.query.function.Functions;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;

/**
 * Binds a dynamic table's query so that each row ends in what identifies it. That is how a refresh
 * tells an update from a delete and an insert.
 *
 * @param width that of the rows, of which the columns come first
 * @param steady whether the rows depend on nothing but the tables
 */
public record IdentifiedQuery(Plan plan, List<Result.Heading> columns, int width, boolean steady) {
  /**
   * A row is known by its group, its QUALIFY partition or the rows behind it, or else not at all.
   */
  public static IdentifiedQuery bind(Query query, QueryContext context) {
    BoundRelation plain = QueryBinder.bind(query, context);
    List<Result.Heading> columns = plain.scope().headings();
    BoundRelation identified;
    try {
      Query keyed = withKeys(query);
      identified =
          keyed != query
              ? QueryBinder.bind(keyed, context)
              : QueryBinder.bind(
                  query,
                  context.tracked(new Tracking(context.binding().newCell(), new ArrayList<>())));
    } catch (SqlException _) {
      identified = plain;
    }

    return new IdentifiedQuery(
        identified.plan(),
        columns,
        identified.scope().width(),
        context.binding().unsteadyValues == 0);
  }

  private static Query withKeys(Query query) {
    if (query instanceof Query.With with) {
      Query body = withKeys(with.body());
      return body == with.body() ? query : new Query.With(with.ctes(), body, with.span());
    }
    if (!(query instanceof Query.Select select) || select.distinct() || keysOf(select).isEmpty()) {
      return query;
    }
    List<Query.Item> items = new ArrayList<>(select.items());
    keysOf(select).forEach(key -> items.add(new Query.Item(key, new Identifier("", key.span()))));
    return new Query.Select(
        false,
        items,
        select.into(),
        select.from(),
        select.where(),
        select.groupBy(),
        select.having(),
        select.qualify(),
        select.tail(),
        select.span());
  }

  private static List<Expr> keysOf(Query.Select select) {
    List<Expr> outputs = select.items().stream().map(Query.Item::expr).toList();
    Query.GroupBy groupBy = select.groupBy();
    if (groupBy != null && groupBy.all()) {
      return outputs.stream()
          .filter(
              output -> Trees.expressions(output).stream().noneMatch(IdentifiedQuery::aggregates))
          .toList();
    } else if (groupBy != null) {
      return groupBy.sets().getFirst().stream()
          .map(key -> {
            int position = QueryBinder.position(key, outputs.size(), "group by");
            return position < 0 ? key : outputs.get(position);
          })
          .toList();
    } else if (select.qualify() != null) {
      for (Expr part : Trees.expressions(select.qualify())) {
        if (part instanceof Expr.Call call && call.options().over() != null) {
          return call.options().over().partitionBy();
        }
      }
    }
    return List.of();
  }

  private static boolean aggregates(Expr expr) {
    return expr instanceof Expr.Call call && Functions.aggregate(call.function().last()) != null;
  }
}
