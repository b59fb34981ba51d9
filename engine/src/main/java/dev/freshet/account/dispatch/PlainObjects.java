package dev.freshet.account.dispatch;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.session.Session;
import dev.freshet.account.table.TableCreation;
import dev.freshet.account.warehouse.Quota;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Map;

/** Creates the objects that their properties describe whole, such as schemas and warehouses. */
final class PlainObjects {
  private final Session session;
  private final Warehouses warehouses;

  PlainObjects(Session session, Warehouses warehouses) {
    this.warehouses = warehouses;
    this.session = session;
  }

  Result create(Create.Header header) {
    var creation = new Creation(session, header);
    return creation.unlessPresent(() -> {
      Map<String, String> settings = creation.settings();
      if (header.kind() == ObjectKind.SEQUENCE
          && Long.parseLong(settings.getOrDefault("INCREMENT", "1")) == 0) {
        throw ErrorCode.INVALID_VALUE.error("invalid value '0' for property 'SEQUENCE_INCREMENT'");
      }
      if (header.kind() == ObjectKind.RESOURCE_MONITOR) {
        Quota.of(settings, session.clock().now(), session.zone());
      } else if (header.kind() == ObjectKind.WAREHOUSE) {
        Warehouses.requireGeneration(settings);
      }
      if (header.modifiers().contains(Create.Modifier.TRANSIENT)) {
        settings.put(TableCreation.TRANSIENT, "true");
      }
      CatalogObject object = creation.finish(new Definition.Plain(), settings);
      Catalog catalog = session.catalog();
      if (object.kind() == ObjectKind.DATABASE && creation.altered() == null) {
        catalog.create(
            catalog.draft(
                object,
                ObjectKind.SCHEMA,
                Catalog.PUBLIC_SCHEMA,
                object.owner(),
                new Definition.Plain()),
            0);
      } else if (object.kind() == ObjectKind.WAREHOUSE) {
        warehouses.defined(
            object,
            creation.altered() == null
                && !Boolean.parseBoolean(settings.get("INITIALLY_SUSPENDED")));
      }
      session.makeCurrent(object);
    });
  }
}
