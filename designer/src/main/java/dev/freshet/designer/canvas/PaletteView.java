package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.Addable;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.widget.Widgets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What can be added: drag it onto the canvas, or click it or press Space to add it in view. */
public final class PaletteView extends VBox {
  /** A column has room for one word. */
  private static final Map<String, String> SHORT_TITLES =
      Map.of("Dynamic table", "Dynamic", "External table", "External", "File format", "Format");

  private final CanvasView canvas;
  private final Function<String, BooleanProperty> isFolded;

  /** The function says, by the id of its heading, whether a section is folded. */
  public PaletteView(
      CanvasModel model, CanvasView canvas, Function<String, BooleanProperty> isFolded) {
    this.isFolded = isFolded;
    this.canvas = canvas;
    getStyleClass().add("palette");
    model.addables().subscribe(() -> show(model.addables()));
    show(model.addables());
  }

  private void show(List<Addable> addables) {
    getChildren().clear();
    addables.stream()
        .collect(Collectors.groupingBy(Addable::section, LinkedHashMap::new, Collectors.toList()))
        .forEach((section, members) -> {
          Node body =
              section.equals(Addable.OBJECTS)
                  ? inTwoColumns(members)
                  : new VBox(
                      members.stream()
                          .map(addable -> Widgets.styled(item(addable), "wordy"))
                          .toArray(Node[]::new));
          getChildren().addAll(heading(section, body), body);
        });
  }

  /** A click on it folds its section away, which leaves more room for the outline. */
  private Button heading(String section, Node body) {
    String id = "fold-" + section.toLowerCase(Locale.ROOT).replace(' ', '-');
    BooleanProperty folded = isFolded.apply(id);
    folded.subscribe(now -> Widgets.show(body, !now));
    Button heading =
        Widgets.button(
            id,
            section.toUpperCase(Locale.ROOT),
            () -> folded.set(!folded.get()),
            "flat",
            "heading");
    body.visibleProperty()
        .subscribe(shown -> {
          heading.setGraphic(new FontIcon(shown ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT));
          heading.setAccessibleText(section + (shown ? ", fold" : ", unfold"));
        });
    return heading;
  }

  private GridPane inTwoColumns(List<Addable> members) {
    var grid = new GridPane();
    for (int i = 0; i < members.size(); i++) {
      Button item = item(members.get(i));
      item.setGraphic(members.get(i).icon().create());
      String title = members.get(i).title();
      if (SHORT_TITLES.containsKey(title)) {
        item.setText(SHORT_TITLES.get(title));
        item.setTooltip(new Tooltip(title));
      }
      GridPane.setHgrow(item, Priority.ALWAYS);
      grid.add(item, i % 2, i / 2);
    }
    return grid;
  }

  private Button item(Addable addable) {
    Button item =
        Widgets.button(
            "palette-" + addable.id(),
            addable.title(),
            () -> canvas.addInView(addable),
            "flat",
            "palette-item");

    item.setMaxWidth(Double.MAX_VALUE);
    item.setAccessibleText("Add " + addable.title());
    var dragging = new SimpleBooleanProperty();
    item.setOnMousePressed(_ -> dragging.set(true));
    item.setOnMouseDragged(event -> {
      if (dragging.get()) {
        canvas.previewDrop(addable, new Point2D(event.getSceneX(), event.getSceneY()));
      }
    });
    item.setOnMouseReleased(event -> {
      if (dragging.get()) {
        canvas.drop(addable, new Point2D(event.getSceneX(), event.getSceneY()));
      }
    });
    item.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ESCAPE) {
        dragging.set(false);
        canvas.endDrop();
      }
    });
    return item;
  }
}
