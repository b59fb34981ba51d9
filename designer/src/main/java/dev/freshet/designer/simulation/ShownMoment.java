package dev.freshet.designer.simulation;

import dev.freshet.design.ObservedSql;
import dev.freshet.designer.data.Moment;
import dev.freshet.designer.scenario.Scenarios;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.timeline.model.TimelineModel;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Keeps the canvas, and whatever reads rows, at the moment that the playhead stands on. */
final class ShownMoment {
  private final Workbench workbench;
  private final TimelineModel timeline;
  private final Scenarios scenarios;
  private final ObjectProperty<Moment> moment;
  private Optional<CardStatuses> statuses = Optional.empty();

  ShownMoment(Workbench workbench, TimelineModel timeline, Scenarios scenarios) {
    this.workbench = workbench;
    this.timeline = timeline;
    this.scenarios = scenarios;
    moment = new SimpleObjectProperty<>(now());
  }

  /** With no run on show, it is the design as just deployed. */
  ObservableValue<Moment> moment() {
    return moment;
  }

  /** Starts to follow. A click on a card's count of rows goes to the consumer. */
  void followThePlayhead(Consumer<String> showRows) {
    timeline
        .recording()
        .subscribe(shown -> {
          statuses = shown.map(run -> new CardStatuses(run.timeline(), showRows));
          workbench
              .canvasModel()
              .showObserved(shown.map(Recording::observedSql).orElse(ObservedSql.NONE));
          showOnCanvas();
        });
    timeline.playhead().subscribe(this::showOnCanvas);
    timeline
        .picked()
        .subscribe((_, picked) ->
            picked.ifPresent(attempt ->
                workbench.canvasModel().reveal(Subjects.task(attempt.task().fullName()))));
    workbench.document().design().subscribe(this::update);
    scenarios.choice().subscribe(this::update);
  }

  private void showOnCanvas() {
    workbench
        .canvasModel()
        .showStatuses(statuses.map(all -> all.at(timeline.playhead().getValue())).orElse(Map.of()));
    update();
  }

  private void update() {
    moment.set(now());
  }

  private Moment now() {
    return timeline
        .recording()
        .getValue()
        .<Moment>map(
            shown -> new Moment.OfRun(shown.store(), shown.run(), timeline.playhead().getValue()))
        .orElseGet(
            () -> new Moment.Deployed(workbench.document().design().getValue(), scenarios.name()));
  }
}
