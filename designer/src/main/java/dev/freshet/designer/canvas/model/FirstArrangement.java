package dev.freshet.designer.canvas.model;

import dev.freshet.designer.widget.Background;
import dev.freshet.layout.Box;
import dev.freshet.layout.Graph;
import dev.freshet.layout.LayeredLayout;
import java.util.Map;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Arranges, off the window's thread, a picture in which no card has a place yet. */
final class FirstArrangement {
  private record Attempt(Graph graph, Background.Job job) {}

  private final Background background;
  private final Consumer<Map<String, Box>> adopt;
  private final Runnable onOver;
  private @Nullable Attempt latest;

  /** {@code onOver} is run after the boxes are adopted, and also if the user cancels. */
  FirstArrangement(Background background, Consumer<Map<String, Box>> adopt, Runnable onOver) {
    this.background = background;
    this.adopt = adopt;
    this.onOver = onOver;
  }

  boolean isUnderWay() {
    return latest != null && latest.job().isUnderWay();
  }

  /** Starts on a graph, in place of any other that is under way. */
  void start(Graph graph) {
    if (latest != null && latest.job().isUnderWay()) {
      if (latest.graph().equals(graph)) {
        return;
      }
      latest.job().cancel();
    }
    Background.Job job = background.run("Arranging", () -> LayeredLayout.arrange(graph), adopt);
    job.whenOver(() -> Platform.runLater(onOver));
    latest = new Attempt(graph, job);
  }
}
