package dev.freshet.designer.data;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.designer.command.Command;
import dev.freshet.designer.widget.Notices;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.query.run.Result;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shows rows under typed headings that sort them, and copies them as CSV. */
public final class GridView extends TableView<Grid.Row> {
  private static final int ROWS_MEASURED = 50;
  private static final int LONGEST_CELL = 300;
  private static final double CHARACTER_WIDTH = 7.4;

  private final Label empty = Widgets.paragraph("", "muted");
  private final boolean typed;
  private Grid grid = new Grid(List.of(), List.of(), ZoneOffset.UTC);

  /** Values of a row that a person has pointed at, by column. */
  public record Picked(List<String> columns, List<@Nullable String> values) {}

  /** {@code typed} says whether the headings show the columns' types. */
  public GridView(String id, boolean typed) {
    this.typed = typed;
    setId(id);
    setAccessibleText("Rows");
    getStyleClass().add("grid");
    setMinHeight(0);
    setFixedCellSize(24);
    setPlaceholder(empty);
    getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    var copyKeys = new KeyCodeCombination(KeyCode.C, KeyCombination.SHORTCUT_DOWN);
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (copyKeys.match(event)) {
            event.consume();
            Widgets.copyToClipboard(
                grid.toCsv(
                    getSelectionModel().isEmpty()
                        ? getItems()
                        : getSelectionModel().getSelectedItems()));
          }
        });
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.SPACE) {
            Optional.ofNullable(lookup(".table-row-cell:selected .expand-value"))
                .ifPresent(button -> ((Hyperlink) button).fire());
          }
        });
  }

  /** With the same columns as before, their widths and the order of the rows stay. */
  public void show(Grid next, String whenEmpty) {
    boolean sameShape = next.columns().equals(grid.columns());
    getSelectionModel().clearSelection();
    getItems().clear();
    grid = next;
    empty.setText(whenEmpty);
    if (!sameShape) {
      getSortOrder().clear();
      getColumns()
          .setAll(IntStream.range(0, next.columns().size()).mapToObj(this::column).toList());
    }
    getItems().setAll(next.rows());
    sort();
  }

  /** Shows words in place of rows. */
  public void say(String words) {
    show(new Grid(List.of(), List.of(), grid.zone()), words);
  }

  /** A new link that copies every row, in the order shown. */
  public Node copyLink(Notices notices) {
    Hyperlink link =
        Widgets.link(
            "copy-" + getId(),
            "Copy as CSV",
            () -> {
              Widgets.copyToClipboard(grid.toCsv(getItems()));
              notices.tell("Copied " + Widgets.count(getItems().size(), "row") + ".");
            });
    link.setMinWidth(USE_PREF_SIZE);
    link.visibleProperty().bind(Bindings.isNotEmpty(getItems()));
    return Widgets.styled(link, "small");
  }

  /**
   * Offers to follow a row by a double click or Enter, and one of its values by a right click.
   * Gives a link that follows the selected row, or else the first.
   */
  public Node following(Consumer<Picked> follower) {
    // Rows without types are evidence, whose first column only says where each was found.
    Runnable whole =
        () -> {
          if (!getItems().isEmpty()) {
            follower.accept(picked(typed ? 0 : 1, grid.columns().size()));
          }
        };
    addEventHandler(
        MouseEvent.MOUSE_CLICKED,
        event -> {
          if (event.getClickCount() == 2
              && cellOf(event.getPickResult().getIntersectedNode()).isPresent()) {
            whole.run();
          }
        });
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            whole.run();
          }
        });
    var menu = new ContextMenu();
    setOnContextMenuRequested(event ->
        cellOf(event.getPickResult().getIntersectedNode())
            .ifPresent(cell -> {
              menu.getItems()
                  .setAll(List.of(new Command("follow-row", "Follow this row", whole).menuItem()));
              if (typed || cell.column > 0) {
                Picked key = picked(cell.column, cell.column + 1);
                menu.getItems()
                    .add(
                        new Command(
                                "follow-key",
                                "Follow every row with this " + key.columns().getFirst(),
                                () -> follower.accept(key))
                            .menuItem());
              }
              menu.show(getScene().getWindow(), event.getScreenX(), event.getScreenY());
            }));
    Hyperlink link = Widgets.link("follow-" + getId(), "Follow the row", whole);
    link.setMinWidth(USE_PREF_SIZE);
    link.visibleProperty().bind(Bindings.isNotEmpty(getItems()));
    return Widgets.styled(link, "small");
  }

  private static Optional<Cell> cellOf(@Nullable Node target) {
    return Stream.iterate(target, Objects::nonNull, Node::getParent)
        .filter(Cell.class::isInstance)
        .map(Cell.class::cast)
        .filter(cell -> !cell.isEmpty())
        .findFirst();
  }

  private Picked picked(int from, int to) {
    Grid.Row row = getItems().get(Math.max(0, getSelectionModel().getSelectedIndex()));
    List<@Nullable String> values = new ArrayList<>();
    IntStream.range(from, to).forEach(column -> values.add(grid.text(row, column)));
    return new Picked(
        grid.columns().subList(from, to).stream().map(Result.Heading::name).toList(), values);
  }

  private TableColumn<Grid.Row, Grid.Row> column(int index) {
    Result.Heading heading = grid.columns().get(index);
    String type =
        !typed ? "" : heading.type().equals(SqlType.TEXT) ? "VARCHAR" : heading.type().toString();
    var column = new TableColumn<Grid.Row, Grid.Row>();
    column.setGraphic(
        Widgets.styled(
            Widgets.row(Widgets.label(heading.name(), "strong"), Widgets.label(type, "caption")),
            "column-title"));
    column.setCellValueFactory(cell -> new SimpleObjectProperty<>(cell.getValue()));
    column.setCellFactory(_ -> new Cell(index, heading.type().isNumeric()));
    column.setComparator(grid.order(index));
    column.setReorderable(false);
    if (heading.type().isNumeric()) {
      column.getStyleClass().add("numbers");
    }
    int widest =
        grid.rows().stream()
            .limit(ROWS_MEASURED)
            .mapToInt(row -> requireNonNullElse(grid.text(row, index), "").length())
            .max()
            .orElse(0);
    column.setPrefWidth(
        Math.clamp(
            Math.max(
                widest * CHARACTER_WIDTH + (heading.type().isSemiStructured() ? 50 : 24),
                heading.name().chars().mapToDouble(c -> Character.isUpperCase(c) ? 10 : 6.4).sum()
                    + type.length() * 6.8
                    + 44),
            80,
            520));
    return column;
  }

  private final class Cell extends TableCell<Grid.Row, Grid.Row> {
    private final int column;

    Cell(int column, boolean numeric) {
      this.column = column;
      Widgets.setState(this, "numeric", numeric);
    }

    @Override
    protected void updateItem(Grid.@Nullable Row row, boolean empty) {
      super.updateItem(row, empty);
      String text =
          empty || row == null || column >= grid.columns().size() ? "" : grid.text(row, column);
      Widgets.setState(this, "null", text == null);
      setText(
          text == null
              ? "NULL"
              : text.substring(0, Math.min(text.length(), LONGEST_CELL))
                  .replaceAll("\\R\\s*", " "));
      boolean nested =
          !empty && row != null && column < grid.columns().size() && isNested(row.values()[column]);
      setGraphic(nested && text != null ? expander(text) : null);
      setTooltip(
          text != null && (text.contains("\n") || text.length() * CHARACTER_WIDTH > getWidth())
              ? tipOf(text)
              : null);
    }

    private static boolean isNested(@Nullable Object value) {
      return value instanceof VariantObject || value instanceof VariantArray;
    }

    private Node expander(String json) {
      Hyperlink link = Widgets.link("expand-value", "", () -> ValuePopup.show(json, this));
      link.setGraphic(new FontIcon(Feather.CHEVRON_RIGHT));
      link.setAccessibleText("Expand the value");
      link.setFocusTraversable(false);
      return Widgets.styled(link, "expand-value");
    }

    private static Tooltip tipOf(String text) {
      var tip =
          new Tooltip(
              text.length() > 10 * LONGEST_CELL
                  ? text.substring(0, 10 * LONGEST_CELL) + "…"
                  : text);
      tip.setWrapText(true);
      tip.setMaxWidth(560);
      return tip;
    }
  }
}
