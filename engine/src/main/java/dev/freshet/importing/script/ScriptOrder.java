package dev.freshet.importing.script;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The order in which scripts run: plain ones as they were named, then versioned ones by version
 * across all folders, then repeatable ones, then those that always run.
 */
public final class ScriptOrder {
  private static final Pattern VERSIONED = Pattern.compile("(?i)V(\\d[\\d._]*?)__.*");
  private static final Pattern PREFIX = Pattern.compile("(?i)(V\\d[\\d._]*?|R|A)__(?=.+\\.)");
  private static final Pattern PIECE = Pattern.compile("\\d+|\\D");
  private static final Comparator<String> NATURAL =
      (left, right) -> Arrays.compare(pieces(left), pieces(right), ScriptOrder::comparePieces);

  private enum Turn {
    PLAIN,
    VERSIONED,
    REPEATABLE,
    ALWAYS
  }

  private ScriptOrder() {}

  /** Each group is what one path of the command line holds. */
  public static List<OriginalScript> of(List<List<OriginalScript>> groups) {
    boolean allNumbered = groups.stream().flatMap(List::stream).allMatch(OriginalScript::ordered);
    boolean looseFiles = groups.stream().allMatch(group -> group.size() == 1);
    // A shell lists 10.sql before 2.sql.
    List<List<OriginalScript>> batches =
        allNumbered && looseFiles
            ? List.of(groups.stream().flatMap(List::stream).toList())
            : groups;
    return batches.stream()
        .flatMap(
            batch -> batch.stream().sorted(Comparator.comparing(OriginalScript::home, NATURAL)))
        .sorted(
            Comparator.comparing((OriginalScript script) -> turn(fileName(script.home())))
                .thenComparing(script -> key(fileName(script.home())), NATURAL))
        .toList();
  }

  public static boolean isNumbered(String path) {
    return isMigration(path) || path.matches("(?i)(.*/)?v?\\d.*");
  }

  public static boolean isMigration(String path) {
    return turn(fileName(path)) != Turn.PLAIN;
  }

  /** The path without what only told the script's turn among migrations. */
  public static String withoutVersion(String path) {
    String name = fileName(path);
    Matcher prefix = PREFIX.matcher(name);
    return prefix.lookingAt()
        ? path.substring(0, path.length() - name.length()) + name.substring(prefix.end())
        : path;
  }

  private static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static Turn turn(String name) {
    if (VERSIONED.matcher(name).matches()) {
      return Turn.VERSIONED;
    } else if (name.regionMatches(true, 0, "R__", 0, 3)) {
      return Turn.REPEATABLE;
    }
    return name.regionMatches(true, 0, "A__", 0, 3) ? Turn.ALWAYS : Turn.PLAIN;
  }

  private static String key(String name) {
    Matcher version = VERSIONED.matcher(name);
    if (version.matches()) {
      return version.group(1).replace('_', '.');
    }
    return turn(name) == Turn.PLAIN ? "" : name;
  }

  private static String[] pieces(String text) {
    return PIECE
        .matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .toArray(String[]::new);
  }

  private static int comparePieces(String left, String right) {
    return left.matches("\\d+") && right.matches("\\d+")
        ? new BigInteger(left).compareTo(new BigInteger(right))
        : left.compareTo(right);
  }
}
