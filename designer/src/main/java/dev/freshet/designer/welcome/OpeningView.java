package dev.freshet.designer.welcome;

import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Covers the window while a workspace opens, and shows how far that has come. Esc cancels. */
public final class OpeningView extends VBox {
  /** If opening takes less time than this, the screen is never shown. */
  private static final Duration UNSEEN = Duration.millis(200);

  private final Overlay overlay;
  private final Label title = Widgets.label("", "title");
  private final ProgressBar bar = Widgets.styled(new ProgressBar(), "small");
  private Background.@Nullable Job job;
  private Runnable onAbandon = () -> {};

  /** Shows itself. */
  public OpeningView(Overlay overlay) {
    this.overlay = overlay;
    setId("opening");
    getStyleClass().add("opening");
    bar.setAccessibleText("Progress of opening");
    getChildren().addAll(title, bar, Widgets.button("cancel-opening", "Cancel", overlay::close));
    setOpacity(0);
    var unseen = new PauseTransition(UNSEEN);
    unseen.setOnFinished(_ -> setOpacity(1));
    unseen.play();
    overlay.cover(this);
    parentProperty().subscribe((_, _) -> abandon());
  }

  /**
   * Stays until a job is over, unless that leads to another.
   *
   * @param ifAbandoned what to do if it fails or is cancelled
   */
  public void follow(Background.Job next, Runnable ifAbandoned) {
    job = next;
    onAbandon = ifAbandoned;
    title.setText(next.label() + "…");
    // A job's result is handed over within the event in which it ends.
    next.whenOver(() ->
        Platform.runLater(() -> {
          if (job == next) {
            overlay.close();
          }
        }));
  }

  /** The same steps, each of which moves the bar. */
  public List<Runnable> counting(List<Runnable> steps) {
    double share = 1.0 / (steps.size() + 1);
    bar.setProgress(share);
    return steps.stream()
        .<Runnable>map(step ->
            () -> {
              step.run();
              bar.setProgress(bar.getProgress() + share);
            })
        .toList();
  }

  /** Goes away, since the workspace is open, and then does something. */
  public void finish(Runnable then) {
    job = null;
    overlay.close();
    then.run();
  }

  private void abandon() {
    Background.Job dropped = job;
    job = null;
    if (dropped != null) {
      dropped.cancel();
      onAbandon.run();
    }
  }
}
