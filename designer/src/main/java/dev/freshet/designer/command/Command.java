package dev.freshet.designer.command;

import static java.util.Objects.requireNonNull;

import dev.freshet.designer.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Something that the user can do by name: from a menu, the command palette or its keys. */
public final class Command {
  private final String id;
  private Runnable action;
  private final List<KeyCombination> keys = new ArrayList<>();
  private ObservableValue<String> title;
  private ObservableValue<Boolean> enabled = new SimpleBooleanProperty(true);
  private @Nullable ObservableValue<Boolean> checked;
  private @Nullable Node scope;

  public Command(String id, String title, Runnable action) {
    this.id = id;
    this.title = new SimpleStringProperty(title);
    this.action = action;
  }

  /** Adds a way to run it by key. The first is the one shown. */
  public Command key(KeyCode code, KeyCombination.Modifier... modifiers) {
    keys.add(new KeyCodeCombination(code, modifiers));
    return this;
  }

  public Command enabledWhen(ObservableValue<Boolean> condition) {
    enabled = condition;
    return this;
  }

  /** Gives it a tick in menus while a condition holds. */
  public Command checkedWhen(ObservableValue<Boolean> condition) {
    // A binding observes weakly, so a preference does not hold on to the menus of closed
    // workspaces.
    checked = Bindings.createBooleanBinding(condition::getValue, condition);
    return this;
  }

  /** Gives it a title that changes, such as "Undo move orders". */
  public Command titled(ObservableValue<String> changing) {
    title = changing;
    return this;
  }

  /** Makes its keys work only while the focus is in a part of the window. */
  public Command within(Node part) {
    scope = part;
    return this;
  }

  /** Has it do something else first. */
  public void precedeWith(Runnable preparation) {
    Runnable own = action;
    action =
        () -> {
          preparation.run();
          own.run();
        };
  }

  public String id() {
    return id;
  }

  public String title() {
    return title.getValue();
  }

  public boolean isEnabled() {
    return enabled.getValue();
  }

  /** Its keys as this system writes them, or nothing. */
  public String keysText() {
    return keys.isEmpty() ? "" : keys.getFirst().getDisplayText();
  }

  /** Does it, if it is enabled. */
  public void run() {
    if (isEnabled()) {
      action.run();
    }
  }

  boolean matches(KeyEvent event) {
    return keys.stream().anyMatch(key -> key.match(event));
  }

  boolean reaches(KeyEvent event) {
    return scope == null
        || (Widgets.holdsFocus(scope) && !(event.getTarget() instanceof TextInputControl));
  }

  /** A new menu item that runs it. */
  public MenuItem menuItem() {
    MenuItem item = checked == null ? new MenuItem() : tickedItem(checked);
    item.setId("menu-" + id);
    item.setMnemonicParsing(false);
    item.textProperty().bind(title);
    item.disableProperty().bind(enabled.map(on -> !on));
    item.addEventHandler(ActionEvent.ACTION, _ -> run());
    keys.stream().findFirst().ifPresent(item::setAccelerator);
    return item;
  }

  private static MenuItem tickedItem(ObservableValue<Boolean> ticked) {
    var item = new CheckMenuItem();
    ticked.subscribe(item::setSelected);
    // A click flips the tick by itself, even when the command changes nothing.
    item.setOnAction(_ -> item.setSelected(ticked.getValue()));
    return item;
  }

  /** A new button that runs it. */
  public Button button(String label) {
    var button = new Button(label);
    var tooltip = new Tooltip();
    tooltip
        .textProperty()
        .bind(title.map(text -> keys.isEmpty() ? text : text + "   " + keysText()));
    button.setId(id);
    button.setTooltip(tooltip);
    button.accessibleTextProperty().bind(title);
    button.disableProperty().bind(enabled.map(on -> !on));
    button.setOnAction(_ -> run());
    button.setMinWidth(Region.USE_PREF_SIZE);
    return button;
  }

  /** A new icon button that looks pressed while the command has its tick. */
  public Button toggle(Ikon icon) {
    Button button = button(icon);
    button.getStyleClass().add("switch");
    requireNonNull(checked)
        .subscribe(on -> button.pseudoClassStateChanged(PseudoClass.getPseudoClass("on"), on));
    return button;
  }

  /** A new button that runs it and shows only an icon. */
  public Button button(Ikon icon) {
    Button button = button("");
    button.setGraphic(new FontIcon(icon));
    button.getStyleClass().addAll("flat", "button-icon");
    return button;
  }
}
