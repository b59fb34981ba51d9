package dev.freshet.account.history;

import dev.freshet.query.run.UnloadedFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds to an account's history, and tells its journal. */
public final class Recorder {
  private final History history = History.empty();
  private final RecentRuns recentRuns = new RecentRuns(history.taskRuns());
  private final BuiltStatementFilter built = new BuiltStatementFilter();
  private final WorkLog work = new WorkLog();
  private final SequencedMap<Incident, Long> incidents = new LinkedHashMap<>();
  private final Journal journal;
  private @Nullable Consumer<UnloadedFile> unloads;

  public Recorder(Journal journal) {
    this.journal = journal;
  }

  public History history() {
    return history;
  }

  public RecentRuns recentRuns() {
    return recentRuns;
  }

  public WorkLog work() {
    return work;
  }

  /** Each incident, with the time at which it first came. */
  public SequencedMap<Incident, Long> incidents() {
    return incidents;
  }

  public void streamChanged(StreamSample sample) {
    work.streamChanged(sample);
    journal.streamChanged(sample);
  }

  public void taskRan(TaskRun run, List<StatementRun> statements) {
    history.taskRuns().add(run);
    work.taskRan(run, statements);
    journal.taskRan(run, statements);
  }

  public void statementBuilt(BuiltStatement statement) {
    if (journal != Journal.NONE && built.isNew(statement)) {
      journal.statementBuilt(statement);
    }
  }

  public void graphRan(GraphRun run) {
    history.graphRuns().add(run);
    journal.graphRan(run);
  }

  public void alertRan(AlertRun run) {
    history.alertRuns().add(run);
    journal.alertRan(run);
  }

  public void fileLoaded(FileLoad load) {
    history.loads().add(load);
    journal.fileLoaded(load);
  }

  public void watchUnloads(Consumer<UnloadedFile> watcher) {
    unloads = watcher;
  }

  public void fileUnloaded(Supplier<UnloadedFile> file) {
    if (unloads != null) {
      unloads.accept(file.get());
    }
  }

  public void refreshed(RefreshRun refresh) {
    history.refreshes().add(refresh);
    journal.refreshed(refresh);
  }

  public void flushed(ChannelFlush flush) {
    history.flushes().add(flush);
    journal.flushed(flush);
  }

  public void notified(Notification notification) {
    history.outbox().add(notification);
    journal.notified(notification);
  }

  public void computeUsed(ComputePeriod period) {
    history.compute().add(period);
    journal.computeUsed(period);
  }
}
