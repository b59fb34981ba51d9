package dev.freshet.design.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The states that a crash can leave, laid out by hand. KillTest has real crashes. */
class SaveJournalTest {
  private static final String PLAN =
      """
      {"format": 1, "files": {
        "pipeline/a.sql": {"before": "absent", "deletes": false},
        "pipeline/b.sql": {"before": "absent", "deletes": false},
        "notes.txt": {"before": "absent", "deletes": false}}}
      """;

  @TempDir Path folder;

  private void crash(String state, String plan) throws IOException {
    Workspace.create(folder, "Shop");
    Files.writeString(folder.resolve(".freshet/save-" + state + ".json"), plan);
    Files.writeString(folder.resolve("pipeline/.a.sql.saving"), "-- a");
    Files.writeString(folder.resolve("pipeline/.b.sql.saving"), "-- b");
  }

  private String[] pipeline() {
    return folder.resolve("pipeline").toFile().list();
  }

  @Test
  void aSaveThatWasOnlyPlannedIsUndone() throws IOException {
    crash("planned", PLAN);
    Workspace.open(folder);

    assertThat(pipeline()).containsExactly("main.sql");
  }

  @Test
  void aCommittedSaveIsFinishedButNeverOverALaterEdit() throws IOException {
    crash("committed", PLAN);
    Files.writeString(folder.resolve("pipeline/b.sql"), "-- written since");
    Files.writeString(folder.resolve(".notes.txt.saving"), "no document");

    assertThat(Workspace.open(folder).snapshot().texts())
        .containsEntry("pipeline/a.sql", "-- a")
        .containsEntry("pipeline/b.sql", "-- written since");
    assertThat(folder.resolve("pipeline/b.sql.recovered")).hasContent("-- b");
    assertThat(folder.resolve("notes.txt")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"{\"format\": 2}|newer Freshet", "{\"form|is damaged", "''|is damaged"})
  void aPlanThatCannotBeReadIsLeftAlone(String plan, String message) throws IOException {
    crash("committed", plan);

    assertThatThrownBy(() -> Workspace.open(folder)).hasMessageContaining(message);
    assertThat(pipeline()).contains(".a.sql.saving", ".b.sql.saving");
  }

  @Test
  void aConflictInOneFileHoldsBackTheOthers() throws IOException {
    Workspace workspace = Workspace.create(folder, "Shop");
    workspace.replace("edit", "pipeline/a.sql", "-- mine");
    workspace.replace("edit", Snapshot.MAIN_FILE, "-- mine");
    Files.writeString(folder.resolve(Snapshot.MAIN_FILE), "-- theirs");

    assertThat(workspace.save()).containsExactly(Snapshot.MAIN_FILE);
    assertThat(pipeline()).containsExactly("main.sql");
  }
}
