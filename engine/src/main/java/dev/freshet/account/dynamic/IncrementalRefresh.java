package dev.freshet.account.dynamic;

import static java.util.Objects.requireNonNull;

import dev.freshet.query.bind.IdentifiedQuery;
import dev.freshet.query.plan.RowByRow;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Bookmark;
import dev.freshet.storage.Change;
import dev.freshet.storage.Keys;
import dev.freshet.storage.TableData;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Refreshes a table that only filters and reshapes the rows of one other, at the cost of the rows
 * that changed. It makes the same changes as {@link RowDifference#between}.
 */
final class IncrementalRefresh {
  private final RowByRow query;
  private final Bookmark bookmark;

  private IncrementalRefresh(RowByRow query, Bookmark bookmark) {
    this.query = query;
    this.bookmark = bookmark;
  }

  /** What follows a query on from the rows that it gives now, or null if nothing can. */
  static @Nullable IncrementalRefresh after(IdentifiedQuery query, Execution execution) {
    RowByRow rows = query.rowByRow();
    if (rows == null || execution.tracer() != null) {
      return null;
    }
    Bookmark bookmark =
        Bookmark.afterReading(execution.transaction().view(rows.table()), (_, _) -> {});
    return bookmark == null ? null : new IncrementalRefresh(rows, bookmark);
  }

  /** The changes that the table needs, or null if only the whole query can tell. */
  @Nullable List<Change> next(TableData table, StoredRows stored, Execution execution) {
    List<Change> news =
        bookmark.advance(execution.transaction().view(query.table()), Integer.MAX_VALUE);
    if (news == null) {
      return null;
    }
    execution.countRead(query.table(), bookmark.rows());
    int[] byIdentity = {stored.identitySlot()};
    List<Change> changes = new ArrayList<>();

    for (Change source : TableData.netOf(news)) {
      execution.checkSize(0);
      @Nullable Object[] row = query.of(source.row(), source.after(), execution);
      @Nullable Object[] wanted = row == null ? null : stored.of(row, execution);
      Change deletion =
          source.before() == null
              ? null
              : table.deletionOf(byIdentity, source.row().id()).orElse(null);
      if (deletion == null) {
        if (wanted != null) {
          changes.add(Change.insert(wanted));
        }
      } else if (wanted == null) {
        changes.add(deletion);
      } else if (!Objects.equals(
          Keys.forGrouping(stored.comparable(requireNonNull(deletion.before()))),
          Keys.forGrouping(wanted))) {
        changes.add(new Change(deletion.row(), deletion.before(), wanted));
      }
    }

    return changes;
  }
}
