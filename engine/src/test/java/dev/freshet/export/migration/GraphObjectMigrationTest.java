package dev.freshet.export.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Snapshot;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.export.ExportJob;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.LiveAccount;
import dev.freshet.export.script.Spelling;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GraphObjectMigrationTest {
  private static final String TABLES =
      """
      CREATE TABLE source (id INT);
      CREATE STREAM changes ON TABLE source APPEND_ONLY = TRUE;
      CREATE TABLE copy (id INT);
      CREATE TABLE counts (n INT);
      """;
  private static final String OBJECT =
      TABLES
          + """
          CREATE TASK a AS INSERT INTO copy (id) SELECT id FROM changes;
          CREATE TASK b AFTER a AS INSERT OVERWRITE INTO counts SELECT COUNT(*) FROM copy;
          CREATE TASK c AFTER b AS SELECT 3;
          CREATE TASK z AS SELECT 9;
          CREATE TASK GRAPH g ROOTS = (a) FINALIZER = z SCHEDULE = '2 MINUTES' TASK_DEFAULTS (WAREHOUSE = compute_wh);
          """;
  private static final String ROOTED =
      TABLES
          + """
          CREATE TASK a WAREHOUSE = compute_wh SCHEDULE = '2 MINUTES' AS INSERT INTO copy (id) SELECT id FROM changes;
          CREATE TASK b WAREHOUSE = compute_wh AFTER a AS INSERT OVERWRITE INTO counts SELECT COUNT(*) FROM copy;
          CREATE TASK z WAREHOUSE = compute_wh FINALIZE = a AS SELECT 9;
          """;

  private static String edited(String edits) {
    String text = OBJECT;
    for (String edit : edits.split(" && ", -1)) {
      String[] sides = edit.split(" ?=> ?", -1);
      assertThat(text).containsPattern(sides[0]);
      text = text.replaceAll(sides[0], sides[1]);
    }
    return text;
  }

  private static String script(String old, String wanted) {
    return Migration.between(Design.ofSql(old), Design.ofSql(wanted), false).text();
  }

  /** It must end as a fresh deployment does, keep every row, and leave a suspended graph so. */
  private static void assertMigrates(String old, String wanted) {
    String script = script(old, wanted);
    try (var live = LiveAccount.deploying(old);
        var fresh = LiveAccount.deploying(wanted)) {
      live.waitMinutes(3).run("INSERT INTO source VALUES (1)").run(script).waitMinutes(10);
      assertThat(live.description()).as(script).isEqualTo(fresh.description());
      assertThat(live.rows("SELECT id FROM copy")).isEqualTo("1");
      live.assertNoTaskFailed();
    }
    try (var live = LiveAccount.deploying(old)) {
      live.run(old.contains("TASK GRAPH") ? "ALTER TASK GRAPH g SUSPEND" : "ALTER TASK a SUSPEND");
      live.run("INSERT INTO source VALUES (1)").run(script).waitMinutes(10);
      assertThat(live.rows("SELECT id FROM copy")).as(script).isEmpty();
    }
    var request = new ExportRequest(Design.ofSql(wanted), Design.ofSql(old), false);
    assertThat(new ExportJob(ExportKind.MIGRATION, request, null).run().verdict().reasons())
        .as(script)
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 3 => SELECT 4",
        "2 MINUTES => 3 MINUTES",
        "SCHEDULE = '2 MINUTES' (.*); => $1 WHEN SYSTEM\\$STREAM_HAS_DATA('changes');",
        "CREATE TASK z => CREATE TABLE more (id INT); CREATE TASK d AFTER c AS INSERT INTO more"
            + " VALUES (1); $0",
        "CREATE TASK c .* =>",
        "CREATE TASK b .* => && AFTER b => AFTER a",
        "CREATE TASK z .* => && FINALIZER = z =>",
        "CREATE TASK a => CREATE TASK top AS SELECT 0; $0 AFTER top && ROOTS = \\(a\\) => ROOTS ="
            + " (top)",
        "TASK a => TASK first && AFTER a => AFTER first && \\(a\\) => (first)",
        "TASK c AFTER b => TASK c && TASK z => TASK z AFTER b && FINALIZER = z => FINALIZER = c"
      })
  void aChangeToTheGraphAloneSuspendsNothing(String edits) {
    assertThat(script(OBJECT, edited(edits)))
        .containsOnlyOnce("TASK GRAPH DEMO.PUBLIC.G COMMIT")
        .doesNotContain(" SUSPEND;", " RESUME;");
    assertMigrates(OBJECT, edited(edits));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "copy \\(id INT => $0, note STRING",
        "TASK c AFTER b => TASK c WAREHOUSE = compute_wh",
        "GRAPH g => GRAPH renamed"
      })
  void aGraphRestsWhileWhatItUsesChangesOrItIsMadeAnew(String edits) {
    assertThat(script(OBJECT, edited(edits)))
        .contains("TASK GRAPH IF EXISTS DEMO.PUBLIC.G SUSPEND");
    assertMigrates(OBJECT, edited(edits));
  }

  @Test
  void aConversionIsMigratedInBothDirections() {
    Design rooted = Design.ofSql(ROOTED);
    var converted =
        (GestureResult.Allowed)
            new Gestures(rooted).convertToGraphObject(rooted.taskGraphs().getFirst().root());
    assertMigrates(ROOTED, converted.result().snapshot().text(Snapshot.MAIN_FILE));
    assertMigrates(ROOTED, OBJECT);
    assertMigrates(OBJECT, ROOTED);
  }

  @ParameterizedTest
  @MethodSource("dev.freshet.export.Designs#samples")
  void everyGraphOfASampleIsConvertedAndMigrated(Design sample) {
    Design converted = sample;
    for (TaskGraph graph : sample.taskGraphs()) {
      if (new Gestures(converted).convertToGraphObject(graph.root())
          instanceof GestureResult.Allowed done) {
        converted = done.result();
      }
    }
    try (var live = new LiveAccount();
        var fresh = new LiveAccount()) {
      for (String warehouse : sample.deployment().assumedWarehouses()) {
        Stream.of(live, fresh)
            .forEach(account -> account.run("CREATE WAREHOUSE IF NOT EXISTS " + warehouse));
      }
      sample.objects().stream()
          .filter(DesignObject::standIn)
          .forEach(object ->
              Stream.of(live, fresh)
                  .forEach(
                      account -> account.run(Spelling.create(object, Create.Mode.IF_NOT_EXISTS))));
      live.run(ExportKind.SQL.export(sample).text())
          .run(Migration.between(sample, converted, false).text());
      assertThat(live.description())
          .isEqualTo(fresh.run(ExportKind.SQL.export(converted).text()).description());
    }
    assertThat(converted.objects(ObjectKind.TASK_GRAPH)).hasSameSizeAs(sample.taskGraphs());
  }

  @Test
  void editsThatSomebodyLeftPendingStopTheScript() {
    try (var live = LiveAccount.deploying(OBJECT).run("ALTER TASK b MODIFY AS DELETE FROM copy")) {
      assertThatThrownBy(() -> live.run(script(OBJECT, edited("SELECT 3 => SELECT 4"))))
          .cause()
          .hasMessageContaining("has pending edits");
      assertThatThrownBy(() -> live.run(ExportKind.SQL.export(Design.ofSql(OBJECT)).text()))
          .cause()
          .hasMessageContaining("has pending edits");
    }
  }

  @Test
  void theOtherScriptsDeployAgainWatchAndTearDown() {
    Design design = Design.ofSql(OBJECT);
    try (var live = LiveAccount.deploying(OBJECT)) {
      List<String> first = live.description();
      assertThat(live.waitMinutes(3).run(ExportKind.SQL.export(design).text()).description())
          .isEqualTo(first);
      live.run(ExportKind.MONITORING.export(design).text());
      live.run(ExportKind.TEARDOWN.export(design).text());
      assertThat(live.shown("TASKS", "\"name\"") + live.shown("TASK GRAPHS", "\"name\"")).isEmpty();
    }
    assertThat(ExportKind.TERRAFORM.export(design).text())
        .contains("/* A, B, C, Z */ COMMIT", "replace_triggered_by")
        .doesNotContain("snowflake_task");
  }
}
