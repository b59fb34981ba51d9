package dev.freshet.hunt;

import static dev.freshet.hunt.Hunts.hunt;
import static dev.freshet.hunt.Hunts.messages;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Design;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.verdict.Reason;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class UnsafePipelinesTest {
  private static final String OVERWRITES =
      """
      CREATE TASK collect SCHEDULE = '1 MINUTE' AS
        INSERT OVERWRITE INTO batch SELECT id, amount FROM new_events;
      CREATE TASK keep AFTER collect AS
        INSERT INTO kept SELECT * FROM batch;
      """;

  private static void assertFinds(String sql, String... expected) {
    HuntReport report = hunt(sql);

    assertThat(messages(report)).containsExactly(expected);
    for (HuntFinding finding : report.findings()) {
      assertThat(new Simulation(Hunts.design(sql), finding.scenario()).run().checks())
          .singleElement()
          .matches(check -> !check.ok() && check.rows().equals(finding.rows()));
    }
  }

  @Test
  void aBatchIsOverwritten() {
    assertFinds(
        OVERWRITES,
        "If KEEP fails at line 4, 2 rows never reach KEPT: the next run overwrites BATCH");
  }

  @Test
  void anotherGraphAddsRowsBetweenTheCopyAndTheDelete() {
    assertFinds(
        """
        CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT id, amount FROM new_events;
        CREATE TASK keep SCHEDULE = '100 SECONDS' AS BEGIN
          BEGIN TRANSACTION;
          INSERT INTO kept SELECT * FROM batch;
          DELETE FROM batch;
          COMMIT;
        END;
        """,
        "If KEEP is slow at line 4 while other work goes on, 1 row never reaches KEPT: what COLLECT"
            + " adds to BATCH meanwhile is cleared unread");
  }

  @Test
  void twoTasksShareAStream() {
    assertFinds(
        """
        CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events;
        CREATE TASK audit AFTER keep AS INSERT INTO batch SELECT id, amount FROM new_events;
        """,
        "Even with no fault, rows of EVENTS never reach BATCH: KEEP consumes NEW_EVENTS too",
        "If a batch arrives just before AUDIT reaches line 2, 1 row never reaches KEPT: that"
            + " statement consumes the batch from NEW_EVENTS");
  }

  @Test
  void aWhenLeavesTheLastBatchWaiting() {
    assertFinds(
        """
        CREATE TASK collect SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS
          INSERT INTO batch SELECT id, amount FROM new_events;
        CREATE TASK keep AFTER collect AS BEGIN
          BEGIN TRANSACTION; INSERT INTO kept SELECT * FROM batch; DELETE FROM batch; COMMIT;
        END;
        """,
        "If KEEP fails at line 4, 1 row never reaches KEPT: no later run takes the batch out of"
            + " BATCH until the WHEN of COLLECT holds");
  }

  @Test
  void aTriggeredTaskKeepsItsBatchInATemporaryTable() {
    assertFinds(
        """
        CREATE TASK keep WAREHOUSE = compute_wh WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS BEGIN
          CREATE TEMPORARY TABLE scratch AS SELECT id, amount FROM new_events;
          INSERT INTO kept SELECT * FROM scratch;
        END;
        """,
        "If KEEP fails at line 3, 1 row never reaches KEPT: the temporary table SCRATCH ends with"
            + " the attempt");
  }

  @Test
  void aHandlerCommitsHalfTheWork() {
    assertFinds(
        """
        CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
          BEGIN TRANSACTION;
          INSERT INTO batch SELECT id, amount FROM new_events;
          INSERT INTO kept SELECT id, amount FROM new_events;
          COMMIT;
        EXCEPTION WHEN OTHER THEN COMMIT;
        END;
        """,
        "If KEEP fails at line 4, 2 rows never reach KEPT: another statement has already consumed"
            + " NEW_EVENTS");
  }

  @Test
  void aQueueCanBothDoubleAndLoseRows() {
    assertFinds(
        """
        CREATE TASK drain SCHEDULE = '1 MINUTE' AS BEGIN
          INSERT INTO kept SELECT id, amount FROM events;
          DELETE FROM events;
        END;
        """,
        "If DRAIN fails at line 3, 2 rows reach KEPT twice: the next run repeats what was already"
            + " committed, since no transaction holds the statements together",
        "If a batch arrives just before DRAIN reaches line 3, 1 row never reaches KEPT: that"
            + " statement clears the batch from EVENTS unread");
  }

  @Test
  void aRetryOverwritesWhatATotalStillNeeds() {
    assertFinds(
        """
        CREATE TABLE total AS SELECT 0::NUMBER(12, 2) AS amount;
        CREATE TASK collect SCHEDULE = '1 MINUTE' TASK_AUTO_RETRY_ATTEMPTS = 1 AS
          INSERT OVERWRITE INTO batch SELECT id, amount FROM new_events;
        CREATE TASK add_up AFTER collect AS
          UPDATE total SET amount = amount + (SELECT COALESCE(SUM(amount), 0) FROM batch);
        """,
        "If COLLECT fails after its last statement, 1 row is wrong in TOTAL: the next run"
            + " overwrites BATCH");
  }

  @Test
  void aWhenKeepsAChildFromRebuildingItsTable() {
    assertFinds(
        """
        CREATE TASK keep SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS
          INSERT INTO kept SELECT id, amount FROM new_events;
        CREATE TASK rebuild AFTER keep AS INSERT OVERWRITE INTO batch SELECT * FROM kept;
        """,
        "If REBUILD fails at line 3, 1 row never reaches BATCH: REBUILD does not run again until"
            + " the WHEN of KEEP holds");
  }

  @Test
  void aWatermarkFromTheClockSkipsRows() {
    assertFinds(
        """
        CREATE TABLE mark AS SELECT '2000-01-01'::TIMESTAMP_LTZ AS upto;
        CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
          BEGIN TRANSACTION;
          INSERT INTO kept SELECT id, amount FROM events WHERE seen_at > (SELECT upto FROM mark);
          UPDATE mark SET upto = CURRENT_TIMESTAMP();
          COMMIT;
        END;
        """,
        "If a batch arrives just before KEEP reaches line 5, 1 row never reaches KEPT: that"
            + " statement marks the batch as done in MARK, although it was not read");
  }

  @Test
  void aTableThatIsOnlySwappedInIsComparedToo() {
    assertFinds(
        """
        CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
          CREATE OR REPLACE TABLE next AS SELECT * FROM kept UNION ALL SELECT id, amount FROM new_events;
          DELETE FROM next WHERE id IS NULL;
          ALTER TABLE kept SWAP WITH next;
          DROP TABLE next;
        END;
        """,
        "If KEEP fails at line 3, 2 rows never reach KEPT: the next run overwrites NEXT");
  }

  @Test
  void oneFailureSuspendsTheTask() {
    assertFinds(
        """
        CREATE TASK keep SCHEDULE = '1 MINUTE' SUSPEND_TASK_AFTER_NUM_FAILURES = 1 AS
          INSERT INTO kept SELECT id, amount FROM new_events;
        """,
        "If KEEP fails at line 2, 2 rows never reach KEPT: the failure suspends KEEP");
  }

  @Test
  void aFindingIsSavedAsTheSmallestScenario() {
    HuntReport report =
        hunt(
            OVERWRITES,
            """
            # A busy hour.
            duration: 1h
            feeds:
              - {into: events, rows: 20, key: id}
            steps:
              - {at: 10s, sql: SELECT 1}
            faults:
              - {kind: slow, task: collect, at: 30m, factor: 2}
            checks:
              - {none: SELECT 1 FROM kept WHERE id < 0}
            """);

    assertThat(report.findings().getFirst().scenario().text())
        .isEqualTo(
            """
            # If KEEP fails at line 4, 2 rows never reach KEPT: the next run overwrites BATCH.
            duration: 1m1s
            feeds:
              - {into: events, rows: 1, key: id}
            faults:
              - {kind: error, task: keep, at: 1m}
            checks:
              - {harmless: true}
            """);
  }

  @Test
  void theSavedScenarioHoldsOnceTheDesignIsMended() {
    ScenarioFile saved = hunt(OVERWRITES).findings().getFirst().scenario();
    Design mended =
        Hunts.design(OVERWRITES.replace("'1 MINUTE'", "'1 MINUTE' TASK_AUTO_RETRY_ATTEMPTS = 1"));

    assertThat(new Simulation(mended, saved).run().verdict().ok()).isTrue();
  }

  @Test
  void aCheckCanFailWithAFaultOrWithout() {
    HuntReport report =
        hunt(
            "CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM"
                + " new_events;\n",
            Hunts.FEED
                + """
                checks:
                  - {name: prompt, stream: new_events, max_lag: 90s}
                  - {name: empty, none: SELECT id FROM kept}
                """);

    assertThat(messages(report))
        .containsExactly(
            "Even with no fault added, the check 'empty' fails",
            "If KEEP fails at line 1, the check 'prompt' fails");
  }

  @Test
  void theNumberOfThreadsChangesNothing() {
    Function<Integer, List<Object>> outcome =
        threads -> {
          HuntReport report =
              new Hunt(Hunts.design(OVERWRITES), Hunts.scenario(Hunts.FEED), 24, false, threads)
                  .run();
          return List.of(
              report.trials(),
              report.tried(),
              report.findings().stream().map(found -> found.scenario().text()).toList());
        };

    assertThat(outcome.apply(5)).isEqualTo(outcome.apply(1)).startsWith(24);
  }

  @Test
  void aCancelledHuntKeepsWhatItHasFound() {
    var hunt = new Hunt(Hunts.design(OVERWRITES), Hunts.scenario(Hunts.FEED), Hunts.BUDGET, false);
    hunt.reportingTo(_ -> hunt.cancel());

    assertThatThrownBy(hunt::run).isInstanceOf(CancellationException.class);

    HuntReport report = hunt.interrupted().orElseThrow();
    assertThat(messages(report)).singleElement().asString().startsWith("If KEEP fails at line 4");
    assertThat(report.verdict().reasons())
        .extracting(Reason::kind)
        .containsExactly("finding", "interrupted");
  }

  @Test
  void aCancelledHuntStops() {
    var hunt = new Hunt(Hunts.design(OVERWRITES), Hunts.scenario(Hunts.FEED), Hunts.BUDGET, false);

    hunt.cancel();

    assertThatThrownBy(hunt::run).isInstanceOf(CancellationException.class);
  }

  @Test
  void aJavaScriptProcedureKeepsItsBatchInATemporaryTable() {
    assertFinds(
        """
        CREATE PROCEDURE post() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
          snowflake.execute({sqlText: 'CREATE TEMPORARY TABLE scratch AS SELECT id, amount FROM new_events'});
          snowflake.execute({sqlText: 'INSERT INTO kept SELECT * FROM scratch'});
        $$;
        CREATE TASK keep SCHEDULE = '1 MINUTE' AS CALL post();
        """,
        "If KEEP fails at line 3, 2 rows never reach KEPT: the temporary table SCRATCH ends with"
            + " the attempt");
  }
}
