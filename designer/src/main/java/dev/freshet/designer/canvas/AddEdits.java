package dev.freshet.designer.canvas;

import dev.freshet.design.Design;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.designer.canvas.model.Addable;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.CardPlacement;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.canvas.model.Picture;
import dev.freshet.designer.canvas.model.Wire;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.layout.Point;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.themes.KindIcon;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds cards, from the palette or from pasted DDL, and finds room for them. */
final class AddEdits {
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

  private final Document document;
  private final CanvasModel model;
  private final CanvasGestures canvas;
  private final LayoutEdits layout;
  private final LinkEdits links;
  private final Map<Addable, ObjectKind> objectAddables = new LinkedHashMap<>();

  /** Also fills the palette. */
  AddEdits(CanvasGestures canvas, LayoutEdits layout, LinkEdits links) {
    this.canvas = canvas;
    document = canvas.document();
    model = canvas.model();
    this.layout = layout;
    this.links = links;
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
    return LinkEdits.refusal(added.result(), wire.from(fresh), wire.to(fresh)).isEmpty();
  }

  void add(Addable addable, Point corner, @Nullable Wire wire) {

    addThen(
        addable,
        wire == null ? null : wire.anchor(),
        corner,
        id -> {
          if (wire != null) {
            links.connect(wire, id);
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
          if (under != null && links.canSplice(id, under)) {
            links.splice(id, under, Map.of());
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

  /** Adds what some DDL defines. The new cards find room by themselves, near what they link to. */
  void paste(String ddl) {
    canvas.perform(gestures -> gestures.paste(ddl), done -> canvas.show(CanvasGestures.keys(done)));
  }
}
