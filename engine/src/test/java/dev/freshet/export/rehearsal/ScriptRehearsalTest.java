package dev.freshet.export.rehearsal;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.Releases;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptRehearsalTest {
  private static final String PIPELINE =
      """
      CREATE TABLE src (id INT, amount INT);
      CREATE TABLE dst (n INT AUTOINCREMENT, id INT, amount INT, at TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP());
      CREATE TABLE archive (id INT);
      CREATE TABLE log (note STRING);
      CREATE STREAM s ON TABLE src;
      CREATE TASK root SCHEDULE = '2 MINUTE' AS INSERT INTO dst (id, amount) SELECT id, amount FROM s;
      CREATE TASK child AFTER root AS INSERT INTO log VALUES ('done');
      """;
  private static final String FEED =
      "duration: 20m\nfeeds: [{into: src, from: 30s, every: 3m, rows: 2}]\n";
  private static final String PYTHON =
      """
      CREATE PROCEDURE score() RETURNS STRING LANGUAGE PYTHON RUNTIME_VERSION = '3.11' PACKAGES = ('x') HANDLER = 'run'
        AS 'def run(session): return session.table("dst").count()';
      CREATE TASK scoring SCHEDULE = '5 MINUTE' AS CALL score();
      """;
  private static final Design DESIGN = Rehearsals.design(PIPELINE, FEED);

  private static String reasons(Design design, String script) {
    return Rehearsals.reasons(Rehearsals.of(design, script.replace("; ", ";\n")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ALTER TASK root MODIFY AS DELETE FROM dst | uncommitted-edit ROOT@1
          SELECT 1; ALTER TASK GRAPH g UNSET SCHEDULE | uncommitted-edit G@2
          CREATE TASK more AFTER root AS SELECT 1 | uncommitted-edit MORE@1
          ALTER TASK root MODIFY AS DELETE FROM dst; ALTER TASK GRAPH g REVERT | ~~
          ALTER TASK child SET COMMENT = 'x'; ALTER TASK GRAPH g COMMIT | ~~
          CREATE TASK a AS SELECT 1; CREATE TASK GRAPH h ROOTS = (a) SCHEDULE = '1 MINUTE' | suspended-task A@1
          """)
  void aGraphObjectMustBeLeftCommittedAndStarted(String script, String expected) {
    Design design =
        Rehearsals.design(
            PIPELINE.replace("SCHEDULE = '2 MINUTE' ", "")
                + "CREATE TASK GRAPH g ROOTS = (root) SCHEDULE = '2 MINUTE';",
            FEED);
    assertThat(reasons(design, script)).isEqualTo(expected);
  }

  @Test
  void aLogIsJudgedByWhatTheScriptDoesAndNotByWhatTasksAddWhileItWaits() {
    String wait =
        "; CALL SYSTEM$WAIT(3, 'MINUTES'); ALTER TABLE log ADD COLUMN a INT; ALTER TABLE log DROP"
            + " COLUMN a";

    assertThat(reasons(DESIGN, "UPDATE log SET note = note" + wait)).isEmpty();
    assertThat(reasons(DESIGN, "INSERT INTO log VALUES ('done')" + wait))
        .startsWith("doubled-rows LOG");
    assertThat(reasons(DESIGN, "DELETE FROM log" + wait)).startsWith("lost-rows LOG");
  }

  @Test
  void theExportedScriptRunsOverPendingRowsAndHarmsNothing() {
    RehearsalReport report =
        Rehearsals.of(Releases.ofExport(new ExportRequest(DESIGN, null, false), ExportKind.SQL));

    assertThat(report.verdict().reasons()).isEmpty();
    assertThat(report.at()).isEqualTo(Duration.ofSeconds(750));
    assertThat(report.pending()).isEqualTo(2);
    assertThat(report.verdict().coverage().summary()).isEqualTo("2 of 2 tasks at work");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          CREATE OR REPLACE STREAM s ON TABLE src                           | lost-backlog S@1, lost-rows DST@1
          CREATE OR REPLACE STREAM s ON TABLE src SHOW_INITIAL_ROWS = TRUE  | repeated-rows S@1, doubled-rows DST@1
          CREATE TEMPORARY TABLE peek AS SELECT * FROM s                    | lost-backlog S@1, lost-rows DST@1
          DROP TABLE src                                                    | lost-backlog S@1, lost-rows SRC@1, lost-rows DST@1, lost-rows LOG@1, broken-stream S@1, failing-task ROOT@1, failing-load scenarios/default.yaml:2:9@1
          SELECT 1; TRUNCATE TABLE dst                                      | lost-rows DST@2
          UPDATE dst SET amount = 0 WHERE id = 1                            | changed-rows DST@1
          UPDATE dst SET at = '2020-01-01'                                  | changed-rows DST@1
          ALTER TABLE dst DROP COLUMN at                                    | lost-rows DST@1
          INSERT INTO dst (id, amount) VALUES (1, -1)                       | extra-rows DST@1
          CREATE TABLE copy LIKE dst; INSERT INTO copy SELECT * FROM dst; ALTER TABLE dst SWAP WITH copy | changed-rows DST@3
          ALTER TASK root SUSPEND                                           | lost-rows DST@1, lost-rows LOG@1, suspended-task ROOT@1
          ALTER TASK root SUSPEND; TRUNCATE TABLE log; ALTER TASK root RESUME | lost-rows LOG@2
          ALTER TASK root SUSPEND; DROP TASK child; ALTER TASK root RESUME  | lost-rows LOG@2
          ALTER TABLE dst RENAME COLUMN id TO k                             | lost-rows DST@1, lost-rows LOG@1, failing-task ROOT@1
          SELECT 1; ALTER TASK child SUSPEND; DROP TABLE dst                | failed-statement mine:2:1
          BEGIN TRANSACTION; DELETE FROM dst                                | failed-statement mine:1:1
          ALTER TABLE dst ADD COLUMN x INT; UPDATE dst SET x = 1; BEGIN LET a := 1; DELETE FROM dst WHERE id = 1; END | lost-rows DST@4
          TRUNCATE TABLE archive                                            | empty-table ARCHIVE
          -- nothing                                                        | empty-script mine
          ALTER TASK root SUSPEND; EXECUTE NOTEBOOK n(); ALTER TASK root RESUME | unsupported mine:2:1
          TRUNCATE TABLE dst; EXECUTE NOTEBOOK n()                          | lost-rows DST@1, unsupported mine:2:1
          CALL SYSTEM$WAIT(2, 'DAYS')                                       | unfinished-script mine:1:1
          """)
  void itSaysWhatAScriptHarmsAndWhichStatementDoes(String script, String expected) {
    assertThat(reasons(DESIGN, script)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE OR REPLACE STREAM s ON TABLE src AT (STREAM => 's')",
        "CREATE OR REPLACE TABLE log AS SELECT * FROM log",
        "ALTER TABLE src ADD COLUMN note STRING",
        "INSERT INTO dst (id, amount) SELECT id, amount FROM s",
        "INSERT INTO log VALUES ('deployed')",
        "INSERT INTO src VALUES (9000, 1)",
        "ALTER TASK root SUSPEND; ALTER TASK root SET SCHEDULE = '1 HOUR'; ALTER TASK root RESUME",
        "ALTER TASK root SUSPEND; ALTER TABLE dst RENAME TO books; ALTER TABLE books RENAME COLUMN"
            + " amount TO total; ALTER TASK root MODIFY AS INSERT INTO books (id, total) SELECT id,"
            + " amount FROM s; ALTER TASK root RESUME"
      })
  void aSoundScriptPasses(String script) {
    assertThat(reasons(DESIGN, script)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ALTER TABLE archive RENAME COLUMN id TO k        | broken-view OLD_IDS@1
          ALTER TABLE archive ADD COLUMN x INT             | broken-view EVERYTHING@1
          DELETE FROM dst WHERE at < '2020-01-01'          | unmatched-rows DST, idle-after-script NIGHTLY
          UPDATE dst SET amount = 0 WHERE id > 5000        | unmatched-rows DST
          EXECUTE IMMEDIATE 'UPDATE dst SET amount = 0 WHERE id > 5000' | unmatched-rows DST
          MERGE INTO dst USING (SELECT 5000 k) ON id = k WHEN MATCHED THEN UPDATE SET amount = 0 | unmatched-rows DST
          BEGIN IF (EXISTS (SELECT 1 FROM archive)) THEN TRUNCATE TABLE dst;END IF;END | untaken-branch mine:1:48
          DROP TASK nightly                                | unseen-work NIGHTLY
          CREATE ALERT a SCHEDULE = '1 MINUTE' IF (EXISTS (SELECT 1 FROM archive)) THEN DELETE FROM dst; ALTER ALERT a RESUME | idle-after-script A
          CREATE ALERT a SCHEDULE = '1 MINUTE' IF (EXISTS (SELECT 1 FROM archive)) THEN INSERT INTO log VALUES ('a'); ALTER ALERT a RESUME | ~~
          """)
  void whatTheTablesDoNotShowIsNoPass(String script, String expected) {
    String more =
        """
        CREATE VIEW old_ids AS SELECT id FROM archive;
        CREATE VIEW everything AS SELECT * FROM archive;
        CREATE TASK nightly SCHEDULE = 'USING CRON 0 3 * * * UTC' AS INSERT INTO archive SELECT id FROM dst;
        """;

    assertThat(reasons(Rehearsals.design(PIPELINE + more, FEED + "settle: 6m"), script))
        .isEqualTo(expected);
  }

  @Test
  void itShowsTheRows() {
    ScriptHarm harm = Rehearsals.of(DESIGN, "DELETE FROM dst WHERE id = 3").harms().getFirst();

    assertThat(harm.columns()).containsExactly("ID", "AMOUNT");
    assertThat(harm.rows())
        .singleElement()
        .matches(row -> row.note().equals("missing") && "3".equals(row.values().getFirst()));
  }

  @Test
  void itJudgesTheScenariosChecks() {
    String checks =
        "checks: [{name: no archive, none: SELECT * FROM archive}, {name: never, none: SELECT 1}]";

    assertThat(
            reasons(Rehearsals.design(PIPELINE, FEED + checks), "INSERT INTO archive VALUES (1)"))
        .isEqualTo("failed-check no archive@1, fails-anyway never");
  }

  @Test
  void aTaskThatWasNotSimulatedCountsOnlyIfTheScriptAffectsIt() {
    Design design = Rehearsals.design(PIPELINE + PYTHON, FEED);

    assertThat(
            reasons(
                design,
                "ALTER TABLE log ADD COLUMN x INT; ALTER TABLE log DROP COLUMN x; CREATE TABLE more"
                    + " (id INT)"))
        .isEmpty();
    assertThat(reasons(design, "ALTER TABLE dst ADD COLUMN x INT"))
        .isEqualTo("not-simulated SCORING");
  }

  @Test
  void anIdlePipelineShowsNothing() {
    assertThat(
            reasons(
                Rehearsals.design(
                    PIPELINE.replace("INSERT INTO log VALUES ('done')", "SELECT 1"),
                    "duration: 10m"),
                "CREATE TABLE more (id INT)"))
        .isEqualTo("no-work ROOT");
  }

  @Test
  void itWaitsForATimeAtWhichTheStreamThatIsReplacedHasRows() {
    Design design =
        Rehearsals.design(
            PIPELINE
                + """
                CREATE STREAM later ON TABLE dst;
                CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO archive SELECT id FROM later;
                """,
            FEED.replace("from: 30s", "from: 90s").replace("every: 3m", "every: 4m"));

    assertThat(reasons(design, "CREATE OR REPLACE STREAM later ON TABLE dst"))
        .isEqualTo("lost-backlog LATER@1, lost-rows ARCHIVE@1");
  }

  @Test
  void variablesAreFilledInAndPlacesAreThoseOfTheScriptAsWritten() {
    Design design =
        Design.of(
            DESIGN.snapshot().with(Snapshot.SETTINGS, "variables: {target: demo.public.dst}"),
            null);

    ScriptHarm harm =
        Rehearsals.of(
                design,
                "COMMENT ON TABLE {{ target }} IS '{{ text }}'; TRUNCATE TABLE {{ target }}")
            .harms()
            .getFirst();

    assertThat(requireNonNull(harm.statement()).text()).isEqualTo("TRUNCATE TABLE {{ target }}");
    assertThatThrownBy(() -> Rehearsals.of(design, "TRUNCATE TABLE {{ targte }}"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("mine:1:16")
        .hasMessageContaining("'targte' has no value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          amount * 2 FROM s             | amount * 2 FROM s             | false | ~~
          amount FROM s WHERE id > 11   | amount FROM s WHERE id > 11   | false | ~~
          amount * 2 FROM s             | amount * 3 FROM s             | false | changed-rows DST@2
          amount * 2 FROM s             | amount * 2 FROM s WHERE FALSE | false | lost-rows DST@2
          amount FROM s WHERE id > 3    | amount FROM s WHERE id > 12   | true  | lost-rows DST@2
          """)
  void whatTheNewDesignMeansToChangeIsNoHarm(
      String meant, String written, boolean allowLoss, String expected) {
    Design wanted = Rehearsals.design(PIPELINE.replace("amount FROM s", meant), FEED);
    var script =
        new Source(
            "mine",
            "ALTER TASK root SUSPEND;\n"
                + "ALTER TASK root MODIFY AS INSERT INTO dst (id, amount) SELECT id, "
                + written
                + ";\nALTER TASK root RESUME");

    assertThat(
            Rehearsals.reasons(
                Rehearsals.of(
                    Releases.ofScript(new ExportRequest(wanted, DESIGN, allowLoss), script))))
        .isEqualTo(expected);
  }

  @Test
  void aDropFailsUnlessLossIsAllowed() {
    Design wanted = Rehearsals.design(PIPELINE.replaceAll(".*\\blog\\b.*\n", ""), FEED);
    var script =
        new Source(
            "mine",
            "ALTER TASK root SUSPEND;\nDROP TASK child;\nDROP TABLE log;\nALTER TASK root RESUME");

    RehearsalReport allowed =
        Rehearsals.of(Releases.ofScript(new ExportRequest(wanted, DESIGN, true), script));

    assertThat(
            Rehearsals.reasons(
                Rehearsals.of(Releases.ofScript(new ExportRequest(wanted, DESIGN, false), script))))
        .isEqualTo("lost-rows LOG@3");
    assertThat(allowed.verdict().reasons()).isEmpty();
    assertThat(allowed.allowed())
        .extracting(ScriptHarm::subject)
        .containsExactly("DEMO.PUBLIC.LOG");
  }
}
