package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.assist.PipelinePattern;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A pipeline with a TASK GRAPH object, from its script through each command. */
class GraphObjectCommandsTest {
  private static final String UNSTARTED =
      PipelinePattern.TASK_GRAPH.sql()
          + """
          CREATE TASK tidy AS SELECT 1;
          ALTER TASK GRAPH reading_flow SET FINALIZER = tidy;
          ALTER TASK GRAPH reading_flow SET TASK_DEFAULTS (USER_TASK_TIMEOUT_MS = 600000);
          """;
  private static final String STARTED =
      UNSTARTED + "ALTER TASK GRAPH reading_flow COMMIT; ALTER TASK GRAPH reading_flow RESUME;\n";

  @TempDir Path folder;

  private Path script(String sql) throws IOException {
    return Files.writeString(
        Files.createDirectories(folder.resolve("scripts")).resolve("all.sql"), sql);
  }

  private Path imported(String sql) throws IOException {
    Path workspace = folder.resolve("workspace");
    assertThat(Outcome.of("import", script(sql).getParent(), "--into", workspace).status())
        .isZero();
    return workspace;
  }

  @Test
  void aSoundScriptIsImportedRunHuntedAndPriced() throws IOException {
    assertThat(Outcome.of("check", script(STARTED)).out()).contains("No findings");
    Path workspace = imported(STARTED);
    assertThat(Files.readString(workspace.resolve("freshet.yaml"))).doesNotContain("suspended");
    assertThat(Outcome.of("check", workspace).out()).contains("No findings");
    assertThat(Outcome.of("simulate", workspace).out())
        .contains("3 of 3 tasks at work", "Result   passed")
        .containsPattern("FIND_PEAKS +on COMPUTE_WH");
    assertThat(Outcome.of("explore", workspace).out()).contains("in 3 tasks", "No harm found");
  }

  @Test
  void aDcmProjectHoldsTheGraphAndItsState() throws IOException {
    Path project = folder.resolve("project");
    Path workspace =
        imported(
            "CREATE DATABASE plant; CREATE SCHEMA plant.flow; USE SCHEMA plant.flow;\n" + STARTED);
    assertThat(Outcome.of("export", workspace, "--as", "dcm", "--out", project).status()).isZero();
    Path definitions = project.resolve("sources/definitions/pipeline.sql");
    String text = Files.readString(definitions);
    assertThat(text)
        .contains("DEFINE TASK GRAPH PLANT.FLOW.READING_FLOW", "ROOTS = (PLANT.FLOW.KEEP_READINGS)")
        .containsOnlyOnce("STARTED")
        .endsWith("STARTED;\n");
    // Definitions may stand in any order.
    int graph = text.indexOf("DEFINE TASK GRAPH");
    Files.writeString(definitions, text.substring(graph) + text.substring(0, graph));
    assertThat(Outcome.of("check", project).out()).contains("No findings");
    assertThat(Outcome.of("export", project, "--as", "sql").out())
        .contains("TASK GRAPH PLANT.FLOW.READING_FLOW RESUME");
    assertThat(Outcome.of("simulate", project).out())
        .contains("3 of 3 tasks at work", "Result   passed");
  }

  @Test
  void anUncommittedEditKeepsAProjectFromPassing() throws IOException {
    Path project = Files.createDirectories(folder.resolve("project"));
    Files.writeString(project.resolve("V1__all.sql"), STARTED);
    Files.writeString(
        project.resolve("V2__edit.sql"), "ALTER TASK tidy MODIFY AS DELETE FROM kept_readings;");
    assertThat(Outcome.of("init", project).status()).isZero();
    assertThat(Outcome.of("check", project).out())
        .contains("V2__edit.sql:1:1: warning", "no COMMIT of READING_FLOW");
    assertThat(Outcome.of("simulate", project).out())
        .contains("Result   inconclusive", "no COMMIT of READING_FLOW");
    assertThat(Outcome.of("export", project, "--as", "sql").status()).isNotZero();
  }

  @Test
  void theGraphsOwnSettingsAndStateAreChecked() throws IOException {
    String flawed =
        UNSTARTED
            .replace("'5 MINUTES'", "'USING CRON * 3 * * * UTC'")
            .replace("FROM new_readings", "FROM readings");
    assertThat(Outcome.of("check", script(flawed)).out())
        .contains("cron-every-minute", "when-not-consumed")
        .containsOnlyOnce("left-suspended")
        .contains("leaves READING_FLOW suspended");
  }

  @Test
  void adviceOnASettingOfTheWholeGraphPointsAtTheGraph() throws IOException {
    assertThat(Outcome.of("check", script(PipelinePattern.TASK_GRAPH.sql())).out())
        .contains("Nobody is told when READING_FLOW fails");
  }

  @Test
  void aGraphThatIsNeverResumedStaysSuspendedButIsTried() throws IOException {
    Path workspace = imported(UNSTARTED);
    assertThat(Files.readString(workspace.resolve("freshet.yaml")))
        .containsIgnoringCase("reading_flow")
        .doesNotContainIgnoringCase("find_peaks");
    assertThat(Outcome.of("simulate", workspace).out()).contains("3 of 3 tasks at work");
  }

  @Test
  void aFaultSuspendsTheWholeGraphAndTheStoredRunKeepsIt() throws IOException {
    Path workspace = imported(STARTED);
    Files.writeString(
        workspace.resolve("scenarios/default.yaml"),
        """
        duration: 32m
        settle: 1m
        feeds: [{into: readings, every: 1m, rows: 1}]
        faults: [{kind: suspend, task: reading_flow, at: 6m, for: 20m}]
        """);
    assertThat(Outcome.of("simulate", workspace).out())
        .containsPattern("FIND_PEAKS +2 +0 +0 +started");
    Outcome later =
        Outcome.piping(
            """
            SHOW TASK GRAPHS ->> SELECT "state" || ' ' || "has_pending_changes" FROM $1;
            CALL SYSTEM$WAIT(5, 'MINUTES');
            SELECT COUNT(*) || ' of the graph' FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY(TASK_NAME => 'keep_readings'))
            WHERE graph_id IS NOT NULL AND completed_time IS NOT NULL;
            """,
            "sql",
            "--workspace",
            workspace,
            "--run",
            "1");
    assertThat(later.out()).as(later.err()).contains("STARTED false", "3 of the graph");
  }
}
