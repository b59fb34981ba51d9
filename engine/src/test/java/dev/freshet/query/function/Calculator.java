package dev.freshet.query.function;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.Account;
import dev.freshet.account.AccountSettings;
import dev.freshet.account.history.Journal;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import dev.freshet.value.Values;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Works out an expression in a real session. In an aggregate or a window function, an argument
 * written {@code [1, 2, 3]} stands for a column with those values, as does the window's ORDER BY.
 */
final class Calculator implements AutoCloseable {
  private static final ZoneId ZONE = ZoneId.of("Europe/Oslo");
  private static final Set<String> FRAMED = Set.of("FIRST_VALUE", "LAST_VALUE", "NTH_VALUE");

  private final Account account =
      Account.create(
          new AccountSettings(
              Instant.parse("2027-06-30T22:15:00.123Z").toEpochMilli(), ZONE, 1, false, _ -> {}),
          Journal.NONE);
  private final Session session = account.connect(Pace.INSTANT, "test");

  /** The result as it is shown, or the error after an exclamation mark. */
  String answer(String sql) {
    try {
      Expr expr = parse(sql);
      return expr instanceof Expr.Call call && call.options().over() != null
          ? String.join(" ", column(overRows(call)).stream().map(String::valueOf).toList())
          : requireNonNullElse(column("SELECT " + withSubqueries(expr)).getFirst(), "NULL");
    } catch (SqlException e) {
      return "! " + e.getMessage();
    }
  }

  /** The first column of a query as it is shown. Each value must be of the column's type. */
  List<String> column(String query) {
    Result result = session.execute(query);
    SqlType type = result.columns().getFirst().type();
    return result.rows().stream()
        .map(row -> Values.display(checked(row[0], type), type, ZONE))
        .toList();
  }

  static List<Expr.Call> callsIn(String sql) {
    return Trees.expressions(parse(sql)).stream()
        .filter(Expr.Call.class::isInstance)
        .map(Expr.Call.class::cast)
        .toList();
  }

  private static Expr parse(String sql) {
    return Parser.expression(new Source("test", sql));
  }

  private static Object checked(Object value, SqlType type) {
    if (value != null && type.kind() != SqlType.Kind.VARIANT) {
      assertThat(Types.of(value).kind()).isEqualTo(type.kind());
    }
    if (value != null && type.kind() == SqlType.Kind.NUMBER) {
      assertThat(value).isEqualTo(Numbers.fit((Number) value, type));
    }
    return value;
  }

  private static String withSubqueries(Expr expr) {
    String sql = expr.span().source().text();
    for (Expr.Call call : callsIn(sql)) {
      String name = call.function().last();
      if (Functions.aggregate(name) != null && Functions.scalar(name) == null) {
        sql = sql.replace(call.span().text(), "(" + overRows(call) + ")");
      }
    }
    return sql;
  }

  /**
   * A query that gives a call its lists as columns. A window's frame is a row and its neighbours.
   */
  private static String overRows(Expr.Call call) {
    boolean isWindow = call.options().over() != null;
    List<Expr.Call> lists =
        Trees.children(call).stream()
            .filter(part ->
                part instanceof Expr.Call list && list.function().last().equals("ARRAY_CONSTRUCT"))
            .map(Expr.Call.class::cast)
            .toList();
    var sql = new StringBuilder(call.span().text());
    for (int i = lists.size() - 1; i >= 0; i--) {
      Span list = lists.get(i).span();
      sql.replace(list.start() - call.span().start(), list.end() - call.span().start(), "c" + i);
    }
    if (FRAMED.contains(call.function().last())) {
      sql.insert(sql.length() - 1, " ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING");
    }
    return "SELECT " + sql + " FROM (" + rowsOf(lists) + ")" + (isWindow ? " ORDER BY place" : "");
  }

  private static String rowsOf(List<Expr.Call> lists) {
    int count = lists.getFirst().arguments().size();
    return IntStream.range(0, Math.max(count, 1))
        .mapToObj(row ->
            IntStream.range(0, lists.size())
                .mapToObj(i ->
                    (count == 0 ? "0" : lists.get(i).arguments().get(row).value().span().text())
                        + " AS c"
                        + i)
                .collect(
                    joining(
                        ", ", "SELECT " + row + " AS place, ", count == 0 ? " WHERE FALSE" : "")))
        .collect(joining(" UNION ALL "));
  }

  @Override
  public void close() {
    account.close();
  }
}
