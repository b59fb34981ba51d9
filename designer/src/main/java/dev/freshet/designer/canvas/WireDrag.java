package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.Wire;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.layout.Route;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Draws a wire from a port or the end of a link, saying at the pointer why a card refuses it. */
final class WireDrag implements Drag {
  private final CanvasModel model;
  private final CanvasEdits edits;
  private final Feedback feedback;
  private final Wire wire;
  private final Consumer<Point> offerNewCard;
  private final Map<String, Optional<String>> refusals = new HashMap<>();

  WireDrag(
      CanvasModel model,
      CanvasEdits edits,
      Feedback feedback,
      Wire wire,
      Consumer<Point> offerNewCard) {
    this.model = model;
    this.edits = edits;
    this.feedback = feedback;
    this.wire = wire;
    this.offerNewCard = offerNewCard;
  }

  @Override
  public void moveTo(Point point) {
    model.lightTargets(wire.anchor(), id -> refusal(id).isEmpty());
    Box anchor = model.picture().box(wire.anchor());
    Point port = anchor.centre().plus((wire.forwards() ? 0.5 : -0.5) * anchor.width(), 0);
    feedback.line(
        wire.forwards() ? Route.rightwards(port, point) : Route.rightwards(point, port), "wire");
    model
        .picture()
        .cardAt(point)
        .filter(id -> !id.equals(wire.anchor()))
        .flatMap(this::refusal)
        .ifPresent(reason -> feedback.hint(point, reason, model.viewport()));
  }

  @Override
  public void dropAt(Point point) {
    cancel();
    Optional<String> target = model.picture().cardAt(point);
    if (target.isPresent()) {
      target
          .filter(id -> !id.equals(wire.anchor()))
          .ifPresent(id -> edits.links().connect(wire, id));
    } else if (wire.replaces() == null) {
      offerNewCard.accept(point.plus(wire.forwards() ? 0 : -Card.WIDTH, -Card.HEIGHT / 2));
    }
  }

  @Override
  public void click() {
    if (wire.replaces() == null) {
      offerNewCard.accept(model.freeRoom().beside(wire));
    }
  }

  @Override
  public void cancel() {
    model.unlightTargets();
  }

  private Optional<String> refusal(String id) {
    return refusals.computeIfAbsent(id, _ -> edits.links().refusal(wire, id));
  }
}
