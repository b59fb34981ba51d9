package dev.freshet.designer.editor;

import dev.freshet.designer.widget.Widgets;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Finds plain text in an editor, whatever its case, and replaces it. */
final class FindBar extends VBox {
  private final SqlEditor editor;
  private final TextField query = field("find-query", "Find");
  private final TextField replacement = field("find-replacement", "Replace with");
  private final Label count = Widgets.label("", "muted", "small");
  private final HBox replaceRow;

  FindBar(SqlEditor editor) {
    this.editor = editor;
    getStyleClass().add("find-bar");
    count.setId("find-count");
    count.setMinWidth(USE_PREF_SIZE);
    replaceRow =
        Widgets.row(
            replacement,
            Widgets.button("replace-one", "Replace", this::replaceOne),
            Widgets.button("replace-all", "All", this::replaceAll));
    getChildren()
        .addAll(
            Widgets.row(
                query,
                count,
                Widgets.iconButton(
                    "find-previous", Feather.CHEVRON_UP, "Previous match", this::previous),
                Widgets.iconButton("find-next", Feather.CHEVRON_DOWN, "Next match", this::next),
                Widgets.iconButton("find-close", Feather.X, "Close", this::close)),
            replaceRow);
    query.textProperty().subscribe(() -> selectFrom(editor.selected().start()));
    query.setOnAction(_ -> next());
    replacement.setOnAction(_ -> replaceOne());
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER && event.isShiftDown()) {
            event.consume();
            previous();
          }
        });
    editor.addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE && isVisible()) {
            event.consume();
            close();
          }
        });
    Widgets.show(this, false);
  }

  void open(boolean replacing) {
    String selected = editor.selected().of(editor.text());
    Widgets.show(this, true);
    Widgets.show(replaceRow, replacing);
    if (!selected.isEmpty() && !selected.contains("\n")) {
      query.setText(selected);
    }
    query.requestFocus();
    query.selectAll();
    showCount();
    editor.restyle();
  }

  /** Those that lie wholly within a part of the text. */
  List<Range> matchesIn(Range part) {
    if (!isVisible() || query.getText().isEmpty()) {
      return List.of();
    }
    return Pattern.compile(
            query.getText(), Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
        .matcher(editor.text())
        .region(part.start(), part.end())
        .results()
        .map(match -> new Range(match.start(), match.end()))
        .toList();
  }

  void showCount() {
    List<Range> matches = matches();
    int current = matches.indexOf(editor.selected()) + 1;
    count.setText(
        query.getText().isEmpty()
            ? ""
            : current > 0 ? current + " of " + matches.size() : matches.size() + " found");
  }

  private List<Range> matches() {
    return matchesIn(new Range(0, editor.text().length()));
  }

  private void close() {
    Widgets.show(this, false);
    editor.requestFocus();
    editor.restyle();
  }

  private void next() {
    selectFrom(editor.selected().end());
  }

  private void previous() {
    selectFirst(matches().reversed(), match -> match.start() < editor.selected().start());
  }

  private void selectFrom(int offset) {
    selectFirst(matches(), match -> match.start() >= offset);
  }

  private void selectFirst(List<Range> matches, Predicate<Range> beforeWrapping) {
    Stream.concat(matches.stream().filter(beforeWrapping), matches.stream())
        .findFirst()
        .ifPresent(editor::select);
    showCount();
    editor.restyle();
  }

  private void replaceOne() {
    if (matches().contains(editor.selected())) {
      editor.type(new Replacement(editor.selected(), replacement.getText()));
    }
    next();
  }

  private void replaceAll() {
    var text = new StringBuilder(editor.text());
    matches()
        .reversed()
        .forEach(match -> text.replace(match.start(), match.end(), replacement.getText()));
    editor.type(Replacement.between(editor.text(), text.toString()));
    showCount();
  }

  private static TextField field(String id, String prompt) {
    var field = new TextField();
    field.setId(id);
    field.setPromptText(prompt);
    field.setAccessibleText(prompt);
    HBox.setHgrow(field, Priority.ALWAYS);
    return field;
  }
}
