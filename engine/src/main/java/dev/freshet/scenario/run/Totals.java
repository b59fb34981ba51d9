package dev.freshet.scenario.run;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.freshet.account.Account;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.Incident;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.FileReport;
import dev.freshet.scenario.run.RunReport.TaskTotals;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunEvent;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sums up an account's history. */
final class Totals {
  private Totals() {}

  /** A task that replaced another counts that one's attempts too. */
  static List<TaskTotals> ofTasks(Account account) {
    Map<String, Tally> byName = new LinkedHashMap<>();
    var byId = new LongObjectHashMap<Tally>();
    for (CatalogObject task : account.catalog().everything()) {
      if (task.definition() instanceof TaskDefinition definition) {
        Tally tally = byName.computeIfAbsent(task.fullName(), Tally::new);
        byId.put(task.id(), tally);
        if (!task.isDropped()) {
          tally.state = definition.activation().state();
        }
      }
    }
    for (TaskRun run : account.history().taskRuns()) {
      Tally tally = byId.get(run.task().id());
      if (tally != null) {
        tally.add(run);
      }
    }
    return byName.values().stream().map(Tally::totals).toList();
  }

  private static final class Tally {
    private final String name;
    private String state = "dropped";
    private long succeeded;
    private long failed;
    private long skipped;
    private long cancelled;
    private long unsupported;
    private @Nullable Failure lastFailure;

    Tally(String name) {
      this.name = name;
    }

    void add(TaskRun run) {
      succeeded += run.state() == RunState.SUCCEEDED ? 1 : 0;
      skipped += run.state() == RunState.SKIPPED ? 1 : 0;
      cancelled += run.state() == RunState.CANCELLED ? 1 : 0;
      if (run.failure() != null && run.failure().unsupported()) {
        unsupported++;
      } else if (run.state().isFailure()) {
        failed++;
        lastFailure = run.failure();
      }
    }

    TaskTotals totals() {
      return new TaskTotals(
          name, succeeded, failed, skipped, cancelled, unsupported, state, lastFailure);
    }
  }

  /** A channel that was opened again on a new table counts the old one's rows too. */
  static List<RunReport.ChannelTotals> ofChannels(Account account) {
    Map<List<String>, RunReport.ChannelTotals> totals = new LinkedHashMap<>();
    for (ChannelFlush flush : account.history().flushes()) {
      ChannelFlush.Channel channel = flush.channel();
      totals.compute(
          List.of(channel.table(), channel.name()),
          (_, before) ->
              new RunReport.ChannelTotals(
                  channel.name(),
                  channel.table(),
                  flush.load().rows() + (before == null ? 0 : before.rows()),
                  flush.load().rejected() + (before == null ? 0 : before.rejected()),
                  flush.produced(),
                  flush.token()));
    }
    return totals.values().stream()
        .sorted(
            Comparator.comparing(RunReport.ChannelTotals::table)
                .thenComparing(RunReport.ChannelTotals::name))
        .toList();
  }

  static List<RunReport.LoadTotals> ofLoads(Account account) {
    Map<String, RunReport.LoadTotals> totals = new LinkedHashMap<>();
    for (FileLoad load : account.history().loads()) {
      var before = totals.getOrDefault(load.table(), new RunReport.LoadTotals("", 0, 0, 0, null));
      FileReport file = load.file();
      FileReport.Problem problem = file.firstError();
      totals.put(
          load.table(),
          new RunReport.LoadTotals(
              load.table(),
              before.files() + 1,
              before.failed() + (file.status() == FileReport.Status.LOAD_FAILED ? 1 : 0),
              before.rows() + file.rowsLoaded(),
              problem == null
                  ? before.lastError()
                  : file.path() + ":" + problem.line() + ": " + problem.message()));
    }
    return List.copyOf(totals.values());
  }

  static List<RunReport.RefreshTotals> ofRefreshes(Account account) {
    Map<Long, List<RefreshRun>> byTable =
        account.history().refreshes().stream()
            .collect(
                Collectors.groupingBy(
                    run -> run.table().id(), LinkedHashMap::new, Collectors.toList()));
    return byTable.values().stream().map(Totals::ofRefreshes).toList();
  }

  private static RunReport.RefreshTotals ofRefreshes(List<RefreshRun> runs) {
    List<RefreshRun> failed =
        runs.stream().filter(run -> run.state() == RefreshRun.State.FAILED).toList();
    Failure last = failed.isEmpty() ? null : failed.getLast().failure();
    return new RunReport.RefreshTotals(
        runs.getLast().table().fullName(),
        runs.stream().filter(run -> run.state() == RefreshRun.State.SUCCEEDED).count(),
        failed.size(),
        last == null ? null : last.message());
  }

  /**
   * One event for each table, and each thing that a task or an alert did, that was not simulated.
   */
  static Collection<RunEvent> unsupported(Account account) {
    Map<List<Object>, RunEvent> events = new LinkedHashMap<>();
    account
        .history()
        .taskRuns()
        .forEach(run -> note(events, run.task(), run.scheduledAt(), run.failure()));
    account
        .history()
        .alertRuns()
        .forEach(run -> note(events, run.alert(), run.scheduledAt(), run.failure()));
    for (CatalogObject table : account.catalog().everything()) {
      if ((table.kind() == ObjectKind.TABLE || table.kind() == ObjectKind.DYNAMIC_TABLE)
          && table.definition() instanceof Definition.Unsupported(String feature)) {
        long created = table.state().createdOn();
        String message = String.valueOf(SqlException.unsupported(feature).getMessage());
        events.putIfAbsent(
            List.of(table.fullName()),
            new RunEvent(
                RunEvent.Kind.UNSUPPORTED, created, created, table.fullName(), message, null));
      }
    }
    return events.values();
  }

  static List<RunEvent> assumptions(Account account, boolean hasStaleStream) {
    Map<Assumption, Long> times = new TreeMap<>(account.assumptions());
    account.history().flushes().stream()
        .findFirst()
        .ifPresent(_ -> times.put(Assumption.FLUSH_BEAT, account.clock().now()));
    if (hasStaleStream) {
      times.put(Assumption.STALE_AT_ONCE, account.clock().now());
    }
    return times.entrySet().stream()
        .map(first ->
            new RunEvent(
                RunEvent.Kind.ASSUMPTION,
                first.getValue(),
                first.getValue(),
                first.getKey().id(),
                first.getKey().message(),
                first.getKey().link()))
        .toList();
  }

  /** One warning for each stand-in that does nothing, if it was run. */
  static Collection<RunEvent> emptyStandIns(Account account) {
    Map<String, RunEvent> events = new LinkedHashMap<>();
    account
        .recorder()
        .incidents()
        .forEach((incident, time) -> {
          if (incident.kind() == Incident.Kind.EMPTY_STAND_IN) {
            events.putIfAbsent(
                incident.subject(),
                new RunEvent(
                    RunEvent.Kind.WARNING,
                    time,
                    time,
                    incident.subject(),
                    incident.message(),
                    null));
          }
        });
    return events.values();
  }

  private static void note(
      Map<List<Object>, RunEvent> events, Runner runner, long time, @Nullable Failure failure) {
    if (failure != null && failure.unsupported()) {
      String message = failure.message() + (failure.hint() == null ? "" : " " + failure.hint());
      events.compute(
          List.of(runner.id(), failure),
          (_, earlier) ->
              new RunEvent(
                  RunEvent.Kind.UNSUPPORTED,
                  earlier == null ? time : earlier.from(),
                  time,
                  runner.fullName(),
                  message,
                  failure.place()));
    }
  }
}
