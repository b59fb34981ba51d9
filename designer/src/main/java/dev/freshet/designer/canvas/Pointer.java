package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.CardColumn;
import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.canvas.model.Wire;
import dev.freshet.layout.Point;
import dev.freshet.layout.Route;
import java.util.Optional;
import javafx.event.Event;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.jspecify.annotations.Nullable;

/** Turns the mouse, the wheel and the trackpad into gestures on the canvas. */
final class Pointer {
  private static final double DRAG_THRESHOLD = 4;
  private static final double ZOOM_PER_PIXEL = 1.003;
  private static final double EDGE_PAN_RATE = 0.3;

  private final CanvasView view;
  private final CanvasModel model;
  private final CanvasEdits edits;
  private final Feedback feedback;
  private @Nullable Drag drag;
  private Point press = new Point(0, 0);
  private boolean moved;
  private boolean spaceHeld;

  Pointer(CanvasView view, Node surface, CanvasModel model, CanvasEdits edits, Feedback feedback) {
    this.view = view;
    this.model = model;
    this.edits = edits;
    this.feedback = feedback;
    surface.setOnMousePressed(this::press);
    surface.setOnMouseDragged(this::move);
    surface.setOnMouseReleased(this::release);
    surface.setOnScroll(this::scroll);
    surface.setOnZoom(
        event -> zoomBy(new Point(event.getX(), event.getY()), event.getZoomFactor()));
    view.addEventHandler(KeyEvent.ANY, this::key);
    view.focusedProperty().subscribe(() -> holdSpace(false));
  }

  /** What the node under an event, or one that holds it, stands for. */
  static Optional<Object> subjectOf(Event event) {
    Node node = event.getTarget() instanceof Node target ? target : null;
    while (node != null && node.getUserData() == null) {
      node = node.getParent();
    }
    return Optional.ofNullable(node).map(Node::getUserData);
  }

  private void press(MouseEvent event) {
    cancel();
    view.requestFocus();
    press = new Point(event.getX(), event.getY());
    moved = false;
    Point point = model.viewport().toPlane(press);
    if (event.getButton() == MouseButton.MIDDLE || spaceHeld) {
      drag =
          to ->
              model
                  .camera()
                  .look(now ->
                      now.panned(
                          (to.x() - point.x()) * now.zoom(), (to.y() - point.y()) * now.zoom()));
    } else if (event.getButton() == MouseButton.PRIMARY && !event.isPopupTrigger()) {
      drag = start(subjectOf(event).orElse(null), point, event.isShiftDown());
    }
  }

  private Drag start(@Nullable Object subject, Point point, boolean extending) {
    return switch (subject) {
      case CardView.Port port -> wire(new Wire(port.card(), port.forwards(), null));
      case CardView.Opener _ -> _ -> {};
      case CardColumn column -> {
        model.selection().select(column.id());
        yield _ -> {};
      }
      case Card card -> new MoveDrag(model, edits, feedback, point, card.id(), extending);
      case Frame frame -> new MoveDrag(model, edits, feedback, point, frame.id(), extending);
      case Link link -> {
        if (extending) {
          model.selection().toggle(link.id());
        } else {
          model.selection().select(link.id());
        }
        if (!link.isEditable()) {
          yield _ -> {};
        }
        Route route = model.picture().route(link);
        boolean byTheHead = point.distanceTo(route.end()) <= point.distanceTo(route.start());
        yield wire(new Wire(byTheHead ? link.from() : link.to(), byTheHead, link));
      }
      case null, default -> new MarqueeDrag(model, feedback, point, extending);
    };
  }

  private Drag wire(Wire wire) {
    return new WireDrag(model, edits, feedback, wire, corner -> view.offerToAdd(corner, wire));
  }

  private void move(MouseEvent event) {
    var here = new Point(event.getX(), event.getY());
    moved |= here.distanceTo(press) > DRAG_THRESHOLD;
    if (drag == null || !moved) {
      return;
    }
    double beyondX = Math.clamp(here.x(), 0, view.getWidth()) - here.x();
    double beyondY = Math.clamp(here.y(), 0, view.getHeight()) - here.y();
    model.camera().look(now -> now.panned(beyondX * EDGE_PAN_RATE, beyondY * EDGE_PAN_RATE));
    feedback.clear();
    drag.moveTo(model.viewport().toPlane(here));
  }

  private void release(MouseEvent event) {
    Drag ending = drag;
    drag = null;
    feedback.clear();
    if (ending == null) {
      return;
    }
    Point point = model.viewport().toPlane(new Point(event.getX(), event.getY()));
    if (moved) {
      ending.dropAt(point);
      return;
    }
    ending.click();
    view.clicked(subjectOf(event).orElse(null), point, event.getClickCount() == 2);
  }

  private void scroll(ScrollEvent event) {
    if (event.isShortcutDown()) {
      zoomBy(new Point(event.getX(), event.getY()), Math.pow(ZOOM_PER_PIXEL, event.getDeltaY()));
    } else {
      model.camera().look(now -> now.panned(event.getDeltaX(), event.getDeltaY()));
    }
    event.consume();
  }

  private void zoomBy(Point at, double factor) {
    model.camera().look(now -> now.zoomedAt(at, now.zoom() * factor));
  }

  private void key(KeyEvent event) {
    boolean down = event.getEventType() == KeyEvent.KEY_PRESSED;
    if (event.getCode() == KeyCode.SPACE && event.getTarget() == view) {
      holdSpace(down);
    } else if (down && drag != null) {
      // Nothing else may change the picture in the middle of a gesture.
      event.consume();
      if (event.getCode() == KeyCode.ESCAPE) {
        cancel();
      }
    }
  }

  private void holdSpace(boolean held) {
    spaceHeld = held;
    view.setCursor(held ? Cursor.OPEN_HAND : null);
  }

  /** Gives up the gesture under way, if there is one. */
  void cancel() {
    if (drag != null) {
      drag.cancel();
      drag = null;
      feedback.clear();
    }
  }
}
