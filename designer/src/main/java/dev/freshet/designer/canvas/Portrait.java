package dev.freshet.designer.canvas;

import dev.freshet.design.Layout;
import dev.freshet.design.ObservedSql;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.CardStatus;
import dev.freshet.designer.canvas.model.DesignDiagram;
import dev.freshet.designer.canvas.model.Diagram;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.canvas.model.Picture;
import dev.freshet.designer.canvas.model.Viewport;
import dev.freshet.export.migration.DesignDifference;
import dev.freshet.layout.Box;
import dev.freshet.layout.LayeredLayout;
import dev.freshet.layout.Placement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** A static rendering of a whole picture, for a dialog or an image. */
public final class Portrait extends Pane {
  private static final double MARGIN = 24;

  private final Group drawing = new Group();

  /** {@code marks} say what became of some cards and links, by their ids. */
  private Portrait(Picture picture, Map<String, String> marks) {
    List<Box> extent = new ArrayList<>(picture.bounds().stream().toList());
    picture
        .frames()
        .forEach((frame, box) -> {
          var outline = new FrameView(frame);
          Label title = FrameView.title(frame);
          outline.show(box, picture.strangersIn(frame));
          FrameView.place(title, box);
          add(outline, null);
          add(title, null);
        });
    for (Link link : picture.diagram().links()) {
      if (picture.diagram().isQuiet(link)) {
        continue;
      }
      var view = new LinkView(link, picture.diagram().describe(link));
      view.show(picture.route(link), false);
      picture.route(link).samples().forEach(point -> extent.add(Box.between(point, point)));
      add(view, marks.get(link.id()));
    }
    for (Card card : picture.diagram().cards()) {
      String mark = marks.get(card.id());
      var view = new CardView(card.id());
      view.show(
          card,
          mark == null ? null : new CardStatus(mark, CardStatus.Tone.PLAIN, List.of(), null),
          Viewport.Detail.FULL);
      view.relocate(picture.box(card.id()).x(), picture.box(card.id()).y());
      add(view, mark);
    }
    Box all = Box.around(extent).orElse(new Box(0, 0, 0, 0)).grown(MARGIN);
    drawing.setTranslateX(-all.x());
    drawing.setTranslateY(-all.y());
    drawing.setMouseTransparent(true);
    getChildren().add(drawing);
    getStyleClass().add("design-canvas");
    setPrefSize(all.width(), all.height());
  }

  public static Portrait of(CanvasModel model) {
    return new Portrait(model.settled(), Map.of());
  }

  /** Both designs in one picture, with what is added, changed and removed marked. */
  public static Portrait of(DesignDifference difference, CanvasModel model) {
    Diagram before =
        new DesignDiagram(difference.before().design(), List.of(), ObservedSql.NONE)
            .with(Layout.EMPTY, List.of());
    Diagram after =
        new DesignDiagram(difference.after().design(), List.of(), ObservedSql.NONE)
            .with(Layout.EMPTY, List.of());
    Map<String, String> marks = new HashMap<>();
    difference.added().forEach(object -> marks.put(object.id().key(), "Added"));
    difference
        .removed()
        .forEach(object -> marks.merge(object.id().key(), "Removed", (_, _) -> "Changed"));
    difference.changed().forEach(object -> marks.put(object.id().key(), "Changed"));
    after.links().forEach(link -> marks.put(link.id(), "Added"));
    before
        .links()
        .forEach(link -> marks.compute(link.id(), (_, added) -> added == null ? "Removed" : null));
    // A card finds its place beside a neighbour, so those that have one left come first.
    Stream<Card> gone =
        before.cards().stream()
            .filter(card -> after.card(card.id()).isEmpty())
            .sorted(
                Comparator.comparing(card ->
                    before.arriving(card.id()).stream()
                        .noneMatch(link -> after.card(link.from()).isPresent())));
    var both =
        new Diagram(
            Stream.concat(after.cards().stream(), gone).toList(),
            Stream.concat(after.links().stream(), before.links().stream()).toList(),
            after.frames());
    if (model.navigation().showsSavedLayout()) {
      return new Portrait(
          new Picture(both, Placement.complete(both.toGraph(), model.settled().corners())), marks);
    }
    // The places of all the cards are not at hand, and there may be too many to find the changes
    // among.
    Diagram near =
        both.only(card ->
            marks.containsKey(card.id())
                || Stream.concat(
                        both.arriving(card.id()).stream(), both.leaving(card.id()).stream())
                    .anyMatch(link ->
                        Stream.of(link.id(), link.from(), link.to()).anyMatch(marks::containsKey)));
    return new Portrait(new Picture(near, LayeredLayout.arrange(near.toGraph())), marks);
  }

  private void add(Node node, @Nullable String mark) {
    // The canvas's own nodes have these ids.
    node.setId(null);
    if (mark != null) {
      node.getStyleClass().add(mark.toLowerCase(Locale.ROOT));
    }
    drawing.getChildren().add(node);
  }
}
