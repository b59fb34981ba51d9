package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.CanvasLayer;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Navigation;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.widget.Widgets;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Says where in the design the canvas is, and leads back: to the groups, all cards or an earlier
 * lens.
 */
final class TrailBar extends HBox {

  /** Earlier crumbs give way once the names have this many letters together. */
  private static final int MOST_LETTERS = 36;

  private final Navigation navigation;
  private final MenuButton layers =
      Widgets.styled(new MenuButton("", new FontIcon(Feather.LAYERS)), "flat");
  private List<Object> shown = List.of();

  TrailBar(CanvasModel model) {
    navigation = model.navigation();
    setId("trail-bar");
    getStyleClass().addAll("zoom", "trail-bar");
    layers.setId("layers");
    layers.setAccessibleText("Layers");
    layers.setTooltip(new Tooltip("Layers"));
    layers.setMinWidth(USE_PREF_SIZE);
    model.diagram().subscribe(_ -> update());
  }

  void offerLayers(List<Command> toggles) {
    layers.getItems().setAll(toggles.stream().map(Command::menuItem).toList());
  }

  private void update() {
    List<String> crumbs =
        navigation.trail().stream().map(lens -> lens.title(navigation.whole())).toList();
    setVisible(navigation.needsBar());
    Widgets.setState(layers, "on", !Stream.of(CanvasLayer.values()).allMatch(navigation::shows));
    List<Object> state = List.of(crumbs, navigation.isGrouped(), navigation.canWiden());
    if (state.equals(shown)) {
      return;
    }
    shown = state;
    if (crumbs.isEmpty()) {
      getChildren()
          .setAll(
              start("show-groups", "Groups", true), start("show-all-cards", "All cards", false));
    } else {
      getChildren()
          .setAll(
              Widgets.iconButton("focus-back", Feather.ARROW_LEFT, "Back", navigation::back),
              Widgets.button(
                  "focus-none",
                  navigation.isGrouped() ? "Groups" : "All cards",
                  () -> navigation.returnTo(0),
                  "flat"));
      addCrumbs(crumbs);
    }
    if (navigation.canWiden()) {
      getChildren()
          .add(
              Widgets.iconButton(
                  "focus-further", Feather.PLUS, "One step further", navigation::widen));
    }
    getChildren().add(layers);
    // A click here leaves the keyboard with the canvas, which has keys for all of this.
    getChildren().forEach(control -> control.setFocusTraversable(false));
  }

  private Button start(String id, String title, boolean grouped) {
    Button button = Widgets.button(id, title, () -> navigation.showGroups(grouped), "flat");
    Widgets.setState(button, "on", navigation.isGrouped() == grouped);
    return button;
  }

  private void addCrumbs(List<String> crumbs) {
    int first = crumbs.size() - 1;
    while (first > 0
        && String.join("", crumbs.subList(first - 1, crumbs.size())).length() <= MOST_LETTERS) {
      first--;
    }
    for (int i = first; i < crumbs.size(); i++) {
      int length = i + 1;
      Button crumb =
          Widgets.button(
              "focus-crumb-" + length, crumbs.get(i), () -> navigation.returnTo(length), "flat");
      crumb.setMinWidth(0);
      getChildren().addAll(new FontIcon(Feather.CHEVRON_RIGHT), crumb);
    }
  }
}
