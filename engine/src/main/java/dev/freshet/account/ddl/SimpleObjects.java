package dev.freshet.account.ddl;

import dev.freshet.account.Account;
import dev.freshet.account.scripting.RoutineRules;
import dev.freshet.account.session.Session;
import dev.freshet.account.warehouse.Quota;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.Binding;
import dev.freshet.query.bind.Field;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.QueryContext;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Map;

/** Creates views, routines, and the objects that their properties describe. */
final class SimpleObjects {
  private final Session session;

  SimpleObjects(Session session) {
    this.session = session;
  }

  Result view(Create.View view) {
    var creation = new Creation(session, view.header());
    return creation.unlessPresent(() -> {
      boolean recursive = view.header().modifiers().contains(Create.Modifier.RECURSIVE);
      String unsupported = recursive ? "recursive views" : view.unsupported();
      List<String> columns = view.columns().stream().map(Identifier::text).toList();
      List<CatalogObject> read =
          recursive ? List.of() : validate(view, columns, creation.container());
      Map<String, String> settings = creation.settings();
      creation.finish(
          unsupported != null
              ? new Definition.Unsupported(unsupported)
              : new Definition.View(
                  Code.of(view.query()),
                  columns,
                  view.header().modifiers().contains(Create.Modifier.SECURE)),
          settings);
      if (Boolean.parseBoolean(settings.get("CHANGE_TRACKING"))) {
        new StreamDdl(session).track(read);
      }
    });
  }

  /**
   * Binds a view's query in the view's schema. What Freshet cannot simulate fails only when read.
   */
  private List<CatalogObject> validate(
      Create.View view, List<String> columns, CatalogObject schema) {
    NameContext before = session.context();
    session.use(before.in(schema.parent().name(), schema.name()));
    try {
      var binding = new Binding(session);
      List<String> produced =
          QueryBinder.bind(view.query(), QueryContext.of(binding)).scope().visible().stream()
              .map(Field::name)
              .toList();
      if (!columns.isEmpty() && columns.size() != produced.size()) {
        throw ErrorCode.COMPILATION.error(
            "Invalid column definition list: "
                + columns.size()
                + " names for "
                + produced.size()
                + " columns.");
      }
      Columns.requireDistinct(columns.isEmpty() ? produced : columns);
      return List.copyOf(binding.objectsRead());
    } catch (SqlException error) {
      if (error.kind() != SqlException.Kind.UNSUPPORTED) {
        throw error;
      }
      return List.of();
    } finally {
      session.use(before);
    }
  }

  Result routine(Create.Routine routine) {
    RoutineRules.require(routine, session);
    String signature =
        Targets.signatureOf(routine.parameters().stream().map(Create.Parameter::type).toList());
    var creation =
        new Creation(
            session,
            routine.header(),
            routine.header().modifiers().contains(Create.Modifier.TEMPORARY),
            signature);
    return creation.unlessPresent(() ->
        creation.finish(new Definition.Routine(Code.of(routine), signature), creation.settings()));
  }

  Result plain(Create.Header header) {
    var creation = new Creation(session, header);
    return creation.unlessPresent(() -> {
      Map<String, String> settings = creation.settings();
      if (header.kind() == ObjectKind.SEQUENCE
          && Long.parseLong(settings.getOrDefault("INCREMENT", "1")) == 0) {
        throw ErrorCode.INVALID_VALUE.error("invalid value '0' for property 'SEQUENCE_INCREMENT'");
      }
      if (header.kind() == ObjectKind.RESOURCE_MONITOR) {
        Quota.of(settings, session.clock().now(), session.zone());
      }
      if (header.modifiers().contains(Create.Modifier.TRANSIENT)) {
        settings.put(TableCreation.TRANSIENT, "true");
      }
      CatalogObject object = creation.finish(new Definition.Plain(), settings);
      Catalog catalog = session.catalog();
      if (object.kind() == ObjectKind.DATABASE && creation.altered() == null) {
        catalog.create(
            catalog.draft(
                object, ObjectKind.SCHEMA, Account.SCHEMA, object.owner(), new Definition.Plain()),
            0);
      } else if (object.kind() == ObjectKind.WAREHOUSE) {
        session
            .account()
            .warehouses()
            .defined(
                object,
                creation.altered() == null
                    && !Boolean.parseBoolean(settings.get("INITIALLY_SUSPENDED")));
      }
      session.makeCurrent(object);
    });
  }
}
