package dev.freshet.sql.clause;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import java.util.List;
import java.util.stream.Stream;

/** GROUP BY, with ROLLUP, CUBE and GROUPING SETS expanded into the sets that they stand for. */
final class GroupingParser {
  private static final int MOST_SETS = 4096;

  private GroupingParser() {}

  static Query.GroupBy groupBy(TokenCursor in) {
    in.expect("BY");
    if (in.accept("ALL")) {
      return new Query.GroupBy(true, List.of());
    }
    List<List<Expr>> sets = List.of(List.of());
    for (List<List<Expr>> element : in.commaList(GroupingParser::element)) {
      sets = product(in, sets, element);
    }
    return new Query.GroupBy(false, sets);
  }

  private static List<List<Expr>> element(TokenCursor in) {
    if (in.accept("GROUPING", "SETS")) {
      return in.bracketedList(GroupingParser::element).stream().flatMap(List::stream).toList();
    } else if (!in.at("ROLLUP", "(") && !in.at("CUBE", "(")) {
      return List.of(keys(in));
    }
    boolean cube = in.next().is("CUBE");
    List<List<Expr>> sets = List.of(List.of());
    for (List<Expr> keys : in.bracketedList(GroupingParser::keys).reversed()) {
      List<List<Expr>> with = product(in, List.of(keys), sets);
      sets = concat(with, cube ? sets : List.of(List.of()));
    }
    return sets;
  }

  private static List<Expr> keys(TokenCursor in) {
    if (in.accept("(", ")")) {
      return List.of();
    }
    Expr key = ExpressionParser.expression(in);
    return key instanceof Expr.Tuple tuple ? tuple.items() : List.of(key);
  }

  private static List<List<Expr>> product(
      TokenCursor in, List<List<Expr>> left, List<List<Expr>> right) {
    if ((long) left.size() * right.size() > MOST_SETS) {
      throw SqlException.unsupported("a GROUP BY of more than " + MOST_SETS + " grouping sets")
          .at(in.peek().span());
    }
    return left.stream().flatMap(a -> right.stream().map(b -> concat(a, b))).toList();
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
