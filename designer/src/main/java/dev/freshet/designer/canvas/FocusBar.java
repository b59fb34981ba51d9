package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Focus;
import dev.freshet.designer.widget.Widgets;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Breadcrumbs for leaving a focus: the whole picture, then each card that has been focused on
 * since.
 */
final class FocusBar extends HBox {
  private static final int MOST_CRUMBS = 3;

  private final CanvasModel model;

  FocusBar(CanvasModel model) {
    this.model = model;
    setId("focus-bar");
    getStyleClass().addAll("zoom", "focus-bar");
    model.diagram().subscribe(this::update);
    update();
  }

  private void update() {
    List<Focus> trail = model.focusTrail();
    setVisible(!trail.isEmpty());
    getChildren().clear();
    if (trail.isEmpty()) {
      return;
    }
    getChildren()
        .addAll(
            Widgets.iconButton("focus-back", Feather.ARROW_LEFT, "Back", model::leaveFocus),
            Widgets.button("focus-none", "Everything", () -> model.returnToFocus(0), "flat"));
    for (int i = Math.max(0, trail.size() - MOST_CRUMBS); i < trail.size(); i++) {
      int length = i + 1;
      Button crumb =
          Widgets.button(
              "focus-crumb-" + length,
              model.titleOf(trail.get(i).id()),
              () -> model.returnToFocus(length),
              "flat");
      crumb.setMnemonicParsing(false);
      getChildren().addAll(new FontIcon(Feather.CHEVRON_RIGHT), crumb);
    }
    Button further =
        Widgets.iconButton("focus-further", Feather.PLUS, "One step further", model::widenFocus);
    further.setDisable(!model.canWidenFocus());
    getChildren().add(further);
  }
}
