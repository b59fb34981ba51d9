package dev.freshet.diagnostic;

import java.util.List;

/** Counts and lists as they stand in a sentence. */
public final class Words {
  private Words() {}

  /** As in "1 row" and "2 rows". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** A message on one line, with a full stop. */
  public static String sentence(String message) {
    String line = message.strip().replaceAll("\\s*\\R\\s*", " ");
    return line.endsWith(".") || line.endsWith("?") ? line : line + ".";
  }

  /** The first few items of a list, as in "a, b and 3 more". */
  public static String some(List<String> items, int most) {
    return items.size() <= most
        ? list(items)
        : String.join(", ", items.subList(0, most)) + " and " + (items.size() - most) + " more";
  }

  /** As in "a, b and c". */
  public static String list(List<String> items) {
    return items.size() < 2
        ? String.join("", items)
        : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
  }
}
