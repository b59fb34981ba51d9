package dev.freshet.store;

import dev.freshet.diagnostic.Words;
import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.List;

/** A run's verdict in the file. It is kept in pages, so that every release can open the file. */
final class VerdictRows {
  private VerdictRows() {}

  static void write(Verdict verdict, PendingRows rows) {
    for (Reason reason : verdict.reasons()) {
      rows.add(
          Table.REASONS,
          0,
          reason.outcome(),
          reason.kind(),
          reason.subject(),
          reason.message(),
          reason.remedy(),
          reason.place());
    }
    for (Coverage.Worker worker : verdict.coverage().workers()) {
      rows.add(Table.WORKERS, 0, worker.kind(), worker.name(), worker.state());
    }
  }

  /**
   * Reads a run's verdict. The given figures come from the list of runs, and are all that the first
   * release stored.
   */
  static Verdict read(RunReader run, boolean ok, long failedAttempts, long unsupportedAttempts) {
    List<Reason> reasons =
        run.paged(
            Table.REASONS,
            row -> {
              row.number();
              return new Reason(
                  Outcome.valueOf(row.text()),
                  row.text(),
                  row.text(),
                  row.text(),
                  row.optionalText(),
                  row.optionalText());
            });
    List<Coverage.Worker> workers =
        run.paged(
            Table.WORKERS,
            row -> {
              row.number();
              return new Coverage.Worker(
                  row.text(), row.text(), Coverage.State.valueOf(row.text()));
            });
    if (!reasons.isEmpty() || !workers.isEmpty()) {
      return new Verdict(reasons, new Coverage(workers));
    } else if (!ok) {
      return Verdict.of(
          Reason.failed(CheckResult.FAILED_CHECK, "run", "A check, a step or a feed failed."));
    } else if (failedAttempts > 0
        && run.all(Table.EVENTS, "kind", RowColumns::text).stream()
            .map(RunEvent.Kind::valueOf)
            .noneMatch(RunEvent.Kind::interferes)) {
      return Verdict.of(
          Reason.failed(
              "own-failure",
              "run",
              Words.count(failedAttempts, "attempt") + " failed, with no fault or step."));
    }
    return unsupportedAttempts == 0
        ? Verdict.of()
        : Verdict.of(
            Reason.inconclusive(
                "not-simulated",
                "run",
                "Freshet could not simulate " + Words.count(unsupportedAttempts, "attempt") + ".",
                "Simulate it again to see which."));
  }
}
