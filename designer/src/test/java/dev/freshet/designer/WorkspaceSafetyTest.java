package dev.freshet.designer;

import static javafx.scene.input.KeyCode.DOWN;
import static javafx.scene.input.KeyCode.E;
import static javafx.scene.input.KeyCode.S;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.W;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.application.Application;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Opening, saving, exporting and leaving, none of which may lose work. */
class WorkspaceSafetyTest {
  private static final String ORDERS = "CREATE TABLE orders (id INT);\n";

  @RegisterExtension final Driver app = new Driver();

  @Test
  void aSampleOpensAsASoundCopyAndExports() throws IOException {
    app.click("#sample-orders-cdc");
    assertThat(app.design().problems()).isEmpty();
    assertThat(app.text("#save-state")).isEqualTo("saved");

    String script = app.click("#export").text("#export-script");
    app.click("#export-copy").click("#export-save");

    assertThat(script).contains("MERGE INTO sales.orders_now");
    assertThat(app.get(() -> Clipboard.getSystemClipboard().getString())).isEqualTo(script);
    assertThat(Files.readString(app.folder().resolve("deploy.sql"))).isEqualTo(script);
  }

  @Test
  void anExportOverwritesNothingUnaskedAndShowsItsWarnings() throws IOException {
    app.open("CREATE TASK idle AS SELECT 1;\n");
    Path mine = Files.writeString(app.folder().resolve("deploy.sql"), "mine");

    app.press(SHORTCUT, E);
    assertThat(app.text("#export-warnings .callout")).contains("IDLE");
    app.click("#export-save").click("#answer-cancel").fill("#export-path", "pipeline/main.sql");

    assertThat(mine).hasContent("mine");
    assertThat(app.notice()).contains("Save it elsewhere");
  }

  @Test
  void anOutsideEditIsPickedUp() throws IOException {
    Files.writeString(
        app.open(ORDERS).folder().resolve(Snapshot.MAIN_FILE),
        ORDERS + "CREATE TABLE theirs (id INT);");

    app.await(() -> app.cards().contains("theirs"));
    assertThat(app.text("#sql")).contains("theirs");
  }

  @Test
  void anOutsideEditToUnsavedWorkIsAskedAboutAndUndoBringsMineBack() throws IOException {
    Path file = app.open(ORDERS).click("#palette-task").folder().resolve(Snapshot.MAIN_FILE);
    Files.writeString(file, "CREATE TABLE theirs (id INT);");

    app.click("#answer-later").press(SHORTCUT, S);
    assertThat(file).hasContent("CREATE TABLE theirs (id INT);");

    assertThat(app.click("#answer-theirs").cards()).containsExactly("theirs");
    assertThat(app.click("#undo").cards()).containsExactly("orders", "new_task");
  }

  @Test
  void leavingAsksAboutUnsavedWork() {
    Path file = app.open(ORDERS).folder().resolve(Snapshot.MAIN_FILE);

    app.click("#palette-task")
        .press(SHORTCUT, W)
        .click("#answer-cancel")
        .press(SHORTCUT, W)
        .click("#answer-discard")
        .click("#recent-test");
    assertThat(app.cards()).containsExactly("orders");

    app.click("#palette-task").press(SHORTCUT, W).click("#answer-save").find("#welcome");
    assertThat(file).content().contains("new_task");
  }

  @Test
  void unsavedWorkSurvivesACrash() {
    Path folder = app.open("").click("#start-with-table").folder();
    app.await(app.workbench().document().workspace()::hasDrafts);

    app.restart();

    assertThat(app.open(folder).cards()).containsExactly("new_table");
    assertThat(app.text("#save-state")).isEqualTo("unsaved");
  }

  @Test
  void whatCannotBeReadIsExplainedAndLeftAlone(@TempDir Path empty) throws IOException {
    app.run(() -> app.window().open(empty));
    app.await(() -> app.notice().contains("it has no freshet.yaml and no .sql file"));
    assertThat(empty).isEmptyDirectory();

    Path folder = app.open(ORDERS).folder();
    Path layout = Files.writeString(folder.resolve(Snapshot.LAYOUT), "{\"format\": 9}");
    app.open(folder).select("orders").press(SHORTCUT, DOWN).press(SHORTCUT, S);

    assertThat(app.notice()).contains("newer Freshet");
    assertThat(layout).hasContent("{\"format\": 9}");
  }

  @Test
  void theDesignOpensAndSavesThoughItsRunsAreDamaged(@TempDir Path folder) throws IOException {
    Path runs = Workspace.create(folder, "Shop").privateFolder().resolve("runs.db");
    Files.writeString(runs, "No database, but it may be somebody's only copy.");

    app.open(folder).await(() -> app.notice().contains("runs.db is damaged"));
    app.click("#start-with-table").press(SHORTCUT, S);

    assertThat(folder.resolve(Snapshot.MAIN_FILE)).content().contains("new_table");
    assertThat(runs).hasContent("No database, but it may be somebody's only copy.");
  }

  @Test
  void theThemeIsChosenByCommandAndRemembered() {
    app.open(ORDERS).command("theme dark").restart();

    assertThat(app.get(Application::getUserAgentStylesheet)).endsWith("dark.css");
  }
}
