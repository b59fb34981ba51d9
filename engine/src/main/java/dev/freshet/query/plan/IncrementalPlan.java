package dev.freshet.query.plan;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Bookmark;
import dev.freshet.storage.Change;
import dev.freshet.storage.Row;
import dev.freshet.storage.TableView;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A summary of a large table that is kept from one run to the next, and told only of the changes.
 * Without it, a task that counts a growing table would cost more at every tick. The rows, and how
 * many count as read, are always those of the plain plan.
 */
public final class IncrementalPlan implements Plan {
  private static final int FEWEST_ROWS = 500;
  private static final int LONGEST_REST = 64;

  /** Taking a change costs about as much as reading this many rows. */
  private static final int ROWS_PER_CHANGE = 4;

  private final Plan plain;
  private final RowByRow input;
  private final Supplier<OperatorState> blank;
  private @Nullable Kept kept;

  /** The runs that are left to the plain plan. Most statements never have a second. */
  private int rest = 1;

  private int nextRest;

  private record Kept(OperatorState summary, Bookmark bookmark, ZoneId zone) {}

  private IncrementalPlan(Plan plain, RowByRow input, Supplier<OperatorState> blank) {
    this.plain = plain;
    this.input = input;
    this.blank = blank;
  }

  /** The values of the plain plan and its input must depend on nothing but the row and the zone. */
  public static Plan orPlain(Plan plain, Plan input, Supplier<OperatorState> blank) {
    return input
        .rowByRow()
        .<Plan>map(rows -> new IncrementalPlan(plain, rows, blank))
        .orElse(plain);
  }

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    Kept known = kept;
    kept = null;
    if (execution.tracer() == null && input.table().rowCount() >= FEWEST_ROWS) {
      try {
        kept = upToDate(known, execution);
      } catch (SqlException _) {
        // The plain plan fails too, and at the row where a failure belongs.
      }
    }
    if (kept == null) {
      return plain.rows(execution);
    }
    execution.countRead(input.table(), kept.bookmark().rows());
    return kept.summary().rows(execution);
  }

  @Override
  public Optional<Follower> follower(FollowedTables tables) {
    return plain.follower(tables);
  }

  /** Each miss in a row doubles the rest, so a summary that cannot be kept costs little. */
  private @Nullable Kept upToDate(@Nullable Kept known, Execution execution) {
    TableView view = execution.transaction().view(input.table());
    if (known != null && catchUp(known, view, execution)) {
      nextRest = 0;
      return known;
    } else if (known != null) {
      rest = nextRest;
      nextRest = Math.min(2 * nextRest + 1, LONGEST_REST);
    }
    if (rest > 0) {
      rest--;
      return null;
    }
    Kept fresh = readAll(view, execution);
    rest = fresh == null ? LONGEST_REST : 0;
    return fresh;
  }

  private @Nullable Kept readAll(TableView view, Execution execution) {
    OperatorState summary = blank.get();
    Bookmark bookmark =
        Bookmark.afterReading(view, (row, stored) -> append(summary, row, stored, execution));
    return bookmark == null || summary.size() > bookmark.rows() / 2
        ? null
        : new Kept(summary, bookmark, execution.zone());
  }

  private boolean catchUp(Kept known, TableView view, Execution execution) {
    List<Change> changes =
        known.bookmark().advance(view, known.bookmark().rows() / ROWS_PER_CHANGE);
    if (changes == null || !known.zone().equals(execution.zone())) {
      return false;
    }
    for (Change change : changes) {
      Row row = change.row();
      if (change.before() == null) {
        append(known.summary(), row, change.after(), execution);
      } else if (!known
          .summary()
          .replace(
              row.id(),
              input.of(row, change.before(), execution),
              input.of(row, change.after(), execution),
              execution)) {
        return false;
      }
    }
    return true;
  }

  private void append(
      OperatorState summary, Row row, @Nullable Object @Nullable [] stored, Execution execution) {
    execution.checkSize(0);
    @Nullable Object[] values = input.of(row, stored, execution);
    if (values != null) {
      summary.append(row.id(), values, execution);
    }
  }
}
