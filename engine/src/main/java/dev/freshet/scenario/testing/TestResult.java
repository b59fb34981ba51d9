package dev.freshet.scenario.testing;

import dev.freshet.diagnostic.Words;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How a test or a scenario ended.
 *
 * @param checks for a test, one for each table that it expects rows in
 */
public record TestResult(TestCase test, Verdict verdict, List<CheckResult> checks) {
  /** The verdict on all of them. Where nothing ran, nothing has passed. */
  public static Verdict verdictOf(List<TestResult> results) {
    return results.isEmpty()
        ? Verdict.of(
            Reason.inconclusive(
                "no-tests",
                "tests",
                "There is no test or scenario to run.",
                "Write one in tests/NAME.yaml or scenarios/NAME.yaml."))
        : new Verdict(
            results.stream().flatMap(result -> result.verdict().reasons().stream()).toList(),
            Coverage.NONE);
  }

  /** As in "3 passed and 1 failed". */
  public static String summaryOf(List<TestResult> results) {
    Map<Outcome, Long> counts =
        results.stream()
            .collect(
                Collectors.groupingBy(
                    result -> result.verdict().outcome(), TreeMap::new, Collectors.counting()));
    return counts.isEmpty()
        ? "nothing ran"
        : Words.list(
            counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey().word())
                .toList());
  }
}
