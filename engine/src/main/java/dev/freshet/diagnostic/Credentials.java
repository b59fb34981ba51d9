package dev.freshet.diagnostic;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the keys, tokens and passwords that SQL holds as literals. It reads plain text, so that it
 * also sees into comments, quoted bodies, YAML and statements that do not parse.
 */
public final class Credentials {
  /** White space and comments. */
  private static final String GAP = "(?:\\s++|/\\*(?s:.*?)\\*/|(?:--|//).*+)*+";

  private static final Pattern SETTING =
      Pattern.compile(
          "(?i)\\b(AWS_KEY_ID|AWS_SECRET_KEY|AWS_TOKEN|AZURE_SAS_TOKEN|MASTER_KEY|SECRET_STRING"
              + "|(?:ADMIN_)?PASSWORD|API_KEY|OAUTH_CLIENT_SECRET|OAUTH_REFRESH_TOKEN|BEARER_TOKEN"
              + "|AWS_(?:SECRET_ACCESS_KEY|ACCESS_KEY_ID))"
              + GAP
              + "="
              + GAP);

  /** The part of a shared access signature that makes it one, in the URL of an Azure stage. */
  private static final Pattern SIGNATURE =
      Pattern.compile("(?i)\\bazure://[^\\s'\"?]*+\\?(?:[^\\s'\"&]*+&)*?sig=([\\w%+/=]++)");

  /** Anywhere else, such a word is the name of a column, and its value is data. */
  private static final Pattern CLAUSE =
      Pattern.compile(
          "(?i)\\b(?:(?:CREDENTIALS|ENCRYPTION|REST_AUTHENTICATION)\\s*=?\\s*\\("
              + "|(?:CREATE|ALTER)\\s+(?:OR\\s+\\w+\\s+)?(?:\\w+\\s+)?"
              + "(?:USER|SECRET|INTEGRATION|ACCOUNT)\\s)");

  private static final int FURTHEST_FROM_CLAUSE = 4000;

  /** Within a quoted body, in either way of escaping; then on its own, in each kind of quotes. */
  private static final Pattern LITERAL =
      Pattern.compile(
          "(?s)''([^'\\s),;][^']*+)''|\\\\'([^'\\\\]++)\\\\'|'((?:[^'\\\\]++|\\\\.|'')*+)'"
              + "|\\$\\$(.*?)\\$\\$|\"([^\"]*+)\"");

  /** A variable of the session or of a block, or one that is joined into dynamic SQL. */
  private static final Pattern SQL_VARIABLE =
      Pattern.compile("(?:[$:]|['\"`\\\\]+\\s*(?:\\|\\||\\+)\\s*[$:]?|'\\$\\{)([A-Za-z_]\\w*)");

  private static final Pattern TEMPLATE_VARIABLE =
      Pattern.compile("['\\\\$]*\\{\\{[ \t]*([A-Za-z_][\\w.-]*)[ \t]*}}");

  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?s)[\\s*xX.]*|<.*>|\\{\\{.*}}|[$&]?\\{[\\w. ]*}|&\\w+|%s|['\"`\\\\]*\\s*(?:\\|\\||\\+"
              + " ).*");

  /**
   * One credential.
   *
   * @param setting what it is given for, such as AWS_SECRET_KEY
   * @param start with {@code end}, what stands between its quotes
   */
  public record Literal(String setting, int start, int end) {}

  private Credentials() {}

  /** In the order of the text. */
  public static List<Literal> in(String text) {
    SortedMap<Integer, Literal> found = new TreeMap<>();
    for (MatchResult setting : settings(text)) {
      Matcher variable = SQL_VARIABLE.matcher(text).region(setting.end(), text.length());
      List<Integer> places =
          variable.lookingAt() ? assignments(variable.group(1), text) : List.of(setting.end());
      for (int place : places) {
        literalAt(place, nameOf(setting), text)
            .ifPresent(literal -> found.putIfAbsent(literal.start(), literal));
      }
    }
    SIGNATURE
        .matcher(text)
        .results()
        .filter(url -> !isPlaceholder(url.group(1)))
        .forEach(url ->
            found.putIfAbsent(
                url.start(1), new Literal("AZURE_SAS_TOKEN", url.start(1), url.end(1))));
    return apart(found.values());
  }

  /** In the order of the text, without any that overlaps an earlier one. */
  public static List<Literal> apart(Collection<Literal> found) {
    List<Literal> apart = new ArrayList<>();
    for (Literal literal :
        found.stream().sorted(Comparator.comparingInt(Literal::start)).toList()) {
      if (apart.isEmpty() || apart.getLast().end() <= literal.start()) {
        apart.add(literal);
      }
    }
    return apart;
  }

  /** The {@code {{ variables }}} that stand for a credential, each with its setting. */
  public static Map<String, String> variablesIn(String text) {
    Map<String, String> variables = new LinkedHashMap<>();
    for (MatchResult setting : settings(text)) {
      Matcher variable = TEMPLATE_VARIABLE.matcher(text).region(setting.end(), text.length());
      if (variable.lookingAt()) {
        variables.putIfAbsent(variable.group(1), nameOf(setting));
      }
    }
    return variables;
  }

  /** The text with stars for its credentials. Everything stays at its line and column. */
  public static String hide(String text) {
    return replace(text, (_, value) -> stars(value));
  }

  public static String stars(String value) {
    return value.replaceAll("\\S", "*");
  }

  /** The function is given each credential's setting and value. */
  public static String replace(String text, BinaryOperator<String> replacement) {
    return replace(text, in(text), replacement);
  }

  static String replace(String text, List<Literal> literals, BinaryOperator<String> replacement) {
    var result = new StringBuilder();
    int done = 0;
    for (Literal literal : literals) {
      result
          .append(text, done, literal.start())
          .append(
              replacement.apply(literal.setting(), text.substring(literal.start(), literal.end())));
      done = literal.end();
    }
    return done == 0 ? text : result.append(text, done, text.length()).toString();
  }

  private static String nameOf(MatchResult setting) {
    return setting.group(1).toUpperCase(Locale.ROOT);
  }

  private static List<MatchResult> settings(String text) {
    return SETTING
        .matcher(text)
        .results()
        .filter(found -> isInClause(found.start(), text))
        .toList();
  }

  private static boolean isInClause(int place, String text) {
    return CLAUSE
        .matcher(text)
        .region(Math.max(0, place - FURTHEST_FROM_CLAUSE), place)
        .results()
        .map(clause -> text.substring(clause.end(), place).replaceAll("'[^']*'|--.*", ""))
        .anyMatch(between -> !between.contains(";") && !between.matches("(?is).*\\bWHERE\\b.*"));
  }

  /** Where each value begins that SET, LET, DECLARE or JavaScript gives to a variable. */
  private static List<Integer> assignments(String variable, String text) {
    return Pattern.compile(
            "(?i)(?:\\b(?:SET|LET|VAR|CONST|DECLARE)|;)\\s*\\b"
                + variable
                + "\\b(?:\\s+\\w+(?:\\(\\d+\\))?)??\\s*(?::?=|DEFAULT)\\s*")
        .matcher(text)
        .results()
        .map(MatchResult::end)
        .toList();
  }

  static boolean isPlaceholder(String value) {
    return PLACEHOLDER.matcher(value).matches();
  }

  static Optional<Literal> literalAt(int place, String setting, String text) {
    Matcher literal = LITERAL.matcher(text).region(place, text.length());
    return literal.lookingAt()
        ? IntStream.rangeClosed(1, literal.groupCount())
            .filter(group -> literal.group(group) != null)
            .filter(group -> !isPlaceholder(literal.group(group)))
            .mapToObj(group -> new Literal(setting, literal.start(group), literal.end(group)))
            .findFirst()
        : Optional.empty();
  }
}
