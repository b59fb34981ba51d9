package dev.freshet.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.setting.WarehouseSize;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A statement that leaves rows of a large table unread must give what the plain plan gives. Each
 * test in «marks» is run as it is, and inside an IFF, which hides it from the planner.
 */
class NarrowedScansTest {
  private static final int STEPS = 25;

  /** The times cross the night on which New York's clocks go forward. */
  private static final String TABLES =
      """
      CREATE TABLE t (id INT, shop INT, price NUMBER(10, 2), ntz TIMESTAMP_NTZ, ltz TIMESTAMP_LTZ, tz TIMESTAMP_TZ, day DATE);
      INSERT INTO t
      SELECT n, n % 7, NULLIF(n % 97, 5) / 4, at, at, CONVERT_TIMEZONE(IFF(n % 2 = 0, 'Asia/Tokyo', 'Pacific/Honolulu'), at::TIMESTAMP_LTZ), at
      FROM (SELECT SEQ4() AS n, DATEADD(minute, 11 * n, '2026-03-03'::TIMESTAMP_NTZ) AS at FROM TABLE(GENERATOR(ROWCOUNT => 1200)));
      CREATE TABLE few (id INT, shop INT, since TIMESTAMP_NTZ);
      INSERT INTO few VALUES (3, 3, '2026-03-11'), (700, 0, '2026-03-10'), (NULL, 1, NULL);
      CREATE VIEW renamed AS SELECT ntz AS sold, id + 1 AS next, id FROM t WHERE shop <> 2;
      SET (n, cut) = (0, '2026-03-08'::TIMESTAMP_LTZ);
      """;

  private static final List<String> QUERIES =
      List.of(
          "SELECT id FROM t WHERE «id > $n» AND «id <= $n + 200»",
          "SELECT id FROM t WHERE «$n >= id» AND «price > 20»",
          "SELECT id FROM t WHERE «price BETWEEN 3 AND $n / 100»",
          "SELECT id FROM t WHERE «ntz >= $cut»",
          "SELECT id FROM t WHERE «ltz > $cut::TIMESTAMP_NTZ»",
          "SELECT id FROM t WHERE «tz > $cut»",
          "SELECT id FROM t WHERE «tz::DATE >= $cut::DATE»",
          "SELECT id FROM t WHERE «DATE(ltz) = $cut::DATE»",
          "SELECT id FROM t WHERE «DATE_TRUNC('hour', ntz) >= $cut»",
          "SELECT id FROM t WHERE «DATE_TRUNC('day', ntz) <= $cut»",
          "SELECT id FROM t WHERE «day >= $cut»",
          "SELECT id FROM t WHERE «ntz > (SELECT MAX(since) FROM few)»",
          "SELECT id FROM t WHERE «id > NULL»",
          "SELECT id + 600 AS id FROM t WHERE «id > 900»",
          "SELECT id FROM renamed WHERE «sold > $cut» AND «next > $n»",
          "WITH c AS (SELECT * FROM t) SELECT id FROM c WHERE «id > $n»",
          "SELECT * FROM (SELECT id FROM t UNION ALL SELECT id FROM few) WHERE «id > $n»",
          "SELECT * FROM (SELECT SEQ4(), id FROM t) WHERE «id > $n»",
          "SELECT id FROM (SELECT id FROM t WHERE SEQ4() < 900) WHERE «id > $n»",
          "SELECT id FROM t WHERE shop = 3 AND «id > $n»",
          "SELECT t.id FROM few JOIN t ON t.shop = few.shop WHERE «t.id > $n»",
          "SELECT t.id FROM t JOIN few ON t.shop = few.shop AND «t.ntz > few.since»",
          "SELECT t.id, few.id FROM t, few WHERE «t.ntz > few.since»",
          "SELECT t.id, few.id FROM t LEFT JOIN few ON few.id = t.id AND «t.id > $n»",
          "SELECT t.id, few.id FROM few LEFT JOIN t ON few.shop = t.shop AND «t.id > $n»",
          "SELECT t.id, few.id FROM few FULL JOIN t ON few.id = t.id AND «t.id > $n»",
          "SELECT id FROM t WHERE «id IN (SELECT id FROM few)»",
          "SELECT id FROM t WHERE «(id, shop) IN (SELECT id, shop FROM few)»",
          "SELECT id FROM t WHERE «id NOT IN (SELECT id FROM few WHERE id > 0)»",
          "SELECT id FROM t WHERE «EXISTS (SELECT 1 FROM few WHERE few.id = t.id AND few.shop <="
              + " t.shop)»",
          "SELECT id FROM t WHERE «EXISTS (SELECT COUNT(*) FROM few WHERE few.id = t.id)»",
          "SELECT (SELECT COUNT(*) FROM t WHERE «t.id > few.id») FROM few");

  private static String change(Random random, int step) {
    int id = random.nextInt(1200);
    return switch (random.nextInt(14)) {
      case 0, 1 -> "BEGIN";
      case 2 -> "COMMIT";
      case 3 -> "ROLLBACK";
      case 4 ->
          "ALTER SESSION SET TIMEZONE = '" + (step % 3 == 0 ? "UTC" : "America/New_York") + "'";
      case 5 -> "INSERT INTO few VALUES (%d, %d, NULL)".formatted(id, id % 7);
      case 6, 7 ->
          "INSERT INTO t SELECT id + 1200, shop, 30 + %d, ntz, ltz, tz, day FROM t WHERE id = %d"
              .formatted(step, id);
      case 8, 9 ->
          "UPDATE t SET id = %d, ntz = '2026-03-08 02:30', price = NULL WHERE id = %d"
              .formatted(random.nextInt(3000), id);
      case 10 -> "DELETE FROM t WHERE id = (SELECT MAX(id) FROM t)";
      case 11 -> "DELETE FROM t WHERE id % 9 = " + step;
      default -> "UPDATE t SET price = -%d WHERE id IN (SELECT id FROM few)".formatted(step);
    };
  }

  private static List<String> rows(Session session, String sql) {
    List<String> rows = SqlStory.rows(session.execute(sql), session.zone());
    // An index gives the rows that the transaction has changed after the others.
    return sql.contains("JOIN t") ? rows.stream().sorted().toList() : rows;
  }

  private static String plain(String query) {
    return query.replace("«", "IFF(").replace("»", ", TRUE, FALSE)");
  }

  private static String narrowed(String query) {
    return query.replace("«", "").replace("»", "");
  }

  @Property(seed = "1", tries = 5)
  void aNarrowedQueryGivesThePlainPlansRows(@ForAll long seed) {
    var random = new Random(seed);
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute(TABLES);
      for (int step = 0; step < STEPS; step++) {
        session.execute(change(random, step));
        int minutes = random.nextBoolean() ? 7200 + random.nextInt(300) : random.nextInt(14_000);
        session.execute(
            "SET (n, cut) = (%d, DATEADD(minute, %d, '2026-03-03'::TIMESTAMP_NTZ)::TIMESTAMP_LTZ)"
                .formatted(random.nextInt(1300), minutes));
        for (String query : QUERIES) {
          assertThat(rows(session, narrowed(query)))
              .as("%s at step %d", query, step)
              .isEqualTo(rows(session, plain(query)));
        }
        for (String extreme : List.of("MAX(id)", "MIN(price)", "MAX(price)", "MAX(tz)")) {
          assertThat(rows(session, "SELECT " + extreme + " FROM t"))
              .isEqualTo(rows(session, "SELECT " + extreme + " FROM t WHERE TRUE"));
        }
      }
    }
  }

  /** A row that is read fails the first test, so an answer shows that it was left out. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t WHERE 1 / id > 0 AND «ntz > DATEADD(year, -100, CURRENT_TIMESTAMP())» AND"
            + " «id > 5»",
        "SELECT id FROM t WHERE 1 / id > 0 AND «ntz > DATEADD(day, 1, CURRENT_TIMESTAMP())» AND"
            + " «DATE(ntz) > $cut»",
        "SELECT t.id FROM t, few WHERE 1 / t.id > 0 AND «t.ntz > few.since»",
        "DELETE FROM t WHERE 1 / id > 0 AND «id IN (SELECT id FROM few)»",
        "DELETE FROM t WHERE 1 / id > 0 AND «EXISTS (SELECT 1 FROM few WHERE few.id = t.id)»"
      })
  void theOtherRowsAreLeftUnread(String statement) {
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute(TABLES);

      assertThatThrownBy(() -> session.execute(plain(statement)))
          .hasMessageContaining("Division by zero");
      assertThatCode(() -> session.execute(narrowed(statement))).doesNotThrowAnyException();
    }
  }

  @Test
  void rowsThatAreKeptAsBytesAreFoundToo() {
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute("CREATE TABLE t (n INT)");
      for (int part = 0; part < 4; part++) {
        session.execute(
            "INSERT INTO t SELECT %d + SEQ4() FROM TABLE(GENERATOR(ROWCOUNT => 9000))"
                .formatted(9000 * part));
      }
      for (int read = 0; read < 6; read++) {
        assertThat(rows(session, "SELECT COUNT(*), (SELECT MAX(n) FROM t) FROM t WHERE n >= 17990"))
            .isEqualTo(rows(session, "SELECT 18010, 35999"));
      }
    }
  }

  @Test
  void aTaskTakesAsLongAsIfItHadReadAllRows() {
    try (Account account = Account.create()) {
      account
          .connect()
          .execute(
              """
              CREATE TABLE t AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 14000));
              CREATE TASK newest WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS SELECT n FROM t WHERE n > 13998;
              ALTER TASK newest RESUME;
              """);
      account.clock().runUntil(account.clock().now() + Duration.ofSeconds(90).toMillis());

      assertThat(account.history().taskRuns())
          .extracting(run -> run.completedAt() - run.startedAt())
          .containsExactly(account.costModel().millis(true, 14_000, WarehouseSize.XSMALL));
    }
  }
}
