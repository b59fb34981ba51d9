package dev.freshet.diagnostic;

import java.util.List;

/** Counts and lists as they stand in a sentence. */
public final class Words {
  private Words() {}

  /** As in "1 row" and "2 rows". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** As in "a, b and c". */
  public static String list(List<String> items) {
    return items.size() < 2
        ? String.join("", items)
        : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
  }
}
