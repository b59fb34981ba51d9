package dev.freshet.clock.schedule;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A run each time that a fixed interval has passed. */
record IntervalSchedule(long millis) implements Schedule {
  private static final long SECOND = 1000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;
  private static final long SHORTEST = 10 * SECOND;
  private static final long LONGEST = 8 * 24 * HOUR;

  private static final Pattern SYNTAX =
      Pattern.compile("0*([1-9]\\d{0,11}) (S|SECONDS?|M|MINUTES?|H|HOURS?)");

  static IntervalSchedule parse(String text) {
    long millis =
        (text.startsWith(" ") ? OptionalLong.empty() : millisOf(text))
            .orElseThrow(() ->
                invalid(
                    "Write an interval such as '5 MINUTES', in SECONDS, MINUTES or HOURS, or 'USING"
                        + " CRON 0 2 * * * UTC'."));
    if (millis < SHORTEST) {
      throw ErrorCode.INVALID_SCHEDULE.error("Cannot set schedule less than 10 seconds.");
    }
    if (millis > LONGEST) {
      throw ErrorCode.INVALID_SCHEDULE
          .error("Cannot set schedule greater than 11,520 minutes.")
          .withHint("Use a cron schedule for waits of more than 8 days.");
    }
    return new IntervalSchedule(millis);
  }

  static OptionalLong millisOf(String text) {
    Matcher match = SYNTAX.matcher(text.strip().toUpperCase(Locale.ROOT));
    if (!match.matches()) {
      return OptionalLong.empty();
    }
    long unit =
        switch (match.group(2).charAt(0)) {
          case 'S' -> SECOND;
          case 'M' -> MINUTE;
          default -> HOUR;
        };
    return OptionalLong.of(Long.parseLong(match.group(1)) * unit);
  }

  static SqlException invalid(String hint) {
    return ErrorCode.INVALID_SCHEDULE
        .error(
            "Invalid schedule was specified. Please refer to the docs on what constitutes a valid"
                + " schedule.")
        .withHint(hint);
  }

  @Override
  public long next(long base, long after) {
    return base + (Math.max(after - base, 0) / millis + 1) * millis;
  }

  @Override
  public long longestGapMillis(long from) {
    return millis;
  }

  @Override
  public String inWords() {
    if (millis % HOUR == 0) {
      return every(millis / HOUR, "hour");
    }
    return millis % MINUTE == 0
        ? every(millis / MINUTE, "minute")
        : every(millis / SECOND, "second");
  }

  static String every(long count, String unit) {
    return count == 1 ? "Every " + unit : "Every " + count + " " + unit + "s";
  }
}
