package dev.freshet.designer.shell;

import dev.freshet.design.text.AtomicFiles;
import dev.freshet.design.workspace.DocumentPaths;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.editor.SqlPane;
import dev.freshet.designer.widget.Notices;
import dev.freshet.diagnostic.TextFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Keeps the editor's tabs in the workspace's private folder, so that they are there next time. */
final class TabMemory {
  private static final String FILE = "tabs.txt";

  private final SqlPane pane;
  private final Workspace workspace;
  private final Notices notices;
  private List<String> saved = List.of();

  TabMemory(SqlPane pane, Workspace workspace, Notices notices) {
    this.pane = pane;
    this.workspace = workspace;
    this.notices = notices;
    Path file = workspace.root().resolve(".freshet").resolve(FILE);
    if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      notices.attempt(() -> saved = TextFile.read(file).text().lines().toList());
      pane.keepTabs(
          saved.stream()
              .filter(tab -> workspace.snapshot().texts().containsKey(tab))
              .filter(DocumentPaths::isEditable)
              .toList());
    }
  }

  void save() {
    List<String> tabs = pane.keptTabs().size() > 1 ? pane.keptTabs() : List.of();
    if (!tabs.equals(saved) && Files.isDirectory(workspace.root())) {
      notices.attempt(() ->
          AtomicFiles.write(
              workspace.privateFolder().resolve(FILE),
              String.join("\n", tabs).getBytes(StandardCharsets.UTF_8)));
    }
  }
}
