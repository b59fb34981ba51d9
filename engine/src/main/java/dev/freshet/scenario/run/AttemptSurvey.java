package dev.freshet.scenario.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.Account;
import dev.freshet.account.history.BuiltStatement;
import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.Journal;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.Runner;
import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.StreamSample;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.history.WorkLog;
import dev.freshet.account.task.FaultInjector;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.ObservedSql;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.context.GraphRunId;
import dev.freshet.scenario.judge.RowsAtWork;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.Commit;
import dev.freshet.storage.HiddenTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Watches a run without added faults, and records what each attempt did. */
public final class AttemptSurvey {
  private final Map<Long, Attempt> attempts = new LinkedHashMap<>();
  private final Map<Long, Long> consumedByStream = new HashMap<>();
  private final Set<GraphRunId> changingRows = new HashSet<>();
  private final Set<GraphRunId> consuming = new HashSet<>();
  private final Set<ObjectId> changedTables = new HashSet<>();
  private final Set<ObjectId> alteredTables = new HashSet<>();
  private final List<BuiltStatement> built = new ArrayList<>();
  private final List<RefreshRun> refreshes = new ArrayList<>();
  private final List<FileLoad> loads = new ArrayList<>();
  private final Map<String, NavigableSet<Long>> ticks = new HashMap<>();
  private @Nullable Account account;
  private @Nullable WorkLog work;

  /** An attempt whose body began, and its statements that change data. */
  public static final class Attempt implements FaultInjector.Attempt {
    private final TaskRun run;
    private final List<Statement> changes = new ArrayList<>();
    private boolean reachedEnd;
    private long endedAt;

    private Attempt(TaskRun run) {
      this.run = run;
      this.endedAt = requireNonNull(run.startedAt());
    }

    @Override
    public void beforeChange(int number, Statement statement) {
      changes.add(statement);
    }

    @Override
    public void bodyEnded() {
      reachedEnd = true;
    }

    public TaskRun run() {
      return run;
    }

    public ObjectId task() {
      Runner task = run.task();
      return ObjectId.of(ObjectKind.TASK, List.of(task.database(), task.schema(), task.name()));
    }

    public List<Statement> changes() {
      return changes;
    }

    /** When it began, if it was still under way at the end of the run. */
    public long endedAt() {
      return endedAt;
    }

    public boolean reachedEnd() {
      return reachedEnd;
    }
  }

  AttemptSurvey() {}

  /** In the order in which their bodies began. */
  public List<Attempt> attempts() {
    return List.copyOf(attempts.values());
  }

  /** Whether an attempt itself changed rows, or took some from a stream. */
  public boolean hadRows(Attempt attempt, Design design) {
    return RowsAtWork.hadRows(attempt.run, requireNonNull(work), design);
  }

  public boolean changedRows(GraphRunId run) {
    return changingRows.contains(run);
  }

  public boolean consumedChanges(GraphRunId run) {
    return consuming.contains(run);
  }

  /** What the SQL that tasks built at run time referred to. */
  public ObservedSql observedSql() {
    return new ObservedSql(built);
  }

  public List<RefreshRun> refreshes() {
    return refreshes;
  }

  public List<FileLoad> loads() {
    return loads;
  }

  /** When the runs of a root's graph were due, whether or not its WHEN held. */
  public NavigableSet<Long> ticksOf(String root) {
    return ticks.getOrDefault(root, Collections.emptyNavigableSet());
  }

  public Set<ObjectId> changedTables() {
    return changedTables;
  }

  /** Whether rows were updated or deleted in a table, or in one under a stream or a view. */
  public boolean altersRowsBehind(ObjectId object, Design design) {
    TableFlows flows = TableFlows.of(design);
    return flows.behind(object).stream()
        .anyMatch(source ->
            alteredTables.contains(source)
                || (design.find(source).filter(found -> found.kind() == ObjectKind.VIEW).isPresent()
                    && DataLineage.of(design).upstream(source).stream()
                        .anyMatch(alteredTables::contains)));
  }

  /** For each task, one example of each statement that it built at run time. */
  Map<ObjectId, List<Statement>> builtStatements(Design design) {
    Map<ObjectId, List<Statement>> byTask = new HashMap<>();
    Set<List<Object>> seen = new HashSet<>();
    for (Attempt attempt : attempts.values()) {
      for (Statement change : attempt.changes) {
        // Texts that differ only in their constants move the same columns.
        if (design.file(change.span().source().name()).isEmpty()
            && seen.add(
                List.of(
                    attempt.task(), change.span().text().replaceAll("'[^']*'|\\b\\d+\\b", "")))) {
          byTask.computeIfAbsent(attempt.task(), _ -> new ArrayList<>()).add(change);
        }
      }
    }
    return byTask;
  }

  void begin(Account ready) {
    account = ready;
    work = ready.recorder().work();
  }

  FaultInjector.Attempt bodyStarts(TaskRun run) {
    return attempts.computeIfAbsent(run.id(), _ -> new Attempt(run));
  }

  Journal journal() {
    return new Journal() {
      @Override
      public void committed(long tableId, Commit commit) {
        if (account != null
            && HiddenTable.ownerOf(tableId) == tableId
            && !commit.changes().isEmpty()) {
          ObjectId table = ObjectId.of(account.catalog().get(tableId));
          changedTables.add(table);
          if (!alteredTables.contains(table)
              && commit.changes().stream().anyMatch(change -> change.before() != null)) {
            alteredTables.add(table);
          }
        }
      }

      @Override
      public void statementBuilt(BuiltStatement statement) {
        built.add(statement);
      }

      @Override
      public void refreshed(RefreshRun refresh) {
        refreshes.add(refresh);
      }

      @Override
      public void fileLoaded(FileLoad load) {
        loads.add(load);
      }

      @Override
      public void streamChanged(StreamSample sample) {
        long before =
            requireNonNullElse(consumedByStream.put(sample.streamId(), sample.consumed()), 0L);
        Attempt consumer = attempts.get(sample.taskRun());
        if (consumer != null && sample.consumed() > before) {
          consuming.add(GraphRunId.of(consumer.run.graph()));
        }
      }

      @Override
      public void taskRan(TaskRun run, List<StatementRun> statements) {
        ticks
            .computeIfAbsent(run.graph().root().fullName(), _ -> new TreeSet<>())
            .add(run.graph().firstScheduledAt());
        Attempt ended = attempts.get(run.id());
        if (ended != null && run.completedAt() != null) {
          ended.endedAt = run.completedAt();
        }
        if (statements.stream()
            .anyMatch(statement -> statement.changesData() && statement.rows() > 0)) {
          changingRows.add(GraphRunId.of(run.graph()));
        }
      }
    };
  }
}
