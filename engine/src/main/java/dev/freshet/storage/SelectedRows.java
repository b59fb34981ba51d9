package dev.freshet.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the rows of some selections in a table, by an index or by the bounds of its segments. */
public final class SelectedRows {
  /** Looking a key up costs about as much as reading this many rows. */
  private static final int ROWS_PER_KEY = 4;

  /** A transaction's own inserts come after the committed rows. */
  private static final Comparator<Change> SCAN_ORDER =
      Comparator.comparingInt(
          found -> found.row().committed == null ? Integer.MAX_VALUE : found.row().place);

  private final TableView view;
  private final List<Selection> selections;
  private final List<Selection.Beyond> ranges = new ArrayList<>();
  private Selection.@Nullable WithKeys fewestKeys;

  public SelectedRows(TableView view, List<Selection> selections) {
    this.view = view;
    this.selections = selections;
    int mostKeys = view.table().rowCount() / ROWS_PER_KEY;
    for (Selection selection : selections) {
      if (selection instanceof Selection.Beyond range) {
        ranges.add(range);
      } else if (selection instanceof Selection.WithKeys keyed && keyed.keys().size() <= mostKeys) {
        fewestKeys = keyed;
        mostKeys = keyed.keys().size();
      }
    }
  }

  /** The rows with the highest value in a slot, or the lowest. */
  public static Selection extreme(TableView view, int slot, boolean highest) {
    List<Selection.Beyond> best = new ArrayList<>(1);
    Map<Row, Change> own = view.latestChanges();
    Consumer<@Nullable Object @Nullable []> compare =
        stored -> {
          Object value = Segments.valueIn(stored, slot);
          if (value != null && (best.isEmpty() || best.getFirst().reaches(value))) {
            best.clear();
            best.add(new Selection.Beyond(slot, value, highest));
          }
        };
    own.values().forEach(change -> compare.accept(change.after()));
    view.table()
        .segments()
        .read(
            () -> best,
            highest,
            (row, stored) -> compare.accept(own.containsKey(row) ? null : stored));
    return best.isEmpty() ? Selection.NONE : best.getFirst();
  }

  public boolean admits(@Nullable Object[] stored) {
    for (int i = 0; i < selections.size(); i++) {
      if (!selections.get(i).admits(stored)) {
        return false;
      }
    }
    return true;
  }

  /** About how many rows must be read to find them. */
  public int cost() {
    return fewestKeys == null
        ? view.table().segments().rowsToRead(ranges)
        : fewestKeys.keys().size() * ROWS_PER_KEY;
  }

  /** Visits them in the order of {@link TableView#readRows}. */
  public void read(RowVisitor visitor) {
    Map<Row, Change> own = view.latestChanges();
    if (fewestKeys == null && own.isEmpty()) {
      readCommitted(visitor);
      return;
    }
    List<Change> found = new ArrayList<>();
    readCommitted((row, stored) -> {
      if (!own.containsKey(row)) {
        found.add(new Change(row, stored, stored));
      }
    });
    for (Change change : own.values()) {
      if (change.after() != null && admits(change.after())) {
        found.add(change);
      }
    }
    found.sort(SCAN_ORDER);
    found.forEach(change -> visitor.visit(change.row(), requireNonNull(change.after())));
  }

  private void readCommitted(RowVisitor visitor) {
    RowVisitor admitted =
        (row, stored) -> {
          if (admits(stored)) {
            visitor.visit(row, stored);
          }
        };
    Selection.WithKeys keyed = fewestKeys;
    if (keyed == null) {
      view.table().segments().read(() -> ranges, false, admitted);
    } else {
      keyed.keys().forEach(key -> view.table().forEachWith(keyed.slots(), key, admitted));
    }
  }
}
