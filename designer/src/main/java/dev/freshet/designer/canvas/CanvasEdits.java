package dev.freshet.designer.canvas;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Ghost;
import dev.freshet.design.Scope;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.CardColumn;
import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.widget.Notices;
import dev.freshet.importing.standin.StandIns;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Renames, defines and deletes the cards of a canvas, and leads to its other edits. */
public final class CanvasEdits {
  private final Document document;
  private final CanvasModel model;
  private final CanvasGestures canvas;
  private final LayoutEdits layout;
  private final Notices notices;
  private final LinkEdits links;
  private final AddEdits additions;

  /** Edits for a canvas, whose palette this also fills. */
  public CanvasEdits(Document document, CanvasModel model, Notices notices) {
    this.document = document;
    this.model = model;
    this.notices = notices;
    canvas = new CanvasGestures(document, model);
    layout = new LayoutEdits(document, model);
    links = new LinkEdits(canvas, layout, notices);
    additions = new AddEdits(canvas, layout, links);
  }

  LinkEdits links() {
    return links;
  }

  AddEdits additions() {
    return additions;
  }

  boolean isTask(String id) {
    return canvas.isTask(id);
  }

  LayoutEdits layout() {
    return layout;
  }

  Design design() {
    return document.design().getValue();
  }

  /**
   * The root of the graph that a task or a frame stands for, unless that is a graph object already.
   */
  Optional<ObjectId> convertibleRoot(String id) {
    Design design = document.design().getValue();
    return design
        .idOf(id.startsWith(Frame.GRAPH_OF) ? id.substring(Frame.GRAPH_OF.length()) : id)
        .flatMap(design::graphOf)
        .filter(graph -> graph.object().isEmpty())
        .map(TaskGraph::root);
  }

  void convertToGraphObject(String id) {
    convertibleRoot(id)
        .ifPresent(root ->
            canvas.perform(
                gestures -> gestures.convertToGraphObject(root),
                done -> model.selection().select(CanvasGestures.keys(done))));
  }

  void deleteSelection(boolean rejoining) {
    Set<String> ids = model.selection().ids();
    List<ObjectId> objects =
        ids.stream().flatMap(id -> document.object(id).stream()).map(DesignObject::id).toList();
    List<Link> chosen =
        canvas.diagram().links().stream()
            .filter(link -> link.isEditable() && ids.contains(link.id()))
            .toList();
    List<String> annotations = ids.stream().filter(layout::isAnnotation).toList();
    List<String> provided = ids.stream().filter(id -> model.providerOf(id).isPresent()).toList();
    if (Stream.of(objects, chosen, annotations, provided).allMatch(List::isEmpty)) {
      notices.refuse("This is drawn because of other objects' SQL. Change or delete those.");
      return;
    }
    String label =
        chosen.size() == ids.size() ? "disconnect" : "delete " + canvas.diagram().titleOf(ids);
    Function<Gestures, GestureResult> deletion =
        gestures -> rejoining ? gestures.deleteAndRejoin(objects) : gestures.delete(objects);
    Optional<Edge> onlyLink =
        chosen.stream().filter(_ -> ids.size() == 1).findFirst().flatMap(links::edge);
    if (objects.size() == ids.size() || onlyLink.isPresent()) {
      document.prepare(
          gestures -> onlyLink.map(gestures::disconnect).orElseGet(() -> deletion.apply(gestures)),
          result -> document.edit(label, () -> document.perform(_ -> result)));
      return;
    }
    document.edit(
        label,
        () -> {
          chosen.forEach(links::disconnect);
          provided.forEach(id -> model.providerOf(id).ifPresent(provider -> provider.delete(id)));
          if (!objects.isEmpty()) {
            document.perform(deletion);
          }
          Stream.concat(annotations.stream(), provided.stream()).forEach(layout::forget);
        });
  }

  boolean canRename(String id) {
    return layout.isAnnotation(id)
        || CardColumn.withId(id)
            .flatMap(column -> document.object(column.card()))
            .filter(object -> object.kind() == ObjectKind.TABLE)
            .isPresent()
        || (document.object(id).isPresent() && model.boxOf(id).isPresent());
  }

  /** The text that renaming starts from. */
  public String nameOf(String id) {
    return document
        .object(id)
        .map(object -> Scope.spell(object.name()))
        .orElseGet(() -> canvas.diagram().titleOf(id));
  }

  /** Renames an object with every reference to it, or changes the text of a note or a group. */
  public void rename(String id, String name) {
    if (layout.isAnnotation(id)) {
      layout.retitle(id, name);
    } else if (document.object(id).isPresent()) {
      ObjectId object = canvas.id(id);
      canvas.perform(
          gestures -> gestures.rename(object, name),
          done -> canvas.show(CanvasGestures.keys(done)));
    }
  }

  /** Whether a card is a name that nothing defines or creates. */
  public boolean canDefine(String id) {
    return ghost(id).isPresent();
  }

  /** A table gets the columns that the SQL uses. */
  public void define(String id) {
    ghost(id)
        .ifPresent(ghost ->
            canvas.perform(
                gestures ->
                    Optional.of(ghost.id())
                        .filter(_ -> ghost.kind() == ObjectKind.TABLE)
                        .flatMap(table -> StandIns.columnsNeeded(gestures.design(), table))
                        .map(columns -> gestures.defineTable(ghost.id(), columns))
                        .orElseGet(() -> gestures.define(ghost)),
                _ -> {}));
  }

  String selectionAsDdl() {
    return new Gestures(document.current())
        .copy(
            model.selectedCards().stream()
                .flatMap(id -> document.object(id).stream())
                .map(DesignObject::id)
                .toList());
  }

  private Optional<Ghost> ghost(String id) {
    return document.design().getValue().ghosts().stream()
        .filter(ghost -> !ghost.madeByBody() && ghost.id().key().equals(id))
        .findFirst();
  }
}
