package dev.freshet.designer.shell;

import dev.freshet.designer.canvas.PaletteView;
import dev.freshet.designer.welcome.UserSettings;
import dev.freshet.designer.widget.FilterField;
import dev.freshet.designer.widget.Widgets;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The palette, and under it the outline or the files, with their filter. */
final class SideBar extends VBox {
  private static final double MOST_FOR_THE_PALETTE = 0.6;
  private static final double LEAST_FOR_THE_LIST = 170;

  private final FilterField filter = new FilterField("filter-side", "Filter");
  private final BooleanProperty showsFiles;

  SideBar(Workbench workbench) {
    UserSettings settings = workbench.services().settings();
    showsFiles = settings.panelFlag("show-files");
    getStyleClass().add("side-bar");
    setMinSize(160, 0);
    var palette =
        new ScrollPane(
            new PaletteView(workbench.canvasModel(), workbench.canvas(), settings::panelFlag));
    palette.setFitToWidth(true);
    palette.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    palette.maxHeightProperty().bind(heightProperty().multiply(MOST_FOR_THE_PALETTE));

    var actions = new FileActions(workbench);
    var outline =
        new OutlineView(
            workbench.document(), filter, workbench::pick, workbench.inspector()::requestFocus);
    var files = new FileTree(workbench, filter, actions);
    Button add =
        Widgets.iconButton(
            "add-file",
            Feather.FILE_PLUS,
            "New file",
            () -> actions.create(files.selectedFolder()));
    var tabs = new ToggleGroup();
    HBox header =
        new HBox(
            tab("show-outline", "Outline", false, tabs),
            tab("show-files", "Files", true, tabs),
            Widgets.spacer(),
            add);
    Widgets.keepOneSelected(tabs);
    var lists =
        Widgets.styled(
            new VBox(Widgets.styled(header, "side-header"), filter, outline, files),
            "outline-pane");
    lists.setMinHeight(LEAST_FOR_THE_LIST);
    Stream.of(outline, files, lists).forEach(part -> setVgrow(part, Priority.ALWAYS));
    getChildren().addAll(palette, lists);

    filter.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            event.consume();
            if (showsFiles.get()) {
              files.openFirst();
            } else {
              outline.pickFirst();
            }
          }
        });
    showsFiles.subscribe(shown -> {
      filter.clear();
      Widgets.show(outline, !shown);
      Widgets.show(files, shown);
      add.setVisible(shown);
    });
    // Only the canvas has a use for the palette.
    BooleanBinding listsOnly = showsFiles.or(workbench.inspector().enlarged());
    palette.visibleProperty().bind(listsOnly.not());
    palette.managedProperty().bind(palette.visibleProperty());
    palette.visibleProperty().subscribe(shown -> Widgets.setState(lists, "alone", !shown));
  }

  void goTo(boolean toFiles) {
    showsFiles.set(toFiles);
    filter.requestFocus();
    filter.selectAll();
  }

  private ToggleButton tab(String id, String title, boolean isFiles, ToggleGroup group) {
    var tab = Widgets.styled(new ToggleButton(title), "dock-tab");
    tab.setId(id);
    tab.setToggleGroup(group);
    tab.setMinWidth(USE_PREF_SIZE);
    tab.setOnAction(_ -> showsFiles.set(isFiles));
    showsFiles.subscribe(shown -> {
      if (shown == isFiles) {
        tab.setSelected(true);
      }
    });
    return tab;
  }
}
