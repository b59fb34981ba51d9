package dev.freshet.designer;

import static javafx.scene.input.KeyCode.E;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.TextDiff;
import dev.freshet.designer.canvas.model.Card;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ExportDialogTest {
  private static final String PIPELINE =
      """
      CREATE TABLE src (id INT);
      CREATE TABLE dst (id INT);
      CREATE STREAM changes ON TABLE src;
      CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO dst (id) SELECT id FROM changes;
      """;

  @RegisterExtension final Driver app = new Driver();

  private void choose(String box, int index) {
    ComboBox<?> choices = app.find(box);
    app.run(() -> choices.getSelectionModel().select(index));
  }

  private List<String> marked(String mark) {
    Node picture = app.find("#export-picture");
    return app.get(() ->
        picture.lookupAll(".node-card." + mark).stream()
            .map(card -> ((Card) card.getUserData()).title())
            .toList());
  }

  @Test
  void aMigrationShowsItsDifferenceAndLosesDataOnlyOnRequest(@TempDir Path old) throws IOException {
    Files.createDirectories(old.resolve("pipeline"));
    Files.writeString(old.resolve("freshet.yaml"), "format: 1");
    Files.writeString(old.resolve("pipeline/main.sql"), PIPELINE + "CREATE TABLE spare (id INT);");
    app.open(PIPELINE.replace("1 MINUTE", "2 MINUTE") + "CREATE TASK tidy AFTER keep AS SELECT 1;");

    app.press(SHORTCUT, E).click("#export-kind-migration");
    assertThat(app.text("#export-warnings .callout")).contains("not in a git repository");
    choose("#export-live", 2);
    app.fill("#export-live-name", old.toString());
    assertThat(app.text("#export-warnings .callout")).contains("SPARE loses its rows");
    assertThat(app.text("#export-script")).doesNotContain("DROP TABLE IF EXISTS");

    app.click("#export-difference");
    assertThat(List.of(marked("added"), marked("changed"), marked("removed")))
        .containsExactly(List.of("tidy"), List.of("keep"), List.of("spare"));
    assertThat(app.text("#export-verdict .callout")).contains("Nothing was lost");
    app.click("#export-allow-loss").click("#export-save");
    assertThat(app.folder().resolve("migrate.sql"))
        .content()
        .contains("DROP TABLE IF EXISTS DEMO.PUBLIC.SPARE");
  }

  @Test
  void whatIsLiveIsPickedFromAListAndItsSqlIsCompared() throws GitAPIException {
    app.open(PIPELINE).press(KeyCode.F5);
    try (Git git = Git.init().setInitialBranch("live").setDirectory(app.folder().toFile()).call()) {
      git.add().addFilepattern(".").call();
      git.commit()
          .setMessage("First")
          .setAuthor("a", "a@example.com")
          .setCommitter("a", "a@example.com")
          .setSign(false)
          .call();
    }
    app.run(() ->
        app.workbench()
            .document()
            .workspace()
            .replace("edit", Snapshot.MAIN_FILE, PIPELINE.replace("1 MINUTE", "2 MINUTE")));

    app.press(SHORTCUT, E)
        .click("#export-kind-migration")
        .click("#export-live-pick")
        .click("#menu-live-live");
    assertThat(app.text("#export-live-name")).isEqualTo("live");
    choose("#export-live", 3);
    app.click("#export-diff");

    assertThat(app.text("#export-live-name")).isEqualTo("1");
    assertThat(app.<ListView<TextDiff.Line>>find("#export-edits").getItems())
        .extracting(line -> line.kind() + " " + line.before() + " " + line.after())
        .containsExactly(
            "HEADING 0 0", "SAME 1 1", "SAME 2 2", "SAME 3 3", "REMOVED 4 0", "ADDED 0 4");
  }

  @Test
  void aMigrationThatDoesHarmCannotBeSaved(@TempDir Path old) throws IOException {
    Files.createDirectories(old.resolve("pipeline"));
    Files.writeString(old.resolve("freshet.yaml"), "format: 1");
    Files.writeString(old.resolve("pipeline/main.sql"), PIPELINE);
    app.open(PIPELINE.replace("dst (id INT", "dst (id NUMBER(1)"));

    app.press(SHORTCUT, E).click("#export-kind-migration");
    choose("#export-live", 2);
    app.fill("#export-live-name", old.toString());

    assertThat(app.text("#export-verdict .callout")).startsWith("Failed");
    app.click("#export-save");
    assertThat(app.folder().resolve("migrate.sql")).doesNotExist();
  }

  @Test
  void theUsersOwnScriptIsRehearsed() throws IOException {
    app.open(PIPELINE);
    Files.writeString(app.folder().resolve("mine.sql"), "ALTER TASK keep SUSPEND;");

    app.press(SHORTCUT, E)
        .click("#export-kind-own")
        .fill("#export-path", "mine.sql")
        .click("#export-rehearse");

    assertThat(app.text("#export-verdict .error")).startsWith("Failed. Found 3 problems.");
    assertThat(app.text("#rehearsal-message"))
        .contains("It lacks", "Done by: ALTER TASK keep SUSPEND");
    assertThat(app.shows("#rehearsal-rows")).isTrue();
    assertThat(app.click("#rehearsal-place").shows("#export-script")).isTrue();
  }

  @Test
  void aPictureAndAProjectAreSaved() throws IOException {
    app.open(PIPELINE).press(SHORTCUT, E).click("#export-kind-svg").click("#export-png");
    app.press(SHORTCUT, E).click("#export-kind-schemachange").click("#export-save");

    assertThat(ImageIO.read(app.folder().resolve("pipeline.png").toFile()).getWidth())
        .isGreaterThan((int) (4 * Card.WIDTH));
    assertThat(app.folder().resolve("schemachange/V1__deploy_pipeline.sql"))
        .content()
        .contains("CREATE STREAM");
  }
}
