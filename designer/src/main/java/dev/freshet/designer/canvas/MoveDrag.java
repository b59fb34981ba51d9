package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.canvas.model.Picture;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.layout.Route;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Moves the selected cards along the grid. A task dropped on an AFTER link is spliced into it. */
final class MoveDrag implements Drag {
  private final CanvasModel model;
  private final CanvasEdits edits;
  private final Feedback feedback;
  private final Picture before;
  private final Point press;
  private final String pressed;
  private final boolean extending;
  private final List<String> moving;

  MoveDrag(
      CanvasModel model,
      CanvasEdits edits,
      Feedback feedback,
      Point press,
      String pressed,
      boolean extending) {
    this.model = model;
    this.edits = edits;
    this.feedback = feedback;
    this.press = press;
    this.pressed = pressed;
    this.extending = extending;
    if (extending) {
      model.selection().toggle(pressed);
    } else if (!model.selection().contains(pressed)) {
      model.selection().select(pressed);
    }
    before = model.picture();
    moving = model.selectedCards();
  }

  @Override
  public void moveTo(Point point) {
    Map<String, Point> corners = cornersAt(point);
    model.preview(corners);
    if (moving.size() == 1) {
      showGuides(model.picture().box(moving.getFirst()));
    }
    spliceAt(point)
        .ifPresent(link -> {
          feedback.line(before.route(link), "splice");
          feedback.hint(
              point,
              "Run it between "
                  + before.diagram().titleOf(link.from())
                  + " and "
                  + before.diagram().titleOf(link.to()),
              model.viewport());
        });
  }

  @Override
  public void dropAt(Point point) {
    Map<String, Point> corners = cornersAt(point);
    spliceAt(point)
        .ifPresentOrElse(
            link -> edits.links().splice(moving.getFirst(), link, corners),
            () -> edits.layout().move(corners));
    model.endPreview();
  }

  @Override
  public void click() {
    if (!extending) {
      model.selection().select(pressed);
    }
  }

  @Override
  public void cancel() {
    model.endPreview();
  }

  private Optional<Link> spliceAt(Point point) {
    return moving.size() == 1
        ? before.afterLinkAt(point).filter(link -> edits.links().canSplice(moving.getFirst(), link))
        : Optional.empty();
  }

  private Map<String, Point> cornersAt(Point point) {
    Map<String, Point> corners = new LinkedHashMap<>();
    for (String id : moving) {
      Point lead = before.box(moving.getFirst()).corner();
      Point snapped = lead.plus(point.x() - press.x(), point.y() - press.y()).snapped();
      corners.put(id, before.box(id).corner().plus(snapped.x() - lead.x(), snapped.y() - lead.y()));
    }
    return corners;
  }

  private void showGuides(Box box) {
    List<Box> others =
        before.cardsIn(model.viewport().visible()).stream()
            .filter(id -> !moving.contains(id))
            .map(before::box)
            .toList();
    Box.around(others.stream().filter(other -> other.x() == box.x()).toList())
        .map(box::union)
        .ifPresent(all ->
            feedback.line(
                Route.straight(all.corner(), all.corner().plus(0, all.height())), "guide"));
    Box.around(others.stream().filter(other -> other.y() == box.y()).toList())
        .map(box::union)
        .ifPresent(all ->
            feedback.line(
                Route.straight(all.corner(), all.corner().plus(all.width(), 0)), "guide"));
  }
}
