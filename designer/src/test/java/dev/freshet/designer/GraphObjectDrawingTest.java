package dev.freshet.designer;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A TASK GRAPH object as a frame, with an inspector of its own. */
class GraphObjectDrawingTest {
  @RegisterExtension final Driver app = new Driver();

  @Test
  void aGraphIsConvertedEditedThroughItsFrameAndDeleted() {
    app.open(
        """
        CREATE TABLE orders (id INT);
        CREATE STREAM changes ON TABLE orders;
        CREATE TASK first WAREHOUSE = wh SCHEDULE = '5 MINUTES' AS SELECT 1;
        CREATE TASK second AFTER first AS SELECT 2;
        """);

    app.select("second").command("Convert to a task graph object");
    app.fill("#default-warehouse", "big_wh")
        .fill("#task_auto_retry_attempts", "2")
        .fill("#object-name", "nightly");
    app.connect("changes", "first");

    assertThat(app.sql())
        .containsIgnoringWhitespaces(
            """
            CREATE TASK GRAPH nightly ROOTS = (first) SCHEDULE = '5 MINUTES' TASK_AUTO_RETRY_ATTEMPTS = 2
            TASK_DEFAULTS (WAREHOUSE = big_wh) WHEN SYSTEM$STREAM_HAS_DATA('changes');
            """);
    assertThat(app.shows("big_wh")).isTrue();
    assertThat(app.select("first").text("#runs")).isEqualTo("First, as the root");

    app.click("nightly · every 5 minutes · 2 retries");
    assertThat(app.text("#when")).isEqualTo("changes has data");
    app.press(KeyCode.DELETE);

    assertThat(app.sql()).doesNotContain("TASK GRAPH");
    assertThat(app.cards()).contains("first", "second");
  }
}
