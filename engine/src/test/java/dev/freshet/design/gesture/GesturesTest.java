package dev.freshet.design.gesture;

import static dev.freshet.design.Designs.table;
import static dev.freshet.design.Designs.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.Layout;
import dev.freshet.design.Snapshot;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GesturesTest {
  private static final String TWO_TASKS =
      """
      CREATE TASK a SCHEDULE = '5 M' AS SELECT 1;

      create task b -- second
          warehouse = w,
          schedule = '1 M'
      as select 2;
      """;

  private static Canvas parts() {
    return new Canvas("CREATE TABLE orders (no INT PRIMARY KEY, state STRING) -- no semicolon")
        .perform(g -> g.add(ObjectKind.STREAM))
        .perform(g -> g.add(ObjectKind.TASK))
        .perform(g -> g.add(ObjectKind.TABLE));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTaskBetweenOthersGetsNoWhenThatWouldSkipThoseBelow(boolean streamFirst) {
    Canvas canvas =
        new Canvas(
"""
CREATE TABLE orders (id INT);
CREATE STREAM s ON TABLE orders;
CREATE TASK a SCHEDULE = '5 M' AS SELECT 1;
CREATE TASK b AFTER a AS SELECT 1;
CREATE TASK c AS SELECT 1;
""");
    for (boolean stream : List.of(streamFirst, !streamFirst)) {
      canvas.perform(
          g -> stream ? g.connect(table("S"), task("B")) : g.connect(task("B"), task("C")));
    }

    assertThat(canvas.sql()).contains("FROM s", "AFTER b").doesNotContain("WHEN");
  }

  @ParameterizedTest
  @ValueSource(strings = {"012", "021", "102", "120", "201", "210"})
  void aStreamATaskAndATargetJoinedInAnyOrderGiveOneMerge(String order) {
    List<ObjectId> chain =
        List.of(table("ORDERS"), table("NEW_STREAM"), task("NEW_TASK"), table("NEW_TABLE"));
    Canvas canvas = parts();
    order
        .chars()
        .map(digit -> digit - '0')
        .forEach(i -> canvas.perform(g -> g.connect(chain.get(i), chain.get(i + 1))));

    assertThat(canvas.design.problems()).isEmpty();
    assertThat(canvas.sql())
        .isEqualTo(
            """
            CREATE TABLE orders (no INT PRIMARY KEY, state STRING); -- no semicolon

            CREATE STREAM new_stream ON TABLE orders;

            CREATE TASK new_task
              WAREHOUSE = compute_wh
              SCHEDULE = '1 MINUTE'
              WHEN SYSTEM$STREAM_HAS_DATA('new_stream')
            AS
              MERGE INTO new_table AS t
              USING (
                SELECT no, state, METADATA$ACTION AS change_action
                FROM new_stream
                QUALIFY ROW_NUMBER() OVER (
                  PARTITION BY no ORDER BY METADATA$ACTION DESC, METADATA$ROW_ID
                ) = 1
              ) AS c
              ON t.no = c.no
              WHEN MATCHED AND c.change_action = 'DELETE' THEN DELETE
              WHEN MATCHED THEN
                UPDATE SET state = c.state
              WHEN NOT MATCHED AND c.change_action = 'INSERT' THEN
                INSERT (no, state)
                VALUES (c.no, c.state);

            CREATE TABLE new_table (
              no INT PRIMARY KEY,
              state STRING
            );
            """);
  }

  @Test
  void aStreamWithNoSourceIsLeftOutOfTheDeployment() {
    Design design = parts().design;

    assertThat(design.blockers()).isEmpty();
    assertThat(design.ghosts()).isEmpty();
    assertThat(design.deployment().steps())
        .noneMatch(step -> step.statement() instanceof Create.ChangeStream);
  }

  @ParameterizedTest
  @CsvSource({
    "ORDERS, NEW_STREAM, orders_stream_2",
    "ORDERS_STREAM, NEW_TASK, orders_task",
    "Odd one, NEW_STREAM, '\"Odd one_STREAM\"'",
    "NEW_TABLE, NEW_STREAM,",
    "ORDERS, ORDERS_STREAM,",
    "ORDERS, NEW_STREAM_2,"
  })
  void onlyAnUnnamedObjectWithNoSourceIsNamedAfterOne(String source, String added, String name) {
    Canvas canvas =
        parts()
            .perform(g -> g.paste("CREATE STREAM orders_stream ON TABLE orders"))
            .perform(g -> g.paste("CREATE STREAM new_stream_2 ON TABLE \"Odd one\""));

    assertThat(
            new Gestures(canvas.design)
                .nameAfter(table(source), added.contains("TASK") ? task(added) : table(added)))
        .isEqualTo(Optional.ofNullable(name));
  }

  @Test
  void theUsersBodyIsKept() {
    String body = "INSERT INTO log SELECT no /* mine */ FROM new_stream";
    Canvas canvas = parts();
    canvas
        .with(Snapshot.MAIN_FILE, canvas.sql().replace("SELECT 1", body))
        .perform(g -> g.connect(table("ORDERS"), table("NEW_STREAM")))
        .perform(g -> g.connect(table("NEW_STREAM"), task("NEW_TASK")))
        .perform(g -> g.connect(task("NEW_TASK"), table("NEW_TABLE")));

    assertThat(canvas.sql())
        .containsSubsequence("BEGIN TRANSACTION;", body, "MERGE INTO new_table", "COMMIT;");
    assertThat(
            canvas.refusal(
                g -> g.disconnect(new Edge(task("NEW_TASK"), table("LOG"), Edge.Kind.WRITE))))
        .contains("Change it there");
  }

  @Test
  void aChildLosesWhatOnlyARootMayHave() {
    Canvas canvas = new Canvas(TWO_TASKS).perform(g -> g.connect(task("A"), task("B")));

    assertThat(canvas.sql())
        .endsWith("create task b -- second\n    warehouse = w\n    AFTER a\nas select 2;\n");
    assertThat(canvas.refusal(g -> g.connect(task("B"), task("A")))).contains("cycle");
    assertThat(canvas.refusal(g -> g.setProperty(task("B"), "SCHEDULE", "'1 M'"))).contains("root");
  }

  @Test
  void spliceFinalizeAndRejoin() {
    Canvas canvas =
        new Canvas(TWO_TASKS)
            .perform(g -> g.connect(task("A"), task("B")))
            .perform(g -> g.add(ObjectKind.TASK))
            .perform(g -> g.add(ObjectKind.TASK))
            .perform(
                g -> g.splice(new Edge(task("A"), task("B"), Edge.Kind.AFTER), task("NEW_TASK")))
            .perform(g -> g.setFinalizer(task("B"), task("NEW_TASK_2")));
    assertThat(canvas.edges())
        .containsExactlyInAnyOrder(
            "A AFTER NEW_TASK", "NEW_TASK AFTER B", "A FINALIZER NEW_TASK_2");

    canvas.perform(g -> g.deleteAndRejoin(List.of(task("NEW_TASK"), task("A"))));
    assertThat(canvas.edges()).containsExactly("B FINALIZER NEW_TASK_2");
    assertThat(canvas.design.find(task("B")).orElseThrow().property("SCHEDULE")).contains("5 M");
  }

  @Test
  void deletingAStreamCleansItsLinks() {
    Canvas canvas =
        new Canvas(
                """
                CREATE STREAM s ON TABLE t;
                GRANT SELECT ON STREAM s TO ROLE r;
                CREATE TASK a WHEN (SYSTEM$STREAM_HAS_DATA('s') OR x) AND y AS SELECT 2;
                """)
            .with(
                "scenarios/a.yaml",
                "checks:\n  - {name: a, stream: s}\n  - {name: b, none: SELECT 1} # kept\n")
            .perform(g -> g.delete(List.of(table("S"))));

    assertThat(canvas.sql()).isEqualTo("CREATE TASK a WHEN (x) AND y AS SELECT 2;\n");
    assertThat(canvas.design.snapshot().text("scenarios/a.yaml"))
        .isEqualTo("checks:\n  - {name: b, none: SELECT 1} # kept\n");
  }

  @Test
  void renameReachesEveryReferenceAndNothingElse() {
    String sql =
        """
        CREATE STREAM @ ON TABLE t; -- s
        CREATE TASK s WHEN SYSTEM$STREAM_HAS_DATA('{{ db }}.public.@') AS
          INSERT INTO t SELECT @.*, s, 's' FROM @ WHERE @.id IN (SELECT id FROM other.s);
        CREATE PROCEDURE p() RETURNS INT AS 'BEGIN SELECT ''\\n''; DELETE FROM t USING IDENTIFIER(''@''); END';
        """;
    String scenario =
        "checks:\n"
            + "  - stream: @ # s\n"
            + "  - none: >\n"
            + "      SELECT s\n"
            + "      FROM @\n"
            + "faults: [{task: s}, {feed: @}]\n";
    Canvas canvas =
        new Canvas(sql.replace("@", "s"))
            .with(Snapshot.SETTINGS, "variables: {db: demo}")
            .with("scenarios/a.yaml", scenario.replace("@", "s"))
            .with(
                Snapshot.LAYOUT,
                Layout.EMPTY.moved(Map.of(table("S").key(), new Layout.Point(1, 2))).toJson())
            .perform(g -> g.rename(table("S"), "changes"));

    assertThat(canvas.sql()).isEqualTo("-- freshet: was s\n" + sql.replace("@", "changes"));
    assertThat(canvas.design.snapshot().text("scenarios/a.yaml"))
        .isEqualTo(scenario.replace("@", "changes"));
    assertThat(Layout.read(canvas.design.snapshot().text(Snapshot.LAYOUT)).positions())
        .containsOnlyKeys(table("CHANGES").key());
  }

  @ParameterizedTest
  @CsvSource({
    "b,taken",
    "select,reserved",
    "two words,double quotes",
    "a; DROP TABLE t,double quotes"
  })
  void aBadNameIsRefused(String name, String reason) {
    assertThat(new Canvas(TWO_TASKS).refusal(g -> g.rename(task("A"), name))).contains(reason);
  }

  @Test
  void textThatWouldSpillOutOfItsClauseIsRefused() {
    Canvas canvas = new Canvas(TWO_TASKS);

    assertThat(canvas.refusal(g -> g.setCondition(task("A"), "1 ="))).contains("syntax error");

    assertThat(canvas.refusal(g -> g.setProperty(task("A"), "WAREHOUSE", "two words")))
        .contains("syntax error");
  }

  @Test
  void pastedCopiesAreRenamedAndLinkedToEachOther() {
    Canvas canvas =
        new Canvas(TWO_TASKS)
            .perform(g -> g.connect(task("A"), task("B")))
            .perform(g -> g.paste(g.copy(List.of(task("B"), task("A")))));

    assertThat(canvas.edges()).containsExactly("A AFTER B", "A_2 AFTER B_2");
    assertThat(canvas.refusal(g -> g.paste("hello"))).contains("no CREATE");
  }

  @Test
  void editsColumnsInPlace() {
    ObjectId t = table("T");
    Canvas canvas =
        new Canvas("CREATE TABLE t (\n\ta INT PRIMARY KEY,\n\tb INT NOT NULL,\n\tc INT -- last\n);")
            .perform(g -> g.addColumn(t, "d", "date"))
            .perform(g -> g.setKey(t, List.of("A", "D")))
            .perform(g -> g.renameColumn(t, "D", "\"Day\""))
            .perform(g -> g.setNotNull(t, "A", true))
            .perform(g -> g.removeColumn(t, "B"))
            .perform(g -> g.setColumnType(t, "C", "NUMBER(5, 2)"));

    assertThat(canvas.sql())
        .isEqualTo(
            "CREATE TABLE t (\n"
                + "\ta INT NOT NULL,\n"
                + "\tc NUMBER(5, 2), -- last\n"
                + "\t\"Day\" date, -- freshet: was d\n"
                + "\tPRIMARY KEY (a, \"Day\")\n"
                + ");");
    assertThat(canvas.refusal(g -> g.addColumn(t, "e", "VARCHR"))).contains("VARCHAR");
  }

  @Test
  void definesAGhostAndSuspendsATask() {
    Canvas canvas =
        new Canvas("CREATE TASK a SCHEDULE = '1 M' AS CALL etl.p();")
            .perform(g -> g.define(g.design().ghosts().getFirst()))
            .perform(g -> g.setSuspended(task("A"), true));

    assertThat(canvas.design.problems()).isEmpty();
    assertThat(canvas.design.deployment().resumes()).isEmpty();
    assertThat(canvas.perform(g -> g.setSuspended(task("A"), false)).design.deployment().resumes())
        .hasSize(1);
  }
}
