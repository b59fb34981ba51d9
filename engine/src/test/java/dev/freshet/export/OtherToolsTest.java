package dev.freshet.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.bertramlabs.plugins.hcl4j.HCLParser;
import dev.freshet.design.Design;
import dev.freshet.design.Layout;
import dev.freshet.design.Snapshot;
import dev.freshet.export.migration.Migration;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The exports that other tools take, read by parsers of their formats. */
class OtherToolsTest {
  private static final String AWKWARD = "it's \"é\" $$ {{ x }} {% <a>&\nb";
  private static final String TABLE = Identifiers.quote(AWKWARD.replace("{{ x }}", "{{"));
  private static final String TEXT = Identifiers.literal(AWKWARD + "${y} \\");
  private static final Design ODD =
      Design.ofSql(
          """
          CREATE TABLE %1$s (id INT, note STRING) COMMENT = %2$s;
          CREATE TABLE dst (note STRING) COMMENT = %2$s;
          CREATE STREAM "s'$$" ON TABLE %1$s;
          CREATE TASK "t'$$\n" SCHEDULE = '1 MINUTE' AS BEGIN
            INSERT INTO dst SELECT %2$s FROM "s'$$";
          END;
          """
              .formatted(TABLE, TEXT));

  private static JsonNode terraform(Design design) throws Exception {
    return JsonMapper.shared()
        .valueToTree(new HCLParser().parse(ExportKind.TERRAFORM.export(design).text()));
  }

  private static Document svg(Design design) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(ExportKind.SVG.export(design).text())));
  }

  private static String select(Document svg, String path) throws Exception {
    return XPathFactory.newInstance().newXPath().evaluate(path, svg);
  }

  @ParameterizedTest
  @MethodSource("dev.freshet.export.Designs#samples")
  void everyTaskOfASampleIsAResourceACardAndANode(Design design) throws Exception {
    int tasks = design.objects(ObjectKind.TASK).size();

    assertThat(terraform(design).at("/resource/snowflake_task")).hasSize(tasks);
    assertThat(select(svg(design), "count(//g[@class='card task'])"))
        .isEqualTo(String.valueOf(tasks + design.objects(ObjectKind.ALERT).size()));
    assertThat(
            ExportKind.MERMAID
                .export(design)
                .text()
                .lines()
                .filter(line -> line.matches(" +n\\d+\\(\".*")))
        .hasSizeGreaterThanOrEqualTo(tasks);
  }

  @Test
  void terraformSpellsATaskAsTheProviderDoes() throws Exception {
    JsonNode file =
        terraform(
            Design.ofSql(
                """
                CREATE TABLE src (id INT NOT NULL PRIMARY KEY) CLUSTER BY (ABS(id));
                CREATE STREAM s ON TABLE src APPEND_ONLY = TRUE;
                CREATE TASK root WAREHOUSE = wh SCHEDULE = 'USING CRON 0 2 * * * UTC' TIMEZONE = 'UTC'
                  OVERLAP_POLICY = ALLOW_CHILD_OVERLAP TASK_AUTO_RETRY_ATTEMPTS = 2 AS SELECT 1;
                CREATE TASK quick SCHEDULE = '30 s' AS SELECT 1;
                """));

    JsonNode root = file.at("/resource/snowflake_task/demo_public_root");
    assertThat(root.at("/schedule/using_cron").asString()).isEqualTo("0 2 * * * UTC");
    assertThat(root.get("started").isBoolean()).isTrue();
    assertThat(root.get("allow_overlapping_execution").stringValue()).isEqualTo("true");
    assertThat(root.get("task_auto_retry_attempts").asInt()).isEqualTo(2);
    assertThat(root.get("timezone").asString()).isEqualTo("UTC");
    assertThat(file.at("/resource/snowflake_task/demo_public_quick/schedule/seconds").asInt())
        .isEqualTo(30);
    assertThat(
            file.at("/resource/snowflake_stream_on_table/demo_public_s/append_only").stringValue())
        .isEqualTo("true");
    assertThat(file.at("/resource/snowflake_table/demo_public_src/change_tracking").asBoolean())
        .isTrue();
    assertThat(file.at("/resource/snowflake_table/demo_public_src").toString())
        .contains("\"keys\":[\"ID\"]", "\"cluster_by\":[\"ABS(id)\"]");
    assertThat(file.at("/provider/snowflake/preview_features_enabled"))
        .hasToString("[\"snowflake_table_resource\"]");
  }

  @Test
  void terraformGivesKeysAndDefaultsAsTheProviderReadsThemBack() throws Exception {
    JsonNode table =
        terraform(
                Design.ofSql(
                    """
                    CREATE SEQUENCE seq;
                    CREATE TABLE t (id INT, n INT DEFAULT seq.NEXTVAL, s STRING DEFAULT 'it''s', z INT DEFAULT -1,
                      at TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP(), PRIMARY KEY (id));
                    """))
            .at("/resource/snowflake_table/demo_public_t");

    assertThat(table.at("/column/0/nullable")).hasToString("false");
    assertThat(table.findValues("default"))
        .map(JsonNode::toString)
        .containsExactly(
            "{\"sequence\":\"\\\"DEMO\\\".\\\"PUBLIC\\\".\\\"SEQ\\\"\"}",
            "{\"constant\":\"it's\"}",
            "{\"constant\":\"-1\"}",
            "{\"expression\":\"CURRENT_TIMESTAMP()\"}");
    assertThat(table.at("/lifecycle/prevent_destroy")).hasToString("true");
  }

  @Test
  void terraformSetsBySqlWhatNoResourceSays() throws Exception {
    Design design =
        Design.ofSql(
            """
            CREATE TABLE t (id INT WITH TAG (pii = 'yes'));
            CREATE TASK root SCHEDULE = '1 MINUTE' METRIC_LEVEL = ALL WITH TAG (team = 'a') AS SELECT 1;
            CREATE TASK one AFTER root AS SELECT 1;
            CREATE TASK two AFTER root AS SELECT 1;
            """);
    JsonNode resources = terraform(design).get("resource");

    assertThat(resources.at("/snowflake_execute/demo_public_t/execute").asString())
        .contains("TAG (pii = 'yes')");
    assertThat(resources.at("/snowflake_task/demo_public_root").has("metric_level")).isFalse();
    assertThat(ExportKind.TERRAFORM.export(design).text())
        .containsPattern("depends_on += .*snowflake_task.demo_public_one]");
    String rest = resources.at("/snowflake_execute/demo_public_root_settings/execute").asString();
    assertThat(rest).contains("SET METRIC_LEVEL = ALL;", "SET TAG team = 'a';");
    try (var account = new LiveAccount()) {
      account
          .run("CREATE TASK root SCHEDULE = '1 MINUTE' AS SELECT 1; ALTER TASK root RESUME")
          .run(rest);
      assertThat(account.shown("TASKS", "\"state\"")).isEqualTo("started");
    }
  }

  @Test
  void kafkaRefusesABadRecordItselfAndMonitoringSeesEveryDynamicTable() {
    assertThat(
            ExportKind.KAFKA
                .export(Design.ofSql("CREATE TABLE clicks (record_metadata VARIANT);"))
                .text())
        .contains("\"snowflake.validation\": \"client_side\"");
    assertThat(ExportKind.MONITORING.export(Design.ofSql(Designs.FILES)).text())
        .contains("DYNAMIC_TABLES(RESULT_LIMIT => 10000)")
        .doesNotContain("DYNAMIC_TABLES()");
  }

  @Test
  void aTeardownSparesWhatOthersKeepInItsDatabase() {
    Design design =
        Design.ofSql(
            """
            CREATE DATABASE shop; CREATE SCHEMA shop.ours; CREATE SCHEMA shop.common;
            CREATE TABLE shop.ours.t (id INT); CREATE TABLE shop.common.t (id INT);
            """);
    try (var account = new LiveAccount()) {
      account
          .run(ExportKind.SQL.export(design).text())
          .run("CREATE TABLE shop.common.theirs (id INT)")
          .run(ExportKind.TEARDOWN.export(design).text());
      assertThat(account.shown("TABLES", "\"name\"")).isEqualTo("THEIRS");
      assertThat(account.shown("SCHEMAS", "\"name\"")).doesNotContain("OURS");

      account.run(ExportKind.TEARDOWN.export(new ExportRequest(design, null, true)).text());
      assertThat(account.shown("SCHEMAS", "\"database_name\"")).doesNotContain("SHOP");
    }
  }

  @Test
  void terraformCoversFilesAndDynamicTablesWithFullNames() throws Exception {
    JsonNode resources = terraform(Design.ofSql(Designs.FILES)).get("resource");

    assertThat(resources.at("/snowflake_pipe/demo_public_loader/copy_statement").asString())
        .isEqualTo(
            "COPY INTO DEMO.PUBLIC.LANDED (id) FROM (SELECT $1 FROM @DEMO.PUBLIC.INBOX/new)");
    assertThat(
            resources
                .at("/snowflake_dynamic_table/demo_public_totals/target_lag/maximum_duration")
                .asString())
        .isEqualTo("5 minutes");
    assertThat(resources.propertyNames())
        .contains(
            "snowflake_stream_on_directory_table",
            "snowflake_stream_on_external_table",
            "snowflake_alert");
    try (var account = new LiveAccount()) {
      account
          .run("CREATE SCHEMA elsewhere")
          .run(resources.at("/snowflake_execute/demo_public_plain/execute").asString());
      assertThat(account.shown("FILE FORMATS", "\"schema_name\", \"name\""))
          .isEqualTo("PUBLIC PLAIN");
    }
  }

  @Test
  void awkwardTextComesThroughEveryScript() {
    try (var account = new LiveAccount()) {
      Stream.of(ExportKind.GRANTS, ExportKind.SQL, ExportKind.MONITORING)
          .forEach(kind -> account.run(kind.export(ODD).text()));
      account.run("INSERT INTO " + TABLE + " (id) VALUES (1)");
      Design changed =
          ODD.after(
              ODD.snapshot()
                  .with(
                      Snapshot.MAIN_FILE,
                      ODD.snapshot()
                          .text(Snapshot.MAIN_FILE)
                          .replace(
                              "ON TABLE " + TABLE, "ON TABLE " + TABLE + " APPEND_ONLY = TRUE")));
      account.run(Migration.between(ODD, changed, false).text()).waitMinutes(2);

      assertThat(account.rows("SELECT note = " + TEXT + " FROM dst")).isEqualTo("TRUE");
      account.run(ExportKind.TEARDOWN.export(changed).text());
      assertThat(account.shown("TABLES", "\"name\"")).isEqualTo("PIPELINE_ALERTS");
    }
  }

  @Test
  void awkwardTextComesThroughEveryOtherExport() throws Exception {
    String name = AWKWARD.replace("{{ x }}", "{{");

    assertThat(ExportKind.TERRAFORM.export(ODD).text())
        .contains("\"it's \\\"é\\\" $$ {{ x }} {% <a>&\\nb$${y} \\\\\"")
        .doesNotContainPattern("[^$]\\$\\{");
    assertThat(select(svg(ODD), "//g[@class='card table'][1]/title"))
        .isEqualTo("table DEMO.PUBLIC." + TABLE);
    assertThat(ExportKind.MERMAID.export(ODD).text())
        .contains("it#39;s #34;é#34; #36;#36; #123;#123; #123;#37; #60;a#62;#38;#10;b<br>");
    assertThat(
            JsonMapper.shared()
                .readTree(ExportKind.KAFKA.export(ODD).text())
                .at("/0/config/snowflake.topic2table.map")
                .asString())
        .endsWith(":" + Identifiers.quote(name));
    String script = ExportKind.SCHEMACHANGE.export(ODD).files().get("V1__deploy_pipeline.sql");
    String raw = "\\{% raw %}(.*?)\\{% endraw %}";
    assertThat(script.replaceAll(raw, "$1")).isEqualTo(ExportKind.SQL.export(ODD).text());
    assertThat(script.replaceAll(raw, "")).doesNotContain("{{", "{%", "{#");
  }

  @Test
  void thePictureFollowsTheLayout() throws Exception {
    Layout layout =
        Layout.EMPTY
            .moved(Map.of("table DEMO.PUBLIC.A", new Layout.Point(500, -40)))
            .with(new Layout.Note("note 1", "Ask <Sam>"))
            .with(new Layout.Group("group 1", "Raw", List.of("table DEMO.PUBLIC.A")));
    Design design = Design.ofSql("CREATE TABLE a (id INT); CREATE STREAM s ON TABLE a;");

    Document svg = svg(design.after(design.snapshot().with(Snapshot.LAYOUT, layout.toJson())));

    assertThat(select(svg, "//g[@class='card table']/@transform"))
        .isEqualTo("translate(500.0 -40.0)");
    assertThat(
            select(
                svg,
                "concat(//text[@class='words'], //text[@class='title-group'],"
                    + " count(//g[@class='link source']))"))
        .isEqualTo("Ask <Sam>Raw1");
  }

  @Test
  void kafkaFillsTheTablesThatHaveItsColumns() {
    Design design =
        Design.ofSql(
            "CREATE TABLE other (id INT); CREATE TABLE clicks (record_metadata VARIANT,"
                + " record_content VARIANT);");
    Design streamed =
        Design.of(
            design
                .snapshot()
                .with(
                    "scenarios/busy.yaml",
                    "duration: 1h\n"
                        + "feeds: [{into: clicks, kafka: {topic: eu, partitions: 6, sdk: classic,"
                        + " flush: 20s, dead_letters: rejects}}]"),
            null);

    JsonNode guessed = JsonMapper.shared().readTree(ExportKind.KAFKA.export(design).text());
    JsonNode classic =
        JsonMapper.shared().readTree(ExportKind.KAFKA.export(streamed).text()).at("/0/config");

    assertThat(guessed).hasSize(1);
    assertThat(guessed.at("/0/config").toString())
        .contains(
            "SnowflakeStreamingSinkConnector",
            "\"clicks:CLICKS\"",
            "schematization\":\"false\"",
            "<PRIVATE_KEY>")
        .doesNotContain("ingestion.method");
    assertThat(classic.toString())
        .contains(
            ".SnowflakeSinkConnector",
            "client.lag\":\"20\"",
            "\"eu:CLICKS\"",
            "max\":\"6\"",
            "tolerance\":\"all\"",
            "rejects");
  }
}
