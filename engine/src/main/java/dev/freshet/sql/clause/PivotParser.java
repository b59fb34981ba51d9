package dev.freshet.sql.clause;

import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Pivot;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Unpivot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PIVOT and UNPIVOT, after their keywords. */
final class PivotParser {
  private PivotParser() {}

  static Relation pivot(TokenCursor in, Relation input, int first) {
    in.expect("(");
    Expr.Call aggregate = CallParser.call(in, NameParser.name(in));
    Identifier suffix = NameParser.alias(in);
    in.expect("FOR");
    Expr column = column(in);
    in.expect("IN");
    Pivot.Headings values = in.bracketed(PivotParser::headings);
    Expr otherwise =
        in.accept("DEFAULT", "ON", "NULL") ? in.bracketed(ExpressionParser::expression) : null;
    in.expect(")");
    return new Pivot(
        input,
        aggregate,
        suffix,
        column,
        values,
        otherwise,
        RelationParser.alias(in),
        in.since(first));
  }

  private static Pivot.Headings headings(TokenCursor in) {
    int first = in.position();
    if (in.accept("ANY")) {
      return new Pivot.Any(in.at("ORDER") ? QueryParser.orderBy(in) : List.of());
    } else if (in.atAny("SELECT", "WITH") || QueryParser.startsBracketedQuery(in)) {
      return new Pivot.Queried(new Expr.Subquery(QueryParser.query(in), in.since(first)));
    }
    return new Pivot.Listed(
        in.commaList(next -> new Query.Item(ExpressionParser.expression(next), label(next))));
  }

  static Relation unpivot(TokenCursor in, Relation input, int first) {
    boolean includeNulls = !in.accept("EXCLUDE", "NULLS") && in.accept("INCLUDE", "NULLS");
    in.expect("(");
    Identifier value = NameParser.identifier(in);
    in.expect("FOR");
    Identifier name = NameParser.identifier(in);
    in.expect("IN");
    List<Query.Item> columns = in.bracketedList(next -> new Query.Item(column(next), label(next)));
    in.expect(")");
    return new Unpivot(
        input, includeNulls, value, name, columns, RelationParser.alias(in), in.since(first));
  }

  private static Expr column(TokenCursor in) {
    Name name = NameParser.name(in);
    return new Expr.Column(name, name.span());
  }

  /** An alias, which here may be a string. */
  private static @Nullable Identifier label(TokenCursor in) {
    if (in.peek(1).isString() && in.accept("AS")) {
      return new Identifier(in.peek().text(), in.next().span());
    }
    return NameParser.alias(in);
  }
}
