package dev.freshet.scenario.run;

import dev.freshet.account.history.Failure;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunResult;
import dev.freshet.store.RunSetup;
import dev.freshet.verdict.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a run. Tasks and streams are listed by their full names, in order of creation.
 *
 * @param events in order of time
 * @param assumptions the undocumented rules that it rested on
 */
public record RunReport(
    RunSetup setup,
    RunResult result,
    List<TaskTotals> tasks,
    List<StreamTotals> streams,
    List<ChannelTotals> channels,
    List<LoadTotals> loads,
    List<RefreshTotals> refreshes,
    List<CheckResult> checks,
    List<RunEvent> events,
    List<RunEvent> assumptions) {
  /**
   * A task's attempts by how they ended.
   *
   * @param unsupported those that Freshet could not simulate, which are not among the failed
   * @param lastFailure that of the last attempt among the failed
   */
  public record TaskTotals(
      String name,
      long succeeded,
      long failed,
      long skipped,
      long cancelled,
      long unsupported,
      String state,
      @Nullable Failure lastFailure) {}

  /** A stream at the end, and the longest that a change waited in it. */
  public record StreamTotals(String name, long pending, boolean stale, long maxLagMillis) {}

  /**
   * A channel at the end. Rows are real ones, and offsets count simulated ones.
   *
   * @param produced how many offsets its source gave out
   */
  public record ChannelTotals(
      String name, String table, long rows, long rejected, long produced, @Nullable Long token) {}

  /** The files that COPY and pipes took for a table. Those that failed gave no row. */
  public record LoadTotals(
      String table, long files, long failed, long rows, @Nullable String lastError) {}

  /** A dynamic table's refreshes by how they ended. */
  public record RefreshTotals(
      String table, long succeeded, long failed, @Nullable String lastError) {}

  public Verdict verdict() {
    return result.verdict();
  }

  public List<RunEvent> events(RunEvent.Kind kind) {
    return events.stream().filter(event -> event.kind() == kind).toList();
  }
}
