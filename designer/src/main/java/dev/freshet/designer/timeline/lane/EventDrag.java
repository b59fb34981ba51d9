package dev.freshet.designer.timeline.lane;

import dev.freshet.designer.timeline.model.Axis;
import dev.freshet.designer.timeline.model.TimeWindow;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunSetup;
import java.util.List;

/**
 * A fault or a step that is being dragged along its lane.
 *
 * @param resizing whether it is held by its end
 * @param grabbedAt the time under the pointer when the drag began
 */
public record EventDrag(RunEvent event, boolean resizing, long grabbedAt) {
  private static final double PIXELS_PER_STEP = 6;
  private static final List<Long> STEPS =
      List.of(1000L, 5000L, 15_000L, 60_000L, 300_000L, 900_000L, 3_600_000L, 21_600_000L);

  /** Where it would lie, on a round time from the run's start. */
  public TimeWindow droppedAt(long time, Axis axis, RunSetup run) {
    long step =
        STEPS.stream()
            .filter(size -> size >= PIXELS_PER_STEP * axis.millisPerPixel())
            .findFirst()
            .orElse(STEPS.getLast());
    long moved = (resizing ? event.to() : event.from()) + time - grabbedAt - run.start();
    long latest = Math.max(0, run.settlesAt() - run.start() - (resizing ? 0 : 1));
    long edge =
        run.start() + Math.clamp(Math.round(moved / (double) step), 0, latest / step) * step;
    return resizing
        ? new TimeWindow(event.from(), Math.max(event.from() + step, edge))
        : new TimeWindow(edge, edge + event.to() - event.from());
  }
}
