package dev.freshet.designer.simulation;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.scenario.Scenarios;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Background;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.RunStore;
import dev.freshet.store.ScratchRuns;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * Runs the chosen scenario again after each pause in editing. Its runs go to a scratch store, so
 * the list of runs never sees them.
 */
final class LiveMode {
  private static final Duration PAUSE = Duration.millis(400);

  private record Trial(Snapshot text, String scenario, Background.Job job) {}

  private final Document document;
  private final Background background;
  private final Scenarios scenarios;
  private final TimelineModel timeline;
  private final ObservableValue<Boolean> on;
  private final PauseTransition pause = new PauseTransition(PAUSE);
  private final ObjectProperty<Optional<Simulator.Refusal>> refusal =
      new SimpleObjectProperty<>(Optional.empty());
  private final ScratchRuns scratch;
  private @Nullable Trial latest;

  LiveMode(Workbench workbench, Scenarios scenarios, TimelineModel timeline) {
    this.document = workbench.document();
    this.background = workbench.services().background();
    this.scenarios = scenarios;
    this.timeline = timeline;
    this.on = workbench.services().settings().live();
    this.scratch = new ScratchRuns(document.workspace().root());
    pause.setOnFinished(_ -> workbench.services().notices().attempt(this::run));
    document.snapshot().subscribe(this::edited);
    scenarios.choice().subscribe(this::edited);
    Subscription toggle =
        on.subscribe(_ -> {
          stop();
          edited();
        });
    workbench.onClose(() -> {
      toggle.unsubscribe();
      stop();
      scratch.close();
    });
  }

  boolean isOn() {
    return on.getValue();
  }

  /** Why the text as it is now cannot run. */
  ObservableValue<Optional<Simulator.Refusal>> refusal() {
    return refusal;
  }

  /** Drops the run that is due or under way. */
  void stop() {
    pause.stop();
    refusal.set(Optional.empty());
    if (latest != null) {
      latest.job().cancel();
      latest = null;
    }
  }

  private void edited() {
    if (isOn() && !isTried()) {
      stop();
      pause.playFromStart();
    }
  }

  /** Moving a card, or editing another scenario, changes no run. */
  private boolean isTried() {
    return latest != null
        && latest.scenario().equals(scenarios.name())
        && !Recording.differs(latest.text(), document.workspace().snapshot(), latest.scenario());
  }

  private boolean isOnShow() {
    return timeline
        .recording()
        .getValue()
        .filter(shown -> shown.run().setup().scenario().equals(scenarios.name()))
        .filter(shown -> !shown.isOlderThan(document.workspace().snapshot()))
        .isPresent();
  }

  private void run() {
    if (!isOnShow()) {
      refusal.set(Simulator.attempt(() -> start(document.current(), scenarios.file())));
    }
  }

  private void start(Design design, ScenarioFile file) {
    var simulation = new Simulation(design, file);
    var recorded = new AtomicReference<@Nullable Recording>();
    Background.Job job =
        background.run(
            "Simulating " + file.name() + " live",
            () ->
                Simulator.attempt(() -> {
                  RunStore store = scratch.next();
                  recorded.set(Recording.read(store, simulation.runInto(store).run()));
                }),
            refused -> {
              refusal.set(refused);
              Optional.ofNullable(recorded.get()).ifPresent(this::show);
            });
    job.whenOver(simulation::cancel);
    latest = new Trial(design.snapshot(), file.name(), job);
  }

  private void show(Recording recording) {
    scratch.inUse(recording.store());
    timeline.keepPlace();
    timeline.show(recording);
  }
}
