package dev.freshet.designer.editor;

import dev.freshet.designer.command.Command;
import dev.freshet.designer.widget.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;

/**
 * The tabs over the editor. A file that is only looked at shares one passing tab with the next such
 * file. It gets a tab that stays once it is opened by name, or edited.
 */
final class FileTabs extends TabPane {
  private static final String PASSING = "passing";

  private final Consumer<String> open;
  private boolean steering;
  private boolean showsFile;

  FileTabs(Consumer<String> open) {
    this.open = open;
    setId("file-tabs");
    setFocusTraversable(false);
    setMinHeight(USE_PREF_SIZE);
    setTabClosingPolicy(TabClosingPolicy.ALL_TABS);
    setTabDragPolicy(TabDragPolicy.REORDER);
    getTabs().subscribe(this::showIfSeveral);
    getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, tab) -> {
          if (!steering && tab != null) {
            // The pane is still in the middle of its own change.
            Platform.runLater(this::openSelected);
          }
        });
  }

  private void openSelected() {
    Optional.ofNullable(getSelectionModel().getSelectedItem())
        .map(FileTabs::fileOf)
        .ifPresent(open);
  }

  List<Command> commands() {
    return Stream.of(
            new Command("next-tab", "Next tab", () -> step(1))
                .key(KeyCode.PAGE_DOWN, KeyCombination.SHORTCUT_DOWN),
            new Command("previous-tab", "Previous tab", () -> step(-1))
                .key(KeyCode.PAGE_UP, KeyCombination.SHORTCUT_DOWN),
            new Command(
                    "close-tab",
                    "Close the tab",
                    () -> getTabs().remove(getSelectionModel().getSelectedItem()))
                .key(KeyCode.F4, KeyCombination.SHORTCUT_DOWN))
        .map(command -> command.enabledWhen(visibleProperty()))
        .toList();
  }

  private void step(int by) {
    getSelectionModel()
        .select(Math.floorMod(getSelectionModel().getSelectedIndex() + by, getTabs().size()));
  }

  /** Follows the editor, which shows a whole file or else a part of one. */
  void select(Optional<String> file) {
    showsFile = file.isPresent();
    steer(() ->
        file.ifPresent(shown -> {
          Tab tab = tabOf(shown);
          getSelectionModel().select(tab);
          getTabs().removeIf(other -> other != tab && other.getStyleClass().contains(PASSING));
        }));
    showIfSeveral();
  }

  void keep(String file) {
    steer(() -> tabOf(file).getStyleClass().remove(PASSING));
  }

  List<String> kept() {
    return getTabs().stream()
        .filter(tab -> !tab.getStyleClass().contains(PASSING))
        .map(FileTabs::fileOf)
        .toList();
  }

  /** Closes the tabs of files that are gone, and marks those of unsaved ones. */
  void update(Predicate<String> exists, List<String> unsaved) {
    steer(() ->
        List.copyOf(getTabs()).stream()
            .filter(tab -> !exists.test(fileOf(tab)))
            .forEach(getTabs()::remove));
    for (Tab tab : getTabs()) {
      String file = fileOf(tab);
      boolean isNamesake =
          getTabs().stream()
              .anyMatch(other -> other != tab && nameOf(fileOf(other)).equals(nameOf(file)));
      tab.setText((isNamesake ? file : nameOf(file)) + (unsaved.contains(file) ? " •" : ""));
    }
  }

  private Tab tabOf(String file) {
    return getTabs().stream()
        .filter(tab -> fileOf(tab).equals(file))
        .findFirst()
        .orElseGet(() -> {
          var tab = new Tab(nameOf(file));
          tab.setUserData(file);
          tab.setTooltip(new Tooltip(file));
          tab.getStyleClass().add(PASSING);
          getTabs().add(tab);
          return tab;
        });
  }

  private void showIfSeveral() {
    Widgets.show(this, showsFile && getTabs().size() > 1);
  }

  private void steer(Runnable change) {
    steering = true;
    change.run();
    steering = false;
  }

  private static String fileOf(Tab tab) {
    return (String) tab.getUserData();
  }

  private static String nameOf(String file) {
    return file.substring(file.lastIndexOf('/') + 1);
  }
}
