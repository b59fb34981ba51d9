package dev.freshet.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.assist.PipelinePattern;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Snapshot;
import dev.freshet.export.script.Spelling;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The grants, teardown and monitoring scripts, run in a simulated account. */
class ScriptExportsTest {
  private static final String PIPELINE =
      """
      CREATE TABLE src (id INT);
      CREATE TABLE dst (id INT NOT NULL);
      CREATE STREAM changes ON TABLE src;
      CREATE TASK load WAREHOUSE = compute_wh SCHEDULE = '5 MINUTE'
        WHEN SYSTEM$STREAM_HAS_DATA('changes') AS INSERT INTO dst SELECT id FROM changes;
      """;

  private final LiveAccount account = new LiveAccount();

  @AfterEach
  void close() {
    account.close();
  }

  static Stream<Named<Design>> designs() throws IOException {
    return Stream.concat(
        Designs.samples(),
        Stream.of(
            Named.of("files", Design.ofSql(Designs.FILES)),
            Named.of("graph object", Design.ofSql(PipelinePattern.TASK_GRAPH.sql()))));
  }

  private void run(ExportKind kind, Design design) {
    account.run(kind.export(design).text());
  }

  private void deployAsOwner(Design design) {
    run(ExportKind.GRANTS, design);
    account.run("USE ROLE pipeline_owner");
    run(ExportKind.SQL, design);
  }

  @ParameterizedTest
  @MethodSource("designs")
  void aRoleWithOnlyTheExportedGrantsDeploysRunsAndTearsDown(Design design) {
    design
        .deployment()
        .assumedWarehouses()
        .forEach(name -> account.run("CREATE WAREHOUSE IF NOT EXISTS " + name));
    design.deployment().steps().stream()
        .flatMap(step -> Stream.ofNullable(step.object()))
        .filter(DesignObject::standIn)
        .forEach(object -> account.run(Spelling.createAs(object, object.id())));
    deployAsOwner(design);
    run(ExportKind.SQL, design);
    design
        .taskGraphs()
        .forEach(graph -> account.run("EXECUTE " + Spelling.target(graph.carrier())));
    account.waitMinutes(5).assertNoTaskFailed();

    run(ExportKind.TEARDOWN, design);

    account.run("USE ROLE accountadmin; USE DATABASE demo");
    assertThat(
            Stream.of("TASKS", "STREAMS", "TABLES", "VIEWS", "ALERTS", "STAGES", "PIPES")
                .map(kinds -> account.shown(kinds, "\"name\"")))
        .containsOnly("");
  }

  @Test
  void standInsAreNeverExportedAndEveryGrantOnThemIsNeeded() {
    String theirs =
        "CREATE SCHEMA erp; CREATE TABLE erp.orders (id INT); CREATE TABLE erp.done (id INT);";
    Design design =
        Designs.withStandIns(
            """
            CREATE STREAM changes ON TABLE erp.orders;
            CREATE TASK load SCHEDULE = '1 MINUTE' AS MERGE INTO erp.done d USING changes c
              ON d.id = c.id WHEN NOT MATCHED THEN INSERT VALUES (c.id);
            """,
            theirs);
    account.run(theirs);

    deployAsOwner(design);
    account.run("USE ROLE accountadmin; INSERT INTO erp.orders VALUES (1)").waitMinutes(2);

    assertThat(account.rows("SELECT id FROM erp.done")).isEqualTo("1");
    assertThat(
            ExportKind.GRANTS
                .export(design)
                .text()
                .lines()
                .filter(line -> line.startsWith("GRANT")))
        .map(line -> line.replace(" TO ROLE PIPELINE_OWNER;", ""))
        .containsExactlyInAnyOrder(
            "GRANT CREATE DATABASE, EXECUTE TASK, EXECUTE MANAGED TASK ON ACCOUNT",
            "GRANT USAGE ON DATABASE DEMO",
            "GRANT USAGE, CREATE STREAM, CREATE TASK ON SCHEMA DEMO.PUBLIC",
            "GRANT USAGE ON SCHEMA DEMO.ERP",
            "GRANT SELECT ON TABLE DEMO.ERP.ORDERS",
            "GRANT SELECT, INSERT ON TABLE DEMO.ERP.DONE");
    assertThat(Stream.of(ExportKind.SQL, ExportKind.TEARDOWN, ExportKind.TERRAFORM))
        .allSatisfy(kind ->
            assertThat(kind.export(design).text())
                .doesNotContainPattern(
                    "(?i)(CREATE|DROP) (TABLE|SCHEMA)|snowflake_(table|schema)"));
  }

  @Test
  void aDesignMayDefineTheRoleThatDeploysIt() {
    String grants =
        """
        CREATE ROLE etl;
        GRANT USAGE ON DATABASE demo TO ROLE etl;
        GRANT ALL ON SCHEMA public TO ROLE etl;
        GRANT USAGE ON WAREHOUSE compute_wh TO ROLE etl;
        GRANT EXECUTE TASK ON ACCOUNT TO ROLE etl;
        """;
    Design design =
        Design.of(
            Snapshot.of(
                Map.of(
                    Snapshot.SETTINGS,
                    "format: 1\nrole: etl",
                    Snapshot.MAIN_FILE,
                    grants + PIPELINE)),
            null);

    run(ExportKind.SQL, design);

    assertThat(account.shown("TASKS", "\"owner\", \"state\"")).isEqualTo("ETL started");
  }

  @Test
  void aGraphObjectIsReportedOnlyWhileItIsSuspended() {
    Design design = Design.ofSql(PipelinePattern.TASK_GRAPH.sql());
    run(ExportKind.SQL, design);
    run(ExportKind.MONITORING, design);
    String alerts = "SELECT DISTINCT kind, subject FROM pipeline_alerts";

    assertThat(account.waitMinutes(62).rows(alerts)).isEmpty();
    assertThat(account.run("ALTER TASK GRAPH reading_flow SUSPEND").waitMinutes(62).rows(alerts))
        .isEqualTo("suspensions READING_FLOW");
  }

  private String alertsAfter(String trouble, int minutes) {
    Design design = Design.ofSql(PIPELINE);
    run(ExportKind.SQL, design);
    run(ExportKind.MONITORING, design);
    run(ExportKind.MONITORING, design);
    account.run(trouble).waitMinutes(minutes);
    assertThat(
            account.rows(
                "SELECT name, sql_error_message FROM TABLE(information_schema.alert_history())"
                    + " WHERE state LIKE '%FAILED'"))
        .isEmpty();
    return account.rows("SELECT DISTINCT kind, subject FROM pipeline_alerts ORDER BY 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INSERT INTO src VALUES (1)                          | ''
          INSERT INTO src VALUES (NULL)                       | failures LOAD; lag CHANGES; suspensions LOAD
          ALTER TASK load SUSPEND                             | suspensions LOAD
          ALTER TASK load SUSPEND; INSERT INTO src VALUES (1) | lag CHANGES; suspensions LOAD
          ALTER TABLE src SET MAX_DATA_EXTENSION_TIME_IN_DAYS = 0 | staleness CHANGES
          """)
  void theAlertsTellWhatIsWrongAndNothingElse(String trouble, String expected) {
    assertThat(alertsAfter(trouble, 62)).isEqualTo(expected);
  }

  @Test
  void pipesAndDynamicTablesAreMonitoredToo() {
    Design design = Design.ofSql(Designs.FILES);
    run(ExportKind.SQL, design);
    run(ExportKind.MONITORING, design);

    account.run("COPY INTO @inbox/new/bad FROM (SELECT 'x')").waitMinutes(2);
    account
        .run(
            "ALTER PIPE loader SET PIPE_EXECUTION_PAUSED = TRUE; ALTER DYNAMIC TABLE totals"
                + " SUSPEND")
        .waitMinutes(60);

    assertThat(account.rows("SELECT kind, LEFT(subject, 7) FROM pipeline_alerts ORDER BY 1, 2"))
        .isEqualTo("failures new/bad; lag TOTALS; suspensions LOADER; suspensions TOTALS");
  }
}
