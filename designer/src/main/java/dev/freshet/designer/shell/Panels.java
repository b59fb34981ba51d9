package dev.freshet.designer.shell;

import static javafx.scene.input.KeyCombination.SHIFT_DOWN;
import static javafx.scene.input.KeyCombination.SHORTCUT_DOWN;

import dev.freshet.designer.canvas.CanvasView;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.Commands;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.inspector.Inspector;
import dev.freshet.designer.welcome.UserSettings;
import dev.freshet.designer.widget.Widgets;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** How the side bar, the canvas, the inspector and the dock share the window. */
final class Panels {
  private static final double SIDE_WIDTH = 208;
  private static final double SIDE_WIDTH_BY_THE_EDITOR = 340;
  private static final double CANVAS_SHARE = 0.67;
  private static final double UPPER_SHARE = 0.62;

  private final SideBar side;
  private final CanvasView canvas;
  private final Inspector inspector;
  private final Dock dock;
  private final SharedPanes down;
  private final BooleanProperty sideFolded;
  private final BooleanProperty fieldsFolded;
  private final BooleanProperty editorEnlarged;
  private final BooleanProperty dockEnlarged = new SimpleBooleanProperty();

  Panels(SideBar side, CanvasView canvas, Inspector inspector, UserSettings settings) {
    this.side = side;
    this.canvas = canvas;
    this.inspector = inspector;
    sideFolded = settings.panelFlag("fold-side-bar");
    fieldsFolded = settings.panelFlag("fold-fields");
    inspector.fieldsFolded().bindBidirectional(fieldsFolded);
    editorEnlarged = inspector.enlarged();
    Button enlarge =
        Widgets.iconButton(
            "enlarge-bottom",
            Feather.MAXIMIZE_2,
            "Enlarge or restore the bottom panel",
            () -> toggle(dockEnlarged));
    dock = new Dock(settings.panelFlag("fold-dock"), enlarge);

    canvas.setMinWidth(240);
    var across =
        new SharedPanes(
            Orientation.HORIZONTAL, canvas, inspector, settings.panelSize("canvas"), CANVAS_SHARE);
    var upper =
        new SharedPanes(
            Orientation.HORIZONTAL, side, across, settings.panelSize("side-bar"), SIDE_WIDTH);
    upper.setMinHeight(200);
    down =
        new SharedPanes(
            Orientation.VERTICAL, upper, dock, settings.panelSize("upper"), UPPER_SHARE);

    sideFolded.subscribe(folded -> upper.show(!folded, true));
    editorEnlarged.subscribe((_, enlarged) -> {
      dockEnlarged.set(dockEnlarged.get() && !enlarged);
      across.show(!enlarged, true);
      upper.placeBy(
          settings.panelSize(enlarged ? "side-bar-by-editor" : "side-bar"),
          enlarged ? SIDE_WIDTH_BY_THE_EDITOR : SIDE_WIDTH);
      dock.standAside(enlarged);
      inspector.requestFocus();
    });
    dockEnlarged.subscribe((_, enlarged) -> {
      if (enlarged) {
        editorEnlarged.set(false);
        dock.unfold();
      }
      down.show(!enlarged, true);
      enlarge.setGraphic(new FontIcon(enlarged ? Feather.MINIMIZE_2 : Feather.MAXIMIZE_2));
      if (enlarged) {
        dock.requestFocus();
      }
    });
    dock.shown().subscribe(tab -> dockEnlarged.set(dockEnlarged.get() && tab.isPresent()));
  }

  Node root() {
    return down;
  }

  Dock dock() {
    return dock;
  }

  void showCanvas() {
    if (editorEnlarged.get() || dockEnlarged.get()) {
      editorEnlarged.set(false);
      dockEnlarged.set(false);
      down.layout();
      canvas.requestFocus();
    }
  }

  void showInspector() {
    dockEnlarged.set(false);
  }

  void focusMain() {
    (dockEnlarged.get() ? dock : editorEnlarged.get() ? inspector : canvas).requestFocus();
  }

  void addTo(Commands commands) {
    commands.add(
        MenuName.VIEW,
        new Command("focus-outline", "Filter the outline", () -> goToSide(false))
            .key(KeyCode.DIGIT3, SHORTCUT_DOWN),
        new Command("focus-files", "Filter the files", () -> goToSide(true))
            .key(KeyCode.DIGIT4, SHORTCUT_DOWN));
    commands.addSubmenu(
        MenuName.VIEW,
        "Panels",
        switchFor("enlarge-editor", "Enlarge the editor", editorEnlarged)
            .key(KeyCode.E, SHORTCUT_DOWN, SHIFT_DOWN),
        switchFor("enlarge-dock", "Enlarge the timeline and the bottom panel", dockEnlarged)
            .key(KeyCode.J, SHORTCUT_DOWN, SHIFT_DOWN),
        new Command("toggle-dock", "Show or hide the bottom panel", dock::toggle)
            .key(KeyCode.J, SHORTCUT_DOWN),
        switchFor("toggle-side-bar", "Hide the side bar", sideFolded).key(KeyCode.B, SHORTCUT_DOWN),
        switchFor("toggle-fields", "Hide the inspector's fields", fieldsFolded));
  }

  private void goToSide(boolean toFiles) {
    dockEnlarged.set(false);
    sideFolded.set(false);
    side.goTo(toFiles);
  }

  private static Command switchFor(String id, String title, BooleanProperty flag) {
    return new Command(id, title, () -> toggle(flag)).checkedWhen(flag);
  }

  private static void toggle(BooleanProperty flag) {
    flag.set(!flag.get());
  }
}
