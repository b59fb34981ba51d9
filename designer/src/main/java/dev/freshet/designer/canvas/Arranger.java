package dev.freshet.designer.canvas;

import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Lens;
import dev.freshet.designer.widget.Background;
import dev.freshet.layout.Point;
import java.util.HashMap;
import java.util.Map;
import javafx.animation.Interpolator;
import javafx.animation.KeyFrame;
import javafx.animation.KeyValue;
import javafx.animation.Timeline;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;

/** Tidies the whole picture in the background, then lets the cards glide to their places. */
final class Arranger {
  private static final Duration GLIDE = Duration.millis(180);
  private static final int MOST_CARDS_TO_ANIMATE = 60;

  private final CanvasModel model;
  private final LayoutEdits layout;
  private final Background background;
  private final ObservableValue<Boolean> motion;

  Arranger(
      CanvasModel model,
      LayoutEdits layout,
      Background background,
      ObservableValue<Boolean> motion) {
    this.model = model;
    this.layout = layout;
    this.background = background;
    this.motion = motion;
  }

  void arrange() {
    Lens lens = model.navigation().lens();
    background.run(
        "Arranging",
        model.arrangement(),
        corners -> {
          if (model.navigation().lens() == lens) {
            adopt(corners);
          }
        });
  }

  private void adopt(Map<String, Point> after) {
    Map<String, Point> before = model.settled().corners();
    layout.place("arrange", after);
    model.camera().fit();
    if (motion.getValue() && after.size() <= MOST_CARDS_TO_ANIMATE) {
      glide(before, after);
    }
  }

  private void glide(Map<String, Point> from, Map<String, Point> to) {
    var progress = new SimpleDoubleProperty();
    progress.subscribe(fraction -> {
      Map<String, Point> now = new HashMap<>();
      from.forEach((id, start) ->
          now.put(id, start.towards(to.getOrDefault(id, start), fraction.doubleValue())));
      model.preview(now);
    });
    var glide =
        new Timeline(new KeyFrame(GLIDE, new KeyValue(progress, 1, Interpolator.EASE_BOTH)));
    glide.setOnFinished(_ -> model.endPreview());
    glide.play();
  }
}
