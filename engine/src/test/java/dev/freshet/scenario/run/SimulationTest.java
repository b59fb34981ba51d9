package dev.freshet.scenario.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.account.history.GraphRun;
import dev.freshet.account.history.Journal;
import dev.freshet.design.Snapshot;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunStore;
import dev.freshet.store.Timeline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulationTest {
  private static final String COPY =
      """
      CREATE TABLE source (id INT);
      CREATE TABLE target (id INT);
      CREATE STREAM changes ON TABLE source;
      CREATE TASK copy WAREHOUSE = compute_wh SCHEDULE = '2 MINUTES' AS INSERT INTO target SELECT id FROM changes;
      """;
  private static final String FED = "duration: 5m\nfeeds: [{into: source, from: 30s, rows: 1}]\n";
  private static final String PYTHON =
      """
      CREATE TABLE scores (n INT);
      CREATE PROCEDURE score(n INT) RETURNS INT LANGUAGE PYTHON RUNTIME_VERSION = '3.11' HANDLER = 'run' AS $$def run(s, n): return n$$;
      CREATE TASK scoring WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS CALL score(7);
      """;

  @TempDir Path folder;

  @Test
  void aFailedCheckShowsTheRowsThatDiffer() {
    List<CheckResult> checks =
        Trial.of(
                COPY,
                FED
                    + """
                    checks:
                      - {same: [SELECT id FROM source, SELECT id * 1.0 FROM target]}
                      - {same: [SELECT id FROM source, "SELECT GREATEST(id, 2) FROM target"]}
                      - {none: SELECT id FROM target WHERE id > 4}
                      - {none: SELECT * FROM nowhere}
                      - {stream: changes, max_lag: 2m}
                      - {stream: changes, max_lag: 1m}
                    """)
            .report()
            .checks();

    assertThat(checks).map(CheckResult::ok).containsExactly(true, false, false, false, true, false);
    assertThat(checks.get(1).rows())
        .map(row -> row.values() + " " + row.note())
        .containsExactly("[1] only in the first", "[2] only in the second");
    assertThat(checks.get(2).rows())
        .map(CheckResult.Evidence::values)
        .containsExactly(List.of("5"));
    assertThat(checks.get(3).message()).contains("scenarios/default.yaml:7:", "does not exist");
  }

  @Test
  void theDefaultSettleIsThreePeriodsOfTheSlowestSchedule() {
    RunReport report = Trial.of(COPY, FED).report();

    assertThat(Duration.ofMillis(report.result().end() - report.setup().start())).hasMinutes(11);
    assertThat(report.result().credits()).isPositive();
  }

  @Test
  void whatCannotBeSimulatedDoesNotCountAsAFailure() {
    Trial trial = Trial.of(PYTHON, "duration: 150s\nsettle: 0s");

    assertThat(trial.task("SCORING").failed()).isZero();
    assertThat(trial.report().result().unsupportedAttempts()).isEqualTo(2);
    assertThat(trial.messages(RunEvent.Kind.UNSUPPORTED))
        .singleElement()
        .asString()
        .startsWith("Freshet cannot simulate");
  }

  @Test
  void aStandInSeesTheArgumentsAndTakesItsTime() {
    Trial trial =
        Trial.of(
            PYTHON,
            """
            duration: 150s
            settle: 0s
            stand_ins: [{procedure: score, sql: "INSERT INTO scores VALUES (:n)", takes: 70s}]
            """,
            "SELECT n FROM scores");

    assertThat(trial.answers()).containsExactly("7");
    assertThat(trial.task("SCORING").succeeded()).isEqualTo(1);
  }

  @Test
  void theSettingsChooseTheRoleTheZoneAndTheSchema() {
    Simulation simulation =
        Trial.simulation(
            "{role: etl, timezone: Asia/Tokyo, database: shop, schema: raw}",
            COPY.replace("compute_wh", "etl_wh"),
            FED);
    Trial trial =
        Trial.of(
            simulation,
            "SELECT COUNT(*), HOUR(CURRENT_TIMESTAMP()) FROM shop.raw.target",
            "SHOW TASKS IN ACCOUNT; SELECT \"owner\" FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))");

    assertThat(trial.answers()).containsExactly("5 9", "ETL");
    assertThat(trial.messages(RunEvent.Kind.WARNING))
        .hasSize(2)
        .allMatch(warning -> warning.contains("is assumed"));
  }

  @Test
  void aRoleThatTheDesignDefinesHasOnlyWhatTheDesignGrants() {
    String design =
        "CREATE ROLE etl;\n"
            + "GRANT USAGE ON WAREHOUSE compute_wh TO ROLE etl;\n"
            + "GRANT EXECUTE TASK ON ACCOUNT TO ROLE etl;\n"
            + COPY;
    Trial trial =
        Trial.of(
            Trial.simulation(
                "{role: etl, database: shop}",
                design,
                FED + "steps: [{at: 3m, sql: REVOKE EXECUTE TASK ON ACCOUNT FROM ROLE etl}]"));

    assertThat(trial.task("COPY").succeeded()).isEqualTo(1);
  }

  @Test
  void aTaskThatTheSettingsLeaveSuspendedNeverRuns() {
    assertThat(Trial.of(Trial.simulation("suspended: [copy]", COPY, FED)).report().streams())
        .containsExactly(new RunReport.StreamTotals("DEMO.PUBLIC.CHANGES", 5, false, 450_000));
  }

  @Test
  void aRefusedDeploymentNamesItsLineAndSaysWhetherLenientWouldHelp() {
    String design = COPY + "CREATE TASK other.child AFTER demo.public.copy AS SELECT 1;";

    assertThatThrownBy(() -> Trial.of(design, FED))
        .hasMessageStartingWith("pipeline/main.sql:5:")
        .isInstanceOfSatisfying(
            DeploymentException.class, refusal -> assertThat(refusal.lenientWouldRun()).isTrue());
    assertThat(Trial.of(Trial.simulation("lenient: true", design, FED)).task("CHILD").succeeded())
        .isEqualTo(5);
    assertThatThrownBy(() -> Trial.of(COPY, FED + "setup: DELETE FROM nowhere"))
        .hasMessageStartingWith("scenarios/default.yaml:3:20")
        .isInstanceOfSatisfying(
            DeploymentException.class, refusal -> assertThat(refusal.lenientWouldRun()).isFalse());
  }

  @Test
  void aStoredRunKeepsItsFilesEventsAndChecks() {
    String scenario =
        FED + "faults: [{kind: error, task: copy}]\nchecks: [{none: \"SELECT NULL, 'x'\"}]";
    Simulation simulation = Trial.simulation("", COPY, scenario);
    RunStore store = RunStore.in(folder);
    Simulation.Stored stored = simulation.runInto(store);

    Timeline timeline = store.timeline(store.get(1));
    assertThat(timeline.run().result()).isEqualTo(simulation.run().result());
    assertThat(timeline.faults()).hasSize(1).isEqualTo(stored.report().events());
    assertThat(timeline.checks()).isEqualTo(stored.report().checks());
    assertThat(store.files(stored.run()))
        .containsEntry("scenarios/default.yaml", scenario)
        .containsEntry(Snapshot.MAIN_FILE, COPY);
    assertThat(simulation.progress()).isEqualTo(1);
  }

  @Test
  void aCancelledRunEndsAndStoresNothing() {
    Simulation simulation = Trial.simulation("", COPY, "duration: 1000d\nfeeds: [{into: source}]");
    Journal cancelOnceUnderWay =
        new Journal() {
          @Override
          public void graphRan(GraphRun run) {
            Thread.ofPlatform().start(simulation::cancel);
          }
        };

    assertThatThrownBy(() -> simulation.run(cancelOnceUnderWay, _ -> {}))
        .isInstanceOf(CancellationException.class);
    assertThat(simulation.progress()).isStrictlyBetween(0.0, 1.0);
    assertThatThrownBy(() -> simulation.runInto(RunStore.in(folder)))
        .isInstanceOf(CancellationException.class);
    assertThat(RunStore.in(folder).list()).isEmpty();
  }
}
