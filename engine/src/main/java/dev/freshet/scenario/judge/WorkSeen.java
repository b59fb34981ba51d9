package dev.freshet.scenario.judge;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.Account;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.Incident;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.history.WorkLog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.design.Design;
import dev.freshet.query.run.FileReport;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.verdict.Coverage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which tasks, dynamic tables, pipes and channels were seen at work, from some time on. */
public final class WorkSeen {
  private final Account account;
  private final Design design;
  private final MayFail mayFail;
  private final long since;
  private final Map<String, Tally> tallies = new HashMap<>();

  private static final class Tally {
    boolean succeeded;
    boolean failed;
    boolean unsimulated;
    boolean writes;
    boolean hadRows;
  }

  public WorkSeen(Account account, Design design, MayFail mayFail, long since) {
    this.account = account;
    this.design = design;
    this.mayFail = mayFail;
    this.since = since;
    addAttempts();
    addLoads();
    account.recorder().incidents().keySet().stream()
        .filter(incident ->
            incident.kind() == Incident.Kind.NOT_SIMULATED
                || incident.kind() == Incident.Kind.EMPTY_STAND_IN)
        .forEach(incident ->
            tally("", requireNonNullElse(incident.runner(), incident.subject())).unsimulated =
                true);
  }

  private void addAttempts() {
    WorkLog work = account.recorder().work();
    Map<Runner, Tally> byRunner = new IdentityHashMap<>();
    for (TaskRun run : account.history().taskRuns()) {
      if (run.scheduledAt() >= since && run.state() != RunState.SKIPPED) {
        Tally tally =
            byRunner.computeIfAbsent(
                run.task(), task -> tally("task", account.catalog().get(task.id()).fullName()));
        note(
            tally,
            run.state() == RunState.SUCCEEDED,
            run.state().isFailure() ? run.failure() : null,
            !tally.hadRows && RowsAtWork.hadRows(run, work, design));
        tally.writes |= work.wrote(run);
      }
    }
    for (RefreshRun run : account.history().refreshes()) {
      if (run.dataTimestamp() >= since) {
        note(
            tally("dynamic table", account.catalog().get(run.table().id()).fullName()),
            run.state() == RefreshRun.State.SUCCEEDED,
            run.state() == RefreshRun.State.FAILED ? run.failure() : null,
            !run.rows().equals(RefreshRun.Rows.NONE));
      }
    }
  }

  private static void note(
      Tally tally, boolean succeeded, @Nullable Failure failure, boolean hadRows) {
    tally.succeeded |= succeeded;
    tally.hadRows |= succeeded && hadRows;
    tally.failed |= failure != null && !failure.unsupported();
    tally.unsimulated |= failure != null && failure.unsupported();
  }

  private void addLoads() {
    for (FileLoad load : account.history().loads()) {
      if (load.pipe() != null && load.loadedAt() >= since) {
        Tally tally = tally("pipe", load.pipe());
        boolean failed = load.file().status() == FileReport.Status.LOAD_FAILED;
        note(tally, !failed, null, load.file().rowsLoaded() > 0);
        tally.failed |= failed;
        tally.hadRows |= failed && mayFail.has(load.table());
      }
    }
  }

  public Coverage coverage() {
    List<Coverage.Worker> workers = new ArrayList<>();
    Map<String, CatalogObject> seen = new LinkedHashMap<>();
    for (ObjectKind kind : List.of(ObjectKind.TASK, ObjectKind.DYNAMIC_TABLE, ObjectKind.PIPE)) {
      String noun = kind.keyword().toLowerCase(Locale.ROOT);
      seen.clear();
      account.catalog().everything().stream()
          .filter(object ->
              object.kind() == kind
                  && (!object.isDropped() || tallies.containsKey(noun + object.fullName())))
          .forEach(object -> seen.put(object.fullName(), object));
      seen.forEach((name, object) ->
          workers.add(new Coverage.Worker(noun, name, stateOf(object, tally(noun, name)))));
    }
    Map<String, Boolean> streamed = new LinkedHashMap<>();
    for (ChannelFlush flush : account.history().flushes()) {
      streamed.merge(
          flush.channel().table(),
          flush.time() >= since
              && (flush.load().rows() > 0
                  || (flush.load().rejected() > 0 && mayFail.has(flush.channel().table()))),
          Boolean::logicalOr);
    }
    streamed.forEach((table, rows) ->
        workers.add(
            new Coverage.Worker(
                "streaming load", table, rows ? Coverage.State.AT_WORK : Coverage.State.NO_ROWS)));
    return new Coverage(workers);
  }

  private Coverage.State stateOf(CatalogObject object, Tally tally) {
    if (tally.unsimulated
        || tally("", object.fullName()).unsimulated
        || object.definition() instanceof Definition.Unsupported) {
      return Coverage.State.NOT_SIMULATED;
    } else if (tally.hadRows
        || (tally.failed && mayFail.has(object.fullName()))
        || (tally.succeeded && !writes(object, tally))) {
      return Coverage.State.AT_WORK;
    } else if (tally.failed) {
      return Coverage.State.FAILED;
    } else if (tally.succeeded) {
      return Coverage.State.NO_ROWS;
    }
    return isLeftSuspended(object) ? Coverage.State.SUSPENDED : Coverage.State.NEVER_RAN;
  }

  /** Whether it is meant to move rows. Some tasks only send a message, or start other tasks. */
  public boolean writes(String task) {
    return tally("task", task).writes || WritingTasks.of(design).names().contains(task);
  }

  private boolean writes(CatalogObject object, Tally tally) {
    return object.kind() != ObjectKind.TASK || tally.writes || writes(object.fullName());
  }

  private boolean isLeftSuspended(CatalogObject object) {
    if (object.definition() instanceof Definition.Pipe pipe) {
      return pipe.pausedAt() != null;
    } else if (ActivationTimes.of(object)
        .filter(state -> !state.started() && !state.isSuspendedByErrors())
        .isPresent()) {
      return true;
    }
    return object.definition() instanceof TaskDefinition task
        && !task.isRoot()
        && design
            .graphOf(ObjectId.of(object))
            .filter(graph -> design.isSuspended(graph.root()) || !graph.carrier().canStart())
            .isPresent();
  }

  private Tally tally(String noun, String name) {
    return tallies.computeIfAbsent(noun + name, _ -> new Tally());
  }
}
