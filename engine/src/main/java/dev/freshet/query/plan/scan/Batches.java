package dev.freshet.query.plan.scan;

import dev.freshet.query.plan.RowSink;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.TableData;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the rows that are read from a table, and hands them on in batches. */
final class Batches {
  /**
   * Small enough for a batch to stay in the processor's nearest caches. Changing it changes the
   * order in which two operators draw random values, and so the results of a seed.
   */
  private static final int ROWS = 256;

  private final TableData table;
  private final Execution execution;
  private final RowSink sink;
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  private int flushed;

  Batches(TableData table, Execution execution, RowSink sink) {
    this.table = table;
    this.execution = execution;
    this.sink = sink;
  }

  void add(@Nullable Object[] row) {
    rows.add(row);
    if (rows.size() == ROWS) {
      flush();
    }
  }

  /** Counts rows that were left unread, until this many count in all. */
  void countUpTo(int all) {
    execution.countRead(table, all - flushed - rows.size());
  }

  void flush() {
    execution.countRead(table, rows.size());
    flushed += rows.size();
    sink.accept(rows);
    rows.clear();
  }
}
