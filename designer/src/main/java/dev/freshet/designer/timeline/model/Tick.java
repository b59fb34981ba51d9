package dev.freshet.designer.timeline.model;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** A labelled mark on the ruler, at a round time of the account's clock. */
public record Tick(long time, String label) {
  private static final double SPACING = 76;
  private static final long SECOND = 1000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;
  private static final long DAY = 24 * HOUR;
  private static final List<Long> STEPS =
      List.of(
          20L,
          50L,
          100L,
          200L,
          500L,
          SECOND,
          2 * SECOND,
          5 * SECOND,
          10 * SECOND,
          15 * SECOND,
          30 * SECOND,
          MINUTE,
          2 * MINUTE,
          5 * MINUTE,
          10 * MINUTE,
          15 * MINUTE,
          30 * MINUTE,
          HOUR,
          2 * HOUR,
          3 * HOUR,
          6 * HOUR,
          12 * HOUR);

  public static List<Tick> along(Axis axis, RunClock clock) {
    double least = SPACING * axis.millisPerPixel();
    long step =
        STEPS.stream()
            .filter(size -> size >= least)
            .findFirst()
            .orElse((long) Math.ceil(least / DAY) * DAY);
    long offset =
        clock
                .zone()
                .getRules()
                .getOffset(Instant.ofEpochMilli(axis.window().from()))
                .getTotalSeconds()
            * SECOND;
    List<Tick> ticks = new ArrayList<>();
    for (long local = Math.floorDiv(axis.window().from() + offset, step) * step;
        local - offset <= axis.last() + step;
        local += step) {
      // Long steps keep to the wall clock when it changes; short ones show the hour that it
      // repeats.
      long time =
          step > HOUR
              ? Instant.ofEpochMilli(local)
                  .atZone(ZoneOffset.UTC)
                  .withZoneSameLocal(clock.zone())
                  .toInstant()
                  .toEpochMilli()
              : local - offset;
      if (axis.window().contains(time)) {
        ticks.add(new Tick(time, label(time, step, clock)));
      }
    }
    return ticks;
  }

  private static String label(long time, long step, RunClock clock) {
    if (step < MINUTE) {
      return clock.format(time, step < SECOND ? "mm:ss.SSS" : "HH:mm:ss");
    }
    String hour = clock.format(time, "HH:mm");
    return step >= DAY || (clock.dated() && hour.equals("00:00"))
        ? clock.format(time, "MMM d")
        : hour;
  }
}
