package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class WorkspaceCommandsTest {
  @TempDir Path temporary;
  private Path workspace;

  @BeforeEach
  void writeWorkspace() throws IOException {
    workspace = temporary.resolve("my shop #1? 100%");
    write(
        "freshet.yaml",
        "format: 1\n"
            + "variables: {every: 1}\n"
            + "environments: {prod: {database: shop, variables: {every: 2}}}");
    write(
        "pipeline/main.sql",
        """
        CREATE TABLE orders (id INT, title STRING, amount FLOAT, placed_at TIMESTAMP_LTZ);
        CREATE TABLE archive (id INT, line STRING);
        CREATE STREAM changes ON TABLE orders;
        CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '{{ every }} MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('changes') AS
          INSERT INTO archive SELECT id, UPPER(title) || amount || placed_at || MONTHNAME(placed_at) FROM changes;
        """);
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(workspace.resolve(file).getParent());
    Files.writeString(workspace.resolve(file), text);
  }

  private void scenario(String more) throws IOException {
    write(
        "scenarios/default.yaml",
        "duration: 4m\nfeeds: [{into: orders, from: 30s, rows: 2}]\n" + more);
  }

  private String ask(String query, Object... options) {
    Object[] arguments =
        Stream.concat(
                Stream.of("sql", "--format=json", "--workspace", workspace), Stream.of(options))
            .toArray();
    return Outcome.piping(query, arguments).jsonLines().getLast().at("/rows/0/0").asString();
  }

  @Test
  void theCompletionScriptKnowsEachCommandsOptions() {
    assertThat(Outcome.of("completion").out()).contains("complete -F", "rehearse", "--from-git");
  }

  @Test
  void aCopyOfARunHasItsStandIns() throws IOException {
    write(
        "pipeline/score.sql",
        "CREATE PROCEDURE score() RETURNS FLOAT LANGUAGE JAVASCRIPT AS 'return 1';");
    scenario("stand_ins: [{procedure: score, sql: DELETE FROM orders}]");
    Outcome.of("simulate", workspace);

    assertThat(ask("CALL score(); SELECT COUNT(*) FROM orders")).isEqualTo("0");
  }

  @Test
  void simulatePrintsItsSummaryAsJson() throws IOException {
    scenario(
        "faults: [{kind: error, task: keep}]\n"
            + "checks: [{name: all kept, same: [SELECT id FROM orders, SELECT id FROM archive]}]");
    Outcome outcome = Outcome.of("simulate", workspace, "--format", "json");

    JsonNode json = outcome.json();
    assertThat(outcome.status()).isZero();
    assertThat(outcome.out())
        .startsWith("{\"run\":1,\"ok\":true,\"verdict\":\"passed\",\"reasons\":[]");
    assertThat(json.get("credits").asDouble()).isPositive();
    assertThat(json.get("checks"))
        .hasToString("[{\"name\":\"all kept\",\"ok\":true,\"verdict\":\"passed\"}]");
    assertThat(json.at("/tasks/DEMO.PUBLIC.KEEP").toString())
        .contains("\"succeeded\":3,\"failed\":1,\"skipped\":3", "\"state\":\"started\"");
    assertThat(json.at("/streams/DEMO.PUBLIC.CHANGES").toString())
        .startsWith("{\"pending\":0,\"stale\":false,\"max_lag_seconds\":9");
  }

  @Test
  void aFailedCheckEndsWithStatusOneAndShowsItsRows() throws IOException {
    scenario("checks: [{name: small, none: SELECT id FROM archive WHERE id > 7}]");
    Outcome outcome = Outcome.of("simulate", workspace);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out())
        .contains("FAILED  small: The query gives 1 row.", "found  8", "Result   failed");
    assertThat(Outcome.of("runs", workspace).out())
        .containsPattern("1  \\S+  default +1  4m +failed");
  }

  @Test
  void aWorkspaceWithoutAScenarioGetsTheDefaultOne() {
    assertThat(
            Outcome.of("simulate", workspace, "--format=json")
                .json()
                .at("/tasks/DEMO.PUBLIC.KEEP/succeeded")
                .asInt())
        .isEqualTo(29);
    assertThat(workspace.resolve("scenarios/default.yaml")).content().contains("into: orders");
    assertThat(Outcome.of("simulate", workspace, "--scenario", "defualt").err())
        .contains("Did you mean default?");
  }

  @Test
  void sqlStartsFromAnyMomentOfAnyRunAndStoresNothing() throws IOException {
    scenario("");
    Outcome.of("simulate", workspace);
    Outcome.of("simulate", workspace, "--env=prod", "--seed=5");

    assertThat(ask("DELETE FROM archive; SELECT CURRENT_DATABASE()")).isEqualTo("SHOP");
    assertThat(ask("SELECT COUNT(*) FROM archive")).isEqualTo("8");
    assertThat(ask("SELECT COUNT(*) FROM changes", "--at=100s")).isEqualTo("4");
    assertThat(ask("SELECT COUNT(*) FROM changes", "--at=100s", "--run=1")).isEqualTo("2");
    assertThat(Outcome.of("sql", "--workspace", workspace, "--at=1d").err())
        .contains("ended at 10m");
    assertThat(Outcome.of("runs", workspace, "--format=json").json().at("/runs/1").toString())
        .contains("\"environment\":\"prod\",\"seed\":5");
  }

  @Test
  void aDesignThatCannotBeDeployedLeavesNoRunAndNoScenario() throws IOException {
    write("pipeline/more.sql", "\nCREATE VIEW v AS SELECT amuont FROM orders;");
    Outcome outcome = Outcome.of("simulate", workspace, "--format=json");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err())
        .startsWith("pipeline/more.sql:2:25: ")
        .contains("Did you mean AMOUNT?");
    assertThat(outcome.json().at("/error/code").asString()).isEqualTo("000904");
    assertThat(Outcome.of("runs", workspace, "--format=json").json().get("runs")).isEmpty();
    assertThat(workspace.resolve("scenarios")).doesNotExist();
  }

  @Test
  void anExportDeploysTwiceAndNeverOverwritesTheDesign() {
    Path script = temporary.resolve("out/deploy.sql");

    assertThat(
            Outcome.of("export", workspace, "--as", "sql", "--env", "prod", "--out", script)
                .status())
        .isZero();
    assertThat(script).content().contains("2 MINUTE");
    assertThat(Outcome.of("sql", script, script))
        .extracting(Outcome::status, Outcome::err)
        .containsExactly(0, "");
    assertThat(
            Outcome.of(
                    "export",
                    workspace,
                    "--as",
                    "sql",
                    "--out",
                    workspace.resolve("pipeline/main.sql"))
                .status())
        .isEqualTo(2);
  }

  @Test
  void theDigestIsTheSameInANewProcessUnderAnotherZoneAndLocale() throws Exception {
    scenario("faults: [{kind: kill, task: keep, at: 2m}]");
    String digest =
        Outcome.of("simulate", workspace, "--format=json").json().get("digest").asString();
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.timezone=Pacific/Chatham",
                "-Duser.language=tr",
                "-Duser.country=TR",
                "-Dfile.encoding=ISO-8859-9",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "simulate",
                workspace.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("Digest   " + digest);
    assertThat(process.waitFor()).isZero();
    assertThat(Outcome.of("simulate", workspace, "--seed=2").out()).doesNotContain(digest);
  }

  @Test
  void aScaledRunSaysSoAndListsItsChannels() throws IOException {
    write(
        "scenarios/default.yaml",
        "duration: 1m\nfeeds: [{into: orders, rate: 5000, scale: 5000, kafka: {topic: shop}}]");

    assertThat(Outcome.of("simulate", workspace).out())
        .contains("stands for up to 5,000")
        .containsPattern("SHOP_0 +300000 +0 +59 +59");
    assertThat(Outcome.of("simulate", workspace, "--format=json").out().replace(" ", ""))
        .contains("\"scale\":5000", "\"rows\":300000", "\"offset_token\":\"59\"");
  }
}
