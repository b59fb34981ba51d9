package dev.freshet.design;

import static dev.freshet.design.Designs.edges;
import static dev.freshet.design.Designs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.diagnostic.InputException;
import dev.freshet.sql.tree.Create;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DesignTest {
  private static final String PIPELINE =
      """
      CREATE TASK tidy FINALIZE = load AS TRUNCATE TABLE raw;
      CREATE TASK report AFTER load AS CALL summarize();
      CREATE TASK load WAREHOUSE = wh WHEN SYSTEM$STREAM_HAS_DATA('changes') AS
        INSERT INTO clean SELECT id FROM recent;
      CREATE PROCEDURE summarize() RETURNS INT AS 'BEGIN
        CREATE TEMPORARY TABLE scratch AS SELECT id FROM clean;
        EXECUTE IMMEDIATE ''INSERT INTO totals SELECT COUNT(*) FROM scratch'';
      END';
      CREATE VIEW recent AS SELECT id, amount::INT AS whole FROM changes;
      CREATE STREAM changes ON TABLE raw;
      CREATE TABLE raw (id INT PRIMARY KEY, amount FLOAT);
      CREATE TABLE clean (id INT DEFAULT ids.NEXTVAL);
      CREATE SEQUENCE ids;
      """;

  private static Design with(String settings, String sql) {
    return Design.of(
        Snapshot.of(Map.of(Snapshot.SETTINGS, settings, Snapshot.MAIN_FILE, sql)), null);
  }

  private static Design edited(Design design, String from, String to) {
    String text = design.snapshot().text(Snapshot.MAIN_FILE);
    return design.after(design.snapshot().with(Snapshot.MAIN_FILE, text.replace(from, to)));
  }

  @Test
  void followsViewsCallsAndLiteralSql() {
    assertThat(edges(Design.ofSql(PIPELINE)))
        .containsExactlyInAnyOrder(
            "LOAD FINALIZER TIDY",
            "TIDY WRITE RAW",
            "LOAD AFTER REPORT",
            "SUMMARIZE CALL REPORT",
            "CLEAN READ REPORT",
            "REPORT WRITE TOTALS",
            "CHANGES TRIGGER LOAD",
            "RECENT READ LOAD",
            "CHANGES CONSUME LOAD",
            "LOAD WRITE CLEAN",
            "CHANGES READ RECENT",
            "RAW SOURCE CHANGES");
  }

  @Test
  void aQueryFindsABareNameInPublicButATargetAndAViewDoNot() {
    Design design =
        Design.ofSql(
            """
            CREATE TABLE rates (n INT);
            CREATE TABLE totals (n INT);
            CREATE SCHEMA ops;
            CREATE VIEW ops.summary AS SELECT n FROM totals;
            CREATE TASK ops.add_up AS INSERT INTO totals SELECT rates.n FROM rates;
            """);

    assertThat(edges(design)).contains("RATES READ ADD_UP");
    assertThat(design.ghosts())
        .extracting(ghost -> ghost.id().toString())
        .containsExactly("DEMO.OPS.TOTALS");
  }

  @Test
  void anUnknownNameIsAGhostAndIsReportedWhereItIsWritten() {
    Design design = Design.ofSql(PIPELINE);

    assertThat(design.ghosts()).extracting(Ghost::id).containsExactly(table("TOTALS"));
    assertThat(design.problems())
        .extracting(problem -> problem.span().text())
        .containsExactly("totals");
    assertThat(design.blockers()).isEmpty();
  }

  @Test
  void aTableThatThePipelineOnlyEmptiesIsStillASource() {
    assertThat(Design.ofSql(PIPELINE).sourceTables())
        .extracting(DesignObject::name)
        .containsExactly("RAW");
  }

  @Test
  void tellsColumnsThroughStreamsAndViews() {
    Design design = Design.ofSql(PIPELINE);

    assertThat(DesignColumns.keyOf(design, table("CHANGES"))).containsExactly("ID");
    assertThat(DesignColumns.of(design, table("RECENT")))
        .extracting(column -> column.name() + " " + column.type())
        .containsExactly("ID INT", "WHOLE NUMBER");
  }

  @Test
  void deploysWhatIsNeededFirstAndResumesTheRootLast() {
    Deployment deployment = Design.ofSql(PIPELINE).deployment();

    assertThat(deployment.steps())
        .extracting(step -> ((Create) step.statement()).header().name().last())
        .containsExactly(
            "DEMO",
            "IDS",
            "RAW",
            "CLEAN",
            "CHANGES",
            "RECENT",
            "SUMMARIZE",
            "LOAD",
            "REPORT",
            "TIDY");
    assertThat(deployment.resumes())
        .extracting(DesignObject::name)
        .containsExactly("TIDY", "REPORT", "LOAD");
    assertThat(deployment.assumedWarehouses()).containsExactly("WH");
  }

  @Test
  void leavesSuspendedAndUnstartableTasksAlone() {
    Design design =
        with(
            "suspended: [b]",
            """
            CREATE TASK a AS SELECT 1;
            CREATE TASK b AFTER a AS SELECT 1;
            CREATE TASK c AFTER a AS SELECT 1;
            """);

    assertThat(design.deployment().resumes()).extracting(DesignObject::name).containsExactly("C");
  }

  @Test
  void useLastsToTheEndOfItsFileAndMissingSchemasAreCreated() {
    Design design =
        Design.of(
            Snapshot.of(
                Map.of(
                    "pipeline/a.sql",
                    "GRANT SELECT ON TABLE shop.raw.t TO ROLE r; USE SCHEMA shop.raw; CREATE"
                        + " TABLE t (id INT);",
                    "pipeline/b.sql",
                    "CREATE TABLE t (id INT); CREATE ROLE r;")),
            null);

    assertThat(design.objects())
        .extracting(object -> object.id().toString())
        .containsExactly("SHOP.RAW.T", "DEMO.PUBLIC.T", "R");
    assertThat(design.deployment().steps())
        .extracting(step -> step.statement().span().text())
        .containsSubsequence(
            "CREATE ROLE r",
            "CREATE DATABASE IF NOT EXISTS SHOP",
            "CREATE SCHEMA IF NOT EXISTS SHOP.RAW",
            "CREATE TABLE t (id INT)",
            "GRANT SELECT ON TABLE shop.raw.t TO ROLE r");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE TABLE a (x INT); CREATE VIEW a AS SELECT 1 x                | defined twice
          INSERT INTO a VALUES (1)                                           | holds only CREATE
          CREATE TASK a AFTER b AS SELECT 1; CREATE TASK b AFTER a AS SELECT 1 | cycle through A, B
          CREATE VIEW a AS SELECT * FROM a                                   | cycle through A
          CREATE TABLE {{ env }}_a (x INT) -- {{ fine }}                     | 'env' has no value
          CREATE TASK a AS SELEC 1                                           | syntax error
          """)
  void reportsEachBlockerOnce(String sql, String message) {
    Design design = Design.ofSql(sql);

    assertThat(design.blockers())
        .singleElement()
        .satisfies(problem -> assertThat(problem.message()).contains(message));
    assertThat(design.deployment().steps()).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT id FROM recent | SELECT id FROM
          CREATE TASK load      | CREATE TAS load
          CREATE TASK load      | CRATE TASK load
          WAREHOUSE = wh        | WAREHOUSE =
          CREATE VIEW recent AS | CREATE VIEW recent AS /*
          """)
  void halfTypedSqlKeepsItsLastGoodPicture(String from, String to) {
    Design good = Design.ofSql(PIPELINE);
    Design broken = edited(edited(good, from, to), "tidy", "TIDY");

    assertThat(broken.objects()).anyMatch(DesignObject::broken);
    assertThat(broken.objects())
        .extracting(DesignObject::id)
        .containsExactlyInAnyOrderElementsOf(
            good.objects().stream().map(DesignObject::id).toList());
    assertThat(edges(broken)).containsExactlyInAnyOrderElementsOf(edges(good));
  }

  @Test
  void parsesOnlyTheFilesThatChanged() {
    Design before = Design.ofSql(PIPELINE);
    Design after =
        before.after(before.snapshot().with("pipeline/more.sql", "CREATE TABLE totals (n INT)"));

    assertThat(after.file(Snapshot.MAIN_FILE)).containsSame(before.files().getFirst());
    assertThat(after.problems()).isEmpty();
  }

  @Test
  void fillsVariablesByEnvironmentAndPointsBackAtTheTextAsWritten() {
    Snapshot snapshot =
        Snapshot.of(
            Map.of(
                Snapshot.SETTINGS,
                "variables: {env: dev}\n"
                    + "environments:\n"
                    + "  live: {database: shop, variables: {env: production}}",
                Snapshot.MAIN_FILE,
                "CREATE STREAM {{ env }}_changes ON TABLE missing"));
    Design design = Design.of(snapshot, "live");

    assertThat(design.objects().getFirst().id()).hasToString("SHOP.PUBLIC.PRODUCTION_CHANGES");
    assertThat(design.problems().getFirst().span()).hasToString("pipeline/main.sql:1:42");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          databse: x            | Did you mean database?
          format: 2             | Use a newer Freshet
          timezone: Europe/Pari | Did you mean Europe/Paris?
          lenient: maybe        | true or false
          schema: a b           | not a name in SQL
          name: [a              | not valid YAML
          '{a:\u00a0[1]}'       | no-break space
          """)
  void badSettingsSayWhereAndWhatToDo(String yaml, String advice) {
    assertThatThrownBy(() -> with("# settings 🌊\n" + yaml, ""))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("freshet.yaml:2:")
        .hasMessageContaining(advice);
  }
}
