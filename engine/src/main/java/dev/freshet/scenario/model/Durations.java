package dev.freshet.scenario.model;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lengths of time as scenarios write them: {@code 90s}, {@code 10m}, {@code 1h30m}, {@code 15d}.
 */
public final class Durations {
  public static final String HINT =
      "Write a number and ms, s, m, h or d, as in 90s or 1h30m, up to 36500d.";

  private static final Pattern TERM =
      Pattern.compile("\\G\\s*(\\d{1,15}(?:\\.\\d{1,9})?)\\s*([a-zA-Z]+)");
  private static final BigDecimal LONGEST = BigDecimal.valueOf(Duration.ofDays(36_500).toMillis());

  private enum Unit {
    DAY("d", "days?", 86_400_000),
    HOUR("h", "hrs?|hours?", 3_600_000),
    MINUTE("m", "mins?|minutes?", 60_000),
    SECOND("s", "secs?|seconds?", 1000),
    MILLISECOND("ms", "milliseconds?", 1);

    final String symbol;
    final String words;
    final long millis;

    Unit(String symbol, String words, long millis) {
      this.symbol = symbol;
      this.words = words;
      this.millis = millis;
    }
  }

  private Durations() {}

  public static Optional<Duration> parse(String written) {
    String text = written.strip();
    if (text.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    BigDecimal millis = BigDecimal.ZERO;
    int read = 0;
    for (Matcher term = TERM.matcher(text); term.find(); read = term.end()) {
      String word = term.group(2);
      Optional<Unit> unit =
          Arrays.stream(Unit.values())
              .filter(u -> word.matches(u.symbol + "|(?i:" + u.words + ")"))
              .findFirst();
      if (unit.isEmpty()) {
        return Optional.empty();
      }
      millis =
          millis.add(new BigDecimal(term.group(1)).multiply(BigDecimal.valueOf(unit.get().millis)));
    }
    boolean valid = read > 0 && read == text.length() && millis.compareTo(LONGEST) <= 0;
    return valid ? Optional.of(Duration.ofMillis(millis.longValue())) : Optional.empty();
  }

  /** The exact length, in a form that {@link #parse} reads. */
  public static String format(Duration duration) {
    var text = new StringBuilder();
    long rest = duration.toMillis();
    for (Unit unit : Unit.values()) {
      if (rest >= unit.millis) {
        text.append(rest / unit.millis).append(unit.symbol);
        rest %= unit.millis;
      }
    }
    return text.isEmpty() ? "0s" : text.toString();
  }

  public static String format(long millis) {
    return format(Duration.ofMillis(millis));
  }
}
