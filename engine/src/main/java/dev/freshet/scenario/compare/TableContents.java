package dev.freshet.scenario.compare;

import dev.freshet.account.Account;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.ObjectKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** A table as a run left it. */
public record TableContents(TableDefinition definition, Result rows) {

  /** Every table that outlasts its session, in order of creation. */
  public static SequencedMap<ObjectId, TableContents> allOf(Account account) {
    SequencedMap<ObjectId, TableContents> tables = new LinkedHashMap<>();
    try (Session session = account.connect(Pace.INSTANT, "comparison")) {
      for (CatalogObject table : account.catalog().live(ObjectKind.TABLE)) {
        if (!table.isTemporary()
            && table.definition() instanceof TableDefinition definition
            && definition.columns().stream().allMatch(column -> column.unsupported() == null)) {
          tables.put(idOf(table), new TableContents(definition, session.read(table)));
        }
      }
    }
    return tables;
  }

  public static ObjectId idOf(CatalogObject object) {
    CatalogObject schema = object.parent();
    return ObjectId.of(
        object.kind(), List.of(schema.parent().name(), schema.name(), object.name()));
  }

  public TableContents emptied() {
    return new TableContents(definition, new Result(rows.columns(), List.of()));
  }

  public int size() {
    return rows.rows().size();
  }
}
