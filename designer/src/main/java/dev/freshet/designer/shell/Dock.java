package dev.freshet.designer.shell;

import dev.freshet.designer.widget.Widgets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The tabs along the bottom of the window. A click on the open tab folds the dock away. */
public final class Dock extends VBox {
  private record Page(String id, int order, ToggleButton tab, Node content, Node tools) {}

  private final List<Page> pages = new ArrayList<>();
  private final ToggleGroup group = new ToggleGroup();
  private final HBox tabs = new HBox();
  private final StackPane tools = new StackPane();
  private final StackPane body = new StackPane();
  private final ObjectProperty<Optional<String>> shown =
      new SimpleObjectProperty<>(Optional.empty());
  private Optional<String> lastShown = Optional.empty();
  private Optional<String> setAside = Optional.empty();

  private final BooleanProperty keptFolded;

  /** The property says whether the user has folded it. The tools stand at the end of its header. */
  Dock(BooleanProperty keptFolded, Node... ownTools) {
    this.keptFolded = keptFolded;
    setId("dock");
    HBox header = Widgets.styled(Widgets.row(tabs, Widgets.spacer(), tools), "dock-header");
    header.getChildren().addAll(ownTools);
    VBox.setVgrow(body, Priority.ALWAYS);
    body.setMinHeight(0);
    getChildren().addAll(header, body);
    group
        .selectedToggleProperty()
        .subscribe(tab -> present(pages.stream().filter(page -> page.tab() == tab).findFirst()));
  }

  /**
   * Adds a tab, whose button has the id {@code tab-<id>}.
   *
   * @param order tabs stand from the lowest to the highest; Problems is 30
   * @param pageTools shown at the right of the tabs while this one is open
   */
  public void add(
      String id, int order, ObservableValue<String> title, Node content, Node... pageTools) {
    var tab = Widgets.styled(new ToggleButton(), "dock-tab");
    tab.setId("tab-" + id);
    tab.textProperty().bind(title);
    tab.setToggleGroup(group);
    tab.setOnAction(_ -> keptFolded.set(!tab.isSelected()));
    tab.setMinWidth(USE_PREF_SIZE);
    tab.setAccessibleRole(AccessibleRole.TAB_ITEM);
    pages.add(new Page(id, order, tab, content, Widgets.row(pageTools)));
    pages.sort(Comparator.comparingInt(Page::order));
    tabs.getChildren().setAll(pages.stream().map(Page::tab).toList());
  }

  /** Opens a tab. */
  public void show(String id) {
    pages.stream()
        .filter(page -> page.id().equals(id))
        .forEach(page -> page.tab().setSelected(true));
  }

  /** The id of the open tab; empty while the dock is folded away. */
  public ObservableValue<Optional<String>> shown() {
    return shown;
  }

  public void fold() {
    group.selectToggle(null);
  }

  /** Gives the keyboard to the open tab. */
  @Override
  public void requestFocus() {
    if (!Widgets.holdsFocus(this) && group.getSelectedToggle() instanceof Node tab) {
      tab.requestFocus();
    }
  }

  void toggle() {
    if (shown.get().isPresent()) {
      fold();
    } else {
      unfold();
    }
    keptFolded.set(shown.get().isEmpty());
  }

  void unfold() {
    show(lastShown.orElse(pages.getFirst().id()));
  }

  /** Whether the user left it folded, so that it should not open by itself at the start. */
  public boolean isKeptFolded() {
    return keptFolded.get();
  }

  /** Folds the dock away for a while, or brings back the tab that was open then. */
  void standAside(boolean aside) {
    if (aside) {
      setAside = shown.get();
      fold();
    } else if (shown.get().isEmpty()) {
      setAside.ifPresent(this::show);
    }
  }

  private void present(Optional<Page> page) {
    if (Widgets.holdsFocus(body)) {
      // Left to itself, the focus would jump to the toolbar.
      page.map(Page::tab).ifPresent(Node::requestFocus);
    }
    body.getChildren().setAll(page.map(Page::content).stream().toList());
    tools.getChildren().setAll(page.map(Page::tools).stream().toList());
    setMaxHeight(page.isPresent() ? Double.MAX_VALUE : USE_PREF_SIZE);
    Optional<String> id = page.map(Page::id);
    lastShown = id.isPresent() ? id : lastShown;
    shown.set(id);
  }
}
