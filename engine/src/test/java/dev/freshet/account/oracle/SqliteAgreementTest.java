package dev.freshet.account.oracle;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.Account;
import dev.freshet.account.SqlStory;
import dev.freshet.account.session.Session;
import dev.freshet.diagnostic.Source;
import dev.freshet.sql.Parser;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SqliteAgreementTest {
  @Property(tries = 30, seed = "20260105")
  void randomQueriesGiveTheRowsThatSqliteGives(@ForAll long seed) throws SQLException {
    var random = new Random(seed);
    compare(new RandomQueries(random, false), random.ints(3, 1, 7).toArray(), 2, 1);
  }

  /**
   * These sizes reach indexes and batches, and running again after changes reaches kept summaries.
   */
  @Property(tries = 3, seed = "20260105")
  void soDoTheyOnLargeTablesThatChange(@ForAll long seed) throws SQLException {
    compare(new RandomQueries(new Random(seed), true), new int[] {700, 100, 5}, 0, 4);
  }

  private static void compare(RandomQueries queries, int[] sizes, int depth, int rounds)
      throws SQLException {
    try (Account account = Account.create();
        Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
        Statement sqlite = connection.createStatement()) {
      Session session = account.connect();
      List<String> changes = new ArrayList<>();
      for (int i = 0; i < sizes.length; i++) {
        String table = List.of("a", "b", "c").get(i);
        changes.add("CREATE TABLE " + table + " (k INT, x INT, s TEXT)");
        changes.add(
            "INSERT INTO "
                + table
                + " VALUES "
                + Stream.generate(queries::row).limit(sizes[i]).collect(joining(", ")));
      }
      var parsed =
          Stream.generate(() -> Parser.statement(new Source("test", queries.query(depth))))
              .limit(40)
              .toList();
      for (int round = 0; round < rounds; round++) {
        for (String sql : changes) {
          session.execute(sql);
          sqlite.execute(sql);
        }
        for (var query : parsed) {
          String sql = query.span().text();
          assertThat(
                  SqlStory.rows(session.execute(query), session.zone()).stream().sorted().toList())
              .as(sql)
              .isEqualTo(rows(sqlite.executeQuery(sql)).stream().sorted().toList());
        }
        changes =
            List.of(
                "INSERT INTO a VALUES " + queries.row(),
                "UPDATE a SET x = x + 1 WHERE k = " + round,
                "DELETE FROM a WHERE x = " + round);
      }
    }
  }

  private static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      rows.add(
          Objects.toString(result.getObject(1), "NULL")
              + " | "
              + Objects.toString(result.getObject(2), "NULL"));
    }
    return rows;
  }
}
