package dev.freshet.query.function.text;

import static dev.freshet.query.function.declare.FunctionParameter.ARRAY;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.function.declare.CodePoints;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import dev.freshet.value.VariantArray;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that find words in texts, or tell how alike two texts are. */
public final class SearchFunctions {
  private static final String DELIMITERS = " [];<>(){}|!,'\"*&?+/:=@.-$%\\_\n\r\t";

  /** The digit of each letter from A. A 0 parts two equal digits, and a dash does not. */
  private static final String SOUNDS = "0123012-02245501262301-202";

  private static final int LONGEST_REWARDED_PREFIX = 4;

  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar(
                  "SEARCH(data, words [, analyzer, search_mode])",
                  "Whether a text, or one of several in brackets, holds any of the words, or with a"
                      + " mode 'AND', 'PHRASE' or 'EXACT' all of them.")
              .named("SEARCH_DATA", "SEARCH_STRING", "ANALYZER", "SEARCH_MODE")
              .form(
                  ReturnTypes.BOOLEAN,
                  ARRAY,
                  TEXT,
                  TEXT.orElse("DEFAULT_ANALYZER"),
                  TEXT.orElse("OR"),
                  (data, words, analyzer, mode) -> inAny(data, matcher(words, analyzer, mode))),
          scalar(
                  "SEARCH_IP(data, range)",
                  "Whether a text, or one of several in brackets, holds an IP address in a range.")
              .form(
                  ReturnTypes.BOOLEAN,
                  ARRAY,
                  TEXT.compiled(IpAddress.class, SearchFunctions::range),
                  (data, range) -> inAny(data, text -> holdsAddress(text, range))),
          scalar("SOUNDEX(text)", "A letter and three digits that tell how a name sounds.")
              .form(ReturnTypes.type(SqlType.text(7)), TEXT, text -> soundex(text, true)),
          scalar(
                  "SOUNDEX_P123(text)",
                  "As SOUNDEX, but the second letter counts even if it sounds like the first.")
              .form(ReturnTypes.type(SqlType.text(7)), TEXT, text -> soundex(text, false)),
          scalar(
                  "JAROWINKLER_SIMILARITY(a, b)",
                  "How alike two texts are in any letter case, from 0 to 100.")
              .form(ReturnTypes.COUNT, TEXT, TEXT, SearchFunctions::similarity));

  private SearchFunctions() {}

  /**
   * The binder gives the data as an array of its fields. Those that hold no text are passed over.
   */
  private static @Nullable Boolean inAny(VariantArray fields, Predicate<String> test) {
    List<@Nullable Object> values = fields.toList();
    values.removeIf(Objects::isNull);
    return values.isEmpty()
        ? null
        : values.stream()
            .filter(value -> value instanceof String || Types.of(value).isSemiStructured())
            .anyMatch(value -> test.test(String.valueOf(value)));
  }

  private static Predicate<String> matcher(String words, String analyzer, String mode) {
    if (analyzer.equalsIgnoreCase("NO_OP_ANALYZER")) {
      return words::equals;
    } else if (!analyzer.equalsIgnoreCase("DEFAULT_ANALYZER")) {
      throw SqlException.unsupported("SEARCH with the analyzer " + analyzer);
    }
    List<String> wanted = tokens(words);
    return switch (mode.toUpperCase(Locale.ROOT)) {
      case "OR" -> text -> !Collections.disjoint(tokens(text), wanted);
      case "AND" -> text -> !wanted.isEmpty() && tokens(text).containsAll(wanted);
      case "PHRASE" ->
          text -> !wanted.isEmpty() && Collections.indexOfSubList(tokens(text), wanted) >= 0;
      case "EXACT" ->
          text ->
              standsAlone(
                  words.toLowerCase(Locale.ROOT), " " + text.toLowerCase(Locale.ROOT) + " ");
      default ->
          throw ErrorCode.INVALID_VALUE.error(
              "Invalid SEARCH_MODE '" + mode + "': it must be 'OR', 'AND', 'PHRASE' or 'EXACT'.");
    };
  }

  private static List<String> tokens(String text) {
    return CodePoints.tokens(text.toLowerCase(Locale.ROOT), DELIMITERS);
  }

  private static boolean standsAlone(String part, String padded) {
    return IntStream.range(1, padded.length() - part.length())
        .anyMatch(at ->
            padded.startsWith(part, at)
                && DELIMITERS.indexOf(padded.charAt(at - 1)) >= 0
                && DELIMITERS.indexOf(padded.charAt(at + part.length())) >= 0);
  }

  private static IpAddress range(String text) {
    IpAddress range = IpAddress.parse(text);
    if (range == null) {
      throw ErrorCode.BAD_ADDRESS.error(
          "SEARCH_IP needs an IP address or a CIDR range, and '" + text + "' is neither.");
    }
    return range;
  }

  private static boolean holdsAddress(String text, IpAddress range) {
    return IpAddress.WRITTEN
        .matcher(text)
        .results()
        .flatMap(found -> Stream.ofNullable(IpAddress.parse(found.group())))
        .anyMatch(range::covers);
  }

  private static String soundex(String text, boolean firstLetterSounds) {
    var code = new StringBuilder();
    char last = '0';
    for (char letter : text.toUpperCase(Locale.ROOT).replaceAll("[^A-Z]", "").toCharArray()) {
      char sound = SOUNDS.charAt(letter - 'A');
      if (code.isEmpty()) {
        code.append(letter);
        last = firstLetterSounds ? sound : '0';
      } else if (sound != '-') {
        code.append(sound == last || sound == '0' ? "" : sound);
        last = sound;
      }
    }
    return code.append("0000").substring(0, 4);
  }

  private static long similarity(String left, String right) {
    CodePoints.requireComparable("JAROWINKLER_SIMILARITY", left, right);
    int[] a = left.toLowerCase(Locale.ROOT).codePoints().toArray();
    int[] b = right.toLowerCase(Locale.ROOT).codePoints().toArray();
    double jaro = jaro(a, b);
    int differ = Arrays.mismatch(a, b);
    int prefix = Math.min(differ < 0 ? a.length : differ, LONGEST_REWARDED_PREFIX);
    // The last term keeps a whole percentage from being lost to rounding.
    return (long) (100 * (jaro > 0.7 ? jaro + prefix * 0.1 * (1 - jaro) : jaro) + 1e-9);
  }

  private static double jaro(int[] a, int[] b) {
    int reach = Math.max(0, Math.max(a.length, b.length) / 2 - 1);
    var matchedInA = new BitSet();
    var matchedInB = new BitSet();
    for (int i = 0; i < a.length; i++) {
      for (int j = Math.max(0, i - reach);
          j <= Math.min(b.length - 1, i + reach) && !matchedInA.get(i);
          j++) {
        if (a[i] == b[j] && !matchedInB.get(j)) {
          matchedInA.set(i);
          matchedInB.set(j);
        }
      }
    }
    int[] inA = matchedInA.stream().toArray();
    int[] inB = matchedInB.stream().toArray();
    long swaps = IntStream.range(0, inA.length).filter(k -> a[inA[k]] != b[inB[k]]).count() / 2;
    double matches = inA.length;
    return matches == 0
        ? 0
        : (matches / a.length + matches / b.length + (matches - swaps) / matches) / 3;
  }
}
