package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.Addable;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.CardColumn;
import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.canvas.model.Viewport;
import dev.freshet.designer.canvas.model.Wire;
import dev.freshet.designer.command.Choice;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.Picker;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.themes.Colours;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.HPos;
import javafx.geometry.Insets;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.Group;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Affine;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The canvas: the picture, the gestures on it, and its zoom controls and minimap. */
public final class CanvasView extends Region {
  private static final double CORNER_MARGIN = 12;

  private final CanvasModel model;
  private final CanvasEdits edits;
  private final Overlay overlay;
  private final DotGrid dots = new DotGrid();
  private final Drawing drawing;
  private final Feedback feedback = new Feedback();
  private final Affine transform = new Affine();
  private final Pane surface;
  private final Minimap minimap;
  private final Button zoomLevel;
  private final VBox controls;
  private final TrailBar trailBar;
  private final VBox emptyState = Widgets.styled(new VBox(), "empty-canvas");
  private final ContextMenu menu = new ContextMenu();
  private final List<Function<Optional<String>, List<Command>>> menuSections = new ArrayList<>();
  private final Rectangle clip = new Rectangle();
  private final ObservableValue<Colours> colours;
  private Runnable onOpen = () -> {};

  public CanvasView(
      CanvasModel model, CanvasEdits edits, Overlay overlay, ObservableValue<Colours> colours) {
    this.model = model;
    this.edits = edits;
    this.overlay = overlay;
    this.colours = colours;
    setId("canvas");
    getStyleClass().add("design-canvas");
    setAccessibleRole(AccessibleRole.LIST_VIEW);
    setAccessibleText("Canvas");
    setFocusTraversable(true);
    setClip(clip);

    drawing = new Drawing(model);
    var plane = new Group(drawing, feedback);
    plane.getTransforms().add(transform);
    plane.setManaged(false);
    surface = new Pane(dots, plane);
    surface.setOnContextMenuRequested(this::showMenuAtPointer);
    setOnContextMenuRequested(event -> {
      if (event.isKeyboardTrigger()) {
        showMenuAtSelection();
      } else {
        showMenu(event.getScreenX(), event.getScreenY());
      }
    });
    var pointer = new Pointer(this, surface, model, edits, feedback);
    model.diagram().subscribe(pointer::cancel);

    minimap = new Minimap(model, colours);
    zoomLevel =
        Widgets.button("zoom-level", "", () -> model.camera().look(now -> now.zoomed(1)), "flat");
    HBox zoom =
        new HBox(
            Widgets.iconButton("zoom-out", Feather.MINUS, "Zoom out", model.camera()::zoomOut),
            zoomLevel,
            Widgets.iconButton("zoom-in", Feather.PLUS, "Zoom in", model.camera()::zoomIn),
            Widgets.button("zoom-fit", "Fit", model.camera()::fit, "flat"));
    controls = Widgets.styled(new VBox(Widgets.styled(zoom, "zoom"), minimap), "canvas-controls");
    controls.setPickOnBounds(false);
    buildEmptyState();
    trailBar = new TrailBar(model);
    getChildren().addAll(surface, emptyState, controls, trailBar);

    model.onChange(this::redraw);
    colours.subscribe(_ -> redraw());
    model
        .selection()
        .changes()
        .subscribe(() -> notifyAccessibleAttributeChanged(AccessibleAttribute.FOCUS_ITEM));
  }

  /** Says what Enter or a double click on the selected card does. */
  public void setOnOpen(Runnable action) {
    onOpen = action;
  }

  /** Adds a section to the context menu, given the id of the one selected thing if there is one. */
  public void addMenuSection(Function<Optional<String>, List<Command>> section) {
    menuSections.add(section);
  }

  @Override
  public @Nullable Object queryAccessibleAttribute(
      AccessibleAttribute attribute, Object... parameters) {
    return attribute == AccessibleAttribute.FOCUS_ITEM
        ? model.selection().single().flatMap(drawing::cardNode).orElse(null)
        : super.queryAccessibleAttribute(attribute, parameters);
  }

  @Override
  protected void layoutChildren() {
    double width = getWidth();
    double height = getHeight();
    model.camera().resize(width, height);
    clip.setWidth(width);
    clip.setHeight(height);
    surface.resize(width, height);

    controls.autosize();
    controls.relocate(width - controls.getWidth() - CORNER_MARGIN, CORNER_MARGIN);
    trailBar.resizeRelocate(
        CORNER_MARGIN,
        CORNER_MARGIN,
        Math.min(trailBar.prefWidth(-1), controls.getLayoutX() - 1.5 * CORNER_MARGIN),
        trailBar.prefHeight(-1));
    layoutInArea(
        emptyState, 0, 0, width, height, 0, Insets.EMPTY, false, false, HPos.CENTER, VPos.CENTER);
  }

  private void redraw() {
    Viewport viewport = model.viewport();
    if (viewport.width() == 0) {
      return;
    }
    Point origin = viewport.toView(new Point(0, 0));
    transform.setToTransform(
        viewport.zoom(), 0, Math.rint(origin.x()), 0, viewport.zoom(), Math.rint(origin.y()));
    zoomLevel.setText(Math.round(viewport.zoom() * 100) + "%");
    emptyState.setVisible(model.navigation().whole().cards().isEmpty());
    dots.update(viewport, colours.getValue());
    if (!model.isArranging()) {
      drawing.update();
    }
    minimap.update();
  }

  private void buildEmptyState() {
    HBox starters = Widgets.row();
    starters.setAlignment(Pos.CENTER);
    for (Addable addable : model.addables().subList(0, 3)) {
      Button starter =
          Widgets.button(
              "start-with-" + addable.id(), addable.title(), () -> addInView(addable), "starter");
      starter.setGraphic(addable.icon().create());
      starters.getChildren().add(starter);
    }
    emptyState.setPickOnBounds(false);
    emptyState
        .getChildren()
        .addAll(
            Widgets.label("Start with the table that your data lands in", "title"),
            Widgets.label(
                "A stream tracks its changes, and a task acts on them. Or paste some DDL.",
                "muted"),
            starters);
  }

  void clicked(@Nullable Object subject, Point point, boolean twice) {
    if (subject instanceof CardView.Opener(String id)) {
      // The second click of two would fall on whatever the first has put there.
      if (!twice) {
        toggle(id);
      }
    } else if (subject instanceof Card card
        && edits.canDefine(card.id())
        && point.y() > model.picture().box(card.id()).centre().y()) {
      edits.define(card.id());
    } else if (twice && subject == null) {
      offerToAdd(point.plus(-Card.WIDTH / 2, -Card.HEIGHT / 2), null);
    } else if (twice && (subject instanceof Card || subject instanceof Frame)) {
      open();
    }
  }

  private void toggle(String id) {
    if (model.navigation().isGroup(id)) {
      toggleGroup(id);
    } else {
      model.selection().select(id);
      model.navigation().toggleColumns(id);
    }
  }

  void toggleGroup(String id) {
    model.selection().select(id);
    model.navigation().toggleGroup(id);
  }

  TrailBar trailBar() {
    return trailBar;
  }

  void open() {
    model
        .selection()
        .single()
        .ifPresent(id -> {
          if (edits.layout().isAnnotation(id)) {
            rename();
          } else if (model.navigation().isGroup(id)) {
            toggleGroup(id);
          } else {
            onOpen.run();
          }
        });
  }

  /** Asks what to add at a place, and connects it to the loose end of a wire if there is one. */
  void offerToAdd(Point corner, @Nullable Wire wire) {
    List<Choice> choices =
        edits.additions().addablesFor(wire).stream()
            .map(addable ->
                new Choice(
                    addable.title(),
                    "",
                    addable.icon(),
                    () -> edits.additions().add(addable, corner, wire)))
            .toList();
    Point inView = model.viewport().toView(corner);
    String prompt =
        wire == null
            ? "Add"
            : (wire.forwards() ? "Add after " : "Add before ")
                + model.picture().diagram().titleOf(wire.anchor());
    Picker.openAt(overlay, localToScene(inView.x(), inView.y()), prompt, choices);
  }

  void addInView(Addable addable) {
    edits.additions().add(addable, model.freeRoom().inView(), null);
    requestFocus();
  }

  void previewDrop(Addable addable, Point2D inScene) {
    feedback.clear();
    dropPoint(inScene)
        .ifPresent(point -> {
          model
              .picture()
              .afterLinkAt(point)
              .filter(_ -> edits.additions().addsATask(addable))
              .ifPresent(link -> feedback.line(model.picture().route(link), "splice"));
          feedback.box(new Box(0, 0, Card.WIDTH, Card.HEIGHT).at(cornerFor(point)), "drop-preview");
        });
  }

  void drop(Addable addable, Point2D inScene) {
    endDrop();
    dropPoint(inScene)
        .ifPresent(point -> {
          edits
              .additions()
              .drop(addable, cornerFor(point), model.picture().afterLinkAt(point).orElse(null));
          requestFocus();
        });
  }

  void endDrop() {
    feedback.clear();
  }

  private Optional<Point> dropPoint(Point2D inScene) {
    return Optional.of(sceneToLocal(inScene))
        .filter(getLayoutBounds()::contains)
        .map(local -> model.viewport().toPlane(new Point(local.getX(), local.getY())));
  }

  private static Point cornerFor(Point centre) {
    return centre.plus(-Card.WIDTH / 2, -Card.HEIGHT / 2).snapped();
  }

  /** Lets the user type over the name of the selected card or group. */
  void rename() {
    if (model.selection().single().flatMap(CardColumn::withId).isPresent()) {
      onOpen.run();
      return;
    }
    model
        .selection()
        .single()
        .ifPresent(id ->
            model
                .boxOf(id)
                .ifPresent(box -> {
                  model.reveal(id);
                  Point corner = model.viewport().toView(box.corner());
                  var field =
                      new RenameField(edits.nameOf(id), name -> edits.rename(id, name), this);
                  field.resizeRelocate(
                      corner.x() + 4,
                      corner.y() + 4,
                      Math.max(
                              Card.WIDTH,
                              Math.min(2 * Card.WIDTH, box.width()) * model.viewport().zoom())
                          - 8,
                      30);
                  field
                      .focusedProperty()
                      .subscribe((_, focused) -> {
                        if (!focused) {
                          Platform.runLater(() -> getChildren().remove(field));
                        }
                      });
                  getChildren().add(field);
                  field.requestFocus();
                  field.selectAll();
                }));
  }

  private void showMenuAtPointer(ContextMenuEvent event) {
    Optional<String> id =
        Pointer.subjectOf(event)
            .map(subject ->
                switch (subject) {
                  case Card card -> card.id();
                  case CardView.Port port -> port.card();
                  case Link link -> link.id();
                  case CardColumn column -> column.id();
                  case CardView.Opener opener -> opener.id();
                  case Frame frame -> frame.id();
                  default -> null;
                });
    if (id.filter(model.selection()::contains).isEmpty()) {
      model.selection().select(id.stream().toList());
    }
  }

  void showMenuAtSelection() {
    Optional<String> id = model.selection().single();
    id.ifPresent(model::reveal);
    Viewport viewport = model.viewport();
    Point inView = viewport.toView(id.flatMap(model::boxOf).orElse(viewport.visible()).centre());
    Point2D onScreen = localToScreen(inView.x(), inView.y());
    showMenu(onScreen.getX(), onScreen.getY());
  }

  private void showMenu(double screenX, double screenY) {
    menu.getItems().clear();
    if (model.selection().ids().isEmpty()) {
      Point2D inView = screenToLocal(screenX, screenY);
      Point corner = cornerFor(model.viewport().toPlane(new Point(inView.getX(), inView.getY())));
      menu.getItems()
          .add(new Command("add-here", "Add here…", () -> offerToAdd(corner, null)).menuItem());
    }
    for (Function<Optional<String>, List<Command>> section : menuSections) {
      List<MenuItem> items =
          section.apply(model.selection().single()).stream()
              .filter(Command::isEnabled)
              .map(Command::menuItem)
              .toList();
      if (!items.isEmpty() && !menu.getItems().isEmpty()) {
        menu.getItems().add(new SeparatorMenuItem());
      }
      menu.getItems().addAll(items);
    }
    menu.show(getScene().getWindow(), screenX, screenY);
  }
}
