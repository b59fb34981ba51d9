package dev.freshet.scenario.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.account.history.Journal;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.store.RunEvent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DelayFaultsTest {
  private static final Design DESIGN =
      Design.ofSql(
          """
          CREATE STAGE inbox;
          CREATE TABLE landed (id INT);
          CREATE PIPE loader AUTO_INGEST = TRUE AS COPY INTO landed FROM @inbox;
          CREATE DYNAMIC TABLE clean TARGET_LAG = '1 MINUTE' WAREHOUSE = compute_wh
            REFRESH_MODE = INCREMENTAL AS SELECT id FROM landed;
          CREATE STREAM changes ON DYNAMIC TABLE clean;
          CREATE TABLE seen (id INT, action STRING);
          CREATE TASK note SCHEDULE = '1 MINUTE' AS INSERT INTO seen SELECT id, METADATA$ACTION FROM changes;
          """);

  private static RunReport run(String fault, String query, List<Long> answer) {
    String yaml =
        "{duration: 5m, settle: 3m, feeds: [{into: inbox, until: 1m, rows: 2, key: id, files: {}}],"
            + " faults: [%s]}";
    return new Simulation(
            DESIGN, ScenarioFile.read(new Source("scenarios/default.yaml", yaml.formatted(fault))))
        .run(
            Journal.NONE,
            account -> answer.add(account.connect().execute(query).firstValue().asLong("a count")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {kind: skip, task: note, at: 2m, times: 2}  | SELECT COUNT(*) FROM TABLE(information_schema.task_history()) WHERE state = 'SUCCEEDED' | 6
          {kind: rebuild, table: clean, at: 3m}       | SELECT COUNT(*) FROM seen WHERE action = 'DELETE'                                        | 2
          {kind: refresh_error, table: clean, at: 1s} | SELECT COUNT(*) FROM TABLE(information_schema.dynamic_table_refresh_history()) WHERE state = 'FAILED' | 1
          {kind: load_error, pipe: loader}            | SELECT MINUTE(MAX(last_load_time)) FROM TABLE(information_schema.copy_history(table_name => 'landed', start_time => DATEADD(hour, -1, CURRENT_TIMESTAMP()))) | 2
          """)
  void theFaultActsOnceAndThePipelineRecovers(String fault, String query, long expected) {
    List<Long> answer = new ArrayList<>();

    RunReport report = run(fault, query, answer);

    assertThat(answer).containsExactly(expected);
    assertThat(report.verdict().reasons()).isEmpty();
  }

  @Test
  void aFaultThatNeverStrikesGivesAWarning() {
    RunReport report =
        run("{kind: load_error, pipe: loader, at: 4m}", "SELECT 1", new ArrayList<>());

    assertThat(report.events(RunEvent.Kind.WARNING))
        .anyMatch(event -> event.message().contains("never struck"));
  }

  @Test
  void anUnknownVictimIsRefused() {
    assertThatThrownBy(() -> run("{kind: rebuild, table: claen}", "SELECT 1", new ArrayList<>()))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("CLAEN");
  }
}
