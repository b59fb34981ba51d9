package dev.freshet.account;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Dynamic tables and streams on views join only what changed, and must give what the whole query
 * does.
 */
class FollowedJoinsTest {
  private static final int STEPS = 25;
  private static final String TABLES =
      """
      CREATE TABLE sales AS SELECT SEQ4() AS id, NULLIF(id % 620, 7) AS buyer, id % 13 AS amount FROM TABLE(GENERATOR(ROWCOUNT => 900));
      CREATE TABLE buyers AS SELECT SEQ4() AS id, id % 9 AS town, 'b' || id % 4 AS name FROM TABLE(GENERATOR(ROWCOUNT => 600));
      CREATE TABLE towns AS SELECT SEQ4() AS id, 't' || id % 5 AS name FROM TABLE(GENERATOR(ROWCOUNT => 8));
      CREATE DYNAMIC TABLE dear TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh REFRESH_MODE = INCREMENTAL AS SELECT * FROM sales WHERE amount > 1;
      """;
  private static final List<String> INNER =
      List.of(
          "SELECT s.id, b.name FROM sales s JOIN buyers b ON b.id = s.buyer",
          "SELECT s.amount, t.name FROM towns t, buyers b, sales s WHERE t.id = b.town AND b.id ="
              + " s.buyer AND s.amount > 3",
          "SELECT s.id, p.name FROM sales s JOIN (SELECT b.id, t.name FROM buyers b JOIN towns t ON"
              + " t.id = b.town) p ON p.id = s.buyer + 0",
          "SELECT a.id, b.id AS other FROM sales a JOIN sales b ON a.buyer = b.buyer AND a.id <"
              + " b.id",
          "SELECT u.id, b.name FROM (SELECT id, buyer FROM sales UNION ALL SELECT id, town FROM"
              + " buyers) u JOIN buyers b ON b.id = u.buyer");
  private static final List<String> OTHERS =
      List.of(
          "SELECT s.amount, b.name FROM sales s LEFT JOIN buyers b ON b.id = s.buyer ",
          "SELECT s.id, t.name FROM dear s LEFT JOIN buyers b ON b.id = s.buyer LEFT JOIN towns t"
              + " ON t.id = b.town WHERE s.amount = 4",
          "SELECT b.id FROM buyers b LEFT JOIN dear s ON b.id = s.buyer WHERE s.id IS NULL",
          "SELECT b.name, COUNT(*) AS n, SUM(amount) AS total FROM sales s LEFT JOIN buyers b ON"
              + " b.id = s.buyer GROUP BY 1",
          "SELECT s.buyer, MAX(amount) AS most FROM dear s JOIN buyers b ON b.id = s.buyer GROUP BY"
              + " 1 HAVING COUNT(*) > 1",
          "WITH c AS (SELECT buyer, SUM(amount) AS total FROM sales GROUP BY 1) SELECT b.id,"
              + " c.total FROM buyers b JOIN c ON c.buyer = b.id",
          "SELECT COUNT(*) AS n FROM sales s JOIN buyers b ON b.id = s.buyer");

  private static String insert(Random random) {
    return switch (random.nextInt(5)) {
      case 0 ->
          "INSERT INTO buyers VALUES (%d, %d, 'new')"
              .formatted(595 + random.nextInt(30), random.nextInt(10));
      case 1 -> "INSERT INTO towns VALUES (%d, 'new')".formatted(random.nextInt(12));
      default ->
          "INSERT INTO sales VALUES (%d, %d, %d)"
              .formatted(random.nextInt(999), 590 + random.nextInt(40), random.nextInt(13));
    };
  }

  private static String change(Random random) {
    int id = random.nextInt(12);
    return switch (random.nextInt(9)) {
      case 0 -> "UPDATE sales SET amount = %d WHERE id = %d".formatted(random.nextInt(13), id);
      case 1 -> "UPDATE sales SET buyer = %d WHERE id = %d".formatted(random.nextInt(12), id);
      case 2 ->
          "UPDATE buyers SET name = 'b%d', town = %d WHERE id = %d"
              .formatted(random.nextInt(4), random.nextInt(9), id);
      case 3 -> "UPDATE towns SET name = 't%d' WHERE id = %d".formatted(random.nextInt(5), id);
      case 4 -> "DELETE FROM sales WHERE id = " + id;
      case 5 -> "DELETE FROM buyers WHERE id = " + id;
      default -> insert(random);
    };
  }

  private static List<String> rows(Session session, String sql) {
    return SqlStory.rows(session.execute(sql), session.zone()).stream().sorted().toList();
  }

  private static String dynamic(String name, String query) {
    return "CREATE DYNAMIC TABLE %s TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh REFRESH_MODE = INCREMENTAL AS %s"
        .formatted(name, query);
  }

  @Property(seed = "1", tries = 4)
  void aDynamicTableHoldsItsQuerysRows(@ForAll long seed) {
    var random = new Random(seed);
    List<String> queries = Stream.concat(INNER.stream(), OTHERS.stream()).toList();
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute(TABLES);
      for (int i = 0; i < queries.size(); i++) {
        session.execute(dynamic("d" + i, queries.get(i)));
      }
      for (int step = 0; step < STEPS; step++) {
        for (int changes = random.nextInt(6); changes > 0; changes--) {
          session.execute(change(random));
        }
        for (int i = 0; i < queries.size(); i++) {
          session.execute("ALTER DYNAMIC TABLE d" + i + " REFRESH");
          assertThat(rows(session, "SELECT * FROM d" + i))
              .as("%s at step %d", queries.get(i), step)
              .isEqualTo(rows(session, queries.get(i)));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 900})
  void aDynamicTableFollowsAChangeOfOffsetAlone(int sales) {
    String query =
        """
        SELECT s.id, CONVERT_TIMEZONE(z.name, s.sold) AS local FROM sales s JOIN zones z ON z.id = s.shop
        """;
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute(
          """
          CREATE TABLE zones AS SELECT 0 AS id, 'UTC'::STRING AS name;
          CREATE TABLE sales AS SELECT SEQ4() AS id, 0 AS shop, '2026-03-03 12:00 +00:00'::TIMESTAMP_TZ AS sold
            FROM TABLE(GENERATOR(ROWCOUNT => %d));
          """
              .formatted(sales));
      session.execute(dynamic("d", query));
      for (String zone : List.of("Asia/Tokyo", "UTC", "Europe/Paris")) {
        session.execute(
            "UPDATE zones SET name = '%s'; ALTER DYNAMIC TABLE d REFRESH".formatted(zone));
        assertThat(rows(session, "SELECT * FROM d")).isEqualTo(rows(session, query));
      }
      assertThat(rows(session, "SELECT DISTINCT HOUR(local) FROM d")).containsExactly("13");
    }
  }

  @Test
  void aChangedRowOfAJoinIsAnUpdate() {
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute(TABLES + dynamic("d", INNER.getFirst()));
      session.execute("CREATE STREAM changes ON DYNAMIC TABLE d");
      for (String change :
          List.of(
              "INSERT INTO sales VALUES (-1, -1, 0)",
              "UPDATE buyers SET name = 'x' WHERE id = 500")) {
        session.execute(change + "; ALTER DYNAMIC TABLE d REFRESH");
      }

      assertThat(rows(session, "SELECT id, name, METADATA$ACTION, METADATA$ISUPDATE FROM changes"))
          .isEqualTo(
              rows(
                  session,
                  "SELECT * FROM VALUES (500, 'b0', 'DELETE', TRUE), (500, 'x', 'INSERT', TRUE)"));
    }
  }

  @Property(seed = "1", tries = 4)
  void aStreamOnAViewTellsHowItsRowsChanged(@ForAll long seed, @ForAll boolean appendOnly) {
    var random = new Random(seed);
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute(TABLES + "CREATE TABLE sink (n INT);");
      List<List<String>> held = new ArrayList<>();
      for (String query : INNER) {
        session.execute(
            "CREATE VIEW v%1$d AS %2$s; CREATE STREAM s%1$d ON VIEW v%1$d APPEND_ONLY = %3$s"
                .formatted(held.size(), query, appendOnly));
        held.add(new ArrayList<>(rows(session, query)));
      }
      for (int step = 0; step < STEPS; step++) {
        for (int changes = random.nextInt(6); changes > 0; changes--) {
          session.execute(appendOnly ? insert(random) : change(random));
        }
        session.execute("BEGIN");
        for (int i = 0; i < INNER.size(); i++) {
          for (String gone :
              rows(
                  session,
                  "SELECT $1, $2 FROM s%d WHERE METADATA$ACTION = 'DELETE'".formatted(i))) {
            assertThat(held.get(i).remove(gone)).isTrue();
          }
          held.get(i)
              .addAll(
                  rows(
                      session,
                      "SELECT $1, $2 FROM s%d WHERE METADATA$ACTION = 'INSERT'".formatted(i)));
          assertThat(held.get(i).stream().sorted().toList())
              .as("%s at step %d", INNER.get(i), step)
              .isEqualTo(rows(session, INNER.get(i)));
          session.execute("INSERT INTO sink SELECT COUNT(*) FROM s" + i);
        }
        session.execute("COMMIT");
      }
    }
  }
}
