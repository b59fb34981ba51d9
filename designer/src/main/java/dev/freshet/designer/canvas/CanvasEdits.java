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
import dev.freshet.designer.canvas.model.Addable;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.CardColumn;
import dev.freshet.designer.canvas.model.CardPlacement;
import dev.freshet.designer.canvas.model.CardProvider;
import dev.freshet.designer.canvas.model.DesignDiagram;
import dev.freshet.designer.canvas.model.Diagram;
import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.canvas.model.Picture;
import dev.freshet.designer.canvas.model.Wire;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Notices;
import dev.freshet.diagnostic.InputException;
import dev.freshet.importing.standin.StandIns;
import dev.freshet.layout.Point;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.themes.KindIcon;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns gestures on cards and links into the engine's edits, each one step of undo. */
public final class CanvasEdits {
  private static final List<ObjectKind> ADDABLE_KINDS =
      List.of(
          ObjectKind.TABLE,
          ObjectKind.STREAM,
          ObjectKind.TASK,
          ObjectKind.VIEW,
          ObjectKind.PROCEDURE,
          ObjectKind.STAGE,
          ObjectKind.PIPE,
          ObjectKind.FILE_FORMAT,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.EXTERNAL_TABLE);

  /** A design, and the same design without the link whose end the user is dragging. */
  private record Lifted(Design before, Link link, Design after) {}

  private final Document document;
  private final CanvasModel model;
  private final Notices notices;
  private final LayoutEdits layout;
  private final Map<Addable, ObjectKind> objectAddables = new LinkedHashMap<>();
  private @Nullable Lifted lifted;

  /** Edits for a canvas, whose palette this also fills. */
  public CanvasEdits(Document document, CanvasModel model, Notices notices) {
    this.document = document;
    this.model = model;
    this.notices = notices;
    layout = new LayoutEdits(document, model);
    for (ObjectKind kind : ADDABLE_KINDS) {
      String noun = Labels.noun(kind);
      String title = kind.keyword().charAt(0) + noun.substring(1);
      objectAddables.put(
          new Addable(
              noun.replace(' ', '-'),
              Addable.OBJECTS,
              title,
              Labels.icon(kind),
              () -> added(new Gestures(document.current()).add(kind))),
          kind);
    }
    model.addables().addAll(objectAddables.keySet());
    model
        .addables()
        .add(new Addable("note", Addable.OBJECTS, "Note", KindIcon.NOTE, layout::addNote));
  }

  LayoutEdits layout() {
    return layout;
  }

  Design design() {
    return document.design().getValue();
  }

  boolean addsATask(Addable addable) {
    return objectAddables.get(addable) == ObjectKind.TASK;
  }

  /** What may be added at the loose end of a wire, or with no wire anywhere. */
  List<Addable> addablesFor(@Nullable Wire wire) {
    if (wire == null) {
      return List.copyOf(model.addables());
    }
    return objectAddables.entrySet().stream()
        .filter(
            entry -> model.providerOf(wire.anchor()).isPresent() || fits(wire, entry.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private boolean fits(Wire wire, ObjectKind kind) {
    Design design = document.current();
    if (!(new Gestures(design).add(kind, design.idOf(wire.anchor()).orElse(null))
        instanceof GestureResult.Allowed added)) {
      return false;
    }

    String fresh = added.subjects().getFirst().key();
    return refusal(added.result(), wire.from(fresh), wire.to(fresh)).isEmpty();
  }

  void add(Addable addable, Point corner, @Nullable Wire wire) {

    addThen(
        addable,
        wire == null ? null : wire.anchor(),
        corner,
        id -> {
          if (wire != null) {
            connect(wire, id);
          }
        });
  }

  /** Adds something from the palette, and splices it into the link that it lands on if it can. */
  void drop(Addable addable, Point corner, @Nullable Link under) {
    addThen(
        addable,
        null,
        corner,
        id -> {
          if (under != null && canSplice(id, under)) {
            splice(id, under, Map.of());
          }
        });
  }

  private void addThen(
      Addable addable, @Nullable String neighbour, Point wanted, Consumer<String> afterwards) {
    ObjectKind kind = objectAddables.get(addable);
    if (kind == null) {
      addAndPlace(addable, wanted, afterwards);
      return;
    }
    document.prepare(
        gestures ->
            gestures.add(
                kind, Optional.ofNullable(neighbour).flatMap(gestures.design()::idOf).orElse(null)),
        result -> addAndPlace(addable.adding(() -> added(result)), wanted, afterwards));
  }

  private void addAndPlace(Addable addable, Point wanted, Consumer<String> afterwards) {
    String label = "add " + addable.title().toLowerCase(Locale.ROOT);
    Point corner = model.freeRoom().near(wanted);
    Picture before = model.settled();
    document.edit(
        label,
        () ->
            addable
                .add()
                .get()
                .ifPresent(id -> {
                  if (!placeAsBlock(label, before, wanted)) {
                    layout.place(label, Map.of(id, corner));
                  }
                  model.selection().select(id);
                  afterwards.accept(id);
                }));

    model
        .camera()
        .revealNew(
            model.settled().boxes().keySet().stream()
                .filter(id -> model.selection().contains(id) || !before.boxes().containsKey(id))
                .toList());
  }

  /** Lays out several new cards together, unless they are tied to older ones. Says if it did. */
  private boolean placeAsBlock(String label, Picture before, Point wanted) {
    document.current();
    Optional<Map<String, Point>> corners = CardPlacement.place(before, model.settled(), wanted);
    corners.ifPresent(found -> layout.place(label, found));
    return corners.isPresent();
  }

  private Optional<String> added(GestureResult addition) {
    return document.perform(_ -> addition).map(done -> done.subjects().getFirst().key());
  }

  /** Why a wire cannot end on a card. */
  Optional<String> refusal(Wire wire, String loose) {
    String from = wire.from(loose);
    String to = wire.to(loose);
    Link old = wire.replaces();
    if (old != null && old.from().equals(from) && old.to().equals(to)) {
      return Optional.empty();
    }
    return model
        .providerOf(from, to)
        .map(provider -> provider.refusal(from, to))
        .orElseGet(() -> refusal(designWithout(old), from, to));
  }

  /**
   * The design to validate against while a link's end is being dragged: the current one without
   * that link.
   */
  private Design designWithout(@Nullable Link link) {
    Design design = document.current();
    if (link == null) {
      return design;
    }
    if (lifted == null || lifted.before() != design || !lifted.link().equals(link)) {
      GestureResult outcome = edge(link).map(new Gestures(design)::disconnect).orElse(null);
      lifted =
          new Lifted(
              design,
              link,
              outcome instanceof GestureResult.Allowed allowed ? allowed.result() : design);
    }
    return lifted.after();
  }

  private static Optional<String> refusal(Design design, String from, String to) {
    Optional<ObjectId> start = design.idOf(from);
    Optional<ObjectId> end = design.idOf(to);
    return start.isPresent() && end.isPresent()
        ? new Gestures(design).whyNotConnect(start.get(), end.get())
        : Optional.of("Only objects of the pipeline can be connected.");
  }

  void connect(Wire wire, String loose) {
    String from = wire.from(loose);
    String to = wire.to(loose);
    Link old = wire.replaces();
    Optional<String> refusal = refusal(wire, loose);
    if (refusal.isPresent()) {
      notices.refuse(refusal.get());
    } else if (old == null || !old.from().equals(from) || !old.to().equals(to)) {
      link(from, to, old);
    }
  }

  private void link(String from, String to, @Nullable Link old) {
    Optional<CardProvider> provider = model.providerOf(from, to);
    Optional<Edge> moved = Optional.ofNullable(old).flatMap(this::edge);
    if (provider.isEmpty() && moved.isPresent()) {
      ObjectId start = id(from);
      ObjectId end = id(to);
      perform(gestures -> gestures.reconnect(moved.get(), start, end), _ -> {});
      return;
    }
    String label =
        "connect "
            + model.navigation().whole().titleOf(from)
            + " to "
            + model.navigation().whole().titleOf(to);
    if (provider.isEmpty() && old == null) {
      ObjectId start = id(from);
      ObjectId end = id(to);
      document.prepare(
          gestures -> gestures.connect(start, end),
          result -> document.edit(label, () -> connectObjects(start, end, _ -> result)));
      return;
    }
    document.edit(
        label,
        () -> {
          if (old != null) {
            disconnect(old);
          }
          provider.ifPresentOrElse(
              owner -> owner.connect(from, to),
              () ->
                  connectObjects(id(from), id(to), gestures -> gestures.connect(id(from), id(to))));
        });
  }

  private void connectObjects(
      ObjectId from, ObjectId to, Function<Gestures, GestureResult> connection) {
    Optional<String> name = new Gestures(document.current()).nameAfter(from, to);
    if (document.perform(connection).isPresent()) {
      // Where the name cannot be changed, the link is still what the user asked for.
      name.map(better -> new Gestures(document.current()).rename(to, better))
          .filter(GestureResult.Allowed.class::isInstance)
          .ifPresent(renaming -> document.perform(_ -> renaming));
    }
  }

  private void perform(
      Function<Gestures, GestureResult> gesture, Consumer<GestureResult.Allowed> afterwards) {
    document.prepare(gesture, result -> document.perform(_ -> result).ifPresent(afterwards));
  }

  void makeFinalizer(String member, String task) {
    ObjectId root = id(member);
    ObjectId last = id(task);
    perform(gestures -> gestures.setFinalizer(root, last), _ -> {});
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
            perform(
                gestures -> gestures.convertToGraphObject(root),
                done -> model.selection().select(keys(done))));
  }

  /** Whether a card is a task that is in no graph yet, and the link one between two tasks. */
  boolean canSplice(String id, Link link) {
    Design design = document.current();
    return link.kind() == Link.Kind.AFTER
        && isTask(id)
        && design.graphOf(id(id)).filter(graph -> graph.tasks().size() == 1).isPresent();
  }

  void splice(String task, Link link, Map<String, Point> corners) {
    document.edit(
        "splice " + diagram().titleOf(task),
        () -> {
          corners.forEach(
              (id, corner) -> layout.move(Map.of(id, model.freeRoom().toMove(id, corner))));
          edge(link)
              .ifPresent(edge -> document.perform(gestures -> gestures.splice(edge, id(task))));
        });
  }

  void deleteSelection(boolean rejoining) {
    Set<String> ids = model.selection().ids();
    List<ObjectId> objects =
        ids.stream().flatMap(id -> document.object(id).stream()).map(DesignObject::id).toList();
    List<Link> links =
        diagram().links().stream()
            .filter(link -> link.isEditable() && ids.contains(link.id()))
            .toList();
    List<String> annotations = ids.stream().filter(layout::isAnnotation).toList();
    List<String> provided = ids.stream().filter(id -> model.providerOf(id).isPresent()).toList();
    if (Stream.of(objects, links, annotations, provided).allMatch(List::isEmpty)) {
      notices.refuse("This is drawn because of other objects' SQL. Change or delete those.");
      return;
    }
    String label = links.size() == ids.size() ? "disconnect" : "delete " + diagram().titleOf(ids);
    Function<Gestures, GestureResult> deletion =
        gestures -> rejoining ? gestures.deleteAndRejoin(objects) : gestures.delete(objects);
    Optional<Edge> onlyLink =
        links.stream().filter(_ -> ids.size() == 1).findFirst().flatMap(this::edge);
    if (objects.size() == ids.size() || onlyLink.isPresent()) {
      document.prepare(
          gestures -> onlyLink.map(gestures::disconnect).orElseGet(() -> deletion.apply(gestures)),
          result -> document.edit(label, () -> document.perform(_ -> result)));
      return;
    }
    document.edit(
        label,
        () -> {
          links.forEach(this::disconnect);
          provided.forEach(id -> model.providerOf(id).ifPresent(provider -> provider.delete(id)));
          if (!objects.isEmpty()) {
            document.perform(deletion);
          }
          Stream.concat(annotations.stream(), provided.stream()).forEach(layout::forget);
        });
  }

  private void disconnect(Link link) {
    model
        .providerOf(link.from(), link.to())
        .ifPresentOrElse(
            provider -> provider.disconnect(link),
            () ->
                edge(link)
                    .ifPresentOrElse(
                        edge -> document.perform(gestures -> gestures.disconnect(edge)),
                        () ->
                            notices.refuse(
                                "This link comes from SQL that the task built in the run on show."
                                    + " Change the code that builds it.")));
  }

  boolean isTask(String id) {
    return document.object(id).filter(object -> object.kind() == ObjectKind.TASK).isPresent();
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
        .orElseGet(() -> diagram().titleOf(id));
  }

  /** Renames an object with every reference to it, or changes the text of a note or a group. */
  public void rename(String id, String name) {
    if (layout.isAnnotation(id)) {
      layout.retitle(id, name);
    } else if (document.object(id).isPresent()) {
      ObjectId object = id(id);
      perform(gestures -> gestures.rename(object, name), done -> show(keys(done)));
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
            perform(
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

  /** Adds what some DDL defines. The new cards find room by themselves, near what they link to. */
  void paste(String ddl) {
    perform(gestures -> gestures.paste(ddl), done -> show(keys(done)));
  }

  private void show(List<String> ids) {
    if (!ids.isEmpty()) {
      model.selection().select(ids);
      model.camera().revealNew(ids);
    }
  }

  private static List<String> keys(GestureResult.Allowed done) {
    return done.subjects().stream().map(ObjectId::key).toList();
  }

  private Optional<Ghost> ghost(String id) {
    return document.design().getValue().ghosts().stream()
        .filter(ghost -> !ghost.madeByBody() && ghost.id().key().equals(id))
        .findFirst();
  }

  private Optional<Edge> edge(Link link) {
    return document.current().edges().stream()
        .filter(edge -> DesignDiagram.link(edge).equals(link))
        .findFirst();
  }

  private ObjectId id(String key) {
    return document
        .current()
        .idOf(key)
        .orElseThrow(() -> new InputException("That object is not in the SQL."));
  }

  private Diagram diagram() {
    return model.diagram().getValue();
  }
}
