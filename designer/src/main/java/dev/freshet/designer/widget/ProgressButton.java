package dev.freshet.designer.widget;

import java.util.function.DoubleSupplier;
import javafx.animation.AnimationTimer;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.StackPane;

/**
 * A button that starts long work. While the work runs, it is replaced by one that shows the
 * progress and cancels it.
 */
public final class ProgressButton extends StackPane {

  /** The progress is from 0 to 1. */
  public ProgressButton(
      Button start, Button stop, ObservableValue<Boolean> running, DoubleSupplier progress) {
    var bar = Widgets.styled(new ProgressBar(0), "small");
    bar.setMouseTransparent(true);
    setAlignment(bar, Pos.BOTTOM_CENTER);
    getStyleClass().add("progress-button");
    getChildren().addAll(start, stop, bar);
    setMaxHeight(USE_PREF_SIZE);
    var frames =
        new AnimationTimer() {
          @Override
          public void handle(long nanos) {
            bar.setProgress(progress.getAsDouble());
            stop.setText("Cancel · " + (int) (100 * progress.getAsDouble()) + "%");
          }
        };
    running.subscribe(busy -> {
      boolean focused = isFocusWithin();
      start.setVisible(!busy);
      stop.setVisible(busy);
      if (focused) {
        (busy ? stop : start).requestFocus();
      }
      bar.setVisible(busy);
      if (busy) {
        frames.start();
      } else {
        frames.stop();
      }
    });
  }
}
