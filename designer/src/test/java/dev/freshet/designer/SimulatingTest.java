package dev.freshet.designer;

import static javafx.scene.input.KeyCode.COMMA;
import static javafx.scene.input.KeyCode.DELETE;
import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.F5;
import static javafx.scene.input.KeyCode.PERIOD;
import static javafx.scene.input.KeyCode.RIGHT;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.TAB;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.designer.data.Grid;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Running scenarios, and looking into their runs. */
class SimulatingTest {
  private static final String PIPELINE =
      """
      CREATE TABLE orders (id INT PRIMARY KEY, note VARCHAR);
      CREATE TABLE archive (id INT, note VARCHAR);
      CREATE STREAM changes ON TABLE orders APPEND_ONLY = TRUE;
      CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('changes')
        AS INSERT INTO archive SELECT id, note FROM changes WHERE id <> 7;
      """;
  private static final String SCENARIO = "scenarios/default.yaml";

  @RegisterExtension final Driver app = new Driver();

  @Test
  void aRefusedDeploymentLeadsToItsLineAndRunsWhenLenient() {
    app.open(
            """
            CREATE SCHEMA other;
            CREATE TASK first WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS SELECT 1;
            CREATE TASK other.second WAREHOUSE = compute_wh AFTER public.first AS SELECT 2;
            """)
        .press(F5);

    assertThat(app.text("#refusal-place")).isEqualTo("pipeline/main.sql:3");
    assertThat(app.click("#refusal-place").selected()).containsExactly("second");
    assertThat(app.click("#simulate-leniently").text("#run-summary")).contains("no failed attempt");
    assertThat(app.design().settings().lenient()).isTrue();
  }

  @Test
  void oneClickGivesAStandInToWhatCannotBeSimulated() {
    app.open(
            "CREATE TASK build WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS EXECUTE DBT PROJECT"
                + " shop;")
        .press(F5);
    assertThat(app.text("#run-note")).contains("cannot simulate EXECUTE DBT");

    app.click("#give-stand-in");

    assertThat(app.design().snapshot().text(SCENARIO)).contains("{task: build}");
    assertThat(app.text("#run-summary")).contains("no failed attempt");
    assertThat(app.shows("#remove-stand_ins-0")).isTrue();
  }

  @Test
  void aRunAddsTheTablesThatJavaScriptNamedAsItRan() {
    app.open(
        """
        CREATE PROCEDURE make(name STRING) RETURNS STRING LANGUAGE JAVASCRIPT AS $$
          snowflake.execute({sqlText: `CREATE OR REPLACE TABLE ${NAME} AS SELECT 1 AS n`});
        $$;
        CREATE TASK build WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS CALL make('report');
        """);
    assertThat(app.links()).containsExactly("make is called by build");

    assertThat(app.press(F5).links()).contains("build writes to report");
  }

  @Test
  void aCancelledRunIsNotStored() {
    openWith("duration: 30000d\n");
    app.robot().push(F5);
    app.robot().clickOn(app.<Node>find("#cancel-run"));

    assertThat(app.find("#simulate").isDisabled()).isFalse();
    assertThat(RunStore.in(app.folder()).list()).isEmpty();
  }

  @Test
  void aCancelledRunawayJoinIsNamed() {
    app.open(
        """
        CREATE TABLE t AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 100000));
        CREATE TASK pairs WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
        SELECT COUNT(*) FROM t a, t b WHERE a.n + b.n < 0;
        """);
    app.robot().push(F5);
    app.await(() -> app.<ProgressBar>find(".progress-bar").getProgress() > 0);
    app.robot().clickOn(app.<Node>find("#cancel-run"));
    app.await(() -> app.shows("#refusal-place"));

    assertThat(app.text("#refusal-place")).isEqualTo("pipeline/main.sql:3");
  }

  @Test
  void aFinalizerThatIsAboutToRunIsWaitingAndNotSkipped() {
    app.open(
            """
            CREATE TASK broken WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS SELECT 1 / 0;
            CREATE TASK tidy WAREHOUSE = compute_wh FINALIZE = broken AS SELECT 1;
            """)
        .press(F5)
        .click("#next-failure");

    assertThat(statusOf("broken")).isEqualTo("Failed");
    assertThat(statusOf("tidy")).isEqualTo("Waiting");

    app.press(SHORTCUT, KeyCode.DIGIT1).then(() -> app.robot().type(KeyCode.MINUS, 7));
    Region block = (Region) app.card("broken");
    assertThat(block.getChildrenUnmodifiable()).as("a plain block").isEmpty();
    assertThat(block.getBackground().getFills().getFirst().getFill())
        .isEqualTo(app.window().services().colours().getValue().of("state-failed"));
  }

  @Test
  void thePlayheadPutsCardsAndRowsAtItsMoment() {
    openWith(
            "duration: 10m\n"
                + "feeds: [{into: orders, key: id}]\n"
                + "faults: [{kind: error, task: keep, at: 3m}]\n")
        .press(F5);
    assertThat(statusOf("orders")).isEqualTo("100 rows");

    app.click("#next-failure");
    assertThat(statusOf("orders")).isEqualTo("40 rows");
    assertThat(statusOf("changes")).isEqualTo("10 pending");
    assertThat(statusOf("keep")).isEqualTo("Failed");
    assertThat(app.press(PERIOD).text("#attempt-why")).contains("00:04:00");
    app.press(COMMA);
    app.click(app.centre(app.card("changes").lookup(".status")));
    assertThat(app.text("#data-caption"))
        .startsWith("changes · 10 pending rows · run 1 at 00:03:0");

    app.click("#tab-timeline");
    Point2D playhead = app.centre(app.find("#playhead-time"));
    app.drag(playhead, new Point2D(10, playhead.getY()));
    assertThat(app.text("#run-moment")).isEqualTo("Showing 00:00:00");
    assertThat(app.press(RIGHT).text("#run-moment")).isEqualTo("Showing 00:01:00");
  }

  @Test
  void aClickedBarStaysUnderThePointerAndItsLaneTakesAFault() {
    openWith(
            "duration: 10m\n"
                + "feeds: [{into: orders, key: id}]\n"
                + "faults: [{kind: error, task: keep, at: 3m}]\n")
        .press(F5);
    Point2D bar = app.click("#next-failure").centre(app.find("#picked-attempt"));

    app.click("#close-attempt").pointAt(bar);
    assertThat(app.text("#timeline-tip")).startsWith("keep · attempt 1 · Failed");
    assertThat(app.click(bar).centre(app.find("#picked-attempt"))).isEqualTo(bar);

    app.then(() -> app.robot().clickOn(MouseButton.SECONDARY))
        .click("#menu-fault-suspend")
        .press(F5);
    assertThat(scenario()).contains("{kind: suspend, task: keep, at: 3m, for: 1m}");
  }

  @Test
  void playingRunsToTheEndAndStops() {
    openWith("duration: 1s\nsettle: 0s\n").press(F5).click("#step-back");
    assertThat(app.text("#position")).isEqualTo("0 s of 1 s");

    app.click("#play")
        .await(() -> app.workbench().commands().get("play").title().equals("Play the run"));
    assertThat(app.text("#position")).isEqualTo("1 s of 1 s");
  }

  @Test
  void aScenarioIsCopiedRenamedChosenAndDeleted() {
    openWith("duration: 2m\n")
        .command("New scenario")
        .fill("#scenario-name", "stormy")
        .fill("#scenario-duration", "7m");
    assertThat(app.press(F5).text("#run-summary")).contains("stormy", "10 min simulated");
    assertThat(app.fill("#scenario-name", "../away").notice()).startsWith("A scenario's name");

    assertThat(app.command("Delete the scenario").text("#scenario")).isEqualTo("default");
    assertThat(app.design().snapshot().scenarioNames()).containsExactly("default");
    assertThat(scenario()).isEqualTo("duration: 2m\n");
  }

  @Test
  void theConsoleWorksOnACopyOfTheDesignOrOfTheRun() {
    openWith("duration: 2m\nfeeds: [{into: orders, key: id}]\n")
        .click("#tab-console")
        .click("#console-sql");
    app.write("INSERT INTO orders VALUES (0, '=1+1'), (-1, ''), (-2, NULL);")
        .press(SHORTCUT, ENTER);
    app.write(" SELECT * FROM orders;").press(SHORTCUT, ENTER).click("#copy-answer");
    assertThat(app.get(() -> Clipboard.getSystemClipboard().getString()))
        .isEqualTo("ID,NOTE\n0,'=1+1\n-1,\"\"\n-2,\n");

    app.press(F5).click("#console-sql").press(SHORTCUT, ENTER);
    assertThat(app.text("#console-summary")).isEqualTo("20 rows · virtual time Jan 5 00:05:00 UTC");

    app.write(" SELECT nothing FROM orders").press(SHORTCUT, ENTER);
    assertThat(app.text("#console-remark")).contains("invalid identifier 'NOTHING'");
  }

  @Test
  void theConsoleCompletesNamesFromTheDesign() {
    app.open(PIPELINE)
        .click("#tab-console")
        .click("#console-sql")
        .write("SELECT * FROM arch")
        .find("#completions");

    assertThat(app.press(TAB).text("#console-sql")).isEqualTo("SELECT * FROM archive");
  }

  @Test
  void aProposedCheckFailsAndShowsTheRowThatDiffers() {
    openWith(
            PIPELINE.replace(" WHERE id <> 7", ""),
            "duration: 3m\n"
                + "feeds: [{into: orders, key: id}]\n"
                + "steps: [{at: 3m, sql: DELETE FROM archive WHERE id = 7}]\n")
        .click("#edit-scenario")
        .click("#add-checks")
        .click("each row of orders reaches archive exactly once")
        .press(F5);

    assertThat(app.text("#tab-checks")).isEqualTo("Checks 0/1");
    TableView<Grid.Row> evidence = app.click("#tab-checks").find("#evidence");
    assertThat(evidence.getItems())
        .singleElement()
        .satisfies(row -> assertThat(row.values()[1]).isEqualTo("7"));
  }

  @Test
  void formsEditTheYamlAndKeepItsComments() {
    String yaml = "# Calm.\nduration: 2m\nfeeds:\n  - into: orders # the shop\n    rows: 5\n";
    openWith(yaml).select("orders feed").fill("#feed-rows", "25");
    assertThat(scenario()).isEqualTo(yaml.replace("5", "25"));

    assertThat(app.fill("#feed-every", "soon").notice())
        .startsWith("'soon' is not a length of time.");
    app.click("#edit-scenario").fill("#scenario-duration", "1h");
    assertThat(app.click("#show-yaml").text("#yaml"))
        .isEqualTo(yaml.replace("5", "25").replace("2m", "1h"));

    app.click("#yaml").press(SHORTCUT, END).write("sede: 2");
    assertThat(app.text("#scenario-problem")).startsWith("Line 6:").contains("seed");
    assertThat(app.cards()).contains("orders feed");
    assertThat(app.press(F5).text("#refusal-place")).isEqualTo(SCENARIO + ":6");
    app.press(SHORTCUT, Z).press(SHORTCUT, Z).press(SHORTCUT, Z);
    assertThat(scenario()).isEqualTo(yaml);
  }

  @Test
  void feedsAreAddedRewiredAndDeletedOnTheCanvas() {
    openWith("duration: 2m\n").add("feed", 140, 60);
    assertThat(app.links()).contains("orders feed feeds orders");

    assertThat(app.connect("orders feed", "keep").notice())
        .isEqualTo("A feed writes to a table or a stage.");
    app.connect("orders feed", "archive");
    assertThat(scenario()).contains("into: archive").doesNotContain("orders");
    app.select("archive feed").press(DELETE);
    assertThat(scenario()).doesNotContain("into");
  }

  @Test
  void runsSayWhenTheyAreIdleOrOldAndCanBeNamedPinnedAndDeleted() {
    openWith("duration: 2m\n").press(F5);
    assertThat(app.text("#run-note"))
        .isEqualTo("Inconclusive. keep was skipped 5 times: changes never had data.");

    app.rightClick("orders").click("#menu-add-feed");
    assertThat(app.text("#run-note")).startsWith("Run 1 is older than the design");
    assertThat(app.click("#simulate-again").shows("#run-note")).isFalse();

    app.click("#tab-runs")
        .fill("#name-run-1", "unfed")
        .click("#pin-run-1")
        .click("#delete-run-2")
        .click("#answer-delete");
    assertThat(RunStore.in(app.folder()).list())
        .singleElement()
        .returns("unfed", StoredRun::name)
        .returns(true, StoredRun::pinned);
    assertThat(app.text("#run-summary")).startsWith("Run 1");
  }

  @Test
  void aStreamCountsDownToGoingStale() {
    app.open("CREATE TABLE orders (id INT); CREATE STREAM forgotten ON TABLE orders;")
        .run(() ->
            app.workbench()
                .document()
                .workspace()
                .replace("write", SCENARIO, "duration: 12d\nsettle: 0s\n"));

    app.press(F5);

    assertThat(statusOf("forgotten")).isEqualTo("Stale in 2 d");
  }

  private Driver openWith(String scenario) {
    return openWith(PIPELINE, scenario);
  }

  private Driver openWith(String pipeline, String scenario) {
    app.open(pipeline)
        .run(() -> app.workbench().document().workspace().replace("write", SCENARIO, scenario));
    return app;
  }

  private String scenario() {
    return app.design().snapshot().text(SCENARIO);
  }

  private String statusOf(String card) {
    Node view = app.card(card);
    return app.get(() -> ((Label) view.lookup(".status")).getText());
  }

  @Test
  void whatIsTypedInAFieldCountsWithoutEnter() {
    openWith("duration: 2m\nsettle: 0s\n").click("#edit-scenario").click("#scenario-duration");
    app.press(SHORTCUT, KeyCode.A).write("7m").press(F5);

    assertThat(app.text("#run-summary")).contains("7 min simulated");
  }
}
