package dev.freshet.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnrunStatementsTest {
  private static final String BRANCHING =
      """
      CREATE TABLE notes (note STRING);
      CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
        IF ((SELECT COUNT(*) FROM new_events) > 10) THEN
          %s;
        END IF;
        INSERT INTO kept SELECT id, amount FROM new_events;
      END;
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO batch SELECT id, amount FROM new_events",
        "INSERT INTO batch SELECT * FROM kept",
        "DELETE FROM kept",
        "TRUNCATE TABLE events"
      })
  void aBranchThatCouldLoseRowsAndNeverRanIsNoPass(String statement) {
    Verdict verdict = Hunts.hunt(BRANCHING.formatted(statement)).verdict();

    assertThat(verdict.outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    assertThat(verdict.reasons()).extracting(Reason::kind).containsExactly("untried-statement");
    assertThat(verdict.reasons().getFirst().placedText()).startsWith("pipeline/main.sql:4:5");
  }

  @Test
  void rowsThatLeadIntoTheBranchSettleIt() {
    HuntReport report =
        Hunts.hunt(
            BRANCHING.formatted("INSERT INTO batch SELECT id, amount FROM new_events"),
            "duration: 4m\nfeeds:\n  - {into: events, rows: 12, key: id}\n");

    assertThat(report.findings()).isNotEmpty();
    assertThat(report.leftOut()).noneMatch(note -> note.contains("no run came to"));
  }

  @Test
  void anEntryInALogThatNeverRanIsOnlyNamed() {
    HuntReport report =
        Hunts.hunt(BRANCHING.formatted("INSERT INTO notes VALUES ('a large batch')"));

    assertThat(report.verdict().reasons()).isEmpty();
    assertThat(report.leftOut())
        .contains(
            "The statement of KEEP at pipeline/main.sql:4:5 that writes to NOTES, which no run came"
                + " to");
  }

  @Test
  void aBranchOfJavaScriptCountsToo() {
    HuntReport report =
        Hunts.hunt(
            """
            CREATE PROCEDURE post() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
              var copy = snowflake.createStatement({sqlText: "INSERT INTO kept SELECT id, amount FROM new_events"});
              copy.execute();
              if (copy.getNumRowsAffected() > 10) snowflake.execute({sqlText: "DELETE FROM kept"});
            $$;
            CREATE TASK keep SCHEDULE = '1 MINUTE' AS CALL post();
            """);

    assertThat(report.verdict().reasons())
        .extracting(Reason::kind)
        .containsExactly("untried-statement");
  }
}
