package dev.freshet.designer.timeline.model;

/** The stretch of virtual time that is in view. */
public record TimeWindow(long from, long to) {
  private static final long SHORTEST = 200;

  public long length() {
    return to - from;
  }

  public boolean contains(long time) {
    return from <= time && time <= to;
  }

  /** Closer by a factor, with one time staying where it is on the screen. */
  public TimeWindow zoomed(double factor, long anchor) {
    long wanted = Math.max(SHORTEST, Math.round(length() / factor));
    long start = anchor - Math.round((anchor - from) * (double) wanted / length());
    return new TimeWindow(start, start + wanted);
  }

  public TimeWindow shifted(long millis) {
    return new TimeWindow(from + millis, to + millis);
  }

  /** With a time in view, which is brought to the middle if it is not. */
  public TimeWindow revealing(long time) {
    return contains(time) ? this : shifted(time - from - length() / 2);
  }

  /** A stretch, with as much room again on either side. */
  public static TimeWindow around(long from, long to) {
    long margin = Math.max(SHORTEST, to - from);
    return new TimeWindow(from - margin, to + margin);
  }

  /** A stretch, with a little room on either side. */
  static TimeWindow filledBy(long from, long to) {
    long margin = Math.max(SHORTEST / 2, (to - from) / 20);
    return new TimeWindow(from - margin, to + margin);
  }

  public TimeWindow within(TimeWindow whole) {
    long kept = Math.min(length(), whole.length());
    long start = Math.clamp(from, whole.from, whole.to - kept);
    return new TimeWindow(start, start + kept);
  }
}
