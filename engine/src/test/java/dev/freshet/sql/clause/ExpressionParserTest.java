package dev.freshet.sql.clause;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionParserTest {
  private static Expr parse(String sql) {
    return Parser.expression(new Source("a.sql", sql));
  }

  private static String shape(Expr expr) {
    String head =
        switch (expr) {
          case Expr.Binary binary -> binary.operator().name();
          case Expr.Call call -> call.function().toString();
          case Expr.Cast cast -> cast.type().name();
          case Expr.Literal literal -> literal.text();
          case Expr.Column column -> column.name().toString();
          case Expr.Bind bind -> ":" + bind.name();
          case Expr.Interval interval -> interval.text();
          default -> expr.getClass().getSimpleName();
        };
    List<Expr> children = Trees.children(expr);
    return children.isEmpty()
        ? head
        : children.stream().map(ExpressionParserTest::shape).collect(joining(" ", head + "(", ")"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " # ",
      commentCharacter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          1 + 2 * 3 - 4                    # SUBTRACT(ADD(1 MULTIPLY(2 3)) 4)
          a OR b AND NOT c = 1             # OR(A AND(B Not(EQUAL(C 1))))
          a BETWEEN 1 AND 2 AND b          # AND(Between(A 1 2) B)
          -a::int                          # Negate(INT(A))
          v:Order.items[0]::string         # STRING(GET(GET(GET(V Order) items) 0))
          a NOT LIKE ANY ('x', 'y')        # Not(OR(LIKE(A x) LIKE(A y)))
          a IS NOT DISTINCT FROM b         # NOT_DISTINCT(A B)
          EXTRACT(year FROM d)             # DATE_PART(YEAR D)
          POSITION('a' IN b)               # POSITION(a B)
          {'k': [1, :v], 'l':w}            # OBJECT_CONSTRUCT(k ARRAY_CONSTRUCT(1 :V) l W)
          ? + ?                            # ADD(:1 :2)
          DATE '2026-01-05' + INTERVAL '1' DAY # ADD(DATE(2026-01-05) 1 DAY)
          ((SELECT 1) + 1)                 # ADD(Subquery 1)
          ((SELECT 1) UNION (SELECT 2))    # Subquery
          a IN ((SELECT 1), 2)             # InList(A Subquery 2)
          db..t.date || left(value, 1)     # CONCAT(DB.PUBLIC.T.DATE LEFT(VALUE 1))
          LAG(a) IGNORE NULLS OVER (PARTITION BY b ORDER BY c ROWS 2 PRECEDING) # LAG(A B C 2)
          FILTER(a, x -> x > 1)            # FILTER(A Lambda(GREATER(X 1)))
          a::timestamp with local time zone # TIMESTAMP WITH LOCAL TIME ZONE(A)
          """)
  void groupsAsSnowflakeDoes(String sql, String expected) {
    Expr expr = parse(sql);

    assertThat(shape(expr)).isEqualTo(expected);
    assertThat(expr.span().text()).isEqualTo(sql);
  }

  @Test
  void aFaultIsNamedInSnowflakesWordsWithAWayOut() {
    assertThatThrownBy(() -> parse("1 +\n  ‘a’"))
        .isInstanceOfSatisfying(
            SqlException.class, e -> assertThat(e.hint().orElseThrow()).contains("curly quote"))
        .hasMessage("syntax error line 2 at position 2 unexpected '‘'.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(", "NOT ", "- ", "f(", "[", "CASE WHEN ", "(SELECT ", "1 + ", "a:", "1 = NOT "})
  void endlessNestingIsAnErrorAndNoOverflow(String opener) {
    assertThatThrownBy(() -> parse(opener.repeat(20_000) + "1"))
        .hasMessageContaining("Freshet cannot simulate SQL that is");
  }

  @Test
  void chainsInBracketsCountTowardsOneLimit() {
    String chain = " + 1".repeat(600);

    assertThat(parse("1" + chain)).isInstanceOf(Expr.Binary.class);
    assertThatThrownBy(() -> parse("(1" + chain + ")" + chain)).hasMessageContaining("chain");
  }
}
