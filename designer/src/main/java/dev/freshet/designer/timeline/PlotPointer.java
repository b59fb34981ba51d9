package dev.freshet.designer.timeline;

import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.timeline.lane.EventDrag;
import dev.freshet.designer.timeline.lane.Lane;
import dev.freshet.designer.timeline.model.Bar;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.TimeWindow;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Widgets;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.VBox;

/** What the mouse does on the plot. */
final class PlotPointer {
  private static final double GRIP = 4;
  private static final double TIP_WIDTH = 380;
  private static final double PIXELS_TO_DOUBLE = 120;

  private final Plot plot;
  private final TimelineModel model;
  private final Label tipTitle = Widgets.paragraph("", "strong");
  private final Label tipText = Widgets.paragraph("");
  private final VBox tip = Widgets.styled(new VBox(3, tipTitle, tipText), "timeline-tip");
  private final ContextMenu menu = new ContextMenu();
  private final TimelineView.Host host;
  private boolean scrubbing;
  private boolean cancelled;
  private Optional<EventDrag> dragged = Optional.empty();
  private long pressedAt;
  private Point2D last = Point2D.ZERO;

  PlotPointer(Plot plot, TimelineModel model, TimelineView.Host host) {
    this.host = host;
    this.plot = plot;
    this.model = model;
    tip.setId("timeline-tip");
    tip.setMouseTransparent(true);
    tip.setVisible(false);
    plot.addOnTop(tip);
    plot.setOnMouseMoved(this::hover);
    plot.setOnMouseExited(_ -> tip.setVisible(false));
    plot.setOnMousePressed(this::press);
    plot.setOnMouseDragged(this::drag);
    plot.setOnMouseReleased(this::release);
    plot.setOnMouseClicked(this::click);
    plot.setOnScroll(this::scroll);
    plot.setOnZoom(event -> zoom(event.getZoomFactor(), event.getX()));
    plot.setOnContextMenuRequested(event ->
        plot.laneAt(event.getY())
            .flatMap(lane -> lane.heading().subject())
            .ifPresent(subject -> {
              long time =
                  hitAt(event.getX(), event.getY())
                      .flatMap(Lane.Hit::bar)
                      .map(bar -> bar.worst().scheduledAt())
                      .orElse(
                          event.getX() < plot.headingWidth()
                              ? model.playhead().getValue()
                              : timeAt(event.getX()));
              menu.getItems()
                  .setAll(host.commandsFor(subject, time).stream().map(Command::menuItem).toList());
              menu.show(plot.getScene().getWindow(), event.getScreenX(), event.getScreenY());
            }));
    model.window().subscribe(_ -> tip.setVisible(false));
  }

  /** Ends the drag of a fault, and says whether there was one. */
  boolean cancelDrag() {
    boolean was = dragged.isPresent();
    cancelled = true;
    dragged = Optional.empty();
    plot.preview(Optional.empty(), "");
    return was;
  }

  private Optional<EventDrag> gripAt(MouseEvent event) {
    return plot.laneAt(event.getY())
        .filter(_ -> event.getX() >= plot.headingWidth())
        .flatMap(lane -> lane.grip(plot.axis(), event.getX() - plot.headingWidth()));
  }

  private long timeAt(double x) {
    return plot.axis().timeAt(x - plot.headingWidth());
  }

  private Optional<Lane.Hit> hitAt(double x, double y) {
    return plot.laneAt(y)
        .filter(_ -> x >= plot.headingWidth())
        .flatMap(lane -> lane.hit(plot.axis(), x - plot.headingWidth()));
  }

  private boolean gripsPlayhead(MouseEvent event) {
    double x = event.getX() - plot.headingWidth();
    boolean onLine =
        Math.abs(plot.axis().x(model.playhead().getValue()) - x) <= GRIP
            && hitAt(event.getX(), event.getY()).flatMap(Lane.Hit::bar).isEmpty()
            && gripAt(event).isEmpty();
    return x >= 0 && (event.getY() < Plot.RULER || onLine);
  }

  private void hover(MouseEvent event) {
    Optional<Lane.Hit> hit = hitAt(event.getX(), event.getY());
    plot.setCursor(
        gripsPlayhead(event)
            ? Cursor.H_RESIZE
            : hit.flatMap(Lane.Hit::bar).isPresent()
                ? Cursor.HAND
                : gripAt(event)
                    .map(grip -> grip.resizing() ? Cursor.E_RESIZE : Cursor.MOVE)
                    .orElse(Cursor.DEFAULT));
    tip.setVisible(hit.isPresent());
    hit.ifPresent(found -> {
      tipTitle.setText(found.title());
      tipText.setText(found.text());
      tip.applyCss();
      double width = Math.ceil(Math.min(TIP_WIDTH, tip.prefWidth(-1)));
      double height = Math.ceil(tip.prefHeight(width));
      double x =
          event.getX() + 18 + width < plot.getWidth()
              ? event.getX() + 18
              : event.getX() - 18 - width;
      tip.resizeRelocate(
          x, Math.min(event.getY() + 14, plot.getHeight() - height - 4), width, height);
    });
  }

  private void press(MouseEvent event) {
    plot.requestFocus();
    tip.setVisible(false);
    last = new Point2D(event.getX(), event.getY());
    scrubbing = event.isPrimaryButtonDown() && gripsPlayhead(event);
    cancelled = false;
    pressedAt = timeAt(event.getX());
    dragged = gripAt(event).filter(_ -> event.isPrimaryButtonDown());
    if (scrubbing) {
      model.moveTo(timeAt(event.getX()));
    }
  }

  private void drag(MouseEvent event) {
    if (scrubbing) {
      model.moveTo(timeAt(event.getX()));
    } else if (cancelled || event.isStillSincePress()) {
      return;
    } else if (dragged.isPresent()) {
      TimeWindow dropped = dropOf(dragged.get(), event);
      plot.preview(
          Optional.of(dropped),
          dragged.get().resizing()
              ? "for " + RunClock.length(dropped.length())
              : "at " + RunClock.length(dropped.from() - model.whole().from()));
    } else if (event.isPrimaryButtonDown() && !event.isShiftDown()) {
      measure(timeAt(event.getX()));
    } else {
      pan(last.getX() - event.getX(), last.getY() - event.getY());
      last = new Point2D(event.getX(), event.getY());
    }
  }

  private void measure(long time) {
    TimeWindow whole = model.whole();
    model.measure(
        Optional.of(
            new TimeWindow(
                Math.clamp(Math.min(pressedAt, time), whole.from(), whole.to()),
                Math.clamp(Math.max(pressedAt, time), whole.from(), whole.to()))));
  }

  private TimeWindow dropOf(EventDrag drag, MouseEvent event) {
    return drag.droppedAt(
        timeAt(event.getX()),
        plot.axis(),
        model.recording().getValue().orElseThrow().run().setup());
  }

  private void release(MouseEvent event) {
    Optional<EventDrag> ended = dragged.filter(_ -> !event.isStillSincePress());
    cancelDrag();
    ended.ifPresent(drag -> {
      TimeWindow dropped = dropOf(drag, event);
      host.retime(drag.event(), dropped.from(), dropped.to());
    });
  }

  private void click(MouseEvent event) {
    if (event.getButton() != MouseButton.PRIMARY || !event.isStillSincePress() || scrubbing) {
      return;
    }
    model.measure(Optional.empty());
    Optional<Bar> bar = hitAt(event.getX(), event.getY()).flatMap(Lane.Hit::bar);
    if (bar.isPresent()) {
      open(bar.get());
    } else if (event.getX() < plot.headingWidth()) {
      plot.laneAt(event.getY())
          .flatMap(lane -> lane.heading().subject())
          .ifPresent(model.selection()::select);
    } else {
      model.moveTo(timeAt(event.getX()));
    }
  }

  private void open(Bar bar) {
    List<TaskRun> held = bar.attempts();
    if (held.size() > 1) {
      model.look(_ -> TimeWindow.around(held.getFirst().scheduledAt(), Bar.ended(held.getLast())));
    }
    model.pick(bar.worst());
  }

  private void scroll(ScrollEvent event) {
    if (event.isShortcutDown()) {
      zoom(Math.pow(2, event.getDeltaY() / PIXELS_TO_DOUBLE), event.getX());
    } else {
      pan(-event.getDeltaX(), -event.getDeltaY());
    }
    tip.setVisible(false);
    event.consume();
  }

  private void zoom(double factor, double x) {
    long anchor = timeAt(Math.max(x, plot.headingWidth()));
    model.look(now -> now.zoomed(factor, anchor));
  }

  private void pan(double right, double down) {
    long millis = Math.round(right * plot.axis().millisPerPixel());
    model.look(now -> now.shifted(millis));
    plot.scroll(down);
  }
}
