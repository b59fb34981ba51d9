package dev.freshet.designer.importing;

import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.importing.ImportFolder;
import dev.freshet.importing.Importer;
import dev.freshet.importing.script.OriginalScripts;
import dev.freshet.remote.connection.Connector;
import dev.freshet.store.user.UserFolders;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Scene;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;

/** Adds importing to the window: the dialog, dropped files, and opening the result. */
public final class Importing {
  private final WindowServices services;
  private final UserFolders folders;
  private final Connector connector;
  private final Supplier<Optional<Document>> document;
  private final Consumer<Supplier<Workspace>> opener;

  /**
   * Imports for one window.
   *
   * @param document the one that is open, if any
   * @param opener makes a workspace off the window's thread, and shows it
   */
  public Importing(
      WindowServices services,
      UserFolders folders,
      Connector connector,
      Supplier<Optional<Document>> document,
      Consumer<Supplier<Workspace>> opener) {
    this.services = services;
    this.folders = folders;
    this.connector = connector;
    this.document = document;
    this.opener = opener;
  }

  public void open(List<Path> paths, String sql) {
    Consumer<OriginalScripts> adding =
        document
            .get()
            .<Consumer<OriginalScripts>>map(open -> scripts -> add(open, scripts))
            .orElse(null);
    new ImportSheet(services, connector).open(paths, sql, this::asNew, adding);
  }

  /** Has files that are dropped anywhere on the window imported. A workspace is just opened. */
  public void takeDrops(Scene scene) {
    scene.addEventFilter(
        DragEvent.DRAG_OVER,
        event -> {
          if (event.getDragboard().hasFiles()) {
            event.acceptTransferModes(TransferMode.COPY);
            event.consume();
          }
        });
    scene.addEventFilter(
        DragEvent.DRAG_DROPPED,
        event -> {
          if (event.getDragboard().hasFiles()) {
            take(event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
            event.consume();
          }
        });
  }

  private void take(List<Path> dropped) {
    if (dropped.size() == 1 && Workspace.isWorkspace(dropped.getFirst())) {
      opener.accept(() -> Workspace.open(dropped.getFirst()));
    } else {
      open(dropped, "");
    }
  }

  private void asNew(OriginalScripts scripts, String name) {
    opener.accept(() -> {
      Path folder = folders.freshFolder(name);
      ImportFolder.importInto(folder, scripts);
      return Workspace.open(folder);
    });
  }

  private void add(Document open, OriginalScripts scripts) {
    Snapshot before = open.workspace().snapshot();
    services
        .background()
        .run(
            "Importing",
            () -> Importer.into(before, scripts),
            imported -> {
              if (open.workspace().snapshot() != before) {
                add(open, scripts);
              } else if (open.edit(
                  "import",
                  () -> open.workspace().perform("import", before.editsTo(imported.snapshot())))) {
                services
                    .notices()
                    .tell(
                        "Added "
                            + imported.summary()
                            + ", and the scenario '"
                            + imported.scenario()
                            + "'.");
              }
            });
  }
}
