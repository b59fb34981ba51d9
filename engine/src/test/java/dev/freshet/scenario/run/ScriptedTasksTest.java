package dev.freshet.scenario.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.freshet.account.history.BuiltStatement;
import dev.freshet.account.history.Journal;
import dev.freshet.account.history.Notification;
import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.TaskRun;
import dev.freshet.design.Design;
import dev.freshet.design.Designs;
import dev.freshet.design.ObservedSql;
import dev.freshet.diagnostic.CancelledStatement;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.store.RunStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tasks whose work is done by JavaScript, or by asynchronous jobs. */
class ScriptedTasksTest {
  private static final String ONE_RUN = "duration: 90s\nsettle: 0s\n";
  private static final String GUARDED =
      """
      CREATE TABLE marks (what STRING);
      CREATE PROCEDURE mark() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
        const note = what => snowflake.execute({sqlText: `INSERT INTO marks VALUES ('${what}')`});
        try { note('work'); } catch (error) { note('caught'); } finally { note('finally'); }
      $$;
      CREATE TASK work WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' USER_TASK_TIMEOUT_MS = 20000 AS CALL mark();
      """;

  @ParameterizedTest
  @CsvSource({"error, caught finally, 0", "kill, '', 1", "hang, '', 1"})
  void aScriptCatchesAnErrorButNeitherAKillNorATimeout(String fault, String marks, int failed) {
    Trial trial =
        Trial.of(
            GUARDED,
            ONE_RUN + "faults: [{kind: " + fault + ", task: work}]",
            "SELECT what FROM marks");

    assertThat(String.join(" ", trial.answers())).isEqualTo(marks);
    assertThat(trial.task("WORK").failed()).isEqualTo(failed);
  }

  @Test
  void aKillInAnAsynchronousJobEndsTheAttemptAndItsOtherJobs() {
    Trial trial =
        Trial.of(
            """
            CREATE TABLE marks (n INT);
            CREATE TASK work SCHEDULE = '1 MINUTE' AS BEGIN
              ASYNC (INSERT INTO marks VALUES (1));
              ASYNC (INSERT INTO marks VALUES (2));
              AWAIT ALL;
            EXCEPTION WHEN OTHER THEN INSERT INTO marks VALUES (3);
            END;
            """,
            ONE_RUN + "faults: [{kind: kill, task: work, statement: 2}]",
            "SELECT COUNT(*) FROM marks");

    assertThat(trial.answers()).containsExactly("0");
    assertThat(trial.task("WORK").failed()).isEqualTo(1);
  }

  @Test
  void statementsAreTimedAndPlacedAtTheStringsThatSpellThem() {
    List<StatementRun> ran = new ArrayList<>();
    List<String> logged = new ArrayList<>();
    Trial.simulation(
            "",
            """
            CREATE TABLE marks (n INT);
            CREATE PROCEDURE mark() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
              function run(sql) { snowflake.execute({sqlText: sql}); }
              run('INSERT INTO marks VALUES (' + 1 + '), (2)');
              run(['DELETE', 'FROM marks'].join(' '));
              snowflake.log('warn', 'emptied');
            $$;
            CREATE TASK work SCHEDULE = '1 MINUTE' AS CALL mark();
            """,
            ONE_RUN)
        .run(
            new Journal() {
              @Override
              public void taskRan(TaskRun run, List<StatementRun> statements) {
                ran.addAll(statements);
              }

              @Override
              public void notified(Notification line) {
                logged.add(line.subject() + " " + line.body());
              }
            },
            _ -> {});

    assertThat(ran)
        .extracting(StatementRun::place, StatementRun::rows)
        .containsExactly(tuple("pipeline/main.sql:4:8", 2L), tuple("pipeline/main.sql:3:23", 2L));
    assertThat(ran).allMatch(statement -> statement.endedAt() > statement.startedAt());
    assertThat(logged).containsExactly("WARN emptied");
  }

  @Test
  void chanceFollowsTheSeed() {
    String sql =
        """
        CREATE TABLE draws (n FLOAT);
        CREATE FUNCTION draw() RETURNS FLOAT LANGUAGE JAVASCRIPT AS 'return Math.random()';
        CREATE TASK work SCHEDULE = '1 MINUTE' AS INSERT INTO draws SELECT draw() FROM VALUES (1), (2);
        """;
    List<String> draws = Trial.of(sql, ONE_RUN, "SELECT n FROM draws").answers();

    assertThat(draws).hasSize(2).doesNotHaveDuplicates();
    assertThat(Trial.of(sql, ONE_RUN, "SELECT n FROM draws").answers()).isEqualTo(draws);
    assertThat(Trial.of(sql, ONE_RUN + "seed: 2", "SELECT n FROM draws").answers())
        .doesNotContainAnyElementsOf(draws);
  }

  @Test
  void aStoredRunShowsTheLinksThatTheTextDoesNot(@TempDir Path folder) {
    Design design =
        Design.ofSql(
            """
            CREATE TABLE orders (id INT);
            CREATE STREAM new_orders ON TABLE orders;
            CREATE TABLE log (n INT);
            CREATE PROCEDURE copy(name STRING) RETURNS STRING LANGUAGE JAVASCRIPT AS $$
              snowflake.execute({sqlText: `CREATE TEMPORARY TABLE ${NAME}_batch AS SELECT id FROM new_${NAME}`});
              snowflake.execute({sqlText: `CREATE OR REPLACE TABLE ${NAME}_copy AS SELECT * FROM ${NAME}_batch`});
              snowflake.execute({sqlText: `INSERT INTO log VALUES (${Date.now()})`});
            $$;
            CREATE TASK work SCHEDULE = '1 MINUTE' AS CALL copy('orders');
            CREATE TASK tidy AFTER work AS EXECUTE IMMEDIATE 'DELETE FROM ' || 'log';
            """);
    RunStore store = RunStore.in(folder);
    new Simulation(design, ScenarioFile.read(new Source("s.yaml", "duration: 5m"))).runInto(store);
    List<BuiltStatement> built = store.builtStatements(store.list().getFirst());

    ObservedSql.Additions seen = new ObservedSql(built).addedTo(design);

    assertThat(built).hasSize(4);
    assertThat(Designs.edges(design)).contains("WORK WRITE LOG");
    assertThat(seen.edges())
        .map(edge -> edge.from().name() + " " + edge.kind() + " " + edge.to().name())
        .containsExactlyInAnyOrder(
            "NEW_ORDERS CONSUME WORK", "WORK WRITE ORDERS_COPY", "TIDY WRITE LOG");
    assertThat(seen.ghosts()).map(ghost -> ghost.id().name()).containsExactly("ORDERS_COPY");
  }

  @Test
  void aRunIsCancelledEvenInsideOneRegularExpression() {
    Simulation simulation =
        Trial.simulation(
            "",
            """
            CREATE PROCEDURE stuck() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
              snowflake.log('info', 'starting'), /^(a+)+\\1b/.test('a'.repeat(99) + 'cb');
            $$;
            CREATE TASK work SCHEDULE = '1 MINUTE' AS CALL stuck();
            """,
            ONE_RUN);
    var cancelling =
        new Journal() {
          @Override
          public void notified(Notification line) {
            simulation.cancel();
          }
        };

    assertThatThrownBy(() -> simulation.run(cancelling, _ -> {}))
        .isInstanceOf(CancelledStatement.class)
        .hasMessageContaining("main.sql:2:");
  }
}
