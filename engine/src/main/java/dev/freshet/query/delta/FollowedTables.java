package dev.freshet.query.delta;

import static java.util.Objects.requireNonNull;

import dev.freshet.query.run.Execution;
import dev.freshet.storage.Bookmark;
import dev.freshet.storage.Change;
import dev.freshet.storage.Row;
import dev.freshet.storage.TableData;
import dev.freshet.storage.Transaction;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables under a query, each with what has changed in it since the step before. */
public final class FollowedTables {
  private final Set<TableData> tables = new LinkedHashSet<>();
  private final Map<TableData, Bookmark> bookmarks = new LinkedHashMap<>();
  private final Map<TableData, List<Change>> changes = new LinkedHashMap<>();
  private boolean looksBack;
  private Execution now;
  private @Nullable Execution before;

  /** Makes a plan's row of a stored one. */
  @FunctionalInterface
  public interface Reader {
    @Nullable Object[] read(Row row, @Nullable Object[] stored);
  }

  public FollowedTables(Execution now) {
    this.now = now;
  }

  public Follower follow(TableData table, Reader reader) {
    tables.add(table);
    return () -> {
      var delta = new Delta();
      for (Change change : requireNonNull(changes.get(table))) {
        if (change.before() != null) {
          delta.removed().add(reader.read(change.row(), change.before()));
        }
        if (change.after() != null) {
          delta.added().add(reader.read(change.row(), change.after()));
        }
      }
      return Optional.of(delta);
    };
  }

  /** Says that a follower will ask for {@link #before}. */
  public void lookBack() {
    looksBack = true;
  }

  /**
   * Marks where the tables are now, once all followers are made. False if one cannot be followed.
   */
  public boolean start() {
    for (TableData table : tables) {
      if (looksBack) {
        table.unpack();
      }
      Bookmark bookmark = Bookmark.afterReading(now.transaction().view(table), (_, _) -> {});
      if (bookmark == null) {
        return false;
      }
      bookmarks.put(table, bookmark);
    }
    return true;
  }

  /**
   * Moves on to the tables as a later execution sees them. False if their changes cannot be told.
   */
  public boolean advance(Execution later) {
    if (!later.zone().equals(now.zone())) {
      return false;
    }
    now = later;
    before = null;
    for (Map.Entry<TableData, Bookmark> entry : bookmarks.entrySet()) {
      TableData table = entry.getKey();
      List<Change> news =
          entry.getValue().advance(now.transaction().view(table), Integer.MAX_VALUE);
      if (news == null) {
        return false;
      }
      changes.put(table, TableData.netOf(news));
      now.countRead(table, entry.getValue().rows());
    }
    return true;
  }

  public Execution now() {
    return now;
  }

  /** An execution that sees the tables as they were at the step before. */
  public Execution before() {
    if (before == null) {
      Transaction past = now.host().storage().begin(0);
      changes.forEach((table, since) -> past.view(table).undo(since));
      before = now.anotherIn(past);
    }
    return before;
  }
}
