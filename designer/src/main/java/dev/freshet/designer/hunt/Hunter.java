package dev.freshet.designer.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.scenario.Scenarios;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Notices;
import dev.freshet.hunt.Cure;
import dev.freshet.hunt.Hunt;
import dev.freshet.hunt.HuntFinding;
import dev.freshet.hunt.HuntReport;
import dev.freshet.scenario.ScenarioFile;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Runs one hunt at a time off the window's thread, and acts on what it finds. */
final class Hunter {

  /** A hunt's report, with the design and the scenario that it is about. */
  record Hunted(HuntReport report, Design design, ScenarioFile scenario) {}

  private static final int STORMS = 100;

  private record Running(Hunt hunt, Background.Job job) {}

  private final Document document;
  private final Background background;
  private final Notices notices;
  private final Scenarios scenarios;
  private final ObjectProperty<Optional<Running>> running =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<Hunted>> latest =
      new SimpleObjectProperty<>(Optional.empty());

  private final IntegerProperty found = new SimpleIntegerProperty();
  private final BooleanProperty storms = new SimpleBooleanProperty();

  /** For each finding that was opened, the scenario in which it was found. */
  private final Map<String, String> origins = new HashMap<>();

  /** The hunt that was started last, even if it is over. */
  private @Nullable Hunt newest;

  Hunter(Document document, Background background, Notices notices, Scenarios scenarios) {
    this.document = document;
    this.background = background;
    this.notices = notices;
    this.scenarios = scenarios;
  }

  ObservableValue<Boolean> running() {
    return running.map(Optional::isPresent);
  }

  ObservableValue<Optional<Hunted>> latest() {
    return latest;
  }

  /** How many findings the hunt that is under way has so far. */
  ObservableValue<Number> found() {
    return found;
  }

  /** Whether a hunt also tries several faults at once. */
  BooleanProperty storms() {
    return storms;
  }

  double progress() {
    return running.get().map(now -> now.hunt().progress()).orElse(0.0);
  }

  /**
   * A finding's own scenario is too small to prove a fix, so the hunt goes back to the scenario in
   * which it was found.
   */
  void hunt() {
    scenarios.choose(origins.getOrDefault(scenarios.name(), scenarios.name()));
    notices.attempt(() -> start(document.current(), scenarios.file()));
  }

  /** What it has found so far is shown, once its trials have stopped. */
  void cancel() {
    running.get().ifPresent(now -> now.job().cancel());
  }

  /** Adds a finding's scenario to the workspace and chooses it. Returns whether that worked. */
  boolean adopt(HuntFinding finding) {
    Snapshot now = document.workspace().snapshot();
    String name =
        finding.nameAmong(taken -> Optional.ofNullable(now.texts().get(now.scenarioFile(taken))));
    ScenarioFile origin = latest.get().orElseThrow().scenario();
    String label = "add the scenario " + name;
    boolean added =
        document.edit(
            label,
            () -> {
              scenarios.keep(origin);
              document
                  .workspace()
                  .replace(label, now.scenarioFile(name), finding.scenario().text());
            });
    if (added) {
      origins.put(name, origin.name());
      scenarios.choose(name);
    }
    return added;
  }

  /** Lists a table under {@code ignore} in the scenario that was hunted in, and hunts again. */
  void ignore(ObjectId table) {
    scenarios.choose(latest.get().orElseThrow().scenario().name());
    String name = document.current().settings().scope().nameOf(table);
    if (scenarios.change("ignore " + name + " in hunts", file -> file.ignoring(name))) {
      cancel();
      hunt();
    }
  }

  /** Makes a cure's edits, as one step that can be undone, and hunts again. */
  void apply(Cure cure) {
    if (!latest
        .get()
        .orElseThrow()
        .design()
        .snapshot()
        .hasPipelineOf(document.workspace().snapshot())) {
      notices.refuse("The design has changed since this hunt. Hunt again for a cure that fits it.");
      return;
    }
    String label = "apply a hunt's cure";
    if (document.edit(label, () -> document.workspace().perform(label, cure.edits()))) {
      scenarios.choose(latest.get().orElseThrow().scenario().name());
      cancel();
      notices.attempt(() -> start(document.workspace().design(), scenarios.file()));
    }
  }

  private void start(Design design, ScenarioFile file) {
    var hunt =
        new Hunt(design, file, Hunt.defaultBudget(design), false)
            .withStorms(storms.get() ? STORMS : 0)
            .editingProjectBy(wanted -> document.project().carried(design, wanted));
    hunt.reportingTo(
        _ -> Platform.runLater(() -> ifNewest(hunt, () -> found.set(found.get() + 1))));
    newest = hunt;
    found.set(0);
    Background.Job job =
        background.run(
            "Hunting in " + file.name(),
            () -> {
              Runnable outcome = outcomeOf(hunt, design, file);
              // The result of a job that was cancelled is dropped, so this one takes its own way.
              Platform.runLater(() -> ifNewest(hunt, outcome));
              return hunt;
            },
            _ -> {});
    running.set(Optional.of(new Running(hunt, job)));
    job.whenOver(() -> {
      hunt.cancel();
      running.set(Optional.empty());
    });
  }

  private Runnable outcomeOf(Hunt hunt, Design design, ScenarioFile file) {
    Optional<HuntReport> report;
    try {
      report = Optional.of(hunt.run());
    } catch (CancellationException _) {
      report = hunt.interrupted();
    } catch (DeploymentException refused) {
      return () ->
          notices.refuse("The design cannot be deployed. " + Labels.problem(refused.diagnostic()));
    }
    Optional<Hunted> hunted = report.map(made -> new Hunted(made, design, file));
    return () -> latest.set(hunted.or(latest::get));
  }

  private void ifNewest(Hunt hunt, Runnable action) {
    if (hunt == newest) {
      action.run();
    }
  }
}
