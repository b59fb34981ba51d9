package dev.freshet.query;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.Relations;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Binds SQL only for its {@link Analysis}. It never fails: errors are part of the answer. */
public final class Analyzer {
  private Analyzer() {}

  public static Analysis of(Query query, Host host) {
    return of(host, context -> QueryBinder.bind(query, context));
  }

  public static Analysis of(Dml dml, Host host) {
    return of(
        host,
        context -> {
          var _ = Prepared.bind(dml, context);
          return noRows(ColumnScope.EMPTY);
        });
  }

  /** An expression as a query of one value. In Scripting, its variables need no colon. */
  public static Analysis of(Expr expr, Host host) {
    return of(
        host,
        context -> {
          Operand value = ExpressionBinder.forScripting(context).bind(expr);
          return noRows(
              ColumnScope.of(List.of(), List.of(new Result.Heading("", value.type())))
                  .withTerms(List.of(value.term())));
        });
  }

  /** A read of all the columns of a table, a view or a stream. */
  public static Analysis of(CatalogObject relation, Host host) {
    return of(host, context -> Relations.read(relation, null, context));
  }

  /** The query that an object holds, with the names and the rights of that object. */
  public static Analysis within(CatalogObject object, Query query, Host host) {
    return of(host, context -> QueryBinder.bind(query, context.inside(object)));
  }

  private static Analysis of(Host host, Function<QueryContext, BoundRelation> binder) {
    var binding = new Binding(host, true);
    BoundRelation bound = noRows(ColumnScope.EMPTY);
    try {
      bound = binder.apply(QueryBinder.contextOf(binding));
    } catch (SqlException error) {
      binding.recorder().error(error);
    } catch (StackOverflowError _) {
      binding.recorder().error(SqlException.unsupported("a statement that is nested this deeply"));
    }
    return binding.recorder().finish(bound.scope().outputs(), bound.rows());
  }

  private static BoundRelation noRows(ColumnScope scope) {
    return new BoundRelation(_ -> new ArrayList<>(), scope);
  }
}
