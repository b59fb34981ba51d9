package dev.freshet.export.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.export.ExportKind;
import dev.freshet.export.LiveAccount;
import dev.freshet.export.output.Export;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test changes a pipeline that has handled row 1, while row 2 waits in its stream. */
class MigrationTest {
  private static final String PIPELINE =
      """
      CREATE TABLE src (id INT, note VARCHAR(10));
      CREATE TABLE dst (id INT, note VARCHAR(10));
      CREATE STREAM changes ON TABLE src;
      CREATE TASK load WAREHOUSE = compute_wh SCHEDULE = '5 MINUTE'
      AS INSERT INTO dst SELECT id, note FROM changes;
      """;
  private static final String OVER_A_VIEW =
      PIPELINE.replace("ON TABLE src;", "ON VIEW v; CREATE VIEW v AS SELECT * FROM src;");

  private LiveAccount account = new LiveAccount();
  private String live;

  @AfterEach
  void close() {
    account.close();
  }

  private void deploy(String design) {
    live = design;
    account.run(ExportKind.SQL.export(Design.ofSql(design)).text());
    account.run("INSERT INTO src (id, note) VALUES (1, 'a')").waitMinutes(6);
    account.run("INSERT INTO src (id, note) VALUES (2, 'b')");
  }

  private Export plan(String design, boolean allowLoss) {
    return Migration.between(Design.ofSql(live), Design.ofSql(design), allowLoss);
  }

  private Export migrate(String design) {
    Export export = plan(design, false);
    assertThat(export.withheld()).as(export.text()).isFalse();
    account.run(export.text());
    return export;
  }

  private void assertBothRowsArriveOnce() {
    account.waitMinutes(12).assertNoTaskFailed();
    assertThat(account.rows("SELECT id::INT FROM dst ORDER BY 1")).isEqualTo("1; 2");
  }

  @Test
  void spacingCommentsAndLetterCaseChangeNothing() {
    deploy(PIPELINE);

    Export export = migrate("-- Note\n" + PIPELINE.replace("INT, ", "int,\n  /* x */ "));

    assertThat(export.text()).contains("There is nothing to run.").doesNotContain(";");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          changes              | renamed
          load                 | renamed
          ON TABLE src;        | ON TABLE src APPEND_ONLY = TRUE SHOW_INITIAL_ROWS = TRUE;
          ON TABLE src;        | ON TABLE src COMMENT = 'it''s';
          ON TABLE src;        | ON VIEW v; CREATE VIEW v AS SELECT id, note FROM src WHERE id > 0;
          VARCHAR(10)          | VARCHAR(20)
          (id INT,             | (id INT NOT NULL PRIMARY KEY COMMENT 'key',
          dst (id INT          | dst (id STRING
          dst (id INT          | dst (id NUMBER(12, 2)
          dst (id INT          | dst (id INT DEFAULT 7
          dst (id INT          | dst (id INT CONSTRAINT positive CHECK (id > 0)
          TABLE dst            | TRANSIENT TABLE dst
          src (id INT,         | src (id INT, tier INT DEFAULT 3 NOT NULL,
          (10));               | (10)) CLUSTER BY (id) DATA_RETENTION_TIME_IN_DAYS = 5;
          WAREHOUSE = compute_wh | COMMENT = 'serverless'
          SCHEDULE = '5 MINUTE'  | WHEN SYSTEM$STREAM_HAS_DATA('changes')
          SCHEDULE = '5 MINUTE'  | AFTER first
          """)
  void keepsRowsAndOffsetsAndMatchesAFreshDeployment(String old, String changed) {
    String before = PIPELINE + "CREATE TASK first SCHEDULE = '4 MINUTE' AS SELECT 1;";
    String after = before.replace(old, changed);
    deploy(before);

    assertThat(migrate(after).text()).contains("It loses no row and no offset.");

    assertBothRowsArriveOnce();
    try (var fresh = LiveAccount.deploying(after)) {
      assertThat(account.description()).isEqualTo(fresh.description());
    }
  }

  @Test
  void aStreamKeepsItsOffsetWhenTheViewBeneathIsReplaced() {
    deploy(OVER_A_VIEW);

    migrate(OVER_A_VIEW.replace("SELECT * FROM src", "SELECT id, UPPER(note) AS note FROM src"));

    assertBothRowsArriveOnce();
    assertThat(account.rows("SELECT note FROM dst ORDER BY id")).isEqualTo("a; B");
    assertThat(account.shown("STREAMS", "\"name\"")).isEqualTo("CHANGES");
  }

  @Test
  void aViewWithAStarIsMadeAgainWhenItsTableGainsAColumn() {
    deploy(OVER_A_VIEW);

    Export export =
        migrate(
            OVER_A_VIEW.replace(
                "src (id INT, note VARCHAR(10)", "src (id INT, note VARCHAR(10), more INT"));

    assertThat(export.text()).contains("CREATE OR REPLACE VIEW v COPY GRANTS AS");
    assertThat(account.rows("SELECT id, more FROM changes")).isEqualTo("2 NULL");
  }

  @Test
  void aTargetThatIsFilledByPositionGetsItsColumnsInOrder() {
    deploy(PIPELINE);

    migrate(
        PIPELINE
            .replace("dst (id INT,", "dst (id INT, twice INT,")
            .replace("SELECT id,", "SELECT id, id * 2,"));

    assertBothRowsArriveOnce();
    assertThat(account.rows("SELECT * FROM dst ORDER BY id")).isEqualTo("1 NULL a; 2 4 b");
  }

  @Test
  void aTaskThatLeavesASharedStreamTakesItsBacklogAlong() {
    String idle = "CREATE TASK idle AS INSERT INTO dst SELECT id, note FROM changes;";
    deploy(PIPELINE + idle);

    migrate(
        PIPELINE.replace("FROM changes", "FROM own") + idle + "CREATE STREAM own ON TABLE src;");

    assertBothRowsArriveOnce();
  }

  @Test
  void dropsThatLoseDataAreListedOnTopAndWrittenOnlyOnRequest() {
    String extras = "CREATE TABLE old (a INT); CREATE STREAM unread ON TABLE src;";
    deploy(PIPELINE.replace("src (id INT,", "src (id INT, gone INT,") + extras);

    Export careful = migrate(PIPELINE);

    assertThat(careful.text())
        .startsWith("-- There is nothing to run.\n-- LEFT OUT without --allow-loss")
        .contains("SRC.GONE", "table DEMO.PUBLIC.OLD", "stream DEMO.PUBLIC.UNREAD");
    assertThat(account.rows("SELECT id, gone FROM unread")).isEqualTo("1 NULL; 2 NULL");

    Export bold = plan(PIPELINE, true);
    account.run(bold.text());

    assertThat(bold.text()).contains("THIS SCRIPT LOSES DATA");
    assertBothRowsArriveOnce();
    try (var fresh = LiveAccount.deploying(PIPELINE)) {
      assertThat(account.description()).isEqualTo(fresh.description());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          src (id INT  | src (id STRING
          dst (id INT  | dst (id FLOAT
          ON TABLE src | ON TABLE dst
          TABLE dst (id INT, note VARCHAR(10)) | VIEW dst AS SELECT * FROM src
          """)
  void aDesignThatNeedsALossyChangeIsWithheld(String old, String changed) {
    deploy(PIPELINE);
    String after = PIPELINE.replace(old, changed);

    Export careful = plan(after, false);
    account.run(plan(after, true).text());

    assertThat(careful.withheld()).isTrue();
    assertThat(careful.text()).contains("NOTHING IS WRITTEN").doesNotContain(";");
    try (var fresh = LiveAccount.deploying(after)) {
      assertThat(account.description()).isEqualTo(fresh.description());
    }
  }

  @Test
  void aTableMadeFromAQueryGainsAColumnWithItsSource() {
    String copied =
        PIPELINE
            .replace("dst (id INT, note VARCHAR(10))", "dst AS SELECT * FROM src")
            .replace("INTO dst", "INTO dst (id, note)");
    deploy(copied);

    migrate(copied.replace("id INT,", "id INT, more DATE,"));

    assertBothRowsArriveOnce();
    assertThat(account.rows("SELECT COUNT(more) FROM dst")).isEqualTo("0");
  }

  @Test
  void aRemovedStreamCannotBeSparedIfItsViewIsReplaced() {
    deploy(OVER_A_VIEW + "CREATE STREAM unread ON VIEW v;");

    Export export = plan(OVER_A_VIEW.replace("* FROM src", "* FROM src WHERE id > 0"), false);

    assertThat(export.withheld()).isTrue();
    assertThat(export.text()).contains("DEMO.PUBLIC.UNREAD loses its offset");
  }

  @Test
  void aMigrationThatIsRunTwiceHarmsNothing() {
    deploy(OVER_A_VIEW);

    Export export =
        migrate(
            OVER_A_VIEW
                .replace("* FROM src", "id, note FROM src")
                .replace("TASK load", "TASK renamed"));
    account.run(export.text());

    assertBothRowsArriveOnce();
  }

  @Test
  void aRunUnderWayEndsBeforeItsTableChanges() {
    String slow =
        PIPELINE.replace(
            "INSERT INTO dst SELECT id, note FROM changes;",
            "BEGIN CALL SYSTEM$WAIT(50); INSERT INTO dst SELECT id, note FROM changes; END;");
    deploy(slow);
    account.run("CALL SYSTEM$WAIT(250)");

    migrate(
        slow.replace("dst (id INT, note VARCHAR(10)", "dst (id INT, note VARCHAR(10), n INT")
            .replace("id, note FROM", "id, note, 0 FROM"));

    assertThat(account.rows("SELECT id, n FROM dst ORDER BY 1")).isEqualTo("1 NULL; 2 NULL");
    assertBothRowsArriveOnce();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5 MINUTE   | 2 MINUTE   | load  | CHILD started; LOAD suspended; OTHER started
          TASK load  | TASK moved | load  | CHILD started; MOVED suspended; OTHER started
          AFTER load | AFTER other | child | CHILD suspended; LOAD started; OTHER started
          AFTER load | AFTER other | other | CHILD started; LOAD started; OTHER suspended
          """)
  void aTaskThatWasSuspendedByHandStaysSo(
      String old, String changed, String stopped, String states) {
    String graph =
        PIPELINE
            + "CREATE TASK child AFTER load AS SELECT 1; CREATE TASK other SCHEDULE = '9 MINUTE' AS"
            + " SELECT 2;";
    deploy(graph);
    account.run("ALTER TASK load SUSPEND; ALTER TASK %s SUSPEND".formatted(stopped));
    if (!stopped.equals("load")) {
      account.run("ALTER TASK load RESUME");
    }

    migrate(
        graph
            .replace(old, changed)
            .replace("AFTER load", changed.equals("TASK moved") ? "AFTER moved" : "AFTER load"));

    assertThat(account.shown("TASKS", "\"name\", \"state\"")).isEqualTo(states);
  }

  @Test
  void aScriptThatStopsHalfwayShowsWhatItSuspendedAndCanGoOn() {
    deploy(PIPELINE);
    account.run("CREATE TABLE dst_rebuilt (a INT)");
    String script = plan(PIPELINE.replace("TABLE dst", "TRANSIENT TABLE dst"), false).text();

    assertThatThrownBy(() -> account.run(script)).hasMessageContaining("already exists");

    String query = "SELECT name, state FROM DEMO.PUBLIC.FRESHET_MIGRATION";
    assertThat(script).contains("--   " + query);
    assertThat(account.rows(query)).isEqualTo("TASK DEMO.PUBLIC.LOAD started");
    account
        .run("DROP TABLE dst_rebuilt")
        .run(script.substring(script.indexOf("CREATE TABLE DEMO.PUBLIC.DST_REBUILT")));
    assertBothRowsArriveOnce();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INSERT INTO dst VALUES (NULL, 'x')  | dst (id INT | dst (id INT NOT NULL | holds a NULL
          INSERT INTO dst VALUES (100, NULL)  | dst (id INT | dst (id NUMBER(2)    | out of representable range
          ALTER TABLE dst ADD COLUMN mine INT | dst (id INT | dst (id STRING       | other columns: PUBLIC.DST
          ALTER TABLE dst DROP COLUMN id; ALTER TABLE dst ADD COLUMN id INT | id, note FROM | -id, note FROM | other columns: PUBLIC.DST
          """)
  void anAccountThatWouldComeToHarmStopsItBeforeAnyChange(
      String byHand, String old, String changed, String message) {
    deploy(PIPELINE);
    List<String> before = account.run(byHand).description();

    assertThatThrownBy(() -> migrate(PIPELINE.replace(old, changed)))
        .cause()
        .hasMessageContaining(message);

    assertThat(account.description()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          src (id INT, | src (id INT, more INT,
          VARCHAR(10)  | VARCHAR(20)
          dst (id INT, note VARCHAR(10) | dst (note VARCHAR(10), id INT
          """)
  void theDeployScriptStopsBeforeAnyChangeIfATableDiffers(String old, String changed) {
    deploy(PIPELINE);
    List<String> before = account.description();
    Design other = Design.ofSql(PIPELINE.replace(old, changed).replace("5 MINUTE", "1 MINUTE"));

    assertThatThrownBy(() -> account.run(ExportKind.SQL.export(other).text()))
        .cause()
        .hasMessageContainingAll("Nothing was changed", "PUBLIC.", "Export a migration");

    assertThat(account.description()).isEqualTo(before);
  }

  @Test
  void whatAKeptObjectNeedsIsKept() {
    String views =
        "CREATE VIEW base AS SELECT id FROM src; CREATE VIEW top AS SELECT id FROM base;";
    String reader = "CREATE TASK peek AS SELECT * FROM top;";
    deploy(
        PIPELINE
            + views
            + reader
            + "CREATE SEQUENCE ids; CREATE TABLE old (k INT DEFAULT ids.NEXTVAL);");

    Export export = migrate(PIPELINE + reader);

    assertThat(export.text())
        .contains(
            "view DEMO.PUBLIC.BASE is no longer defined, but stays",
            "IDS is no longer defined, but stays");
    assertThat(account.rows("SELECT id FROM top ORDER BY 1")).isEqualTo("1; 2");
  }

  @Test
  void aCopiedTableGoesOnCountingPastItsKeys() {
    String counted =
        PIPELINE
            .replace("dst (id INT", "dst (k INT IDENTITY(10, 5), id INT")
            .replace("INTO dst", "INTO dst (id, note)");
    deploy(counted);

    migrate(counted.replace("TABLE dst", "TRANSIENT TABLE dst"));

    assertBothRowsArriveOnce();
    assertThat(account.rows("SELECT k FROM dst ORDER BY id")).isEqualTo("10; 15");
  }

  @Test
  void aGraphThatNothingAffectsRunsOn() {
    String other = "CREATE TASK other SCHEDULE = '1 MINUTE' AS SELECT 1;";
    deploy(PIPELINE + other);

    assertThat(migrate(PIPELINE.replace("5 MINUTE", "2 MINUTE") + other).text())
        .doesNotContain("OTHER");
  }

  @Test
  void settingsRoutinesAlertsAndGrantsFollowTheDesign() {
    deploy(
        PIPELINE
            + """
            CREATE WAREHOUSE big WAREHOUSE_SIZE = LARGE AUTO_SUSPEND = 60;
            CREATE SEQUENCE ids;
            CREATE FUNCTION f(a INT) RETURNS INT AS 'a + 1';
            CREATE PROCEDURE p(a INT) RETURNS INT AS BEGIN RETURN a; END;
            CREATE ALERT watch SCHEDULE = '1 MINUTE' IF (EXISTS (SELECT 1)) THEN SELECT 1;
            CREATE ROLE reader;
            GRANT SELECT, INSERT ON TABLE dst TO ROLE reader;
            """);

    migrate(
        PIPELINE
            + """
            CREATE WAREHOUSE big AUTO_SUSPEND = 120;
            CREATE SEQUENCE ids INCREMENT BY 10;
            CREATE FUNCTION f(a INT) RETURNS INT AS 'a + 2';
            CREATE PROCEDURE p(a INT, b INT DEFAULT 5) RETURNS INT AS BEGIN RETURN a + b; END;
            CREATE ALERT watch SCHEDULE = '2 MINUTE' IF (EXISTS (SELECT 1)) THEN BEGIN SELECT 2; END;
            CREATE ROLE reader;
            GRANT SELECT ON TABLE dst TO ROLE reader;
            """);

    assertThat(
            account.rows(
                "SHOW WAREHOUSES LIKE 'big' ->> SELECT \"size\", \"auto_suspend\" FROM $1"))
        .isEqualTo("X-Small 120");
    assertThat(account.rows("SELECT -ids.NEXTVAL + ids.NEXTVAL, f(1)")).isEqualTo("10 3");
    assertThat(account.rows("CALL p(1)")).isEqualTo("6");
    assertThat(account.shown("ALERTS", "\"schedule\", \"state\"")).isEqualTo("2 MINUTE started");
    assertThat(account.rows("SHOW GRANTS TO ROLE reader ->> SELECT \"privilege\" FROM $1"))
        .isEqualTo("SELECT");
  }

  @Test
  void aTaskIsSuspendedAndResumedAsTheSettingsSay() {
    String graph = PIPELINE + "CREATE TASK child AFTER load AS SELECT 1;";
    deploy(graph);
    Design running = Design.ofSql(graph);
    Design halted =
        Design.of(
            running.snapshot().with(Snapshot.SETTINGS, "format: 1\nsuspended: [child]"), null);

    account.run(Migration.between(running, halted, false).text());
    assertThat(account.shown("TASKS", "\"name\", \"state\""))
        .isEqualTo("CHILD suspended; LOAD started");

    account.run(Migration.between(halted, running, false).text());
    assertThat(account.shown("TASKS", "\"name\", \"state\""))
        .isEqualTo("CHILD started; LOAD started");
  }
}
