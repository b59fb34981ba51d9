package dev.freshet.designer;

import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.F6;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.control.TableView;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CostingTest {
  @RegisterExtension final Driver app = new Driver();

  @Test
  void aChoiceIsWeighedAppliedAndUndone() {
    app.click("#sample-orders-cdc").click("#tab-cost").click("#simulate-first-cost");
    String before = app.text("#cost-month");
    Snapshot design = app.design().snapshot();
    assertThat(app.text("#cost-basis")).contains("Estimates", "generation 2");
    assertThat(app.<TableView<?>>find("#lags").getItems()).hasSize(3);

    app.press(F6).fill("#what-if-schedules", "5m");
    assertThat(app.<TableView<?>>find("#alternatives").getItems()).hasSize(4);
    app.press(ESCAPE).press(F6);
    assertThat(app.find("#trade-off").lookupAll(".point"))
        .hasSize(4)
        .allMatch(point -> point.getLayoutY() > 0);
    app.click("#apply-every-5-minutes-serverless");
    assertThat(app.notice()).contains("Removes WAREHOUSE etl_wh from APPLY_ORDERS");

    assertThat(app.design().snapshot().text("pipeline/sales.sql"))
        .contains("'5 MINUTES'")
        .doesNotContain("WAREHOUSE = etl_wh");
    assertThat(app.text("#cost-month")).isNotEqualTo(before);
    assertThat(app.shows("#cost-idle")).isFalse();
    assertThat(app.press(SHORTCUT, Z).design().snapshot()).isEqualTo(design);
  }

  @Test
  void pricesAndACalibrationApplyToTheNextRun() throws IOException {
    app.click("#sample-orders-cdc").click("#tab-cost").click("#prices");
    Files.writeString(
        app.design().dataFolder().orElseThrow().resolveSibling("real.csv"),
        "NAME,QUERY_START_TIME,COMPLETED_TIME\n"
            + "APPLY_ORDERS,2026-03-02 10:00:00,2026-03-02 10:00:12\n");

    assertThat(app.fill("#rate-credit", "cheap").notice()).contains("Expected a number");
    app.fill("#rate-credit", "2").fill("#currency", "EUR").fill("#history-file", "real.csv");
    assertThat(app.text("#calibration-outcome")).startsWith("Fitted 1 task.");
    app.press(ESCAPE).click("#simulate");

    assertThat(app.text("#cost-basis")).contains("2 EUR a credit");
    assertThat(app.text("#cost-lag")).isEqualTo("12s");
    app.click("#prices").click("#forget-apply_orders");
    assertThat(app.design().settings().costs().taskFactors()).isEmpty();
  }
}
