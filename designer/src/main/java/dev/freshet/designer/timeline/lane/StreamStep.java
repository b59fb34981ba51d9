package dev.freshet.designer.timeline.lane;

import dev.freshet.account.history.StreamSample;
import dev.freshet.designer.timeline.model.Axis;
import dev.freshet.store.Timeline;
import java.util.ArrayList;
import java.util.List;

/**
 * One step in the plot of a stream, starting at a pixel.
 *
 * @param last how it stood when that pixel ended
 * @param peak the most rows that were pending within that pixel
 * @param consumed whether a task moved its offset there
 */
public record StreamStep(double x, StreamSample last, long peak, boolean consumed) {
  /** Thins the samples in view to one for each pixel at most, and loses no peak. */
  public static List<StreamStep> along(List<StreamSample> samples, Axis axis) {
    int from = Math.max(0, Timeline.countUpTo(samples, StreamSample::time, axis.first()) - 1);
    int to = Timeline.countUpTo(samples, StreamSample::time, axis.last());
    List<StreamStep> steps = new ArrayList<>();
    for (StreamSample sample : samples.subList(from, to)) {
      double x = Math.floor(axis.near(sample.time()));
      var step = new StreamStep(x, sample, sample.pending(), sample.taskRun() != 0);
      if (!steps.isEmpty() && steps.getLast().x >= x) {
        StreamStep earlier = steps.removeLast();
        step =
            new StreamStep(
                x, sample, Math.max(earlier.peak, step.peak), earlier.consumed || step.consumed);
      }
      steps.add(step);
    }
    return steps;
  }
}
