package dev.freshet.follow;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.clock.Clock;
import dev.freshet.value.Values;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The values of a followed row, from one write until the next. */
final class RowVersion {
  final RowSearch.RowKey key;
  final CatalogObject table;
  final SequencedMap<String, @Nullable String> values = new LinkedHashMap<>();

  /** The versions that it was made from, including the same row's previous version. */
  final List<RowVersion> parents;

  /** When it was committed, and when a later write ended it. */
  long since = Clock.NEVER;

  long until = Clock.NEVER;

  /** Whether a committed row of another table was made from it. */
  boolean passedOn;

  RowVersion(
      RowSearch.RowKey key,
      CatalogObject table,
      @Nullable Object[] stored,
      List<RowVersion> parents,
      ZoneId zone) {
    this.key = key;
    this.table = table;
    this.parents = parents;
    if (table.definition() instanceof TableDefinition definition) {
      for (Column column : definition.columns()) {
        if (column.slot() < stored.length) {
          values.put(column.name(), Values.display(stored[column.slot()], column.type(), zone));
        }
      }
    }
  }

  boolean isCurrent() {
    return since != Clock.NEVER && until == Clock.NEVER;
  }
}
