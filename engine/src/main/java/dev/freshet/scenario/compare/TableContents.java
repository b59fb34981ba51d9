package dev.freshet.scenario.compare;

import dev.freshet.account.Account;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;

/** A table as a run left it. */
public record TableContents(TableDefinition definition, Result rows) {

  /** Every table and dynamic table that outlasts its session, in order of creation. */
  public static SequencedMap<ObjectId, TableContents> allOf(Account account) {
    SequencedMap<ObjectId, TableContents> tables = new LinkedHashMap<>();
    try (Session session = account.connect(Pace.INSTANT, "comparison")) {
      for (CatalogObject table : account.catalog().everything()) {
        if (isTable(table)
            && !table.isDropped()
            && table.definition() instanceof TableDefinition definition
            && definition.columns().stream().allMatch(column -> column.unsupported() == null)) {
          read(table, account, session)
              .ifPresent(
                  rows -> tables.put(ObjectId.of(table), new TableContents(definition, rows)));
        }
      }
    }
    return tables;
  }

  public static boolean isTable(CatalogObject object) {
    return (object.kind() == ObjectKind.TABLE || object.kind() == ObjectKind.DYNAMIC_TABLE)
        && !object.isTemporary();
  }

  /** A dynamic table cannot be read before its first refresh. */
  private static Optional<Result> read(CatalogObject table, Account account, Session session) {
    return table.kind() == ObjectKind.DYNAMIC_TABLE
            && account.dynamicTables().of(table).dataTimestamp() == null
        ? Optional.empty()
        : Optional.of(session.read(table));
  }

  public TableContents emptied() {
    return new TableContents(definition, new Result(rows.columns(), List.of()));
  }

  /**
   * The same rows, with some columns renamed. A column that already had one of the new names is
   * dropped.
   */
  public TableContents renamed(Map<String, String> columns) {
    return new TableContents(
        definition,
        new Result(
            rows.columns().stream()
                .map(column ->
                    new Result.Heading(
                        columns.getOrDefault(
                            column.name(),
                            column.name()
                                + (columns.containsValue(column.name()) ? " (other)" : "")),
                        column.type()))
                .toList(),
            rows.rows()));
  }

  /** Whether no two rows have the same value in the first column, which is where a key stands. */
  public boolean hasUniqueFirstColumn() {
    return RowBag.of(rows, rows.columnNames().subList(0, 1)).rows().size() == size();
  }

  /** Whether it has rows, and no two of them have the same value in a column. */
  public boolean isUniqueIn(String column) {
    return size() > 0
        && rows.columnNames().contains(column)
        && RowBag.of(rows, List.of(column)).rows().size() == size();
  }

  public boolean hasEqualRows() {
    return RowBag.of(rows).rows().size() < size();
  }

  /** How often the commonest value of a column occurs. */
  public int mostCopiesIn(String column) {
    return RowBag.of(rows, List.of(column)).counts().values().stream()
        .max(Comparator.naturalOrder())
        .orElse(0);
  }

  public int size() {
    return rows.rows().size();
  }
}
