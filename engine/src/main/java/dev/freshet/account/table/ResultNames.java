package dev.freshet.account.table;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;

/** A table or a view that takes its names from a query needs one for each column. */
final class ResultNames {
  private ResultNames() {}

  /** Snowflake does not ask this of the branches of a set operation. */
  static void require(Query query) {
    switch (query) {
      case Query.With with -> require(with.body());
      case Query.Ordered ordered -> require(ordered.query());
      case Query.Select select -> select.items().forEach(ResultNames::require);
      case Query.SetOperation _, Query.Values _ -> {}
    }
  }

  private static void require(Query.Item item) {
    Expr value = item.expr();
    if (item.alias() == null
        && !(value instanceof Expr.Column
            || value instanceof Expr.Star
            || value instanceof Expr.Positional)) {
      throw ErrorCode.MISSING_COLUMN_NAME
          .at(value.span(), "Missing column specification")
          .withHint("Name this column with AS.");
    }
  }
}
