package dev.freshet.cli.output;

import dev.freshet.scenario.testing.TestCase;
import dev.freshet.scenario.testing.TestResult;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Reason;
import java.io.PrintWriter;
import java.util.List;

/** Tells how some tests and scenarios ended. */
public record TestSummary(List<TestResult> results) {
  private static final String INDENT = "    ";

  public void print(PrintWriter out, boolean asJson) {
    var verdict = new VerdictPrinter(TestResult.verdictOf(results));
    if (asJson) {
      verdict
          .addReasonsTo(new JsonObject())
          .put("tests", results.stream().map(TestSummary::json).toList())
          .printLine(out);
    } else {
      results.forEach(result -> print(result, out));
      verdict.printResult(
          out,
          results.isEmpty() ? "" : TestResult.summaryOf(results) + ".",
          _ -> results.isEmpty());
    }
  }

  public List<JunitReport> reports() {
    return results.isEmpty()
        ? List.of(
            new JunitReport(
                "tests", TestResult.verdictOf(results), "there are tests", List.of(), _ -> false))
        : results.stream().map(TestSummary::report).toList();
  }

  private static void print(TestResult result, PrintWriter out) {
    out.println(
        "%-12s  %-8s  %s"
            .formatted(
                result.verdict().outcome().word(),
                result.test().kind(),
                TextTable.visible(result.test().name())));
    for (Reason reason : result.verdict().reasons()) {
      out.println(INDENT + TextTable.visible(reason.placedText()));
      result.checks().stream()
          .filter(check -> CheckResult.isBehind(reason) && check.name().equals(reason.subject()))
          .forEach(
              check -> TextTable.printEvidence(check.columns(), check.rows(), out, INDENT + "  "));
    }
  }

  private static JsonObject json(TestResult result) {
    TestCase test = result.test();
    return new VerdictPrinter(result.verdict())
        .addReasonsTo(
            new JsonObject()
                .put("name", test.name())
                .put("kind", test.kind())
                .put("file", test.path()))
        .put("checks", result.checks().stream().map(RunSummary::json).toList());
  }

  private static JunitReport report(TestResult result) {
    TestCase test = result.test();
    return new JunitReport(
        test.kind() + "s." + test.name(),
        result.verdict(),
        test.isScenario() ? "the scenario runs" : "the task runs",
        result.checks(),
        CheckResult::isBehind);
  }
}
