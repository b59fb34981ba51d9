package dev.freshet.designer;

import static java.util.stream.Collectors.joining;
import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.BACK_SPACE;
import static javafx.scene.input.KeyCode.C;
import static javafx.scene.input.KeyCode.DELETE;
import static javafx.scene.input.KeyCode.DOWN;
import static javafx.scene.input.KeyCode.E;
import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.F1;
import static javafx.scene.input.KeyCode.F10;
import static javafx.scene.input.KeyCode.F2;
import static javafx.scene.input.KeyCode.G;
import static javafx.scene.input.KeyCode.I;
import static javafx.scene.input.KeyCode.L;
import static javafx.scene.input.KeyCode.LEFT;
import static javafx.scene.input.KeyCode.N;
import static javafx.scene.input.KeyCode.P;
import static javafx.scene.input.KeyCode.RIGHT;
import static javafx.scene.input.KeyCode.S;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.SPACE;
import static javafx.scene.input.KeyCode.V;
import static javafx.scene.input.KeyCode.X;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Working on the canvas without a mouse. */
class KeyboardTest {
  private static final String PIPELINE =
      """
      CREATE TABLE orders (id INT);
      CREATE STREAM changes ON TABLE orders; -- keep me
      CREATE TABLE archive (id INT);
      CREATE TASK keep WAREHOUSE = wh SCHEDULE = '1 MINUTE' AS INSERT INTO archive SELECT id FROM changes;
      """;

  @RegisterExtension final Driver app = new Driver();

  @Test
  void aPipelineIsBuiltByKeysAlone() {
    app.open("").press(N).pick("table").press(A).pick("stream").press(A).pick("task");
    app.press(N).pick("task").press(SHORTCUT, P).pick("new_task").press(C).pick("new_task_2");
    app.press(N).pick("task").press(I).pick("new_task");

    assertThat(app.links())
        .contains(
            "new_table is tracked by new_stream",
            "new_stream triggers new_task",
            "new_task runs before new_task_3",
            "new_task_3 runs before new_task_2");
    assertThat(app.press(L).pick("new_task_3 runs").press(DELETE).links())
        .doesNotContain("new_task_3 runs before new_task_2");
  }

  @Test
  void aLinkIsMovedAndCardsAreLinedUpByKeys() {
    app.open(PIPELINE + "CREATE TABLE other (id INT);").select("changes");

    app.press(L).pick("orders is").press(SHIFT, C).pick("other");
    assertThat(app.sql()).contains("CREATE STREAM changes ON TABLE other; -- keep me");

    app.press(SHORTCUT, P).pick("keep").press(S).pick("archive").command("align left");
    assertThat(app.box("archive").x()).isEqualTo(app.box("keep").x());
    assertThat(app.box("archive").y()).isGreaterThan(app.box("keep").bottom());

    app.press(S).pick("changes").command("space evenly down");
    assertThat(Stream.of("changes", "keep", "archive").map(title -> app.box(title).y()))
        .doesNotHaveDuplicates();
    assertThat(app.press(SHORTCUT, KeyCode.A).selected()).hasSize(5);
  }

  @Test
  void aTaskAddedAfterAnotherJoinsItsSchema() {
    app.open(
            """
            CREATE TASK sales.load WAREHOUSE = wh SCHEDULE = '1 MINUTE' AS SELECT 1;
            CREATE TASK audit.sweep WAREHOUSE = wh SCHEDULE = '1 MINUTE' AS SELECT 1;
            """)
        .select("load")
        .press(A)
        .pick("task");

    assertThat(app.sql()).contains("CREATE TASK sales.new_task", "AFTER sales.load");
  }

  @Test
  void arrowsWalkSelectAndNudge() {
    app.open(PIPELINE).press(RIGHT).press(RIGHT);
    assertThat(app.selected()).containsExactly("changes");
    assertThat(app.card("changes").getAccessibleText())
        .isEqualTo("stream changes, standard, on orders");

    Box before = app.box("changes");
    assertThat(app.press(SHORTCUT, DOWN).box("changes").y()).isEqualTo(before.y() + Point.GRID);
    assertThat(app.press(SHIFT, RIGHT).selected())
        .containsExactlyInAnyOrder("changes", "keep", "archive");
    assertThat(app.command("align top").box("changes").y()).isEqualTo(app.box("keep").y());
    assertThat(app.press(ESCAPE).selected()).isEmpty();
  }

  @Test
  void renamingFollowsEveryReferenceAndKeepsThePlace() {
    Box place = app.open(PIPELINE).box("changes");

    app.select("changes").press(F2).write("news").press(ENTER);

    assertThat(app.sql())
        .isEqualTo(
            PIPELINE
                .replace("changes", "news")
                .replace("CREATE STREAM", "-- freshet: was changes\nCREATE STREAM"));
    assertThat(app.selected()).containsExactly("news");
    assertThat(app.box("news")).isEqualTo(place);
  }

  @Test
  void theClipboardHoldsDdlThatPastesAsCards() {
    app.open(PIPELINE).select("changes").press(SHIFT, LEFT).press(SHORTCUT, C);
    assertThat(app.get(() -> Clipboard.getSystemClipboard().getString()))
        .contains("CREATE STREAM changes ON TABLE orders;");

    app.press(SHORTCUT, V);

    assertThat(app.links()).contains("orders_2 is tracked by changes_2");
    assertThat(app.press(SHORTCUT, X).cards()).hasSize(4);
  }

  @Test
  void notesAndGroupsLeaveTheSqlAlone() throws IOException {
    app.open(PIPELINE)
        .select("changes")
        .press(SHIFT, LEFT)
        .press(SHORTCUT, G)
        .press(F2)
        .write("Landing")
        .press(ENTER);
    app.press(N).pick("note").press(ENTER).write("Ask Sam").press(ENTER).press(SHORTCUT, S);

    assertThat(app.diagram().frames()).extracting(Frame::title).containsExactly("Landing");
    assertThat(Files.readString(app.folder().resolve("layout.json")))
        .contains("Landing", "Ask Sam");
    assertThat(app.press(DELETE).cards()).doesNotContain("Ask Sam");
    assertThat(app.sql()).isEqualTo(PIPELINE);
  }

  @Test
  void canvasKeysDoNothingWhileTheFocusIsElsewhere() {
    app.open(PIPELINE)
        .select("keep")
        .press(ENTER)
        .press(SHORTCUT, END)
        .press(SPACE)
        .press(N)
        .press(BACK_SPACE)
        .press(BACK_SPACE);
    app.click("#show-body").press(DELETE).press(F1);
    app.find("#shortcuts");
    app.press(DELETE).press(ESCAPE);

    assertThat(app.shows("#picker") || app.shows("#shortcuts")).isFalse();
    assertThat(app.sql()).isEqualTo(PIPELINE);
  }

  @Test
  void aThousandTasksHaveNodesOnlyWhereTheyAreInView() {
    app.open(
        "CREATE TASK t0 WAREHOUSE = wh SCHEDULE = '1 MINUTE' AS SELECT 1;\n"
            + IntStream.range(1, 1000)
                .mapToObj(n ->
                    "CREATE TASK t" + n + " WAREHOUSE = wh AFTER t" + n / 3 + " AS SELECT 1;\n")
                .collect(joining()));
    assertThat(app.cards()).hasSize(1000);
    assertThat(app.card("t0").lookup(".name")).isNotNull();

    app.click("#zoom-fit");
    assertThat(app.shows(".node-card .name")).isFalse();

    app.press(SHORTCUT, P).pick("t777");

    assertThat(app.card("t777").lookup(".name")).isNotNull();
    assertThat(app.get(() -> app.robot().lookup(".node-card").queryAll())).hasSizeLessThan(80);
  }

  @Test
  void editsOfALargeDesignTakeEffectInOrderAndBeforeASave() throws IOException {
    String sql =
        IntStream.range(0, 250)
            .mapToObj(
                n -> "CREATE TASK t" + n + " WAREHOUSE = wh SCHEDULE = '1 HOUR' AS SELECT 1;\n")
            .collect(joining());
    app.open(sql).press(SHORTCUT, P).pick("t7").fill("#object-name", "seventh");
    assertThat(app.selected()).containsExactly("seventh");

    app.click("#warehouse").press(SHORTCUT, A).write("other_wh").press(SHORTCUT, S);

    assertThat(Files.readString(app.folder().resolve("pipeline/main.sql")))
        .contains("seventh WAREHOUSE = other_wh");
    assertThat(app.press(SHORTCUT, KeyCode.DIGIT1).press(DELETE).sql()).doesNotContain("seventh");
    assertThat(
            app.press(SHORTCUT, KeyCode.Z)
                .press(SHORTCUT, KeyCode.Z)
                .press(SHORTCUT, KeyCode.Z)
                .sql())
        .isEqualTo(sql);
    assertThat(app.design().objects()).anyMatch(object -> object.name().equals("T7"));
  }

  @Test
  void shiftF10OpensTheMenuOfWhatIsSelected() {
    app.open(PIPELINE).select("archive").press(SHIFT, F10).click("Delete");

    assertThat(app.sql()).doesNotContain("CREATE TABLE archive");
  }

  @Test
  void theExportSheetTakesTheFocusSoThatEscapeClosesIt() {
    app.open(PIPELINE).press(SHORTCUT, E);
    app.find("#export-sheet");

    assertThat(app.press(ESCAPE).shows("#export-sheet")).isFalse();
  }

  @Test
  void theEditorTakesTheRoomOfTheFieldsAndTheDockAndGivesItBack() {
    var dock = app.open(PIPELINE).select("keep").workbench().dock().shown();
    var editor = app.workbench().inspector().sql().editor();
    double width = app.get(editor::getWidth);

    app.press(SHORTCUT, SHIFT, E).await(() -> editor.getWidth() > 1.5 * width);
    assertThat(app.shows("#warehouse")).isFalse();
    assertThat(app.get(dock::getValue)).isEmpty();

    app.click("#enlarge-inspector").await(() -> editor.getWidth() < 1.1 * width);
    assertThat(app.shows("#warehouse")).isTrue();
    assertThat(app.get(dock::getValue)).contains("timeline");
  }

  @Test
  void theWelcomeScreenKnowsTheKeysOfTheFileMenu() {
    app.press(SHORTCUT, N).find("#workbench");

    assertThat(app.cards()).isEmpty();
  }

  @Test
  void aPointerThatCrossesTheMenusLeavesTheKeysAlone() {
    app.open("CREATE TABLE orders (id INT); CREATE STREAM changes ON TABLE orders;")
        .select("orders");

    app.pointAt(app.centre(app.find("#menu-run"))).press(KeyCode.RIGHT);

    assertThat(app.selected()).containsExactly("changes");
  }
}
