package dev.freshet.designer.timeline;

import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.Commands;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.timeline.lane.Lanes;
import dev.freshet.designer.timeline.lane.SpanLanes;
import dev.freshet.designer.timeline.model.Bar;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.store.RunEvent;
import dev.freshet.themes.Colours;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The Timeline tab: the lanes or the grid of the run on show, or an invitation to make one. */
public final class TimelineView extends BorderPane {
  /** How much of the view an attempt must fill for its statements to get lanes. */
  private static final int ATTEMPTS_IN_VIEW = 12;

  /** What the timeline asks of the rest of the window. */
  public interface Host {
    /** Reads an attempt's statements off the window's thread, and hands them over on it. */
    void readStatements(Recording run, TaskRun attempt, Consumer<List<StatementRun>> receiver);

    /** Shows a place that is written as file, line and column. */
    void reveal(String place);

    /** What can be done to a card at a moment of the run. */
    List<Command> commandsFor(String id, long time);

    /**
     * An action that adds stand-ins for everything that Freshet cannot simulate in the object with
     * this full name.
     */
    Optional<Command> offerStandIn(String object);

    /** Makes a scenario in which a task fails as it really did, and runs it. */
    void reproduce(Recording history, TaskRun failure);

    /** Gives the fault or the step behind an event of the run other times. */
    void retime(RunEvent event, long from, long to);
  }

  private final TimelineModel model;
  private final Lanes lanes = new Lanes();
  private final Plot plot;
  private final RunGrid grid;
  private final EventList events;
  private final Node emptyState;
  private final TextField filter = new TextField();
  private final BorderPane upper = new BorderPane();
  private final SplitPane body = new SplitPane(upper);
  private final BooleanProperty showsGrid = new SimpleBooleanProperty();
  private final BooleanProperty showsEvents = new SimpleBooleanProperty();
  private final BooleanProperty showsFilter = new SimpleBooleanProperty();

  public TimelineView(
      TimelineModel model, ObservableValue<Colours> colours, Host host, Node emptyState) {
    this.model = model;
    this.emptyState = emptyState;
    setId("timeline");
    setMinHeight(0);
    model.recording().subscribe(lanes::show);
    plot = new Plot(model, lanes, colours);
    grid = new RunGrid(model);
    events = new EventList(model);
    var pointer = new PlotPointer(plot, model, host);
    upper.setMinSize(0, 0);
    body.setMinSize(0, 0);
    body.setOrientation(Orientation.VERTICAL);
    setRight(new AttemptPanel(model, host));
    addFilter();
    Stream.<ObservableValue<?>>of(model.recording(), showsGrid, showsEvents, showsFilter)
        .forEach(source -> source.addListener((_, _, _) -> arrange()));
    arrange();
    model.statements().subscribe(this::showStatements);
    model.window().subscribe(this::showStatements);
    setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ESCAPE && !pointer.cancelDrag()) {
        model.measure(Optional.empty());
        model.unpick();
      }
    });
  }

  @Override
  public void requestFocus() {
    (showsGrid.get() ? grid : plot).requestFocus();
  }

  /** Adds the commands that choose what is shown, and gives buttons for the main ones. */
  public Node addCommands(Commands commands) {
    Command filtering =
        toggle("filter-lanes", "Filter the timeline's lanes", KeyCode.SLASH, showsFilter);
    Command gridding = toggle("show-grid", "Show tasks by runs as a grid", KeyCode.G, showsGrid);
    Command listing = toggle("show-events", "Show the list of events", KeyCode.E, showsEvents);
    commands.addSubmenu(
        MenuName.VIEW,
        "Timeline lanes",
        gridding,
        listing,
        filtering,
        command(
            "pin-lanes",
            "Pin or unpin the selected lanes",
            KeyCode.P,
            () -> lanes.of(model.selection().ids()).forEach(lanes::togglePin)),
        command(
            "fold-graphs", "Fold or unfold the graphs' lanes", KeyCode.C, lanes::toggleAllFolds));
    HBox row =
        Widgets.styled(
            Widgets.row(
                button(filtering, Feather.FILTER, showsFilter),
                button(gridding, Feather.GRID, showsGrid),
                button(listing, Feather.LIST, showsEvents)),
            "transport");
    row.visibleProperty().bind(model.recording().map(Optional::isPresent));
    return row;
  }

  private Command command(String id, String title, KeyCode key, Runnable action) {
    return new Command(id, title, action)
        .key(key)
        .within(this)
        .enabledWhen(model.recording().map(Optional::isPresent));
  }

  private Command toggle(String id, String title, KeyCode key, BooleanProperty on) {
    return command(
            id,
            title,
            key,
            () -> {
              on.set(!on.get());
              applyCss();
              (on == showsFilter && on.get() ? filter : this).requestFocus();
            })
        .checkedWhen(on);
  }

  private static Node button(Command command, Ikon icon, BooleanProperty on) {
    Button button = command.button(icon);
    on.subscribe(now -> Widgets.setState(button, "on", now));
    return button;
  }

  private void addFilter() {
    filter.setId("lane-filter");
    filter.setPromptText("Filter lanes");
    filter.setAccessibleText("Filter lanes");
    filter.textProperty().bindBidirectional(lanes.filter());
    filter.setOnAction(_ -> requestFocus());
    filter.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ESCAPE) {
        showsFilter.set(false);
        requestFocus();
      }
    });
    showsFilter.subscribe((_, on) -> {
      filter.clear();
      showsGrid.set(showsGrid.get() && !on);
    });
    showsGrid.subscribe((_, on) -> showsFilter.set(showsFilter.get() && !on));
    Node none =
        Widgets.row(
            Widgets.label("No lane has that in its name.", "muted", "small"),
            Widgets.styled(
                Widgets.link("clear-filter", "Clear the filter", filter::clear), "small"));
    none.visibleProperty().bind(lanes.rows().map(List::isEmpty));
    Node bar = Widgets.styled(Widgets.row(filter, none), "filter-bar");
    showsFilter.subscribe(on -> upper.setTop(on ? bar : null));
  }

  private void arrange() {
    setCenter(model.recording().getValue().isPresent() ? body : emptyState);
    upper.setCenter(showsGrid.get() ? grid : plot);
    if (!showsEvents.get()) {
      body.getItems().remove(events);
    } else if (!body.getItems().contains(events)) {
      body.getItems().add(events);
      body.setDividerPositions(0.58);
    }
  }

  private void showStatements() {
    Optional<TaskRun> close =
        model
            .picked()
            .getValue()
            .filter(attempt ->
                (Bar.ended(attempt) - Bar.began(attempt)) * ATTEMPTS_IN_VIEW
                    >= model.window().getValue().length());
    lanes.detail(
        close.map(attempt -> Subjects.task(attempt.task().fullName())),
        close
            .flatMap(_ -> model.recording().getValue())
            .map(run -> SpanLanes.ofStatements(run, model.statements().getValue()))
            .orElse(List.of()));
  }
}
