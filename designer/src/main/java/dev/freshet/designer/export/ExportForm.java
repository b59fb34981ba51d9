package dev.freshet.designer.export;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.export.ExportChoices.Live;
import dev.freshet.designer.export.ExportChoices.Subject;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.export.ExportKind;
import java.io.File;
import java.nio.file.Path;
import java.util.SequencedMap;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The controls of the export dialog. Each kind shows only those that matter to it. */
final class ExportForm {
  private static final String NO_ENVIRONMENT = "No environment";

  final ListView<Subject> subjects = new ListView<>();
  final TextField path = new TextField();
  final HBox titleRow;
  final HBox liveRow;
  final HBox pathRow;

  private final Path root;
  private final Snapshot snapshot;
  private final Label purpose = Widgets.label("", "muted");
  private final Label pathLabel = Widgets.label("", "muted");
  private final ComboBox<String> environment = new ComboBox<>();
  private final ComboBox<Live> live = new ComboBox<>();
  private final TextField liveName = new TextField();
  private final Button browseLive =
      Widgets.button("export-live-browse", "Browse…", () -> browseFolder(liveName));
  private final MenuButton pickLive = new MenuButton("Choose");
  private final Background background;
  private Background.@Nullable Job listing;
  private final CheckBox allowLoss = new CheckBox("Allow loss");

  ExportForm(Path root, Design design, Background background) {
    this.background = background;
    this.root = root;
    snapshot = design.snapshot();
    name(subjects, "export-kinds", "Kind of export");
    name(environment, "export-environment", "Environment");
    name(live, "export-live", "Where the live design is");
    name(liveName, "export-live-name", "Which design is live");
    name(allowLoss, "export-allow-loss", "Write changes that lose rows or offsets");
    name(pickLive, "export-live-pick", "Choose from a list");
    pickLive.setMinWidth(MenuButton.USE_PREF_SIZE);
    name(path, "export-path", "File or folder");
    subjects.getItems().setAll(Subject.all());
    subjects.setCellFactory(_ -> Widgets.cell(ExportForm::entry, _ -> {}));
    environment.getItems().add(NO_ENVIRONMENT);
    environment.getItems().addAll(design.settings().environments());
    environment.getSelectionModel().selectFirst();
    Widgets.show(environment, environment.getItems().size() > 1);
    live.getItems().setAll(Live.values());
    live.setValue(Live.SAME);
    HBox.setHgrow(liveName, Priority.ALWAYS);
    HBox.setHgrow(path, Priority.ALWAYS);
    titleRow = Widgets.row(purpose, Widgets.spacer(), environment);
    liveRow =
        Widgets.row(
            Widgets.label("Live now", "muted"), live, liveName, pickLive, browseLive, allowLoss);
    pathRow =
        Widgets.row(pathLabel, path, Widgets.button("export-browse", "Browse…", this::browse));
    subjects.getSelectionModel().selectFirst();
    subjects.getSelectionModel().selectedItemProperty().subscribe(_ -> subjectChosen());
    live.valueProperty().subscribe(this::liveChosen);
  }

  private static Node entry(Subject subject) {
    Label label = Widgets.label(subject.title());
    label.setId("export-kind-" + (subject.kind() == null ? "own" : subject.kind().id()));
    return label;
  }

  private static void name(Node control, String id, String spoken) {
    control.setId(id);
    control.setAccessibleText(spoken);
  }

  void onChange(Runnable listener) {
    Stream.<ObservableValue<?>>of(
            subjects.getSelectionModel().selectedItemProperty(),
            environment.valueProperty(),
            live.valueProperty(),
            liveName.textProperty(),
            allowLoss.selectedProperty())
        .forEach(value -> value.subscribe((_, _) -> listener.run()));
    path.textProperty()
        .subscribe((_, _) -> {
          if (subject().kind() == null || subject().form() == ExportKind.Form.PROJECT) {
            listener.run();
          }
        });
  }

  ExportChoices choices() {
    return new ExportChoices(
        root,
        snapshot,
        subject(),
        environment.getSelectionModel().getSelectedIndex() == 0 ? null : environment.getValue(),
        live.getValue(),
        liveName.getText(),
        allowLoss.isSelected(),
        path.getText());
  }

  private Subject subject() {
    return requireNonNullElse(
        subjects.getSelectionModel().getSelectedItem(), subjects.getItems().getFirst());
  }

  private void subjectChosen() {
    ExportKind kind = subject().kind();
    purpose.setText(subject().purpose());
    pathLabel.setText(kind == null ? "Script" : "Save to");
    path.setText(kind == null ? "" : root.resolve(kind.fileName()).toString());
    Widgets.show(liveRow, subject().asksWhatIsLive());
    Widgets.show(allowLoss, kind != null);
    if (kind == ExportKind.MIGRATION && live.getValue() == Live.SAME) {
      live.setValue(Live.GIT);
    }
  }

  private void liveChosen(Live chosen) {
    liveName.setText(chosen == Live.GIT ? "HEAD" : "");
    liveName.setPromptText(chosen.prompt());
    liveName.setVisible(chosen != Live.SAME);
    allowLoss.setDisable(chosen == Live.SAME);
    Widgets.show(browseLive, chosen == Live.FOLDER);
    Widgets.show(pickLive, chosen == Live.GIT || chosen == Live.RUN);
    pickLive.setDisable(true);
    if (listing != null) {
      listing.cancel();
    }
    if (pickLive.isVisible()) {
      listing = background.run("Listing", () -> chosen.candidates(root), this::offer);
    }
  }

  private void offer(SequencedMap<String, String> candidates) {
    pickLive
        .getItems()
        .setAll(
            candidates.entrySet().stream()
                .map(candidate ->
                    new Command(
                            "live-" + candidate.getKey(),
                            candidate.getValue(),
                            () -> liveName.setText(candidate.getKey()))
                        .menuItem())
                .toList());
    pickLive.setDisable(candidates.isEmpty());
    if (liveName.getText().isEmpty() && !candidates.isEmpty()) {
      liveName.setText(candidates.firstEntry().getKey());
    }
  }

  private void browse() {
    ExportKind kind = subject().kind();
    if (subject().form() == ExportKind.Form.PROJECT) {
      browseFolder(path);
      return;
    }
    var chooser = new FileChooser();
    chooser.setInitialDirectory(root.toFile());
    if (kind == null) {
      fill(path, chooser.showOpenDialog(window()));
    } else {
      chooser.setInitialFileName(kind.fileName());
      fill(path, chooser.showSaveDialog(window()));
    }
  }

  private void browseFolder(TextField field) {
    var chooser = new DirectoryChooser();
    chooser.setInitialDirectory(root.toFile());
    fill(field, chooser.showDialog(window()));
  }

  private Window window() {
    return path.getScene().getWindow();
  }

  private static void fill(TextField field, @Nullable File chosen) {
    if (chosen != null) {
      field.setText(chosen.getPath());
    }
  }
}
