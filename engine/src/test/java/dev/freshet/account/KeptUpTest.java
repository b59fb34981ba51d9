package dev.freshet.account;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** What is kept from run to run, and told only of changes, must equal what is worked out afresh. */
class KeptUpTest {
  private static final int STEPS = 40;
  private static final String TABLE =
      """
      CREATE TABLE t (id INT, kind STRING, price NUMBER(10, 2), at TIMESTAMP_LTZ);
      CREATE TABLE other (n INT);
      INSERT INTO t SELECT SEQ4(), 'k' || SEQ4() % 5, SEQ4() % 97 / 4, '2026-01-01 23:00'
      FROM TABLE(GENERATOR(ROWCOUNT => 600));
      CREATE VIEW dear AS SELECT kind, price * 2 AS twice FROM t WHERE price > 10;
      SET least = 0;
      """;
  private static final List<String> QUERIES =
      List.of(
          "SELECT COUNT(*), COUNT(price), SUM(price), AVG(id), COUNT_IF(price > 5) FROM t",
          "SELECT kind, COUNT(*), SUM(price) FROM t GROUP BY kind",
          "SELECT kind, id % 2, MIN(price), MAX(id) FROM t WHERE id % 3 > 0 GROUP BY ALL",
          "SELECT kind, SUM(twice) FROM dear GROUP BY kind HAVING COUNT(*) > 1",
          "SELECT kind, LISTAGG(id), ANY_VALUE(price), SUM(price::FLOAT / 3) FROM t GROUP BY kind",
          "SELECT COUNT(DISTINCT price), APPROX_COUNT_DISTINCT(price), MEDIAN(price) FROM t",
          "SELECT at::DATE, COUNT(*) FROM t GROUP BY 1",
          "SELECT SUM(1 / (price - 30)) FROM t",
          "SELECT COUNT(*) FROM t WHERE price > $least",
          "SELECT SUM(IFF(price > $least, 1, 0)) FROM t",
          "SELECT COUNT(*) FROM t WHERE id > (SELECT COUNT(*) FROM other)",
          "SELECT (SELECT COUNT(*) FROM t WHERE id > n) FROM other",
          "SELECT * FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY kind ORDER BY price DESC) = 1",
          "SELECT id FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY kind ORDER BY NVL(price, 0) <"
              + " 9) = 1",
          "SELECT id FROM t QUALIFY ROW_NUMBER() OVER (ORDER BY ABS(price - $least)) = 1");

  private static String change(Random random, int step) {
    int id = random.nextBoolean() ? random.nextInt(12) : random.nextInt(600 + step);
    String kind = random.nextInt(8) == 0 ? "NULL" : "'k" + random.nextInt(7) + "'";
    String price =
        random.nextInt(8) == 0
            ? "NULL"
            : String.valueOf(random.nextInt(40) == 0 ? 30 : random.nextInt(28));
    return switch (random.nextInt(5)) {
      case 0, 1 -> "INSERT INTO t VALUES (%d, %s, %s, NULL)".formatted(600 + step, kind, price);
      case 2 -> "UPDATE t SET price = %s WHERE id = %d".formatted(price, id);
      case 3 -> "UPDATE t SET kind = %s WHERE id IN (%d, %d)".formatted(kind, id, 3 * id);
      default -> "DELETE FROM t WHERE id = " + id;
    };
  }

  private static String disturbance(Random random, int step) {
    return switch (random.nextInt(16)) {
      case 0, 1 -> "BEGIN";
      case 2 -> "COMMIT";
      case 3 -> "ROLLBACK";
      case 4 -> "SET least = " + random.nextInt(20);
      case 5 -> "INSERT INTO other VALUES (" + step + ")";
      case 6 -> "ALTER SESSION SET TIMEZONE = '" + (step % 2 == 0 ? "UTC" : "Asia/Tokyo") + "'";
      default -> change(random, step);
    };
  }

  private static Statement parse(String sql) {
    return Parser.statement(new Source("test", sql));
  }

  private static List<String> answer(Session session, Statement query) {
    try {
      return SqlStory.rows(session.execute(query), session.zone());
    } catch (SqlException error) {
      return List.of(error.getMessage());
    }
  }

  @Property(seed = "1", tries = 12)
  void aQueryThatRunsAgainGivesWhatANewOneDoes(@ForAll long seed) {
    var random = new Random(seed);
    List<Statement> repeated = QUERIES.stream().map(KeptUpTest::parse).toList();
    try (Account account = Account.create()) {
      Session writer = account.connect();
      Session rival = account.connect();
      writer.execute(TABLE);
      rival.execute("SET least = 3");
      for (int step = 0; step < STEPS; step++) {
        writer.execute(disturbance(random, step));
        if (random.nextInt(25) == 0) {
          rival.execute("INSERT INTO t VALUES (-1, 'rival', 1, NULL)");
        }
        Session reader = random.nextInt(10) == 0 ? rival : writer;
        for (Statement query : repeated) {
          assertThat(answer(reader, query))
              .as("%s at step %d", query.span().text(), step)
              .isEqualTo(answer(reader, parse(query.span().text())));
        }
      }
    }
  }

  /**
   * A key that is computed anew is a new string, so getting the same one shows that it was kept.
   */
  @Test
  void aSummaryIsKeptWhileItsTableChanges() {
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute(TABLE);
      Statement query = parse("SELECT kind || '!', COUNT(*) FROM t GROUP BY 1");
      session.execute(query);
      Object[] before = session.execute(query).rows().getFirst();
      session.execute("INSERT INTO t VALUES (600, 'k0', 1, NULL)");
      Object[] after = session.execute(query).rows().getFirst();

      assertThat(after).containsExactly("k0!", 121L);
      assertThat(after[0]).isSameAs(before[0]);
    }
  }

  /** A filter by the clock makes the whole query run at each refresh. */
  @Property(seed = "1", tries = 8)
  void aDynamicTableChangesAlikeWithAndWithoutItsWholeQuery(@ForAll long seed) {
    var random = new Random(seed);
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute(
          TABLE + chain("quick", "TRUE") + chain("whole", "CURRENT_DATE() > '2000-01-01'"));
      for (int step = 0; step < STEPS; step++) {
        for (int changes = random.nextInt(5); changes > 0; changes--) {
          session.execute(change(random, step));
        }
        assertThat(refreshed(session, "quick")).isEqualTo(refreshed(session, "whole"));
      }
    }
  }

  private static String chain(String name, String test) {
    return """
    CREATE DYNAMIC TABLE NAME_1 TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh REFRESH_MODE = INCREMENTAL
    AS SELECT id, kind, FLOOR(price / 4) AS band FROM t WHERE price > 3 AND TEST;
    CREATE DYNAMIC TABLE NAME_2 TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh REFRESH_MODE = INCREMENTAL
    AS SELECT kind, 60 / (band - 7) AS share FROM NAME_1 WHERE kind <> 'k1' AND TEST;
    CREATE STREAM NAME_changes ON DYNAMIC TABLE NAME_2;
    """
        .replace("NAME", name)
        .replace("TEST", test);
  }

  private static List<String> refreshed(Session session, String name) {
    List<String> seen = new ArrayList<>();
    try {
      session.execute("ALTER DYNAMIC TABLE " + name + "_2 REFRESH");
    } catch (SqlException error) {
      seen.add(error.code());
    }
    for (String query :
        List.of(
            "SELECT * FROM %s_1",
            "SELECT * FROM %s_2", "SELECT * EXCLUDE METADATA$ROW_ID FROM %s_changes")) {
      seen.addAll(answer(session, parse(query.formatted(name))));
    }
    return seen;
  }

  @Test
  void aTaskTakesAsLongWhenItsTotalIsKept() {
    try (Account account = Account.create()) {
      account
          .connect()
          .execute(
              """
              CREATE TABLE t AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 14000));
              CREATE TASK total WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS SELECT SUM(n) FROM t;
              ALTER TASK total RESUME;
              """);
      account.clock().runUntil(account.clock().now() + Duration.ofMinutes(5).toMillis());

      long afresh = account.costModel().millis(true, 14_000, WarehouseSize.XSMALL);
      assertThat(afresh).isGreaterThan(account.costModel().millis(true, 1, WarehouseSize.XSMALL));
      assertThat(account.history().taskRuns())
          .extracting(run -> run.completedAt() - run.startedAt())
          .containsExactly(afresh, afresh, afresh, afresh);
    }
  }
}
