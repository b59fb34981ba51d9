package dev.freshet.cli;

import dev.freshet.cli.option.JunitOption;
import dev.freshet.cli.output.Console;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.cli.output.JunitReport;
import dev.freshet.cli.output.VerdictPrinter;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.diagnostic.Diagnostic;
import java.util.List;

/** Tells why a design could not be deployed. */
final class DeploymentErrorPrinter {
  private DeploymentErrorPrinter() {}

  /** Gives the exit status. */
  static int report(DeploymentException refusal, Console console, boolean json) {
    Diagnostic problem = refusal.diagnostic();
    console.say(problem.render());
    console.say(
        refusal.lenientWouldRun()
            ? "Nothing was run. With --lenient this is only a warning."
            : "Nothing was run.");
    if (json) {
      JsonObject error =
          StatementPrinter.error(refusal.kind(), refusal.code(), problem)
              .put("file", problem.span().source().name());
      new VerdictPrinter(refusal.verdict())
          .addReasonsTo(new JsonObject())
          .put("error", error)
          .printLine(console.out());
    }
    return ExitStatus.of(refusal.verdict());
  }

  /** The same for a command that ends in a verdict. */
  static int report(
      DeploymentException refusal,
      Console console,
      boolean json,
      JunitOption junit,
      String scenario) {
    int status = report(refusal, console, json);
    if (!json) {
      new VerdictPrinter(refusal.verdict()).printResult(console.out(), "", _ -> false);
    }
    junit.write(() -> JunitReport.ofRun(scenario, refusal.verdict(), List.of()));
    return status;
  }
}
