package dev.freshet.designer;

import static javafx.scene.input.KeyCode.DELETE;
import static javafx.scene.input.KeyCode.DIGIT0;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.S;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.SPACE;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.assist.PipelinePattern;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.designer.command.Choice;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.VerticalDirection;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Building a pipeline with the mouse. */
class DrawingTest {
  private static final String TASKS =
      """
      CREATE TASK first WAREHOUSE = wh SCHEDULE = '1 MINUTE' AS SELECT 1;
      CREATE TASK second WAREHOUSE = wh AFTER first AS SELECT 2;
      CREATE TASK spare WAREHOUSE = wh SCHEDULE = '1 MINUTE' AS SELECT 3;
      """;

  @RegisterExtension final Driver app = new Driver();

  @Test
  void aBlankWorkspaceBecomesAMergePipelineThatIsThereWhenReopened() {
    app.click("#start-blank");
    app.add("table", 140, 120).add("stream", 140, 280).add("task", 420, 280).add("table", 700, 280);

    app.connect("new_table", "new_stream")
        .connect("new_stream", "new_task")
        .connect("new_task", "new_table_2");

    List<String> links = app.links();
    assertThat(links)
        .containsExactlyInAnyOrder(
            "new_table is tracked by new_stream",
            "new_stream triggers new_task",
            "new_stream is consumed by new_task",
            "new_task writes to new_table_2");
    assertThat(app.select("new_task").text("#sql")).startsWith("  MERGE INTO new_table_2");
    Box place = app.box("new_task");
    assertThat(place.centre().distanceTo(new Point(420, 280))).isLessThan(Point.GRID);

    app.press(SHORTCUT, S).restart();
    app.click("#recent-untitled");
    assertThat(app.links()).isEqualTo(links);
    assertThat(app.box("new_task")).isEqualTo(place);
  }

  @Test
  void aWireLightsItsLegalTargetsAndSaysWhyACycleIsRefused() {
    app.open(TASKS).hold(app.outPort("second"), app.centre(app.card("first")));

    assertThat(app.text("#pointer-hint")).contains("cycle");
    assertThat(app.card("spare").getPseudoClassStates())
        .contains(PseudoClass.getPseudoClass("lit"));
    assertThat(app.card("first").getPseudoClassStates())
        .contains(PseudoClass.getPseudoClass("dimmed"));
    assertThat(app.letGo().notice()).contains("cycle");
    assertThat(app.sql()).isEqualTo(TASKS);
  }

  @Test
  void escapeAbandonsAWireAndAMove() {
    Box before = app.open(TASKS).box("spare");

    app.hold(app.outPort("second"), app.centre(app.card("spare"))).press(ESCAPE).letGo();
    app.hold(app.centre(app.card("spare")), app.onCanvas(100, 100)).press(ESCAPE).letGo();

    assertThat(app.box("spare")).isEqualTo(before);
    assertThat(app.text("#save-state")).isEqualTo("saved");
  }

  @Test
  void aWireDroppedOnNothingAddsWhatFitsInOneStep() {
    String table = "CREATE TABLE orders (id INT);\n";
    app.open(table).drag(app.outPort("orders"), app.onCanvas(600, 200));
    ListView<Choice> offered = app.find("#picker .list-view");
    assertThat(offered.getItems())
        .extracting(Choice::title)
        .containsExactly("Stream", "Task", "View", "Dynamic table");

    assertThat(app.pick("str").links()).containsExactly("orders is tracked by orders_stream");
    assertThat(app.selected()).containsExactly("orders_stream");
    assertThat(app.press(SHORTCUT, Z).sql()).isEqualTo(table);
    assertThat(app.press(SHORTCUT, SHIFT, Z).cards()).contains("orders_stream");
  }

  @Test
  void aPortAndADoubleClickOnEmptySpaceBothAdd() {
    app.open(TASKS).click(app.outPort("second")).pick("task");
    app.doubleClick(app.onCanvas(150, 80)).pick("table");

    assertThat(app.links()).contains("second runs before new_task");
    assertThat(app.selected()).containsExactly("new_table");
  }

  @Test
  void aTaskDroppedOnALinkIsSplicedIn() {
    app.open(TASKS)
        .drag(app.centre(app.card("spare")), app.onLink("first runs before second", 0.5));

    assertThat(app.links())
        .containsExactlyInAnyOrder("first runs before spare", "spare runs before second");
    assertThat(
            app.box("spare").overlaps(app.box("first"))
                || app.box("spare").overlaps(app.box("second")))
        .isFalse();
    assertThat(app.press(SHORTCUT, DELETE).links()).containsExactly("first runs before second");
  }

  @Test
  void aTaskFromThePaletteIsSplicedInAndTheMenuAddsAtThePointer() {
    app.open(TASKS)
        .hold(app.centre(app.find("#palette-task")), app.onLink("first runs before second", 0.5));
    app.find(".splice");
    assertThat(app.letGo().links())
        .contains("first runs before new_task", "new_task runs before second");

    Point2D place = app.onCanvas(130, 70);
    app.pointAt(place).then(() -> app.robot().clickOn(MouseButton.SECONDARY));
    app.click("#menu-add-here").pick("table");
    assertThat(app.centre(app.card("new_table")).distance(place)).isLessThan(Point.GRID);
  }

  @Test
  void aLinkIsReconnectedByItsEndAndDeletedByKey() {
    app.open(TASKS)
        .drag(app.onLink("first runs before second", 0.65), app.centre(app.card("spare")));
    assertThat(app.links()).containsExactly("first runs before spare");

    app.click(app.onLink("first runs before spare", 0.5)).press(DELETE);
    assertThat(app.links()).isEmpty();
  }

  @Test
  void aMarqueeSelectsCardsThatThenMoveAsOneOnTheGrid() {
    Box first = app.open(TASKS).box("first");
    Box spare = app.box("spare");
    app.drag(app.onCanvas(10, 10), app.onCanvas(880, 800));
    assertThat(app.selected()).hasSize(3);

    app.then(() -> app.robot().press(SHIFT)).select("spare").then(() -> app.robot().release(SHIFT));
    Point2D grip = app.centre(app.card("second"));
    app.drag(grip, grip.add(43, 198));

    assertThat(app.box("first").corner()).isEqualTo(first.corner().plus(40, 200));
    assertThat(app.box("spare")).isEqualTo(spare);
    assertThat(app.sql()).isEqualTo(TASKS);
    assertThat(app.click("#undo").box("first")).isEqualTo(first);
  }

  @Test
  void arrangingPutsParentsBeforeChildrenAndCanBeUndone() {
    app.open(TASKS).drag(app.centre(app.card("second")), app.onCanvas(110, 100));
    Box dragged = app.box("second");

    app.click("#arrange");

    assertThat(app.box("second").x()).isGreaterThan(app.box("first").right());
    assertThat(app.click("#undo").box("second")).isEqualTo(dragged);
  }

  @Test
  void aTableThatOneTaskWritesAndTheNextReadsIsArrangedBetweenThem() {
    app.open(
        """
        CREATE TABLE staged (id INT);
        CREATE TASK fill WAREHOUSE = wh SCHEDULE = '1 MINUTE' AS INSERT INTO staged VALUES (1);
        CREATE TASK drain WAREHOUSE = wh AFTER fill AS SELECT * FROM staged;
        """);

    assertThat(app.box("staged").x()).isStrictlyBetween(app.box("fill").x(), app.box("drain").x());
  }

  @Test
  void aTaskGraphIsMovedAndSetUpByItsTitle() {
    Box before = app.open(TASKS).box("second");
    Point2D title = app.centre(app.find(".frame-title"));

    app.drag(title, title.add(0, -100)).fill("#task_auto_retry_attempts", "1");

    assertThat(app.box("second").y()).isEqualTo(before.y() - 100);
    assertThat(app.text(".frame-title")).isEqualTo("Task graph · every minute · 1 retry");
  }

  @Test
  void theViewPansAndZoomsAndTheMinimapLeadsBack() {
    Point2D before = app.open(TASKS).centre(app.card("first"));
    assertThat(app.shows("#minimap")).isFalse();

    app.then(() -> app.robot().press(SPACE))
        .drag(app.onCanvas(100, 100), app.onCanvas(700, 140))
        .then(() -> app.robot().release(SPACE));
    assertThat(app.centre(app.card("first")).distance(before.add(600, 40))).isLessThan(1);

    app.click("#minimap");
    assertThat(app.shows("#minimap")).isFalse();

    Point2D grip = app.centre(app.card("first"));
    app.pointAt(grip).then(() -> app.robot().press(MouseButton.MIDDLE)).pointAt(grip.add(0, 30));
    app.then(() -> app.robot().release(MouseButton.MIDDLE));
    assertThat(app.centre(app.card("first")).distance(grip.add(0, 30))).isLessThan(1);

    app.pointAt(before)
        .then(() -> app.robot().press(SHORTCUT).scroll(1, VerticalDirection.UP).release(SHORTCUT));
    assertThat(app.text("#zoom-level")).isNotEqualTo("100%");
    assertThat(app.press(DIGIT0).text("#zoom-level")).isEqualTo("100%");
  }

  @Test
  void linksAreDrawnThroughViewsAndCalls() {
    app.open(
        """
        CREATE TABLE source (id INT);
        CREATE TABLE target (id INT);
        CREATE VIEW recent AS SELECT id FROM source;
        CREATE PROCEDURE carry() RETURNS VARCHAR AS $$
        BEGIN INSERT INTO target SELECT id FROM recent; END $$;
        CREATE TASK nightly WAREHOUSE = wh SCHEDULE = '1 HOUR' AS CALL carry();
        """);

    assertThat(app.links())
        .contains(
            "source is read by recent",
            "recent is read by nightly",
            "carry is called by nightly",
            "nightly writes to target");
  }

  @Test
  void everyPatternDropsInAndTheyRunSideBySide() {
    app.open("");
    for (PipelinePattern pattern : PipelinePattern.values()) {
      app.press(KeyCode.N).pick(pattern.title());
    }

    app.press(KeyCode.F5);

    assertThat(app.text("#tab-problems")).isEqualTo("Problems");
    assertThat(app.text("#run-summary")).startsWith("Run 1").contains("no failed");
    List<Box> boxes = app.cards().stream().map(app::box).toList();
    assertThat(boxes).allSatisfy(box -> assertThat(boxes).filteredOn(box::overlaps).hasSize(1));
  }

  @Test
  void oneClickDefinesAGhost() {
    app.open("CREATE STREAM changes ON TABLE orders;\n").click("Define this table");

    assertThat(app.sql()).contains("CREATE TABLE orders");
    assertThat(app.design().ghosts()).isEmpty();
  }

  @Test
  void aDefinedTableHasTheColumnsThatTheSqlUses() {
    app.open(
            """
            CREATE STREAM changes ON TABLE orders;
            CREATE TABLE totals (day DATE, total NUMBER(9, 2), note VARCHAR);
            CREATE TASK add_up WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
            INSERT INTO totals SELECT placed, price * 2, doc:note FROM changes WHERE is_paid;
            """)
        .click("Define this table");

    assertThat(DesignColumns.of(app.design(), app.design().objects().getLast().id()))
        .extracting(column -> column.name() + " " + column.type().replaceFirst("\\(.*", ""))
        .containsExactlyInAnyOrder("PLACED DATE", "PRICE NUMBER", "DOC VARIANT", "IS_PAID BOOLEAN");
  }

  @Test
  void theContextMenuActsOnTheCardUnderThePointer() {
    app.open(TASKS).rightClick("spare").click("Make it the finalizer of…").pick("first");

    assertThat(app.links()).contains("first is finalized by spare");
  }

  @Test
  void whatIsAddedComesIntoViewClearOfTheControls() {
    app.click("#start-blank").add("table", 120, 60).press(KeyCode.A).pick("stream");
    for (int i = 0; i < 6; i++) {
      app.press(KeyCode.A).pick("task");

      Bounds added = app.onScreen(app.card(app.selected().getFirst()));
      assertThat(app.onScreen(app.find("#canvas")).contains(added)).isTrue();
      assertThat(app.onScreen(app.find(".canvas-controls")).intersects(added)).isFalse();
    }
  }
}
