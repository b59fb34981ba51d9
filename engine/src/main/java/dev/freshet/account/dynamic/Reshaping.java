package dev.freshet.account.dynamic;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.storage.Change;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Storage;
import dev.freshet.storage.TableData;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives a dynamic table other columns, and keeps its rows. A stored row ends in its identity, so
 * new columns get slots beyond every row that its streams may still read.
 */
final class Reshaping {
  private Reshaping() {}

  /** The table with these columns, of which those that it has by name keep their values. */
  static TableDefinition withColumns(CatalogObject object, List<Column> wanted, Storage storage) {
    TableDefinition table = object.table();
    int slot = firstFreeSlot(object, storage);
    List<Column> columns = new ArrayList<>();
    for (Column column : wanted) {
      Optional<Column> present = table.column(column.name());
      columns.add(column.inSlot(present.isPresent() ? present.get().slot() : slot++, null));
    }
    return table.withColumns(columns);
  }

  /** A table with ROW_TIMESTAMP turned on or off. */
  static TableDefinition withStamps(
      CatalogObject object, TableDefinition table, boolean on, Storage storage) {
    return on && table.stampSlot() == null
        ? table.withStampSlot(Math.max(table.slots(), firstFreeSlot(object, storage)))
        : table.withStamps(on);
  }

  /** Moves each row's identity to where a new definition has it. No column's value changes. */
  static void moveRows(CatalogObject object, TableDefinition reshaped, Storage storage) {
    int before = object.table().slots();
    TableData data = storage.table(object.id());
    List<Change> changes = new ArrayList<>();
    if (reshaped.slots() > before) {
      data.forEachRow((row, stored) -> {
        @Nullable Object[] moved = new Object[reshaped.slots() + stored.length - before];
        System.arraycopy(stored, 0, moved, 0, before);
        System.arraycopy(stored, before, moved, reshaped.slots(), stored.length - before);
        changes.add(new Change(row, stored, moved));
      });
    }
    data.stampIn(null);
    storage.write(data, changes);
  }

  private static int firstFreeSlot(CatalogObject object, Storage storage) {
    TableData data = storage.table(object.id());
    var lengths = new IntSummaryStatistics();
    lengths.accept(object.table().slots());
    data.readRows((_, stored) -> lengths.accept(stored.length));
    for (Commit commit : data.commits(0, Long.MAX_VALUE)) {
      for (Change change : commit.changes()) {
        lengths.accept(change.before() == null ? 0 : change.before().length);
      }
    }
    return lengths.getMax();
  }
}
