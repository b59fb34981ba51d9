package dev.freshet.scenario.testing;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.List;
import java.util.stream.Stream;

/**
 * One thing that {@code freshet test} runs: a task's test, or a scenario.
 *
 * @param path its file within the workspace
 */
public record TestCase(String path, boolean isScenario) {
  static TestCase ofTest(String path) {
    return new TestCase(path, false);
  }

  /** The tests, and then the scenarios. */
  public static List<TestCase> allOf(Snapshot files) {
    return Stream.concat(
            files.testFiles().stream().map(TestCase::ofTest),
            files.scenarioNames().stream()
                .map(name -> new TestCase(files.scenarioFile(name), true)))
        .toList();
  }

  /** Its path under tests/ or scenarios/, without the ending. */
  public String name() {
    return path.replaceAll("^[^/]*/|\\.ya?ml$", "");
  }

  public String kind() {
    return isScenario ? "scenario" : "test";
  }

  /** Throws an {@link InputException} if its file cannot be read. */
  public void requireReadable(Snapshot files) {
    if (isScenario) {
      ScenarioFile.read(files.source(path));
    } else {
      TaskTestFile.read(files.source(path));
    }
  }

  /** Runs it, and stores nothing. If it cannot be set up, it has failed. */
  public TestResult run(Design design, boolean lenient, Cancellation cancellation) {
    Source source = design.snapshot().source(path);
    try {
      Simulation.requireDeployable(design);
    } catch (DeploymentException refusal) {
      return new TestResult(this, refusal.verdict(), List.of());
    }
    try {
      if (!isScenario) {
        return new TaskTestRunner(design, TaskTestFile.read(source), lenient, cancellation).run();
      }
      ScenarioFile file = ScenarioFile.read(source);
      var simulation = new Simulation(design, file, file.scenario().seed(), lenient);
      RunReport report = cancellation.run(simulation::cancel, simulation::run);
      return new TestResult(this, report.result().verdict(), report.checks());
    } catch (DeploymentException refusal) {
      boolean isOwn =
          refusal.kind() != SqlException.Kind.UNSUPPORTED
              && refusal.diagnostic().span().source().name().equals(path);
      return isOwn
          ? notSetUp(refusal.diagnostic())
          : new TestResult(this, refusal.verdict(), List.of());
    } catch (InputException refusal) {
      return notSetUp(refusal.diagnostic().orElseThrow(() -> refusal));
    }
  }

  private TestResult notSetUp(Diagnostic problem) {
    return new TestResult(
        this,
        Verdict.of(
            Reason.failed(
                    "failed-setup",
                    name(),
                    "The " + kind() + " cannot be run: " + Words.sentence(problem.message()))
                .withRemedy(problem.hint())
                .at(problem.span().toString())),
        List.of());
  }
}
