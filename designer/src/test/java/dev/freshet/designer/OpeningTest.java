package dev.freshet.designer;

import static javafx.scene.input.KeyCode.E;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.F5;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.W;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.widget.Background;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.control.Button;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Going from one workspace to another. */
class OpeningTest {
  private static final String PIPELINE =
      """
      CREATE TABLE orders (id INT);
      CREATE STREAM changes ON TABLE orders;
      CREATE TASK keep WAREHOUSE = wh SCHEDULE = '1 MINUTE' AS SELECT 1 FROM changes;
      """;

  @RegisterExtension final Driver app = new Driver();

  @Test
  void cancellingTheReadingKeepsWhatWasOpenAndCancellingLaterLeavesTheWelcomeScreen() {
    Path folder = app.open(PIPELINE).folder();
    var first = app.workbench();

    app.run(() -> {
      app.window().open(folder);
      cancel();
    });
    assertThat(app.workbench()).isSameAs(first);
    assertThat(app.shows("#opening")).isFalse();

    List<Background.Job> jobs = app.window().services().background().jobs();
    app.run(() -> {
      app.window().open(folder);
      jobs.getLast().whenOver(() -> Platform.runLater(this::cancel));
    });
    app.find("#welcome");
    assertThat(app.click("#recent-test").cards()).hasSize(3);
  }

  @Test
  void aFeedWithNoStoredPlaceIsArrangedBeforeItsTable(@TempDir Path folder) {
    Workspace made = Workspace.create(folder, "Shop");
    made.replace("write", Snapshot.MAIN_FILE, "CREATE TABLE a (id INT);\n" + PIPELINE);
    made.replace("write", "scenarios/default.yaml", "duration: 5m\nfeeds: [{into: orders}]\n");
    made.save();

    app.open(folder);

    assertThat(app.box("orders feed").y()).isEqualTo(app.box("orders").y());
    assertThat(app.box("orders feed").right()).isLessThan(app.box("orders").x());
  }

  @Test
  void aClosedWorkspaceLeavesTheMemory() {
    app.open(PIPELINE).press(F5).select("keep").click("#tab-data").press(SHORTCUT, E).press(ESCAPE);
    app.rightClick("keep").press(ESCAPE);
    var closed = new WeakReference<>(app.workbench().document());

    app.press(SHORTCUT, W).click("#answer-discard").click("#start-blank");

    app.await(() -> {
      forgetPaintedNodes();
      System.gc();
      return closed.refersTo(null);
    });
  }

  /**
   * JavaFX's painter may hold the nodes of an old frame for as long as it has no need of the slot.
   */
  private static void forgetPaintedNodes() throws ReflectiveOperationException {
    Field paths =
        Class.forName("com.sun.javafx.tk.quantum.ViewPainter").getDeclaredField("ROOT_PATHS");
    paths.setAccessible(true);
    Arrays.fill((Object[]) paths.get(null), null);
  }

  private void cancel() {
    app.robot().lookup("#cancel-opening").<Button>query().fire();
  }
}
