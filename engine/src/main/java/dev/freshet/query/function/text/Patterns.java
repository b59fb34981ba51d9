package dev.freshet.query.function.text;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Compiles users' regular expressions, which then match in linear time. */
public final class Patterns {
  private static final long LARGEST = 20_000;
  private static final Pattern COUNT = Pattern.compile("\\{(?:\\d*,)?(\\d{1,9}),?}");

  private Patterns() {}

  public static Pattern compile(String regex, int flags) {
    if (regex.length() > LARGEST || writtenOut(regex) > LARGEST) {
      throw SqlException.unsupported(
          "a regular expression of more than "
              + LARGEST
              + " characters, once its counted repeats are written out");
    }
    try {
      return Pattern.compile(regex, flags);
    } catch (PatternSyntaxException error) {
      throw ErrorCode.BAD_REGULAR_EXPRESSION.error(
          "Invalid regular expression: '" + regex + "', " + error.getDescription());
    }
  }

  /** RE2/J copies what a count repeats, so nested counts multiply. */
  private static double writtenOut(String regex) {
    Deque<Double> groupStarts = new ArrayDeque<>();
    double size = 0;
    double last = 0;
    for (int i = 0; i < regex.length(); i++) {
      char c = regex.charAt(i);
      var count =
          c == '{' ? COUNT.matcher(regex.substring(i, Math.min(regex.length(), i + 21))) : null;
      if (count != null && count.lookingAt()) {
        double more = last * Math.max(0, Long.parseLong(count.group(1)) - 1);
        size += more;
        last += more;
        i += count.end() - 1;
      } else if (c == '(') {
        groupStarts.push(size);
      } else if (c == ')' && !groupStarts.isEmpty()) {
        last = ++size - groupStarts.pop();
      } else {
        i += c == '\\' ? 1 : 0;
        size++;
        last = 1;
      }
    }
    return size;
  }
}
