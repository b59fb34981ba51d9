package dev.freshet.sql.clause;

import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Query.SetOperator;
import dev.freshet.sql.tree.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** SELECT, WITH, VALUES and the set operators. */
public final class QueryParser {
  private static final Set<String> CONTINUES_QUERY =
      Keywords.words("UNION EXCEPT MINUS INTERSECT ORDER LIMIT )");
  private static final Set<String> AFTER_SELECT_LIST = Keywords.words("FROM INTO ) ; UNION");

  private QueryParser() {}

  /** Tells {@code ((SELECT 1) UNION ...)} from {@code ((SELECT 1) + 1)} and a join in brackets. */
  public static boolean startsBracketedQuery(TokenCursor in) {
    int opened = 0;
    while (in.peek(opened).is("(")) {
      opened++;
    }
    Token word = in.peek(opened);
    if (opened == 0 || !(word.is("SELECT") || word.is("WITH") || word.is("VALUES"))) {
      return false;
    }
    int depth = opened;
    for (int ahead = opened; opened > 1; ahead++) {
      Token token = in.peek(ahead);
      if (token.is(";") || token.kind() == Token.Kind.END) {
        break;
      }
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth < opened) {
        opened = depth;
        if (!in.peek(ahead + 1).isAny(CONTINUES_QUERY)) {
          return false;
        }
      }
    }
    return true;
  }

  public static Query query(TokenCursor in) {
    return in.nested(() -> in.at("WITH") ? with(in) : ordered(in));
  }

  private static Query with(TokenCursor in) {
    int first = in.position();
    in.next();
    List<Query.Cte> ctes = in.commaList(QueryParser::cte);
    return new Query.With(ctes, query(in), in.since(first));
  }

  private static Query.Cte cte(TokenCursor in) {
    if (in.peek(1).isName()) {
      in.accept("RECURSIVE");
    }
    Identifier name = NameParser.identifier(in);
    if (QueryParser.startsBracketedQuery(in)) {
      return new Query.Cte(name, List.of(), in.bracketed(QueryParser::query));
    }
    List<Identifier> columns = NameParser.optionalColumns(in);
    in.expect("AS");
    return new Query.Cte(name, columns, in.bracketed(QueryParser::query));
  }

  private static Query ordered(TokenCursor in) {
    int first = in.position();
    boolean bracketed = in.at("(");
    Query query = intersection(in);
    while (in.atAny("UNION", "EXCEPT", "MINUS")) {
      in.lengthenChain();
      SetOperator operator = SetOperator.EXCEPT;
      if (in.next().is("UNION")) {
        operator = in.accept("ALL") ? SetOperator.UNION_ALL : SetOperator.UNION;
      }
      in.accept("DISTINCT");
      boolean byName = in.accept("BY", "NAME");
      Query right = in.nested(() -> intersection(in));
      query = new Query.SetOperation(operator, byName, query, right, in.since(first));
    }
    Query.Tail tail = tail(in);
    if (in.at("FOR", "UPDATE")) {
      in.skipRest();
      var locked = new Expr.Unsupported("SELECT ... FOR UPDATE", in.since(first));
      tail = new Query.Tail(tail.orderBy(), locked, null);
    }
    if (tail.equals(Query.Tail.NONE)) {
      return query;
    } else if (query instanceof Query.Select select && !bracketed) {
      Expr limit = tail.limit() == null ? select.tail().limit() : tail.limit();
      Query.Tail own = new Query.Tail(tail.orderBy(), limit, tail.offset());
      return WiderSpan.select(select, own, in.since(first));
    }
    return new Query.Ordered(query, tail, in.since(first));
  }

  private static Query intersection(TokenCursor in) {
    int first = in.position();
    Query query = term(in);
    while (in.accept("INTERSECT")) {
      in.lengthenChain();
      in.accept("DISTINCT");
      query =
          new Query.SetOperation(SetOperator.INTERSECT, false, query, term(in), in.since(first));
    }
    return query;
  }

  private static Query term(TokenCursor in) {
    int first = in.position();
    if (in.at("(")) {
      return WiderSpan.of(in.bracketed(QueryParser::query), in.since(first));
    }
    return in.at("VALUES") ? values(in) : in.at("WITH") ? query(in) : select(in);
  }

  static Query values(TokenCursor in) {
    int first = in.position();
    in.expect("VALUES");
    List<List<Expr>> rows = new ArrayList<>();
    do {
      rows.add(in.bracketedList(ExpressionParser::valueOrDefault));
    } while (in.peek(1).is("(") && in.accept(","));
    return new Query.Values(List.copyOf(rows), in.since(first));
  }

  private static Query select(TokenCursor in) {
    int first = in.position();
    in.expect("SELECT");
    boolean distinct = !in.accept("ALL") && in.accept("DISTINCT");
    Query.Tail top = Query.Tail.NONE;
    if (in.peek(1).kind() == Token.Kind.NUMBER && in.accept("TOP")) {
      top = new Query.Tail(List.of(), PrimaryParser.primary(in), null);
    }
    List<Query.Item> items = new ArrayList<>();
    do {
      items.add(item(in));
    } while (in.accept(",") && !in.peek().isAny(AFTER_SELECT_LIST) && !in.atStatementEnd());
    List<Identifier> into = in.accept("INTO") ? in.commaList(NameParser::variable) : List.of();
    Relation from = in.accept("FROM") ? RelationParser.from(in) : null;
    Expr where = ExpressionParser.after(in, "WHERE");
    if (from != null) {
      from = RelationParser.hierarchy(in, from);
      where = where == null ? ExpressionParser.after(in, "WHERE") : where;
    }
    Query.GroupBy groupBy = in.accept("GROUP") ? GroupingParser.groupBy(in) : null;
    Expr having = ExpressionParser.after(in, "HAVING");
    Expr qualify = ExpressionParser.after(in, "QUALIFY");
    return new Query.Select(
        distinct,
        List.copyOf(items),
        into,
        from,
        where,
        groupBy,
        having,
        qualify,
        top,
        in.since(first));
  }

  private static Query.Item item(TokenCursor in) {
    return PrimaryParser.startsStar(in)
        ? new Query.Item(PrimaryParser.star(in), null)
        : new Query.Item(ExpressionParser.expression(in), NameParser.alias(in));
  }

  private static Query.Tail tail(TokenCursor in) {
    List<Query.Ordering> orderBy = in.at("ORDER") ? orderBy(in) : List.of();
    Expr limit = ExpressionParser.after(in, "LIMIT");
    Expr offset = ExpressionParser.after(in, "OFFSET");
    if (offset != null) {
      in.acceptAny("ROW", "ROWS");
    }
    if (limit == null && in.accept("FETCH")) {
      in.acceptAny("FIRST", "NEXT");
      limit = ExpressionParser.expression(in);
      in.acceptAny("ROW", "ROWS");
      in.accept("ONLY");
    }
    return new Query.Tail(orderBy, limit, offset);
  }

  static List<Query.Ordering> orderBy(TokenCursor in) {
    in.expect("ORDER", "BY");
    return in.commaList(QueryParser::ordering);
  }

  private static Query.Ordering ordering(TokenCursor in) {
    Expr key =
        in.at("ALL")
            ? new Expr.Unsupported("ORDER BY ALL", in.next().span())
            : ExpressionParser.expression(in);
    boolean descending = !in.accept("ASC") && in.accept("DESC");
    boolean nullsFirst =
        in.accept("NULLS") ? in.expectAny("FIRST", "LAST").equals("FIRST") : descending;
    return new Query.Ordering(key, descending, nullsFirst);
  }
}
