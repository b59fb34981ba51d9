package dev.freshet.designer;

import static javafx.scene.input.KeyCode.F7;
import static javafx.scene.input.KeyCode.R;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.follow.RowStory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TableView;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class HuntingTest {
  @RegisterExtension final Driver app = new Driver();

  @Test
  void theBugIsFoundShownAndMended() {
    app.click("#sample-spot-the-bug").click("#hunt");

    assertThat(app.text("#finding-message"))
        .startsWith("If RECORD_SCANS fails at line 37, 2 rows never reach TRACKING");
    assertThat(app.<TableView<?>>find("#finding-rows").getItems()).hasSize(2);
    assertThat(app.text("#tab-hunt")).isEqualTo("Hunt 1");

    app.click("#open-finding");

    assertThat(app.text("#attempt-title")).isEqualTo("record_scans · attempt 1");
    assertThat(app.text("#attempt-error")).contains("injected");
    assertThat(app.text("#tab-checks")).isEqualTo("Checks 0/1");
    app.click("#tab-data").select("scan_batch");
    assertThat(app.text("#data-caption")).startsWith("scan_batch · 2 rows");
    assertThat(app.click("#step-forward").text("#data-caption")).startsWith("scan_batch · 0 rows");

    app.click("#tab-hunt").click("#follow-finding-rows");
    ListView<RowStory.Entry> story = app.find("#story-entries");
    assertThat(story.getItems())
        .extracting(RowStory.Entry::message)
        .containsExactly(
            "A feed writes it to SCANS.",
            "NEW_SCANS shows it as an insert.",
            "COLLECT_SCANS, at line 29, consumes it from NEW_SCANS.",
            "COLLECT_SCANS, at line 29, lands it in SCAN_BATCH.",
            "RECORD_SCANS, which reads SCAN_BATCH, fails while it is there.",
            "CLEAR_BATCH, at line 48, removes it from SCAN_BATCH.");
    assertThat(app.text("#story-ending")).isEqualTo("When the run ends, it is in SCANS.");
    assertThat(app.click("A feed writes it to SCANS.").text("#run-moment"))
        .isEqualTo("Showing 00:00:00");
    assertThat(app.click("CLEAR_BATCH, at line 48, removes it from SCAN_BATCH.").selected())
        .containsExactly("clear_batch");

    app.click("#tab-hunt").click("#finding-place");
    app.click("#show-file").click("#sql").press(SHORTCUT, R).write("FINALIZE = collect_scans");
    app.click("#find-replacement").write("AFTER record_scans").click("#replace-all");

    assertThat(app.text("#hunt-note")).isEqualTo("The design has changed since this hunt");
    assertThat(app.click("#simulate").text("#tab-checks")).isEqualTo("Checks 1/1");

    app.click("#storms").press(F7);
    assertThat(app.text("#hunt-tried")).endsWith("100 storms");

    assertThat(app.text("#hunt-headline")).startsWith("No harm found");
    assertThat(app.text("#hunt-note")).endsWith("of default");
    assertThat(app.text("#hunt-left-out")).startsWith("TRACKING (RECORDED_AT)");
  }

  @Test
  void oneClickAppliesACureAndHuntsAgain() {
    app.open(
"""
CREATE TABLE birds (id INT);
CREATE STREAM new_birds ON TABLE birds APPEND_ONLY = TRUE;
CREATE TABLE notes (id INT);
CREATE TASK note SCHEDULE = '5 MINUTES' SUSPEND_TASK_AFTER_NUM_FAILURES = 1 AS
  INSERT INTO notes SELECT id FROM new_birds;
""");

    app.click("#tab-hunt").click("#hunt-first");
    assertThat(app.text("#finding-cure"))
        .startsWith("Remove SUSPEND_TASK_AFTER_NUM_FAILURES from NOTE.");
    app.click("#apply-cure");

    assertThat(app.design().snapshot().text("pipeline/main.sql")).doesNotContain("SUSPEND_TASK");
    assertThat(app.text("#hunt-headline")).startsWith("No harm found");
  }

  @Test
  void aHuntThatIsCancelledKeepsWhatItFound() throws Exception {
    app.open(
        """
        CREATE TABLE birds (id INT);
        CREATE STREAM new_birds ON TABLE birds APPEND_ONLY = TRUE;
        CREATE TABLE notes (id INT);
        CREATE TASK note SCHEDULE = '1 MINUTE' AS INSERT INTO notes SELECT id FROM new_birds LIMIT 1;
        """);
    app.run(() ->
        app.workbench()
            .document()
            .edit(
                "lengthen",
                () ->
                    app.workbench()
                        .document()
                        .workspace()
                        .replace(
                            "lengthen",
                            "scenarios/default.yaml",
                            "duration: 12h\nfeeds:\n  - {into: birds, rows: 2, key: id}\n")));
    Label note = app.click("#tab-hunt").find("#hunt-note");
    app.run(() ->
        note.textProperty()
            .subscribe(text -> {
              if (text.startsWith("1 finding so far")) {
                Platform.runLater(app.workbench().commands().get("cancel-hunt")::run);
              }
            }));

    app.click("#hunt").await(() -> note.getText().startsWith("Failed"));

    assertThat(note.getText()).startsWith("Failed. 1 finding in a hunt that was stopped after ");
    assertThat(app.text("#finding-message")).contains("rows of BIRDS never reach NOTES");
    app.click("What was tried, and what was left out");
    assertThat(app.text("#hunt-why")).startsWith("The hunt was stopped after");
  }

  @Test
  void aCureForAScriptThatHasRunGoesIntoANewOne(@TempDir Path scripts) throws IOException {
    String first =
        """
        CREATE TABLE birds (id INT);
        CREATE STREAM new_birds ON TABLE birds APPEND_ONLY = TRUE;
        CREATE TABLE notes (id INT);
        CREATE TASK note SCHEDULE = '5 MINUTES' SUSPEND_TASK_AFTER_NUM_FAILURES = 1 AS
          INSERT INTO notes SELECT id FROM new_birds;
        ALTER TASK note RESUME;
        """;
    Files.writeString(scripts.resolve("V1__birds.sql"), first);

    app.open(scripts).click("#hunt").click("#apply-cure");

    assertThat(app.design().snapshot().text("V1__birds.sql")).isEqualTo(first);
    assertThat(app.design().snapshot().text("V2__changes.sql"))
        .contains("CREATE OR ALTER TASK note SCHEDULE = '5 MINUTES' AS");
    assertThat(app.text("#hunt-headline")).startsWith("No harm found");
  }

  @Test
  void oneClickIgnoresALog() {
    app.open(
        """
        CREATE TABLE birds (name STRING);
        CREATE TABLE notes (note STRING);
        CREATE TASK note SCHEDULE = '10 MINUTES' AS
          BEGIN INSERT INTO notes SELECT name FROM birds; DELETE FROM birds WHERE name IN (SELECT note FROM notes); END;
        """);

    app.click("#tab-hunt").click("#hunt-first").click("#ignore-table");

    assertThat(app.design().snapshot().text("scenarios/default.yaml"))
        .contains("ignore:\n  - notes");
    assertThat(app.text("#hunt-left-out")).isEqualTo("NOTES, which the scenario ignores");
  }

  @Test
  void aDesignThatCannotBeDeployedIsRefused() {
    app.open("CREATE TASK broken SCHEDULE = 'now and then' AS SELECT 1;").click("#hunt");

    assertThat(app.notice()).startsWith("The design cannot be deployed.");
  }
}
