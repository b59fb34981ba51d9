package dev.freshet.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.account.history.Journal;
import dev.freshet.account.session.Session;
import dev.freshet.account.standin.StandIn;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.Source;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * What SQL in one session cannot show: other sessions, leniency, stand-ins, cancelling and memory.
 */
class AccountTest {
  private final List<String> warnings = new ArrayList<>();
  private Account account = Account.create();

  @AfterEach
  void closeAccount() {
    account.close();
  }

  @Test
  void aTransactionThatIdlesForFiveMinutesWhileItBlocksAnotherIsRolledBack() {
    Session idler = account.connect();
    idler.execute("CREATE TABLE t (n INT) AS SELECT 1; BEGIN; UPDATE t SET n = 100");

    Session other = account.connect();
    other.execute("UPDATE t SET n = n + 1");

    assertThat(rows(other, "SELECT n, MINUTE(CURRENT_TIMESTAMP()) FROM t"))
        .containsExactly("2 | 5");
    assertThatThrownBy(() -> idler.execute("COMMIT")).hasMessageContaining("was aborted");
  }

  @Test
  void aTransactionStillOpenWhenItsConnectionEndsIsRolledBack() {
    try (Session first = account.connect()) {
      first.execute("CREATE TABLE t (n INT) AS SELECT 1; BEGIN; DELETE FROM t");
    }
    assertThat(rows(account.connect(), "ALTER SESSION SET LOCK_TIMEOUT = 0; DELETE FROM t"))
        .containsExactly("1");
  }

  @Test
  void lenientRulesWarnOnceWhereSnowflakeWouldRefuse() {
    account =
        Account.create(
            new AccountSettings(
                AccountSettings.DEFAULT.start(), ZoneId.of("UTC"), 1, true, warnings::add),
            Journal.NONE);
    Session session = account.connect();
    session.execute(
        """
        CREATE TABLE log (n INT);
        CREATE TASK root WAREHOUSE = compute_wh AS SELECT 1;
        CREATE SCHEMA away;
        CREATE TASK child WAREHOUSE = compute_wh AFTER public.root AS INSERT INTO public.log VALUES (1);
        ALTER TASK child SET COMMENT = 'checked again';
        ALTER TASK child RESUME;
        EXECUTE TASK public.root\
        """);

    assertThat(rows(session, "SELECT n FROM public.log")).containsExactly("1");
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("Snowflake would refuse this", "different schema");
  }

  @Test
  void aStandInSeesTheArgumentsAndTakesItsTime() {
    Session session = account.connect();
    session.execute(
        "CREATE TABLE log (n INT); CREATE PROCEDURE load(n INT) RETURNS STRING LANGUAGE PYTHON"
            + " HANDLER = 'run' AS 'pass'");
    account
        .standIns()
        .give(
            ObjectKind.PROCEDURE,
            "DEMO.PUBLIC.LOAD",
            new StandIn(
                Parser.script(new Source("stand-in", "INSERT INTO log VALUES (:n)")), 120_000));

    assertThat(rows(session, "CALL load(7); SELECT n, MINUTE(CURRENT_TIMESTAMP()) FROM log"))
        .containsExactly("7 | 2");
  }

  @Test
  void aTaskThatFreshetCannotSimulateIsMarkedAsSuch() {
    account
        .connect()
        .execute(
            """
            CREATE PROCEDURE py() RETURNS STRING LANGUAGE PYTHON AS 'pass';
            CREATE TASK t WAREHOUSE = compute_wh AS CALL py();
            EXECUTE TASK t\
            """);

    assertThat(account.history().taskRuns().getFirst().failure().unsupported()).isTrue();
  }

  @Test
  void oldVersionsAreFreedButNotThoseThatAStreamStillNeeds() {
    Session session = account.connect();
    session.execute(
        """
        CREATE TABLE watched (n INT) AS SELECT 0;
        CREATE TABLE unwatched (n INT) AS SELECT 0;
        CREATE STREAM s ON TABLE watched;
        CREATE TASK t WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS BEGIN UPDATE watched SET n = n + 1; UPDATE unwatched SET n = n + 1; END;
        ALTER TASK t RESUME;
        CALL SYSTEM$WAIT(4, 'DAYS')\
        """);

    long unwatched = session.names().relation(List.of("UNWATCHED")).id();
    assertThat(account.storage().table(unwatched).commits(0, Long.MAX_VALUE)).hasSizeLessThan(500);
    assertThat(rows(session, "SELECT n FROM s")).containsExactly("0", "1151");
    assertThat(rows(session, "SELECT n FROM unwatched AT (OFFSET => -23 * 3600)"))
        .containsExactly("875");
  }

  @Test
  void aSimulationCanBeStoppedWhileAttemptsOverlap() {
    Session session = account.connect();
    session.execute(
        """
        CREATE TASK t WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' OVERLAP_POLICY = ALLOW_ALL_OVERLAP AS CALL SYSTEM$WAIT(5, 'MINUTES');
        ALTER TASK t RESUME\
        """);
    long stopAt = account.clock().now() + 200_000;
    account.clock().schedule(stopAt, Phase.STEP, "stop", account.clock()::stop);

    assertThatThrownBy(() -> session.execute("CALL SYSTEM$WAIT(1, 'DAYS')"))
        .isInstanceOf(CancellationException.class);
    assertThat(account.clock().now()).isEqualTo(stopAt);
  }

  private static List<String> rows(Session session, String script) {
    return SqlStory.rows(session.execute(script), session.zone());
  }
}
