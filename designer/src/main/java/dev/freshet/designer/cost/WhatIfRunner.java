package dev.freshet.designer.cost;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.gesture.Tuning;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.scenario.Scenarios;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Background;
import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.tuning.Alternative;
import dev.freshet.tuning.Choices;
import dev.freshet.tuning.WhatIf;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Runs one what-if at a time off the window's thread, and keeps the latest. */
final class WhatIfRunner {
  /** The result of a what-if, with the design and the scenario that it was run for. */
  record Weighed(Design design, String scenario, Choices choices, List<Alternative> alternatives) {}

  private record Running(Choices choices, WhatIf whatIf, Background.Job job) {}

  private final Document document;
  private final WindowServices services;
  private final Scenarios scenarios;
  private final ObjectProperty<Optional<Running>> running =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<Weighed>> latest =
      new SimpleObjectProperty<>(Optional.empty());

  WhatIfRunner(Document document, WindowServices services, Scenarios scenarios) {
    this.document = document;
    this.services = services;
    this.scenarios = scenarios;
  }

  ObservableValue<Boolean> running() {
    return running.map(Optional::isPresent);
  }

  ObservableValue<Optional<Weighed>> latest() {
    return latest;
  }

  double progress() {
    return running.get().map(now -> now.whatIf().progress()).orElse(0.0);
  }

  String scenario() {
    return scenarios.name();
  }

  /** What can be varied in the chosen scenario. */
  List<ObjectId> subjects() {
    try {
      return Choices.subjects(scenarios.file().appliedTo(document.current()));
    } catch (InputException _) {
      // Running the what-if reports what is wrong with the scenario.
      return Choices.subjects(document.current());
    }
  }

  Choices usual(ObjectId subject) {
    return Choices.usual(document.current(), scenarios.file().scenario(), subject);
  }

  private boolean isKnown(Choices choices) {
    return running.get().filter(now -> now.choices().equals(choices)).isPresent()
        || latest
            .get()
            .filter(last ->
                last.choices().equals(choices)
                    && last.scenario().equals(scenario())
                    && last.design().snapshot().equals(document.current().snapshot()))
            .isPresent();
  }

  /**
   * Starts a what-if. Does nothing if one is already running for these choices, or if their last
   * result is still valid.
   */
  void weigh(Choices choices) {
    if (isKnown(choices)) {
      return;
    }
    cancel();
    Design design = document.current();
    ScenarioFile file = scenarios.file();
    var whatIf = new WhatIf(design, file, choices, false);
    latest.set(Optional.empty());
    Background.Job job =
        services
            .background()
            .<Runnable>run(
                "Weighing choices",
                () -> {
                  try {
                    var weighed = new Weighed(design, file.name(), choices, whatIf.run());
                    return () -> latest.set(Optional.of(weighed));
                  } catch (DeploymentException refused) {
                    return () ->
                        services
                            .notices()
                            .refuse(
                                "The design cannot be deployed. "
                                    + Labels.problem(refused.diagnostic()));
                  }
                },
                Runnable::run);
    running.set(Optional.of(new Running(choices, whatIf, job)));
    job.whenOver(() -> {
      whatIf.cancel();
      running.set(Optional.empty());
    });
  }

  void cancel() {
    running.get().ifPresent(now -> now.job().cancel());
  }

  /** Edits the design, as one step of undo, and says whether it could. */
  boolean apply(Tuning tuning) {
    ObjectId subject = latest.get().orElseThrow().choices().subject();
    return document.perform(gestures -> gestures.tune(subject, tuning)).isPresent();
  }
}
