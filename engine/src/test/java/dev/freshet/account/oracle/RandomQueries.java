package dev.freshet.account.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes queries over tables a, b and c of (k, x, s) that mean the same in Snowflake and SQLite.
 */
final class RandomQueries {
  private final Random random;
  private int aliases;

  /** Joins of large tables are by a key, so that they stay small. */
  private final boolean large;

  RandomQueries(Random random, boolean large) {
    this.random = random;
    this.large = large;
  }

  String row() {
    return "("
        + orNull(digit())
        + ", "
        + orNull(digit())
        + ", "
        + orNull(pick("'p'", "'q'", "'pq'"))
        + ")";
  }

  /** A query of two whole-number columns, k and x. */
  String query(int depth) {
    List<String> tables = new ArrayList<>();
    String from =
        " FROM "
            + from(tables, depth)
            + (random.nextBoolean() ? " WHERE " + test(tables, depth) : "");
    return switch (random.nextInt(depth > 0 ? 6 : 4)) {
      case 0 ->
          "SELECT "
              + pick("", "DISTINCT ")
              + number(tables, depth)
              + " AS k, "
              + number(tables, depth)
              + " AS x"
              + from;
      case 1 ->
          "SELECT "
              + column(tables)
              + " AS k, "
              + aggregate(tables)
              + " AS x"
              + from
              + " GROUP BY 1"
              + pick("", " HAVING COUNT(*) > 1");
      case 2 -> "SELECT COUNT(*) AS k, " + aggregate(tables) + " AS x" + from;
      case 3 -> "SELECT " + column(tables) + " AS k, " + window(tables) + " AS x" + from;
      case 4 ->
          "SELECT k, x FROM ("
              + query(depth - 1)
              + ") "
              + pick("UNION", "UNION ALL", "INTERSECT", "EXCEPT")
              + " SELECT k, x FROM ("
              + query(depth - 1)
              + ")";
      default ->
          "SELECT k, x FROM ("
              + query(depth - 1)
              + ") ORDER BY 1 "
              + direction()
              + ", 2 "
              + direction()
              + " LIMIT 3 OFFSET "
              + random.nextInt(2);
    };
  }

  private String from(List<String> tables, int depth) {
    var from = new StringBuilder(table(tables, depth));
    for (int joins = random.nextInt(large ? 2 : 3); joins > 0; joins--) {
      List<String> left = List.copyOf(tables);
      String right = table(tables, depth);
      String equality = column(left) + " = " + tables.getLast() + pick(".k", ".x", ".k + 1");
      from.append(
          !large && random.nextInt(5) == 0
              ? " CROSS JOIN " + right
              : pick(" JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN ")
                  + right
                  + " ON "
                  + pick(
                      equality,
                      equality + " AND " + test(tables, 0),
                      large ? equality : test(tables, 0)));
    }
    return from.toString();
  }

  private String table(List<String> tables, int depth) {
    String source =
        depth > 0 && random.nextInt(4) == 0
            ? "(SELECT k, x, 'p' AS s FROM (" + query(depth - 1) + "))"
            : pick("a", "b", "c");
    tables.add("t" + aliases++);
    return source + " " + tables.getLast();
  }

  private String test(List<String> tables, int depth) {
    String inner = "i" + aliases++;
    String subquery =
        " FROM "
            + pick("a", "b", "c")
            + " "
            + inner
            + " WHERE "
            + inner
            + ".k "
            + pick("=", "<")
            + " "
            + pick(digit(), column(tables));
    return switch (random.nextInt(depth > 0 ? 9 : 5)) {
      case 0, 1 ->
          number(tables, depth - 1)
              + pick(" = ", " = ", " <> ", " < ", " >= ")
              + number(tables, depth - 1);
      case 2 ->
          column(tables)
              + pick(
                  " IS NULL",
                  " IS NOT NULL",
                  " IS DISTINCT FROM " + digit(),
                  " BETWEEN 1 AND " + digit());
      case 3 ->
          column(tables) + pick(" IN (", " NOT IN (") + digit() + ", " + orNull(digit()) + ")";
      case 4 -> any(tables) + ".s " + pick("= 'p'", "LIKE 'p%'", "> 'p'", "|| 'q' = 'pq'");
      case 5 ->
          "(" + test(tables, depth - 1) + pick(" AND ", " OR ") + test(tables, depth - 1) + ")";
      case 6 -> test(tables, depth - 1) + " AND NOT (" + test(tables, depth - 1) + ")";
      case 7 -> pick("", "NOT ") + "EXISTS (SELECT 1" + subquery + ")";
      default ->
          column(tables) + pick(" IN", " NOT IN") + " (SELECT " + inner + ".x" + subquery + ")";
    };
  }

  private String number(List<String> tables, int depth) {
    return switch (random.nextInt(depth > 0 ? 7 : 3)) {
      case 0, 1 -> column(tables);
      case 2 -> "(" + column(tables) + pick(" + ", " - ", " * ") + digit() + ")";
      case 3 ->
          pick("COALESCE(", "NULLIF(")
              + number(tables, depth - 1)
              + ", "
              + number(tables, depth - 1)
              + ")";
      case 4 ->
          "CASE WHEN "
              + test(tables, depth - 1)
              + " THEN "
              + number(tables, depth - 1)
              + pick(" END", " ELSE 9 END");
      case 5 -> "LENGTH(" + any(tables) + ".s)";
      default ->
          "(SELECT "
              + pick("MAX(own.x)", "COUNT(*)")
              + " FROM a own WHERE own.k = "
              + column(tables)
              + ")";
    };
  }

  private String aggregate(List<String> tables) {
    return pick("SUM(", "MIN(", "MAX(", "COUNT(", "COUNT(DISTINCT ") + number(tables, 0) + ")";
  }

  /** Only functions whose value does not depend on the order of tied rows. */
  private String window(List<String> tables) {
    String sum = pick("SUM(", "MAX(", "COUNT(") + column(tables) + ")";
    String over = " OVER (" + pick("", "PARTITION BY " + column(tables) + " ");
    String order = "ORDER BY " + column(tables) + " " + direction();
    return pick(
            pick("RANK()", "DENSE_RANK()") + over + order,
            sum + over,
            sum + over + order,
            sum + over + order + " RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING")
        + ")";
  }

  private String column(List<String> tables) {
    return any(tables) + pick(".k", ".x");
  }

  private String any(List<String> tables) {
    return tables.get(random.nextInt(tables.size()));
  }

  private String direction() {
    return pick("ASC", "DESC") + pick(" NULLS FIRST", " NULLS LAST");
  }

  private String digit() {
    return String.valueOf(random.nextInt(large ? 60 : 4));
  }

  private String orNull(String value) {
    return random.nextInt(5) == 0 ? "NULL" : value;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
