package dev.freshet.cli;

import static dev.freshet.scenario.appraise.Pipelines.COPY;
import static dev.freshet.scenario.appraise.Pipelines.TABLES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.cli.output.ExitStatus;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CostCommandsTest {
  private static final String HISTORY =
      """
      NAME,DATABASE_NAME,SCHEMA_NAME,STATE,QUERY_START_TIME,COMPLETED_TIME
      KEEP,PROD,PUBLIC,SUCCEEDED,2026-03-02 10:00:00.000 -0800,2026-03-02 10:00:03.000 -0800
      KEEP,PROD,PUBLIC,SUCCEEDED,2026-03-02 10:05:00.000 -0800,2026-03-02 10:05:04.500 -0800
      KEEP,PROD,PUBLIC,SUCCEEDED,2026-03-02 10:10:00.000 -0800,2026-03-02 10:12:00.000 -0800
      KEEP,PROD,PUBLIC,FAILED,2026-03-02 10:15:00.000 -0800,2026-03-02 10:15:00.100 -0800
      KEEP,PROD,PUBLIC,SKIPPED,,2026-03-02 10:20:00.000 -0800
      KEEP,PROD,OTHER,SUCCEEDED,2026-03-02 10:00:00.000 -0800,2026-03-02 10:09:00.000 -0800
      """;

  @TempDir Path folder;

  @BeforeEach
  void makeWorkspace() {
    Workspace workspace = Workspace.create(folder, "Costs");
    workspace.replace(
        "write",
        Snapshot.MAIN_FILE,
        TABLES + "CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES'" + COPY);
    workspace.replace(
        "write",
        "scenarios/default.yaml",
        "duration: 1h\nfeeds: [{into: orders, every: 1m, rows: 1}]");
    workspace.save();
  }

  @Test
  void theSummaryGivesCostAndLagAndSaysWhatTheyRestOn() {
    JsonNode json = Outcome.of("simulate", folder, "--format", "json").json();

    assertThat(json.at("/cost/credits")).isEqualTo(json.get("credits"));
    assertThat(json.at("/cost/month_money").asDouble()).isEqualTo(972 * 3);
    assertThat(json.at("/cost/charges/0/kind").asString()).isEqualTo("idle");
    assertThat(json.at("/lag/0/max_seconds").asDouble()).isEqualTo(300.2);
    assertThat(Outcome.of("simulate", folder).out())
        .contains(
            "A month  972 (2,916 USD)",
            "Estimates, at 3 USD a credit, for warehouses of generation 2.");
  }

  @Test
  void whatIfListsTheDesignFirstAndChangesNothing() {
    Snapshot before = Workspace.open(folder).snapshot();

    JsonNode json =
        Outcome.of(
                "what-if",
                folder,
                "--vary=keep",
                "--schedules=15m",
                "--sizes=small,serverless",
                "--format=json")
            .json();

    assertThat(json.get("alternatives").findValuesAsString("label"))
        .containsExactly("as designed", "every 15 minutes, serverless", "every 15 minutes, Small");
    assertThat(Workspace.open(folder).snapshot()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "--vary=orders, Choose from DEMO.PUBLIC.KEEP",
    "--schedules=1s, is no schedule",
    "--sizes=huge, is no size",
    "--sizes=;, at least one"
  })
  void whatIfRefusesWhatItCannotVary(String option, String complaint) {
    Outcome outcome = Outcome.of("what-if", folder, option);

    assertThat(outcome.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(outcome.err()).contains(complaint);
  }

  @Test
  void afterCalibrationTheMedianRunIsAsLongAsTheRealOne() throws IOException {
    assertThat(calibrate(HISTORY).json().at("/tasks/DEMO.PUBLIC.KEEP/factor").asDouble())
        .isEqualTo(22.5);

    JsonNode again = calibrate(HISTORY).json().at("/tasks/DEMO.PUBLIC.KEEP");

    assertThat(again.get("simulated_seconds").asDouble()).isEqualTo(4.5);
    assertThat(Files.readString(folder.resolve("freshet.yaml")))
        .endsWith("durations:\n  tasks:\n    keep: 22.5\n");
  }

  @Test
  void aSpreadsheetsExportReadsTheSame() throws IOException {
    String saved =
        "\uFEFFTask history\r\n\r\n"
            + "Name;Query Start Time;Completed Time\r\n"
            + "keep;02/03/2026 10:05:00;02/03/2026 10:05:04\r\n";

    assertThat(calibrate(saved, "--dry-run").json().at("/tasks/DEMO.PUBLIC.KEEP/factor").asDouble())
        .isEqualTo(20);
    assertThat(Files.readString(folder.resolve("freshet.yaml"))).doesNotContain("durations");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              OTHER,2026-03-02 10:00:00,2026-03-02 10:00:05 | None of the design's tasks is in the file, which has OTHER.
              KEEP,2026-03-02 10:00:05,2026-03-02 10:00:00  | history.csv:2: COMPLETED_TIME must lie after
              KEEP,2026-03-02 10:00,2026-03-02 10:00        | have lost their seconds
              KEEP,01/02/2026 23:59:59,02/02/2026 00:00:03  | could have the day or the month first
              ,2026-03-02 10:00:00,2026-03-02 10:00:05    | history.csv:2: NAME is empty
          KEEP,,2026-03-02 10:00:00                     | No row is of a run that succeeded
          """)
  void aHistoryThatCannotCalibrateSaysWhy(String row, String complaint) throws IOException {
    Outcome outcome = calibrate("NAME,QUERY_START_TIME,COMPLETED_TIME\n" + row + "\n");

    assertThat(outcome.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(outcome.err()).contains(complaint);
  }

  private Outcome calibrate(String history, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve("history.csv"), history);
    return Outcome.of(
        Stream.concat(Stream.of("calibrate", folder, file, "--format=json"), Arrays.stream(options))
            .toArray());
  }
}
