package dev.freshet.export.rehearsal;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.export.migration.DesignRenames;
import dev.freshet.scenario.compare.TableContents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The tables and columns that a script renamed. A name that is still in use means what has it now.
 */
final class RenamedObjects {
  private final List<Table> tables = new ArrayList<>();

  private record Table(ObjectId before, ObjectId after, Map<String, String> columns) {}

  /**
   * Takes the tables as they were before the script, by their objects. What the designs tell of
   * holds too if the script copies the rows, or swaps two names.
   */
  RenamedObjects(
      Map<CatalogObject, ObjectId> names,
      Map<ObjectId, TableContents> before,
      Map<ObjectId, TableContents> now,
      DesignRenames told) {
    names.forEach((table, name) -> {
      TableContents old = before.get(name);
      if (old == null) {
        return;
      }
      ObjectId meant = told.newIdOf(name);
      TableContents successor = now.get(meant);
      Map<String, String> columns = new HashMap<>(told.columnsOf(name));
      columns
          .values()
          .removeIf(column -> successor == null || successor.definition().column(column).isEmpty());
      if (table.isDropped()) {
        if (successor != null && (!meant.equals(name) || !columns.isEmpty())) {
          tables.add(new Table(name, meant, columns));
        }
      } else if (!now.containsKey(name)
          || ObjectId.of(table).equals(name)
          || ObjectId.of(table).equals(meant)) {
        columns.putAll(columnsRenamed(old.definition(), table.table()));
        tables.add(new Table(name, ObjectId.of(table), columns));
      }
    });
  }

  private static Map<String, String> columnsRenamed(TableDefinition before, TableDefinition after) {
    Map<String, String> renamed = new HashMap<>();
    for (Column old : before.columns()) {
      after.columns().stream()
          .filter(column -> column.slot() == old.slot() && after.column(old.name()).isEmpty())
          .forEach(column -> renamed.put(old.name(), column.name()));
    }
    return renamed;
  }

  ObjectId newNameOf(ObjectId table) {
    return tables.stream()
        .filter(each -> each.before().equals(table))
        .map(Table::after)
        .findFirst()
        .orElse(table);
  }

  /** Tables that have the names from before the script, under those from after it. */
  Map<ObjectId, TableContents> applyTo(Map<ObjectId, TableContents> old) {
    Map<ObjectId, TableContents> renamed = new LinkedHashMap<>(old);
    tables.forEach(table -> renamed.remove(table.before()));
    for (Table table : tables) {
      Optional.ofNullable(old.get(table.before()))
          .ifPresent(contents -> renamed.put(table.after(), contents.renamed(table.columns())));
    }
    return renamed;
  }

  /** The other way round. */
  Map<ObjectId, TableContents> undoIn(Map<ObjectId, TableContents> now) {
    Map<ObjectId, TableContents> renamed = new LinkedHashMap<>(now);
    tables.forEach(table -> renamed.remove(table.after()));
    for (Table table : tables) {
      Map<String, String> back =
          table.columns().entrySet().stream()
              .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));
      Optional.ofNullable(now.get(table.after()))
          .ifPresent(contents -> renamed.put(table.before(), contents.renamed(back)));
    }
    return renamed;
  }
}
