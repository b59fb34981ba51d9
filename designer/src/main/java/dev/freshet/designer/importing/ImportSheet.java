package dev.freshet.designer.importing;

import static java.util.stream.Collectors.joining;

import dev.freshet.designer.account.ConnectionPicker;
import dev.freshet.designer.editor.SqlEditor;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.importing.script.OriginalScripts;
import dev.freshet.remote.connection.Connector;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Asks for scripts, shows what they hold, and hands them on. */
final class ImportSheet {
  private static final Duration TYPING_PAUSE = Duration.millis(300);
  private static final int LINES_SHOWN = 50;

  private final Overlay overlay;
  private final ImportDraft draft;
  private final TextField paths = new TextField();
  private final SqlEditor pasted = Widgets.styled(new SqlEditor("import-sql"), "boxed");
  private final VBox report = new VBox(6);

  private final Connector connector;
  private final ConnectionPicker connection;
  private final TextField schema = new TextField();

  ImportSheet(WindowServices services, Connector connector) {
    this.connector = connector;
    connection = new ConnectionPicker("import-connection", connector, services);
    overlay = services.overlay();
    draft = new ImportDraft(services.background());
  }

  /**
   * Shows the sheet.
   *
   * @param asNew takes the scripts, and a name for their workspace
   * @param adding adds them to the open workspace, if there is one
   */
  void open(
      List<Path> chosen,
      String sql,
      BiConsumer<OriginalScripts, String> asNew,
      @Nullable Consumer<OriginalScripts> adding) {
    choose(chosen);
    pasted.load(sql);
    var pause = new PauseTransition(TYPING_PAUSE);
    pause.setOnFinished(_ -> draft.read(chosen(), pasted.text()));
    paths.textProperty().subscribe(pause::playFromStart);
    pasted.area().textProperty().subscribe(pause::playFromStart);
    draft.state().subscribe(this::show);
    draft.read(chosen, sql);

    List<Button> buttons = new ArrayList<>();
    if (adding != null) {
      buttons.add(action("import-add", "Add to this workspace", adding));
    }
    buttons.add(
        Widgets.styled(
            action(
                "import-new",
                "Import as a new workspace",
                scripts -> asNew.accept(scripts, title())),
            "accent"));
    overlay.showSheet("import-sheet", "Import scripts", content(), buttons.toArray(Button[]::new));
  }

  private Node content() {
    paths.setId("import-path");
    paths.setPromptText("Worksheets, migrations, or a folder of them");
    paths.setAccessibleText("Files or folders to import");
    HBox.setHgrow(paths, Priority.ALWAYS);
    VBox.setVgrow(pasted, Priority.ALWAYS);
    var sources =
        new VBox(
            8,
            Widgets.heading("From files, which stay as they are"),
            Widgets.row(
                paths,
                Widgets.button("import-files", "Files…", this::browseFiles),
                Widgets.button("import-folder", "Folder…", this::browseFolder)),
            Widgets.heading("Or paste SQL"),
            pasted,
            Widgets.heading("Or from your account"),
            ddlHelp());
    report.setId("import-report");
    var scroller = new ScrollPane(report);
    scroller.setFitToWidth(true);
    VBox.setVgrow(scroller, Priority.ALWAYS);
    var result = new VBox(8, Widgets.heading("What Freshet finds"), scroller);
    double width = Math.min(1080, overlay.getWidth() - 120);
    sources.setPrefWidth(width * 0.55);
    result.setPrefWidth(width * 0.45);
    var content = new HBox(24, sources, result);
    content.setPrefSize(width, Math.min(560, overlay.getHeight() - 200));
    return content;
  }

  private Node ddlHelp() {

    schema.setId("import-schema");
    schema.setPromptText("MY_DATABASE.MY_SCHEMA");
    schema.setAccessibleText("Schema or database to get");
    HBox.setHgrow(schema, Priority.ALWAYS);
    Label query = Widgets.paragraph("", "mono", "small");
    query.setId("import-query");
    query.textProperty().bind(schema.textProperty().map(ImportDraft::ddlQuery));
    Button read =
        Widgets.button(
            "import-account",
            "Read",
            () -> draft.readAccount(connector, connection.chosen().get(), schema.getText()));
    read.disableProperty().bind(connection.chosen().isNull().or(schema.textProperty().isEmpty()));
    return new VBox(
        6,
        Widgets.row(schema, connection, read),
        Widgets.row(
            Widgets.label(
                "Or run this in Snowflake yourself, and paste its result above.", "muted", "small"),
            Widgets.styled(
                Widgets.link(
                    "import-copy",
                    "Copy the query",
                    () -> Widgets.copyToClipboard(query.getText())),
                "small")),
        query);
  }

  private Button action(String id, String label, Consumer<OriginalScripts> take) {
    Button button =
        Widgets.button(
            id,
            label,
            () -> {
              if (draft.state().getValue() instanceof ImportDraft.Ready ready) {
                overlay.close();
                take.accept(ready.originals());
              }
            });
    button
        .disableProperty()
        .bind(
            draft
                .state()
                .map(state ->
                    !(state instanceof ImportDraft.Ready ready)
                        || ready.preview().objects().isEmpty()));
    return button;
  }

  private void show(ImportDraft.State state) {
    report
        .getChildren()
        .setAll(
            switch (state) {
              case ImportDraft.Empty _ ->
                  List.of(
                      Widgets.paragraph(
                          "CREATE, ALTER and DROP are folded into one definition for each object."
                              + " Test rows become a scenario, and what the scripts use but never"
                              + " create gets a stand-in.",
                          "muted"));
              case ImportDraft.Reading _ -> List.of(Widgets.paragraph("Reading…", "muted"));
              case ImportDraft.Refused refused ->
                  List.of(Widgets.paragraph(refused.reason(), "callout", "warning"));
              case ImportDraft.Ready ready -> findings(ready);
            });
  }

  private List<Node> findings(ImportDraft.Ready ready) {
    List<Node> nodes = new ArrayList<>();
    String scripts = Widgets.count(ready.originals().scripts().size(), "script");
    nodes.add(
        Widgets.paragraph("In " + scripts + ": " + ready.preview().summary() + ".", "strong"));
    Optional<String> folder =
        chosen().stream().findFirst().map(Path::getParent).map(parent -> parent + File.separator);
    ready
        .preview()
        .sections()
        .forEach((heading, lines) -> {
          nodes.add(Widgets.paragraph(heading, "report-heading"));
          lines.stream()
              .limit(LINES_SHOWN)
              .map(line ->
                  folder
                      .filter(line::startsWith)
                      .map(prefix -> line.substring(prefix.length()))
                      .orElse(line))
              .forEach(line -> nodes.add(Widgets.paragraph(line, "muted", "small")));
          if (lines.size() > LINES_SHOWN) {
            nodes.add(
                Widgets.label("and " + (lines.size() - LINES_SHOWN) + " more", "muted", "small"));
          }
        });
    return nodes;
  }

  private List<Path> chosen() {
    try {
      return Stream.of(paths.getText().split(File.pathSeparator, -1))
          .filter(path -> !path.isBlank())
          .map(path -> Path.of(path.strip()))
          .toList();
    } catch (InvalidPathException _) {
      return List.of();
    }
  }

  private void choose(List<Path> chosen) {
    paths.setText(chosen.stream().map(Path::toString).collect(joining(File.pathSeparator)));
  }

  private String title() {
    return chosen().stream()
        .map(path -> path.toAbsolutePath().normalize().getFileName())
        .filter(Objects::nonNull)
        .map(name -> name.toString().replaceFirst("(?<=.)\\.[^.]*$", ""))
        .findFirst()
        .orElse(
            schema.getText().isBlank()
                ? "imported"
                : schema.getText().strip().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "-"));
  }

  private void browseFiles() {
    var chooser = new FileChooser();
    chooser.setTitle("Scripts to import");
    List<File> files = chooser.showOpenMultipleDialog(window());
    if (files != null) {
      choose(files.stream().map(File::toPath).toList());
    }
  }

  private void browseFolder() {
    var chooser = new DirectoryChooser();
    chooser.setTitle("A folder of scripts to import");
    File folder = chooser.showDialog(window());
    if (folder != null) {
      choose(List.of(folder.toPath()));
    }
  }

  private Window window() {
    return overlay.getScene().getWindow();
  }
}
