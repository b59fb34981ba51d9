package dev.freshet.project;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The order in which scripts run: plain ones as they were named, then versioned ones by version
 * across all folders, then repeatable ones, then those that always run.
 */
public final class ScriptOrder {
  private static final Pattern VERSIONED = Pattern.compile("(?i)V(\\d.*?)__.*");
  private static final Pattern PREFIX = Pattern.compile("(?i)(V\\d.*?|R|A)__(?=.+\\.)");
  private static final Pattern UNDO = Pattern.compile("U\\d[\\d._]*__.*");
  private static final Pattern CALLBACK = Pattern.compile("afterMigrate(__.*)?\\.sql");

  private static final Pattern OF_FLYWAY = Pattern.compile("(V\\d[\\d._]*|R)__.*");
  private static final Pattern ANY_CALLBACK =
      Pattern.compile("(before|after)(Each)?Migrate\\w*\\.sql");
  private static final Pattern NEAR_MISS =
      Pattern.compile("(?i)V[._-]?\\d.*|[RA][\\d.]*[_-].*|V.*__.*");

  /** The order of versions, such as 1.9 and 1.10. */
  public static final Comparator<String> VERSIONS = ScriptOrder::compare;

  private enum Turn {
    PLAIN,
    VERSIONED,
    REPEATABLE,
    ALWAYS
  }

  /** A script with what it is sorted by, worked out once. */
  private record Ranked(OriginalScript script, String path, Turn turn, String key) {
    Ranked(OriginalScript script) {
      this(
          script,
          script.home(),
          ScriptOrder.turn(fileName(script.home())),
          ScriptOrder.key(fileName(script.home())));
    }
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
        .flatMap(batch ->
            batch.stream()
                .map(Ranked::new)
                .sorted(Comparator.comparing(Ranked::path, ScriptOrder::compare)))
        .sorted(Comparator.comparing(Ranked::turn).thenComparing(Ranked::key, ScriptOrder::compare))
        .map(Ranked::script)
        .toList();
  }

  /** The version of a versioned script, with dots. */
  public static Optional<String> versionOf(String path) {
    return Optional.of(fileName(path))
        .filter(name -> turn(name) == Turn.VERSIONED)
        .map(ScriptOrder::key);
  }

  static boolean runsAlways(String path) {
    return turn(fileName(path)) == Turn.ALWAYS;
  }

  /** Whether a tool that has versions takes a script of this name for one of its own. */
  static boolean isRunBy(Tool tool, String path) {
    String name = fileName(path);
    boolean callback = CALLBACK.matcher(name).matches();
    return tool == Tool.FLYWAY
        ? callback || OF_FLYWAY.matcher(name).matches()
        : !callback && isMigration(path);
  }

  /** Whether its name suggests that someone expects a tool to run it. */
  static boolean seemsMeantToRun(String path) {
    return NEAR_MISS.matcher(fileName(path)).matches() || isCallback(path);
  }

  static boolean isCallback(String path) {
    return ANY_CALLBACK.matcher(fileName(path)).matches();
  }

  static boolean isUndo(String path) {
    return UNDO.matcher(fileName(path)).matches();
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
    return name.regionMatches(true, 0, "A__", 0, 3) || CALLBACK.matcher(name).matches()
        ? Turn.ALWAYS
        : Turn.PLAIN;
  }

  private static String key(String name) {
    Matcher version = VERSIONED.matcher(name);
    if (version.matches()) {
      return version.group(1).replace('_', '.');
    }
    return turn(name) == Turn.PLAIN ? "" : name;
  }

  /** Runs of digits compare as numbers, and letters in any case. */
  private static int compare(String left, String right) {
    int i = 0;
    int j = 0;
    while (i < left.length() && j < right.length()) {
      int leftEnd = endOfDigits(left, i);
      int rightEnd = endOfDigits(right, j);
      boolean numbers = leftEnd > i && rightEnd > j;
      int order =
          numbers
              ? new BigInteger(left.substring(i, leftEnd))
                  .compareTo(new BigInteger(right.substring(j, rightEnd)))
              : Character.compare(
                  Character.toLowerCase(left.charAt(i)), Character.toLowerCase(right.charAt(j)));
      if (order != 0) {
        return order;
      }
      i = numbers ? leftEnd : i + 1;
      j = numbers ? rightEnd : j + 1;
    }
    return Integer.compare(left.length() - i, right.length() - j);
  }

  private static int endOfDigits(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
