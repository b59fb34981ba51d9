package dev.freshet.query.plan.scan;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.plan.Narrowing;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.SelectedRows;
import dev.freshet.storage.Selection;
import dev.freshet.storage.TableData;
import dev.freshet.storage.TableView;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The narrowings that a scan has been given. */
public record Narrowings(List<Narrowing> all) {
  public static final Narrowings NONE = new Narrowings(List.of());

  /** With one more, unless one of its columns is not stored as it is read. */
  Narrowings with(Narrowing more, RowReader shape) {
    return more.columns().stream().allMatch(shape::isStored)
        ? new Narrowings(Stream.concat(all.stream(), Stream.of(more)).toList())
        : this;
  }

  boolean leaveFew() {
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).leavesFew()) {
        return true;
      }
    }
    return false;
  }

  boolean applyTo(TableData table) {
    return !all.isEmpty() && table.rowCount() >= Narrowing.FEWEST_ROWS;
  }

  SelectedRows select(TableView table, RowReader shape, Execution execution) {
    List<Selection> selections = new ArrayList<>();
    for (Narrowing narrowing : all) {
      int[] slots =
          narrowing.columns().stream()
              .mapToInt(column -> shape.columns().get(column).slot())
              .toArray();
      try {
        narrowing.rule().select(slots, table, execution).ifPresent(selections::add);
      } catch (SqlException _) {
        // The test itself fails too, if a row ever reaches it.
      }
    }
    return new SelectedRows(table, selections);
  }
}
