package dev.freshet.storage;

import dev.freshet.clock.Activity;
import dev.freshet.clock.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Changes and stream consumption that take effect together, at commit, or not at all. */
public final class Transaction {
  private final Storage storage;
  private final long id;
  private final Position start;
  private final long taskRun;
  private final List<TableView> tables = new ArrayList<>(2);
  private final List<StreamData> consumed = new ArrayList<>(1);
  private final List<Runnable> sequels = new ArrayList<>(0);
  private final Ending ending = new Ending();
  private boolean open = true;

  final List<Lock> locks = new ArrayList<>(2);
  @Nullable Lock awaited;
  @Nullable Activity waiter;
  long statement;
  long idleSince = Clock.NEVER;
  long lockWaitMillis;

  /** How a transaction ended. It is apart, so that remembering it keeps nothing else in memory. */
  public static final class Ending {
    private boolean committed;
    private long commit;
    private long time;
    private boolean wrote;

    /** The point just before, or just after, it committed. Empty if it has not. */
    public Optional<Position> committedAt(boolean before) {
      return committed
          ? Optional.of(new Position(before && wrote ? commit - 1 : commit, time))
          : Optional.empty();
    }
  }

  Transaction(Storage storage, long id, Position start, long taskRun) {
    this.storage = storage;
    this.id = id;
    this.start = start;
    this.taskRun = taskRun;
  }

  public long id() {
    return id;
  }

  /** Where this transaction's stream reads end, and where its commit leaves their offsets. */
  public Position start() {
    return start;
  }

  public boolean isOpen() {
    return open;
  }

  public Ending ending() {
    return ending;
  }

  public long lockWaitMillis() {
    return lockWaitMillis;
  }

  /** Notes the statement at work, whose id a blocked statement is told. */
  public void busyWith(long statementNumber) {
    statement = statementNumber;
    idleSince = Clock.NEVER;
  }

  /** The number of the statement at work. */
  public long statement() {
    return statement;
  }

  /** Does something once this has committed, and not at all if it rolls back. */
  public void afterCommit(Runnable sequel) {
    sequels.add(sequel);
  }

  public void idleFrom(long time) {
    idleSince = time;
  }

  public TableView view(TableData table) {
    for (TableView view : tables) {
      if (view.table() == table) {
        return view;
      }
    }
    var view = new TableView(table);
    tables.add(view);
    return view;
  }

  /** Takes a lock, waiting if need be. The subject names what is locked, for the error. */
  public void lock(Lock lock, Supplier<String> subject, long timeoutMillis) {
    storage.locks.acquire(lock, this, subject, timeoutMillis);
  }

  public void apply(Write write) {
    ending.wrote = true;
    view(write.table()).add(write);
    RowTracer tracer = storage.tracer();
    if (tracer != null && HiddenTable.ownerOf(write.table().id()) == write.table().id()) {
      tracer.wrote(this, write);
    }
  }

  public void consume(StreamData stream) {
    if (!consumed.contains(stream)) {
      consumed.add(stream);
    }
  }

  public void commit() {
    if (!open) {
      return;
    }
    Position committedAt = ending.wrote ? storage.nextPosition() : storage.now();
    ending.committed = true;
    ending.commit = committedAt.commit();
    ending.time = committedAt.time();
    for (StreamData stream : consumed) {
      storage.moveOffset(stream, stream.offset.consumedUpTo(start), taskRun);
    }
    for (TableView view : tables) {
      Commit commit = view.commit(committedAt);
      if (commit != null) {
        storage.listener.committed(view.table(), commit);
      }
    }
    end();
    sequels.forEach(Runnable::run);
  }

  public void rollback() {
    end();
  }

  private void end() {
    RowTracer tracer = storage.tracer();
    if (tracer != null && open) {
      tracer.ended(this, ending.committed);
    }
    open = false;
    tables.clear();
    consumed.clear();
    storage.locks.releaseAll(this);
  }
}
