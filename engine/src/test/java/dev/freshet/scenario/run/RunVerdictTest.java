package dev.freshet.scenario.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.diagnostic.InputException;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunVerdictTest {
  private static final String TABLES =
      """
      CREATE TABLE src (id INT, v STRING);
      CREATE TABLE dst (id INT);
      CREATE STREAM s ON TABLE src APPEND_ONLY = TRUE;
      CREATE PROCEDURE py() RETURNS STRING LANGUAGE PYTHON RUNTIME_VERSION = '3.11' PACKAGES = ('x') HANDLER = 'run' AS 'pass';
      """;
  private static final String FEED =
      "duration: 15m\nfeeds: [{into: src, rows: 2, columns: {v: \"'1'\"}}]\n";
  private static final String COPY = "INSERT INTO dst SELECT v::INT FROM s";
  private static final String LOG = "INSERT INTO log VALUES ('ran')";
  private static final String POISON =
      "steps: [{at: 12m, sql: \"INSERT INTO src VALUES (0, 'x')\"}]\n";

  private static Verdict verdict(String sql, String scenario) {
    return Trial.of(TABLES + sql, scenario).report().verdict();
  }

  private static String task(String name, String body) {
    return "CREATE TASK " + name + " SCHEDULE = '1 MINUTE' AS " + body + ";\n";
  }

  private static String logging(String body) {
    return "CREATE TABLE log (note STRING);" + task("t", "BEGIN " + body + "; END");
  }

  private static String told(Verdict verdict) {
    return verdict.outcome().word()
        + verdict.reasons().stream()
            .map(
                reason -> ", " + reason.kind() + " " + reason.subject().replace("DEMO.PUBLIC.", ""))
            .collect(joining());
  }

  static Stream<List<String>> runs() {
    String sound = task("t", COPY);
    String pipe =
        "CREATE STAGE inbox; CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO dst FROM @inbox;";
    String files =
        "duration: 5m\nfeeds: [{into: inbox, files: {format: csv}, columns: {id: \"%s\"}}]\n";
    String streamed =
        "duration: 5m\n"
            + "feeds: [{into: dst, channels: {sdk: classic, on_error: abort}, columns: {id:"
            + " \"%s\"}}]\n";
    return Stream.of(
        List.of(sound, FEED, "passed"),
        List.of("", "duration: 5m", "inconclusive, no-work default"),
        List.of(sound, "duration: 5m", "inconclusive, no-work T"),
        List.of(task("t", "SELECT 1"), "duration: 5m", "inconclusive, no-work T"),
        List.of(
            task("t", "BEGIN NULL; RETURN 'done'; END"), "duration: 5m", "inconclusive, no-work T"),
        List.of(task("t", "SELECT COUNT(*) FROM src"), "duration: 5m", "passed"),
        List.of(task("t", "CALL SYSTEM$WAIT(1)"), "duration: 5m", "passed"),
        List.of(logging(COPY + "; " + LOG), FEED, "passed"),
        List.of(logging(COPY + "; " + LOG), "duration: 5m", "inconclusive, no-work T"),
        List.of(
            logging("INSERT INTO dst SELECT COUNT(*) FROM s"),
            "duration: 5m",
            "inconclusive, no-work T"),
        List.of(
            logging(COPY + " WHERE 1 / 0 = 1; EXCEPTION WHEN OTHER THEN " + LOG),
            FEED,
            "inconclusive, no-work T"),
        List.of(
            logging(
                "BEGIN TRANSACTION; "
                    + COPY
                    + "; SELECT 1 / 0; COMMIT; EXCEPTION WHEN OTHER THEN ROLLBACK; "
                    + LOG),
            FEED,
            "inconclusive, no-work T"),
        List.of(
            logging("BEGIN TRANSACTION; INSERT INTO dst SELECT id FROM src; COMMIT"),
            FEED,
            "passed"),
        List.of(
            logging(
                "BEGIN TRANSACTION; INSERT INTO dst SELECT id FROM src; TRUNCATE TABLE log; CREATE"
                    + " OR REPLACE TABLE x (id INT)"),
            FEED,
            "passed"),
        List.of(
            task("r", "SELECT 1") + "CREATE TASK t AFTER r AS " + COPY,
            "duration: 5m",
            "inconclusive, no-work T"),
        List.of(task("t", COPY + " WHERE id < 0"), FEED, "passed"),
        List.of(task("t", COPY + " WHERE 1 / 0 = 1"), FEED, "failed, own-failure T"),
        List.of(task("t", COPY + " WHERE 1 / 0 = 1"), FEED + "may_fail: [t]", "passed"),
        List.of(
            task("r", COPY) + "CREATE TASK t AFTER r AS SELECT 1 / 0",
            FEED + "may_fail: t",
            "passed"),
        List.of(sound, FEED + "faults: [{kind: error, task: t, at: 3m, times: 2}]", "passed"),
        List.of(
            sound,
            FEED + "faults: [{kind: error, task: t, at: 1m, times: 10}]",
            "failed, failing T, suspended-by-failures T"),
        List.of(sound, FEED + POISON, "failed, failing T"),
        List.of(sound, FEED + POISON + "checks: [{none: SELECT 1 WHERE FALSE}]", "passed"),
        List.of(
            sound,
            FEED + POISON + "checks: [{healthy: true}]",
            "failed, failing T, failed-check healthy"),
        List.of(
            sound, FEED + POISON.replace("]", ", {at: 15m, sql: ALTER TASK t SUSPEND}]"), "passed"),
        List.of(sound, FEED + "steps: [{at: 9m, sql: SELECT 1 / 0}]", "failed, failed-step step"),
        List.of(
            sound, FEED + "steps: [{at: 9m, sql: CALL py()}]", "inconclusive, not-simulated step"),
        List.of(
            sound + "CREATE STREAM unread ON TABLE src",
            "duration: 3m\n"
                + "settle: 1s\n"
                + "feeds: [{into: src, columns: {v: \"'1'\"}}]\n"
                + "steps: [{at: 2m, sql: CREATE OR REPLACE TABLE src CLONE src}]\n"
                + "may_fail: [t, s]",
            "failed, stale-stream UNREAD"),
        List.of(
            sound + task("u", "CALL py()"),
            FEED + "checks: [{healthy: true}]",
            "inconclusive, not-simulated U"),
        List.of(
            sound + task("u", "BEGIN CALL py(); EXCEPTION WHEN OTHER THEN RETURN 1; END"),
            FEED,
            "inconclusive, not-simulated U"),
        List.of(
            sound + task("u", "CALL py()"), FEED + "may_fail: u", "inconclusive, not-simulated U"),
        List.of(
            sound + task("u", "CALL py()"),
            FEED + "stand_ins: [{procedure: py}]",
            "inconclusive, empty-stand-in U"),
        List.of(
            task("t", "SELECT 1 / 0") + task("u", "CALL py()"),
            FEED,
            "failed, own-failure T, not-simulated U"),
        List.of(
            sound + task("u", "SELECT * FROM snowflake.account_usage.login_history"),
            FEED,
            "inconclusive, unknown-rows U"),
        List.of(
            sound,
            FEED + "faults: [{kind: kill, task: t, at: 1h}]\nchecks: [{harmless: true}]",
            "inconclusive, unjudged-check harmless"),
        List.of(
            sound + "CREATE ALERT a SCHEDULE = '1 MINUTE' IF (EXISTS (SELECT 1 / 0)) THEN SELECT 1",
            FEED,
            "failed, own-failure A"),
        List.of(
            "CREATE DYNAMIC TABLE d TARGET_LAG = '1 MINUTE' WAREHOUSE = compute_wh AS SELECT 1 /"
                + " (id - 7) AS x FROM src",
            FEED,
            "failed, own-failure D"),
        List.of(pipe, files.formatted("1"), "passed"),
        List.of(pipe, files.formatted("'x'"), "failed, own-failure P"),
        List.of(pipe, files.formatted("'x'") + "may_fail: p", "passed"),
        List.of(
            pipe,
            files.formatted("'x'") + "steps: [{at: 0s, sql: SELECT 1}]\nchecks: [{healthy: true}]",
            "failed, failing P, failed-check healthy"),
        List.of(
            pipe,
            files.formatted("1") + "steps: [{at: 3m, sql: DROP TABLE dst}]",
            "failed, stopped-pipe P"),
        List.of("", streamed.formatted("1"), "passed"),
        List.of("", streamed.formatted("'x'"), "failed, own-failure DST"));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void aRunPassesOnlyIfItWasSeenToWork(List<String> run) {
    Verdict verdict = verdict(run.get(0), run.get(1));

    assertThat(told(verdict)).as("%s", verdict).isEqualTo(run.get(2));
    assertThat(verdict.reasons(Outcome.INCONCLUSIVE)).allMatch(reason -> reason.remedy() != null);
  }

  @Test
  void itSaysHowMuchItSawAtWork() {
    Coverage seen =
        verdict(
                task("t", COPY)
                    + task("u", "CALL py()")
                    + task("v", "DELETE FROM dst WHERE id < 0")
                    + "CREATE TASK w SCHEDULE = '9 HOURS' AS SELECT 1; CREATE TASK x AS SELECT 1",
                FEED + "settle: 1m")
            .coverage();

    assertThat(seen.summary()).isEqualTo("1 of 5 tasks at work");
    assertThat(seen.idle())
        .extracting(Coverage.Worker::state)
        .containsExactly(
            Coverage.State.NOT_SIMULATED,
            Coverage.State.NO_ROWS,
            Coverage.State.NEVER_RAN,
            Coverage.State.SUSPENDED);
    assertThat(seen.caveat().orElseThrow()).contains("3 tasks");
  }

  @Test
  void aMisspeltNameInMayFailIsRefused() {
    assertThatThrownBy(() -> verdict(task("load", COPY), FEED + "may_fail: [lode]"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("default.yaml:3:12")
        .hasMessageContaining("No task, alert, pipe, table or stream is called lode");
  }

  @Test
  void aStoredRunKeepsItsVerdict(@TempDir Path folder) {
    RunStore store = RunStore.in(folder);
    RunReport report =
        Trial.simulation(
                "",
                TABLES + task("t", "SELECT 1 / 0") + task("u", "CALL py()"),
                FEED + "checks: [{none: SELECT SNOWFLAKE.CORTEX.SUMMARIZE('a')}]")
            .runInto(store)
            .report();

    StoredRun stored = store.list().getFirst();

    assertThat(stored.verdict()).isEqualTo(report.verdict());
    assertThat(store.timeline(stored).checks())
        .extracting(CheckResult::outcome)
        .containsExactly(Outcome.INCONCLUSIVE);
  }
}
