package dev.freshet.scenario.generate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The shape of the paths that a regular expression matches. It is a sequence of parts, each with
 * its possible texts, simplest first. The texts can contain a feed's placeholders.
 */
record PathTemplate(List<List<String>> parts) {
  static final String COUNT = "{n}";

  /** The values that pipelines commonly extract from a path. */
  static final List<String> VALUES =
      List.of(
          "{date}",
          "{year}{month}{day}",
          "1",
          "{year}/{month}/{day}",
          "{year}/{month}/{day}/{hour}",
          "{year}_{month}_{day}",
          "{year}{month}{day}{hour}0000",
          "{year}{month}{day}_{hour}0000",
          "{year}{month}",
          "{year}-{month}",
          "{year}",
          "{month}",
          "{month}{day}{year}",
          "{day}{month}{year}",
          "x");

  private static final List<String> CALENDAR =
      List.of("{year}", "{month}", "{day}", "{hour}", "00");
  private static final int LONGEST_RUN = 64;

  /** One character, class or escape, or a bracket or a bar, and then how often it occurs. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(\\(\\?[a-zA-Z-]+\\)|\\((?:\\?P?<\\w+>|\\?[a-zA-Z-]*:)?|\\[\\^?]?(?:\\[:\\w+:]|\\\\.|[^]])*+]|\\\\?.)(?:([*+?])|\\{(\\d{1,4})(,\\d*)?})?\\??");

  /**
   * Takes the first of any alternatives, and includes each optional group once.
   *
   * @param anything what a wildcard may be
   */
  static PathTemplate of(String regex, List<String> anything) {
    List<List<String>> parts = new ArrayList<>();
    Deque<Integer> groups = new ArrayDeque<>();
    int skipAbove = Integer.MAX_VALUE;
    for (Matcher token = TOKEN.matcher(regex); token.find(); ) {
      String atom = token.group(1);
      if (atom.startsWith("(") && !atom.endsWith(")")) {
        groups.push(parts.size());
      } else if (atom.equals(")") && !groups.isEmpty()) {
        skipAbove = groups.size() <= skipAbove ? Integer.MAX_VALUE : skipAbove;
        List<List<String>> group = List.copyOf(parts.subList(groups.pop(), parts.size()));
        for (int i = 1; i < timesOf(token) && parts.size() < LONGEST_RUN * LONGEST_RUN; i++) {
          parts.addAll(group);
        }
      } else if (atom.equals("|")) {
        skipAbove = Math.min(skipAbove, groups.size());
      } else if (groups.size() < skipAbove && !atom.matches("[$^]|\\(.*|\\\\[AbzZ]")) {
        parts.add(textsOf(token, parts, anything));
      }
    }
    return new PathTemplate(parts);
  }

  private static int timesOf(Matcher token) {
    return token.group(3) == null ? 1 : Math.min(LONGEST_RUN, Integer.parseInt(token.group(3)));
  }

  private static List<String> textsOf(
      Matcher token, List<List<String>> earlier, List<String> anything) {
    String atom = token.group(1);
    boolean isOpen =
        (token.group(2) != null && !token.group(2).equals("?")) || token.group(4) != null;
    boolean isClass =
        atom.matches("\\[.*|\\\\[dDwWsS]") || (atom.equals(".") && token.group().length() > 1);
    if (!isClass) {
      return List.of(atom.substring(atom.length() - 1).repeat(timesOf(token)));
    }
    List<String> texts = new ArrayList<>();
    if (isOpen) {
      texts.addAll(atom.equals(".") ? anything : List.of());
      Collections.addAll(texts, "1", COUNT);
      texts.addAll(VALUES);
    } else {
      texts.add(nextOfCalendar(earlier));
      texts.addAll(VALUES);
    }
    "1xX_-/ .".chars().forEach(c -> texts.add(Character.toString(c).repeat(timesOf(token))));
    texts.add(atom.replaceAll("^\\[\\\\?(.).*", "$1").repeat(timesOf(token)));
    Predicate<String> fits = FileNames.matcherOf(token.group());
    List<String> fitting =
        texts.stream().distinct().filter(text -> fits.test(FileNames.sampleOf(text))).toList();
    return fitting.isEmpty() ? List.of("") : fitting;
  }

  /** Two digits after a year are its month, and so on. */
  private static String nextOfCalendar(List<List<String>> earlier) {
    return earlier.reversed().stream()
        .map(part -> CALENDAR.indexOf(part.getFirst()))
        .filter(index -> index >= 0)
        .findFirst()
        .map(index -> CALENDAR.get(Math.min(index + 1, CALENDAR.size() - 1)))
        .orElse(CALENDAR.getFirst());
  }

  /** The plainest text of each part. */
  List<String> plainest() {
    return new ArrayList<>(parts.stream().map(List::getFirst).toList());
  }
}
