package dev.freshet.project;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes up a value for a variable, such that the SQL round it can be read and run. */
public final class Placeholders {
  public static final String NAME_PREFIX = "my_";

  private static final int LOOK_BACK = 80;
  private static final int LOOK_AHEAD = 40;

  private record Guess(Pattern before, Pattern after, String value) {
    Guess(String before, String after, String value) {
      this(Pattern.compile("(?is)" + before + "\\z"), Pattern.compile("(?is)" + after), value);
    }
  }

  private static final String IS = "\\s*=\\s*";
  private static final List<Guess> GUESSES =
      List.of(
          new Guess("(SCHEDULE|TARGET_LAG|_INTERVAL)" + IS + "'", "'", "10 MINUTES"),
          new Guess("(SCHEDULE|TARGET_LAG|_INTERVAL)" + IS, "", "'10 MINUTES'"),
          new Guess("CRON\\s+", "\\s*'", "0 * * * * UTC"),
          new Guess("CRON\\s+", "\\s+(\\{\\{[^}]*}}|[A-Z][\\w/+-]*)\\s*'", "0 * * * *"),
          new Guess("(CRON\\s[^']*\\s|TIMEZONE" + IS + "')", "\\s*'", "UTC"),
          new Guess("CRON\\s[^']*", "", "1"),
          new Guess("", "\\s*(M|S|(SECOND|MINUTE|HOUR|DAY)S?)\\s*'", "10"),
          new Guess("_SIZE" + IS + "'?", "", "XSMALL"),
          new Guess("_MS" + IS, "", "3600000"),
          new Guess("(AUTO_SUSPEND|_SECONDS|_SECS)" + IS, "", "60"),
          new Guess("(_DAYS|_COUNT|_FAILURES|_ATTEMPTS|_LEVEL|_QUOTA|_HEADER)" + IS, "", "1"),
          new Guess("(\\bLIMIT\\s+|(?<!SELECT\\s)[-+*/<>]=?\\s*)", "\\s*([,);]|\\s|\\z)", "1"),
          new Guess(
              "(_ONLY|_ROWS|_RESUME|_SUSPENDED|_INGEST|_TRACKING|_EXECUTION)" + IS, "", "TRUE"),
          new Guess("\\bURL" + IS + "'", "", "s3://my-bucket/"),
          new Guess("\\b(URL|COMMENT|\\w+_ARN|PASSWORD)" + IS, "", "'s3://my-bucket/'"));

  private Placeholders() {}

  /** A value that the place demands, if it demands more than a name. */
  public static Optional<String> suiting(String text, int start, int end) {
    String before = text.substring(Math.max(0, start - LOOK_BACK), start);
    String after = text.substring(end, Math.min(text.length(), end + LOOK_AHEAD));
    return GUESSES.stream()
        .filter(guess -> guess.before().matcher(before).find())
        .filter(guess -> guess.after().matcher(after).lookingAt())
        .map(Guess::value)
        .findFirst();
  }

  /** A value that can be a name, or a part of one. */
  public static String name(String variable) {
    String word = variable.substring(variable.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    if (word.endsWith("suffix")) {
      return "_dev";
    }
    return word.matches("(.*_)?env(ironment)?(_name)?")
        ? "dev"
        : NAME_PREFIX + word.replace('-', '_');
  }
}
