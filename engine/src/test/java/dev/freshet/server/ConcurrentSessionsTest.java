package dev.freshet.server;

import static dev.freshet.server.TestServer.rows;
import static dev.freshet.server.TestServer.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import net.snowflake.client.api.resultset.SnowflakeResultSet;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sessions that overlap, wait, poll and cancel, and the clock that they share. */
@Tag("slow")
@Timeout(120)
class ConcurrentSessionsTest {
  private static final String NOW = "SELECT DATE_PART(EPOCH_MILLISECOND, CURRENT_TIMESTAMP())";
  private static final String RUNNING =
      "SELECT query_id FROM TABLE(INFORMATION_SCHEMA.QUERY_HISTORY()) WHERE query_text LIKE"
          + " 'UPDATE%' AND execution_status NOT LIKE 'SUCCESS' AND execution_status NOT LIKE"
          + " 'FAIL%'";

  private final ExecutorService others = Executors.newCachedThreadPool();
  private TestServer server = TestServer.empty();

  @AfterEach
  void stop() throws SQLException {
    server.close();
    others.close();
  }

  private void restartWith(double speed, Duration patience, Duration idleLimit)
      throws SQLException {
    server.close();
    server =
        TestServer.empty(usual ->
            new ServerSettings(0, usual.password(), speed, patience, idleLimit, usual.bugs()));
  }

  /** A session that holds the lock of a table with one row. */
  private Connection holder() throws SQLException {
    Connection holder = server.connect();
    run(holder, "CREATE TABLE t AS SELECT 1::INT AS n", "BEGIN", "UPDATE t SET n = n * 10");
    return holder;
  }

  /** Starts an UPDATE, and returns once it waits for the lock. */
  private Future<Integer> blocked(Statement statement) throws SQLException {
    Future<Integer> update = others.submit(() -> statement.executeUpdate("UPDATE t SET n = n + 1"));
    Connection watcher = server.connect();
    while (rows(watcher, RUNNING).isEmpty()) {
      assertThat(update).isNotDone();
    }
    return update;
  }

  private static long now(Connection connection) throws SQLException {
    return Long.parseLong(rows(connection, NOW).getFirst());
  }

  @Test
  void aSessionWaitsForAnothersLockWhileTimeStandsStill() throws Exception {
    Connection holder = holder();
    Future<Integer> update = blocked(server.connect().createStatement());
    long before = now(holder);
    Thread.sleep(200);

    assertThat(now(holder)).isEqualTo(before + 1);
    assertThat(rows(server.connect(), "SELECT n FROM t")).containsExactly("1");
    run(holder, "COMMIT");
    assertThat(update.get()).isEqualTo(1);
    assertThat(rows(holder, "SELECT n FROM t")).containsExactly("11");
  }

  @Test
  void aWaitEndsAtItsLockTimeout() throws SQLException {
    holder();

    assertThatThrownBy(() -> run(server.connect("LOCK_TIMEOUT", "1"), "DELETE FROM t"))
        .hasMessageContaining("LOCK_TIMEOUT");
  }

  @Test
  void aStatementTimeoutEndsAnyWait() throws SQLException {
    holder();
    Connection hurried = server.connect("STATEMENT_TIMEOUT_IN_SECONDS", "1");

    run(hurried, "CALL SYSTEM$WAIT(900, 'MILLISECONDS')");
    assertThatThrownBy(() -> run(hurried, "CALL SYSTEM$WAIT(2)"))
        .hasMessageContaining("timeout of 1 second");
    assertThatThrownBy(() -> run(hurried, "DELETE FROM t"))
        .hasMessageContaining("timeout of 1 second");
  }

  @Test
  void aDeadlockFailsOnlyTheStatementThatWouldCloseIt() throws Exception {
    Connection first = holder();
    Connection second = server.connect();
    run(second, "CREATE TABLE u AS SELECT 1::INT AS n", "BEGIN", "DELETE FROM u");
    Future<Integer> update = blocked(second.createStatement());

    assertThatThrownBy(() -> run(first, "DELETE FROM u")).hasMessageContaining("deadlock");
    run(first, "ROLLBACK");
    assertThat(update.get()).isEqualTo(1);
  }

  @Test
  void aSessionThatClosesRollsBack() throws Exception {
    Connection holder = holder();
    Future<Integer> update = blocked(server.connect().createStatement());
    holder.close();

    update.get();
    assertThat(rows(server.connect(), "SELECT n FROM t")).containsExactly("2");
  }

  @Test
  void aSessionThatFallsSilentRollsBack() throws Exception {
    restartWith(0, Duration.ofSeconds(45), Duration.ofSeconds(2));
    Connection holder = holder();
    Connection other = server.connect();

    run(other, "UPDATE t SET n = n + 1");
    assertThat(rows(other, "SELECT n FROM t")).containsExactly("2");
    assertThatThrownBy(() -> run(holder, "COMMIT")).isInstanceOf(SQLException.class);
  }

  @Test
  void aSlowStatementIsPolledFor() throws Exception {
    restartWith(0, Duration.ofMillis(20), Duration.ofHours(1));
    Connection holder = holder();
    Future<Integer> update = blocked(server.connect().createStatement());
    Thread.sleep(100);
    run(holder, "COMMIT");

    assertThat(update.get()).isEqualTo(1);
    assertThat(rows(holder, "SELECT n FROM t")).containsExactly("11");
  }

  @Test
  void aWaitingStatementIsCancelledByItsDriverOrBySql() throws Exception {
    Connection holder = holder();
    Statement statement = server.connect().createStatement();
    Future<Integer> update = blocked(statement);
    statement.cancel();
    assertThatThrownBy(update::get).hasMessageContaining("canceled");

    Future<Integer> again = blocked(statement);
    run(holder, "SELECT SYSTEM$CANCEL_QUERY('" + rows(holder, RUNNING).getFirst() + "')", "COMMIT");
    assertThatThrownBy(again::get).hasMessageContaining("canceled");
    assertThat(rows(statement.getConnection(), "SELECT n FROM t")).containsExactly("10");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WITH g AS (SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 50000))) SELECT COUNT(*)"
            + " FROM g a JOIN g b ON a.n + b.n < 0",
        "WITH spin AS PROCEDURE() RETURNS TEXT LANGUAGE JAVASCRIPT AS $$"
            + " /(a*)*\\1b/.test('a'.repeat(99)) $$ CALL spin()"
      })
  void aStatementThatNeverPausesCanBeCancelled(String endless) throws SQLException {
    Statement statement = server.connect().createStatement();
    statement.setQueryTimeout(1);

    assertThatThrownBy(() -> statement.execute(endless)).hasMessageContaining("cancel");
    assertThat(rows(statement.getConnection(), "SELECT 1")).containsExactly("1");
  }

  @Test
  void anAsynchronousStatementLeavesItsSessionFree() throws SQLException {
    Connection holder = holder();
    Connection other = server.connect();
    ResultSet pending =
        other
            .createStatement()
            .unwrap(SnowflakeStatement.class)
            .executeAsyncQuery("UPDATE t SET n = n + 1");

    assertThat(rows(other, RUNNING))
        .containsExactly(pending.unwrap(SnowflakeResultSet.class).getQueryID());
    run(holder, "COMMIT");
    assertThat(pending.next()).isTrue();
    assertThat(pending.getInt(1)).isEqualTo(1);
  }

  @Test
  void withASpeedTasksRunWhileNobodyAsks() throws Exception {
    restartWith(3600, Duration.ofSeconds(45), Duration.ofHours(1));
    server.run(
        "CREATE TABLE ticks (n INT); CREATE TASK tick SCHEDULE = '1 MINUTE' AS INSERT INTO ticks"
            + " VALUES (1); ALTER TASK tick RESUME");
    Connection connection = server.connect();

    for (int looks = 0; rows(connection, "SELECT * FROM ticks").size() < 10; looks++) {
      assertThat(looks)
          .as("too few for their own milliseconds to add up to a minute")
          .isLessThan(1000);
      Thread.sleep(50);
    }
  }

  @Test
  void stoppingAnswersWhoeverWaits() throws Exception {
    holder();
    Future<Integer> update = blocked(server.connect().createStatement());
    server.server().stop();

    assertThatThrownBy(update::get).hasMessageContaining("canceled");
    server = TestServer.empty();
  }
}
