package dev.freshet.account.dynamic;

import dev.freshet.clock.Clock;
import dev.freshet.diagnostic.ErrorCode;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How far a dynamic table may fall behind. With no length, that is up to the tables that read it.
 */
public record TargetLag(@Nullable Long millis) {
  public static final TargetLag DOWNSTREAM = new TargetLag(null);

  private static final Pattern LENGTH =
      Pattern.compile("(?i)\\s*(\\d{1,9})\\s*(second|minute|hour|day)s?\\s*");
  private static final long SHORTEST_MILLIS = 60_000;
  private static final long SHORTEST_PERIOD_MILLIS = 48_000;

  public static TargetLag parse(String text) {
    if (text.strip().equalsIgnoreCase("DOWNSTREAM")) {
      return DOWNSTREAM;
    }
    Matcher length = LENGTH.matcher(text);
    if (!length.matches()) {
      throw ErrorCode.INVALID_VALUE
          .error("invalid value '" + text + "' for property 'TARGET_LAG'")
          .withHint("Give seconds, minutes, hours or days, as in '5 minutes', or DOWNSTREAM.");
    }
    long millis =
        TimeUnit.valueOf(length.group(2).toUpperCase(Locale.ROOT) + "S")
            .toMillis(Long.parseLong(length.group(1)));
    if (millis < SHORTEST_MILLIS) {
      throw ErrorCode.INVALID_VALUE.error(
          "Invalid TARGET_LAG value '"
              + text
              + "'. Dynamic Tables do not support lag values under 60 second(s).");
    }
    return new TargetLag(millis);
  }

  /**
   * The first refresh after a time. Periods are 48 seconds times a power of two, so they line up.
   */
  long nextAfter(long time) {
    if (millis == null) {
      return Clock.NEVER;
    }
    long period = SHORTEST_PERIOD_MILLIS;
    while (2 * period < millis) {
      period *= 2;
    }
    return (Math.floorDiv(time, period) + 1) * period;
  }
}
