package dev.freshet.designer.simulation;

import dev.freshet.designer.document.Document;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.store.CheckResult;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** The status bar's summary of the run on show, and the moment that the window is at. */
final class RunStatus extends HBox {
  RunStatus(TimelineModel timeline, Document document) {
    Label summary = Widgets.label("", "muted");
    Label outdated = Widgets.label("older than the design", "outdated");
    Label moment = Widgets.label("", "on-show");
    summary.setId("run-summary");
    moment.setId("run-moment");
    getStyleClass().add("run-status");
    getChildren().addAll(summary, outdated, moment);
    Runnable showAge =
        () ->
            Widgets.show(
                outdated,
                timeline
                    .recording()
                    .getValue()
                    .filter(shown -> shown.isOlderThan(document.workspace().snapshot()))
                    .isPresent());
    Runnable showMoment =
        () ->
            moment.setText(
                timeline
                    .recording()
                    .getValue()
                    .map(shown -> "Showing " + shown.clock().at(timeline.playhead().getValue()))
                    .orElse(""));
    timeline
        .recording()
        .subscribe(shown -> {
          summary.setText(shown.map(RunStatus::summary).orElse(""));
          showAge.run();
          showMoment.run();
        });
    timeline.playhead().subscribe(showMoment);
    document.snapshot().subscribe(showAge);
  }

  private static String summary(Recording shown) {
    List<CheckResult> checks = shown.timeline().checks();
    long failed = checks.stream().filter(CheckResult::failed).count();
    String judged =
        failed > 0
            ? " · " + Widgets.count(failed, "check") + " failed"
            : !checks.isEmpty() && checks.stream().allMatch(CheckResult::ok)
                ? " · all checks hold"
                : "";
    return shown.title()
        + " · "
        + shown.run().word()
        + " · "
        + RunsView.facts(shown.run())
        + judged;
  }
}
