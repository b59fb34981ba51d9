package dev.freshet.assist;

import dev.freshet.account.history.Failure;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.ScenarioFile;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a task's body would do to the rows that wait for it, found by running the design as it is
 * now in a throwaway account. The second run that changes rows is shown if there is one, since the
 * first finds its target empty and so can only insert.
 *
 * @param sinceStart when in the scenario that run began
 * @param pending the rows that waited in each stream that the task consumes
 * @param failure why the run failed, in which case no changes are listed
 */
public record Preview(
    Duration sinceStart,
    Map<String, Long> pending,
    List<TableChanges> tables,
    @Nullable Failure failure) {
  /** What happened to a row. An update is given as the row before and the row after. */
  public enum Effect {
    INSERTED,
    BEFORE_UPDATE,
    UPDATED,
    DELETED
  }

  /** A row, and what happened to it. */
  public record ChangedRow(Effect effect, List<@Nullable Object> values) {}

  /** The net changes to one table. */
  public record TableChanges(
      String table, List<Result.Heading> columns, List<ChangedRow> rows, ZoneId zone) {
    public long count(Effect effect) {
      return rows.stream().filter(row -> row.effect() == effect).count();
    }
  }

  /** Empty if the task never runs its body in the scenario. */
  public static Optional<Preview> of(Design design, ScenarioFile scenario, ObjectId task) {
    return new PreviewWatcher(design, task, scenario.scenario().start().toEpochMilli(), false)
        .through(scenario)
        .preview();
  }
}
