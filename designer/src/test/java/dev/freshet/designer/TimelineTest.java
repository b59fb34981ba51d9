package dev.freshet.designer;

import static javafx.scene.input.KeyCode.B;
import static javafx.scene.input.KeyCode.C;
import static javafx.scene.input.KeyCode.E;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.F;
import static javafx.scene.input.KeyCode.F5;
import static javafx.scene.input.KeyCode.G;
import static javafx.scene.input.KeyCode.P;
import static javafx.scene.input.KeyCode.RIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.workspace.TextDiff;
import dev.freshet.follow.RowStory;
import dev.freshet.scenario.compare.RunComparison;
import java.util.Comparator;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TableView;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Arranging the lanes, looking into an attempt, and changing the scenario from the timeline. */
class TimelineTest {
  private static final String PIPELINE =
      """
      CREATE TABLE orders (id INT);
      CREATE TABLE archive (id INT);
      CREATE STREAM changes ON TABLE orders;
      CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
        BEGIN
          BEGIN TRANSACTION;
          DELETE FROM archive WHERE id < 0;
          INSERT INTO archive SELECT id FROM changes WHERE id <> 2;
          COMMIT;
        END;
      CREATE TASK report WAREHOUSE = compute_wh AFTER keep AS SELECT 1;
      CREATE ALERT watch WAREHOUSE = compute_wh SCHEDULE = '2 MINUTES'
        IF (EXISTS (SELECT 1 FROM archive)) THEN SELECT 1;
      """;
  private static final String SCENARIO = "scenarios/default.yaml";
  private static final String CALM =
      "duration: 10m\nsettle: 0s\nfeeds: [{into: orders, rows: 1}]\n";
  private static final String KILLED =
      CALM + "faults: [{kind: kill, task: keep, at: 3m, statement: 2}]\n";

  @RegisterExtension final Driver app = new Driver();

  @Test
  void lanesAreFoldedPinnedAndFiltered() {
    simulate(KILLED);
    assertThat(lanes()).startsWith("Faults", "keep graph", "keep", "report", "changes", "watch");

    app.click("#fold-lane");
    assertThat(lanes()).startsWith("Faults", "keep graph", "changes");
    app.select("changes").click("#timeline-fit").press(C).press(P);
    assertThat(lanes()).startsWith("changes", "Faults", "keep graph", "keep");

    app.press(P).click("#filter-lanes").write("rep");
    assertThat(lanes()).containsExactly("keep graph", "report");
    app.write("x").click("#clear-filter");
    assertThat(lanes()).contains("watch");
  }

  @Test
  void zoomingInShowsStatementsTransactionsAndLockWaits() {
    simulate(
            KILLED
                + "steps: [{at: 179s, sql: \"BEGIN; DELETE FROM archive WHERE id = 0; CALL"
                + " SYSTEM$WAIT(5); COMMIT\"}]\n")
        .click("#next-failure");
    assertThat(lanes()).doesNotContain("Statements");

    app.click("#timeline-fit").press(F).press(F);
    assertThat(lanes()).containsSequence("keep", "Statements", "Transactions", "Lock waits");
    assertThat(app.pointAt(on("Transactions", 0.5)).text("#timeline-tip")).isEqualTo("rolled back");
    assertThat(app.pointAt(on("Lock waits", 0.4)).text("#timeline-tip")).startsWith("waiting · 3.");
  }

  @Test
  void theEventsAreThoseOfTheSelectionWithinTheMeasuredRange() {
    simulate(KILLED).drag(on("report", 0.25), on("report", 0.45));
    assertThat(app.text("#range")).matches("2 min.*|1 min 5. s");

    ListView<?> events = app.press(E).select("report").find("#events");
    assertThat(events.getItems()).hasSize(1);
    app.select("orders").click("#show-all-events");
    assertThat(events.getItems()).hasSizeGreaterThan(30);
  }

  @Test
  void theGridIsWalkedByKeysAndSaysWhyATaskDidNotRun() {
    TableView<?> grid = simulate(KILLED).click("#timeline-fit").press(G).find("#run-grid");
    assertThat(app.text("#grid-caption")).startsWith("Runs 1 to 10 of 10");
    assertThat(
            app.get(
                () -> grid.lookupAll(".table-cell").stream().map(Node::getAccessibleText).toList()))
        .contains("report did not run, since keep did not succeed.");

    app.click(app.centre(app.get(() -> grid.lookup(".table-cell.names"))))
        .press(RIGHT)
        .press(RIGHT)
        .press(RIGHT);
    assertThat(app.text("#attempt-outcome")).startsWith("Failed");
    assertThat(app.text("#attempt-body"))
        .startsWith("BEGIN\n  BEGIN TRANSACTION;")
        .endsWith("\nEND");
  }

  @Test
  void aFaultIsDraggedAndStretchedAndEscapeLeavesItBe() {
    simulate(CALM + "faults: [{kind: suspend, task: keep, at: 2m, for: 2m}] # mine\n");

    app.hold(on("Faults", 0.3), on("Faults", 0.8)).press(ESCAPE).letGo();
    assertThat(app.text("#run-summary")).startsWith("Run 1");
    app.drag(on("Faults", 0.3), on("Faults", 0.6));
    assertThat(scenario()).contains("at: 5m, for: 2m}] # mine");
    app.drag(on("Faults", 0.7), on("Faults", 0.9));
    assertThat(scenario()).contains("at: 5m, for: 4m");
    assertThat(app.text("#run-summary")).startsWith("Run 3");
  }

  @Test
  void aBranchAddsAFaultAStoryOrAStepAtThePlayheadAndRunsAgain() {
    simulate(KILLED).click("#next-failure").click("#branch").pick("burst");
    assertThat(scenario()).contains("{kind: burst, feed: orders, at: 3m, for: 1m, factor: 10}");
    assertThat(app.text("#run-moment")).startsWith("Showing 00:03:0");

    app.click("#timeline-fit")
        .press(B)
        .pick("Run some SQL")
        .write("TRUNCATE TABLE archive")
        .press(ENTER);
    app.rightClick("changes").click("#menu-play-story").pick("is replaced");
    assertThat(scenario()).contains("TRUNCATE TABLE archive", "CREATE OR REPLACE TABLE orders");
    assertThat(app.text("#run-summary")).startsWith("Run 4");
    assertThat(app.click("#edit-scenario").text("#faults-1-factor")).isEqualTo("10");
  }

  @Test
  void aRowIsFollowedFromDataAndFromAFailedCheck() {
    simulate(CALM + "checks: [{same: [SELECT id FROM orders, SELECT id FROM archive]}]\n")
        .click("#tab-data")
        .select("archive")
        .click("#follow-rows");
    assertThat(app.text("#story-ending")).isEqualTo("When the run ends, it is in ORDERS, ARCHIVE.");

    app.click("#tab-checks").doubleClick(app.centre(app.find("only in the first")));
    assertThat(app.<ListView<RowStory.Entry>>find("#story-entries").getItems().getLast().kind())
        .isEqualTo(RowStory.Kind.NOWHERE);
  }

  @Test
  void twoRunsAreCompared() {
    simulate(CALM)
        .run(() ->
            write(
                CALM
                    + "faults: [{kind: error, task: keep, at: 8m, times: 9}]\n"
                    + "steps: [{at: 10m, sql: DELETE FROM archive WHERE id > 6}]\n"));
    app.press(F5).click("#tab-runs").click("#compare-run-1");

    assertThat(app.<ListView<RunComparison.Line>>find("#compared-lines").getItems())
        .filteredOn(RunComparison.Line::differs)
        .extracting(line -> line.measure() + ": " + line.first() + ", " + line.second())
        .contains("Failed attempts: 0 of 10, 2 of 10", "Final rows: 9, 7");
    assertThat(app.<TableView<?>>find("#compared-rows").getItems()).hasSize(2);
    assertThat(app.click("#compare-sql").<ListView<TextDiff.Line>>find("#compared-sql").getItems())
        .filteredOn(line -> line.kind() == TextDiff.Kind.ADDED)
        .extracting(TextDiff.Line::text)
        .hasSize(2)
        .anyMatch(text -> text.startsWith("faults:"));
    app.click("#compare-second").click("#menu-compare-second-1");
    assertThat(app.<TableView<?>>find("#compared-rows").getItems()).isEmpty();
  }

  private Driver simulate(String yaml) {
    app.open(PIPELINE).run(() -> write(yaml));
    return app.press(F5);
  }

  private void write(String yaml) {
    app.workbench().document().workspace().replace("write", SCENARIO, yaml);
  }

  private String scenario() {
    return app.design().snapshot().text(SCENARIO);
  }

  private List<Node> headings() {
    Node plot = app.find("#plot");
    return app.get(() ->
        plot.lookupAll(".lane-heading").stream()
            .sorted(Comparator.comparingDouble(Node::getLayoutY))
            .toList());
  }

  private List<String> lanes() {
    List<Node> headings = headings();
    return app.get(() ->
        headings.stream().map(heading -> ((Label) heading.lookup(".label")).getText()).toList());
  }

  /** A point of the screen in a lane, a share of the way through what is in view. */
  private Point2D on(String lane, double share) {
    Node heading = headings().get(lanes().indexOf(lane));
    Region plot = app.find("#plot");
    double margin = 30;
    return app.get(() -> {
      double left = heading.getLayoutBounds().getWidth() + margin;
      return heading.localToScreen(
          left + share * (plot.getWidth() - left - margin), heading.getLayoutBounds().getCenterY());
    });
  }
}
