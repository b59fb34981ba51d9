package dev.freshet.account.dynamic;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.delta.Delta;
import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.plan.Narrowing;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Change;
import dev.freshet.storage.Row;
import dev.freshet.storage.TableData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refreshes a large table at the cost of the rows that changed in its sources. It makes the same
 * changes as {@link RowDifference#between} would with the whole query, perhaps in another order.
 */
final class IncrementalRefresh {
  private static final int LONGEST_REST = 64;

  private @Nullable Following following;

  /** The refreshes that are left to the whole query. Each miss in a row doubles them. */
  private int rest;

  private int nextRest;

  /** The table's rows by what identifies them, from the first time that one had to go. */
  private @Nullable Map<@Nullable Object, List<Row>> byIdentity;

  private record Following(FollowedTables tables, Follower query) {}

  /** The changes that turn the table's rows into those of its query. */
  List<Change> changes(Plan query, TableData table, StoredRows stored, Execution execution) {
    List<Change> changes = following == null ? null : next(following, table, stored, execution);
    if (changes != null) {
      nextRest = 0;
      return changes;
    } else if (following != null) {
      rest = nextRest;
      nextRest = Math.min(2 * nextRest + 1, LONGEST_REST);
    }
    following = null;
    byIdentity = null;
    changes = RowDifference.between(table, stored.all(execution), stored);
    if (rest > 0) {
      rest--;
    } else if (execution.tracer() == null
        && execution.rowsRead() >= (long) Narrowing.FEWEST_ROWS * execution.weight()) {
      var tables = new FollowedTables(execution);
      following =
          query
              .follower(tables)
              .filter(_ -> tables.start())
              .map(follower -> new Following(tables, follower))
              .orElse(null);
      rest = following == null ? LONGEST_REST : 0;
    }
    return changes;
  }

  private @Nullable List<Change> next(
      Following from, TableData table, StoredRows stored, Execution execution) {
    try {
      return from.tables().advance(execution)
          ? from.query()
              .next()
              .map(delta ->
                  applied(delta.net().through(rows -> stored.of(rows, execution)), table, stored))
              .orElse(null)
          : null;
    } catch (SqlException _) {
      // A join pairs old rows with new ones on the way, so only the whole query tells a real
      // failure.
      return null;
    }
  }

  private @Nullable List<Change> applied(Delta delta, TableData table, StoredRows stored) {
    if (byIdentity == null && !delta.removed().isEmpty()) {
      byIdentity = new HashMap<>();
      table.forEachRow((row, values) -> twinsOf(values, stored).add(row));
    }
    List<Row> leaving = new ArrayList<>();
    for (@Nullable Object[] gone : delta.removed()) {
      List<Row> twins = twinsOf(gone, stored);
      Object values = RowDifference.exactly(gone);
      Row row =
          twins.reversed().stream()
              .filter(
                  twin -> values.equals(RowDifference.exactly(stored.comparable(twin.committed()))))
              .findFirst()
              .orElse(null);
      if (row == null) {
        return null;
      }
      twins.remove(twins.lastIndexOf(row));
      leaving.add(row);
    }
    List<Change> changes =
        RowDifference.between(
            visitor -> leaving.forEach(row -> visitor.visit(row, row.committed())),
            delta.added(),
            stored);
    if (byIdentity != null) {
      note(leaving, changes, stored);
    }
    return changes;
  }

  /** Puts back the rows that stay after all, and adds those that come. */
  private void note(List<Row> leaving, List<Change> changes, StoredRows stored) {
    Set<Row> changed = changes.stream().map(Change::row).collect(toSet());
    for (Row row : leaving) {
      if (changed.contains(row)) {
        requireNonNull(byIdentity).remove(stored.identityOf(row.committed()), List.of());
      } else {
        twinsOf(row.committed(), stored).add(row);
      }
    }
    for (Change change : changes) {
      if (change.after() != null) {
        twinsOf(change.after(), stored).add(change.row());
      }
    }
  }

  private List<Row> twinsOf(@Nullable Object[] values, StoredRows stored) {
    return requireNonNull(byIdentity)
        .computeIfAbsent(stored.identityOf(values), _ -> new ArrayList<>(1));
  }
}
