package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user's keys, files and runs go nowhere that the user did not send them. */
class NothingAstrayTest {
  private static final String SECRET = "MadeUpSecret";
  private static final String PIPELINE =
      """
      CREATE TABLE sales (id INT);
      CREATE TABLE ledger (id INT);
      CREATE STREAM fresh ON TABLE sales;
      CREATE TASK post WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
        INSERT INTO ledger SELECT id FROM fresh;
      """;
  private static final String SCENARIO = "duration: 5m\nfeeds: [{into: sales, rows: 2}]\n";

  @TempDir Path folder;

  private Path workspace(String name, String settings, String sql, String scenario) {
    Workspace.create(
        folder.resolve(name),
        Snapshot.of(
            Map.of(
                Snapshot.SETTINGS,
                "format: 1\n" + settings,
                Snapshot.MAIN_FILE,
                sql,
                "scenarios/default.yaml",
                scenario)));
    return folder.resolve(name);
  }

  private Path withSecrets() {
    return workspace(
        "secrets",
        "variables: {key: MadeUpSecret1}\n"
            + "environments:\n"
            + "  prod:\n"
            + "    variables:\n"
            + "      key: MadeUpSecret2\n",
        PIPELINE
            + """
            CREATE STAGE dock URL = 's3://b/in/' CREDENTIALS = (AWS_KEY_ID = 'MadeUpSecret3' AWS_SECRET_KEY = '{{ key }}');
            CREATE TASK ship WAREHOUSE = compute_wh AFTER post AS
              COPY INTO 's3://b/out/' FROM ledger CREDENTIALS = (AWS_KEY_ID = 'MadeUpSecret3' AWS_SECRET_KEY = '{{ key }}') OVERWRITE = TRUE;
            """,
        SCENARIO + "setup: ALTER STAGE dock SET CREDENTIALS = (AWS_TOKEN = 'MadeUpSecret4')\n");
  }

  @Test
  void aCredentialIsWarnedOfAndReachesNoRunOrMessage() throws IOException {
    Path workspace = withSecrets();
    Path script =
        Files.writeString(
            folder.resolve("release.sql"),
            "COPY INTO nowhere FROM 's3://b' CREDENTIALS = (AWS_KEY_ID = 'MadeUpSecret5' AWS_TOKEN"
                + " = '{{ key }}');");

    Outcome check = Outcome.of("check", workspace, "--fail-on=warning");
    List<Outcome> others =
        List.of(
            Outcome.of("simulate", workspace, "--env=prod"),
            Outcome.of("follow", workspace, "sales", "id=1"),
            Outcome.of("explore", workspace, "--budget=20"),
            Outcome.of("rehearse", workspace, "--script", script),
            Outcome.of("rehearse", workspace, "--from-run=1"));

    assertThat(check.status()).isEqualTo(1);
    assertThat(check.out()).contains("AWS_SECRET_KEY is a credential").doesNotContain(SECRET);
    assertThat(others)
        .allSatisfy(each -> {
          assertThat(each.status()).as(each.err()).isIn(0, 1, 4);
          assertThat(each.out() + each.err()).doesNotContain(SECRET);
        });
    assertThat(workspace.resolve(".freshet/runs.db"))
        .content(StandardCharsets.ISO_8859_1)
        .contains("AWS_KEY_ID")
        .doesNotContain(SECRET);
    assertThat(Outcome.of("export", workspace, "--as=sql").out())
        .contains("MadeUpSecret1", "MadeUpSecret3");
  }

  @Test
  void terraformAsksForACredentialAsAVariable() {
    Outcome export = Outcome.of("export", withSecrets(), "--as=terraform");

    assertThat(export.out() + export.err())
        .doesNotContain(SECRET)
        .doesNotContainIgnoringCase("FRESHET_VAR");
    assertThat(export.out())
        .contains(
            "variable \"aws_key_id\"",
            "sensitive = true",
            "AWS_SECRET_KEY = '${var.aws_secret_key}'");
    assertThat(export.err()).contains("TF_VAR_aws_key_id and TF_VAR_aws_secret_key.");
  }

  @Test
  void noOutputReplacesAFileOfAnyWorkspaceOrTheScript() throws IOException {
    Path workspace = workspace("new", "", PIPELINE, SCENARIO);
    Path old = workspace("old", "", PIPELINE, SCENARIO);
    Path data =
        Files.writeString(
            Files.createDirectory(workspace.resolve("data")).resolve("rows.csv"), "1");
    Path script = Files.writeString(folder.resolve("release.sql"), "SELECT 1;");
    Map<String, String> before = Folders.filesIn(folder);

    assertThat(
            List.of(
                Outcome.of("export", workspace, "--as=sql", "--out", data),
                Outcome.of(
                    "export", workspace, "--as=sql", "--out", old.resolve(Snapshot.MAIN_FILE)),
                Outcome.of(
                    "simulate", workspace, "--junit", old.resolve("scenarios/../freshet.yaml")),
                Outcome.of("rehearse", workspace, "--script", script, "--junit", script)))
        .map(Outcome::status)
        .containsOnly(2);
    assertThat(Folders.filesIn(folder)).containsAllEntriesOf(before);
  }

  @Test
  void runsArePinnedNamedAndDeleted() {
    Path workspace = workspace("w", "", PIPELINE, SCENARIO);
    IntStream.range(0, 3).forEach(_ -> Outcome.of("simulate", workspace));

    assertThat(Outcome.of("runs", workspace, "--pin=2", "--name", "2=a=b, c").out())
        .contains("a=b, c (pinned)");
    assertThat(Outcome.of("runs", workspace, "--delete=1,2").err()).contains("Run 2 is pinned");
    assertThat(Outcome.of("runs", workspace, "--delete=1,9").err()).contains("There is no run 9");
    Outcome deleted = Outcome.of("runs", workspace, "--delete=1,2", "--unpin=2", "--format=json");
    assertThat(deleted.err()).contains("Run 1 was deleted", "Run 2 was deleted");
    assertThat(deleted.json().get("runs")).map(run -> run.get("run").asInt()).containsExactly(3);
  }

  @Test
  void aFindingThatCannotBeSavedIsPrinted() throws IOException {
    Path workspace =
        workspace(
            "w",
            "",
            PIPELINE.replace(
                "INSERT INTO ledger SELECT id FROM fresh;",
                "BEGIN CREATE OR REPLACE TABLE batch AS SELECT id FROM fresh; INSERT INTO ledger"
                    + " SELECT id FROM batch; END;"),
            SCENARIO);
    Path blocked = Files.writeString(folder.resolve("file"), "").resolve("findings");

    Outcome hunt = Outcome.of("explore", workspace, "--budget=20", "--out", blocked);

    assertThat(hunt.status()).isEqualTo(1);
    assertThat(hunt.out()).contains("never reach LEDGER", "This scenario shows it", "faults:");
    assertThat(hunt.err()).contains("A finding was not saved");
  }

  @Test
  void followNamesTheDataThatChanged() throws IOException {
    Path workspace =
        workspace(
            "w",
            "",
            PIPELINE + "CREATE STAGE dock;",
            "duration: 5m\nsetup: PUT file://rows.csv @dock; COPY INTO sales FROM @dock\n");
    Path data =
        Files.writeString(
            Files.createDirectory(workspace.resolve("data")).resolve("rows.csv"), "1\n");
    Outcome.of("simulate", workspace);
    assertThat(Outcome.of("follow", workspace, "sales", "id=1").status()).isZero();

    Files.writeString(data, "2\n");
    assertThat(Outcome.of("follow", workspace, "sales", "id=1").err())
        .contains("data/ has changed: rows.csv");
    Files.delete(data);
    assertThat(Outcome.of("follow", workspace, "sales", "id=1").err())
        .contains("data/ has changed: rows.csv");
  }

  @Test
  void calibrationNamesTheRowsThatItLeavesOut() throws IOException {
    Path history =
        Files.writeString(
            folder.resolve("history.csv"),
            """
            NAME,STATE,QUERY_START_TIME,COMPLETED_TIME
            POST,SUCCEEDED,2026-01-05 10:00:00,2026-01-05 10:00:04
            POST,FAILED,2026-01-05 10:01:00,2026-01-05 10:01:04
            POST,SUCCEEDED,2026-01-05 10:02:00,
            OTHER,SUCCEEDED,2026-01-05 10:00:00,2026-01-05 10:00:04
            """);

    assertThat(
            Outcome.of("calibrate", workspace("w", "", PIPELINE, SCENARIO), history, "--dry-run")
                .out())
        .contains(
            "1 row, where STATE is FAILED: line 3.",
            "COMPLETED_TIME is empty: line 4.",
            "1 row of OTHER");
  }

  @Test
  void whatIfSaysWhenATaskDidNoWork() {
    Path workspace =
        workspace(
            "w",
            "",
            PIPELINE
                + "CREATE TASK yearly SCHEDULE = 'USING CRON 0 0 1 7 * UTC' AS DELETE FROM ledger;",
            SCENARIO + "settle: 5m\n");

    assertThat(
            Outcome.of("what-if", workspace, "--vary=post", "--schedules=2m", "--sizes=xsmall")
                .out())
        .contains("Cost and lag lack the work of 1 task that this run did not see at work.");
  }

  @Test
  void aLimitOfFreshetsIsNotLaidAtSnowflakesDoor() {
    String views =
        IntStream.range(0, 45)
            .mapToObj(i -> "CREATE VIEW v%d AS SELECT * FROM v%d;".formatted(i + 1, i))
            .collect(Collectors.joining());
    for (String sql :
        List.of(
            "SELECT " + "(".repeat(150) + "1" + ")".repeat(150),
            "SELECT 1" + " + 1".repeat(1100),
            "CREATE VIEW v0 AS SELECT 1 AS n;" + views + "SELECT * FROM v45")) {
      assertThat(
              Outcome.piping(sql, "sql", "--format=json")
                  .jsonLines()
                  .getLast()
                  .at("/error/kind")
                  .asString())
          .isEqualTo("unsupported");
    }
  }
}
