package dev.freshet.designer.widget;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** A field that narrows a list to what holds all of its words. Esc clears it. */
public final class FilterField extends TextField {
  private List<String> words = List.of();

  public FilterField(String id, String prompt) {
    setId(id);
    setPromptText(prompt);
    setAccessibleText(prompt);
    getStyleClass().add("filter");
    setMinWidth(80);
    // First in line, so that the list's own listener finds the new words.
    textProperty().subscribe(() -> words = wordsOf(getText()).toList());
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE && isActive()) {
            event.consume();
            clear();
          }
        });
  }

  /** In lower case. */
  public static Stream<String> wordsOf(String filter) {
    return Pattern.compile("\\s+")
        .splitAsStream(filter.toLowerCase(Locale.ROOT))
        .filter(word -> !word.isEmpty());
  }

  public boolean isActive() {
    return !words.isEmpty();
  }

  public boolean accepts(String... texts) {
    if (!isActive()) {
      return true;
    }
    String all = String.join(" ", texts).toLowerCase(Locale.ROOT);
    return words.stream().allMatch(all::contains);
  }

  /** For a list that is empty. It shows only while there is a filter, and offers to clear that. */
  public Node noMatch(String nothing) {
    var box =
        new VBox(
            Widgets.label(nothing + " matches.", "muted"),
            Widgets.link("clear-" + getId(), "Clear the filter", this::clear));
    box.getChildren().forEach(part -> part.visibleProperty().bind(textProperty().isNotEmpty()));
    return Widgets.styled(box, "no-match");
  }
}
