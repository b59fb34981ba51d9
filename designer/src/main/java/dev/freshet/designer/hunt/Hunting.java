package dev.freshet.designer.hunt;

import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.follow.Following;
import dev.freshet.designer.scenario.Scenarios;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.simulation.SimulationController;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.ProgressButton;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.hunt.HuntFinding;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;

/** Adds hunts to a workbench, whose timeline shows their findings. */
public final class Hunting {
  private final Workbench workbench;
  private final TimelineModel timeline;
  private final Hunter hunter;
  private final Following following;
  private final Scenarios scenarios;

  /** What to do once the run of the finding that was opened is on show. */
  private Optional<Consumer<Recording>> awaited = Optional.empty();

  private Hunting(Workbench workbench, SimulationController simulations) {
    this.workbench = workbench;
    this.timeline = simulations.timeline();
    this.following = simulations.following();
    this.scenarios = simulations.scenarios();
    WindowServices services = workbench.services();
    this.hunter =
        new Hunter(workbench.document(), services.background(), services.notices(), scenarios);
  }

  public static void addTo(Workbench workbench, SimulationController simulations) {
    new Hunting(workbench, simulations).addControls(simulations);
  }

  private void addControls(SimulationController simulations) {
    Command hunt =
        new Command("hunt", "Hunt for faults", this::hunt)
            .key(KeyCode.F7)
            .enabledWhen(hunter.running().map(running -> !running));
    Command cancel =
        new Command("cancel-hunt", "Cancel the hunt", hunter::cancel)
            .key(KeyCode.F7, KeyCombination.SHIFT_DOWN)
            .enabledWhen(hunter.running());
    workbench
        .commands()
        .add(
            MenuName.RUN,
            hunt,
            cancel,
            new Command(
                    "hunt-storms",
                    "Also hunt with several faults at once",
                    () -> hunter.storms().set(!hunter.storms().get()))
                .checkedWhen(hunter.storms()));
    var button =
        new ProgressButton(
            hunt.button("Hunt for faults"),
            cancel.button("Cancel"),
            hunter.running(),
            hunter::progress);
    workbench.toolbarSlot().getChildren().add(Widgets.styled(button, "hunt"));
    var view =
        new HuntView(
            hunter,
            workbench.document(),
            hunt,
            finding -> open(finding, () -> {}),
            place -> simulations.reveal(place.toString()),
            (finding, row) -> open(finding, () -> following.follow(finding.table(), row)));
    workbench.dock().add("hunt", 45, hunter.latest().map(HuntView::title), view, view.tools());
    timeline.recording().subscribe((_, shown) -> shown.ifPresent(this::arrive));
  }

  private void hunt() {
    workbench.dock().show("hunt");
    hunter.hunt();
  }

  private void open(HuntFinding finding, Runnable then) {
    if (hunter.adopt(finding)) {
      awaited =
          Optional.of(shown -> {
            struck(shown, shown.run().setup().start() + finding.at().toMillis())
                .ifPresent(timeline::pick);
            then.run();
          });
      workbench.dock().show("timeline");
      timeline
          .recording()
          .getValue()
          .filter(shown ->
              shown.run().setup().scenario().equals(scenarios.name())
                  && !shown.isOlderThan(workbench.document().workspace().snapshot()))
          .ifPresentOrElse(
              this::arrive,
              () -> {
                workbench.commands().get("cancel-run").run();
                workbench.commands().get("simulate").run();
              });
    }
  }

  /** Waits until the timeline has taken the run in. */
  private void arrive(Recording shown) {
    awaited.ifPresent(action -> Platform.runLater(() -> action.accept(shown)));
    awaited = Optional.empty();
  }

  /** The attempt that was hit by the first fault at or after a time. */
  private static Optional<TaskRun> struck(Recording shown, long time) {
    return shown.timeline().faults().stream()
        .filter(fault -> fault.from() >= time && fault.from() == fault.to())
        .findFirst()
        .flatMap(fault ->
            shown.timeline().task(fault.subject()).stream()
                .flatMap(lane -> lane.attempts().stream())
                .filter(
                    attempt -> attempt.startedAt() != null && attempt.startedAt() <= fault.from())
                .reduce((_, later) -> later));
  }
}
