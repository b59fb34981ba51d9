package dev.freshet.scenario.testing;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.Account;
import dev.freshet.account.ConnectedAccount;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.design.Design;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.diagnostic.Words;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.judge.RunJudge;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;

/** Runs the test of one task in a throwaway account, and judges it. */
public record TaskTestRunner(
    Design design, TaskTestFile test, boolean lenient, Cancellation cancellation) {
  private interface Look<T> {
    T at(Account account, TestAccount prepared, Session session);
  }

  /**
   * Throws a {@link DeploymentException} or an {@link InputException} if the test cannot be set up.
   */
  public TestResult run() {
    return inAccount((account, prepared, session) -> {
      TaskRun run = prepared.runTask();
      List<Reason> reasons = new ArrayList<>(RunJudge.doubtsIn(account));
      design.project().ifPresent(project -> reasons.addAll(project.doubts()));
      Failure failure = run.failure();
      List<CheckResult> checks = new ArrayList<>();
      if (failure != null && failure.unsupported()) {
        reasons.add(
            Reason.notSimulated(run.task().fullName(), failure.message(), true)
                .withRemedy("Give what it calls a stand-in in the test.")
                .at(failure.place()));
      } else if (stateOf(run) != test.state()) {
        reasons.add(wrongState(run));
      } else {
        // Rows that differ prove nothing where a part of the task did not run as it would.
        boolean isSure = RunJudge.doubtsIn(account).isEmpty();
        BiConsumer<CheckResult, YamlNode> note =
            (judged, place) -> {
              CheckResult check =
                  judged.ok() || isSure
                      ? judged
                      : new CheckResult(
                          judged.name(),
                          Outcome.INCONCLUSIVE,
                          judged.message(),
                          judged.columns(),
                          judged.rows());
              checks.add(check);
              check.reason().ifPresent(reason -> reasons.add(reason.at(place.span().toString())));
            };
        test.expected()
            .forEach(rows ->
                note.accept(
                    new ExpectedRows(prepared.table(rows.table()), rows.rows(), session)
                        .judge(design),
                    rows.table()));
        test.returns().ifPresent(value -> note.accept(returnValue(run, value.text()), value));
      }
      return new TestResult(
          TestCase.ofTest(test.surroundings().path()),
          new Verdict(reasons, coverageOf(run)),
          checks);
    });
  }

  /** The rows that the test leaves in each table that it expects something of. */
  public List<Result> rowsFound() {
    return inAccount((_, prepared, session) -> {
      prepared.runTask();
      return test.expected().stream()
          .map(rows -> session.read(prepared.table(rows.table())))
          .toList();
    });
  }

  private <T> T inAccount(Look<T> look) {
    ScenarioFile surroundings = test.surroundings();
    try (ConnectedAccount connected =
        new Simulation(design, surroundings, surroundings.scenario().seed(), lenient)
            .deployOnly()) {
      Account account = connected.account();
      Session session = account.connect(Pace.INSTANT, connected.session().context(), "test");
      return cancellation.run(
          account.clock()::stop,
          () ->
              account
                  .clock()
                  .drive(() ->
                      look.at(account, new TestAccount(design, test, account, session), session)));
    }
  }

  private static RunState stateOf(TaskRun run) {
    return run.state().isError() ? RunState.FAILED : run.state();
  }

  private Reason wrongState(TaskRun run) {
    String name = run.task().fullName();
    String place = test.task().span().toString();
    Failure failure = run.failure();
    if (run.state() == RunState.SKIPPED) {
      return Reason.failed("wrong-state", name, name + " was skipped, because its WHEN was false.")
          .withRemedy(
              "Rows under 'given' are in no stream. Put new rows under 'changes', or write 'state:"
                  + " skipped'.")
          .at(place);
    } else if (failure != null) {
      return Reason.failed(
              "wrong-state", name, name + " failed: " + Words.sentence(failure.message()))
          .withRemedy(failure.hint())
          .at(requireNonNullElse(failure.place(), place));
    }
    return Reason.failed(
            "wrong-state",
            name,
            name
                + " succeeded, and the test expects the state "
                + test.state().name().toLowerCase(Locale.ROOT)
                + ".")
        .at(place);
  }

  private static CheckResult returnValue(TaskRun run, String expected) {
    String found = run.returnValue();
    return CheckResult.of(
        "the return value",
        expected.equals(found),
        "It is "
            + (found == null ? "not set" : "'" + found + "'")
            + (expected.equals(found) ? "." : ", and '" + expected + "' was expected."));
  }

  private static Coverage coverageOf(TaskRun run) {
    Failure failure = run.failure();
    Coverage.State state =
        switch (stateOf(run)) {
          case SUCCEEDED -> Coverage.State.AT_WORK;
          case SKIPPED -> Coverage.State.NEVER_RAN;
          default ->
              failure != null && failure.unsupported()
                  ? Coverage.State.NOT_SIMULATED
                  : Coverage.State.FAILED;
        };
    return new Coverage(List.of(new Coverage.Worker("task", run.task().fullName(), state)));
  }
}
