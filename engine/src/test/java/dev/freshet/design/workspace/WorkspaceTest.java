package dev.freshet.design.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.design.Layout;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkspaceTest {
  private static final String MAIN = Snapshot.MAIN_FILE;

  @TempDir Path folder;
  private Workspace workspace;

  @BeforeEach
  void create() {
    workspace = Workspace.create(folder, "Orders: a test");
  }

  private void type(String text) {
    for (char c : text.toCharArray()) {
      int end = workspace.text(MAIN).length();
      workspace.type(new TextEdit(MAIN, end, end, String.valueOf(c)));
    }
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
  void savingKeepsEncodingAndLineEnds(Charset charset, boolean marked) throws IOException {
    String text =
        (marked ? Character.toString(0xFEFF) : "")
            + "-- café €\r\n\tCREATE TABLE a (id INT);\n\r\n-- end";
    Files.write(folder.resolve(MAIN), text.getBytes(charset));
    workspace.refresh();

    workspace.replace("edit", MAIN, workspace.text(MAIN).replace("end", "more\nend"));
    workspace.save();

    assertThat(workspace.design().objects()).hasSize(1);
    assertThat(folder.resolve(MAIN))
        .hasBinaryContent(text.replace("end", "more\r\nend").getBytes(charset));
  }

  @Test
  void oneHistoryCoversSqlScenariosAndLayout() {
    Snapshot blank = workspace.snapshot();
    type("a\nbc");
    workspace.together(
        "add a scenario",
        () -> {
          workspace.replace("", "scenarios/calm.yaml", "duration: 1h");
          workspace.arrange("", layout -> layout.moved(Map.of("feed", new Layout.Point(20, 40))));
        });
    Snapshot full = workspace.snapshot();

    assertThat(workspace.undoLabel()).contains("add a scenario");
    workspace.undo();
    workspace.undo();
    assertThat(workspace.text(MAIN)).isEqualTo("a\n");
    workspace.undo();
    assertThat(workspace.snapshot()).isEqualTo(blank);
    assertThat(workspace.isDirty()).isFalse();
    IntStream.range(0, 3).forEach(_ -> workspace.redo());
    assertThat(workspace.snapshot()).isEqualTo(full);
  }

  @Test
  void listenersCanFollowTheTextFromTheEditsAlone() {
    AtomicReference<Snapshot> copy = new AtomicReference<>(workspace.snapshot());
    workspace.listen(change -> copy.updateAndGet(old -> old.edited(change.edits())));

    type("ab\ncd");
    workspace.undo();

    assertThat(copy.get()).isEqualTo(workspace.snapshot());
  }

  @Test
  void anOutsideEditIsTakenInButNeverOverwritten() throws IOException {
    Files.writeString(folder.resolve(MAIN), "-- theirs");
    assertThat(workspace.refresh()).isEmpty();
    type(", mine");
    Files.writeString(folder.resolve(MAIN), "-- theirs again");

    assertThat(workspace.save()).containsExactly(MAIN);
    assertThat(folder.resolve(MAIN)).hasContent("-- theirs again");

    workspace.takeTheirs(MAIN);
    assertThat(workspace.isDirty()).isFalse();
    workspace.undo();
    assertThat(workspace.save()).isEmpty();
    assertThat(folder.resolve(MAIN)).hasContent("-- theirs, mine");
  }

  @Test
  void unsavedWorkSurvivesACrash() {
    type("-- unsaved");
    workspace.saveDrafts();

    Workspace reopened = Workspace.open(folder);
    reopened.save();
    assertThat(reopened.hasDrafts()).isTrue();
    reopened.restoreDrafts();
    reopened.save();

    assertThat(folder.resolve(MAIN)).hasContent("-- unsaved");
    assertThat(reopened.hasDrafts()).isFalse();
    assertThat(folder.resolve(".freshet/.gitignore")).hasContent("*");
  }

  @Test
  void aDraftOfAFileThatHasChangedSinceIsAConflict() throws IOException {
    type("-- unsaved");
    workspace.saveDrafts();
    Files.writeString(folder.resolve(MAIN), "-- pulled");

    Workspace reopened = Workspace.open(folder);
    reopened.restoreDrafts();

    assertThat(reopened.save()).containsExactly(MAIN);
  }

  @Test
  void theLayoutIsReadBackAndANewerOneIsLeftAlone() {
    Layout layout =
        Layout.EMPTY
            .moved(Map.of("table \"a\"", new Layout.Point(-20, 40)))
            .with(new Layout.Note("n", "two\nlines"))
            .with(new Layout.Group("g", "Raw", List.of("n")));
    workspace.arrange("arrange", _ -> layout);
    workspace.save();
    assertThat(Workspace.open(folder).layout()).isEqualTo(layout);

    workspace.replace("edit", Snapshot.LAYOUT, "{\"format\": 2}");
    assertThatThrownBy(() -> workspace.arrange("arrange", _ -> layout))
        .hasMessageContaining("newer Freshet");
  }

  @Test
  void refusesWhatIsNoWorkspaceAndFilesOutsideIt() {
    assertThat(workspace.title()).isEqualTo("Orders: a test");
    assertThatThrownBy(() -> Workspace.open(Files.createDirectory(folder.resolve("empty"))))
        .hasMessageContaining("no freshet.yaml");
    assertThatThrownBy(() -> Workspace.create(folder, "again")).hasMessageContaining("already");
    assertThatThrownBy(() -> workspace.replace("add", "scenarios/../../a.yaml", "x"))
        .hasMessageContaining("cannot hold");
  }
}
