package dev.freshet.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.check.Checker;
import dev.freshet.check.report.Finding;
import dev.freshet.check.report.Rule;
import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts that are a small part of a project, so that most of what they use is missing. */
class LoneScriptsTest {
  private static Result task(String body) {
    return Result.ofSheet("CREATE TASK t SCHEDULE = '5 MINUTES' AS " + body + ";").runsWell();
  }

  private static List<Rule> findings(Result result) {
    return Checker.check(result.design(), false).stream().map(Finding::rule).toList();
  }

  @Test
  void aTableThatJsonIsCopiedIntoHasOneVariant() {
    assertThat(task("COPY INTO raw FROM @s FILE_FORMAT = (TYPE = JSON)").definition("raw"))
        .endsWith("( column1 VARIANT )");
  }

  @Test
  void aTransformNamesTheColumnsAndImpliesTheFormat() {
    Result result =
        task(
            "COPY INTO raw FROM (SELECT $1:ring::INT, $1:at::DATE AS seen, METADATA$FILENAME FROM"
                + " @s) FILE_FORMAT = f");

    assertThat(result.definition("raw")).endsWith("( ring NUMBER, seen DATE, filename VARCHAR )");
    assertThat(result.definition("f")).endsWith("TYPE = JSON");
  }

  @Test
  void aStageHasTheFormatThatItsReadersLeaveToIt() {
    assertThat(task("COPY INTO a FROM (SELECT $1:x FROM @s)").definition("s"))
        .endsWith("(TYPE = JSON)");
    assertThat(task("COPY INTO a FROM (SELECT $2 FROM @json)").definition("json"))
        .contains("TYPE = CSV");
  }

  @Test
  void theNamesThatReadersUseTakeThePlacesThatAWriterFills() {
    Result result =
        task(
            """
            BEGIN
              COPY INTO raw FROM (SELECT $1, METADATA$FILENAME, CURRENT_TIMESTAMP() FROM @json_in);
              INSERT INTO clean SELECT loaded_at, origin, doc:ring::INT FROM raw;
            END\
            """);

    assertThat(result.definition("raw"))
        .endsWith("( doc VARIANT, origin VARCHAR, loaded_at TIMESTAMP_NTZ )");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CALL SYSTEM$SEND_EMAIL('mailer', 'a@example.com', 'Done', 'All done')",
        "CREATE OR REPLACE TABLE elsewhere.copy CLONE birds",
        "INSERT INTO places SELECT geo.tools.region_of(lat, lon) FROM birds",
        "ALTER DYNAMIC TABLE totals REFRESH",
        "BEGIN ALTER EXTERNAL TABLE e REFRESH; INSERT INTO o SELECT price * 2 FROM e; END",
        "INSERT INTO o SELECT kind, ring FROM (SELECT 'a' AS kind, * FROM a UNION ALL SELECT 'b', *"
            + " FROM b)",
        "INSERT INTO o SELECT SHA1_BINARY(name), ARRAY_SIZE(tags), OBJECT_KEYS(doc),"
            + " CONVERT_TIMEZONE('UTC', timezone, seen) FROM birds",
        "INSERT INTO o SELECT 1 FROM birds b JOIN rings r ON b.ring_id = r.code",
        "EXECUTE IMMEDIATE $$ DELETE FROM a; DELETE FROM b; $$"
      })
  void aTaskRunsOnItsStandIns(String body) {
    assertThat(findings(task(body))).containsOnly(Rule.SILENT_FAILURE);
  }

  @Test
  void aMergeSeesTheChangeColumnsBehindItsSubquery() {
    Result result =
        Result.ofSheet(
            """
            CREATE TASK t WAREHOUSE = w WHEN SYSTEM$STREAM_HAS_DATA('arrivals') AS
            MERGE INTO birds b USING (SELECT doc:id id FROM arrivals) a ON b.id = TO_NUMBER(a.id)
            WHEN MATCHED AND METADATA$ACTION = 'DELETE' THEN DELETE
            WHEN NOT MATCHED AND METADATA$ACTION = 'INSERT' THEN INSERT (id) VALUES (a.id);
            """);

    assertThat(result.runsWell().definition("birds")).startsWith("CREATE TABLE");
  }

  @Test
  void theSampleTablesHaveTheirRealColumns() {
    Result result =
        Result.ofSheet("CREATE TABLE mine AS SELECT * FROM snowflake_sample_data.tpch_sf1.region;");

    assertThat(result.notes()).isEmpty();
    assertThat(result.definition("region"))
        .endsWith("( r_regionkey NUMBER, r_name VARCHAR, r_comment VARCHAR )");
  }

  @Test
  void whatAStandInLacksIsNoFinding() {
    Result result =
        Result.ofSheet(
            """
            USE ROLE loader;
            CREATE STREAM s ON TABLE other.raw.birds;
            CREATE TASK t WAREHOUSE = w AFTER first WHEN SYSTEM$STREAM_HAS_DATA('s') AS CALL drain();
            USE ROLE sysadmin;
            CREATE DATABASE mine;
            CREATE STREAM more ON TABLE other.raw.nests;
            """);

    assertThat(findings(result)).doesNotContain(Rule.WHEN_NOT_CONSUMED, Rule.SILENT_FAILURE);
    assertThat(Checker.check(result.design(), false))
        .noneMatch(finding -> finding.diagnostic().message().contains("GRANT"));
  }

  @Test
  void nothingOfTheStandInsIsExported() {
    Result result =
        Result.ofSheet(
            "CREATE DATABASE {{db}}; USE ROLE loader; CREATE STREAM s ON TABLE other.raw.birds;");
    String file = Snapshot.STAND_INS + "more.sql";
    Design design = result.design();

    assertThat(
            new DeployableDesign(
                    design.after(
                        design.snapshot().with(file, "GRANT ROLE sysadmin TO ROLE loader;")))
                .steps())
        .extracting(step -> step.statement().span().text())
        .containsExactly("CREATE DATABASE my_db", "CREATE STREAM s ON TABLE other.raw.birds");
  }

  @Test
  void aTaskIsInTheSchemaOfItsParent() {
    Result result =
        Result.ofSheet("CREATE TASK child AFTER ops.jobs.parent AS SELECT 1;").runsWell();

    assertThat(result.design().objects(ObjectKind.TASK))
        .allMatch(task -> task.id().toString().startsWith("OPS.JOBS."));
  }

  @Test
  void defineCreatesAndRefreshIsAStep() {
    Result result =
        Result.ofSheet(
            """
            DEFINE TABLE birds (ring INT);
            DEFINE DYNAMIC TABLE rings (ring INT, seen DATE) TARGET_LAG = '1 HOUR' WAREHOUSE = w
              DATA_METRIC_SCHEDULE = 'TRIGGER_ON_CHANGES' AS SELECT ring, d FROM birds, days;
            ALTER DYNAMIC TABLE rings REFRESH;
            LIST @anywhere;
            """);

    assertThat(result.names()).containsExactly("BIRDS", "RINGS");
    assertThat(result.notes()).isEmpty();
    assertThat(result.definition("days")).endsWith("( d DATE )");
    assertThat(result.text("scenarios/default.yaml")).contains("ALTER DYNAMIC TABLE rings REFRESH");
  }
}
