package dev.freshet.designer;

import static java.util.stream.Collectors.joining;
import static javafx.scene.input.KeyCode.B;
import static javafx.scene.input.KeyCode.COMMA;
import static javafx.scene.input.KeyCode.DIGIT1;
import static javafx.scene.input.KeyCode.DIGIT3;
import static javafx.scene.input.KeyCode.DIGIT4;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.F4;
import static javafx.scene.input.KeyCode.F5;
import static javafx.scene.input.KeyCode.J;
import static javafx.scene.input.KeyCode.PAGE_UP;
import static javafx.scene.input.KeyCode.S;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.T;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.freshet.design.Design;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.control.ListView;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class DailyWorkTest {
  private static final String PIPELINE =
      """
      CREATE TABLE src (id INT);
      CREATE TABLE dst (id INT);
      CREATE STREAM changes ON TABLE src;
      CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS INSERT INTO dst SELECT id FROM changes;
      """;

  @RegisterExtension final Driver app = new Driver();

  @Test
  void filesOpenInTabsThatComeBack() {
    Path folder = app.open(PIPELINE).press(SHORTCUT, DIGIT4).click("main.sql").folder();
    app.click("#add-file").fill("#answer-text", "../out.sql");
    assertThat(app.text("#answer-problem")).contains("cannot be a file here");
    app.fill("#answer-text", "pipeline/more.sql").write("-- hi");
    assertThat(tabs()).containsExactly("main.sql", "more.sql •");

    assertThat(app.press(SHORTCUT, PAGE_UP).text("#sql")).isEqualTo(PIPELINE);
    app.press(SHORTCUT, S).restart();
    app.open(folder);
    assertThat(tabs()).containsExactly("main.sql", "more.sql");
    assertThat(app.click("#sql").press(SHORTCUT, F4).text("#sql")).isEqualTo("-- hi");

    app.command("Rename or move the file").fill("#answer-text", "pipeline/a/b.sql");
    assertThat(files().pipelineFiles()).containsExactly("pipeline/a/b.sql", "pipeline/main.sql");
    assertThat(app.command("Delete the file").text("#sql")).isEqualTo(PIPELINE);
  }

  @Test
  void panelsTakeTheRoomFoldAndRemember() {
    Path folder = app.open(PIPELINE).select("keep").folder();
    app.press(SHORTCUT, SHIFT, J);
    app.await(() -> app.workbench().dock().getHeight() > 0.8 * app.workbench().getHeight());
    app.press(SHORTCUT, DIGIT1)
        .click("#fold-fields")
        .click("#fold-patterns")
        .click("#tab-timeline");
    var inspector = app.onScreen(app.find("#inspector"));
    var divider = new Point2D(inspector.getMinX() - 1, inspector.getCenterY());
    double width =
        app.drag(divider, divider.subtract(200, 0)).get(app.workbench().inspector()::getWidth);
    assertThat(width).isGreaterThan(inspector.getWidth() + 150);

    app.restart();
    app.open(folder).select("keep");

    assertThat(app.get(app.workbench().inspector()::getWidth)).isCloseTo(width, within(5.0));
    assertThat(List.of("#warehouse", "Mirror a table", "#simulate-first")).noneMatch(app::shows);
    assertThat(app.press(SHORTCUT, B).shows("#outline")).isFalse();
    app.press(SHORTCUT, DIGIT3).write("table ds").press(ENTER);
    assertThat(app.selected()).containsExactly("dst");
  }

  @Test
  void problemsAreGroupedNamedAndFiltered() {
    app.open(
            IntStream.range(0, 13)
                .mapToObj(i -> "CREATE VIEW v%d AS SELECT * FROM gone%1$d;\n".formatted(i))
                .collect(joining()))
        .click("#tab-problems");
    ListView<?> problems = app.find("#problems");
    assertThat(problems.getItems()).hasSize(14);
    app.click("#problems-undefined-object");
    assertThat(problems.getItems()).hasSize(1);

    app.fill("#filter-problems", "v12");

    assertThat(problems.getItems()).hasSize(1);
    assertThat(app.text("#problems .strong")).isEqualTo("v12");
  }

  @Test
  void tablesAndRowsAreFiltered() {
    app.open(PIPELINE)
        .press(F5)
        .click("#tab-data")
        .fill("#filter-relations", "dst")
        .fill("#filter-rows", "id=7");

    assertThat(app.<ListView<?>>find("#relations").getItems()).hasSize(1);
    assertThat(app.text("#data-caption")).startsWith("dst · 1 of ");
  }

  @Test
  void queriesAreSavedByName() {
    Path folder =
        app.open(PIPELINE).click("#tab-console").click("#console-sql").write("SELECT 1").folder();
    app.click("#save-query").fill("#answer-text", "one").click("#console-sql").write("1");

    assertThat(app.click("(scratch)").text("#console-sql")).isEqualTo("SELECT 1");
    app.click("one").click("#rename-query").fill("#answer-text", "two");
    assertThat(folder.resolve(".freshet/queries").toFile().list()).containsExactly("two.sql");
    assertThat(folder.resolve(".freshet/queries/two.sql")).hasContent("SELECT 11");
    app.click("#delete-query").click("#answer-delete");
    assertThat(folder.resolve(".freshet/queries")).isEmptyDirectory();
  }

  @Test
  void theSettingsHaveAFormAndSaveAsLeavesTheOriginal(@TempDir Path elsewhere) {
    Path original = app.open(PIPELINE).folder();
    app.drag(app.centre(app.card("dst")), app.centre(app.card("dst")).add(0, 120));
    var place = app.box("dst");
    app.press(SHORTCUT, COMMA).fill("#setting-database", "shop").fill("#setting-timezone", "Mars");
    assertThat(app.notice()).contains("Unknown time zone");
    assertThat(app.box("dst")).isEqualTo(place);
    app.fill("#new-variable", "size")
        .write("1")
        .press(ENTER)
        .fill("#new-environment", "prod")
        .fill("#variable-size", "9");

    app.press(SHORTCUT, SHIFT, S).fill("#answer-text", original.resolve("in").toString());
    assertThat(app.text("#answer-problem")).contains("inside the workspace");
    app.fill("#answer-text", elsewhere.toString()).await(() -> app.folder().equals(elsewhere));

    Settings prod = Design.of(Workspace.read(elsewhere), "prod").settings();
    assertThat(List.of(prod.database(), prod.variables(), app.design().settings().variables()))
        .containsExactly("SHOP", Map.of("size", "9"), Map.of("size", "1"));
    assertThat(Workspace.open(original).design().settings().database()).isEqualTo("DEMO");
    assertThat(Workspace.open(original).hasDrafts()).isFalse();
  }

  @Test
  void aPreviewIsKeptAsATestThatCatchesAChange() {
    app.open(PIPELINE).select("keep").click("#preview").click("#keep-test");
    assertThat(app.text("#sql")).contains("task: keep", "expect:");
    assertThat(app.press(SHORTCUT, SHIFT, T).text("#test-verdict"))
        .isEqualTo("tests/keep.yaml · passed");

    app.run(() ->
        app.workbench()
            .document()
            .workspace()
            .replace("edit", Snapshot.MAIN_FILE, PIPELINE.replace("SELECT id", "SELECT -id")));
    assertThat(app.text("#test-verdict")).endsWith("passed before your last edit");
    assertThat(app.click("#run-test").text("#test-message"))
        .contains("missing row", "unexpected row");

    app.select("keep").click("#new-test");
    assertThat(files().testFiles()).containsExactly("tests/keep-2.yaml", "tests/keep.yaml");
    assertThat(app.click("#run-test").text("#test-verdict"))
        .isEqualTo("tests/keep-2.yaml · passed");
    app.click("#sql").press(SHORTCUT, KeyCode.HOME).write("x");
    app.await(() -> app.workbench().document().isSettled());
    assertThat(app.text("#sql-problem")).contains("Did you mean task?");
    assertThat(app.press(SHORTCUT, Z).shows("#sql-problem")).isFalse();
  }

  private Snapshot files() {
    return app.get(app.workbench().document().workspace()::snapshot);
  }

  private List<String> tabs() {
    TabPane tabs = app.find("#file-tabs");
    return app.get(() -> tabs.getTabs().stream().map(Tab::getText).toList());
  }
}
