package dev.freshet.account.table;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.session.Session;
import dev.freshet.account.stream.StreamDdl;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Identifier;
import java.util.List;
import java.util.Map;

/** Carries out CREATE VIEW. */
public final class ViewCreation {
  private final Session session;

  /** The columns are empty if they cannot be told. */
  private record Compiled(List<String> columns, List<CatalogObject> read) {}

  public ViewCreation(Session session) {
    this.session = session;
  }

  public Result create(Create.View view) {
    var creation = new Creation(session, view.header());
    return creation.unlessPresent(() -> {
      boolean recursive = view.header().modifiers().contains(Create.Modifier.RECURSIVE);
      String unsupported = recursive ? "recursive views" : view.unsupported();
      List<String> columns = view.columns().stream().map(Identifier::text).toList();
      if (columns.isEmpty()) {
        ResultNames.require(view.query());
      }
      Compiled compiled =
          recursive
              ? new Compiled(columns, List.of())
              : compile(view, columns, creation.container());
      Map<String, String> settings = creation.settings();
      creation.finish(
          unsupported != null
              ? new Definition.Unsupported(unsupported)
              : new Definition.View(
                  Code.of(view.query()),
                  compiled.columns(),
                  view.columnComments(),
                  view.header().modifiers().contains(Create.Modifier.SECURE)),
          settings);
      if (Boolean.parseBoolean(settings.get("CHANGE_TRACKING"))) {
        new StreamDdl(session).track(compiled.read());
      }
    });
  }

  /**
   * Binds a view's query in the view's schema. What Freshet cannot simulate fails only when read.
   */
  private Compiled compile(Create.View view, List<String> columns, CatalogObject schema) {
    NameContext before = session.context();
    session.use(before.in(schema.parent().name(), schema.name()));
    try {
      var binding = new Binding(session);
      ColumnScope scope =
          QueryBinder.bind(view.query(), QueryBinder.contextOfDefinition(binding)).scope();
      List<String> produced = scope.visible().stream().map(Field::name).toList();
      if (!columns.isEmpty() && columns.size() != produced.size()) {
        throw ErrorCode.COMPILATION.error(
            "Invalid column definition list: "
                + columns.size()
                + " names for "
                + produced.size()
                + " columns.");
      }
      TableColumns.requireDistinct(columns.isEmpty() ? produced : columns);
      return new Compiled(
          columns.isEmpty() && !scope.isOpen() ? produced : columns,
          List.copyOf(binding.objectsRead()));
    } catch (SqlException error) {
      if (error.kind() != SqlException.Kind.UNSUPPORTED) {
        throw error;
      }
      return new Compiled(columns, List.of());
    } finally {
      session.use(before);
    }
  }
}
