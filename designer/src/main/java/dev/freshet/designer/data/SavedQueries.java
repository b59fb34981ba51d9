package dev.freshet.designer.data;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.design.text.AtomicFiles;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.editor.SqlEditor;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/**
 * The console's queries, each a file in the workspace's private folder. The one that is chosen is
 * saved as it is typed.
 */
public final class SavedQueries extends VBox {
  private static final String SCRATCH = "(scratch)";
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N} _-]{0,79}");

  private final PauseTransition saveDue = new PauseTransition(Duration.seconds(1));
  private final ListView<String> names = Widgets.styled(new ListView<>(), "side-list");
  private final SqlEditor editor;
  private final Workspace workspace;
  private final WindowServices services;
  private final Command saveAs;
  private String chosen = SCRATCH;
  private String saved = "";

  public SavedQueries(SqlEditor editor, Workspace workspace, WindowServices services) {
    this.editor = editor;
    this.workspace = workspace;
    this.services = services;
    saveAs =
        new Command(
                "save-query",
                "Save the console's query as…",
                () -> askName("Save the query", "", this::add))
            .enabledWhen(editor.sceneProperty().isNotNull());
    getStyleClass().add("saved-queries");
    names.setId("saved-queries");
    names.setAccessibleText("Saved queries");
    names.setPrefHeight(0);
    names.setCellFactory(
        _ -> Widgets.cell(name -> Widgets.spellOutWhenCut(Widgets.label(name)), _ -> {}));
    setVgrow(names, Priority.ALWAYS);
    Button rename =
        Widgets.iconButton(
            "rename-query",
            Feather.EDIT_2,
            "Rename the query",
            () -> askName("Rename the query", chosen, this::rename));
    Button delete =
        Widgets.iconButton(
            "delete-query", Feather.TRASH_2, "Delete the query", this::confirmDeletion);
    HBox tools = new HBox(rename, delete);
    tools.disableProperty().bind(names.getSelectionModel().selectedIndexProperty().lessThan(1));
    getChildren().addAll(names, tools);
    load(SCRATCH);
    list();
    names
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, name) -> {
          if (name != null && !name.equals(chosen) && save()) {
            load(name);
          }
          if (name != null && !name.equals(chosen)) {
            Platform.runLater(this::list);
          }
        });
    saveDue.setOnFinished(_ -> save());
    editor.area().textProperty().subscribe((_, _) -> saveDue.playFromStart());
  }

  public Command saveAsCommand() {
    return saveAs;
  }

  /** Says whether all that was typed is on disk. */
  public boolean save() {
    saveDue.stop();
    return editor.text().equals(saved) || services.notices().attempt(() -> write(chosen));
  }

  private void write(String name) {
    workspace.privateFolder();
    AtomicFiles.write(fileOf(name), editor.text().getBytes(StandardCharsets.UTF_8));
    saved = editor.text();
  }

  private void load(String name) {
    services
        .notices()
        .attempt(() -> {
          saved =
              Files.isRegularFile(fileOf(name), LinkOption.NOFOLLOW_LINKS)
                  ? TextFile.read(fileOf(name)).text()
                  : "";
          chosen = name;
          editor.load(saved);
          // Undo must not bring one query's text into another.
          editor.area().getUndoManager().forgetHistory();
        });
  }

  private void list() {
    String[] files = requireNonNullElse(folder().toFile().list(), new String[0]);
    List<String> all =
        Stream.concat(
                Stream.of(SCRATCH),
                Stream.of(files)
                    .filter(file -> file.endsWith(".sql"))
                    .map(file -> file.replaceFirst("\\.sql$", ""))
                    .filter(NAME.asMatchPredicate())
                    .sorted(String.CASE_INSENSITIVE_ORDER))
            .toList();
    names.getSelectionModel().clearSelection();
    names.getItems().setAll(all);
    names.getSelectionModel().select(chosen);
    Widgets.show(this, all.size() > 1);
  }

  private void askName(String title, String initial, Consumer<String> action) {
    services
        .overlay()
        .askText(
            title,
            "It is kept with this workspace, outside version control.",
            initial,
            "Save",
            name -> {
              if (!NAME.matcher(name).matches()) {
                throw new InputException("Use up to 80 letters, digits, spaces, - and _.");
              } else if (names.getItems().stream().anyMatch(name::equalsIgnoreCase)) {
                throw new InputException("There is a query called " + name + " already.");
              }
              action.accept(name);
            });
  }

  private void add(String name) {
    save();
    write(name);
    chosen = name;
    list();
  }

  private void rename(String name) {
    String old = chosen;
    add(name);
    remove(old);
  }

  private void confirmDeletion() {
    String name = chosen;
    services
        .overlay()
        .ask(
            "Delete the query " + name + "?",
            "This cannot be undone.",
            new Overlay.Answer("answer-cancel", "Cancel", () -> {}),
            new Overlay.Answer(
                "answer-delete",
                "Delete",
                () -> {
                  load(SCRATCH);
                  remove(name);
                }));
  }

  private void remove(String name) {
    try {
      Files.deleteIfExists(fileOf(name));
    } catch (IOException _) {
      services.notices().refuse("Cannot delete " + fileOf(name) + ". Check its permissions.");
    }
    list();
  }

  private Path folder() {
    return workspace.root().resolve(".freshet/queries");
  }

  private Path fileOf(String name) {
    return name.equals(SCRATCH)
        ? folder().resolveSibling("console.sql")
        : folder().resolve(name + ".sql");
  }
}
