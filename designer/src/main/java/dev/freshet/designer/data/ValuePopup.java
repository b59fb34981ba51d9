package dev.freshet.designer.data;

import dev.freshet.designer.widget.Widgets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.stage.Popup;

/** Shows a VARIANT, an OBJECT or an ARRAY in full, with a line for each of its parts. */
final class ValuePopup {
  private static final Pattern PART =
      Pattern.compile("(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"|\\{}|\\[]|.");
  private static final int MOST_LINES = 16;
  private static final int MOST_COLUMNS = 64;

  private ValuePopup() {}

  static void show(String json, Node beside) {
    var text = Widgets.styled(new TextArea(indented(json)), "expanded-value");
    text.setId("expanded-value");
    text.setAccessibleText("The value in full");
    text.setEditable(false);
    text.setPrefRowCount((int) Math.min(MOST_LINES, text.getText().lines().count() + 1));
    text.setPrefColumnCount(
        Math.clamp(
            text.getText().lines().mapToInt(String::length).max().orElse(0) + 2, 24, MOST_COLUMNS));
    var popup = new Popup();
    popup.setAutoHide(true);
    popup.getContent().add(text);
    Bounds at = beside.localToScreen(beside.getLayoutBounds());
    popup.show(beside.getScene().getWindow(), at.getMinX(), at.getMaxY());
  }

  /** Works on the text, since Snowflake prints values such as undefined that JSON lacks. */
  static String indented(String json) {
    var lines = new StringBuilder();
    int depth = 0;
    Matcher parts = PART.matcher(json);
    while (parts.find()) {
      String part = parts.group();
      lines.append(
          switch (part) {
            case "{", "[" -> part + "\n" + "  ".repeat(++depth);
            case "}", "]" -> "\n" + "  ".repeat(--depth) + part;
            case "," -> ",\n" + "  ".repeat(depth);
            case ":" -> ": ";
            default -> part;
          });
    }
    return lines.toString();
  }
}
