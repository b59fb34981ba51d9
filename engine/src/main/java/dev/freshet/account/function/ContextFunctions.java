package dev.freshet.account.function;

import static dev.freshet.account.session.SystemFunction.function;

import dev.freshet.account.session.Session;
import dev.freshet.account.session.SystemCall;
import dev.freshet.account.session.SystemFunction;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.NameContext;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantArray;
import java.util.List;
import java.util.stream.Stream;

/**
 * The functions that tell where a session runs. The simulated account is in no cloud, so most give
 * a fixed answer.
 */
final class ContextFunctions {
  static final List<SystemFunction> ALL =
      List.of(
          fixed("CURRENT_REGION()", "AWS_US_WEST_2"),
          fixed("CURRENT_ORGANIZATION_NAME()", "FRESHET"),
          fixed("CURRENT_VERSION()", "9.0.0"),
          fixed("CURRENT_CLIENT()", "Freshet"),
          fixed("CURRENT_IP_ADDRESS()", "127.0.0.1"),
          fixed("CURRENT_ROLE_TYPE()", "ROLE"),
          function(
              "CURRENT_ORGANIZATION_USER()",
              SqlType.TEXT,
              "NULL, since the user belongs to the account alone.",
              _ -> null),
          function(
              "CURRENT_SECONDARY_ROLES()",
              SqlType.TEXT,
              "JSON text that says that none is in use.",
              _ -> "{\"roles\":\"\",\"value\":\"\"}"),
          function(
              "ALL_USER_NAMES()",
              SqlType.TEXT,
              "A JSON list of the one user.",
              _ -> list(Stream.of(Session.USER))),
          function(
              "CURRENT_AVAILABLE_ROLES()",
              SqlType.TEXT,
              "A JSON list of all roles, since the user may take any.",
              ContextFunctions::roles),
          function(
              "CURRENT_SCHEMAS()",
              SqlType.TEXT,
              "A JSON list of the schemas in which a bare name is looked for.",
              ContextFunctions::schemas));

  private ContextFunctions() {}

  private static SystemFunction fixed(String signature, String value) {
    return function(signature, SqlType.TEXT, "Always `" + value + "`.", _ -> value);
  }

  private static String roles(SystemCall call) {
    Catalog catalog = call.session().catalog();
    return list(
        catalog.childrenOf(catalog.account()).stream()
            .filter(object -> object.kind() == ObjectKind.ROLE)
            .map(CatalogObject::name)
            .sorted());
  }

  private static String schemas(SystemCall call) {
    NameContext context = call.session().context();
    String database = context.database();
    if (database == null) {
      return list(Stream.empty());
    }
    return list(
        Stream.concat(Stream.ofNullable(context.schema()), Stream.of("PUBLIC"))
            .distinct()
            .flatMap(schema ->
                call.session().names().find(ObjectKind.SCHEMA, List.of(database, schema)).stream())
            .map(CatalogObject::fullName));
  }

  private static String list(Stream<String> names) {
    return VariantArray.of(names.toList()).toString();
  }
}
