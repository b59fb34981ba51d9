package dev.freshet.export;

import static dev.freshet.design.Designs.table;
import static dev.freshet.design.Designs.task;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.freshet.account.Account;
import dev.freshet.account.SqlStory;
import dev.freshet.account.session.Session;
import dev.freshet.check.Checker;
import dev.freshet.design.Design;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.merge.MergeLookup;
import dev.freshet.design.gesture.merge.MergeOptions;
import dev.freshet.design.gesture.merge.MergeOptions.Deletes;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  private static final String VERSIONS =
      "SELECT id, state, note, DAY(valid_from), NVL(DAY(valid_to), 0), is_current FROM mirror ORDER"
          + " BY id, valid_from";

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
  void anUntrackedColumnIsOverwrittenAndEachVersionHasItsOwnKey() {
    deployHistory("", null);

    runAfter("INSERT INTO orders VALUES (1, 'a', 'x', NULL), (2, 'a', 'x', NULL)");
    runAfter("UPDATE orders SET note = 'y'; UPDATE orders SET state = 'b' WHERE id = 2");

    assertThat(rows("SELECT id, state, note, is_current FROM mirror ORDER BY 1, 2"))
        .isEqualTo("1 a y TRUE; 2 a x FALSE; 2 b y TRUE");
    assertThat(rows("SELECT COUNT(DISTINCT sk) FROM mirror")).isEqualTo("3");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 6})
  void businessTimeGivesTheSameHistoryHoweverTheRowsAreBatched(int batch) {
    deployHistory("APPEND_ONLY = TRUE", "AT");
    List<String> events =
        List.of(
            "'a', 'x', '2020-01-01'",
            "'a', 'y', '2020-01-02'",
            "'b', 'y', '2020-01-03'",
            "'a', 'y', '2020-01-04'",
            "'a', 'z', '2020-01-06'",
            "'a', 'w', '2020-01-07'");

    Lists.partition(events, batch)
        .forEach(some ->
            runAfter("INSERT INTO orders VALUES (1, " + String.join("), (1, ", some) + ")"));
    runAfter("INSERT INTO orders VALUES (1, 'late', 'x', '2020-01-05')");

    assertThat(rows(VERSIONS)).isEqualTo("1 a y 1 3 FALSE; 1 b y 3 4 FALSE; 1 a w 4 0 TRUE");
    assertThat(rows("SELECT COUNT(DISTINCT sk) FROM mirror")).isEqualTo("3");
  }

  @Test
  void underBusinessTimeARowIsCorrectedDeletedAndComesBack() {
    deployHistory("", "AT");

    runAfter(
        "INSERT INTO orders VALUES (1, 'a', 'x', '2020-01-01'), (2, 'a', 'x', '2020-01-01'), (3,"
            + " 'a', 'x', '2020-01-01')");
    runAfter(
        "UPDATE orders SET state = 'b', at = IFF(id = 1, at, '2020-01-02') WHERE id < 3; DELETE"
            + " FROM orders WHERE id = 3");
    runAfter("INSERT INTO orders VALUES (3, 'a', 'x', '2020-01-01')");

    assertThat(rows(VERSIONS))
        .isEqualTo(
            "1 b x 1 0 TRUE; 2 a x 1 2 FALSE; 2 b x 2 0 TRUE; 3 a x 1 5 FALSE; 3 a x 5 0 TRUE");
  }

  @Test
  void aRowThatCameBackKeepsOneCurrentVersion() {
    deployHistory("", "AT");
    runAfter("INSERT INTO orders VALUES (1, 'a', 'x', '2020-01-01')");
    runAfter("DELETE FROM orders");
    runAfter("INSERT INTO orders VALUES (1, 'a', 'x', '2020-01-02')");

    runAfter("INSERT OVERWRITE INTO orders SELECT * FROM orders");
    assertThat(rows(VERSIONS)).isEqualTo("1 a x 1 5 FALSE; 1 a x 5 0 TRUE");

    runAfter("UPDATE orders SET state = 'b', at = '2020-01-03'");
    assertThat(rows(VERSIONS)).isEqualTo("1 a x 1 5 FALSE; 1 b x 5 0 TRUE");
  }

  @ParameterizedTest
  @CsvSource({"AT", "''"})
  void aReloadStartsNoVersionWhereTheTargetRoundsOrConverts(String time) {
    design =
        Design.ofSql(
            PARTS
                .formatted("")
                .replace(
                    "orders (id INT, state STRING",
                    "orders (id INT, body VARIANT, n FLOAT, at DATE")
                .replace("mirror (", "mirror (n NUMBER(9, 2), third NUMBER(9, 2), "));
    SequencedMap<String, String> mapping =
        new TreeMap<>(Map.of("ID", "id", "N", "n", "THIRD", "id / 3", "STATE", "body:state"));
    perform(g ->
        g.writeMerge(
            task("APPLY"),
            table("CHANGES"),
            table("MIRROR"),
            new MergeOptions(
                List.of("ID"),
                mapping,
                Deletes.HARD,
                true,
                null,
                true,
                Set.of(),
                time.isEmpty() ? null : time,
                null,
                null)));
    deploy();
    String load =
        "INSERT OVERWRITE INTO orders SELECT 1, PARSE_JSON('{\"state\": null}'), 1.234,"
            + " '2020-01-0%d'";

    runAfter(load.formatted(1));
    runAfter(load.formatted(2));

    assertThat(rows("SELECT n, third, is_current FROM mirror")).isEqualTo("1.23 0.33 TRUE");
  }

  private void deployHistory(String streamOptions, @Nullable String time) {
    design =
        Design.ofSql(
            PARTS.formatted(streamOptions).replace("STRING", "STRING, note STRING, at DATE"));
    MergeOptions mirror = MergeOptions.mirror(design, table("CHANGES"), table("MIRROR"));
    perform(g ->
        g.writeMerge(
            task("APPLY"),
            table("CHANGES"),
            table("MIRROR"),
            new MergeOptions(
                mirror.keys(),
                mirror.mapping(),
                Deletes.HARD,
                true,
                null,
                true,
                Set.of("NOTE", "AT"),
                time,
                "SK",
                null)));
    assertThat(Checker.check(design, false))
        .allMatch(finding -> finding.severity() == Diagnostic.Severity.HINT);
    deploy();
  }

  @ParameterizedTest
  @CsvSource({"false, true", "true, false"})
  void aLookupNeitherLosesNorDoublesARow(boolean appendOnly, boolean deduplicate) {
    design =
        Design.ofSql(
            PARTS.formatted("APPEND_ONLY = " + appendOnly)
                + "CREATE TABLE names (id INT, state STRING);");
    SequencedMap<String, String> mapping =
        new TreeMap<>(Map.of("ID", "id", "STATE", "state || NVL(names_state, '?')"));
    MergeLookup lookup = MergeLookup.likely(design, table("CHANGES"), table("NAMES"));
    perform(g ->
        g.writeMerge(
            task("APPLY"),
            table("CHANGES"),
            table("MIRROR"),
            new MergeOptions(
                List.of("ID"),
                mapping,
                Deletes.HARD,
                deduplicate,
                null,
                false,
                Set.of(),
                null,
                null,
                lookup)));
    deploy();

    runAfter(
        "INSERT INTO names VALUES (1, 'q'), (1, 'p'); INSERT INTO orders VALUES (1, 'a'), (2,"
            + " 'b')");

    assertThat(rows("SELECT * FROM mirror ORDER BY 1")).isEqualTo("1 ap; 2 b?");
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
