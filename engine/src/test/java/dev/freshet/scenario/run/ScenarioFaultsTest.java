package dev.freshet.scenario.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.store.RunEvent;
import org.junit.jupiter.api.Test;

class ScenarioFaultsTest {
  private static final String GRAPH =
      """
      CREATE TABLE log (what STRING, at TIMESTAMP_NTZ DEFAULT CURRENT_TIMESTAMP());
      CREATE TABLE child_log (at TIMESTAMP_NTZ);
      CREATE TASK root WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
      BEGIN
        INSERT INTO log (what) VALUES ('first');
        INSERT INTO log (what) VALUES ('second');
      EXCEPTION WHEN OTHER THEN
        INSERT INTO log (what) VALUES ('handled');
        RAISE;
      END;
      CREATE TASK child WAREHOUSE = compute_wh AFTER root AS INSERT INTO child_log SELECT CURRENT_TIMESTAMP();
      """;
  private static final String BY_MINUTE =
      "SELECT MINUTE(at), LISTAGG(what, ' ') WITHIN GROUP (ORDER BY at) FROM log GROUP BY 1 ORDER"
          + " BY 1";

  private static Trial with(String faults, String query) {
    return Trial.of(GRAPH, "duration: 270s\nsettle: 0s\nfaults: [" + faults + "]", query);
  }

  @Test
  void anErrorRunsTheHandlerOfEachAttemptThatItHits() {
    Trial trial = with("{kind: error, task: root, at: 90s, times: 2, statement: 2}", BY_MINUTE);

    assertThat(trial.answers())
        .containsExactly("1 first second", "2 first handled", "3 first handled", "4 first second");
    assertThat(trial.task("ROOT").failed()).isEqualTo(2);
    assertThat(trial.task("ROOT").lastFailure().place()).startsWith("pipeline/main.sql:");
    assertThat(trial.report().verdict().ok()).isTrue();
  }

  @Test
  void aKillRunsNoHandlerAndOneBeyondTheLastStatementKeepsWhatWasCommitted() {
    Trial trial =
        with(
            "{kind: kill, task: root, statement: 2}, {kind: kill, task: root, statement: 9}",
            BY_MINUTE);

    assertThat(trial.answers()).startsWith("1 first", "2 first second");
    assertThat(trial.task("ROOT").failed()).isEqualTo(2);
    assertThat(trial.task("CHILD").succeeded()).isEqualTo(2);
  }

  @Test
  void aSlowAttemptMakesTheNextRunsWait() {
    assertThat(
            with("{kind: slow, task: root, at: 50s, for: 30s, takes: 150s}", BY_MINUTE).answers())
        .containsExactly("1 first", "3 second", "4 first second");
  }

  @Test
  void aFactorStretchesEveryStatement() {
    String gap = "SELECT DATEDIFF(ms, MIN(at), MAX(at)) FROM log WHERE MINUTE(at) = 1";
    long usual = Long.parseLong(with("", gap).answers().getFirst());

    assertThat(with("{kind: slow, task: root, factor: 3}", gap).answers())
        .containsExactly(String.valueOf(3 * usual));
  }

  @Test
  void aSuspendedRootResumesAfterTheLastOfItsWindows() {
    Trial trial =
        with(
            "{kind: suspend, task: root, at: 70s, for: 1m}, {kind: suspend, task: root, at: 2m,"
                + " for: 1m}",
            BY_MINUTE);

    assertThat(trial.answers()).containsExactly("1 first second", "4 first second");
    assertThat(trial.task("ROOT").state()).isEqualTo("started");
  }

  @Test
  void aSuspendedChildSitsOutWhileItsRootKeepsItsSchedule() {
    Trial trial =
        with("{kind: suspend, task: child, at: 90s, for: 2m}", "SELECT MINUTE(at) FROM child_log");

    assertThat(trial.answers()).containsExactly("1", "4");
    assertThat(trial.task("ROOT").succeeded()).isEqualTo(4);
  }

  @Test
  void anInterleavedBatchComesEarlyAndOnlyOnce() {
    Trial trial =
        Trial.of(
            GRAPH,
            """
            duration: 150s
            settle: 0s
            feeds: [{into: log, from: 30s, rows: 1, columns: {what: "'fed'"}}]
            faults: [{kind: interleave, task: root, statement: 2}]
            """,
            "SELECT what FROM log");

    assertThat(trial.answers()).containsExactly("fed", "first", "fed", "second", "first", "second");
  }

  @Test
  void nothingStrikesWhileThePipelineSettles() {
    Trial trial = Trial.of(GRAPH, "duration: 90s\nfaults: [{kind: error, task: root, at: 80s}]");

    assertThat(trial.task("ROOT").succeeded()).isEqualTo(4);
    assertThat(trial.messages(RunEvent.Kind.WARNING))
        .singleElement()
        .asString()
        .contains("never struck");
  }
}
