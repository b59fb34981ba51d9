package dev.freshet.server;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.account.Account;
import dev.freshet.account.ddl.PropertyReader;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.SessionParameters;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.NameContext;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.server.wire.Requests;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.ObjectKind;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * What a client asks of its new session. Names are written as in SQL.
 *
 * @param place the role, the warehouse, the database and the schema, of those that it names
 */
record Login(Map<ObjectKind, String> place, Map<String, String> parameters) {
  private static final Map<ObjectKind, String> KEYS =
      Map.of(
          ObjectKind.ROLE,
          "roleName",
          ObjectKind.WAREHOUSE,
          "warehouse",
          ObjectKind.DATABASE,
          "databaseName",
          ObjectKind.SCHEMA,
          "schemaName");

  static Login of(Map<String, String> query, JsonNode data) {
    Map<ObjectKind, String> place = new EnumMap<>(ObjectKind.class);
    KEYS.forEach((kind, key) ->
        Optional.ofNullable(query.get(key))
            .filter(name -> !name.isBlank())
            .ifPresent(name -> place.put(kind, name)));
    return new Login(place, Requests.scalars(data.path("SESSION_PARAMETERS")));
  }

  /**
   * As in Snowflake, only a missing role is refused. Anything else that is missing is left unset.
   */
  Session open(Account account, NameContext home) {
    Session session = account.connect(Pace.INTERACTIVE, home, "session");
    if (place.containsKey(ObjectKind.ROLE)) {
      session.use(
          session
              .context()
              .withRole(find(session, ObjectKind.ROLE).orElseThrow(this::noSuchRole).name()));
    }
    if (place.containsKey(ObjectKind.WAREHOUSE)) {
      session
          .state()
          .useWarehouse(find(session, ObjectKind.WAREHOUSE).map(CatalogObject::name).orElse(null));
    }
    if (place.containsKey(ObjectKind.DATABASE)) {
      session.use(session.context().in(null, null));
      find(session, ObjectKind.DATABASE).ifPresent(session::makeCurrent);
    }
    if (place.containsKey(ObjectKind.SCHEMA)) {
      session.use(session.context().in(session.context().database(), null));
      find(session, ObjectKind.SCHEMA).ifPresent(session::makeCurrent);
    }
    session.state().setParameters(with(session, parameters));
    return session;
  }

  /**
   * A session's parameters with some more. Drivers also send ones of their own, which are ignored.
   */
  static Map<String, String> with(Session session, Map<String, String> parameters) {
    String assignments =
        parameters.entrySet().stream()
            .filter(entry -> SessionParameters.isKnown(entry.getKey()))
            .map(entry -> entry.getKey() + " = " + literal(entry.getValue()))
            .collect(joining(" "));
    if (assignments.isEmpty()
        || !(Parser.statement(new Source("parameters", "ALTER SESSION SET " + assignments))
            instanceof Command.AlterSession alter)) {
      return session.state().parameters();
    }
    Map<String, String> changed =
        PropertyReader.altered(session.state().parameters(), alter.alteration(), session, null);
    changed.forEach(SessionParameters::requireSimulated);
    return changed;
  }

  private static String literal(String value) {
    return value.matches("(?i)true|false|0|[1-9]\\d{0,17}") ? value : Identifiers.literal(value);
  }

  private Optional<CatalogObject> find(Session session, ObjectKind kind) {
    try {
      return session
          .names()
          .find(kind, Parser.name(requireNonNull(place.get(kind))).texts())
          .filter(object ->
              kind == ObjectKind.ROLE
                  || session.account().access().sees(session.context().role(), object));
    } catch (SqlException _) {
      return Optional.empty();
    }
  }

  private SqlException noSuchRole() {
    return new SqlException(
        "390189",
        "08004",
        "Role '"
            + place.get(ObjectKind.ROLE)
            + "' specified in the connect string does not exist or not authorized.");
  }
}
