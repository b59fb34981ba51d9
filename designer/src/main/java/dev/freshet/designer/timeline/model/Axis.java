package dev.freshet.designer.timeline.model;

/** Maps a window of time to the pixels of the plot. */
public record Axis(TimeWindow window, double width) {
  /** Room for the labels of the first and last tick. */
  private static final double MARGIN = 30;

  public double x(long time) {
    return MARGIN + (time - window.from()) / millisPerPixel();
  }

  /** Like {@link #x}, but never far outside the plot, where drawing is slow and imprecise. */
  public double near(long time) {
    return Math.clamp(x(time), -MARGIN, width + MARGIN);
  }

  public long timeAt(double x) {
    return window.from() + Math.round((x - MARGIN) * millisPerPixel());
  }

  public long first() {
    return timeAt(0);
  }

  public long last() {
    return timeAt(width);
  }

  public double millisPerPixel() {
    return window.length() / Math.max(1, width - 2 * MARGIN);
  }
}
