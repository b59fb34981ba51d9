package dev.freshet.designer.canvas;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Diagram;
import dev.freshet.designer.document.Document;
import dev.freshet.diagnostic.InputException;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What the edits of a canvas share: the way from its cards to the objects and gestures of a design.
 */
record CanvasGestures(Document document, CanvasModel model) {
  void perform(
      Function<Gestures, GestureResult> gesture, Consumer<GestureResult.Allowed> afterwards) {
    document.prepare(gesture, result -> document.perform(_ -> result).ifPresent(afterwards));
  }

  boolean isTask(String id) {
    return document.object(id).filter(object -> object.kind() == ObjectKind.TASK).isPresent();
  }

  void show(List<String> ids) {
    if (!ids.isEmpty()) {
      model.selection().select(ids);
      model.camera().revealNew(ids);
    }
  }

  static List<String> keys(GestureResult.Allowed done) {
    return done.subjects().stream().map(ObjectId::key).toList();
  }

  ObjectId id(String key) {
    return document
        .current()
        .idOf(key)
        .orElseThrow(() -> new InputException("That object is not in the SQL."));
  }

  Diagram diagram() {
    return model.diagram().getValue();
  }
}
