package dev.freshet.query.function.text;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.function.declare.CodePoints;
import dev.freshet.query.function.declare.TextLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A regular expression with its parameters. RE2 lacks what Snowflake lacks, namely look-around and
 * back-references, and no pattern makes it slow. As in POSIX the longest match wins, so no
 * quantifier is lazy.
 */
final class Regex {
  /** In place of a group: the first one if the parameters hold {@code e}, else the whole match. */
  static final long DEFAULT_GROUP = -1;

  private final Pattern pattern;
  private final boolean extractsGroup;

  /** An empty pattern is found nowhere, though it matches an empty text. */
  private final boolean isEmpty;

  Regex(String regex, String parameters) {
    if (!parameters.matches("[cimes]*")) {
      throw ErrorCode.BAD_REGULAR_EXPRESSION.error(
          "Invalid parameter value: " + parameters + ". Reason: Unknown regexp parameter");
    }
    int flags =
        (parameters.lastIndexOf('i') > parameters.lastIndexOf('c') ? Pattern.CASE_INSENSITIVE : 0)
            | (parameters.contains("m") ? Pattern.MULTILINE : 0)
            | (parameters.contains("s") ? Pattern.DOTALL : 0);
    pattern = Patterns.compile(regex, flags | Pattern.LONGEST_MATCH);
    isEmpty = regex.isEmpty();
    extractsGroup = parameters.contains("e");
  }

  boolean matches(String text) {
    return pattern.matches(text);
  }

  /** The text of a group in each match from one on. A group that took no part is left out. */
  List<String> extract(String text, long position, long occurrence, long group, int most) {
    int chosen = group(group);
    List<String> found = new ArrayList<>();
    Matcher match = pattern.matcher(text.substring(start(text, position)));
    boolean more = skipTo(match, occurrence);
    for (int taken = 1; more; taken++) {
      if (match.start(chosen) >= 0) {
        found.add(match.group(chosen));
      }
      more = taken < most && match.find();
    }
    return found;
  }

  /** The position at which a match starts, or the one after its end, or 0 if there is none. */
  int locate(String text, long position, long occurrence, boolean end, long group) {
    int start = start(text, position);
    int chosen = group(group);
    Matcher match = pattern.matcher(text.substring(start));
    if (!skipTo(match, occurrence) || match.start(chosen) < 0) {
      return 0;
    }
    return text.codePointCount(0, start + (end ? match.end(chosen) : match.start(chosen))) + 1;
  }

  /** Replaces one occurrence, or all if that is 0. A backslash and a digit stand for a group. */
  String replace(String text, String replacement, long position, long occurrence) {
    int start = start(text, position);
    Matcher match = pattern.matcher(text.substring(start));
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (long number = 1; !isEmpty && match.find(); number++) {
      if (occurrence == 0 || occurrence == number) {
        expand(replacement, match, out.append(text, copied, start + match.start()));
        TextLimit.check(out.length());
        copied = start + match.end();
      }
    }
    return out.append(text, copied, text.length()).toString();
  }

  private void expand(String replacement, Matcher match, StringBuilder out) {
    for (int i = 0; i < replacement.length(); i++) {
      boolean escapes = replacement.charAt(i) == '\\' && i + 1 < replacement.length();
      char character = replacement.charAt(escapes ? ++i : i);
      if (escapes && character >= '0' && character <= '9') {
        out.append(requireNonNullElse(match.group(group(character - '0')), ""));
      } else {
        out.append(character);
      }
    }
  }

  private int group(long asked) {
    if (asked == DEFAULT_GROUP) {
      return extractsGroup ? Math.min(1, pattern.groupCount()) : 0;
    }
    if (asked < 0 || asked > pattern.groupCount()) {
      throw invalid(asked, "The pattern has no such group");
    }
    return (int) asked;
  }

  private boolean skipTo(Matcher match, long occurrence) {
    if (occurrence < 1) {
      throw invalid(occurrence, "Occurrence must be positive");
    }
    return !isEmpty && LongStream.range(0, occurrence).allMatch(_ -> match.find());
  }

  private static int start(String text, long position) {
    if (position < 1) {
      throw invalid(position, "Position must be positive");
    }
    return CodePoints.offset(text, position - 1);
  }

  private static SqlException invalid(long value, String reason) {
    return ErrorCode.BAD_REGULAR_EXPRESSION.error(
        "Invalid parameter value: " + value + ". Reason: " + reason);
  }
}
