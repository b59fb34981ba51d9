package dev.freshet.remote.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.history.Failure;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.cli.Outcome;
import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.remote.ServedFixture;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.store.RunStore;
import dev.freshet.store.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RealHistoryTest {
  private static final String PIPELINE =
      """
      CREATE TABLE orders (id INT);
      CREATE TABLE ledger (id INT);
      CREATE STREAM news ON TABLE orders;
      CREATE TASK post WAREHOUSE = compute_wh SCHEDULE = 'USING CRON 30 * * * * UTC' AS INSERT INTO ledger SELECT id FROM news;
      CREATE TASK tidy WAREHOUSE = compute_wh AFTER post AS DELETE FROM ledger WHERE id < 0;
      """;
  private static final String EXPORTED =
      """
      NAME,DATABASE_NAME,SCHEMA_NAME,STATE,ERROR_CODE,ERROR_MESSAGE,SCHEDULED_TIME,QUERY_START_TIME,COMPLETED_TIME
      POST,PROD,PUBLIC,SCHEDULED,,,2026-03-02 04:30:00.000 -0800,,
      POST,PROD,PUBLIC,FAILED,100038,"Numeric value 'x'
      is not recognized",2026-03-02 03:30:00.000 -0800,2026-03-02 03:30:01.000 -0800,2026-03-02 03:30:04.000 -0800
      POST,PROD,PUBLIC,FAILED,100038,Numeric value 'w' is not recognized,2026-03-02 02:30:00.000 -0800,2026-03-02 02:30:01.000 -0800,2026-03-02 02:30:04.000 -0800
      TIDY,PROD,PUBLIC,SUCCEEDED,,,2026-03-02 01:31:31.000 -0800,2026-03-02 01:31:32.000 -0800,2026-03-02 01:31:35.000 -0800
      POST,PROD,PUBLIC,SUCCEEDED,,,2026-03-02 01:30:00.000 -0800,2026-03-02 01:30:01.000 -0800,2026-03-02 01:31:31.000 -0800
      POST,PROD,PUBLIC,SUCCEEDED,,,2026-03-02 00:30:00.000 -0800,2026-03-02 00:30:01.000 -0800,2026-03-02 00:31:31.000 -0800
      OTHER,PROD,PUBLIC,SUCCEEDED,,,2026-03-02 00:30:00.000 -0800,2026-03-02 00:30:01.000 -0800,2026-03-02 00:31:31.000 -0800
      """;

  @TempDir Path scratch;
  private Path workspace;

  @BeforeEach
  void makeAWorkspace() {
    workspace = scratch.resolve("shop");
    Workspace.create(
        workspace,
        Snapshot.of(Map.of(Snapshot.SETTINGS, "format: 1\n", Snapshot.MAIN_FILE, PIPELINE)));
  }

  private Outcome history(String csv, String... more) throws IOException {
    return Outcome.of(
        Stream.concat(
                Stream.of(
                    "history", workspace, Files.writeString(scratch.resolve("runs.csv"), csv)),
                Stream.of(more))
            .toArray());
  }

  private Timeline latest() {
    RunStore store = RunStore.in(workspace);
    return store.timeline(store.list().getLast());
  }

  private List<TaskRun> attempts(String task) {
    return latest().task("DEMO.PUBLIC." + task).orElseThrow().attempts();
  }

  @Test
  void anExportedHistoryIsARunThatIsMarkedAsReal() throws IOException {
    Outcome outcome = history(EXPORTED);

    assertThat(outcome.status()).as(outcome.err()).isZero();
    assertThat(outcome.err()).contains("Left out the runs of PROD.PUBLIC.OTHER");
    assertThat(latest().run().isReal()).isTrue();
    assertThat(latest().run().verdict().ok()).isFalse();
    assertThat(attempts("POST"))
        .extracting(TaskRun::state)
        .containsExactly(RunState.SUCCEEDED, RunState.SUCCEEDED, RunState.FAILED, RunState.FAILED);
    assertThat(attempts("TIDY").getFirst().graph()).isEqualTo(attempts("POST").get(1).graph());
    assertThat(attempts("POST").getFirst().scheduledAt())
        .isEqualTo(Instant.parse("2026-03-02T08:30:00Z").toEpochMilli());
    assertThat(Outcome.of("follow", workspace, "orders", "id=1", "--run", 1).err())
        .contains("is real history");
  }

  @Test
  void joinedExportsAndTheWaysOfOtherToolsAreRead() throws IOException {
    String export =
        """
        NAME,STATE,ERROR_CODE,SCHEDULED_TIME,ATTEMPT_NUMBER,GRAPH_RUN_GROUP_ID,RETURN_VALUE
        POST,FAILED,2003.0,2026-03-02 01:30:00 -0800,1.0,g,NULL
        POST,SUCCEEDED,NULL,2026-03-02 01:30:09 -0800,2.0,g,CREDENTIALS = (AWS_SECRET_KEY = 'hunter2')
        POST,SUCCEEDED,NULL,2026-03-02 02:30:00 -0800,1.0,NULL,NULL
        POST,SUCCEEDED,NULL,2026-03-02 03:30:00 -0800,1.0,NULL,NULL
        """;

    assertThat(history(export + export).err()).isEmpty();

    List<TaskRun> attempts = attempts("POST");
    assertThat(attempts)
        .extracting(run -> run.graph().group() + "/" + run.graph().number())
        .containsExactly("1/1", "1/2", "2/1", "3/1");
    assertThat(attempts.getFirst().failure()).extracting(Failure::code).isEqualTo("002003");
    assertThat(attempts.getFirst().returnValue()).isNull();
    assertThat(attempts.get(1).returnValue()).contains("AWS_SECRET_KEY").doesNotContain("hunter2");
  }

  @Test
  void aFailureIsReproducedAtItsTimeAndAsOften() throws IOException {
    List<Long> real =
        List.of(
            Instant.parse("2026-03-02T10:30:00Z").toEpochMilli(),
            Instant.parse("2026-03-02T11:30:00Z").toEpochMilli());

    assertThat(history(EXPORTED, "--reproduce", "post").err())
        .contains("--scenario real-failure-of-post");
    Outcome run = Outcome.of("simulate", workspace, "--scenario", "real-failure-of-post");

    assertThat(run.status()).as(run.out() + run.err()).isZero();
    assertThat(attempts("POST"))
        .filteredOn(attempt -> attempt.state() == RunState.FAILED)
        .extracting(TaskRun::scheduledAt)
        .isEqualTo(real);
    TaskRun calm = attempts("POST").getFirst();
    assertThat(calm.completedAt() - calm.startedAt()).isEqualTo(90_000);
    assertThat(Outcome.of("simulate", workspace).status()).isZero();
  }

  @Test
  void itCalibratesDurations() throws IOException {
    assertThat(history(EXPORTED, "--calibrate").err()).contains("Fitted 2 tasks");
    Outcome.of("simulate", workspace);

    TaskRun run = attempts("TIDY").getLast();
    assertThat(run.completedAt() - run.startedAt()).isBetween(2700L, 3300L);
  }

  @Test
  void aBadRowIsNamedAndNothingIsStored() throws IOException {
    assertThat(
            history(EXPORTED.replace("TIDY,PROD,PUBLIC,SUCCEEDED", "TIDY,PROD,PUBLIC,FINE")).err())
        .contains("runs.csv:6", "STATE must be one of");
    assertThat(RunStore.in(workspace).list()).isEmpty();
  }

  @Test
  @Tag("slow")
  void anAccountsHistoryComesWholeThoughEachCallIsCapped() throws Exception {
    try (var account = new ServedFixture(scratch)) {
      account.run(
          PIPELINE
              + "ALTER TASK tidy RESUME; ALTER TASK post RESUME; CALL SYSTEM$WAIT(9, 'HOURS'); DROP"
              + " STREAM news; CALL SYSTEM$WAIT(2, 'HOURS')");

      assertThat(account.freshet("history", workspace, "--connection", "own").status()).isZero();
      assertThat(attempts("POST"))
          .hasSize(11)
          .last()
          .satisfies(last -> assertThat(last.failure().message()).contains("NEWS"));
      assertThat(attempts("TIDY"))
          .filteredOn(attempt -> attempt.state() == RunState.SUCCEEDED)
          .hasSize(9);
      try (AccountSession session = account.connector.open("own")) {
        Design design = Design.ofSql(PIPELINE);
        assertThat(new AccountHistory(session, 4).read(design, 1).rows())
            .hasSameSizeAs(AccountHistory.read(session, design, 1).rows());
      }
    }
  }
}
