package dev.freshet.designer.canvas.model;

import com.google.common.collect.Maps;
import dev.freshet.designer.widget.Background;
import dev.freshet.layout.Box;
import dev.freshet.layout.Graph;
import dev.freshet.layout.Placement;
import dev.freshet.layout.Point;
import dev.freshet.layout.Room;
import java.util.Map;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Places the cards of a lens. One that has no places yet is laid out, off the window's thread if
 * that takes long.
 */
final class FirstArrangement {

  private static final int MOST_CARDS_AT_ONCE = 30;

  private record Attempt(Lens lens, Graph graph, Background.Job job) {}

  private final Background background;
  private final Runnable onDone;
  private final Runnable onOver;
  private @Nullable Attempt latest;

  /** {@code onOver} is run after {@code onDone}, and also if the user cancels. */
  FirstArrangement(Background background, Runnable onDone, Runnable onOver) {
    this.background = background;
    this.onDone = onDone;
    this.onOver = onOver;
  }

  boolean isUnderWay() {
    return latest != null && latest.job().isUnderWay();
  }

  /** A box for every card. While an arrangement is under way they are makeshift. */
  Map<String, Box> place(Lens lens, Diagram part, Room room) {
    Graph graph = part.toGraph();
    Attempt running = isUnderWay() ? latest : null;
    if (running != null && (running.lens() != lens || !running.graph().equals(graph))) {
      running.job().cancel();
      running.lens().forgetPlaces();
    }
    Map<String, Point> known = lens.corners();
    if (!isUnderWay()
        && graph.nodes().size() > 1
        && graph.nodes().stream().noneMatch(node -> known.containsKey(node.id()))) {
      Supplier<Map<String, Box>> work = lens.arrangement(part, room);
      // What a workspace opens on waits for the layout's library to load.
      if (graph.nodes().size() > MOST_CARDS_AT_ONCE
          || lens instanceof SavedLayout
          || lens instanceof Overview) {
        start(lens, graph, work);
      } else {
        lens.move(Maps.transformValues(work.get(), Box::corner));
      }
    }
    Map<String, Box> boxes = Placement.complete(graph, lens.corners());
    lens.move(Maps.transformValues(boxes, Box::corner));
    return boxes;
  }

  private void start(Lens lens, Graph graph, Supplier<Map<String, Box>> work) {
    Background.Job job =
        background.run(
            "Arranging",
            work,
            boxes -> {
              lens.move(Maps.transformValues(boxes, Box::corner));
              onDone.run();
            });
    job.whenOver(() -> Platform.runLater(onOver));
    latest = new Attempt(lens, graph, job);
  }
}
