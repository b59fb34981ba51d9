package dev.freshet.designer.simulation;

import dev.freshet.account.history.TaskRun;
import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.scenario.Scenarios;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import dev.freshet.remote.history.Reproduction;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.tuning.Calibration;
import dev.freshet.tuning.RealRuns;

/**
 * What can be made of a real account's history: a scenario for one of its failures, and true
 * durations.
 */
record RealRunActions(
    Document document, WindowServices services, Scenarios scenarios, Runnable simulate) {
  void reproduce(Recording history, TaskRun failure) {
    Design design = document.current();
    services
        .background()
        .run(
            "Making a scenario",
            () -> Reproduction.of(design, history.timeline(), failure),
            scenario -> {
              if (document.edit(
                  "reproduce a failure",
                  () -> Reproduction.addTo(document.workspace(), design, scenario))) {
                scenarios.choose(scenario.name());
                simulate.run();
              }
            });
  }

  void calibrate(Recording history) {
    Design design = document.current();
    services
        .notices()
        .attempt(() -> {
          var simulation =
              new Simulation(design, ScenarioFile.of(design, design.snapshot().usualScenario()));
          services
              .background()
              .run(
                  "Calibrating",
                  () -> fit(design, simulation, history),
                  calibration -> {
                    if (document.edit(
                        "calibrate",
                        () ->
                            document
                                .workspace()
                                .perform("calibrate", calibration.edits(document.current())))) {
                      services
                          .notices()
                          .tell(
                              "Fitted "
                                  + Widgets.count(calibration.fits().size(), "task")
                                  + ". "
                                  + String.join(" ", calibration.leftOut()));
                    }
                  })
              .whenOver(simulation::cancel);
        });
  }

  private static Calibration fit(Design design, Simulation simulation, Recording history) {
    try {
      return Calibration.of(
          design, simulation, RealRuns.of(history.timeline().history().taskRuns()));
    } catch (DeploymentException refused) {
      throw new InputException(
          "The design cannot be deployed. " + Labels.problem(refused.diagnostic()), refused);
    }
  }
}
