package dev.freshet.designer.simulation;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.TaskRun;
import dev.freshet.design.Snapshot;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.data.ConsoleView;
import dev.freshet.designer.data.DataView;
import dev.freshet.designer.data.SavedQueries;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.follow.Following;
import dev.freshet.designer.scenario.Branching;
import dev.freshet.designer.scenario.ScenarioEditing;
import dev.freshet.designer.scenario.Scenarios;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.shell.Dock;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.timeline.TimelineView;
import dev.freshet.designer.timeline.Transport;
import dev.freshet.designer.timeline.model.Player;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.ProgressButton;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunSetup;
import dev.freshet.store.RunStore;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Adds everything to do with simulation to a workbench. Its views share one current run and one
 * playhead.
 */
public final class SimulationController implements TimelineView.Host {
  private static final Pattern PLACE = Pattern.compile("(.+):(\\d{1,9}):\\d+");

  private final Workbench workbench;
  private final WindowServices services;
  private final Document document;
  private final TimelineModel timeline;
  private final Scenarios scenarios;
  private final ScenarioEditing editing;
  private final Branching branching;
  private final Following following;
  private final Runs runs;
  private final Simulator simulator;
  private final LiveMode live;
  private final Command simulate;
  private final ShownMoment shownMoment;
  private final FaultTimes faultTimes;
  private final DataView data;
  private final ConsoleView console;

  private SimulationController(Workbench workbench) {
    this.workbench = workbench;
    services = workbench.services();
    document = workbench.document();
    timeline = new TimelineModel(document.selection());
    scenarios = new Scenarios(document, services.notices());
    branching = new Branching(scenarios, services.overlay(), this::runAgain);
    following = new Following(workbench, timeline);
    editing = new ScenarioEditing(workbench, scenarios, branching);
    runs = new Runs(RunStore.in(document.workspace().root()), services.background(), timeline);
    simulator = new Simulator(document, services.background(), scenarios, runs, services.notices());
    live = new LiveMode(workbench, scenarios, timeline);
    simulate =
        new Command("simulate", "Simulate", this::simulate)
            .key(KeyCode.F5)
            .enabledWhen(simulator.running().map(running -> !running));
    shownMoment = new ShownMoment(workbench, timeline, scenarios);
    faultTimes = new FaultTimes(timeline);
    data = new DataView(shownMoment.moment(), document, services, following::follow);
    console = new ConsoleView(shownMoment.moment(), services);
  }

  public static SimulationController addTo(Workbench workbench) {
    var simulations = new SimulationController(workbench);
    simulations.addControls();
    simulations.addTabs();
    Serving.addTo(workbench, simulations.scenarios, simulations.runs, simulations.timeline);
    simulations.shownMoment.followThePlayhead(simulations::showRows);
    simulations.runs.showLatest(latest -> {
      simulations.scenarios.choose(latest.setup().scenario());
      if (!workbench.dock().isKeptFolded()) {
        simulations.showResults();
      }
    });
    return simulations;
  }

  public Scenarios scenarios() {
    return scenarios;
  }

  public ConsoleView console() {
    return console;
  }

  public TimelineModel timeline() {
    return timeline;
  }

  /** Lists the runs again, and shows the newest on the timeline. */
  public void showNewest() {
    runs.showLatest(_ -> workbench.dock().show("timeline"));
  }

  @Override
  public void reproduce(Recording history, TaskRun failure) {
    realRunActions().reproduce(history, failure);
  }

  private RealRunActions realRunActions() {
    return new RealRunActions(document, services, scenarios, this::simulate);
  }

  public Following following() {
    return following;
  }

  private void addControls() {
    Command cancel =
        new Command("cancel-run", "Cancel the run", simulator::cancel)
            .key(KeyCode.F5, KeyCombination.SHIFT_DOWN)
            .enabledWhen(simulator.running());
    BooleanProperty isLive = services.settings().live();
    Command goLive =
        new Command("live", "Live: simulate after every edit", this::toggleLive)
            .key(KeyCode.F5, KeyCombination.SHORTCUT_DOWN)
            .checkedWhen(isLive);
    workbench.commands().add(MenuName.RUN, simulate, cancel, goLive);
    workbench.commands().add(MenuName.RUN, editing.commands());
    workbench.toolbarSlot().getChildren().addAll(editing.picker());
    Button start = Widgets.styled(simulate.button("Simulate"), "accent");
    start.setGraphic(new FontIcon(Feather.PLAY));
    workbench
        .toolbarSlot()
        .getChildren()
        .add(
            new ProgressButton(
                start, cancel.button("Cancel"), simulator.running(), simulator::progress));
    workbench.toolbarSlot().getChildren().add(goLive.toggle(Feather.ZAP));
    workbench
        .canvas()
        .addMenuSection(
            id -> id.map(card -> commandsFor(card, faultTimes.forCard(card))).orElse(List.of()));
    Setbacks.addTo(workbench, timeline);
    workbench.statusSlot().getChildren().add(new RunStatus(timeline, document));
  }

  private void addTabs() {
    var lanes =
        new TimelineView(
            timeline,
            services.colours(),
            this,
            invitation(
                "See every attempt, retry and stream offset here",
                "Simulate plays the scenario on a virtual clock, with no Snowflake account.",
                simulateNow("simulate-first")));
    lanes.setBottom(
        new RunBanner(
            workbench,
            timeline,
            simulator,
            live,
            this::reveal,
            this::offerStandIn,
            realRunActions()::calibrate));
    var player = new Player(timeline);
    var transport = new Transport(timeline, player, lanes);

    transport.addTo(workbench.commands());

    workbench.onClose(player::pause);
    workbench.onClose(console::reset);
    var queries = new SavedQueries(console.editor(), document.workspace(), services);
    console.offer(queries);
    workbench
        .commands()
        .addSubmenu(
            MenuName.RUN,
            "Console",
            Stream.concat(console.commands().stream(), Stream.of(queries.saveAsCommand()))
                .toList());
    workbench.onClose(queries::save);

    Dock dock = workbench.dock();
    Command branch =
        new Command("branch", "Branch here with a step or a fault", this::branch)
            .key(KeyCode.B)
            .within(lanes)
            .enabledWhen(
                timeline
                    .recording()
                    .map(shown -> shown.filter(run -> !run.run().isReal()).isPresent()));
    workbench.commands().add(MenuName.RUN, branch);
    dock.add(
        "timeline",
        10,
        new SimpleStringProperty("Timeline"),
        lanes,
        lanes.addCommands(workbench.commands()),
        transport.withZoom(branch.button(Feather.GIT_BRANCH)));
    following.addTab(this::reveal, transport.withSlider());
    dock.add("data", 20, new SimpleStringProperty("Data"), data, transport.withSlider());
    dock.add(
        "checks",
        40,
        timeline.recording().map(ChecksView::title),
        new ChecksView(
            timeline,
            services.notices(),
            this::reveal,
            row -> following.follow(null, row),
            invitation(
                "No check has been judged",
                "A scenario's checks say what must hold when a run ends, such as a target that"
                    + " mirrors its source.",
                Widgets.button("add-checks-first", "Edit the scenario", editing::open))));
    dock.add(
        "runs",
        50,
        new SimpleStringProperty("Runs"),
        new RunsView(
            runs,
            timeline,
            services.overlay(),
            invitation(
                "No run yet",
                "Each run is kept here, with the design as it was.",
                simulateNow("simulate-first-run"))));
    dock.add("console", 60, new SimpleStringProperty("Console"), console, transport.withSlider());
    dock.show("timeline");
    simulator.refusal().subscribe(refusal -> refusal.ifPresent(_ -> dock.show("timeline")));
  }

  private Button simulateNow(String id) {
    Button button = simulate.button("Simulate");
    button.setId(id);
    return button;
  }

  private static Node invitation(String title, String text, Button next) {
    return Widgets.styled(
        new VBox(Widgets.label(title, "strong"), Widgets.label(text, "muted"), next), "invitation");
  }

  private void simulate() {
    showResults();
    live.stop();
    services.notices().attempt(simulator::simulate);
  }

  private void toggleLive() {
    services.settings().live().set(!live.isOn());
    if (live.isOn() && workbench.dock().shown().getValue().isEmpty()) {
      showResults();
    }
  }

  /** Opens the timeline, unless another tab that tells of a run is open. */
  private void showResults() {
    if (workbench.dock().shown().getValue().filter(tab -> !tab.equals("problems")).isEmpty()) {
      workbench.dock().show("timeline");
    }
  }

  private void branch() {
    RunSetup shown = timeline.recording().getValue().orElseThrow().run().setup();
    scenarios.choose(shown.scenario());
    long time =
        timeline
            .picked()
            .getValue()
            .filter(attempt -> timeline.playhead().getValue().equals(attempt.completedAt()))
            .map(TaskRun::scheduledAt)
            .orElse(timeline.playhead().getValue());
    branching.branch(Duration.ofMillis(time - shown.start()).truncatedTo(ChronoUnit.SECONDS));
  }

  @Override
  public void retime(RunEvent event, long from, long to) {
    Recording shown = timeline.recording().getValue().orElseThrow();
    RunSetup setup = shown.run().setup();
    scenarios.choose(setup.scenario());
    branching.retime(
        ScenarioFile.of(shown.design(), setup.scenario()),
        requireNonNull(event.place()),
        Duration.ofMillis(event.from() - setup.start()),
        Duration.ofMillis(from - setup.start()),
        Optional.of(Duration.ofMillis(to - from))
            .filter(_ -> to - from != event.to() - event.from()));
  }

  @Override
  public Optional<Command> offerStandIn(String object) {
    return timeline
        .recording()
        .getValue()
        .filter(shown -> shown.run().setup().scenario().equals(scenarios.name()))
        .flatMap(_ -> editing.standInsNeededBy(object, this::runAgain));
  }

  private void runAgain() {
    timeline.keepPlace();
    simulator.cancel();
    simulate();
  }

  private void showRows(String id) {
    data.open(id);
    workbench.dock().show("data");
  }

  @Override
  public List<Command> commandsFor(String id, long time) {

    List<Command> offered = new ArrayList<>(editing.commandsFor(id, faultTimes.inScenario(time)));
    if (document
        .object(id)
        .filter(object -> object.id().family() == ObjectKind.TABLE)
        .isPresent()) {
      offered.add(new Command("show-rows", "Show its rows", () -> showRows(id)));
    }
    return offered;
  }

  @Override
  public void readStatements(
      Recording run, TaskRun attempt, Consumer<List<StatementRun>> receiver) {
    services
        .background()
        .run("Reading statements", () -> run.store().statements(run.run(), attempt), receiver);
  }

  @Override
  public void reveal(String place) {
    Matcher parts = PLACE.matcher(place);
    Snapshot now = document.current().snapshot();
    if (!parts.matches() || !now.texts().containsKey(parts.group(1))) {
      services.notices().refuse(place + " is not in any of the workspace's files.");
      return;
    }
    Source file = now.source(parts.group(1));
    int line = Math.clamp(Integer.parseInt(parts.group(2)), 1, file.lineOf(file.text().length()));
    int end = file.startOfLine(line) + file.line(line).stripTrailing().length();
    reveal(file.span(end - file.line(line).strip().length(), end));
  }

  /** Shows a place in the pipeline or in a scenario. */
  public void reveal(Span place) {
    if (!editing.reveal(place)) {
      workbench.reveal(place);
    }
  }
}
