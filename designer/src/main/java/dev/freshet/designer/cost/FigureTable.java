package dev.freshet.designer.cost;

import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import java.util.Comparator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import org.jspecify.annotations.Nullable;

/** A table of figures that are given as text, and sort by value. */
final class FigureTable<T> extends TableView<T> {
  FigureTable(String id, String whenEmpty) {
    setId(id);
    getStyleClass().addAll("grid", "ledger");
    setFixedCellSize(26);
    setMinSize(0, 0);
    setPlaceholder(Widgets.paragraph(whenEmpty, "muted"));
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
  }

  /** The last part of a full name, as the canvas has it. */
  static String shortName(String fullName) {
    try {
      return Labels.name(Parser.name(fullName).last());
    } catch (SqlException _) {
      return fullName;
    }
  }

  FigureTable<T> words(String heading, double width, Function<T, String> text) {
    TableColumn<T, T> column = add(heading, item -> tipped(text.apply(item)));
    column.setComparator(Comparator.comparing(text));
    column.setPrefWidth(width);
    return this;
  }

  FigureTable<T> figure(
      String heading, double width, ToDoubleFunction<T> value, Function<T, String> text) {
    TableColumn<T, T> column = add(heading, item -> Widgets.label(text.apply(item)));
    column.setComparator(Comparator.comparingDouble(value));
    column.getStyleClass().add("numbers");
    column.setMinWidth(width);
    column.setMaxWidth(width);
    return this;
  }

  FigureTable<T> controls(double width, Function<T, Node> control) {
    TableColumn<T, T> column = add("", control);
    column.setSortable(false);
    column.setMinWidth(width);
    column.setMaxWidth(width);
    return this;
  }

  private static Node tipped(String text) {
    Label label = Widgets.label(text);
    label.setTooltip(text.isEmpty() ? null : new Tooltip(text));
    return label;
  }

  private TableColumn<T, T> add(String heading, Function<T, Node> view) {
    var column = new TableColumn<T, T>(heading);
    column.setReorderable(false);
    column.setCellValueFactory(cell -> new SimpleObjectProperty<>(cell.getValue()));
    column.setCellFactory(_ ->
        new TableCell<>() {
          @Override
          protected void updateItem(@Nullable T item, boolean empty) {
            super.updateItem(item, empty);
            setGraphic(empty || item == null ? null : view.apply(item));
          }
        });
    getColumns().add(column);
    return column;
  }
}
