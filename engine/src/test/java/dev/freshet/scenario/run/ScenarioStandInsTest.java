package dev.freshet.scenario.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.generate.StandInProposals;
import dev.freshet.scenario.model.StandInSetting;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioStandInsTest {
  private static final String TWO_RUNS = "duration: 150s\nsettle: 0s\n";
  private static final String NOTES =
      """
      CREATE TABLE notes AS SELECT 'ripe figs' AS body;
      CREATE TABLE results (value STRING);
      CREATE FUNCTION shout(words STRING, times INT DEFAULT 1) RETURNS STRING LANGUAGE PYTHON HANDLER = 'f' AS 'pass';
      CREATE FUNCTION split_up(words STRING) RETURNS TABLE (word STRING) LANGUAGE JAVA HANDLER = 'F' AS 'class F {}';
      CREATE EXTERNAL FUNCTION remote(words STRING) RETURNS VARIANT API_INTEGRATION = gate AS 'https://example.com/f';
      CREATE PROCEDURE score(n INT, label STRING) RETURNS INT LANGUAGE PYTHON HANDLER = 'f' AS 'pass';
      """;

  private static String running(String body) {
    return NOTES + "CREATE TASK work WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS " + body + ";";
  }

  private static Trial selecting(String query, String standIn) {
    return Trial.of(
        running("INSERT INTO results " + query),
        TWO_RUNS + "stand_ins:\n  - " + standIn,
        "SELECT DISTINCT value FROM results ORDER BY 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT shout(times => 2, words => body) FROM notes @ {function: shout, sql: "REPEAT(UPPER(words), times)"} @ RIPE FIGSRIPE FIGS
          SELECT MAX(word) FROM notes, TABLE(split_up(body)) @ {function: split_up, sql: "SELECT value FROM TABLE(SPLIT_TO_TABLE(words, ' '))"} @ ripe
          SELECT remote(body):size FROM notes @ {function: remote, sql: "{'size': LENGTH(words)}"} @ 9
          SELECT SNOWFLAKE.CORTEX.SENTIMENT(body) FROM notes @ {function: snowflake.cortex.sentiment, sql: "LENGTH(arg1)"} @ 9
          SELECT AI_COMPLETE(prompt => body, model => 'm') FROM notes @ {function: ai_complete, sql: "model || prompt"} @ mripe figs
          SELECT AI_COMPLETE('m', body) FROM notes @ {function: ai_complete, arguments: [model, prompt, more], sql: "NVL(more, prompt)"} @ ripe figs
          SELECT line FROM TABLE(SNOWFLAKE.CORTEX.LINES(3)) @ {function: snowflake.cortex.lines, sql: "SELECT arg1 + 1 AS line"} @ 4
          """)
  void aFunctionsStandInSeesItsArguments(String query, String standIn, String expected) {
    Trial trial = selecting(query, standIn);

    assertThat(trial.answers()).containsExactly(expected);
    assertThat(trial.report().events()).isEmpty();
  }

  @Test
  void aProceduresStandInTakesNamedArguments() {
    Trial trial =
        Trial.of(
            running("CALL score(label => 'a', n => 2)"),
            TWO_RUNS
                + "stand_ins: [{procedure: score, sql: 'INSERT INTO results VALUES (:label ||"
                + " :n)'}]",
            "SELECT DISTINCT value FROM results");

    assertThat(trial.answers()).containsExactly("a2");
  }

  @Test
  void aTasksStandInRunsInPlaceOfItsBodyAndTakesItsTime() {
    Trial trial =
        Trial.of(
            running("EXECUTE DBT PROJECT shop ARGS = 'run'"),
            TWO_RUNS
                + "stand_ins: [{task: work, sql: INSERT INTO results SELECT body FROM notes, takes:"
                + " 70s}]",
            "SELECT value FROM results");

    assertThat(trial.answers()).containsExactly("ripe figs");
    assertThat(trial.task("WORK").succeeded()).isEqualTo(1);
  }

  @Test
  void aDynamicTableUsesAFunctionsStandInFromItsCreation() {
    Trial trial =
        Trial.of(
            NOTES
                + "CREATE DYNAMIC TABLE moods TARGET_LAG = '1 MINUTE' WAREHOUSE = compute_wh AS"
                + " SELECT AI_SENTIMENT(body) AS mood FROM notes;",
            TWO_RUNS + "stand_ins: [{function: ai_sentiment, sql: UPPER(arg1)}]",
            "SELECT mood FROM moods");

    assertThat(trial.answers()).containsExactly("RIPE FIGS");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          CALL score(1, 'a') @ DEMO.PUBLIC.SCORE
          SELECT shout(body) FROM notes @ DEMO.PUBLIC.SHOUT
          SELECT * FROM TABLE(split_up('a')) @ DEMO.PUBLIC.SPLIT_UP
          SELECT SNOWFLAKE.CORTEX.SUMMARIZE(body) FROM notes @ SNOWFLAKE.CORTEX.SUMMARIZE
          EXECUTE NOTEBOOK report() @ DEMO.PUBLIC.WORK
          """)
  void aProposalLetsTheTaskRunAndEachAttemptKeepsThatItDidNothing(
      String body, String name, @TempDir Path folder) {
    Design design = Design.ofSql(running(body));
    ScenarioFile bare = ScenarioFile.read(new Source("scenarios/default.yaml", TWO_RUNS));
    DesignObject task = design.objects(ObjectKind.TASK).getFirst();
    List<StandInSetting> proposed = StandInProposals.of(design, bare.scenario(), task);
    assertThat(proposed).hasSize(1);

    RunStore store = RunStore.in(folder);
    RunReport report =
        new Simulation(design, bare.adding(proposed.getFirst())).runInto(store).report();

    assertThat(store.timeline(store.list().getFirst()).history().taskRuns())
        .extracting(TaskRun::state, TaskRun::emptyStandIn)
        .containsExactly(tuple(RunState.SUCCEEDED, name), tuple(RunState.SUCCEEDED, name));
    assertThat(report.events(RunEvent.Kind.WARNING)).map(RunEvent::subject).containsExactly(name);
  }

  @Test
  void aStandInAmongThePipelinesFilesCountsIfItDoesNothing() {
    Design design =
        Design.of(
            Snapshot.of(
                Map.of(
                    Snapshot.MAIN_FILE,
                    "CREATE TASK work SCHEDULE = '1 MINUTE' AS CALL elsewhere();",
                    Snapshot.STAND_INS + "missing.sql",
                    "CREATE PROCEDURE elsewhere() RETURNS STRING AS BEGIN RETURN 'stand-in';"
                        + " END;")),
            null);

    assertThat(
            new Simulation(design, ScenarioFile.read(new Source("s.yaml", TWO_RUNS)))
                .run()
                .events())
        .map(RunEvent::subject)
        .containsExactly("DEMO.PUBLIC.ELSEWHERE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          {function: upper} @ Freshet simulates upper
          {function: shuot} @ does not exist
          {task: wrok} @ does not exist
          {function: shout, arguments: [a]} @ definition names its arguments
          {function: shout, task: work} @ exactly one of
          {function: shout, takes: 1s} @ takes
          {function: shout, sql: "1 +"} @ syntax error
          {function: shout, sql: "BEGIN RETURN 1; END"} @ an expression or a query
          """)
  void aMistakeIsReportedAtItsLine(String standIn, String message) {
    assertThatThrownBy(() -> selecting("SELECT 1", standIn))
        .isInstanceOfSatisfying(
            InputException.class,
            error -> {
              assertThat(error.diagnostic().orElseThrow().message()).contains(message);
              assertThat(error.diagnostic().orElseThrow().span().line()).isEqualTo(4);
            });
  }

  @Test
  void aProceduresStandInIsTheInsideOfABlock() {
    Trial trial =
        Trial.of(
            running(
                "BEGIN LET got INT := (CALL score(4, 'x')); INSERT INTO results SELECT :got; END"),
            TWO_RUNS
                + "stand_ins: [{procedure: score, sql: 'LET m := n * 2; IF (m > 5) THEN RETURN m;"
                + " END IF; RETURN 0'}]",
            "SELECT DISTINCT value FROM results");

    assertThat(trial.answers()).containsExactly("8");
  }
}
