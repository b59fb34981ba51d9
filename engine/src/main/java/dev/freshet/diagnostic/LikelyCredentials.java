package dev.freshet.diagnostic;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds what looks like a credential in any language, beside those that {@link Credentials} is sure
 * of. It goes by names and shapes and may be wrong, so it is for text that is copied or shown, and
 * never for text that runs.
 */
public final class LikelyCredentials {
  private static final String SECRET_NAME =
      "(?:[\\w-]{0,40}?(?:pass(?:word|wd|phrase)|pwd|secret|token"
          + "|(?:secret|access|api|private|encryption|account)[_-]?key))";
  private static final Pattern NAME = Pattern.compile("(?i)" + SECRET_NAME);

  /** Up to the value of an assignment, a declaration, a named argument or a key of a map. */
  private static final Pattern GIVEN =
      Pattern.compile(
          "(?i)(?<![\\w:-])("
              + SECRET_NAME
              + ")(?:(?::\\s*|\\s+)\\w+(?:\\(\\d+\\))?\\s*(?::?=|DEFAULT\\b)"
              + "|\\s+DEFAULT\\b|[\\\\'\"]*+]?\\s*+(?:=>|:?=|:))\\s*+[rb]?");

  private static final Pattern OPTION =
      Pattern.compile(
          "(?i)\\.(?:option|put|set\\w*)\\(\\s*['\"]+(%s)['\"]+\\s*,\\s*".formatted(SECRET_NAME));
  private static final Pattern CIPHER =
      Pattern.compile("(?i)\\b(?:TRY_)?(?:EN|DE)CRYPT\\s*\\((?:[^(),]++|\\([^()]*+\\))*+,\\s*");

  /** What stands before a column that SQL compares or updates, whose value is data. */
  private static final Pattern BEFORE_COLUMN =
      Pattern.compile(
          "(?i)(?:\\b(?:WHERE|AND|OR|NOT|WHEN|ON|IFF?|ELSEIF|WHILE|HAVING|SELECT)[\\s(]+"
              + "|\\bUPDATE\\s[^;]*?\\bSET\\s(?:[^;]*,)?\\s*)(?:\\w+\\.)?[\":]?\\z");

  private static final int LOOK_BACK = 300;

  /** Not the rest of a text that merely ends in such a name, and not the name of something. */
  private static final Pattern VALUE =
      Pattern.compile("(?i)(?![\\s+,.;|)'\"`\\\\]|\\$?\\{|%s$).{4,}".formatted(SECRET_NAME));

  /** What gives itself away wherever it stands. The first group is the secret part. */
  private static final Map<String, Pattern> SHAPES =
      ImmutableMap.of(
          "PRIVATE_KEY",
          Pattern.compile("-----BEGIN [A-Z ]*PRIVATE KEY-----([\\w\\s+/=\\\\:,]{20,}+)-----END"),
          "PASSWORD",
          Pattern.compile("://[\\w.%+-]++:([^\\s/@'\"{}$]++)@"),
          "TOKEN",
          Pattern.compile("\\b(?:Bearer|Basic) (?=[A-Za-z_./+-]*+[\\d=])([\\w.~+/=-]{12,}+)"),
          "SECRET",
          Pattern.compile(
              "(?i)[?&;]%s=([\\w.~%%+/!#*-]{6,}+=*+)[&;'\"\\\\]".formatted(SECRET_NAME)),
          "WEBHOOK",
          Pattern.compile("hooks\\.slack\\.com/services/([\\w/]{20,}+)"),
          "KEY",
          Pattern.compile(
              "\\b(AKIA[A-Z\\d]{16}|gh[pousr]_\\w{30,}+|xox[abps]-[\\w-]{10,}+|sk-[\\w-]{30,}+)\\b"));

  private LikelyCredentials() {}

  /** In the order of the text. */
  public static List<Credentials.Literal> in(String text) {
    List<Credentials.Literal> found = new ArrayList<>(Credentials.in(text));
    Stream.concat(
            GIVEN.matcher(text).results().filter(name -> !isColumn(name, text)),
            OPTION.matcher(text).results())
        .forEach(name -> valueAt(name.end(), name.group(1), text).ifPresent(found::add));
    CIPHER
        .matcher(text)
        .results()
        .forEach(call -> valueAt(call.end(), "PASSPHRASE", text).ifPresent(found::add));
    SHAPES.forEach((setting, shape) ->
        shape
            .matcher(text)
            .results()
            .filter(match -> !Credentials.isPlaceholder(match.group(1)))
            .forEach(match ->
                found.add(new Credentials.Literal(setting, match.start(1), match.end(1)))));
    return Credentials.apart(found);
  }

  /** Whether a variable of this name and value looks like a credential. */
  public static boolean isOne(String name, String value) {
    return NAME.matcher(name.substring(name.lastIndexOf('.') + 1)).matches()
        && VALUE.matcher(value).matches()
        && !Credentials.isPlaceholder(value)
        && !value.matches("(?i)true|false");
  }

  /** The text with stars for them. */
  public static String hide(String text) {
    return replace(text, (_, value) -> Credentials.stars(value));
  }

  /** The function is given each one's setting and value. */
  public static String replace(String text, BinaryOperator<String> replacement) {
    return Credentials.replace(text, in(text), replacement);
  }

  /** What stands for a credential that an import has left out, as the value of its variable. */
  public static String blank(String variable) {
    return "<" + variable + ">";
  }

  private static boolean isColumn(MatchResult name, String text) {
    return name.group().strip().matches("(?s).*[^:]=")
        && BEFORE_COLUMN
            .matcher(text)
            .region(Math.max(0, name.start() - LOOK_BACK), name.start())
            .find();
  }

  private static Optional<Credentials.Literal> valueAt(int place, String name, String text) {
    return Credentials.literalAt(place, name.toUpperCase(Locale.ROOT).replace('-', '_'), text)
        .filter(value -> VALUE.matcher(text).region(value.start(), value.end()).matches());
  }
}
