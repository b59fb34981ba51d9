package dev.freshet.designer.canvas;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.CardProvider;
import dev.freshet.designer.canvas.model.DesignDiagram;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.canvas.model.Wire;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.widget.Notices;
import dev.freshet.layout.Point;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Connects, disconnects and splices cards, each in one step of undo. */
final class LinkEdits {
  /** A design, and the same design without the link whose end the user is dragging. */
  private record Lifted(Design before, Link link, Design after) {}

  private final Document document;
  private final CanvasModel model;
  private final CanvasGestures canvas;
  private final LayoutEdits layout;
  private final Notices notices;
  private @Nullable Lifted lifted;

  LinkEdits(CanvasGestures canvas, LayoutEdits layout, Notices notices) {
    this.canvas = canvas;
    document = canvas.document();
    model = canvas.model();
    this.layout = layout;
    this.notices = notices;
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

  static Optional<String> refusal(Design design, String from, String to) {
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
      ObjectId start = canvas.id(from);
      ObjectId end = canvas.id(to);
      canvas.perform(gestures -> gestures.reconnect(moved.get(), start, end), _ -> {});
      return;
    }
    String label =
        "connect "
            + model.navigation().whole().titleOf(from)
            + " to "
            + model.navigation().whole().titleOf(to);
    if (provider.isEmpty() && old == null) {
      ObjectId start = canvas.id(from);
      ObjectId end = canvas.id(to);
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
                  connectObjects(
                      canvas.id(from),
                      canvas.id(to),
                      gestures -> gestures.connect(canvas.id(from), canvas.id(to))));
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

  void makeFinalizer(String member, String task) {
    ObjectId root = canvas.id(member);
    ObjectId last = canvas.id(task);
    canvas.perform(gestures -> gestures.setFinalizer(root, last), _ -> {});
  }

  /** Whether a card is a task that is in no graph yet, and the link one between two tasks. */
  boolean canSplice(String id, Link link) {
    Design design = document.current();
    return link.kind() == Link.Kind.AFTER
        && canvas.isTask(id)
        && design.graphOf(canvas.id(id)).filter(graph -> graph.tasks().size() == 1).isPresent();
  }

  void splice(String task, Link link, Map<String, Point> corners) {
    document.edit(
        "splice " + canvas.diagram().titleOf(task),
        () -> {
          corners.forEach(
              (id, corner) -> layout.move(Map.of(id, model.freeRoom().toMove(id, corner))));
          edge(link)
              .ifPresent(
                  edge -> document.perform(gestures -> gestures.splice(edge, canvas.id(task))));
        });
  }

  void disconnect(Link link) {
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

  Optional<Edge> edge(Link link) {
    return document.current().edges().stream()
        .filter(edge -> DesignDiagram.link(edge).equals(link))
        .findFirst();
  }
}
