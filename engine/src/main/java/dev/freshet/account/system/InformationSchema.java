package dev.freshet.account.system;

import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of one database's INFORMATION_SCHEMA: what the session's role may see there. */
final class InformationSchema {
  private InformationSchema() {}

  /**
   * Null for a view that Freshet has no rows for.
   *
   * @param database null for the shared database SNOWFLAKE
   */
  static @Nullable Result view(String name, @Nullable CatalogObject database, Session session) {
    CatalogObject account = session.catalog().account();
    var inAccount = new CatalogViews(session, kinds -> Show.visible(kinds, account, session));
    return switch (name) {
      case "INFORMATION_SCHEMA_CATALOG_NAME" ->
          Result.single(
              "CATALOG_NAME",
              TypedValue.text(database == null ? SystemTables.SHARED_DATABASE : database.name()));
      case "DATABASES" -> inAccount.view(name);
      case "ENABLED_ROLES" -> GrantListings.enabledRoles(session);
      case "APPLICABLE_ROLES" -> GrantListings.applicableRoles(session);
      default -> database == null ? ofSharedDatabase(name) : ofDatabase(name, database, session);
    };
  }

  private static @Nullable Result ofDatabase(String name, CatalogObject database, Session session) {
    Function<List<ObjectKind>, List<CatalogObject>> visible =
        kinds -> Show.visible(kinds, database, session);
    return switch (name) {
      case "LOAD_HISTORY" ->
          FileListings.copies(
              session.catalog(),
              session.account().history().loads().stream()
                  .filter(load ->
                      load.loadedAt() > session.clock().now() - FileListings.HISTORY_MILLIS
                          && load.table().startsWith(database.fullName() + "."))
                  .toList());
      case "OBJECT_PRIVILEGES", "USAGE_PRIVILEGES", "TABLE_PRIVILEGES" -> {
        List<CatalogObject> objects =
            new ArrayList<>(
                visible.apply(
                    name.equals("TABLE_PRIVILEGES") ? CatalogViews.RELATIONS : Show.LISTED));
        if (!name.equals("TABLE_PRIVILEGES")) {
          objects.addFirst(database);
        }
        yield GrantListings.privileges(
            objects,
            privilege -> !name.equals("USAGE_PRIVILEGES") || privilege.equals(Access.USAGE));
      }
      default -> new CatalogViews(session, visible).view(name);
    };
  }

  /** Of that database, Freshet knows the views of ACCOUNT_USAGE. */
  private static @Nullable Result ofSharedDatabase(String name) {
    String prefix = SystemTables.ACCOUNT_USAGE + ".";
    List<String> views =
        DeclaredColumns.names().stream().filter(view -> view.startsWith(prefix)).toList();
    Listing<String> names =
        new Listing<String>()
            .text("TABLE_CATALOG", _ -> SystemTables.SHARED_DATABASE)
            .text("TABLE_SCHEMA", _ -> SystemTables.ACCOUNT_USAGE)
            .text("TABLE_NAME", view -> view.substring(prefix.length()));
    return switch (name) {
      case "TABLES", "VIEWS" -> names.text("TABLE_TYPE", _ -> "VIEW").of(views);
      case "COLUMNS" ->
          ColumnListings.columns(
              names,
              views,
              view -> Describe.columnsOf(DeclaredColumns.of(view).orElseThrow().columns()));
      default -> null;
    };
  }
}
