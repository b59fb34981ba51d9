package dev.freshet.scenario.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Design;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.export.Designs;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.store.RunEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AssumptionsTest {
  private static final String TABLES =
      """
      CREATE TABLE src (id INT, n INT);
      CREATE TABLE dst (id INT, n INT);
      CREATE STREAM s ON TABLE src;
      """;

  private static List<String> restedOn(String tasks, String scenario) {
    Design design = Designs.withScenario(TABLES + tasks, "format: 1\nduration: 10m\n" + scenario);
    return new Simulation(design, ScenarioFile.of(design, "default"))
        .run().assumptions().stream().map(RunEvent::subject).toList();
  }

  @Test
  void aPlainScheduleRestsOnNone() {
    assertThat(
            restedOn(
                "CREATE TASK t SCHEDULE = '1 MINUTE' AS INSERT INTO dst SELECT id, n FROM s;", ""))
        .isEmpty();
  }

  @Test
  void aRunNamesEachRuleThatDecidedSomethingOnce() {
    assertThat(
            restedOn(
                """
                CREATE TASK t WAREHOUSE = compute_wh TASK_AUTO_RETRY_ATTEMPTS = 1
                WHEN SYSTEM$STREAM_HAS_DATA('s') AS INSERT INTO dst SELECT id, 1 / 0 FROM s;
                CREATE TASK slow SCHEDULE = '1 MINUTE' AS CALL SYSTEM$WAIT(90);
                CREATE TASK any_row SCHEDULE = '3 MINUTE' AS UPDATE dst SET n = src.n FROM src WHERE dst.id = src.id;
                """,
                "setup: INSERT INTO src VALUES (1, 1), (1, 2); INSERT INTO dst VALUES (1, 0)\n"))
        .containsExactlyInAnyOrder(
            "trigger-delay", "retry-timing", "overlapped-time", "first-source-row");
  }

  @ParameterizedTest
  @EnumSource
  void eachHasItsLineInTheManual(Assumption assumption) throws IOException {
    assertThat(Files.readString(Path.of("..", Assumption.PAGE)))
        .contains("<a id=\"" + assumption.id() + "\"></a>");
  }
}
