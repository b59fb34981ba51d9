package dev.freshet.assist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.freshet.account.ConnectedAccount;
import dev.freshet.account.SqlStory;
import dev.freshet.account.session.Session;
import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrialStatementTest {
  private static final String PIPELINE =
      """
      CREATE SCHEMA {{ home }};
      CREATE WAREHOUSE etl;
      CREATE TABLE {{ home }}.orders (id INT);
      CREATE STREAM raw.changes ON TABLE raw.orders;
      CREATE TASK raw.tally SCHEDULE = '1 HOUR' AS BEGIN RETURN (SELECT SUM(id) FROM changes); END;
      USE SCHEMA raw;
      CREATE VIEW doubled AS SELECT id * 2 AS twice FROM orders;
      CREATE DYNAMIC TABLE tripled TARGET_LAG = '1 HOUR' WAREHOUSE = etl AS SELECT id * 3 AS n FROM orders;
      CREATE ALERT watch SCHEDULE = '1 HOUR' IF (EXISTS (SELECT id + 1 FROM orders)) THEN SELECT 1;
      CREATE PROCEDURE answer() RETURNS INT AS $$ BEGIN RETURN 42; END $$;
      CREATE FUNCTION twice(n INT) RETURNS INT AS 'n * 2';
      CREATE FILE FORMAT lines TYPE = JSON;
      CREATE STAGE inbox;
      CREATE PIPE intake AS COPY INTO orders FROM @inbox;
      CREATE VIEW wrong AS SELECT {{ home }}.orders.id, 1 / 0 AS n FROM orders;
      """;

  private final Design deployed = designOf(PIPELINE);
  private final ConnectedAccount account =
      new Simulation(deployed, ScenarioFile.of(deployed, "default")).deployOnly();
  private final Session session = account.session();

  @AfterEach
  void close() {
    account.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CREATE TABLE     | the rows of orders       | 7
          CREATE STREAM    | the rows of changes      | INSERT
          CREATE TASK      | the body of tally        | 7
          CREATE VIEW      | the query of doubled     | 14
          CREATE DYNAMIC   | the query of tripled     | 21
          CREATE ALERT     | the condition of watch   | 8
          CREATE PROCEDURE | a call of answer         | 42
          CREATE FUNCTION  | the definition of twice  | TWICE
          CREATE FILE      | a description of lines   | JSON
          CREATE WAREHOUSE | a description of etl     | ETL
          CREATE PIPE      | the COPY of intake       | 0 files
          CREATE STAGE     | the files of inbox       | ''
          CREATE SCHEMA    | a description of raw     | ''
          """)
  void aCreateStandsForATryOfItsObject(String start, String subject, String expected) {
    session.execute("INSERT INTO raw.orders VALUES (7)");
    TrialStatement.Step step = lineOf(deployed, start).steps().getFirst();

    assertThat(step.subject()).isEqualTo(subject);
    assertThat(rowsOf(step)).contains(expected);
    assertThat(session.context().schema()).isEqualTo("PUBLIC");
  }

  @Test
  void aSelectionInABodyLooksNamesUpInItsTasksSchema() {
    String chosen = "SELECT COUNT(*) FROM changes";
    Design design = designOf(PIPELINE.replace("SELECT SUM(id) FROM changes", chosen));
    Source file = design.snapshot().source(Snapshot.MAIN_FILE);
    int start = file.text().indexOf(chosen);

    TrialStatement.Step step =
        TrialStatement.inDesign(design, file.span(start, start + chosen.length()))
            .steps()
            .getFirst();

    assertThat(rowsOf(step)).isEqualTo("0");
    assertThat(step.streams()).singleElement().hasToString("DEMO.RAW.CHANGES");
  }

  @Test
  void anOlderCopyRunsTheTextAsItIsNow() {
    Design edited =
        designOf(PIPELINE.replace("42", "43") + "CREATE TABLE later AS SELECT 5 AS n;\n");

    assertThat(rowsOf(lineOf(edited, "CREATE PROCEDURE").steps().getFirst())).isEqualTo("43");
    assertThat(rowsOf(lineOf(edited, "CREATE TABLE later").steps().getFirst())).isEqualTo("5");
  }

  @Test
  void anErrorIsPlacedInTheTextAsWritten() {
    TrialStatement trial =
        lineOf(designOf(PIPELINE.replace("1 / 0", "nothing")), "CREATE VIEW wrong");
    TrialStatement.Step step = trial.steps().getFirst();

    SqlException error = catchThrowableOfType(SqlException.class, () -> rowsOf(step));

    assertThat(trial.placeOf(step, error.span()).text()).isEqualTo("nothing");
    assertThat(trial.placeOf(step, error.span())).hasToString("pipeline/main.sql:15:51");
  }

  private String rowsOf(TrialStatement.Step step) {
    Result result = step.action().apply(session);
    return String.join("; ", SqlStory.rows(result, session.zone()));
  }

  private static TrialStatement lineOf(Design design, String start) {
    Source file = design.snapshot().source(Snapshot.MAIN_FILE);
    int at = file.text().indexOf(start);
    return TrialStatement.inDesign(design, file.span(at, file.text().indexOf('\n', at)));
  }

  private static Design designOf(String sql) {
    return Design.of(
        Snapshot.of(
            Map.of(
                Snapshot.SETTINGS, "format: 1\nvariables: {home: raw}\n", Snapshot.MAIN_FILE, sql)),
        null);
  }
}
