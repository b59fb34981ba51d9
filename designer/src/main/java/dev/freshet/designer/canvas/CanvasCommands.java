package dev.freshet.designer.canvas;

import static java.util.Objects.requireNonNullElse;
import static javafx.scene.input.KeyCombination.SHIFT_ANY;
import static javafx.scene.input.KeyCombination.SHIFT_DOWN;
import static javafx.scene.input.KeyCombination.SHORTCUT_DOWN;

import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.Diagram;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.canvas.model.Wire;
import dev.freshet.designer.command.Choice;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.Commands;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.command.Picker;
import dev.freshet.designer.document.Selection;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.layout.Alignment;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Everything that can be done on the canvas, as commands: so the keyboard can do it all. */
public final class CanvasCommands {
  private final CanvasView view;
  private final CanvasModel model;
  private final CanvasEdits edits;
  private final Overlay overlay;
  private final Selection selection;

  public CanvasCommands(CanvasView view, CanvasModel model, CanvasEdits edits, Overlay overlay) {
    this.view = view;
    this.model = model;
    this.edits = edits;
    this.overlay = overlay;
    this.selection = model.selection();
  }

  /** Puts the commands in the menus, and the usual ones in the context menu. */
  public void addTo(Commands commands, Background background, ObservableValue<Boolean> motion) {
    addEditing(commands);
    addDrawing(commands, new Arranger(model, edits.layout(), background, motion));
    addViewing(commands);
    view.addEventHandler(KeyEvent.KEY_PRESSED, this::arrowPressed);
    for (List<String> section :
        List.of(
            List.of(
                "open-sql",
                "focus",
                "toggle-group",
                "toggle-columns",
                "trace-column",
                "rename",
                "define",
                "reconnect-end",
                "reconnect-start"),
            List.of(
                "add-after",
                "add-before",
                "connect",
                "connect-finalizer",
                "convert-graph",
                "group",
                "align-left",
                "align-top"),
            List.of("copy", "paste", "delete", "delete-rejoining"))) {
      view.addMenuSection(_ -> section.stream().map(commands::get).toList());
    }
  }

  private void addEditing(Commands commands) {
    ObservableValue<Boolean> anything = when(() -> !selection.ids().isEmpty());
    commands.add(
        MenuName.EDIT,
        local("cut", "Cut", this::cut).key(KeyCode.X, SHORTCUT_DOWN).enabledWhen(withCards(1)),
        local("copy", "Copy as DDL", this::copy)
            .key(KeyCode.C, SHORTCUT_DOWN)
            .enabledWhen(withCards(1)),
        local("paste", "Paste DDL", this::paste).key(KeyCode.V, SHORTCUT_DOWN),
        local("delete", "Delete", () -> edits.deleteSelection(false))
            .key(KeyCode.DELETE)
            .key(KeyCode.BACK_SPACE)
            .enabledWhen(anything),
        local(
                "delete-rejoining",
                "Delete and rejoin its neighbours",
                () -> edits.deleteSelection(true))
            .key(KeyCode.DELETE, SHORTCUT_DOWN)
            .key(KeyCode.BACK_SPACE, SHORTCUT_DOWN)
            .enabledWhen(withOne(edits::isTask)),
        local("rename", "Rename", view::rename)
            .key(KeyCode.F2)
            .enabledWhen(withOne(edits::canRename)));
    commands.add(
        MenuName.EDIT,
        local("select-all", "Select all", () -> selection.select(model.picture().boxes().keySet()))
            .key(KeyCode.A, SHORTCUT_DOWN),
        local("select-another", "Add to the selection…", this::selectAnother)
            .key(KeyCode.S)
            .enabledWhen(anything),
        local("select-none", "Select nothing", selection::clear)
            .key(KeyCode.ESCAPE)
            .enabledWhen(anything),
        local(
                "select-upstream",
                "Select upstream",
                () -> selection.select(diagram().upstream(model.selectedCards())))
            .key(KeyCode.LEFT, SHIFT_DOWN)
            .enabledWhen(withCards(1)),
        local(
                "select-downstream",
                "Select downstream",
                () -> selection.select(diagram().downstream(model.selectedCards())))
            .key(KeyCode.RIGHT, SHIFT_DOWN)
            .enabledWhen(withCards(1)));
  }

  private void addDrawing(Commands commands, Arranger arranger) {
    ObservableValue<Boolean> oneCard =
        withOne(id -> diagram().card(id).filter(Card::hasPorts).isPresent());
    ObservableValue<Boolean> oneLink =
        withOne(id -> diagram().link(id).filter(Link::isEditable).isPresent());
    commands.add(
        MenuName.CANVAS,
        local("add", "Add…", () -> view.offerToAdd(model.freeRoom().inView(), null)).key(KeyCode.N),
        local("add-after", "Add after…", () -> addBeside(true)).key(KeyCode.A).enabledWhen(oneCard),
        local("add-before", "Add before…", () -> addBeside(false))
            .key(KeyCode.B)
            .enabledWhen(oneCard),
        local("connect", "Connect to…", this::connect).key(KeyCode.C).enabledWhen(oneCard),
        local("reconnect-end", "Move the link's end to…", () -> reconnect(true))
            .key(KeyCode.C)
            .enabledWhen(oneLink),
        local("reconnect-start", "Move the link's start to…", () -> reconnect(false))
            .key(KeyCode.C, SHIFT_DOWN)
            .enabledWhen(oneLink),
        local("connect-finalizer", "Make it the finalizer of…", this::chooseRootToFinalize)
            .enabledWhen(withOne(edits::isTask)),
        local(
                "convert-graph",
                "Convert to a task graph object",
                () -> edits.convertToGraphObject(selected()))
            .enabledWhen(withOne(id -> edits.convertibleRoot(id).isPresent())),
        local("select-link", "Select one of its links…", this::selectLink)
            .key(KeyCode.L)
            .enabledWhen(oneCard),
        local("splice", "Splice it into a link…", this::splice)
            .key(KeyCode.I)
            .enabledWhen(withOne(edits::isTask)),
        local("define", "Define it", () -> selection.single().ifPresent(edits::define))
            .key(KeyCode.D)
            .enabledWhen(withOne(edits::canDefine)),
        local("context-menu", "Show its menu", view::showMenuAtSelection)
            .key(KeyCode.F10, SHIFT_DOWN)
            .key(KeyCode.CONTEXT_MENU),
        local("open-sql", "Edit", view::open)
            .key(KeyCode.ENTER)
            .enabledWhen(withOne(id -> model.boxOf(id).isPresent())));
    commands.add(
        MenuName.CANVAS,
        new Command("arrange", "Arrange", arranger::arrange)
            .key(KeyCode.L, SHORTCUT_DOWN, SHIFT_DOWN)
            .enabledWhen(when(() -> !diagram().cards().isEmpty())),
        local("group", "Group", edits.layout()::group)
            .key(KeyCode.G, SHORTCUT_DOWN)
            .enabledWhen(
                when(() ->
                    model.selectedCards().size() > 1 && model.navigation().showsSavedLayout())),
        align("align-left", "Align left edges", Alignment.LEFT, 2),
        align("align-top", "Align top edges", Alignment.TOP, 2),
        align("spread-across", "Space evenly across", Alignment.SPREAD_ACROSS, 3),
        align("spread-down", "Space evenly down", Alignment.SPREAD_DOWN, 3));
  }

  private void addViewing(Commands commands) {
    new NavigationCommands(view, model, overlay, edits::design).addTo(commands);
    commands.add(
        MenuName.VIEW,
        local("zoom-in", "Zoom in", model.camera()::zoomIn)
            .key(KeyCode.PLUS, SHIFT_ANY)
            .key(KeyCode.EQUALS, SHIFT_ANY)
            .key(KeyCode.ADD),
        local("zoom-out", "Zoom out", model.camera()::zoomOut)
            .key(KeyCode.MINUS)
            .key(KeyCode.SUBTRACT),
        local("zoom-actual", "Actual size", () -> model.camera().look(now -> now.zoomed(1)))
            .key(KeyCode.DIGIT0),
        local("zoom-fit", "Fit everything", model.camera()::fit).key(KeyCode.DIGIT1));
  }

  private void arrowPressed(KeyEvent event) {
    KeyCode key = event.getCode();
    if (!key.isArrowKey()
        || event.isShiftDown()
        || event.isAltDown()
        || event.getTarget() != view) {
      return;
    }
    event.consume();
    int dx = key == KeyCode.RIGHT ? 1 : key == KeyCode.LEFT ? -1 : 0;
    int dy = key == KeyCode.DOWN ? 1 : key == KeyCode.UP ? -1 : 0;
    if (event.isShortcutDown()) {
      edits.layout().nudge(dx, dy);
      return;
    }
    List<String> from = model.selectedCards();
    Optional<String> next =
        from.isEmpty()
            ? model.picture().boxes().keySet().stream().findFirst()
            : model.picture().neighbour(from.getLast(), dx, dy);
    next.ifPresent(id -> {
      selection.select(id);
      model.reveal(id);
    });
  }

  private void addBeside(boolean after) {
    var wire = new Wire(selected(), after, null);
    view.offerToAdd(model.freeRoom().beside(wire), wire);
  }

  private void connect() {
    var wire = new Wire(selected(), true, null);
    pickCard(
        "Connect " + diagram().titleOf(wire.anchor()) + " to",
        id -> !id.equals(wire.anchor()),
        id -> edits.links().connect(wire, id));
  }

  private void reconnect(boolean end) {
    Link link = diagram().link(selected()).orElseThrow();
    var wire = new Wire(end ? link.from() : link.to(), end, link);
    pickCard(
        end
            ? "Connect " + diagram().titleOf(link.from()) + " instead to"
            : "Connect " + diagram().titleOf(link.to()) + " instead from",
        id -> !id.equals(link.from()) && !id.equals(link.to()),
        id -> edits.links().connect(wire, id));
  }

  private void selectAnother() {
    pickCard("Add to the selection", id -> !selection.contains(id), selection::toggle);
  }

  private void chooseRootToFinalize() {
    String task = selected();
    pickCard(
        "Run " + diagram().titleOf(task) + " at the end of the graph of",
        id -> !id.equals(task) && edits.isTask(id),
        root -> edits.links().makeFinalizer(root, task));
  }

  private void pickCard(String prompt, Predicate<String> offered, Consumer<String> action) {
    Picker.open(
        overlay,
        prompt,
        model.navigation().whole().cards().stream()
            .filter(card -> card.hasPorts() && offered.test(card.id()))
            .map(card ->
                new Choice(card.title(), card.kind(), card.icon(), () -> action.accept(card.id())))
            .toList());
  }

  private void selectLink() {
    pickLink(
        "Select a link",
        Stream.concat(
            diagram().arriving(selected()).stream(), diagram().leaving(selected()).stream()),
        link -> selection.select(link.id()));
  }

  private void splice() {
    String task = selected();
    pickLink(
        "Splice " + diagram().titleOf(task) + " in where",
        diagram().links().stream().filter(link -> edits.links().canSplice(task, link)),
        link -> edits.links().splice(task, link, Map.of()));
  }

  private void pickLink(String prompt, Stream<Link> links, Consumer<Link> action) {
    Picker.open(
        overlay,
        prompt,
        links
            .map(link -> new Choice(diagram().describe(link), "", null, () -> action.accept(link)))
            .toList());
  }

  private void copy() {
    Optional.of(edits.selectionAsDdl())
        .filter(ddl -> !ddl.isBlank())
        .ifPresent(Widgets::copyToClipboard);
  }

  private void cut() {
    copy();
    edits.deleteSelection(false);
  }

  private void paste() {
    edits.additions().paste(requireNonNullElse(Clipboard.getSystemClipboard().getString(), ""));
  }

  private Command align(String id, String title, Alignment alignment, int leastCards) {
    return local(id, title, () -> edits.layout().align(alignment))
        .enabledWhen(withCards(leastCards));
  }

  private Command local(String id, String title, Runnable action) {
    return new Command(id, title, action).within(view);
  }

  private ObservableValue<Boolean> withCards(int least) {
    return when(() -> model.selectedCards().size() >= least);
  }

  private ObservableValue<Boolean> withOne(Predicate<String> test) {
    return when(() -> selection.single().filter(test).isPresent());
  }

  private ObservableValue<Boolean> when(Callable<Boolean> condition) {
    return Bindings.createBooleanBinding(condition, selection.changes(), model.diagram());
  }

  private String selected() {
    return selection.single().orElseThrow();
  }

  private Diagram diagram() {
    return model.picture().diagram();
  }
}
