package dev.freshet.designer.timeline.model;

import dev.freshet.designer.widget.Widgets;
import dev.freshet.store.StoredRun;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/**
 * Writes a run's virtual times as its account's clock shows them, with the date if it lasts a day
 * or more.
 */
public record RunClock(ZoneId zone, boolean dated) {
  public static RunClock of(StoredRun run) {
    return new RunClock(
        run.setup().zone(),
        run.result().end() - run.setup().start() >= Duration.ofDays(1).toMillis());
  }

  public String at(long time) {
    return format(time, dated ? "MMM d HH:mm:ss" : "HH:mm:ss");
  }

  /** To the millisecond. */
  public String exactly(long time) {
    return at(time) + format(time, ".SSS");
  }

  /** A time at the head of a line in a list. */
  public Label label(long time) {
    Label label = Widgets.label(exactly(time), "moment");
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }

  public String format(long time, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
        .format(Instant.ofEpochMilli(time).atZone(zone));
  }

  /** A length of time in its two largest units, such as "2 min 30 s". */
  public static String length(long millis) {
    Duration time = Duration.ofMillis(millis);
    if (time.toDays() > 0) {
      return both(time.toDays(), "d", time.toHoursPart(), "h");
    } else if (time.toHours() > 0) {
      return both(time.toHours(), "h", time.toMinutesPart(), "min");
    } else if (time.toMinutes() > 0) {
      return both(time.toMinutes(), "min", time.toSecondsPart(), "s");
    }
    return millis > 0 && millis < 1000
        ? millis + " ms"
        : BigDecimal.valueOf(millis / 100, 1).stripTrailingZeros().toPlainString() + " s";
  }

  private static String both(long large, String largeUnit, long small, String smallUnit) {
    return large + " " + largeUnit + (small == 0 ? "" : " " + small + " " + smallUnit);
  }
}
