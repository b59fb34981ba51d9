package dev.freshet.designer;

import static java.util.Objects.requireNonNull;

import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.account.AccountSheet;
import dev.freshet.designer.assist.Assistance;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.Commands;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.cost.Costing;
import dev.freshet.designer.editor.SqlEditor;
import dev.freshet.designer.hunt.Hunting;
import dev.freshet.designer.importing.Importing;
import dev.freshet.designer.search.Searching;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.shell.SaveAsSheet;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.simulation.SimulationController;
import dev.freshet.designer.testing.TestsView;
import dev.freshet.designer.welcome.OpeningView;
import dev.freshet.designer.welcome.Sample;
import dev.freshet.designer.welcome.UserSettings;
import dev.freshet.designer.welcome.WelcomeView;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.NoticeBar;
import dev.freshet.designer.widget.Notices;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.remote.connection.ConnectionsFile;
import dev.freshet.remote.connection.Connector;
import dev.freshet.remote.connection.DriverJar;
import dev.freshet.store.user.UserFolders;
import dev.freshet.themes.Appearance;
import dev.freshet.themes.Theme;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.StackPane;
import javafx.stage.DirectoryChooser;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The application's window: the welcome screen, or the workbench of one workspace. */
public final class DesignerWindow implements WelcomeView.Actions {
  private static final double HEIGHT_FOR_AN_EMPTY_DOCK = 860;
  private static final List<String> STYLESHEETS =
      List.of(
          "window.css",
          "canvas.css",
          "editor.css",
          "assist.css",
          "cost.css",
          "export.css",
          "inspector.css",
          "simulation.css");

  private final Stage stage;
  private final UserFolders folders;
  private final StackPane content = new StackPane();
  private final WindowServices services;
  private final Appearance appearance;
  private final Importing importing;
  private final Connector connector;
  private @Nullable Workbench workbench;

  /** Fills a stage, which the caller then shows. */
  public DesignerWindow(Stage stage, UserFolders folders) {
    this(stage, folders, ConnectionsFile.usual());
  }

  DesignerWindow(Stage stage, UserFolders folders, ConnectionsFile connections) {
    connector = new Connector(connections, new DriverJar(folders));
    this.stage = stage;
    this.folders = folders;
    var notices = new Notices();
    var settings = new UserSettings(folders.settings(), notices::refuse);
    appearance = new Appearance(settings.theme().get());
    appearance.choice().bind(settings.theme());
    services =
        new WindowServices(
            new Overlay(content),
            notices,
            new Background(notices),
            settings,
            appearance.theme().map(Theme::colours));

    var noticeBar = new NoticeBar(notices);
    StackPane.setAlignment(noticeBar, Pos.BOTTOM_CENTER);
    StackPane.setMargin(noticeBar, new Insets(0, 0, 76, 0));
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    var scene =
        new Scene(
            new StackPane(content, services.overlay(), noticeBar),
            Math.min(1600, screen.getWidth()),
            Math.min(1000, screen.getHeight() - 40));
    STYLESHEETS.forEach(file ->
        scene
            .getStylesheets()
            .add(requireNonNull(DesignerWindow.class.getResource(file)).toExternalForm()));
    importing =
        new Importing(
            services, folders, connector, () -> workbench().map(Workbench::document), this::show);
    importing.takeDrops(scene);
    stage.setScene(scene);
    stage.setMinWidth(1000);
    stage.setMinHeight(600);
    stage.setOnCloseRequest(event -> {
      event.consume();
      leaveThen(stage::hide);
    });
    stage.setOnHidden(_ -> {
      closeWorkbench();
      // A hidden window forgets its styles, and whatever is still laid out in it finds no colours.
      content.getChildren().clear();
    });
    showWelcome();
  }

  public WindowServices services() {
    return services;
  }

  /** The workbench, if a workspace is open. */
  public Optional<Workbench> workbench() {
    return Optional.ofNullable(workbench);
  }

  @Override
  public void open(Path path) {
    Path full = path.toAbsolutePath().normalize();
    if (full.endsWith(Snapshot.SETTINGS)) {
      open(requireNonNull(full.getParent()));
    } else if (Workspace.isWorkspace(full) || !Files.isRegularFile(full)) {
      show(() -> Workspace.open(full));
    } else {
      // The sheet takes its size from the window, which may not be showing yet.
      Platform.runLater(() -> importing.open(List.of(full), ""));
    }
  }

  @Override
  public void importScripts() {
    importing.open(List.of(), "");
  }

  @Override
  public void openSample(Sample sample) {
    show(() -> Workspace.open(sample.copyTo(folders.freshFolder(sample.folder()))));
  }

  @Override
  public void startBlank() {
    show(() -> Workspace.create(folders.freshFolder("untitled"), "Untitled"));
  }

  @Override
  public void chooseFolder() {
    var chooser = new DirectoryChooser();
    chooser.setTitle("Open a workspace, or an empty folder for a new one");
    File chosen = chooser.showDialog(stage);
    if (chosen == null) {
      return;
    }
    String[] contents = chosen.list();
    if (contents != null && contents.length == 0) {
      show(() -> Workspace.create(chosen.toPath(), chosen.getName()));
    } else {
      open(chosen.toPath());
    }
  }

  private void show(Supplier<Workspace> opener) {
    if (stage.isShowing()) {
      leaveThen(() -> showWithProgress(opener));
    } else {
      // There is no window to freeze yet, and waiting spares a glimpse of the welcome screen.
      services
          .notices()
          .attempt(() -> {
            stepsToShow(opener.get()).forEach(Runnable::run);
            focusCanvas();
          });
    }
  }

  private void showWithProgress(Supplier<Workspace> opener) {
    var progress = new OpeningView(services.overlay());
    Background background = services.background();
    progress.follow(
        background.run(
            "Opening",
            opener,
            workspace -> {
              closeWorkbench();
              progress.follow(
                  background.runInSteps(
                      "Opening " + workspace.title(),
                      progress.counting(stepsToShow(workspace)),
                      () -> progress.finish(this::focusCanvas)),
                  this::showWelcome);
            }),
        () -> {});
  }

  private List<Runnable> stepsToShow(Workspace workspace) {
    return List.of(
        // The first icon and the first editor load a library each, which is a step's worth of work.
        () -> Widgets.iconButton("", Feather.X, "", () -> {}),
        () -> new SqlEditor(""),
        () -> workbench = new Workbench(workspace, services, leavingCommands()),
        () -> workbench().ifPresent(this::equip),
        () -> workbench().ifPresent(this::present));
  }

  /** Adds the features, such as simulation and hunts, to a workbench. */
  private void equip(Workbench workbench) {
    SimulationController simulations = SimulationController.addTo(workbench);
    Searching.addTo(workbench, simulations::reveal);
    Hunting.addTo(workbench, simulations);
    Costing.addTo(workbench, simulations);
    AccountSheet.addTo(workbench, connector, simulations);
    TestsView.addTo(workbench, simulations::reveal);
    Assistance.addTo(workbench, simulations.scenarios()::file, simulations.console());
    if (stage.getScene().getHeight() < HEIGHT_FOR_AN_EMPTY_DOCK
        || workbench.dock().isKeptFolded()) {
      workbench.dock().fold();
    }
  }

  private void present(Workbench opened) {
    Workspace workspace = opened.document().workspace();

    services.settings().remember(workspace.root());
    content.getChildren().setAll(opened);
    stage
        .titleProperty()
        .bind(
            opened
                .document()
                .title()
                .map(title -> title + " (" + workspace.root() + ") – Freshet"));
    // A split pane takes in its children only once it is styled.
    opened.applyCss();
  }

  private void focusCanvas() {
    workbench().ifPresent(Workbench::requestFocus);
  }

  private void showWelcome() {
    closeWorkbench();
    var welcome = new WelcomeView(services.settings().recent(), this);
    var commands = new Commands();
    commands.add(MenuName.FILE, leavingCommands());
    commands.listenAt(welcome);
    content.getChildren().setAll(welcome);
    stage.titleProperty().unbind();
    stage.setTitle("Freshet");
  }

  private List<Command> leavingCommands() {
    return List.of(
        new Command("new", "New workspace", this::startBlank)
            .key(KeyCode.N, KeyCombination.SHORTCUT_DOWN),
        new Command("open", "Open a folder…", this::chooseFolder)
            .key(KeyCode.O, KeyCombination.SHORTCUT_DOWN),
        new Command("save-as", "Save as…", this::saveAs)
            .key(KeyCode.S, KeyCombination.SHORTCUT_DOWN, KeyCombination.SHIFT_DOWN),
        new Command("import", "Import scripts…", this::importScripts)
            .key(KeyCode.I, KeyCombination.SHORTCUT_DOWN),
        new Command("close", "Close the workspace", () -> leaveThen(this::showWelcome))
            .key(KeyCode.W, KeyCombination.SHORTCUT_DOWN),
        new Command("quit", "Quit", () -> leaveThen(stage::hide))
            .key(KeyCode.Q, KeyCombination.SHORTCUT_DOWN));
  }

  private void saveAs() {
    focusCanvas();
    workbench()
        .ifPresent(open ->
            SaveAsSheet.open(
                open.document().workspace(),
                services,
                copy -> showWithProgress(() -> Workspace.open(copy))));
  }

  private void leaveThen(Runnable next) {
    // A field hands over what was typed in it when it loses the focus.
    focusCanvas();
    workbench().ifPresent(open -> open.document().finishEditing());
    workbench().ifPresentOrElse(open -> open.keeper().beforeLeaving(next), next);
  }

  private void closeWorkbench() {
    workbench().ifPresent(Workbench::close);
    workbench = null;
  }
}
