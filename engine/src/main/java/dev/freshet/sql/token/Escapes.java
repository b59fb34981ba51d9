package dev.freshet.sql.token;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The escapes of a string in single quotes. */
final class Escapes {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "''|\\\\(?:([0-3][0-7]{2})|x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|(.))", Pattern.DOTALL);

  private Escapes() {}

  static String read(String written) {
    if (written.indexOf('\\') < 0) {
      return written.replace("''", "'");
    }
    return ESCAPE.matcher(written).replaceAll(found -> Matcher.quoteReplacement(meaning(found)));
  }

  /** Where an offset of the value stands in the text as written. */
  static int writtenOffset(String written, int offset) {
    int shifted = offset;
    for (Matcher escape = ESCAPE.matcher(written); escape.find() && escape.start() < shifted; ) {
      shifted += escape.group().length() - meaning(escape).length();
    }
    return shifted;
  }

  private static String meaning(MatchResult escape) {
    if (escape.group().equals("''")) {
      return "'";
    } else if (escape.group(1) != null) {
      return Character.toString(Integer.parseInt(escape.group(1), 8));
    } else if (escape.group(4) == null) {
      return Character.toString(Integer.parseInt(escape.group().substring(2), 16));
    }
    return switch (escape.group(4)) {
      case "b" -> "\b";
      case "f" -> "\f";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "0" -> "\0";
      default -> escape.group(4);
    };
  }
}
