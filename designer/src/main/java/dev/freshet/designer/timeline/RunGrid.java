package dev.freshet.designer.timeline;

import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.timeline.lane.AttemptStory;
import dev.freshet.designer.timeline.model.GraphTry;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.store.Timeline;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TablePosition;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * One graph's tasks by its runs, a page at a time. Arrow keys walk it, and each cell says what it
 * holds.
 */
final class RunGrid extends BorderPane {
  private static final int RUNS_ON_A_PAGE = 30;
  private static final double CELL = 24;

  private final TimelineModel model;
  private final TableView<Timeline.TaskLane> table = Widgets.styled(new TableView<>(), "run-grid");
  private final MenuButton chooser = Widgets.styled(new MenuButton(), "flat", "small");
  private final Label caption = Widgets.label("", "muted", "small");
  private final Button earlier =
      Widgets.iconButton("earlier-runs", Feather.CHEVRON_LEFT, "Earlier runs", () -> turn(-1));
  private final Button later =
      Widgets.iconButton("later-runs", Feather.CHEVRON_RIGHT, "Later runs", () -> turn(1));
  private List<List<Timeline.TaskLane>> graphs = List.of();
  private List<Timeline.TaskLane> graph = List.of();
  private List<GraphTry> tries = List.of();
  private int page = -1;
  private boolean leading;

  RunGrid(TimelineModel model) {
    this.model = model;
    setMinSize(0, 0);
    table.setId("run-grid");
    table.setMinHeight(0);
    table.setFixedCellSize(CELL);
    table.setAccessibleText("Tasks by graph runs");
    table.setPlaceholder(Widgets.label("The design has no task.", "muted"));
    table.getSelectionModel().setCellSelectionEnabled(true);
    table.getSelectionModel().getSelectedCells().subscribe(this::pickSelected);
    caption.setId("grid-caption");
    chooser.setMnemonicParsing(false);
    setCenter(table);
    setBottom(Widgets.styled(Widgets.row(chooser, earlier, later, caption), "grid-footer"));
    model
        .recording()
        .subscribe(shown -> {
          graphs = shown.map(Recording::graphs).orElse(List.of());
          graph = List.of();
          table.getItems().clear();
          chooser
              .getItems()
              .setAll(
                  graphs.stream()
                      .map(tasks ->
                          new Command(
                                  "grid-graph",
                                  titleOf(tasks),
                                  () ->
                                      model
                                          .selection()
                                          .select(Subjects.task(tasks.getFirst().name())))
                              .menuItem())
                      .toList());
          refresh();
        });
    Stream.<ObservableValue<?>>of(
            sceneProperty(), model.selection().changes(), model.picked(), model.playhead())
        .forEach(source -> source.addListener((_, _, _) -> refresh()));
  }

  @Override
  public void requestFocus() {
    table.requestFocus();
  }

  private static String titleOf(List<Timeline.TaskLane> tasks) {
    return Subjects.title(tasks.getFirst().name()) + (tasks.size() > 1 ? " graph" : "");
  }

  /** Shows the selected task's graph, at the page that holds the playhead. */
  private void refresh() {
    if (getScene() == null || leading || graphs.isEmpty()) {
      return;
    }
    List<Timeline.TaskLane> wanted =
        graphs.stream()
            .filter(tasks ->
                tasks.stream()
                    .anyMatch(task -> model.selection().contains(Subjects.task(task.name()))))
            .findFirst()
            .orElse(graph.isEmpty() ? graphs.getFirst() : graph);
    if (graph.isEmpty() || !wanted.getFirst().name().equals(graph.getFirst().name())) {
      graph = wanted;
      tries = GraphTry.of(graph);
      page = -1;
      chooser.setText(titleOf(graph));
      table.getSelectionModel().clearSelection();
      table.getItems().setAll(graph);
    }
    showPage(
        Math.max(
                0,
                Timeline.countUpTo(tries, GraphTry::scheduledAt, model.playhead().getValue()) - 1)
            / RUNS_ON_A_PAGE);
    model.picked().getValue().ifPresent(this::mark);
  }

  /** Selects the cell of an attempt that was picked elsewhere. */
  private void mark(TaskRun attempt) {
    int row =
        graph.stream().map(Timeline.TaskLane::name).toList().indexOf(attempt.task().fullName());
    for (int column = 1; row >= 0 && column < table.getColumns().size(); column++) {
      if (tries.get(page * RUNS_ON_A_PAGE + column - 1).attempts().contains(attempt)) {
        leading = true;
        table.getSelectionModel().clearAndSelect(row, table.getColumns().get(column));
        leading = false;
      }
    }
  }

  private void turn(int pages) {
    showPage(page + pages);
  }

  private void showPage(int wanted) {
    if (wanted == page) {
      return;
    }
    page = wanted;
    int from = page * RUNS_ON_A_PAGE;
    int to = Math.min(tries.size(), from + RUNS_ON_A_PAGE);
    var names = new TableColumn<Timeline.TaskLane, String>("Task");
    names.setCellValueFactory(
        cell -> new SimpleStringProperty(Subjects.title(cell.getValue().name())));
    names.getStyleClass().add("names");
    names.setPrefWidth(Plot.widthFor(graph.stream().map(task -> Subjects.title(task.name()))));
    table.getSelectionModel().clearSelection();
    table.getColumns().setAll(List.of(names));
    IntStream.range(from, to).forEach(index -> table.getColumns().add(columnOf(index)));
    table
        .getColumns()
        .forEach(column -> {
          column.setSortable(false);
          column.setReorderable(false);
        });
    earlier.setDisable(from == 0);
    later.setDisable(to == tries.size());
    RunClock clock = model.recording().getValue().orElseThrow().clock();
    caption.setText(
        tries.isEmpty()
            ? "It never ran."
            : String.format(
                Locale.ROOT,
                "Runs %,d to %,d of %,d, retries included · %s to %s",
                from + 1,
                to,
                tries.size(),
                clock.at(tries.get(from).scheduledAt()),
                clock.at(tries.get(to - 1).scheduledAt())));
  }

  private TableColumn<Timeline.TaskLane, Timeline.TaskLane> columnOf(int index) {
    var column =
        new TableColumn<Timeline.TaskLane, Timeline.TaskLane>(String.valueOf((index + 1) % 100));
    column.setCellValueFactory(cell -> new SimpleObjectProperty<>(cell.getValue()));
    GraphTry run = tries.get(index);
    column.setCellFactory(_ -> new Cell(run));
    column.setPrefWidth(CELL);
    column.setResizable(false);
    return column;
  }

  private void pickSelected() {
    for (TablePosition<?, ?> cell : List.copyOf(table.getSelectionModel().getSelectedCells())) {
      if (!leading && cell.getColumn() > 0 && cell.getRow() >= 0) {
        GraphTry run = tries.get(page * RUNS_ON_A_PAGE + cell.getColumn() - 1);
        leading = true;
        model.pick(run.ofTask(graph.get(cell.getRow()).name()).orElse(run.telling()));
        leading = false;
      }
    }
  }

  private final class Cell extends TableCell<Timeline.TaskLane, Timeline.TaskLane> {
    private final GraphTry run;

    Cell(GraphTry run) {
      this.run = run;
    }

    @Override
    protected void updateItem(Timeline.@Nullable TaskLane task, boolean empty) {
      super.updateItem(task, empty);
      Recording shown = model.recording().getValue().orElse(null);
      if (empty || task == null || shown == null) {
        setGraphic(null);
        setTooltip(null);
        return;
      }
      Optional<TaskRun> attempt = run.ofTask(task.name());
      TaskRun cause = run.telling();
      String words =
          attempt
              .map(ran -> new AttemptStory(shown, ran).line())
              .orElseGet(() ->
                  Subjects.title(task.name())
                      + " did not run"
                      + (cause.state() == RunState.SUCCEEDED
                          ? " in this try."
                          : ", since " + Labels.name(cause.task().name()) + " did not succeed."));
      setGraphic(
          Widgets.styled(
              new FontIcon(attempt.map(Cell::glyphOf).orElse(Feather.MINUS)),
              "run-mark",
              attempt
                  .map(ran ->
                      AttemptStory.isUnsupported(ran)
                          ? "unsupported"
                          : Widgets.styleOf(ran.state()))
                  .orElse("absent")));
      setAccessibleText(words);
      setTooltip(new Tooltip(words));
    }

    private static Ikon glyphOf(TaskRun attempt) {
      return switch (attempt.state()) {
        case SUCCEEDED -> Feather.CHECK;
        case FAILED, FAILED_AND_AUTO_SUSPENDED ->
            AttemptStory.isUnsupported(attempt) ? Feather.HELP_CIRCLE : Feather.X;
        case CANCELLED -> Feather.SLASH;
        case SKIPPED -> Feather.SKIP_FORWARD;
        case SCHEDULED, EXECUTING -> Feather.PLAY;
      };
    }
  }
}
