package dev.freshet.account.history;

import com.carrotsearch.hppc.LongLongHashMap;
import java.util.BitSet;
import java.util.List;

/** Which attempts had rows to work on: they changed some, or took some from a stream. */
public final class WorkLog {
  private final BitSet withRows = new BitSet();
  private final BitSet writers = new BitSet();
  private final LongLongHashMap pendingByStream = new LongLongHashMap();

  void taskRan(TaskRun run, List<StatementRun> statements) {
    for (StatementRun statement : statements) {
      if (statement.changesData()) {
        writers.set(Math.toIntExact(run.id()));
        if (statement.rows() > 0) {
          withRows.set(Math.toIntExact(run.id()));
        }
      }
    }
  }

  void streamChanged(StreamSample sample) {
    if (sample.taskRun() != 0 && pendingByStream.get(sample.streamId()) > 0) {
      withRows.set(Math.toIntExact(sample.taskRun()));
    }
    pendingByStream.put(sample.streamId(), sample.pending());
  }

  public boolean hadRows(TaskRun run) {
    return withRows.get(Math.toIntExact(run.id()));
  }

  /** Whether it ran a statement that changes data, with rows or without. */
  public boolean wrote(TaskRun run) {
    return writers.get(Math.toIntExact(run.id()));
  }
}
