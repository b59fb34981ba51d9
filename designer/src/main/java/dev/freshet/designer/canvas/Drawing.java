package dev.freshet.designer.canvas;

import static java.util.Objects.requireNonNull;

import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.CardGroup;
import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.canvas.model.Picture;
import dev.freshet.designer.canvas.model.Viewport;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.layout.Box;
import dev.freshet.layout.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.util.Duration;

/** The frames, links and cards that are in view. What is out of view has no node. */
final class Drawing extends Group {
  private static final double BEYOND_THE_EDGE = 120;
  private static final int MOST_ROUTED_LINKS = 300;
  private static final int MOST_NEW_IN_A_FRAME = 300;
  private static final double LONG_LINK = 3000;
  private static final double LEAST_ZOOM_FOR_LINKS = 0.1;

  private final CanvasModel model;
  private final Layer<Frame, FrameView> frames = new Layer<>();
  private final Layer<Frame, Label> titles = new Layer<>();
  private final Layer<Link, LinkView> links = new Layer<>();
  private final Layer<String, CardView> cards = new Layer<>();

  /** Hundreds of nodes that come into view at once are made over several frames. */
  private final PauseTransition nextFrame = new PauseTransition(Duration.ONE);

  Drawing(CanvasModel model) {
    nextFrame.setOnFinished(_ -> update());
    this.model = model;
    getChildren().addAll(frames.group, links.group, titles.group, cards.group);
  }

  Optional<Node> cardNode(String id) {
    return Optional.ofNullable(cards.views.get(id));
  }

  void update() {
    Picture picture = model.picture();
    Viewport.Detail detail = model.viewport().detail();
    Box area = model.viewport().visible().grown(BEYOND_THE_EDGE);
    Predicate<String> emphasised = model.emphasis();

    Map<Frame, Box> outlines = picture.frames();
    List<Frame> framesInView =
        outlines.entrySet().stream()
            .filter(frame -> frame.getValue().overlaps(area))
            .map(Map.Entry::getKey)
            .toList();
    frames.show(
        framesInView,
        FrameView::new,
        (frame, outline) -> {
          outline.show(
              requireNonNull(outlines.get(frame)),
              detail == Viewport.Detail.BLOCKS ? List.of() : picture.strangersIn(frame));
          Widgets.setState(outline, "selected", model.selection().contains(frame.id()));
        });
    titles.show(
        framesInView,
        FrameView::title,
        (frame, title) -> {
          FrameView.place(title, requireNonNull(outlines.get(frame)));
          Widgets.setState(title, "distant", detail != Viewport.Detail.FULL);
        });
    List<Link> inView =
        picture.diagram().links().stream()
            .filter(link -> !picture.diagram().isQuiet(link) || isSelected(link))
            .filter(link -> isWorthDrawing(link, picture, area))
            .toList();
    boolean plain = detail == Viewport.Detail.BLOCKS || inView.size() > MOST_ROUTED_LINKS;
    links.show(
        model.viewport().zoom() < LEAST_ZOOM_FOR_LINKS ? List.of() : inView,
        link -> new LinkView(link, picture.diagram().describe(link)),
        (link, view) -> {
          view.show(
              plain
                  ? Route.straight(
                      picture.box(link.from()).centre(), picture.box(link.to()).centre())
                  : picture.route(link),
              plain);
          Widgets.setState(view, "selected", model.selection().contains(link.id()));
          Widgets.setState(
              view, "dimmed", !emphasised.test(link.from()) || !emphasised.test(link.to()));
        });
    Optional<String> holdsSelection =
        model
            .selection()
            .single()
            .filter(id -> !picture.boxes().containsKey(id))
            .flatMap(model.navigation().whole()::groupOf)
            .map(CardGroup::id);
    cards.show(
        picture.cardsIn(area),
        CardView::new,
        (id, view) -> {
          view.show(
              picture.diagram().card(id).orElseThrow(), model.statusOf(id).orElse(null), detail);
          view.markColumns(model.selection());
          view.setTranslateX(picture.box(id).x());
          view.setTranslateY(picture.box(id).y());
          Widgets.setState(
              view,
              "selected",
              model.selection().contains(id) || holdsSelection.filter(id::equals).isPresent());
          Widgets.setState(view, "dimmed", !emphasised.test(id));
          Widgets.setState(view, "lit", model.isLit(id));
        });
    if (links.unfinished || cards.unfinished) {
      nextFrame.playFromStart();
    }
  }

  private boolean isSelected(Link link) {
    return model.selection().contains(link.id())
        || Stream.of(link.from(), link.to())
            .anyMatch(end -> model.selection().contains(end) && !model.navigation().isGroup(end));
  }

  /**
   * A long link that only passes through the view tells the user nothing, and a large design has
   * hundreds of them.
   */
  private static boolean isWorthDrawing(Link link, Picture picture, Box area) {
    Box span = picture.span(link);
    return span.overlaps(area)
        && (span.width() + span.height() < LONG_LINK
            || picture.box(link.from()).overlaps(area)
            || picture.box(link.to()).overlaps(area));
  }

  /** Keeps a node for each of a changing set of things. */
  private static final class Layer<K, V extends Node> {
    final Group group = new Group();
    final Map<K, V> views = new HashMap<>();
    boolean unfinished;

    void show(List<K> wanted, Function<K, V> create, BiConsumer<K, V> update) {
      if (views.keySet().retainAll(new HashSet<>(wanted))) {
        group.getChildren().retainAll(new HashSet<>(views.values()));
      }
      int most = views.size() + MOST_NEW_IN_A_FRAME;
      unfinished = wanted.size() > most;
      List<V> added = new ArrayList<>();
      for (K key : wanted) {
        if (views.size() < most || views.containsKey(key)) {
          V view = views.computeIfAbsent(key, create);
          update.accept(key, view);
          if (view.getParent() == null) {
            added.add(view);
          }
        }
      }
      group.getChildren().addAll(added);
    }
  }
}
