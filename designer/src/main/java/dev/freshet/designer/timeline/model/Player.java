package dev.freshet.designer.timeline.model;

import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Moves the playhead along with the real clock, many times as fast. */
public final class Player {
  public static final List<Integer> SPEEDS = List.of(1, 10, 60, 600, 3600, 86_400);

  /** The default speed plays a whole run in at most this much real time. */
  private static final long USUAL_MILLIS = 90_000;

  private final TimelineModel model;
  private final BooleanProperty playing = new SimpleBooleanProperty();
  private final ObjectProperty<Integer> speed = new SimpleObjectProperty<>(SPEEDS.getFirst());
  private long lastFrame;

  private final AnimationTimer frames =
      new AnimationTimer() {
        @Override
        public void handle(long nanos) {
          advance(lastFrame == 0 ? 0 : Math.round((nanos - lastFrame) / 1e6 * speed.get()));
          lastFrame = nanos;
        }
      };

  public Player(TimelineModel model) {
    this.model = model;
    model
        .recording()
        .subscribe(_ -> {
          pause();
          speed.set(
              SPEEDS.stream()
                  .filter(times -> model.whole().length() / times <= USUAL_MILLIS)
                  .findFirst()
                  .orElse(SPEEDS.getLast()));
        });
  }

  public ObservableValue<Boolean> playing() {
    return playing;
  }

  public ObjectProperty<Integer> speed() {
    return speed;
  }

  /** Plays or pauses. From the end it starts again. */
  public void toggle() {
    if (playing.get()) {
      pause();
      return;
    }
    if (model.playhead().getValue() >= model.whole().to()) {
      model.goTo(model.whole().from());
    }
    lastFrame = 0;
    playing.set(true);
    frames.start();
  }

  public void pause() {
    frames.stop();
    playing.set(false);
  }

  /** The view follows the playhead, unless the user has scrolled away from it. */
  private void advance(long millis) {
    long now = model.playhead().getValue();
    if (model.window().getValue().contains(now)) {
      model.goTo(now + millis);
    } else {
      model.moveTo(now + millis);
    }
    if (now + millis >= model.whole().to()) {
      pause();
    }
  }
}
