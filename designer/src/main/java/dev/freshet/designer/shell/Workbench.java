package dev.freshet.designer.shell;

import dev.freshet.design.workspace.DocumentPaths;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.canvas.CanvasCommands;
import dev.freshet.designer.canvas.CanvasEdits;
import dev.freshet.designer.canvas.CanvasView;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.Commands;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.inspector.Inspector;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.themes.KindIcon;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The window of an open workspace. Features add themselves to it through the parts that it exposes.
 */
public final class Workbench extends BorderPane {

  private static final double WIDTH_FOR_SEARCH_WORDS = 1480;
  private static final double WIDTH_FOR_ALL_BUTTONS = 1240;
  private static final int LETTERS_OF_A_SHORT_TITLE = 18;

  private final Document document;
  private final WindowServices services;
  private final Commands commands = new Commands();
  private final WorkspaceKeeper keeper;
  private final CanvasModel canvasModel;
  private final CanvasView canvas;
  private final Inspector inspector;
  private final Dock dock;
  private final Panels panels;
  private final HBox toolbarSlot = Widgets.row();
  private final StatusLine status;
  private final BooleanProperty open = new SimpleBooleanProperty(true);
  private final List<Runnable> closers = new ArrayList<>();

  /**
   * Builds the window.
   *
   * @param leaving the commands that open another workspace or none, for the File menu
   */
  public Workbench(Workspace workspace, WindowServices ofWindow, List<Command> leaving) {
    services = ofWindow.during(open);
    document = new Document(workspace, services.notices(), services.background());
    keeper = new WorkspaceKeeper(document, services);
    canvasModel = new CanvasModel(document, services.notices(), services.background());
    var edits = new CanvasEdits(document, canvasModel, services.notices());
    canvas = new CanvasView(canvasModel, edits, services.overlay(), services.colours());
    inspector = new Inspector(document, canvasModel, edits, services);
    canvas.setOnOpen(inspector::requestFocus);
    status = new StatusLine(document, services.background());
    panels = new Panels(new SideBar(this), canvas, inspector, services.settings());
    dock = panels.dock();
    var problems = new ProblemsView(document, this::reveal);
    dock.add("problems", 30, problems.title(), problems, problems.filter());
    closers.add(new TabMemory(inspector.sql(), workspace, services.notices())::save);

    var shellCommands = new ShellCommands(this);
    shellCommands.addFirst(leaving);
    new CanvasCommands(canvas, canvasModel, edits, services.overlay())
        .addTo(commands, services.background(), services.settings().motion());
    commands.add(MenuName.EDIT, inspector.sql().editor().commands());
    commands.add(MenuName.EDIT, List.of(inspector.sql().fixCommand()));
    shellCommands.addLast(problems.nextProblem());
    Stream.concat(commands.in(MenuName.CANVAS).stream(), Stream.of(commands.get("rename")))
        .forEach(command -> command.precedeWith(panels::showCanvas));
    commands.listenAt(this);
    addEventHandler(Commands.ABOUT_TO_RUN, _ -> document.finishEditing());

    setTop(toolbar());
    setCenter(panels.root());
    setBottom(status);
    setMinWidth(0);
    setId("workbench");
  }

  public Document document() {
    return document;
  }

  public WindowServices services() {
    return services;
  }

  public Commands commands() {
    return commands;
  }

  public WorkspaceKeeper keeper() {
    return keeper;
  }

  public CanvasModel canvasModel() {
    return canvasModel;
  }

  public CanvasView canvas() {
    return canvas;
  }

  public Inspector inspector() {
    return inspector;
  }

  public Dock dock() {
    return dock;
  }

  /** Room for controls in the middle of the toolbar. */
  public HBox toolbarSlot() {
    return toolbarSlot;
  }

  /** Room at the right of the status bar. */
  public HBox statusSlot() {
    return status.slot();
  }

  /** Selects an object, and pans to its card. */
  public void pick(String id) {
    document.selection().select(id);
    canvasModel.reveal(id);
  }

  /** Shows a place in a file, and the object that it belongs to. */
  public void reveal(Span span) {
    document
        .current()
        .objectAt(span.source().name(), span.start())
        .ifPresent(object -> pick(object.id().key()));
    panels.showInspector();
    if (!inspector.sql().isVisible()) {
      document.selection().clear();
      inspector.closePage();
    }
    inspector.sql().reveal(span);
  }

  /** Shows a whole file in a tab of the editor. */
  public void openFile(String file) {
    panels.showInspector();
    document.selection().clear();
    inspector.closePage();
    inspector.sql().open(file);
  }

  /** Adds a file as one step of undo, opens it, and says whether it could. */
  public boolean addFile(Source file) {
    Workspace workspace = document.workspace();
    boolean added =
        document.edit(
            "add " + file.name(),
            () ->
                workspace.become(
                    "add", DocumentPaths.adding(workspace.snapshot(), file.name(), file.text())));
    if (added) {
      openFile(file.name());
    }
    return added;
  }

  /** Fills the inspector with a page about no card. */
  public void present(KindIcon icon, String title, Node page) {
    panels.showInspector();
    inspector.present(icon, title, page);
  }

  /** Gives the keyboard to the canvas, which comes back if another panel has its room. */
  public void goToCanvas() {
    panels.showCanvas();
    canvas.requestFocus();
  }

  void goToEditor() {
    panels.showInspector();
    inspector.requestFocus();
  }

  /** Gives the keyboard to whichever has the room. */
  @Override
  public void requestFocus() {
    panels.focusMain();
  }

  Panels panels() {
    return panels;
  }

  /** Registers an action to run when the workspace is closed. */
  public void onClose(Runnable closer) {
    closers.add(closer);
  }

  public void close() {
    services.background().cancelAll();
    keeper.close();
    closers.forEach(Runnable::run);
    status.close();
    open.set(false);
  }

  private Node toolbar() {
    Label title = Widgets.label("", "title");
    title.textProperty().bind(document.title());
    title.setMaxWidth(280);
    Widgets.spellOutWhenCut(title);
    Label saved = Widgets.label("", "muted", "small");
    saved.setId("save-state");
    saved.textProperty().bind(document.dirty().map(dirty -> dirty ? "unsaved" : "saved"));
    saved.setMinWidth(48);
    Button search =
        Widgets.styled(commands.get("palette").button("Find or run a command"), "search");
    search.setGraphic(new FontIcon(Feather.SEARCH));
    Button arrange = leavingFocus(commands.get("arrange").button("Arrange"));
    HBox editing =
        Widgets.row(
            leavingFocus(commands.get("undo").button(Feather.CORNER_UP_LEFT)),
            leavingFocus(commands.get("redo").button(Feather.CORNER_UP_RIGHT)),
            arrange);
    editing.setMinWidth(USE_PREF_SIZE);
    editing.setSpacing(3);
    arrange.setGraphic(new FontIcon(Feather.SHUFFLE));
    Widgets.styled(arrange, "arrange");
    Runnable share =
        () -> {
          boolean wordy = getWidth() >= WIDTH_FOR_SEARCH_WORDS;
          search.setContentDisplay(wordy ? ContentDisplay.LEFT : ContentDisplay.GRAPHIC_ONLY);
          arrange.setContentDisplay(
              wordy || title.getText().length() <= LETTERS_OF_A_SHORT_TITLE
                  ? ContentDisplay.TEXT_ONLY
                  : ContentDisplay.GRAPHIC_ONLY);
          boolean narrow = getWidth() < WIDTH_FOR_ALL_BUTTONS;
          List.of(title, editing, search).forEach(extra -> Widgets.show(extra, !narrow));
          Widgets.setState(dock, "narrow", narrow);
        };
    widthProperty().subscribe(_ -> share.run());
    title.textProperty().subscribe(_ -> share.run());
    toolbarSlot.setMinWidth(USE_PREF_SIZE);
    commands.menuBar().setMinWidth(USE_PREF_SIZE);
    return Widgets.styled(
        Widgets.row(
            title,
            saved,
            commands.menuBar(),
            editing,
            Widgets.spacer(),
            toolbarSlot,
            Widgets.spacer(),
            search,
            commands.get("export").button("Export")),
        "toolbar");
  }

  /** A click on such a button leaves the keyboard with the canvas or the editor. */
  private static Button leavingFocus(Button button) {
    button.setFocusTraversable(false);
    return button;
  }
}
