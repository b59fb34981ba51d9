package dev.freshet.designer.shell;

import dev.freshet.design.Design;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.document.Selection;
import dev.freshet.designer.widget.FilterField;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.export.diagram.Captions;
import dev.freshet.themes.KindIcon;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Every object of the design by schema, those without a card included. */
final class OutlineView extends VBox {
  /** A line of the outline. A schema's line has no id. */
  private record Line(String id, String title, @Nullable KindIcon icon) {}

  private final TreeView<Line> tree = new TreeView<>(new TreeItem<>());
  private final Map<String, TreeItem<Line>> items = new HashMap<>();
  private final Selection selection;
  private final FilterField filter;
  private final Set<String> foldedPlaces = new HashSet<>();
  private Map<String, List<Line>> shown = Map.of();
  private boolean following;

  OutlineView(Document document, FilterField filter, Consumer<String> onPick, Runnable onOpen) {
    this.filter = filter;
    selection = document.selection();

    tree.setId("outline");
    tree.setAccessibleText("Outline");
    tree.setShowRoot(false);

    tree.setPrefHeight(0);
    tree.setCellFactory(_ -> new LineCell());
    tree.getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, item) -> {
          if (!following && isOnAnObject()) {
            onPick.accept(item.getValue().id());
          }
        });
    tree.setOnMouseClicked(event -> {
      // The line may have been selected already, with its card out of view.
      if (isOnAnObject()) {
        selection.single().ifPresent(onPick);
        if (event.getClickCount() == 2) {
          onOpen.run();
        }
      }
    });
    tree.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER && isOnAnObject()) {
        onOpen.run();
      }
    });
    VBox.setVgrow(tree, Priority.ALWAYS);
    Label empty = Widgets.paragraph("What you add is listed here.", "muted", "small");
    VBox.setMargin(empty, new Insets(0, 8, 0, 8));
    Node noMatch = filter.noMatch("No object");
    getChildren().addAll(empty, noMatch, tree);
    Runnable refresh =
        () -> {
          Design design = document.design().getValue();
          Widgets.show(empty, design.objects().isEmpty());
          show(design);
          Widgets.show(noMatch, shown.isEmpty() && !design.objects().isEmpty());
        };
    filter.textProperty().subscribe(refresh);
    document.design().subscribe(_ -> refresh.run());
    selection.changes().subscribe(this::follow);
  }

  /** Goes to the first object that is listed. */
  void pickFirst() {
    tree.getRoot().getChildren().stream()
        .flatMap(place -> place.getChildren().stream())
        .findFirst()
        .ifPresent(first -> {
          tree.getSelectionModel().select(first);
          tree.requestFocus();
        });
  }

  private boolean isOnAnObject() {
    TreeItem<Line> item = tree.getSelectionModel().getSelectedItem();
    return item != null && !item.getValue().id().isEmpty();
  }

  private void show(Design design) {
    Map<String, List<Line>> byPlace = new LinkedHashMap<>();
    var captions = new Captions(design);
    design.objects().stream()
        .filter(object -> filter.accepts(object.id().toString(), object.noun()))
        .sorted(Comparator.comparing(object -> !object.kind().livesInSchema()))
        .forEach(object ->
            byPlace
                .computeIfAbsent(captions.place(object.id()), _ -> new ArrayList<>())
                .add(
                    new Line(
                        object.id().key(), Labels.name(object.id()), Labels.icon(object.kind()))));
    if (byPlace.equals(shown)) {
      return;
    }
    shown = byPlace;
    items.clear();
    List<TreeItem<Line>> places = new ArrayList<>();
    byPlace.forEach((place, lines) -> {
      var heading = new TreeItem<>(new Line("", place, null));
      heading.setExpanded(filter.isActive() || !foldedPlaces.contains(place));
      heading
          .expandedProperty()
          .subscribe((_, open) -> {
            if (open) {
              foldedPlaces.remove(place);
            } else {
              foldedPlaces.add(place);
            }
          });
      lines.forEach(line ->
          heading.getChildren().add(items.computeIfAbsent(line.id(), _ -> new TreeItem<>(line))));
      places.add(heading);
    });
    following = true;
    tree.getRoot().getChildren().setAll(places);
    follow();
  }

  private void follow() {
    following = true;
    TreeItem<Line> item = selection.single().map(items::get).orElse(null);
    if (item == null) {
      tree.getSelectionModel().clearSelection();
    } else if (item != tree.getSelectionModel().getSelectedItem()) {
      tree.getSelectionModel().select(item);
      // The rows are counted afresh only when they are laid out.
      tree.layout();
      if (tree.lookup(".virtual-flow") instanceof VirtualFlow<?> rows && tree.getRow(item) >= 0) {
        rows.scrollTo(tree.getRow(item));
      }
    }
    following = false;
  }

  private static final class LineCell extends TreeCell<Line> {
    private static final double LEAST_HEIGHT = 26;
    private static final double PADDING = 6;
    private static final int LONG_NAME = 18;

    /** The skin sets this much aside for the arrow, but forgets it when it wraps the text. */
    private static final double ARROW_WIDTH = 20;

    LineCell() {
      setPrefWidth(0);
      setWrapText(true);
    }

    /**
     * JavaFX wraps only at white space, so a long name gets a hair's width after each underscore.
     */
    private static String breakable(String name) {
      return name.length() > LONG_NAME ? name.replace("_", "_\u200A") : name;
    }

    @Override
    protected double computePrefHeight(double width) {
      double room = (width < 0 ? getTreeView().getWidth() : width) - ARROW_WIDTH;
      double text = super.computePrefHeight(room);
      return text > LEAST_HEIGHT ? text + PADDING : LEAST_HEIGHT;
    }

    @Override
    protected void updateItem(@Nullable Line line, boolean empty) {
      super.updateItem(line, empty);
      setText(line == null ? null : breakable(line.title()));
      setAccessibleText(line == null ? null : line.title());
      setGraphic(line == null || line.icon() == null ? null : line.icon().create());
      Widgets.setState(this, "long", line != null && line.title().length() > LONG_NAME);
      Widgets.setState(this, "place", line != null && line.id().isEmpty());
    }
  }
}
