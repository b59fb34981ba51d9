package dev.freshet.designer.timeline;

import dev.freshet.catalog.ObjectId;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.store.Timeline;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import org.jspecify.annotations.Nullable;

/** The events of what is selected, within the measured range. Choosing one goes to its moment. */
final class EventList extends ListView<Events.Event> {
  private final TimelineModel model;
  private @Nullable Events events;
  private boolean leading;

  EventList(TimelineModel model) {
    this.model = model;
    setId("events");
    setFixedCellSize(22);
    getStyleClass().add("happenings");
    setMinHeight(0);
    setAccessibleText("Events");
    setPlaceholder(
        Widgets.styled(
            Widgets.row(
                Widgets.label("Nothing happened to what is selected.", "muted"),
                Widgets.link(
                    "show-all-events",
                    "Show every event",
                    () -> {
                      model.measure(Optional.empty());
                      model.selection().clear();
                    })),
            "invitation"));
    setCellFactory(_ -> Widgets.cell(this::rowOf, _ -> {}));
    getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, event) -> {
          if (event != null && !leading) {
            // Picking an attempt selects its task, which must not narrow the list under the
            // pointer.
            leading = true;
            model.visit(event.time(), event.attempt());
            leading = false;
          }
        });
    model
        .recording()
        .subscribe(() -> {
          events = null;
          getItems().clear();
          refill();
        });
    Stream.<ObservableValue<?>>of(sceneProperty(), model.selection().changes(), model.range())
        .forEach(source -> source.addListener((_, _, _) -> refill()));
    model.playhead().subscribe(this::scrollToPlayhead);
  }

  private void refill() {
    if (getScene() == null || leading) {
      return;
    }
    model
        .recording()
        .getValue()
        .ifPresent(run -> {
          Events known = events == null ? new Events(run) : events;
          events = known;
          Set<String> objects =
              model.selection().ids().stream()
                  .flatMap(id -> run.design().idOf(id).stream())
                  .map(ObjectId::toString)
                  .collect(Collectors.toSet());
          leading = true;
          getSelectionModel().clearSelection();
          getItems().setAll(known.matching(objects, model.range().getValue()));
          leading = false;
          scrollToPlayhead();
        });
  }

  private void scrollToPlayhead() {
    if (!leading && getScene() != null) {
      scrollTo(
          Math.max(
              0,
              Timeline.countUpTo(getItems(), Events.Event::time, model.playhead().getValue()) - 2));
    }
  }

  private Node rowOf(Events.Event event) {
    Node mark = Widgets.severityIcon(Diagnostic.Severity.ERROR);
    mark.setVisible(event.trouble());
    return Widgets.row(
        model
            .recording()
            .getValue()
            .map(run -> run.clock().label(event.time()))
            .orElseGet(Label::new),
        mark,
        Widgets.label(event.words().get().replaceAll("\\s+", " ")));
  }
}
