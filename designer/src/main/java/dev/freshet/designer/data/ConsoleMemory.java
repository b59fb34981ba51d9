package dev.freshet.designer.data;

import dev.freshet.design.text.AtomicFiles;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.editor.SqlEditor;
import dev.freshet.designer.widget.Notices;
import dev.freshet.diagnostic.TextFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import javafx.animation.PauseTransition;
import javafx.util.Duration;

/** Keeps the console's SQL in the workspace's private folder, so that it is there next time. */
public final class ConsoleMemory {
  private static final String FILE = "console.sql";

  private final PauseTransition saveDue = new PauseTransition(Duration.seconds(1));
  private final SqlEditor editor;
  private final Workspace workspace;
  private final Notices notices;
  private String saved = "";

  public ConsoleMemory(SqlEditor editor, Workspace workspace, Notices notices) {
    this.editor = editor;
    this.workspace = workspace;
    this.notices = notices;
    Path file = workspace.root().resolve(".freshet").resolve(FILE);
    if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      notices.attempt(() -> saved = TextFile.read(file).text());
      editor.load(saved);
    }
    saveDue.setOnFinished(_ -> save());
    editor.area().textProperty().subscribe((_, _) -> saveDue.playFromStart());
  }

  public void save() {
    saveDue.stop();
    if (!editor.text().equals(saved)) {
      saved = editor.text();
      notices.attempt(() ->
          AtomicFiles.write(
              workspace.privateFolder().resolve(FILE), saved.getBytes(StandardCharsets.UTF_8)));
    }
  }
}
