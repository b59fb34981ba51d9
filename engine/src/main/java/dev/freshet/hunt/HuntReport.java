package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import java.util.List;

/**
 * What a hunt found.
 *
 * @param tried a sentence on the faults that it tried
 * @param compared the tables that it compared
 * @param leftOut what it did not try, compare or judge, each with the reason
 */
public record HuntReport(
    int trials,
    List<Finding> findings,
    String tried,
    List<ObjectId> compared,
    List<String> leftOut) {

  /** As in "2 findings in 48 trials". */
  public String headline() {
    return (findings.isEmpty() ? "No harm found" : count(findings.size(), "finding"))
        + " in "
        + count(trials, "trial");
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
