package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Layout;
import dev.freshet.design.text.AtomicFiles;
import dev.freshet.design.workspace.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * A workspace as the first release wrote it. Every later one must open it, so it is never edited.
 */
class FormatOneTest {
  private static final Path KEPT = Path.of("src/test/resources/dev/freshet/cli/format-1");

  @TempDir Path folder;

  @BeforeEach
  void copy() throws IOException {
    Folders.filesIn(KEPT)
        .forEach((file, text) ->
            AtomicFiles.write(folder.resolve(file), text.getBytes(StandardCharsets.UTF_8)));
  }

  @Test
  void itsSettingsAndItsScenarioMeanWhatTheyDid() {
    JsonNode run = Outcome.of("simulate", folder, "--format=json").json();

    assertThat(run.get("checks").valueStream())
        .hasSize(3)
        .allMatch(check -> check.get("ok").asBoolean());
    assertThat(run.at("/tasks/SHOP.SALES.KEEP/failed").asInt()).isEqualTo(1);
    assertThat(
            Outcome.piping(
                    "SELECT COUNT(*), SUM(amount) FROM archive",
                    "sql",
                    "--workspace",
                    folder,
                    "--format=json")
                .json()
                .get("rows"))
        .hasToString("[[\"12\",\"659.99\"]]");
    assertThat(Outcome.of("export", folder, "--as=sql", "--env=prod").out())
        .containsIgnoringCase("shop_prod")
        .contains("'5 MINUTE'");
  }

  @Test
  void itsLayoutAndItsUnsavedWorkComeBack() throws IOException {
    Workspace workspace = Workspace.open(folder);
    Files.copy(
        KEPT.resolveSibling("drafts-format-1.json"),
        workspace.privateFolder().resolve("drafts-1-1.json"));
    workspace.restoreDrafts();

    assertThat(workspace.text("pipeline/draft.sql")).isEqualTo("-- unsaved");
    assertThat(workspace.layout().positions())
        .containsEntry("table SHOP.SALES.ORDERS", new Layout.Point(40, 80));
    assertThat(workspace.layout().notes())
        .containsExactly(new Layout.Note("note 1", "Kept for seven years"));
    assertThat(workspace.layout().groups().getFirst().title()).isEqualTo("Source");
  }
}
