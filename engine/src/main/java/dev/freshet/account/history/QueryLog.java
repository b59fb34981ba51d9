package dev.freshet.account.history;

import dev.freshet.catalog.NameContext;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.run.Result;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The latest statements of an account, for QUERY_HISTORY. A run does not store them. */
public final class QueryLog {
  public static final int KEPT = 10_000;

  private final Deque<Entry> entries = new ArrayDeque<>();
  private long lastDroppedAt = Long.MIN_VALUE;

  /**
   * How a statement began.
   *
   * @param bySystem whether a task or an alert ran it
   */
  public record Start(
      long number,
      Span text,
      NameContext context,
      @Nullable String warehouse,
      @Nullable String tag,
      boolean bySystem,
      long time) {}

  /**
   * How it ended.
   *
   * @param rows those that it changed, or that it gave
   */
  public record End(
      long time,
      long rows,
      Counts counts,
      long lockWaitMillis,
      long transaction,
      @Nullable Failure failure) {}

  /** The rows of DML, by what it did to them. */
  public record Counts(long inserted, long updated, long deleted, long unloaded) {
    public static final Counts NONE = new Counts(0, 0, 0, 0);

    /** Reads them from what DML answered. */
    public static Counts in(Result answer) {
      long inserted = 0;
      long updated = 0;
      long deleted = 0;
      long unloaded = 0;
      for (int i = 0; i < answer.columns().size(); i++) {
        String name = answer.columns().get(i).name();
        switch (name) {
          case "number of rows updated" -> updated += sum(answer, i);
          case "number of rows deleted" -> deleted += sum(answer, i);
          case "rows_unloaded" -> unloaded += sum(answer, i);
          case "number of rows inserted", "rows_loaded" -> inserted += sum(answer, i);
          default ->
              inserted += name.startsWith("number of rows inserted into") ? sum(answer, i) : 0;
        }
      }
      return new Counts(inserted, updated, deleted, unloaded);
    }

    private static long sum(Result answer, int column) {
      long sum = 0;
      for (@Nullable Object[] row : answer.rows()) {
        sum += row[column] instanceof Long rows ? rows : 0;
      }
      return sum;
    }
  }

  /** A statement, which has no end while it runs. */
  public static final class Entry {
    private final Start start;
    private @Nullable End end;

    private Entry(Start start) {
      this.start = start;
    }

    public Start start() {
      return start;
    }

    public Optional<End> end() {
      return Optional.ofNullable(end);
    }

    public void finish(End how) {
      end = how;
    }
  }

  public Entry add(Start start) {
    if (entries.size() == KEPT) {
      lastDroppedAt = entries.removeFirst().start.time();
    }
    entries.addLast(new Entry(start));
    return entries.getLast();
  }

  /** In the order in which they began. */
  public List<Entry> entries() {
    return List.copyOf(entries);
  }

  /** Whether any statement that began at a time, or later, is no longer kept. */
  public boolean lacksSomeSince(long time) {
    return lastDroppedAt >= time;
  }
}
