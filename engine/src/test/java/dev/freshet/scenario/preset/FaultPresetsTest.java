package dev.freshet.scenario.preset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunEvent;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultPresetsTest {
  private static final String SQL =
      """
      CREATE TABLE orders (id INT, amount VARCHAR) DATA_RETENTION_TIME_IN_DAYS = 1 MAX_DATA_EXTENSION_TIME_IN_DAYS = 0;
      CREATE STREAM changes ON TABLE orders APPEND_ONLY = TRUE;
      CREATE TABLE kept (id INT, amount NUMBER(8, 2));
      CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS
      MERGE INTO kept k USING changes c ON k.id = c.id
      WHEN NOT MATCHED THEN INSERT VALUES (c.id, c.amount::NUMBER(8, 2));
      """;
  private static final String YAML =
      """
      duration: 20m
      feeds: [{into: orders, every: 5m, from: 1m, rows: 1}]
      checks: [{same: [SELECT id FROM orders GROUP BY id, SELECT id FROM kept]}]
      """;

  private static Design design(String role) {
    return Design.of(
        Snapshot.of(
            Map.of(
                Snapshot.SETTINGS,
                "role: " + role,
                Snapshot.MAIN_FILE,
                SQL,
                "scenarios/default.yaml",
                YAML)),
        null);
  }

  private static ScenarioFile told(Design design, ObjectKind kind, String id) {
    return new FaultPresets(design, Duration.ofMinutes(7))
        .of(design.objects(kind).getFirst()).stream()
            .filter(preset -> preset.id().equals(id))
            .findFirst()
            .orElseThrow()
            .edit()
            .apply(ScenarioFile.of(design, "default"));
  }

  /** A twin or a reload puts one key into a batch twice, which this MERGE then inserts twice. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          poison  | TABLE  | false | 'poison' is not recognized
          twin    | TABLE  | false |
          reload  | STREAM | false |
          replace | TASK   | false | dropped, cannot read from stream
          widen   | TABLE  | true  |
          revoke  | TASK   | false | EXECUTE TASK privilege
          stale   | STREAM | false | is stale
          recover | STREAM | true  |
          """,
      quoteCharacter = '"')
  void eachStoryPlaysOut(String id, ObjectKind selected, boolean mirrored, String error) {
    Design design = design("loader");
    RunReport report = new Simulation(design, told(design, selected, id)).run();

    assertThat(report.events(RunEvent.Kind.PROBLEM)).isEmpty();
    assertThat(report.events())
        .anyMatch(
            event -> event.kind() == RunEvent.Kind.STEP || event.kind() == RunEvent.Kind.FAULT);
    assertThat(report.checks().getFirst().ok()).isEqualTo(mirrored);
    if (error == null) {
      assertThat(report.tasks().getFirst().lastFailure()).isNull();
    } else {
      assertThat(report.tasks().getFirst().lastFailure().message()).contains(error);
    }
  }

  @Test
  void nothingCanBeRevokedFromTheAdministrator() {
    assertThatThrownBy(() -> told(design("ACCOUNTADMIN"), ObjectKind.TASK, "revoke"))
        .hasMessageContaining("another 'role'");
  }
}
