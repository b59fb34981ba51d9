package dev.freshet.designer.shell;

import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.DocumentPaths;
import dev.freshet.designer.command.Command;
import dev.freshet.project.ProjectFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;

/** Adds, renames and deletes files, each as a step of undo. The disk changes at the next save. */
record FileActions(Workbench workbench) {
  /** These act on the file in the editor. */
  List<Command> commands() {
    ObservableValue<String> file = workbench.inspector().sql().file();
    ObservableValue<Boolean> movable = file.map(path -> !path.equals(Snapshot.SETTINGS));
    return List.of(
        new Command("new-file", "New file…", () -> create(ProjectFiles.folderOf(file.getValue()))),
        new Command("rename-file", "Rename or move the file…", () -> rename(file.getValue()))
            .enabledWhen(movable),
        new Command("delete-file", "Delete the file", () -> delete(file.getValue()))
            .enabledWhen(movable));
  }

  List<Command> menuFor(String folder, Optional<String> file) {
    List<Command> menu =
        new ArrayList<>(List.of(new Command("new-file-here", "New file…", () -> create(folder))));
    file.filter(path -> !path.equals(Snapshot.SETTINGS))
        .ifPresent(path -> {
          menu.add(new Command("rename-this-file", "Rename or move…", () -> rename(path)));
          menu.add(new Command("delete-this-file", "Delete", () -> delete(path)));
        });
    return menu;
  }

  void create(String folder) {
    String usual = folder.isEmpty() && !files().isProject() ? "pipeline/" : folder;
    workbench
        .services()
        .overlay()
        .askText(
            "New file",
            "Its path within the workspace.",
            usual + (usual.matches("scenarios/|tests/") ? "new.yaml" : "new.sql"),
            "Add",
            path ->
                change(
                    "add " + path,
                    DocumentPaths.adding(
                        files(),
                        path,
                        path.startsWith("scenarios/") && Snapshot.isBesidePipeline(path)
                            ? "duration: 1h\n"
                            : ""),
                    path));
  }

  private void rename(String file) {
    workbench
        .services()
        .overlay()
        .askText(
            "Rename or move the file",
            "Its new path within the workspace.",
            file,
            "Rename",
            path ->
                change(
                    "rename " + file,
                    DocumentPaths.renaming(
                        files().with(file, workbench.document().text(file)), file, path),
                    path));
  }

  private void delete(String file) {
    if (workbench
        .document()
        .edit("delete " + file, () -> workbench.document().workspace().remove("delete", file))) {
      workbench.services().notices().tell("Deleted " + file + ". Undo brings it back.");
    }
  }

  private void change(String label, Snapshot after, String toOpen) {
    if (workbench
        .document()
        .edit(label, () -> workbench.document().workspace().become(label, after))) {
      workbench.openFile(toOpen);
    }
  }

  private Snapshot files() {
    return workbench.document().workspace().snapshot();
  }
}
