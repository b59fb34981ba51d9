package dev.freshet.server;

import static dev.freshet.server.TestServer.rows;
import static dev.freshet.server.TestServer.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import net.snowflake.client.api.connection.SnowflakeConnection;
import net.snowflake.client.api.resultset.SnowflakeResultSet;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Snowflake's own driver, with one session at a time. */
@Tag("slow")
class JdbcTest {
  private final TestServer server = TestServer.empty();

  @AfterEach
  void stop() throws SQLException {
    server.close();
  }

  @Test
  void aLoginNeedsThePasswordAndARoleThatExists() {
    assertThatThrownBy(() -> server.connect("password", "guess"))
        .hasMessageContaining("Incorrect username or password");
    assertThatThrownBy(() -> server.connect("role", "nobody"))
        .hasMessageContaining("Role 'nobody'");
    assertThatThrownBy(() -> server.connect("QUOTED_IDENTIFIERS_IGNORE_CASE", "true"))
        .hasMessageContaining("cannot simulate");
  }

  @Test
  void aLoginChoosesWhereTheSessionStarts() throws SQLException {
    String where =
        "SELECT CURRENT_DATABASE(), CURRENT_SCHEMA(), CURRENT_ROLE(), CURRENT_WAREHOUSE()";
    server.run("CREATE DATABASE shop; CREATE SCHEMA shop.\"raw data\"");

    assertThat(rows(server.connect(), where))
        .containsExactly("DEMO|PUBLIC|ACCOUNTADMIN|COMPUTE_WH");
    assertThat(rows(server.connect("db", "shop", "schema", "\"raw data\""), where))
        .containsExactly("SHOP|raw data|ACCOUNTADMIN|COMPUTE_WH");
    assertThat(
            rows(
                server.connect(
                    "db", "demo", "schema", "later", "role", "sysadmin", "warehouse", "none"),
                where))
        .containsExactly("DEMO|null|SYSADMIN|null");
    assertThat(rows(server.connect("timezone", "Asia/Tokyo"), "SELECT HOUR(CURRENT_TIMESTAMP())"))
        .containsExactly("9");
  }

  @Test
  void valuesOfEveryTypeArrive() throws SQLException {
    assertThat(
            rows(
                    server.connect(),
                    """
                    SELECT 12.5::NUMBER(4,2), 12345678901234567890123456789012345678, 1.5::FLOAT, 'é😀', TRUE, X'0AFF', NULL,
                      '1969-12-31'::DATE, '23:59:58'::TIME, '1969-12-31 23:59:58.25'::TIMESTAMP_NTZ,
                      '2026-01-05 10:00:00 +05:30'::TIMESTAMP_TZ, PARSE_JSON('"a"'), [1]\
                    """)
                .getFirst()
                .split("\\|"))
        .containsExactly(
            "12.50",
            "12345678901234567890123456789012345678",
            "1.5",
            "é😀",
            "TRUE",
            "0AFF",
            "null",
            "1969-12-31",
            "23:59:58",
            "1969-12-31 23:59:58.250",
            "2026-01-05 10:00:00.000 +0530",
            "\"a\"",
            "[1]");
  }

  @Test
  void boundValuesComeBackAsTheyWent() throws SQLException {
    Connection connection = server.connect();
    run(
        connection,
        "CREATE TABLE t (n NUMBER(10,2), f FLOAT, s TEXT, b BOOLEAN, x BINARY, d DATE, ts"
            + " TIMESTAMP_LTZ, nothing DATE)");
    Timestamp moment = Timestamp.from(Instant.parse("1960-02-03T04:05:06.123456789Z"));
    Object[] values = {
      new BigDecimal("-1.25"),
      Double.NEGATIVE_INFINITY,
      "'); DROP TABLE t; -- ? \\",
      true,
      new byte[] {1, -1},
      Date.valueOf("2024-02-29"),
      moment,
      null
    };
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?, ?)")) {
      for (int i = 0; i < values.length; i++) {
        insert.setObject(i + 1, values[i]);
      }
      assertThat(insert.executeUpdate()).isEqualTo(1);
    }
    try (PreparedStatement select =
        connection.prepareStatement("SELECT * FROM IDENTIFIER(?) WHERE n < ? LIMIT ?")) {
      select.setString(1, "t");
      select.setInt(2, 0);
      select.setInt(3, 5);
      ResultSet row = select.executeQuery();
      assertThat(row.next()).isTrue();
      for (int i = 0; i < values.length; i++) {
        assertThat(row.getObject(i + 1)).isEqualTo(values[i]);
      }
    }
  }

  @Test
  void aBatchIsOneStatementThatWhollySucceedsOrFails() throws SQLException {
    Connection connection = server.connect();
    run(connection, "CREATE TABLE t (id INT, name VARCHAR(3))");
    connection.setAutoCommit(false);
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
      addRows(insert, "a", null, "c");
      assertThat(insert.executeBatch()).containsExactly(1, 1, 1);
      addRows(insert, "d", "too long");
      assertThatThrownBy(insert::executeBatch).hasMessageContaining("too long");
    }
    connection.commit();

    assertThat(rows(server.connect(), "SELECT * FROM t ORDER BY id"))
        .containsExactly("0|a", "1|null", "2|c");
  }

  @Test
  void aBatchOverwritesOnce() throws SQLException {
    Connection connection = server.connect();
    run(connection, "CREATE TABLE t AS SELECT 9 AS id, 'old'::STRING AS name");
    for (String sql :
        List.of("INSERT OVERWRITE INTO t VALUES (?, ?)", "INSERT OVERWRITE INTO t SELECT ?, ?")) {
      try (PreparedStatement insert = connection.prepareStatement(sql)) {
        addRows(insert, "a", "b");
        insert.executeBatch();
      }
      assertThat(rows(connection, "SELECT * FROM t ORDER BY id")).containsExactly("0|a", "1|b");
    }
  }

  @Test
  void aLimitOnRowsHoldsForItsStatementAlone() throws SQLException {
    Connection connection = server.connect();
    String query = "SELECT * FROM VALUES (1), (2), (3) ORDER BY 1";
    try (var limited = connection.createStatement()) {
      limited.setMaxRows(2);
      limited.execute("CREATE TABLE t AS " + query);
      assertThat(rows(limited.executeQuery(query))).containsExactly("1", "2");
    }
    assertThat(rows(connection, "SELECT * FROM t")).hasSize(3);
  }

  private static void addRows(PreparedStatement insert, String... names) throws SQLException {
    for (int i = 0; i < names.length; i++) {
      insert.setInt(1, i);
      insert.setString(2, names[i]);
      insert.addBatch();
    }
  }

  @Test
  void describingRunsNothing() throws SQLException {
    Connection connection = server.connect();
    run(connection, "CREATE SEQUENCE s", "CREATE TABLE t (id INT)");
    PreparedStatement select =
        connection.prepareStatement(
            "SELECT s.NEXTVAL AS id, 1 / 0 AS never, ?::VARCHAR(7) AS name");

    assertThat(select.getMetaData().getColumnName(3)).isEqualTo("NAME");
    assertThat(select.getMetaData().getPrecision(3)).isEqualTo(7);
    assertThat(select.getParameterMetaData().getParameterCount()).isEqualTo(1);
    connection.prepareStatement("INSERT INTO t VALUES (1)").getMetaData();
    connection.prepareStatement("DROP TABLE t").getMetaData();
    assertThat(rows(connection, "SELECT s.NEXTVAL, (SELECT COUNT(*) FROM t)"))
        .containsExactly("1|0");
  }

  @Test
  void severalStatementsMustBeAskedFor() throws SQLException {
    Statement statement = server.connect().createStatement();
    String script = "CREATE TABLE t (id INT); INSERT INTO t VALUES (1), (2); SELECT SUM(id) FROM t";
    assertThatThrownBy(() -> statement.execute(script))
        .hasMessageContaining("Actual statement count 3");

    statement.unwrap(SnowflakeStatement.class).setParameter("MULTI_STATEMENT_COUNT", 3);
    assertThat(statement.execute(script)).isFalse();
    statement.getMoreResults();
    assertThat(statement.getUpdateCount()).isEqualTo(2);
    assertThat(statement.getMoreResults()).isTrue();
    assertThat(rows(statement.getResultSet())).containsExactly("3");
  }

  @Test
  void anErrorHasItsCodeAndStateAndAResultItsQueryId() throws SQLException {
    Connection connection = server.connect();
    assertThatThrownBy(() -> run(connection, "SELECT * FROM absent"))
        .isInstanceOfSatisfying(
            SQLException.class,
            error -> {
              assertThat(error.getErrorCode()).isEqualTo(2003);
              assertThat(error.getSQLState()).isEqualTo("42S02");
            });
    String id =
        connection
            .createStatement()
            .executeQuery("SELECT 42")
            .unwrap(SnowflakeResultSet.class)
            .getQueryID();
    assertThat(rows(connection, "SELECT * FROM TABLE(RESULT_SCAN('" + id + "'))"))
        .containsExactly("42");
  }

  @Test
  void filesGoUpToAStageAndComeDown(@TempDir Path folder) throws Exception {
    Connection connection = server.connect();
    Path file = Files.writeString(folder.resolve("a.csv"), "1\n2\n");
    String put = "PUT 'file://" + file + "' @inbox/day";
    run(connection, "CREATE STAGE inbox", "CREATE TABLE t (id INT)", put);

    assertThat(rows(server.connect(), "SELECT $1 FROM @inbox")).containsExactly("1", "2");
    Files.writeString(file, "3\n");
    assertThat(rows(connection, put).getFirst()).contains("SKIPPED");
    assertThat(rows(connection, put + " OVERWRITE = TRUE").getFirst()).contains("UPLOADED");
    connection
        .unwrap(SnowflakeConnection.class)
        .uploadStream(
            "@inbox/day",
            "b.csv",
            new ByteArrayInputStream("4\n".getBytes(StandardCharsets.UTF_8)));
    assertThat(connection.createStatement().executeUpdate("COPY INTO t FROM @inbox")).isEqualTo(2);

    run(
        connection,
        "COPY INTO @inbox/out/all.csv FROM (SELECT * FROM t ORDER BY id) SINGLE = TRUE FILE_FORMAT"
            + " = (COMPRESSION = NONE)",
        "GET @inbox/out 'file://" + folder + "'");
    assertThat(folder.resolve("all.csv")).hasContent("3\n4\n");
  }
}
