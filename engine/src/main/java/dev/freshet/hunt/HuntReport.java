package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Words;
import dev.freshet.verdict.Verdict;
import java.util.List;

/**
 * What a hunt found.
 *
 * @param conditions what the sources must never do, for a pass to hold
 * @param tried a sentence on the faults that it tried
 * @param compared the tables that it compared
 * @param leftOut what it did not try, compare or judge, each with the reason
 */
public record HuntReport(
    Verdict verdict,
    int trials,
    List<HuntFinding> findings,
    List<Condition> conditions,
    String tried,
    List<ObjectId> compared,
    List<String> leftOut) {

  static final String INTERRUPTED = "interrupted";

  /** As in "2 findings in 48 trials". */
  public String headline() {
    boolean stopped =
        verdict.reasons().stream().anyMatch(reason -> reason.kind().equals(INTERRUPTED));
    String made = (stopped ? "a hunt that was stopped after " : "") + Words.count(trials, "trial");
    if (!findings.isEmpty()) {
      return Words.count(findings.size(), "finding") + " in " + made;
    }
    return switch (verdict.outcome()) {
      case PASSED ->
          "No harm found"
              + (conditions.isEmpty()
                  ? ""
                  : ", on " + Words.count(conditions.size(), "condition") + ",")
              + " in "
              + made;
      case INCONCLUSIVE -> "Too little was seen in " + made;
      case FAILED -> "Failures with no fault added, and no finding in " + made;
    };
  }
}
