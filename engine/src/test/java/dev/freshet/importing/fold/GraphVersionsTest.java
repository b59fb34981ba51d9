package dev.freshet.importing.fold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.importing.Result;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An import has the version of a graph object that the scripts leave running. */
class GraphVersionsTest {
  private static final String TASKS =
      """
      CREATE TABLE log (n INT);
      CREATE TASK head AS INSERT INTO log VALUES (1);
      CREATE TASK tail AFTER head AS INSERT INTO log VALUES (2);
      """;
  private static final String GRAPH =
      TASKS + "CREATE TASK GRAPH g ROOTS = (head) SCHEDULE = '5 MINUTES';\n";
  private static final String COMMIT = "ALTER TASK GRAPH g COMMIT;\n";
  private static final String RESUME = "ALTER TASK GRAPH g RESUME;\n";
  private static final String STARTED = GRAPH + COMMIT + RESUME;
  private static final String EDITS =
      """
      ALTER TASK GRAPH g SET SCHEDULE = '9 MINUTES';
      ALTER TASK tail REMOVE AFTER head;
      CREATE OR ALTER TASK head AS DELETE FROM log;
      CREATE TASK extra AFTER head AS INSERT INTO log VALUES (3);
      """;

  private static void assertFirstVersion(Result result) {
    assertThat(result.definition("g")).contains("'5 MINUTES'");
    assertThat(result.definition("head")).contains("VALUES (1)");
    assertThat(result.definition("tail")).contains("AFTER head");
    assertThat(result.imported().suspended()).isEmpty();
  }

  @Test
  void pendingEditsAreLeftOutAndNamed() {
    for (Result result :
        List.of(
            Result.ofSheet(STARTED + EDITS), Result.of("V1__a.sql", STARTED, "V2__b.sql", EDITS))) {
      assertFirstVersion(result);
      assertThat(result.names()).doesNotContain("EXTRA");
      assertThat(result.notes()).hasSize(4).allMatch(note -> note.contains("no COMMIT of G"));
      assertThat(String.join("", result.imported().snapshot().texts().values()))
          .contains("-- freshet: left out", "DELETE FROM log", "'9 MINUTES'");
      assertThat(result.finalCount("SELECT SUM(DISTINCT n) FROM log")).isEqualTo(3);
    }
  }

  @Test
  void committedEditsAreFoldedIn() {
    Result result = Result.ofSheet(STARTED + EDITS + COMMIT);
    assertThat(result.notes()).isEmpty();
    assertThat(result.definition("g")).contains("'9 MINUTES'");
    assertThat(result.definition("extra")).contains("AFTER head");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", COMMIT})
  void aRevertUndoesEditsAndUnlinksNewcomers(String then) {
    Result result = Result.ofSheet(STARTED + EDITS + "ALTER TASK GRAPH g REVERT;" + then);
    assertFirstVersion(result);
    assertThat(result.definition("extra")).doesNotContain("AFTER");
    assertThat(result.notes()).isEmpty();
  }

  @Test
  void aDefinitionThatIsOnlyRepeatedIsNoEdit() {
    assertThat(
            Result.ofSheet(STARTED + "CREATE OR ALTER TASK head AS INSERT INTO log VALUES (1);")
                .notes())
        .isEmpty();
  }

  @Test
  void onlyTheFirstRunCommits() {
    String run = "EXECUTE TASK GRAPH g;\n";
    assertFirstVersion(Result.ofSheet(GRAPH + run + RESUME + EDITS + run));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        GRAPH + RESUME,
        GRAPH + RESUME + COMMIT,
        GRAPH + COMMIT + "CREATE OR REPLACE TASK tail AFTER head AS SELECT 1;" + RESUME,
        GRAPH
            + COMMIT
            + "CREATE OR REPLACE TASK GRAPH g ROOTS = (head) SCHEDULE = '1 MINUTE';"
            + RESUME
      })
  void aGraphWithoutAVersionStaysSuspended(String sql) {
    Result result = Result.ofSheet(sql);
    assertThat(result.imported().suspended()).containsExactly("DEMO.PUBLIC.G");
    assertThat(result.notes()).singleElement().asString().contains("before a COMMIT");
  }

  @Test
  void aGraphThatAnotherScriptMayDropStaysSuspended() {
    Result result =
        Result.of("a.sql", STARTED, "b.sql", "DROP TASK GRAPH g; CREATE TABLE t (a INT);");
    assertThat(result.imported().suspended()).containsExactly("DEMO.PUBLIC.G");
  }

  @Test
  void theMembersOfADroppedGraphAreSuspended() {
    Result result =
        Result.ofSheet(
            "%sALTER TASK tail RESUME; CREATE TASK GRAPH g ROOTS = (head);%s"
                    .formatted(TASKS, COMMIT)
                + "DROP TASK GRAPH g; ALTER TASK head SET SCHEDULE = '1 MINUTE'; ALTER TASK head"
                + " RESUME;");
    assertThat(result.imported().suspended()).containsExactly("DEMO.PUBLIC.TAIL");
  }

  @Test
  void aCommittedMemberIsNotDropped() {
    Result result = Result.ofSheet(STARTED + "DROP TASK tail; CREATE TABLE t (a INT);");
    assertFirstVersion(result);
    assertThat(result.notes()).singleElement().asString().contains("This DROP fails");
  }

  @Test
  void filesInNoKnownOrderAreTakenAsCommitted() {
    Result result =
        Result.of("graph.sql", STARTED, "more.sql", "CREATE TASK extra AFTER head AS SELECT 3;");
    assertThat(result.definition("extra")).contains("AFTER head");
    assertThat(result.notes()).singleElement().asString().contains("taken as committed");
    assertThat(Result.of("a.sql", COMMIT + RESUME, "b.sql", GRAPH).imported().suspended())
        .isEmpty();
  }

  @Test
  void aDcmDeploymentCommitsLast() {
    Result result =
        Result.of(
            "1_graph.sql",
            "DEFINE TASK d.s.head AS SELECT 1;"
                + " DEFINE TASK GRAPH d.s.g ROOTS = (d.s.head) SCHEDULE = '5 MINUTES' STARTED;",
            "2_more.sql",
            "DEFINE TASK d.s.tail AFTER d.s.head AS SELECT 2;");
    assertThat(result.names()).contains("TAIL");
    assertThat(result.notes()).isEmpty();
    assertThat(result.imported().suspended()).isEmpty();
  }
}
