package dev.freshet.storage;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a reader has followed a table, so that next time it reads only what has changed. It
 * follows only a table whose rows lie in order of their ids, so that an id tells a row's place.
 */
public final class Bookmark {
  private long commit;

  /** The reader's transaction had made these, and they must prove to be what comes next. */
  private List<Change> uncommitted = List.of();

  private long lastId;
  private int rows;
  private boolean inOrder = true;

  private Bookmark() {}

  /** Visits all the rows. Gives null if the table cannot be followed. */
  public static @Nullable Bookmark afterReading(TableView view, RowVisitor visitor) {
    var mark = new Bookmark();
    view.readRows((row, values) -> {
      mark.noteInsert(row);
      visitor.visit(row, values);
    });
    mark.moveToEndOf(view);
    return mark.inOrder ? mark : null;
  }

  /** How many rows the table has at this point. */
  public int rows() {
    return rows;
  }

  /**
   * Moves on, and gives the changes on the way in their order. Gives null, and is of no more use,
   * if they are too many or cannot be told.
   */
  public @Nullable List<Change> advance(TableView view, int mostChanges) {
    if (!view.table().remembers(commit)) {
      return null;
    }
    List<Change> since = new ArrayList<>();
    for (Commit version : view.table().commits(commit, Long.MAX_VALUE)) {
      if (since.size() + version.changes().size() - uncommitted.size() > mostChanges) {
        return null;
      }
      version.changes().forEach(since::add);
    }
    since.addAll(view.ownChanges());
    if (!startsWithUncommitted(since)) {
      return null;
    }
    List<Change> news = since.subList(uncommitted.size(), since.size());
    for (Change change : news) {
      if (change.before() == null) {
        noteInsert(change.row());
      } else if (change.after() == null) {
        rows--;
      }
    }
    moveToEndOf(view);
    return inOrder && news.size() <= mostChanges ? news : null;
  }

  /** A packed insert comes back as another object, but no other insert ever has its id. */
  private boolean startsWithUncommitted(List<Change> changes) {
    if (changes.size() < uncommitted.size()) {
      return false;
    }
    for (int i = 0; i < uncommitted.size(); i++) {
      Change seen = uncommitted.get(i);
      Change made = changes.get(i);
      if (seen.row().id != made.row().id || (made.before() != null && !seen.equals(made))) {
        return false;
      }
    }
    return true;
  }

  private void noteInsert(Row row) {
    inOrder &= row.id > lastId;
    lastId = row.id;
    rows++;
  }

  private void moveToEndOf(TableView view) {
    commit = view.table().lastCommit();
    uncommitted = List.copyOf(view.ownChanges());
  }
}
