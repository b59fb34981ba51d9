package dev.freshet.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.follow.RowStory.Kind;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowTraceTest {
  private static final String FEED =
      "duration: 2m\nfeeds: [{into: events, rows: 3, key: id, columns: {amount: id * 10}}]\n";

  private static RowStory follow(
      String body, String yaml, String table, String column, String value) {
    String sql =
        "CREATE TASK load SCHEDULE = '1 MINUTE' AS "
            + body
            + """

            CREATE TABLE events (id INT, amount INT);
            CREATE STREAM changes ON TABLE events;
            CREATE TABLE batch (event INT, amount INT);
            CREATE TABLE totals (parity INT, total INT);
            """;
    Design design =
        Design.of(
            Snapshot.of(Map.of(Snapshot.MAIN_FILE, sql, "scenarios/default.yaml", yaml)), null);
    RunReport report = new Simulation(design, ScenarioFile.of(design, "default")).run();
    ObjectId id = design.find(ObjectKind.TABLE, Parser.name(table)).orElseThrow().id();
    return new RowTrace(
            design,
            report.setup(),
            report.result(),
            RowSelector.of(design, id, List.of(column), List.of(value)))
        .run();
  }

  private static List<String> messages(RowStory story) {
    return story.entries().stream().map(RowStory.Entry::sentence).toList();
  }

  private static List<Kind> kinds(RowStory story) {
    return story.entries().stream().map(RowStory.Entry::kind).toList();
  }

  private static final String TWO_HOPS =
      """
      BEGIN
        INSERT OVERWRITE INTO batch SELECT id + 100, amount FROM changes;
        INSERT INTO totals SELECT event % 2, SUM(amount) FROM batch GROUP BY 1;
      END;\
      """;

  @Test
  void aRowIsFollowedThroughARenamedKeyAndASum() {
    RowStory story = follow(TWO_HOPS, FEED, "events", "ID", "2");

    assertThat(messages(story))
        .containsExactly(
            "A feed writes it to EVENTS.",
            "CHANGES shows it as an insert.",
            "LOAD, at line 2, consumes it from CHANGES.",
            "LOAD, at line 2, lands it in BATCH.",
            "LOAD, at line 3, lands it in TOTALS.",
            "LOAD, at line 2, removes it from BATCH.");
    assertThat(story.entries().get(4).values()).isEqualTo("0, 120");
    assertThat(story.ending()).isEqualTo("When the run ends, it is in EVENTS, TOTALS.");
  }

  @Test
  void aSumIsFollowedBackToItsTerms() {
    assertThat(follow(TWO_HOPS, FEED, "totals", "TOTAL", "120").entries())
        .filteredOn(entry -> entry.kind() == Kind.WRITTEN)
        .extracting(RowStory.Entry::values)
        .containsExactly("2, 20", "4, 40", "6, 60");
  }

  @Test
  void aLostRowIsFoundByWhatItWouldHaveBeen() {
    RowStory story =
        follow(
            TWO_HOPS,
            FEED + "faults: [{kind: kill, task: load, statement: 2}]",
            "totals",
            "TOTAL",
            "120");

    assertThat(story.notes()).singleElement().asString().contains("without its faults");
    assertThat(messages(story)).contains("LOAD, at line 2, removes it from BATCH.");
    assertThat(story.ending()).isEqualTo("When the run ends, it is in EVENTS.");
  }

  @Test
  void aFilteredRowIsConsumedAndLandsNowhere() {
    assertThat(
            messages(
                follow(
                    "INSERT INTO batch SELECT id, amount FROM changes WHERE id <> 2;",
                    FEED,
                    "changes",
                    "ID",
                    "2")))
        .endsWith("LOAD, at line 1, consumes it from CHANGES, and writes no row from it.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT DISTINCT 1, 1 FROM changes",
        "SELECT 1, (SELECT MAX(id) FROM changes)",
        "SELECT id, ROW_NUMBER() OVER (ORDER BY id) FROM changes",
        "SELECT id, f.value FROM changes, LATERAL FLATTEN([amount]) f",
        "SELECT id, total FROM totals FULL JOIN changes ON parity = id",
        "WITH c AS (SELECT id FROM changes) SELECT 0, 0 UNION SELECT id, 1 FROM c ORDER BY 1"
      })
  void everyOperatorPassesTheRowOn(String query) {
    assertThat(kinds(follow("INSERT INTO batch " + query + ";", FEED, "events", "ID", "2")))
        .containsExactly(Kind.WRITTEN, Kind.SHOWN, Kind.CONSUMED, Kind.LANDED);
  }

  @Test
  void aRollbackLeavesItInTheStreamForTheNextRun() {
    RowStory story =
        follow(
            "BEGIN BEGIN TRANSACTION; INSERT INTO batch SELECT id, amount FROM changes; DELETE FROM"
                + " totals; COMMIT; END;",
            FEED + "faults: [{kind: kill, task: load, statement: 2}]",
            "events",
            "ID",
            "1");

    assertThat(kinds(story))
        .containsExactly(Kind.WRITTEN, Kind.SHOWN, Kind.UNDONE, Kind.CONSUMED, Kind.LANDED);
  }

  @Test
  void anUpdateOverwritesItDownstreamToo() {
    RowStory story =
        follow(
            """
            MERGE INTO batch USING (SELECT * FROM changes WHERE METADATA$ACTION = 'INSERT') c ON event = id
            WHEN MATCHED THEN UPDATE SET amount = c.amount WHEN NOT MATCHED THEN INSERT VALUES (id, c.amount);\
            """,
            FEED + "steps: [{at: 90s, sql: UPDATE events SET amount = 0}]",
            "events",
            "ID",
            "1");

    assertThat(messages(story))
        .containsSubsequence(
            "A step overwrites it in EVENTS, changing AMOUNT from 10 to 0.",
            "CHANGES shows it as an update.",
            "LOAD, at line 1, lands it in BATCH, changing AMOUNT from 10 to 0.");
  }

  @Test
  void aTemporaryTableTakesItsRowsWithIt() {
    assertThat(
            messages(
                follow(
                    "CREATE TEMPORARY TABLE t AS SELECT id FROM changes;",
                    FEED,
                    "events",
                    "ID",
                    "1")))
        .endsWith("T is dropped or replaced, and the row with it.");
  }

  @Test
  void aPoisonRowFailsAgainAndAgainAndStillWaits() {
    RowStory story =
        follow(
            "INSERT INTO batch SELECT id, 1 / amount FROM changes;",
            "duration: 5m\nsetup: INSERT INTO events VALUES (1, 0)",
            "events",
            "ID",
            "1");

    assertThat(messages(story))
        .startsWith("The setup writes it to EVENTS.")
        .endsWith("It still waits in CHANGES.");
    assertThat(messages(story).get(3))
        .contains("Division by zero", "CHANGES keeps it", "5 more times");
  }

  @Test
  void aRowThatIsLoadedFromAFileStartsItsStoryThere() {
    RowStory story =
        follow(
            "BEGIN COPY INTO @%batch FROM (SELECT id, amount FROM events) OVERWRITE = TRUE;"
                + " TRUNCATE TABLE batch; COPY INTO batch; END;",
            FEED, "batch", "EVENT", "1");

    assertThat(messages(story)).startsWith("LOAD, at line 1, writes it to BATCH.");
  }

  @Test
  void oneStatementOfATransactionThatUsesItIsEnough() {
    RowStory story =
        follow(
            "BEGIN BEGIN TRANSACTION; INSERT INTO totals SELECT id, amount FROM changes WHERE id <"
                + " 0; INSERT INTO batch SELECT id, amount FROM changes; COMMIT; END;",
            FEED,
            "events",
            "ID",
            "1");

    assertThat(kinds(story)).containsExactly(Kind.WRITTEN, Kind.SHOWN, Kind.CONSUMED, Kind.LANDED);
  }

  @Test
  void aDynamicTableIsAHopLikeAnyOther() {
    RowStory story =
        follow(
"""
SELECT 1;
CREATE DYNAMIC TABLE odd TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh AS SELECT * FROM events WHERE id % 2 = 1;
CREATE DYNAMIC TABLE sums TARGET_LAG = '1 MINUTE' WAREHOUSE = compute_wh AS SELECT SUM(amount) AS total FROM odd;\
""",
            FEED, "events", "ID", "1");

    assertThat(messages(story))
        .contains("A refresh lands it in ODD.")
        .anyMatch(message -> message.startsWith("A refresh lands it in SUMS"));
    assertThat(story.ending()).isEqualTo("When the run ends, it is in EVENTS, ODD, SUMS.");
  }

  @Test
  void aRowThatNeverWasHasNoStory() {
    assertThat(follow(TWO_HOPS, FEED, "events", "ID", "99").ending())
        .isEqualTo("No row with ID = 99 in EVENTS is ever written in this run.");
  }

  @Test
  void aRowIsFollowedThroughTheStatementsOfJavaScript() {
    String body =
        """
        WITH move AS PROCEDURE () RETURNS STRING LANGUAGE JAVASCRIPT AS $$
          snowflake.execute({sqlText: 'INSERT INTO batch SELECT id, amount FROM changes'});
        $$ CALL move();
        """;

    assertThat(messages(follow(body, FEED, "events", "ID", "2")))
        .contains("LOAD, at line 2, lands it in BATCH.");
  }
}
