package dev.freshet.cli;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.cli.option.DesignOptions;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.option.JunitOption;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.Progress;
import dev.freshet.cli.output.TestSummary;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.scenario.testing.TestCase;
import dev.freshet.scenario.testing.TestResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Run the tests of single tasks, and every scenario.")
final class TestCommand extends Subcommand {
  @Mixin private DesignOptions workspace = new DesignOptions();

  @Parameters(
      index = "1..*",
      paramLabel = "NAME",
      description =
          "Run only these tests or scenarios. The names tests and scenarios mean all of that kind.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--lenient",
      description = "Only warn of rules about privileges and the layout of task graphs.")
  private boolean lenient;

  @Mixin private JunitOption junit = new JunitOption();
  @Mixin private FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    Design design = workspace.design();
    junit.check(workspace.folder);
    List<TestCase> chosen = chosenFrom(TestCase.allOf(design.snapshot()));
    for (TestCase test : chosen) {
      test.requireReadable(design.snapshot());
      junit.checkApartFrom(workspace.folder.resolve(test.path()));
    }
    var cancellation = new Cancellation();
    var done = new AtomicInteger();
    List<TestResult> results;
    try {
      results =
          Progress.watch(
              "Testing",
              () -> done.get() / (double) Math.max(1, chosen.size()),
              cancellation::cancel,
              console(),
              () ->
                  chosen.stream()
                      .map(test -> {
                        TestResult result = test.run(design, lenient, cancellation);
                        done.incrementAndGet();
                        return result;
                      })
                      .toList());
    } catch (CancellationException _) {
      return ExitStatus.INTERRUPTED;
    }
    var summary = new TestSummary(results);
    summary.print(console().out(), format.isJson());
    junit.writeAll(summary.reports());
    return ExitStatus.of(TestResult.verdictOf(results));
  }

  private List<TestCase> chosenFrom(List<TestCase> all) {
    for (String name : names) {
      if (!name.matches("tests|scenarios") && all.stream().noneMatch(test -> isMeant(test, name))) {
        throw new InputException(
            "There is no test or scenario '"
                + name
                + "'. "
                + requireNonNullElse(
                    Suggestions.didYouMean(name, all.stream().map(TestCase::name).toList()),
                    "Leave out the name to run them all."));
      }
    }
    return all.stream()
        .filter(test -> names.isEmpty() || names.stream().anyMatch(name -> isMeant(test, name)))
        .toList();
  }

  private static boolean isMeant(TestCase test, String name) {
    return List.of(test.name(), test.path(), test.kind() + "s").contains(name);
  }
}
