package dev.freshet.designer.search;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Span;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** Lists the lines of every file that hold some text, as it is typed. */
final class FileSearch extends VBox {

  private static final int MOST_LINES = 500;
  private static final int LETTERS_BEFORE = 30;
  private static final int LETTERS_AFTER = 120;
  private static final double ROW_HEIGHT = 42;
  private static final int ROWS = 9;

  private final Design design;
  private final ListView<Span> list = new ListView<>();
  private final Label count = Widgets.label("", "caption");

  FileSearch(Design design, String first, Consumer<String> onQuery, Consumer<Span> onPick) {
    this.design = design;
    var query = new TextField(first);
    query.setId("search-query");
    query.setPromptText("Search in all files");
    query.setAccessibleText("Search in all files");
    query
        .textProperty()
        .subscribe(typed -> {
          onQuery.accept(typed);
          show(typed);
        });
    query.addEventFilter(KeyEvent.KEY_PRESSED, event -> steer(event, onPick));
    count.setId("search-count");
    list.setFixedCellSize(ROW_HEIGHT);
    list.setPrefHeight(ROWS * ROW_HEIGHT + 4);
    list.setFocusTraversable(false);
    list.setCellFactory(_ -> Widgets.cell(this::row, onPick));
    getChildren().addAll(query, count, list);
    getStyleClass().addAll("floating", "picker");
    setId("file-search");
    setMaxHeight(USE_PREF_SIZE);
  }

  private void show(String typed) {
    // The rest of the line is taken too, so that each line is listed once.
    Pattern text =
        Pattern.compile(
            "(" + Pattern.quote(typed) + ").*", Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    List<Span> found =
        design.snapshot().texts().keySet().stream()
            .filter(file -> !typed.isBlank() && !file.equals(Snapshot.LAYOUT))
            .map(design.snapshot()::source)
            .flatMap(source ->
                text.matcher(source.text())
                    .results()
                    .map(match -> source.span(match.start(1), match.end(1))))
            .toList();
    long files = found.stream().map(place -> place.source().name()).distinct().count();
    count.setText(
        typed.isBlank()
            ? "Type some text. Its case does not matter."
            : Widgets.count(found.size(), "line")
                + " in "
                + Widgets.count(files, "file")
                + (found.size() > MOST_LINES ? ". The first " + MOST_LINES + " are listed." : ""));
    list.getItems().setAll(found.subList(0, Math.min(MOST_LINES, found.size())));
    list.getSelectionModel().selectFirst();
    list.scrollTo(0);
  }

  private void steer(KeyEvent event, Consumer<Span> onPick) {
    int selected = list.getSelectionModel().getSelectedIndex();
    if (selected >= 0 && event.getCode() == KeyCode.ENTER) {
      event.consume();
      onPick.accept(list.getItems().get(selected));
    } else if (selected >= 0
        && (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN)) {
      event.consume();
      int next =
          Math.floorMod(
              selected + (event.getCode() == KeyCode.UP ? -1 : 1), list.getItems().size());
      list.getSelectionModel().select(next);
      list.scrollTo(Math.max(0, next - ROWS / 2));
    }
  }

  private Node row(Span place) {
    String line = place.source().line(place.line());
    int from = Math.clamp(place.column() - 1L - LETTERS_BEFORE, 0, line.length());
    String excerpt =
        (from > 0 ? "…" : "")
            + line.substring(from, Math.min(line.length(), from + LETTERS_AFTER)).strip();
    String object =
        design
            .objectAt(place.source().name(), place.start())
            .map(found -> Labels.name(found.id()) + " · ")
            .orElse("");
    return new VBox(
        Widgets.label(excerpt, "changed-line"),
        Widgets.label(object + Labels.place(place), "muted", "small"));
  }
}
