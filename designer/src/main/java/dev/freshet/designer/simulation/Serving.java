package dev.freshet.designer.simulation;

import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.scenario.Scenarios;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.server.Server;
import dev.freshet.server.ServerSettings;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Serves the design to Snowflake's drivers, and keeps the timeline at what they have done. */
final class Serving {
  private static final Duration BETWEEN_LOOKS = Duration.millis(400);

  /** A server, and the password that it wants. */
  record Open(Server server, String password) {}

  private final Workbench workbench;
  private final WindowServices services;
  private final Scenarios scenarios;
  private final Runs runs;
  private final TimelineModel timeline;
  private final ObjectProperty<Optional<Open>> open = new SimpleObjectProperty<>(Optional.empty());
  private final BooleanProperty changing = new SimpleBooleanProperty();
  private final PauseTransition pause = new PauseTransition(BETWEEN_LOOKS);
  private final ExecutorService worker =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("Serving").factory());

  /** The same password serves again, so that clients need not be set up anew. */
  private final String password =
      ServerSettings.chosenPassword().orElseGet(ServerSettings::newSecret);

  private @Nullable Recording latest;
  private boolean closed;

  private Serving(Workbench workbench, Scenarios scenarios, Runs runs, TimelineModel timeline) {
    this.workbench = workbench;
    this.services = workbench.services();
    this.scenarios = scenarios;
    this.runs = runs;
    this.timeline = timeline;
    pause.setOnFinished(_ -> open.get().ifPresent(this::look));
  }

  static void addTo(Workbench workbench, Scenarios scenarios, Runs runs, TimelineModel timeline) {
    var serving = new Serving(workbench, scenarios, runs, timeline);
    Runnable showSheet = () -> ServingSheet.show(serving, workbench.services());
    workbench
        .commands()
        .add(
            MenuName.RUN,
            new Command("serve", "Serve to clients…", showSheet),
            new Command("stop-serving", "Stop serving", serving::stop)
                .enabledWhen(serving.open.map(Optional::isPresent)));
    Hyperlink status = Widgets.link("serving-status", "", showSheet);
    status.setMinWidth(Region.USE_PREF_SIZE);
    serving.open.subscribe(now -> {
      Widgets.show(status, now.isPresent());
      now.ifPresent(server -> status.setText("Serving on port " + server.server().port()));
    });
    workbench.statusSlot().getChildren().add(status);
    workbench.onClose(serving::close);
  }

  ObservableValue<Optional<Open>> open() {
    return open;
  }

  /** Whether a server is starting or stopping. */
  ObservableValue<Boolean> changing() {
    return changing;
  }

  String scenario() {
    return scenarios.name();
  }

  /** Serves the design as it is now. If that cannot be, the consumer hears why. */
  void start(int port, double speed, Consumer<String> refusals) {
    changing.set(true);
    Design design = workbench.document().current();
    String scenario = scenarios.name();
    inBackground(() -> {
      try {
        var settings =
            new ServerSettings(
                port,
                password,
                speed,
                bug -> Platform.runLater(() -> services.notices().report(bug)));
        Server server =
            Server.of(
                settings, new Simulation(design, ScenarioFile.of(design, scenario)), runs.store());
        Platform.runLater(() -> started(new Open(server, password)));
        awaitEnd(server);
      } catch (DeploymentException refused) {
        Platform.runLater(() ->
            refusals.accept(
                "The design cannot be deployed. " + Labels.problem(refused.diagnostic())));
      } catch (InputException refused) {
        Platform.runLater(() ->
            refusals.accept(
                refused
                    .diagnostic()
                    .map(Labels::problem)
                    .orElse(String.valueOf(refused.getMessage()))));
      } finally {
        Platform.runLater(this::ended);
      }
    });
  }

  private void started(Open server) {
    changing.set(false);
    open.set(Optional.of(server));
    if (closed) {
      server.server().stop();
    } else {
      look(server);
    }
  }

  private void awaitEnd(Server server) {
    try {
      server.await().ifPresent(stored -> Platform.runLater(() -> showStored(stored)));
    } catch (RuntimeException failure) {
      Platform.runLater(() -> {
        if (isOnShow()) {
          timeline.clear();
        }
        services.notices().report(failure);
      });
    }
  }

  private void showStored(Simulation.Stored stored) {
    if (!closed) {
      services
          .notices()
          .tell(
              "What was served is stored as run "
                  + stored.run().number()
                  + "."
                  + stored.pruningNote().map(note -> " " + note).orElse(""));
      runs.showLatest(_ -> {});
    }
  }

  private void ended() {

    pause.stop();
    latest = null;
    open.set(Optional.empty());
    changing.set(false);
  }

  /** Reads the run again if time has moved, unless the user is looking at something else. */
  private void look(Open server) {
    Recording before = latest;
    if (before != null
        && (!isOnShow()
            || timeline.picked().getValue().isPresent()
            || timeline.range().getValue().isPresent())) {
      pause.playFromStart();
      return;
    }
    inBackground(() -> {
      Optional<Recording> next =
          server
              .server()
              .runSince(before == null ? Long.MIN_VALUE : before.run().result().end())
              .map(run -> Recording.read(runs.store(), run));
      Platform.runLater(() -> {
        if (!closed && open.get().equals(Optional.of(server))) {
          next.filter(_ -> before == null || isOnShow()).ifPresent(this::follow);
          pause.playFromStart();
        }
      });
    });
  }

  private boolean isOnShow() {
    return timeline.recording().getValue().filter(shown -> shown == latest).isPresent();
  }

  /** A playhead at the end stays at the end. One that the user has moved stays where it is. */
  private void follow(Recording next) {
    if (latest == null) {
      workbench.dock().show("timeline");
    } else if (timeline.playhead().getValue() < latest.timeline().end()) {
      timeline.keepPlace();
    }
    latest = next;
    timeline.show(next);
  }

  /** Puts the served run back on the timeline, with the playhead at its end. */
  void followAgain() {
    Optional.ofNullable(latest).ifPresent(timeline::show);
    workbench.dock().show("timeline");
  }

  void stop() {
    open.get()
        .ifPresent(server -> {
          changing.set(true);
          server.server().beginToStop();
        });
  }

  /** The run must be stored before the program ends, so this waits. */
  private void close() {
    closed = true;
    pause.stop();
    open.get().ifPresent(server -> server.server().stop());
    worker.shutdown();
  }

  /** This work is no job of the status bar, which would flicker with each look. */
  private void inBackground(Runnable work) {
    worker.execute(() -> {
      try {
        work.run();
      } catch (RuntimeException failure) {
        Platform.runLater(() -> services.notices().report(failure));
      }
    });
  }
}
