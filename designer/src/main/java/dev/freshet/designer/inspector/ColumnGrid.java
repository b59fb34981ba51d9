package dev.freshet.designer.inspector;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.analysis.NewErrors;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;

/** The columns of a table, a row of fields for each. */
final class ColumnGrid extends GridPane {
  private static final double LETTER_WIDTH = 7.5;
  private static final double LEAST_WIDTH = 60;
  private static final double WIDTH_OF_A_TYPE = 120;
  private static final int MOST_ERRORS = 8;

  private final Form form;
  private final Overlay overlay;
  private final List<Row> rows = new ArrayList<>();
  private final Hyperlink add;
  private List<TableColumn> columns = List.of();

  ColumnGrid(Form form, Overlay overlay) {
    this.overlay = overlay;
    this.form = form;
    getStyleClass().add("column-grid");
    var narrow =
        new ColumnConstraints(
            USE_PREF_SIZE,
            USE_COMPUTED_SIZE,
            USE_COMPUTED_SIZE,
            Priority.NEVER,
            HPos.CENTER,
            false);
    getColumnConstraints().addAll(stretching(), stretching(), narrow, narrow, narrow);
    addRow(
        0,
        Stream.of("Column", "Type", "Key", "Not null")
            .map(caption -> Widgets.label(caption, "caption"))
            .toArray(Node[]::new));
    add = Widgets.styled(Widgets.link("add-column", "Add a column", this::addColumn), "small");
    add(add, 0, 1);
    form.onRefresh(table -> show(DesignColumns.of(form.design(), table.id())));
  }

  private static ColumnConstraints stretching() {
    return new ColumnConstraints(
        LEAST_WIDTH, USE_COMPUTED_SIZE, Double.MAX_VALUE, Priority.ALWAYS, HPos.LEFT, true);
  }

  private void show(List<TableColumn> next) {
    columns = next;
    while (rows.size() > next.size()) {
      getChildren().removeAll(rows.removeLast().controls);
    }
    while (rows.size() < next.size()) {
      rows.add(new Row(rows.size()));
      List<Node> controls = rows.getLast().controls;
      controls.forEach(control -> add(control, controls.indexOf(control), rows.size()));
    }
    setRowIndex(add, rows.size() + 1);
    add.toFront();
    share(0, TableColumn::name);
    share(1, TableColumn::type);
    rows.forEach(Row::refresh);
  }

  /** Names and types share the width by how much of it each needs. */
  private void share(int column, Function<TableColumn, String> text) {
    int letters = columns.stream().map(text).mapToInt(String::length).max().orElse(0);
    getColumnConstraints().get(column).setPrefWidth(LETTER_WIDTH * (letters + 2));
    getColumnConstraints()
        .get(column)
        .setMinWidth(
            Math.clamp(
                LETTER_WIDTH * (letters + 3),
                LEAST_WIDTH,
                column == 0 ? LEAST_WIDTH : WIDTH_OF_A_TYPE));
  }

  private void addColumn() {
    int before = columns.size();
    Set<String> taken = columns.stream().map(TableColumn::name).collect(Collectors.toSet());
    String name =
        IntStream.iterate(before + 1, n -> n + 1)
            .mapToObj(n -> "COLUMN_" + n)
            .filter(free -> !taken.contains(free))
            .findFirst()
            .orElseThrow();
    form.perform(
        gestures -> gestures.addColumn(form.id(), name, "VARCHAR"),
        () -> {
          if (columns.size() > before) {
            rows.getLast().name.requestFocus();
            rows.getLast().name.selectAll();
          }
        });
  }

  private final class Row {
    private final int index;
    private final CommitField name =
        new CommitField(typed -> ColumnRenameSheet.rename(form, overlay, column().name(), typed));
    private final CommitField type =
        new CommitField(typed ->
            askIfItBreaks(
                "Change the type of ",
                (gestures, column) -> gestures.setColumnType(form.id(), column, typed)));
    private final CheckBox key = new CheckBox();
    private final CheckBox notNull = new CheckBox();
    private final List<Node> controls;

    Row(int index) {
      this.index = index;
      name.setId("column-name-" + index);
      type.setId("column-type-" + index);
      key.setId("column-key-" + index);
      notNull.setId("column-not-null-" + index);
      key.setOnAction(_ -> {
        List<String> ticked = keyAsTicked();
        form.perform(gestures -> gestures.setKey(form.id(), ticked));
      });
      notNull.setOnAction(_ -> {
        String column = column().name();
        boolean ticked = notNull.isSelected();
        form.perform(gestures -> gestures.setNotNull(form.id(), column, ticked));
      });
      Button remove =
          Widgets.iconButton(
              "column-remove-" + index,
              Feather.X,
              "Remove this column",
              () ->
                  askIfItBreaks(
                      "Remove ", (gestures, column) -> gestures.removeColumn(form.id(), column)));
      controls = List.of(name, type, key, notNull, remove);
    }

    private TableColumn column() {
      return columns.get(index);
    }

    private void askIfItBreaks(String verb, BiFunction<Gestures, String, GestureResult> ofColumn) {
      String column = column().name();
      Function<Gestures, GestureResult> change = gestures -> ofColumn.apply(gestures, column);
      form.<Map<ObjectId, SqlException>>workOut(
          design ->
              change.apply(new Gestures(design)) instanceof GestureResult.Allowed allowed
                  ? NewErrors.between(design.folded(), allowed.result())
                  : Map.of(),
          broken -> {
            if (broken.isEmpty()) {
              form.perform(change);
            } else {
              ask(verb + Scope.spell(column) + "?", broken, change);
            }
          });
    }

    private void ask(
        String question,
        Map<ObjectId, SqlException> broken,
        Function<Gestures, GestureResult> change) {
      form.refresh();
      String errors =
          broken.entrySet().stream()
              .limit(MOST_ERRORS)
              .map(error -> Labels.name(error.getKey()) + ": " + error.getValue().getMessage())
              .collect(Collectors.joining("\n"));
      overlay.ask(
          question,
          "This breaks " + Widgets.count(broken.size(), "object") + ".\n\n" + errors,
          new Overlay.Answer("answer-break", "Do it anyway", () -> form.perform(change)),
          new Overlay.Answer("answer-cancel", "Cancel", () -> {}));
    }

    private List<String> keyAsTicked() {
      return rows.stream()
          .filter(row -> row.key.isSelected())
          .map(row -> row.column().name())
          .toList();
    }

    void refresh() {
      String spelt = Scope.spell(column().name());
      name.show(spelt);
      type.show(column().type());
      key.setSelected(column().key());
      notNull.setSelected(column().notNull());
      name.setAccessibleText("Name of column " + (index + 1));
      type.setAccessibleText("Type of " + spelt);
      key.setAccessibleText(spelt + " is part of the key");
      notNull.setAccessibleText(spelt + " is never null");
    }
  }
}
