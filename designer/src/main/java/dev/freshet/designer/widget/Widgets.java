package dev.freshet.designer.widget;

import dev.freshet.diagnostic.Diagnostic;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListCell;
import javafx.scene.control.ToggleGroup;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Makes the plain controls that views are composed of. */
public final class Widgets {
  private Widgets() {}

  public static Label label(String text, String... styles) {
    return styled(new Label(text), styles);
  }

  /** A label that wraps and is never cut short. */
  public static Label paragraph(String text, String... styles) {
    Label label = label(text, styles);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  /** Gives a label its whole text as a tooltip, for as long as there is no room for all of it. */
  public static <T extends Labeled> T spellOutWhenCut(T label) {
    label
        .textTruncatedProperty()
        .subscribe((_, cut) -> label.setTooltip(cut ? tooltip(label.textProperty()) : null));
    return label;
  }

  private static Tooltip tooltip(ObservableValue<String> text) {
    Tooltip tooltip = wrappingTooltip();
    tooltip.textProperty().bind(text);
    return tooltip;
  }

  /** An empty tooltip for a text that may need several lines. */
  public static Tooltip wrappingTooltip() {
    var tooltip = new Tooltip();
    tooltip.setWrapText(true);
    tooltip.setMaxWidth(420);
    return tooltip;
  }

  /** The small capitals over a section. */
  public static Label heading(String text) {
    return label(text.toUpperCase(Locale.ROOT), "heading");
  }

  public static Button button(String id, String text, Runnable action, String... styles) {
    var button = new Button(text);
    button.setId(id);
    button.setMnemonicParsing(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return styled(button, styles);
  }

  /** A button that shows an icon, and its name only to the pointer and to screen readers. */
  public static Button iconButton(String id, Ikon icon, String name, Runnable action) {
    Button button = button(id, "", action, "flat", "button-icon");
    button.setGraphic(new FontIcon(icon));
    button.setTooltip(new Tooltip(name));
    button.setAccessibleText(name);
    return button;
  }

  public static Hyperlink link(String id, String text, Runnable action) {
    var link = new Hyperlink(text);
    link.setId(id);
    link.setOnAction(_ -> action.run());
    return link;
  }

  /** Nodes side by side, centred on one line. */
  public static HBox row(Node... children) {
    var row = new HBox(8, children);
    row.setAlignment(Pos.CENTER_LEFT);
    return row;
  }

  /** Takes up the slack in a row. */
  public static Region spacer() {
    var spacer = new Region();
    HBox.setHgrow(spacer, Priority.ALWAYS);
    return spacer;
  }

  public static <T extends Node> T styled(T node, String... styles) {
    node.getStyleClass().addAll(styles);
    return node;
  }

  /** Shows a node, or hides it and gives its room to others. */
  public static void show(Node node, boolean shown) {
    node.setVisible(shown);
    node.setManaged(shown);
  }

  /** Whether the keyboard is in a node. JavaFX's focusWithin can stay true after it has left. */
  public static boolean holdsFocus(Node node) {
    return node.getScene() != null
        && Stream.iterate(node.getScene().getFocusOwner(), Objects::nonNull, Node::getParent)
            .anyMatch(node::equals);
  }

  /** Turns on or off what style sheets see as {@code :state}. */
  public static void setState(Node node, String state, boolean on) {
    node.pseudoClassStateChanged(PseudoClass.getPseudoClass(state), on);
  }

  /** What style sheets call a constant: {@code NEAR_STALE} is {@code near-stale}. */
  public static String styleOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The mark of a problem, which differs by shape as well as colour. */
  public static Node severityIcon(Diagnostic.Severity severity) {
    Ikon icon =
        switch (severity) {
          case ERROR -> Feather.X_CIRCLE;
          case WARNING -> Feather.ALERT_TRIANGLE;
          case HINT -> Feather.INFO;
        };
    return styled(new FontIcon(icon), "severity", styleOf(severity));
  }

  /** A list cell that is never wider than its list, and acts on a click. */
  public static <T> ListCell<T> cell(Function<T, Node> view, Consumer<T> onClick) {
    ListCell<T> cell =
        new ListCell<>() {
          @Override
          protected void updateItem(@Nullable T item, boolean empty) {
            super.updateItem(item, empty);
            setGraphic(empty || item == null ? null : view.apply(item));
          }
        };
    cell.setPrefWidth(0);
    cell.setOnMouseClicked(_ -> {
      if (!cell.isEmpty()) {
        onClick.accept(cell.getItem());
      }
    });
    return cell;
  }

  /** Makes a click on the selected button of a group change nothing. */
  public static void keepOneSelected(ToggleGroup group) {
    group
        .selectedToggleProperty()
        .subscribe((before, now) -> {
          if (now == null) {
            group.selectToggle(before);
          }
        });
  }

  public static void copyToClipboard(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }

  /** A count with its noun, such as "1 task" or "1,200 rows". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
