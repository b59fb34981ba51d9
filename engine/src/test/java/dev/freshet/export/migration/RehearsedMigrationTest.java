package dev.freshet.export.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Design;
import dev.freshet.export.Designs;
import dev.freshet.export.ExportJob;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRefusal;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.LiveAccount;
import dev.freshet.export.output.Export;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the export makes of many kinds of change, once it has rehearsed them. */
class RehearsedMigrationTest {
  private static final String TABLES =
      """
      CREATE SCHEMA raw; USE SCHEMA raw;
      CREATE SEQUENCE ids;
      CREATE TABLE sales (id INT NOT NULL, amount INT, note VARCHAR(40) DEFAULT 'none');
      CREATE TABLE ledger (k INT DEFAULT ids.NEXTVAL, n INT IDENTITY(1, 1), id INT PRIMARY KEY, total INT, doc VARIANT
      );
      CREATE TABLE daily (id INT, peak INT);
      CREATE VIEW big AS SELECT * FROM ledger WHERE total > 0;
      CREATE STREAM fresh ON TABLE sales;
      CREATE TASK post WAREHOUSE = compute_wh SCHEDULE = '2 MINUTE' AS
        INSERT INTO ledger (id, total, doc) SELECT id, amount, TO_VARIANT(note) FROM fresh;
      CREATE TASK roll WAREHOUSE = compute_wh AFTER post AS
        INSERT OVERWRITE INTO daily SELECT id, MAX(total) FROM big GROUP BY id;
      CREATE DYNAMIC TABLE doubled TARGET_LAG = '1 minute' WAREHOUSE = compute_wh AS SELECT id, amount * 2 AS twice FROM sales;
      CREATE DYNAMIC TABLE counted TARGET_LAG = '1 minute' WAREHOUSE = compute_wh AS SELECT id, COUNT(*) AS c FROM ledger GROUP BY id;
      CREATE STREAM redone ON DYNAMIC TABLE doubled;
      CREATE TABLE mirror (id INT, twice INT);
      CREATE TASK reflect WAREHOUSE = compute_wh SCHEDULE = '3 MINUTE' AS
        MERGE INTO mirror m USING (SELECT * FROM redone WHERE METADATA$ACTION = 'INSERT') r ON m.id = r.id
        WHEN MATCHED THEN UPDATE SET twice = r.twice WHEN NOT MATCHED THEN INSERT (id, twice) VALUES (r.id, r.twice);
      """;
  private static final String FILES =
      """
      CREATE FILE FORMAT plain TYPE = CSV;
      CREATE STAGE inbox URL = 's3://bucket/in/' FILE_FORMAT = plain;
      CREATE TABLE landed (id INT, qty INT
      );
      CREATE PIPE loader AUTO_INGEST = TRUE AS COPY INTO landed FROM @inbox;
      CREATE DYNAMIC TABLE copied TARGET_LAG = '1 minute' WAREHOUSE = compute_wh AS SELECT * FROM landed;
      """;

  /** Edits are "old => new", with && between them. A name after ^ is a former one. */
  private static String edited(String sql, String edits) {
    String text = sql;
    for (String edit : edits.split(" && ", -1)) {
      String[] sides = edit.split(" ?=> ?", -1);
      assertThat(text).containsPattern(sides[0]);
      text = text.replaceAll(sides[0], sides[1]);
    }
    return text.replace("; ^", ";\n^").replaceAll("\\^([\\w.]+)", "-- freshet: was $1\n");
  }

  private static ExportJob.Outcome export(String old, String wanted, boolean allowLoss) {
    return new ExportJob(
            ExportKind.MIGRATION,
            new ExportRequest(Design.ofSql(wanted), Design.ofSql(old), allowLoss),
            null)
        .run();
  }

  @Test
  void whatATaskLogsWhileTheScriptWaitsForItIsNotDoubled() {
    assertPasses(
        """
        CREATE TABLE beats (id INT, at TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP()::DATE);
        CREATE TASK beat WAREHOUSE = compute_wh SCHEDULE = '5 MINUTE' AS INSERT INTO beats (id) VALUES (1);
        """,
        "::DATE =>",
        false,
        "SWAP WITH");
  }

  private static void assertPasses(String old, String edits, boolean allowLoss, String statement) {
    String wanted = edited(old, edits);
    ExportJob.Outcome outcome = export(old, wanted, allowLoss);
    String text = outcome.export().text();

    assertThat(outcome.verdict().reasons()).as(text).isEmpty();
    assertThat(outcome.export().withheld()).as(text).isFalse();
    assertThat(text).contains(statement, "saw no harm");
    try (var account = LiveAccount.deploying(old)) {
      account
          .run("USE ROLE accountadmin; CREATE WAREHOUSE other_wh; USE WAREHOUSE compute_wh")
          .run(text);
      account.run("USE ROLE accountadmin").run(ExportKind.SQL.export(Design.ofSql(wanted)).text());
      assertThat(account.shown("TABLES", "\"name\"")).doesNotContain("FRESHET", "_RE");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
              ledger => books && CREATE TABLE books => ^ledger CREATE TABLE books | LEDGER RENAME TO DEMO.RAW.BOOKS
              sales => orders && CREATE TABLE orders => ^sales CREATE TABLE orders | must use its new names
              amount => sum_paid && sum_paid INT, => sum_paid INT, ^amount        | RENAME COLUMN AMOUNT TO SUM_PAID
              total => net && net INT, => net STRING, ^total                      | TOTAL::STRING
              ledger => books && CREATE TABLE books => ^ledger CREATE TRANSIENT TABLE books | AUTOINCREMENT START
              peak INT => top INT, ^peak peak INT && MAX.total. => MAX(total), 0 | RENAME COLUMN PEAK TO TOP
          raw => landing && CREATE SCHEMA => ^raw CREATE SCHEMA               | ALTER SCHEMA DEMO.RAW RENAME TO
              daily => mart.daily && CREATE TABLE mart => CREATE SCHEMA mart; USE SCHEMA raw; ^raw.daily CREATE TABLE mart | RENAME TO DEMO.MART.DAILY
              daily => tmp && mirror => daily && tmp => mirror && CREATE TABLE daily => ^mirror CREATE TABLE daily && CREATE TABLE mirror => ^daily CREATE TABLE mirror | DAILY_RENAMING
              ids => keys && CREATE SEQUENCE => ^ids CREATE SEQUENCE              | ALTER SEQUENCE
              big => large && CREATE VIEW => ^big CREATE VIEW                     | ALTER VIEW
              doubled => x2 && CREATE DYNAMIC TABLE x2 => ^doubled CREATE DYNAMIC TABLE x2 | RENAME TO DEMO.RAW.X2
              fresh => all_sales && TABLE sales; => TABLE sales SHOW_INITIAL_ROWS = TRUE; | AT (STREAM =>
              post => book && roll => sum_up                                      | DROP TASK
              amount \\* 2 => amount * 3                                          | CREATE OR ALTER DYNAMIC TABLE
              AS twice => AS twice, note                                          | CREATE OR ALTER DYNAMIC TABLE
              AS c FROM => AS c, MAX(total) AS m FROM                             | CREATE OR REPLACE DYNAMIC TABLE
              doc VARIANT => doc VARIANT, seen DATE DEFAULT '2026-01-01'::DATE    | SWAP WITH
              doc VARIANT => doc VARIANT, rate INT DEFAULT -1                     | ADD COLUMN RATE
              doc VARIANT => doc VARIANT NOT NULL                                 | SWAP WITH
              total INT, => total INT NOT NULL,                                   | RAISE has_nulls
              id INT PRIMARY KEY => id INT && k INT => k INT PRIMARY KEY          | DROP PRIMARY KEY
              DEFAULT 'none' =>                                                   | CLONE
              daily \\(id INT, peak INT => daily (peak INT, id INT && id, MAX.total. => MAX(total), id | SWAP WITH
              WAREHOUSE = compute_wh AFTER => WAREHOUSE = other_wh AFTER          | must have the warehouse OTHER_WH
              AFTER post => SCHEDULE = '5 MINUTE'                                 | ROLL RESUME
              SCHEDULE = '3 MINUTE' => AFTER roll                                 | REFLECT RESUME
              TASK post => TASK post WITH TAG (team = 'a, b')                     | POST SET TAG team = 'a, b'
              FROM fresh => FROM fresh WHERE amount > 50                          | CREATE OR ALTER TASK
              CREATE VIEW => CREATE TABLE more (id INT); CREATE STREAM s ON TABLE more; CREATE TABLE less (id INT); CREATE TASK t SCHEDULE = '1 MINUTE' AS INSERT INTO less SELECT id FROM s; CREATE VIEW | T RESUME
              CREATE VIEW => CREATE STREAM s ON TABLE sales SHOW_INITIAL_ROWS = TRUE; CREATE TABLE kept (id INT); CREATE TASK t AFTER post AS INSERT INTO kept SELECT id FROM s; CREATE VIEW | SHOW_INITIAL_ROWS
              (?s)CREATE DYNAMIC TABLE doubled.* =>                               | LEFT OUT
          """)
  void aChangeOfTablesAndTasksPasses(String edits, String statement) {
    assertPasses(TABLES, edits, false, statement);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
              FROM @inbox => FROM @inbox ON_ERROR = CONTINUE                      | MODIFIED_AFTER
              loader => porter                                                    | MODIFIED_AFTER
              inbox => drops && CREATE STAGE => ^inbox CREATE STAGE               | ALTER STAGE DEMO.PUBLIC.INBOX RENAME
              qty INT => qty INT, CONSTRAINT known CHECK (id > 0)                 | DROP PIPE
              landed => arrived && CREATE TABLE => ^landed CREATE TABLE           | MODIFIED_AFTER
              qty INT => pieces INT ^qty                                          | PIPE_EXECUTION_PAUSED = FALSE
              qty INT => qty STRING                                               | SWAP WITH
              (?s)qty INT(.*)FROM @inbox => qty INT, file STRING$1FROM (SELECT \\$1, \\$2, METADATA\\$FILENAME FROM @inbox) | MODIFIED_AFTER
          s3://bucket/in/ => s3://bucket/other/                               | MODIFIED_AFTER
          TYPE = CSV => TYPE = CSV TRIM_SPACE = TRUE                          | CREATE OR ALTER FILE FORMAT
          """)
  void aChangeOfLoadingPasses(String edits, String statement) {
    assertPasses(FILES, edits, false, statement);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ledger => books && ids.NEXTVAL => ids.NEXTVAL + 0 | DROP TABLE IF EXISTS DEMO.RAW.LEDGER
          total => net                                  | DROP COLUMN IF EXISTS TOTAL
          total INT => total FLOAT                      | TOTAL::FLOAT
          (?s)CREATE DYNAMIC TABLE doubled.* =>         | DROP STREAM
          sales \\(id INT NOT NULL => sales (id NUMBER(20, 2) NOT NULL | SWAP WITH
          """)
  void aLossThatIsAllowedPasses(String edits, String statement) {
    assertPasses(TABLES, edits, true, statement);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
              ledger => books       | put this line above that CREATE: -- freshet: was ledger
              total => net          | If NET is its new name, end that column's line with: -- freshet: was total
              ids => keys           | -- freshet: was ids
          daily => days && peak => top && roll => sum_up | -- freshet: was daily
          sales => orders && fresh => unread | -- freshet: was sales
              raw => landing        | -- freshet: was raw
          """)
  void aRenameThatIsNotToldStopsTheExport(String edits, String advice) {
    Export export = export(TABLES, edited(TABLES, edits), false).export();

    assertThat(export.withheld()).isTrue();
    assertThat(export.warnings()).anyMatch(warning -> warning.contains(advice));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
              CREATE VIEW => CREATE TASK x AFTER post AS SELECT nothing FROM sales; CREATE VIEW | failing-task
          total INT => total NUMBER(1)                                          | failed-statement
          CREATE SEQUENCE ids; => CREATE SEQUENCE ids; CREATE SEQUENCE other; && ids.NEXTVAL => other.NEXTVAL | changed-rows
          """)
  void aMigrationThatDoesHarmIsWithheld(String edits, String kind) {
    ExportJob.Outcome outcome = export(TABLES, edited(TABLES, edits), false);

    assertThat(outcome.export().withheld()).isTrue();
    assertThat(outcome.verdict().reasons(Outcome.FAILED))
        .as(outcome.export().text())
        .extracting(Reason::kind)
        .contains(kind);
  }

  @Test
  void aPipeThatNeedsOtherFilesIsNotPromisedToLoseNothing() {
    ExportJob.Outcome outcome = export(FILES, edited(FILES, "qty INT => qty INT, more INT"), false);

    assertThat(outcome.verdict().reasons())
        .extracting(Reason::kind)
        .containsExactly("reshaped-files");
    assertThat(outcome.export().text())
        .contains("NOT FULLY REHEARSED", "ADD COLUMN")
        .doesNotContain("loses no row");
  }

  @Test
  void initialRowsThatNothingHasConsumedStopTheScript() {
    String old =
        """
        CREATE TABLE a AS SELECT 1 AS id; CREATE TABLE b (id INT);
        CREATE STREAM s ON TABLE a SHOW_INITIAL_ROWS = TRUE;
        CREATE TASK t SCHEDULE = '1 MINUTE' AS INSERT INTO b SELECT id FROM s;
        """;
    String script =
        export(old, edited(old, "TABLE a SHOW => TABLE a APPEND_ONLY = TRUE SHOW"), false)
            .export()
            .text();

    try (var account = LiveAccount.deploying(old)) {
      assertThatThrownBy(() -> account.run(script))
          .cause()
          .hasMessageContaining("has initial rows");
      assertThat(account.shown("STREAMS", "\"name\", \"mode\"")).isEqualTo("S DEFAULT");

      account.waitMinutes(2).run("INSERT INTO a VALUES (2)").run(script).waitMinutes(2);

      assertThat(account.rows("SELECT id FROM b ORDER BY 1")).isEqualTo("1; 2");
    }
  }

  @Test
  void aTableThatTakesThePlaceOfAViewNeedsItsRows() {
    String old = "CREATE TABLE a (id INT); CREATE VIEW b AS SELECT id FROM a;";
    String wanted =
        """
        CREATE TABLE a (id INT); CREATE TABLE b (id INT); CREATE STREAM s ON TABLE a %s;
        CREATE TASK t SCHEDULE = '1 MINUTE' AS INSERT INTO b SELECT id FROM s;
        """;
    String scenario = "duration: 10m\nsettle: 3m\nfeeds: [{into: a}]";
    Function<String, List<Reason>> reasons =
        option ->
            new ExportJob(
                    ExportKind.MIGRATION,
                    new ExportRequest(
                        Designs.withScenario(wanted.formatted(option), scenario),
                        Designs.withScenario(old, scenario),
                        false),
                    null)
                .run()
                .verdict()
                .reasons();

    assertThat(reasons.apply("")).extracting(Reason::kind).containsExactly("lost-rows");
    assertThat(reasons.apply("SHOW_INITIAL_ROWS = TRUE")).isEmpty();
  }

  @Test
  void aRoleThatCannotCreateTablesIsLentOneForItsNotes() {
    assertPasses(
        """
        CREATE ROLE etl;
        CREATE TABLE log (n INT);
        GRANT EXECUTE TASK, EXECUTE MANAGED TASK ON ACCOUNT TO ROLE etl;
        GRANT USAGE ON WAREHOUSE compute_wh TO ROLE etl;
        GRANT USAGE ON DATABASE demo TO ROLE etl;
        GRANT USAGE, CREATE TASK ON SCHEMA public TO ROLE etl;
        GRANT INSERT ON TABLE log TO ROLE etl;
        USE ROLE etl;
        CREATE TASK tick SCHEDULE = '1 MINUTE' AS INSERT INTO log VALUES (1);
        """,
        "1 MINUTE => 2 MINUTE",
        false,
        "FRESHET_MIGRATION_ETL TO ROLE ETL");
  }

  @Test
  void aConstraintThatAnAlterAddedIsNotAddedAgain() {
    String old = "CREATE TABLE a (id INT); ALTER TABLE a ADD CONSTRAINT pk PRIMARY KEY (id);";
    String wanted =
        "-- freshet: was a\n"
            + old.replace("TABLE a", "TABLE b").replace("id INT", "id INT, more INT");

    ExportJob.Outcome outcome = export(old, wanted, false);

    assertThat(outcome.verdict().reasons()).isEmpty();
    assertThat(outcome.export().text())
        .contains("RENAME TO", "ADD COLUMN")
        .doesNotContain("CONSTRAINT");
  }

  @Test
  void rowsThatTheScenarioLeavesOnTheirWayAreNoHarm() {
    String chain =
        """
        CREATE TABLE a (id INT); CREATE TABLE b (id INT); CREATE TABLE c (id INT);
        CREATE STREAM sa ON TABLE a; CREATE STREAM sb ON TABLE b;
        CREATE TASK quick SCHEDULE = '4 MINUTE' AS INSERT INTO b SELECT id FROM sa;
        CREATE TASK by_hand AS INSERT INTO c SELECT id FROM sb;
        """;
    String scenario =
        "duration: 20m\n"
            + "feeds: [{into: a, every: 20s}]\n"
            + "steps: [{at: 17m, sql: EXECUTE TASK by_hand}]";
    var request =
        new ExportRequest(
            Designs.withScenario(chain.replace("TASK quick", "TASK quick COMMENT = 'x'"), scenario),
            Designs.withScenario(chain, scenario),
            false);

    Verdict verdict = new ExportJob(ExportKind.MIGRATION, request, null).run().verdict();

    assertThat(verdict.reasons()).extracting(Reason::kind).containsExactly("unsettled-table");
  }

  @Test
  void aCommentOnARenameThatWasMadeEarlierChangesNothing() {
    String swapped =
        edited(TABLES, "daily \\(id INT, peak INT => daily (id INT, ^peak peak INT ^id");

    assertThat(export(swapped, swapped, false).export().text()).contains("There is nothing to run");
  }

  @Test
  void whatWasNotRehearsedIsNamedAndNotPromised() {
    String python =
        """
        CREATE PROCEDURE score() RETURNS INT LANGUAGE PYTHON RUNTIME_VERSION = '3.11' HANDLER = 'f'
          AS $$def f(session): return session.table('ledger').count()$$;
        CREATE TASK scoring AFTER post AS CALL score();
        """;

    ExportJob.Outcome outcome =
        export(
            TABLES + python,
            edited(TABLES, "doc VARIANT => doc VARIANT, more INT") + python,
            false);

    assertThat(outcome.verdict().reasons(Outcome.FAILED)).isEmpty();
    assertThat(outcome.verdict().outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    assertThat(outcome.export().withheld()).isFalse();
    assertThat(outcome.export().text())
        .contains("NOT FULLY REHEARSED", "DEMO.RAW.SCORING", "ADD COLUMN")
        .doesNotContain("loses no row");
  }

  @Test
  void aDesignThatCannotBeDeployedGetsNoMigration() {
    assertThatThrownBy(() ->
            export(
                TABLES, edited(TABLES, "SELECT \\* FROM ledger => SELECT totl FROM ledger"), false))
        .isInstanceOf(ExportRefusal.class)
        .hasMessageContaining("TOTL");
  }
}
