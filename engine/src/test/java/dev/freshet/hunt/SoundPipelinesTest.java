package dev.freshet.hunt;

import static dev.freshet.hunt.Hunts.hunt;
import static dev.freshet.hunt.Hunts.messages;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.assist.PipelinePattern;
import dev.freshet.design.Design;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.scenario.ScenarioFile;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class SoundPipelinesTest {
  private static final String VARIES = ", from the clock, a sequence or a random function";

  private static void assertClean(HuntReport report) {
    assertThat(messages(report)).isEmpty();
    assertThat(report.trials()).isPositive();
    assertThat(report.leftOut())
        .noneMatch(note -> note.contains("by itself") || note.startsWith("Part of"));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "STALENESS_ALERT")
  void thePatternsAreSound(PipelinePattern pattern) {
    Design design = Design.ofSql(pattern.sql());

    assertClean(new Hunt(design, ScenarioFile.of(design, "default"), Hunts.BUDGET, false).run());
  }

  @ParameterizedTest
  @ValueSource(strings = {"orders-cdc", "customer-history", "nightly-graph", "document-inbox"})
  void theSoundSamplesAreSound(String sample) {
    Design design = Workspace.open(Path.of("../sample-workspaces", sample)).design();

    assertClean(new Hunt(design, ScenarioFile.of(design, "default"), Hunts.BUDGET, false).run());
  }

  @Test
  void theTimeAtWhichAFileCameIsNoDifference() {
    Design design =
        Design.ofSql(
            """
            CREATE STAGE s;
            CREATE TABLE t (id INT, came TIMESTAMP, read_at TIMESTAMP);
            CREATE TASK load SCHEDULE = '5 MINUTES' AS COPY INTO t
              FROM (SELECT $1, METADATA$FILE_LAST_MODIFIED, METADATA$START_SCAN_TIME FROM @s);
            """);

    assertClean(new Hunt(design, ScenarioFile.of(design, "default"), Hunts.BUDGET, false).run());
  }

  @Test
  void batchesThatComeSeveralTimesInOneGraphRunRaiseNoFalseAlarm() {
    Design design = Workspace.open(Path.of("../sample-workspaces/fleet-telemetry")).design();
    ScenarioFile brief = ScenarioFile.of(design, "default").withDuration(Duration.ofSeconds(130));

    assertClean(new Hunt(design, brief, Hunts.BUDGET, false).run());
  }

  @Test
  void valuesOfTheClockAndOfSequencesAreFollowedWhereverTheyGo() {
    HuntReport report =
        hunt(
            """
            CREATE SEQUENCE batches;
            CREATE TABLE staged (id INT, batch INT, token STRING DEFAULT UUID_STRING(), day DATE);
            CREATE STREAM new_staged ON TABLE staged;
            CREATE VIEW renamed (a, b, c, d) AS SELECT id, batch, token, day FROM new_staged;
            CREATE TABLE final (id INT, batch INT, token STRING, day DATE, told STRING);
            CREATE FUNCTION today() RETURNS DATE AS 'CURRENT_DATE()';
            CREATE PROCEDURE stage(number INT) RETURNS STRING AS $$ BEGIN
              INSERT INTO staged (id, batch, day) SELECT id, :number, today() FROM new_events;
              RETURN 'batch ' || number;
            END $$;
            CREATE TASK collect SCHEDULE = '1 MINUTE' AS DECLARE n INT; said STRING; BEGIN
              SELECT batches.NEXTVAL INTO :n;
              CALL stage(:n) INTO :said;
              CALL SYSTEM$SET_RETURN_VALUE(:said);
            END;
            CREATE TASK finish AFTER collect AS
              INSERT INTO final WITH r AS (SELECT * FROM renamed)
              SELECT r.*, SYSTEM$GET_PREDECESSOR_RETURN_VALUE() FROM r;
            """);

    assertClean(report);
    assertThat(report.leftOut())
        .contains(
            "STAGED (BATCH, TOKEN, DAY)" + VARIES, "FINAL (BATCH, TOKEN, DAY, TOLD)" + VARIES);
  }

  @Test
  void aTimeIsNoticedEvenInSqlThatIsBuiltFromText() {
    HuntReport report =
        hunt(
            """
            CREATE TABLE stamped (id INT, stamp STRING, token STRING);
            CREATE TASK keep SCHEDULE = '1 MINUTE' TASK_AUTO_RETRY_ATTEMPTS = 1 AS BEGIN
              LET text STRING := 'INSERT INTO stamped SELECT id, ''' || CURRENT_TIMESTAMP()::STRING
                || ''', UUID_STRING() FROM new_events';
              EXECUTE IMMEDIATE :text;
            END;
            """);

    assertClean(report);
    assertThat(report.leftOut()).contains("STAMPED (STAMP, TOKEN)" + VARIES);
  }

  @Test
  void fedTimesAreComparedAndAMovedBatchIsNoAlarm() {
    HuntReport report =
        hunt(
            """
            CREATE TABLE versions (id INT, seen STRING, action STRING);
            CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
              BEGIN TRANSACTION;
              INSERT INTO kept SELECT id, amount FROM new_events WHERE METADATA$ACTION = 'INSERT';
              INSERT INTO versions SELECT id, seen_at::STRING, METADATA$ACTION FROM new_events;
              COMMIT;
            END;
            """,
            Hunts.CHANGES);

    assertClean(report);
    assertThat(report.tried()).doesNotContain(" 0 interleaves");
    assertThat(report.leftOut()).noneMatch(note -> note.endsWith(VARIES));
  }

  @Test
  void logsAreLeftOutAndOtherTablesOnRequest() {
    String sql =
        """
        CREATE TABLE errors (message STRING);
        CREATE TABLE ends (note STRING);
        CREATE TABLE starts (note STRING);
        CREATE PROCEDURE complain(message STRING) RETURNS INT AS $$ BEGIN
          INSERT INTO errors VALUES (:message);
        END $$;
        CREATE TASK keep SCHEDULE = '1 MINUTE' TASK_AUTO_RETRY_ATTEMPTS = 1 AS BEGIN
          INSERT INTO starts VALUES ('began');
          INSERT INTO kept SELECT id, amount FROM new_events;
        EXCEPTION WHEN OTHER THEN CALL complain(:SQLERRM); RAISE;
        END;
        CREATE TASK tidy FINALIZE = keep AS INSERT INTO ends VALUES ('ended');
        """;

    HuntReport report = hunt(sql, Hunts.scenario(Hunts.FEED).ignoring("kept").text());
    assertClean(report);
    assertThat(report.leftOut())
        .contains(
            "ERRORS, which only handlers, finalizers or alerts write",
            "ENDS, which only handlers, finalizers or alerts write",
            "STARTS, whose rows are written once for each run",
            "KEPT, which the scenario ignores");
  }

  @Test
  void aWatermarkFromTheRowsThemselvesIsSound() {
    assertClean(
        hunt(
            """
            CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
              LET newest INT := (SELECT COALESCE(MAX(id), 0) FROM events);
              INSERT INTO kept SELECT id, amount FROM events
              WHERE id <= :newest AND id NOT IN (SELECT id FROM kept);
              DELETE FROM events WHERE id <= :newest;
            END;
            """));
  }

  @Test
  void triggeredTasksInAChainKeepARunningTotal() {
    assertClean(
        hunt(
            """
            CREATE TABLE totals (parity INT, amount FLOAT);
            CREATE STREAM new_kept ON TABLE kept;
            CREATE TASK keep WAREHOUSE = compute_wh WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS
              INSERT INTO kept
              SELECT id, IFF(METADATA$ACTION = 'INSERT', amount, -amount) FROM new_events;
            CREATE TASK add_up WAREHOUSE = compute_wh WHEN SYSTEM$STREAM_HAS_DATA('new_kept') AS
              MERGE INTO totals t
              USING (SELECT id % 2 AS parity, SUM(amount::FLOAT) AS amount FROM new_kept GROUP BY 1) n
              ON t.parity = n.parity
              WHEN MATCHED THEN UPDATE SET amount = t.amount + n.amount
              WHEN NOT MATCHED THEN INSERT VALUES (n.parity, n.amount);
            """,
            Hunts.CHANGES));
  }

  @Test
  void aTaskThatNeverRunsInTimeIsNamed() {
    HuntReport report = hunt("CREATE TASK rare SCHEDULE = '10 MINUTES' AS DELETE FROM kept;\n");

    assertThat(report.trials()).isZero();
    assertThat(report.leftOut()).contains("RARE, which never ran during the duration");
  }

  @Test
  void theClockAndChanceOfJavaScriptRaiseNoFalseAlarm() {
    HuntReport report =
        hunt(
            """
            CREATE TABLE stamped (id INT, stamp STRING, batch FLOAT, token FLOAT);
            CREATE FUNCTION token() RETURNS FLOAT LANGUAGE JAVASCRIPT AS 'return Math.random()';
            CREATE PROCEDURE post() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
              snowflake.execute({sqlText: `INSERT INTO stamped SELECT id, ?, ${Math.random()}, token() FROM new_events`,
                                 binds: [new Date().toISOString()]});
            $$;
            CREATE TASK keep SCHEDULE = '1 MINUTE' AS CALL post();
            """);

    assertClean(report);
    assertThat(report.leftOut()).contains("STAMPED (STAMP, BATCH, TOKEN)" + VARIES);
  }

  @Test
  void aTableThatNoRowReachedIsLeftOut() {
    HuntReport report =
        hunt(
            """
            CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
              INSERT INTO batch SELECT id, amount FROM new_events;
              INSERT INTO kept SELECT * FROM batch WHERE id > 1000;
            END;
            """);

    assertThat(report.leftOut()).containsExactly("Writing rows to KEPT, which none reached");
  }
}
