package dev.freshet.export.rehearsal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.freshet.account.Account;
import dev.freshet.account.history.History;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.generate.Schedules;
import dev.freshet.scenario.judge.FinalState;
import dev.freshet.scenario.judge.MayFail;
import dev.freshet.scenario.judge.OwnFailure;
import dev.freshet.scenario.judge.WorkSeen;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a run's account shows at the end, beside its tables.
 *
 * @param timing when each attempt, refresh and load began. Runs that agree in it had equal batches
 * @param work what was seen at work from some time on
 * @param untriedAlerts the started ones that can take or change rows, and have not acted since then
 * @param slowest the longest time between two runs, for each task and dynamic table that has one
 */
record RunEnd(
    List<List<Object>> timing,
    List<OwnFailure> failures,
    List<Reason> staleStreams,
    List<Reason> stoppedPipes,
    Coverage work,
    List<ObjectId> untriedAlerts,
    Map<ObjectId, Duration> slowest) {

  static RunEnd of(Account account, Design design, ScenarioFile file, long since) {
    MayFail mayFail = MayFail.of(design, file, account.catalog(), _ -> true);
    var state = new FinalState(account, design, mayFail, List.of());
    History history = account.history();
    List<List<Object>> timing = new ArrayList<>();
    history.taskRuns().stream()
        .filter(run -> run.startedAt() != null)
        .forEach(run -> timing.add(List.of(run.task().name(), requireNonNull(run.startedAt()))));
    history
        .refreshes()
        .forEach(run -> timing.add(List.of(run.table().name(), run.dataTimestamp())));
    history.loads().forEach(load -> timing.add(List.of(load.file().path(), load.loadedAt())));
    return new RunEnd(
        timing,
        OwnFailure.allOf(account, design, mayFail),
        state.staleStreams(),
        state.stoppedPipes(),
        new WorkSeen(account, design, mayFail, since).coverage(),
        untriedAlerts(account, since),
        periodsOf(account, new Schedules(design.deployment(), file.scenario().start())));
  }

  private static List<ObjectId> untriedAlerts(Account account, long since) {
    Set<Long> acted =
        account.history().alertRuns().stream()
            .filter(run -> run.scheduledAt() >= since && run.actionStatement() != 0)
            .map(run -> run.alert().id())
            .collect(Collectors.toSet());
    return account.catalog().live(ObjectKind.ALERT).stream()
        .filter(object ->
            !acted.contains(object.id())
                && object.definition() instanceof Definition.Alert alert
                && alert.activation().started()
                && Trees.walk(alert.action().statement()).stream().anyMatch(RunEnd::canHarmRows))
        .map(ObjectId::of)
        .toList();
  }

  /** Most alerts only send a message, or add to a log. */
  private static boolean canHarmRows(Statement statement) {
    return switch (statement) {
      case Dml.Insert insert -> insert.overwrite();
      case Command.Call call -> !call.call().function().last().startsWith("SYSTEM$");
      case Command.ExecuteImmediate immediate -> immediate.parsed() == null;
      case Dml _, Ddl _ -> true;
      default -> false;
    };
  }

  /** A task in a graph has its root's. */
  private static Map<ObjectId, Duration> periodsOf(Account account, Schedules schedules) {
    Map<ObjectId, Duration> periods = new HashMap<>();
    for (CatalogObject task : account.catalog().live(ObjectKind.TASK)) {
      CatalogObject root = task;
      while (!root.task().isRoot()) {
        root =
            account
                .catalog()
                .get(
                    requireNonNullElseGet(
                        root.task().finalizes(), root.task().predecessors()::getFirst));
      }
      Optional.ofNullable(
              new GraphMembers(account.catalog())
                  .runnerOf(task)
                  .orElse(root)
                  .property(Setting.SCHEDULE))
          .flatMap(schedules::longestGap)
          .ifPresent(gap -> periods.put(ObjectId.of(task), gap));
    }
    for (CatalogObject table : account.catalog().live(ObjectKind.DYNAMIC_TABLE)) {
      if (table.holdsRows()) {
        Optional.ofNullable(account.dynamicTables().of(table).lagMillis())
            .ifPresent(lag -> periods.put(ObjectId.of(table), Duration.ofMillis(lag)));
      }
    }
    return periods;
  }
}
