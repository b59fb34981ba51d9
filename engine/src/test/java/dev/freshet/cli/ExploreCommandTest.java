package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ExploreCommandTest {
  private static final String NAME = "tracking-loses-rows-if-record-scans-fails";

  @TempDir Path folder;

  @BeforeEach
  void copyTheSample() throws IOException {
    for (String file : List.of("freshet.yaml", "pipeline/main.sql", "scenarios/default.yaml")) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.copy(Path.of("../sample-workspaces/spot-the-bug", file), folder.resolve(file));
    }
  }

  @Test
  void aFindingFailsUntilTheDesignIsMended() throws IOException {
    Path scenarios = folder.resolve("scenarios");
    Files.writeString(scenarios.resolve(NAME + ".yaml"), "duration: 1m # mine\n");

    Outcome hunt =
        Outcome.of("explore", folder, "--budget=20", "--out", scenarios, "--format=json");

    assertThat(hunt.status()).isEqualTo(1);
    assertThat(hunt.json().get("findings")).hasSize(1);
    JsonNode finding = hunt.json().get("findings").get(0);
    assertThat(finding.get("table").asString()).isEqualTo("DEMO.PUBLIC.TRACKING");
    assertThat(finding.get("scenario").asString()).endsWith(NAME + "-2.yaml");
    assertThat(scenarios.resolve(NAME + ".yaml")).content().contains("# mine");
    assertThat(Outcome.of("simulate", folder, "--scenario=" + NAME + "-2").status()).isEqualTo(1);

    Path sql = folder.resolve("pipeline/main.sql");
    Files.writeString(
        sql, Files.readString(sql).replace("FINALIZE = collect_scans", "AFTER record_scans"));

    assertThat(Outcome.of("simulate", folder, "--scenario=" + NAME + "-2").status()).isZero();
    Outcome again = Outcome.of("explore", folder, "--budget=20");
    assertThat(again.status()).isZero();
    assertThat(again.out())
        .contains("No harm found", "Left out TRACKING (RECORDED_AT)", "beyond the budget");
  }

  @Test
  void theTextShowsThePlaceAndTheRows() {
    Outcome hunt = Outcome.of("explore", folder, "--budget=20");

    assertThat(hunt.out())
        .startsWith(
            "pipeline/main.sql:37:1: If RECORD_SCANS fails at line 37, 2 rows never reach TRACKING:"
                + " the finalizer CLEAR_BATCH empties SCAN_BATCH all the same.")
        .contains("Cure     Run CLEAR_BATCH after RECORD_SCANS", "+   AFTER record_scans")
        .containsPattern("missing +1 +PK-");
    assertThat(folder.resolve(".freshet/findings/" + NAME + ".yaml")).exists();
  }

  @Test
  void theBudgetIsACapAndWhatItLeavesIsSaid() {
    Outcome hunt = Outcome.of("explore", folder, "--budget=2", "--format=json");

    assertThat(hunt.json().get("trials").asInt()).isEqualTo(2);
    assertThat(hunt.json().get("ok").asBoolean()).isFalse();
    assertThat(hunt.out()).contains("untried-task", "Raise the budget.", "would try each once");
    assertThat(Outcome.of("explore", folder, "--budget=0").status()).isEqualTo(4);
  }

  @Test
  void aProjectIsCuredInItsRepeatableScriptOrToldWhyNot(@TempDir Path project) throws IOException {
    Files.writeString(
        project.resolve("V1__tables.sql"),
        """
        CREATE TABLE birds (id INT);
        CREATE STREAM new_birds ON TABLE birds APPEND_ONLY = TRUE;
        CREATE TABLE batch (id INT);
        CREATE TABLE notes (id INT);
        CREATE TASK note SCHEDULE = '5 MINUTES' AS CALL post();
        ALTER TASK note RESUME;
        """);
    String post =
        """
        CREATE OR REPLACE PROCEDURE post() RETURNS STRING AS $$ BEGIN
          INSERT OVERWRITE INTO batch SELECT id FROM new_birds;
          INSERT INTO notes SELECT id FROM batch;
        END $$;
        """;
    Path repeatable = Files.writeString(project.resolve("R__post.sql"), post);

    assertThat(Outcome.of("explore", project, "--budget=10").out())
        .contains(
            "Cure     Put the statements of POST in one transaction.",
            "R__post.sql:2",
            "+   BEGIN TRANSACTION;");
    assertThat(repeatable).hasContent(post);

    Files.writeString(repeatable, "{% for n in [1] %}\n" + post + "{% endfor %}\n");
    assertThat(Outcome.of("explore", project, "--budget=10").out())
        .doesNotContain("Cure  ")
        .contains("Put the statements of POST in one transaction. POST is made by a loop");
  }

  @Test
  void badOptionsAreRefusedBeforeTheHunt() {
    assertThat(Outcome.of("explore", folder, "--budget=-1").status()).isEqualTo(2);
    assertThat(Outcome.of("explore", folder, "--storms=-1").status()).isEqualTo(2);
    assertThat(Outcome.of("explore", folder, "--out", folder.resolve("freshet.yaml")).err())
        .contains("must be a folder");
  }

  @Test
  void theLostRowOfAFindingCanBeFollowed() {
    assertThat(Outcome.of("follow", folder, "scans", "id=1").err()).contains("has no runs yet");
    Outcome.of("explore", folder, "--budget=20", "--out", folder.resolve("scenarios"));
    Outcome.of("simulate", folder, "--scenario=" + NAME);

    assertThat(Outcome.of("follow", folder, "tracking", "id=1").out())
        .contains("CLEAR_BATCH, at line 48, removes it from SCAN_BATCH.", "it is in SCANS.");
    assertThat(Outcome.of("follow", folder, "scans", "id=1", "--format=json").json().get("entries"))
        .extracting(entry -> entry.get("kind").asString())
        .containsExactly("written", "shown", "consumed", "landed", "missed", "removed");
    assertThat(Outcome.of("follow", folder, "scan", "id=1").err()).contains("SCANS");
    assertThat(Outcome.of("follow", folder, "scans", "di=1").err()).contains("has no column DI");
    assertThat(Outcome.of("follow", folder, "scans", "1").status()).isEqualTo(2);
  }
}
