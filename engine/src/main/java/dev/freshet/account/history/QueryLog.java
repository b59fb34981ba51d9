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
   * @param counts what DML answered, which splits them into inserted, updated and deleted
   */
  public record End(
      long time,
      long rows,
      @Nullable Result counts,
      long lockWaitMillis,
      long transaction,
      @Nullable Failure failure) {}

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
