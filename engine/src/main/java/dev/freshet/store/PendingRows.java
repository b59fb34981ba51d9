package dev.freshet.store;

import static java.util.Objects.requireNonNull;

import dev.freshet.store.codec.Segment;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Buffers a run's rows before they are written, so that the file is seldom locked. */
final class PendingRows {
  private static final int ROWS_IN_A_BATCH = 20_000;
  private static final int BYTES_IN_A_PAGE = 250_000;
  private static final int BYTES_IN_A_BATCH = 16 << 20;

  private final Database database;
  private final Long run;
  private final Map<Table, List<@Nullable Object[]>> rows = new EnumMap<>(Table.class);
  private final Map<Table, PageWriter> pages = new EnumMap<>(Table.class);
  private final Map<Table, long[]> counts = new EnumMap<>(Table.class);
  private int waitingRows;
  private long waitingBytes;
  private boolean hasReaders;

  PendingRows(Database database, long run) {
    this.database = database;
    this.run = run;
    for (Table table : Table.values()) {
      counts.put(table, new long[1]);
    }
  }

  /**
   * Adds a row from the columns that follow run and seq, and gives its seq, which counts from 0.
   */
  long add(Table table, @Nullable Object... columns) {
    long seq = requireNonNull(counts.get(table))[0]++;
    if (table.isPaged()) {
      PageWriter page = pages.get(table);
      if (page == null) {
        page = new PageWriter();
        pages.put(table, page);
      }
      page.add(seq, columns);
      if (page.size() >= BYTES_IN_A_PAGE) {
        closePage(table, page);
        flushIfFull();
      }
      return seq;
    }
    @Nullable Object[] row = new Object[columns.length + 2];
    row[0] = run;
    row[1] = seq;
    System.arraycopy(columns, 0, row, 2, columns.length);
    rows.computeIfAbsent(table, _ -> new ArrayList<>()).add(row);
    waitingRows++;
    if (table != Table.PAGES || !hasReaders) {
      flushIfFull();
    }
    return seq;
  }

  void add(Segment segment) {
    waitingBytes += segment.commits().length + segment.versions().length;
    add(
        Table.SEGMENTS,
        segment.tableId(),
        segment.firstTime(),
        segment.checksum(),
        segment.commits(),
        segment.versions());
  }

  private void closePage(Table table, PageWriter page) {
    if (page.size() > 0) {
      waitingBytes += page.size();
      add(Table.PAGES, page.drain(table));
    }
  }

  private void flushIfFull() {
    if (waitingRows >= ROWS_IN_A_BATCH || waitingBytes >= BYTES_IN_A_BATCH) {
      if (hasReaders) {
        finish();
      } else {
        flush();
      }
    }
  }

  /** Writes all that there is. From now on no row is written before the rows that it refers to. */
  void publish() {
    hasReaders = true;
    finish();
  }

  /** Writes all that is left. */
  void finish() {
    pages.forEach(this::closePage);
    flush();
  }

  private void flush() {
    database.write(() -> {
      long before = database.bytesInUse();
      for (var waiting : rows.entrySet()) {
        database.insert(waiting.getKey().name(), waiting.getValue());
      }
      return database.update(
          "UPDATE runs SET bytes = bytes + ? WHERE id = ?", database.bytesInUse() - before, run);
    });
    rows.clear();
    waitingRows = 0;
    waitingBytes = 0;
  }
}
