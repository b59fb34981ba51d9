package dev.freshet.designer.simulation;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.scenario.Scenarios;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Notices;
import dev.freshet.diagnostic.CancelledStatement;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Runs the chosen scenario off the window's thread, one run at a time. */
final class Simulator {
  /**
   * Why there is no new run.
   *
   * @param lenientWouldRun whether only one of Snowflake's deployment rules stands in the way
   */
  record Refusal(String message, Span place, boolean lenientWouldRun) {}

  private record Running(Simulation simulation, Background.Job job) {}

  private final Document document;
  private final Background background;
  private final Scenarios scenarios;
  private final Runs runs;
  private final Notices notices;
  private final ObjectProperty<Optional<Running>> running =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<Refusal>> refusal =
      new SimpleObjectProperty<>(Optional.empty());

  Simulator(
      Document document, Background background, Scenarios scenarios, Runs runs, Notices notices) {
    this.notices = notices;
    this.document = document;
    this.background = background;
    this.scenarios = scenarios;
    this.runs = runs;

    document.snapshot().subscribe(() -> refusal.set(Optional.empty()));
  }

  ObservableValue<Boolean> running() {
    return running.map(Optional::isPresent);
  }

  /** It lasts until the next edit or run. */
  ObservableValue<Optional<Refusal>> refusal() {
    return refusal;
  }

  /** From 0 to 1. */
  double progress() {
    return running.get().map(now -> now.simulation().progress()).orElse(0.0);
  }

  void simulate() {
    refusal.set(Optional.empty());
    Design design = document.current();
    refusal.set(attempt(() -> start(design, scenarios.file())));
  }

  private void start(Design design, ScenarioFile file) {
    var simulation = new Simulation(design, file);
    Background.Job job =
        background.run(
            "Simulating " + file.name(),
            () -> attempt(() -> run(simulation)),
            refused -> {
              refusal.set(refused);
              if (refused.isEmpty()) {
                if (document.current() == design) {
                  scenarios.keep(file);
                }
                runs.showLatest(_ -> {});
              }
            });
    running.set(Optional.of(new Running(simulation, job)));
    job.whenOver(() -> {
      simulation.cancel();
      running.set(Optional.empty());
    });
  }

  private void run(Simulation simulation) {
    try {
      simulation
          .runInto(runs.store())
          .pruningNote()
          .ifPresent(note -> Platform.runLater(() -> notices.tell(note)));
    } catch (CancelledStatement cancelled) {
      // A cancelled job's result is dropped, so this is reported directly.
      var where =
          new Refusal(
              "The run was cancelled while this statement was at work.", cancelled.span(), false);
      Platform.runLater(() -> refusal.set(Optional.of(where).filter(_ -> running.get().isEmpty())));
      throw cancelled;
    }
  }

  void cancel() {
    running.get().ifPresent(now -> now.job().cancel());
  }

  /** Turns on the workspace's {@code lenient} setting, and tries again. */
  void simulateLeniently() {
    Workspace workspace = document.workspace();
    String label = "allow what deployment rules refuse";
    if (document.edit(
        label,
        () ->
            workspace.perform(
                label,
                List.of(
                    YamlEdits.set(
                        YamlNode.parse(workspace.snapshot().source(Snapshot.SETTINGS)),
                        "lenient",
                        "true"))))) {
      simulate();
    }
  }

  static Optional<Refusal> attempt(Runnable work) {
    try {
      work.run();
      return Optional.empty();
    } catch (DeploymentException refused) {
      String whose =
          refused.kind() == SqlException.Kind.UNSUPPORTED
              ? "Nothing was run. "
              : "Snowflake would refuse this, so nothing was run. ";
      return Optional.of(
          new Refusal(
              whose + Labels.problem(refused.diagnostic()),
              refused.diagnostic().span(),
              refused.lenientWouldRun()));
    } catch (InputException invalid) {
      Diagnostic problem = invalid.diagnostic().orElseThrow(() -> invalid);
      String outcome =
          invalid.getCause() instanceof OutOfMemoryError
              ? "The run was given up. "
              : "Nothing was run. ";
      return Optional.of(new Refusal(outcome + Labels.problem(problem), problem.span(), false));
    }
  }
}
