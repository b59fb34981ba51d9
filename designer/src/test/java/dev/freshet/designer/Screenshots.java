package dev.freshet.designer;

import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.F2;
import static javafx.scene.input.KeyCode.F6;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.welcome.Sample;
import dev.freshet.themes.ThemeChoice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import javafx.geometry.Point2D;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Makes the pictures in docs/images, by doing in a real window what their pages say. Only {@code
 * ./dev screenshots} runs it.
 */
class Screenshots {
  private static final Path IMAGES = Path.of("../docs/images");

  @RegisterExtension final Driver app = new Driver();

  @Test
  void theDesigner() throws IOException {
    app.click("#sample-orders-cdc");
    simulate("bad-half-hour");
    app.select("apply_orders");

    assertThat(app.text("#run-summary")).endsWith("all checks hold");
    saveWindow("designer");
  }

  @Test
  void aWarehouse() throws IOException {
    app.run(() -> app.window().openSample(Sample.in("retail-warehouse")));
    simulate("ledger-down");
    app.select("SALES");
    saveWindow("warehouse");
    app.press(SHORTCUT, KeyCode.J);
    app.press(SHORTCUT, KeyCode.P).pick("daily_sales").press(KeyCode.T).pick("revenue");
    saveWindow("column");
  }

  @Test
  void aFirstPipeline() throws IOException {
    app.click("#start-blank");
    add("table", "orders", 140, 200);
    add("stream", "order_changes", 140, 340);
    add("task", "apply_orders", 420, 340);
    add("table", "orders_now", 700, 340);
    app.connect("orders", "order_changes")
        .connect("order_changes", "apply_orders")
        .connect("apply_orders", "orders_now");
    app.select("apply_orders").fill("#task_auto_retry_attempts", "2");
    app.rightClick("apply_orders").click("#menu-fault-error");
    app.click("#simulate");
    app.click("#next-failure");

    assertThat(app.text("#attempt-offsets")).startsWith("order_changes kept its offset");
    saveWindow("first-pipeline");
  }

  @Test
  void aHunt() throws IOException {
    app.click("#sample-spot-the-bug").click("#hunt").find("#finding-rows");
    saveWindow("hunt-finding");

    app.click("#open-finding").find("#attempt-error");
    saveWindow("hunt-timeline");

    app.click("#tab-hunt").click("#follow-finding-rows");
    app.click("CLEAR_BATCH, at line 48, removes it from SCAN_BATCH.");
    saveWindow("hunt-story");

    app.click("#tab-hunt").click("#apply-cure").find("#hunt-headline");
    app.click("#simulate").click("#hunt");
    assertThat(app.text("#hunt-headline")).startsWith("No harm found");
    saveWindow("hunt-clean");
  }

  @Test
  void aBacklog() throws IOException {
    app.run(() -> app.window().services().settings().theme().set(ThemeChoice.DARK));
    app.click("#sample-fleet-telemetry");
    simulate("back-online");
    app.select("sort_events").click("#tab-cost");

    saveWindow("cost");
  }

  @Test
  void whatIf() throws IOException {
    app.click("#sample-orders-cdc");
    app.run(() -> {
      String path = "scenarios/default.yaml";
      Workspace workspace = app.workbench().document().workspace();
      workspace.replace(
          "feed often", path, workspace.text(path).replace("every: 1m", "every: 10s"));
    });
    app.press(F6)
        .fill("#what-if-schedules", "1m, 2m, 5m, 15m, triggered")
        .find("#trade-off .point");

    save("what-if", () -> app.find("#what-if-sheet").snapshot(null, null));
  }

  private void add(String kind, String name, double x, double y) {
    app.add(kind, x, y).press(F2).write(name).press(ENTER);
  }

  private void simulate(String scenario) {
    app.click("#scenario").click(scenario).click("#simulate");
  }

  private void saveWindow(String name) throws IOException {
    save(name, () -> app.workbench().getScene().snapshot(null));
  }

  private void save(String name, Callable<Image> picture) throws IOException {
    // Neither a passing notice nor the pointer is to show.
    app.run(app.window().services().notices()::dismiss);
    app.pointAt(new Point2D(1, 1));
    SmallPng.write(app.get(picture), IMAGES.resolve(name + ".png"));
  }
}
