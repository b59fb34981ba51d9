package dev.freshet.export;

import static dev.freshet.design.Designs.table;
import static dev.freshet.design.Designs.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.Account;
import dev.freshet.account.SqlStory;
import dev.freshet.account.session.Session;
import dev.freshet.design.Design;
import dev.freshet.design.gesture.GestureResult;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.MergeOptions;
import dev.freshet.design.gesture.MergeOptions.Deletes;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pipelines made by gestures, exported, and run in a simulated account. */
class ExportedPipelineTest {
  private static final String PARTS =
      """
      CREATE TABLE orders (id INT, state STRING);
      CREATE STREAM changes ON TABLE orders %s;
      CREATE TASK apply WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS SELECT 1;
      CREATE TABLE mirror (id INT, state STRING);
      """;

  /** An update, a delete, a key deleted and inserted again, a changed key, and a fleeting row. */
  private static final String CHANGES =
      """
      UPDATE orders SET state = 'b' WHERE id = 1;
      DELETE FROM orders WHERE id IN (2, 3);
      INSERT INTO orders VALUES (3, 'c'), (9, 'x');
      UPDATE orders SET id = 5 WHERE id = 4;
      DELETE FROM orders WHERE id = 9;
      """;

  private final Account account = Account.create();
  private final Session session = account.connect();
  private Design design;

  @AfterEach
  void close() {
    account.close();
  }

  private void perform(Function<Gestures, GestureResult> gesture) {
    GestureResult.Allowed allowed = (GestureResult.Allowed) gesture.apply(new Gestures(design));
    design = design.after(design.snapshot().edited(allowed.edits()));
  }

  private void deploy() {
    session.execute(ExportKind.SQL.export(design).text());
  }

  private void runAfter(String sql) {
    session.execute(sql + "; CALL SYSTEM$WAIT(70, 'SECONDS')");
  }

  private String rows(String query) {
    return String.join("; ", SqlStory.rows(session.execute(query), session.zone()))
        .replace(" | ", " ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | HARD   | false | state             | 1 b; 3 c; 5 a
          false | IGNORE | false | state             | 1 b; 2 a; 3 c; 4 a; 5 a
          false | SOFT   | false | state, is_deleted | 1 b FALSE; 2 a TRUE; 3 c FALSE; 4 a TRUE; 5 a FALSE
          false | HARD   | true  | state, is_current | 1 a FALSE; 1 b TRUE; 2 a FALSE; 3 a FALSE; 3 c TRUE; 4 a FALSE; 5 a TRUE
          false | IGNORE | true  | state, valid_to IS NULL | 1 a FALSE; 1 b TRUE; 2 a TRUE; 3 a FALSE; 3 c TRUE; 4 a TRUE; 5 a TRUE
          false | SOFT   | true  | state, is_current | 1 a FALSE; 1 b TRUE; 2 a FALSE; 3 a FALSE; 3 c TRUE; 4 a FALSE; 5 a TRUE
          true  | HARD   | false | state             | 1 a; 2 a; 3 c; 4 a; 9 x
          true  | HARD   | true  | state, is_current | 1 a TRUE; 2 a TRUE; 3 a FALSE; 3 c TRUE; 4 a TRUE; 9 x TRUE
          """)
  void everyKindOfMergeAppliesEveryKindOfChange(
      boolean appendOnly, Deletes deletes, boolean history, String columns, String expected) {
    design = Design.ofSql(PARTS.formatted("APPEND_ONLY = " + appendOnly));
    MergeOptions mirror = MergeOptions.mirror(design, table("CHANGES"), table("MIRROR"));
    MergeOptions options =
        new MergeOptions(mirror.keys(), mirror.mapping(), deletes, true, null, history);
    perform(g -> g.writeMerge(task("APPLY"), table("CHANGES"), table("MIRROR"), options));
    deploy();

    runAfter("INSERT INTO orders VALUES (1, 'a'), (2, 'a'), (3, 'a'), (4, 'a')");
    runAfter(CHANGES);

    assertThat(rows("SELECT id, " + columns + " FROM mirror ORDER BY 1, 2")).isEqualTo(expected);
  }

  @Test
  void aMappedColumnTakesTheLatestOfAKeysRows() {
    design = Design.ofSql(PARTS.formatted("APPEND_ONLY = TRUE"));
    SequencedMap<String, String> mapping =
        new TreeMap<>(Map.of("ID", "id * 10", "STATE", "UPPER(state)"));
    MergeOptions options =
        new MergeOptions(List.of("ID"), mapping, Deletes.HARD, true, "STATE", false);
    perform(g -> g.writeMerge(task("APPLY"), table("CHANGES"), table("MIRROR"), options));
    deploy();

    runAfter("INSERT INTO orders VALUES (1, 'a'), (1, 'c'), (1, 'b'), (2, NULL)");

    assertThat(rows("SELECT * FROM mirror ORDER BY 1")).isEqualTo("10 C; 20 NULL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | false | ID       |       | 1 a; 1 b; 1 b
          true  | true  | ID STATE |       | 1 a; 1 b
          false | true  | ID       | STATE | 1 b
          """)
  void theKeyAndDeduplicationDecideWhichRowsAreOne(
      boolean appendOnly, boolean deduplicate, String key, String latestBy, String expected) {
    design = Design.ofSql(PARTS.formatted("APPEND_ONLY = " + appendOnly));
    MergeOptions mirror = MergeOptions.mirror(design, table("CHANGES"), table("MIRROR"));
    MergeOptions options =
        new MergeOptions(
            List.of(key.split(" ")), mirror.mapping(), Deletes.HARD, deduplicate, latestBy, false);
    perform(g -> g.writeMerge(task("APPLY"), table("CHANGES"), table("MIRROR"), options));
    deploy();

    runAfter("INSERT INTO orders VALUES (1, 'a'), (1, 'b'), (1, 'b')");

    assertThat(rows("SELECT * FROM mirror ORDER BY 1, 2")).isEqualTo(expected);
  }

  @Test
  void aStreamWithNoTargetYetIsStillConsumed() {
    design = Design.ofSql(PARTS.formatted(""));
    perform(g -> g.connect(table("CHANGES"), task("APPLY")));
    deploy();

    runAfter("INSERT INTO orders VALUES (1, 'a')");

    assertThat(rows("SELECT COUNT(*) FROM changes")).isEqualTo("0");
  }

  @Test
  void runningTheScriptAgainLosesAndRepeatsNothing() {
    design =
        Design.ofSql(
            PARTS.formatted("SHOW_INITIAL_ROWS = TRUE")
                + "CREATE TASK tally WAREHOUSE = compute_wh AFTER apply AS BEGIN INSERT INTO"
                + " reports.counts SELECT COUNT(*) FROM mirror; END;CREATE OR REPLACE TABLE"
                + " reports.counts (n INT);");
    perform(g -> g.connect(table("CHANGES"), task("APPLY")));
    perform(g -> g.connect(task("APPLY"), table("MIRROR")));
    perform(g -> g.add(ObjectKind.TABLE));
    perform(g -> g.connect(task("APPLY"), table("NEW_TABLE")));
    deploy();
    session.execute("INSERT INTO orders VALUES (1, 'a')");
    runAfter("CALL SYSTEM$WAIT(1, 'MINUTES')");
    session.execute("INSERT INTO orders VALUES (2, 'b')");

    deploy();

    assertThat(rows("SELECT id FROM changes")).isEqualTo("2");
    runAfter("SELECT 1");
    assertThat(rows("SELECT * FROM mirror ORDER BY 1")).isEqualTo("1 a; 2 b");
    assertThat(rows("SELECT * FROM new_table ORDER BY 1")).isEqualTo("1 a; 2 b");
    assertThat(rows("SELECT n FROM reports.counts ORDER BY 1")).endsWith("1; 2");
  }
}
