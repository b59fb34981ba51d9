package dev.freshet.designer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FindingYourWayTest {
  @RegisterExtension final Driver app = new Driver();

  private static final String CHAINS =
      """
      CREATE TABLE orders (id INT, amount INT);
      CREATE TABLE totals (amount INT);
      CREATE STREAM new_orders ON TABLE orders APPEND_ONLY = TRUE;
      CREATE TASK add_up SCHEDULE = '5 MINUTE' AS INSERT INTO totals SELECT SUM(amount) FROM new_orders;
      CREATE TABLE visits (id INT);
      CREATE VIEW recent AS SELECT id FROM visits;
      """;

  @Test
  void aFocusShowsOnlyWhatIsUpstreamAndDownstreamAndSavesNothing() {
    app.open(CHAINS).select("totals").press(KeyCode.O);
    assertThat(app.cards()).containsExactlyInAnyOrder("orders", "new_orders", "add_up", "totals");

    app.press(KeyCode.SHORTCUT, KeyCode.DOWN);
    assertThat(app.get(() -> app.workbench().document().workspace().isDirty())).isFalse();
    assertThat(app.click("#focus-back").cards()).contains("totals", "visits", "recent");
  }

  @Test
  void theInspectorLeadsToWhatWritesATable() {
    app.open(CHAINS).select("totals").click("#written-by .hyperlink");

    assertThat(app.selected()).containsExactly("add_up");
    assertThat(app.text("#reads .hyperlink")).isEqualTo("new_orders");
  }

  @Test
  void removingAColumnSaysWhatBreaksFirst() {
    app.open(CHAINS).select("orders").click("#column-remove-1");
    assertThat(app.shows("This breaks 1 object.\n\nadd_up: invalid identifier 'AMOUNT'")).isTrue();

    assertThat(app.click("#answer-cancel").sql()).isEqualTo(CHAINS);
  }

  @Test
  void aLayerHidesItsCardsButNotANewOne() {
    app.open(CHAINS + "CREATE TABLE spare (id INT);").command("Show unconnected");

    assertThat(app.cards()).contains("orders", "visits").doesNotContain("spare");
    assertThat(app.add("table", 80, 400).cards()).hasSize(7);
    assertThat(app.click("#layers").click("Show unconnected objects").cards()).hasSize(8);
  }

  @Test
  void longNamesAreWholeAtEveryZoomThatShowsThem() {
    String name = "append_to_filehandleassociationsnapshot_and_wwwmmm_archive_task";
    app.open(
        "CREATE TASK "
            + name
            + " AS SELECT 1; CREATE STREAM ordered_summaries ON TABLE"
            + " access_requirement_revision;");

    for (int step = 0; step < 4; step++) {
      assertThat(app.click("#zoom-out").cutNames()).isEmpty();
    }
    assertThat(((Label) app.card(name).lookup(".name")).getText().replace("\n", ""))
        .isEqualTo(name);
  }

  @Test
  void aFrameLeavesOutACardThatIsNotOneOfItsTasks() {
    app.open(
        """
        CREATE TABLE staged (id INT);
        CREATE TASK fill SCHEDULE = '1 HOUR' AS INSERT INTO staged SELECT 1;
        CREATE TASK drain AFTER fill AS SELECT id FROM staged;
        """);
    assertThat(frameCovers("fill")).isTrue();
    assertThat(frameCovers("staged")).isFalse();

    app.drag(
        app.centre(app.card("staged")),
        app.centre(app.card("fill")).midpoint(app.centre(app.card("drain"))));

    assertThat(app.box("staged").overlaps(app.box("fill").union(app.box("drain")))).isTrue();
    assertThat(frameCovers("staged")).isFalse();
  }

  private boolean frameCovers(String card) {
    Node frame = app.find(".frame");
    return app.get(() -> frame.contains(frame.screenToLocal(app.centre(app.card(card)))));
  }

  @Test
  void whatIsNotSimulatedDoesNotLookLikeAFailure() {
    app.open(
            """
            CREATE PROCEDURE score() RETURNS STRING LANGUAGE PYTHON RUNTIME_VERSION = '3.11' HANDLER = 'f' AS $$def f(s): return ''$$;
            CREATE TASK rate SCHEDULE = '5 MINUTE' AS CALL score();
            CREATE TASK divide SCHEDULE = '5 MINUTE' AS SELECT 1 / 0;
            """)
        .press(KeyCode.F5);

    assertThat(app.text(".node-card .status.unsimulated")).isEqualTo("Not simulated");
    assertThat(app.get(() -> app.robot().lookup(".node-card:failed").queryAll()))
        .containsExactly(app.card("divide"));
    app.click("#show-setbacks");
    assertThat(List.of("FAILED · 1", "NOT SIMULATED · 1")).allMatch(app::shows);
  }

  @Test
  void usagesAndASearchLeadToTheirLines() {
    app.open(CHAINS).select("totals").press(KeyCode.SHIFT, KeyCode.F12).pick("add");
    assertThat(app.selected()).containsExactly("add_up");
    assertThat(app.get(app.<CodeArea>find("#sql")::getSelectedText)).isEqualTo("totals");

    app.press(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.H).write("VISITS");
    assertThat(app.text("#search-count")).isEqualTo("2 lines in 1 file");
    assertThat(app.press(KeyCode.DOWN).press(KeyCode.ENTER).selected()).containsExactly("recent");
  }

  @Test
  void anObjectMovesToAnotherSchemaAndFileAndKeepsItsLinks() {
    List<String> links = app.open(CHAINS).links();

    app.select("totals").command("Move to another schema").pick("new").fill("#move-name", "mart");
    assertThat(app.sql()).contains("CREATE TABLE mart.totals", "INTO mart.totals");
    app.command("Move to another file").pick("new").click("#confirm-move");

    assertThat(app.design().snapshot().text("pipeline/totals.sql"))
        .isEqualTo("-- freshet: was public.totals\nCREATE TABLE mart.totals (amount INT);\n");
    assertThat(app.links()).hasSameElementsAs(links);
    assertThat(app.press(KeyCode.SHORTCUT, KeyCode.Z).press(KeyCode.SHORTCUT, KeyCode.Z).sql())
        .isEqualTo(CHAINS);
  }

  @Test
  void theConsoleKeepsItsSql() {
    app.open(CHAINS).click("Console").click("#console-sql").write("SELECT 42");
    Path kept =
        app.get(() -> app.workbench().document().workspace().root())
            .resolve(".freshet/console.sql");
    app.await(() -> Files.exists(kept) && Files.readString(kept).equals("SELECT 42"));

    Path root = kept.getParent().getParent();
    assertThat(app.open(root).click("Console").text("#console-sql")).isEqualTo("SELECT 42");
  }

  @Test
  void renamingAColumnShowsItsChangesFirst() {
    app.open(CHAINS).select("orders").fill("#column-name-1", "total");
    assertThat(app.shows("#rename-changes")).isTrue();
    assertThat(app.sql()).isEqualTo(CHAINS);

    assertThat(app.click("#confirm-rename").sql()).contains("SUM(total)", "-- freshet: was amount");
  }
}
