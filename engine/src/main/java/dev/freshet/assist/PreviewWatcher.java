package dev.freshet.assist;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.Account;
import dev.freshet.account.history.Journal;
import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.task.FaultInjector;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Change;
import dev.freshet.storage.Position;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Watches a task's first runs. It makes them take no time, so that nothing else changes the tables
 * meanwhile.
 */
final class PreviewWatcher implements Journal {
  private static final int CHANGING_RUN_SHOWN = 2;
  private static final int MOST_RUNS = 10;

  private final Design design;
  private final ObjectId task;
  private final long start;
  private @Nullable Preview preview;
  private @Nullable Account account;
  private final boolean keepsTables;
  private @Nullable ObservedRun observed;
  private int runs;
  private int changingRuns;
  private Map<String, Long> pending = Map.of();

  PreviewWatcher(Design design, ObjectId task, long start, boolean keepsTables) {
    this.keepsTables = keepsTables;
    this.design = design;
    this.task = task;
    this.start = start;
  }

  /** Runs the scenario until enough has been seen. */
  PreviewWatcher through(ScenarioFile scenario) {
    try {
      new Simulation(design, scenario).run(this, this::watch, _ -> {});
    } catch (CancellationException _) {
      // The watcher stops the simulation itself.
    }
    return this;
  }

  /** The tables before and after the run that the preview shows, if that run succeeded. */
  Optional<ObservedRun> observed() {
    return Optional.ofNullable(observed);
  }

  Optional<Preview> preview() {
    return Optional.ofNullable(preview);
  }

  /** Takes the place of the scenario's injected failures. */
  private void watch(Account running) {
    account = running;
    running.interfere(run -> isWatched(run) ? observe(running) : FaultInjector.Attempt.UNDISTURBED);
  }

  @Override
  public void taskRan(TaskRun run, List<StatementRun> statements) {
    if (isWatched(run) && run.state().isError()) {
      preview =
          new Preview(
              Duration.ofMillis(run.scheduledAt() - start), pending, List.of(), run.failure());
      observed = null;
      requireNonNull(account).clock().stop();
    }
  }

  private boolean isWatched(TaskRun run) {
    return run.task().fullName().equals(task.toString());
  }

  private FaultInjector.Attempt observe(Account running) {
    List<String> consumed =
        design.before(task, Edge.Kind.CONSUME).stream().map(ObjectId::toString).toList();
    pending = new LinkedHashMap<>();
    running.streamStatuses().stream()
        .filter(status -> consumed.contains(status.stream().fullName()))
        .forEach(status -> pending.put(status.stream().name(), status.pending()));
    Position before = running.storage().now();
    Duration since = Duration.ofMillis(before.time() - start);

    ObservedRun begun = keepsTables ? ObservedRun.beginning(running, design, task) : null;
    return new FaultInjector.Attempt() {
      @Override
      public long duration(int change, long estimateMillis) {
        return 0;
      }

      @Override
      public void bodyEnded() {
        List<Preview.TableChanges> changes = changesSince(before, running);
        changingRuns += changes.isEmpty() ? 0 : 1;
        if (preview == null || !changes.isEmpty()) {
          preview = new Preview(since, pending, changes, null);
          observed = begun == null ? null : begun.ended(running, before);
        }
        if (++runs == MOST_RUNS || changingRuns == CHANGING_RUN_SHOWN) {
          running.clock().stop();
        }
      }
    };
  }

  private List<Preview.TableChanges> changesSince(Position position, Account running) {
    List<Preview.TableChanges> tables = new ArrayList<>();
    for (CatalogObject object : running.catalog().live(ObjectKind.TABLE)) {
      if (object.definition() instanceof TableDefinition table && !object.isTemporary()) {
        List<Preview.ChangedRow> rows = new ArrayList<>();
        for (Change change :
            running.storage().table(object.id()).netChanges(position.commit(), Long.MAX_VALUE)) {
          if (change.before() != null) {
            rows.add(
                row(
                    change.after() == null ? Preview.Effect.DELETED : Preview.Effect.BEFORE_UPDATE,
                    change.before(),
                    table));
          }
          if (change.after() != null) {
            rows.add(
                row(
                    change.before() == null ? Preview.Effect.INSERTED : Preview.Effect.UPDATED,
                    change.after(),
                    table));
          }
        }
        if (!rows.isEmpty()) {
          List<Result.Heading> columns =
              table.columns().stream()
                  .map(column -> new Result.Heading(column.name(), column.type()))
                  .toList();
          tables.add(
              new Preview.TableChanges(object.name(), columns, rows, design.settings().timezone()));
        }
      }
    }
    return tables;
  }

  private static Preview.ChangedRow row(
      Preview.Effect effect, @Nullable Object[] stored, TableDefinition table) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Column column : table.columns()) {
      values.add(column.slot() < stored.length ? stored[column.slot()] : null);
    }
    return new Preview.ChangedRow(effect, values);
  }
}
