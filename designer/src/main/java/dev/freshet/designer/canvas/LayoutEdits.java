package dev.freshet.designer.canvas;

import dev.freshet.design.Layout;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.designer.document.Document;
import dev.freshet.layout.Alignment;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The gestures that change only how the design is drawn: places, notes and groups. */
final class LayoutEdits {
  private final Document document;
  private final CanvasModel model;

  LayoutEdits(Document document, CanvasModel model) {
    this.document = document;
    this.model = model;
  }

  /**
   * Moves some cards, and saves the positions of all the others so that they stay where they are.
   */
  void place(String label, Map<String, Point> corners) {
    if (model.moveUnsaved(corners)) {
      return;
    }
    Map<String, Layout.Point> places = new HashMap<>();
    model
        .settled()
        .corners()
        .forEach((id, corner) -> places.put(id, new Layout.Point(corner.x(), corner.y())));
    corners.forEach((id, corner) -> places.put(id, new Layout.Point(corner.x(), corner.y())));
    change(label, layout -> layout.moved(places));
  }

  void move(Map<String, Point> corners) {
    if (!model.settled().corners().entrySet().containsAll(corners.entrySet())) {
      place("move " + model.settled().diagram().titleOf(corners.keySet()), corners);
    }
  }

  void nudge(int dx, int dy) {
    Map<String, Point> corners = new HashMap<>();
    model
        .selectedCards()
        .forEach(id ->
            corners.put(
                id, model.settled().box(id).corner().plus(dx * Point.GRID, dy * Point.GRID)));
    move(corners);
  }

  void align(Alignment alignment) {
    Map<String, Box> boxes = new LinkedHashMap<>();
    model.selectedCards().forEach(id -> boxes.put(id, model.settled().box(id)));
    place("align", alignment.apply(boxes));
  }

  Optional<String> addNote() {
    String id = unusedId("note");
    boolean added =
        change(
            "add a note",
            layout -> layout.with(new Layout.Note(id, "Double-click to write here.")));
    return Optional.of(id).filter(_ -> added);
  }

  void group() {
    var group = new Layout.Group(unusedId("group"), "Group", model.selectedCards());
    if (change("group", layout -> layout.with(group))) {
      model.selection().select(group.id());
    }
  }

  /** Whether an id is that of a note or a group. */
  boolean isAnnotation(String id) {
    return isNote(id) || group(id).isPresent();
  }

  void retitle(String id, String text) {
    change(
        "edit " + (isNote(id) ? "a note" : "a title"),
        layout ->
            group(id)
                .map(group -> layout.with(new Layout.Group(id, text, group.members())))
                .orElseGet(() -> layout.with(new Layout.Note(id, text))));
  }

  /** Drops whatever the layout knows of something. */
  void forget(String id) {
    change("delete", layout -> layout.without(id));
  }

  private boolean isNote(String id) {
    return model
        .settled()
        .diagram()
        .card(id)
        .filter(card -> card.shape() == Card.Shape.NOTE)
        .isPresent();
  }

  private Optional<Frame> group(String id) {
    return model.settled().diagram().frames().stream()
        .filter(frame -> frame.kind() == Frame.Kind.GROUP && frame.id().equals(id))
        .findFirst();
  }

  private String unusedId(String kind) {
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> kind + " " + n)
        .filter(id -> !isAnnotation(id))
        .findFirst()
        .orElseThrow();
  }

  private boolean change(String label, UnaryOperator<Layout> change) {
    return document.edit(label, () -> document.workspace().arrange(label, change));
  }
}
