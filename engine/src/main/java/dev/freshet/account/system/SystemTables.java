package dev.freshet.account.system;

import dev.freshet.account.session.Session;
import dev.freshet.account.session.SessionState;
import dev.freshet.account.stream.StreamFunctions;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.NameContext;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Arguments;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.SystemRelation;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the table functions and views that the account itself provides. */
public final class SystemTables {
  static final String SHARED_DATABASE = "SNOWFLAKE";
  static final String ACCOUNT_USAGE = "ACCOUNT_USAGE";
  private static final String INFORMATION_SCHEMA = "INFORMATION_SCHEMA";

  private SystemTables() {}

  public static @Nullable SystemRelation function(
      List<String> written, Supplier<Arguments> arguments, Session session, Services services) {
    List<String> name = inCurrentSchema(written, "()", session);
    if (name.size() == 1) {
      return switch (name.getFirst()) {
        case "RESULT_SCAN" -> scanned(resultScan(arguments.get(), session));
        case "SYSTEM$STREAM_BACKLOG" ->
            SystemRelation.of(StreamFunctions.backlog(arguments.get(), session));
        case "FRESHET_OUTBOX" ->
            SystemRelation.of(RunListings.outbox().of(session.account().history().outbox()));
        default -> null;
      };
    } else if (!name.get(name.size() - 2).equals(INFORMATION_SCHEMA)) {
      return null;
    }
    DeclaredColumns declared =
        DeclaredColumns.of(INFORMATION_SCHEMA + "." + name.getLast() + "()").orElse(null);
    if (declared == null) {
      return null;
    }
    // Wrong arguments are an error of the statement even where it is only checked.
    Result known = functionRows(name.getLast(), arguments.get(), session, services);
    return relation(declared, () -> known, session);
  }

  private static @Nullable Result functionRows(
      String name, Arguments arguments, Session session, Services services) {
    return switch (name) {
      case "TASK_HISTORY" -> HistoryFunctions.taskHistory(arguments, session, services.tasks());
      case "CURRENT_TASK_GRAPHS" ->
          HistoryFunctions.currentGraphs(arguments, session, services.tasks());
      case "COMPLETE_TASK_GRAPHS" -> HistoryFunctions.completeGraphs(arguments, session);
      case "TASK_GRAPH_CHANGES" -> GraphListings.changes(arguments, session);
      case "TASK_DEPENDENTS" -> HistoryFunctions.dependents(arguments, session);
      case "ALERT_HISTORY" -> HistoryFunctions.alertHistory(arguments, session, services.alerts());
      case "COPY_HISTORY" -> FileListings.copyHistory(arguments, session);
      case "DYNAMIC_TABLE_REFRESH_HISTORY" ->
          DynamicListings.refreshHistory(arguments, session, services.dynamicTables());
      case "DYNAMIC_TABLES" -> DynamicListings.tables(arguments, session, services.dynamicTables());
      case "DYNAMIC_TABLE_GRAPH_HISTORY" ->
          DynamicListings.graph(arguments, session, services.dynamicTables());
      case "WAREHOUSE_METERING_HISTORY" ->
          MeteringListings.function(
              name, "WAREHOUSE_NAME", arguments, session, services.warehouses());
      case "SERVERLESS_TASK_HISTORY" ->
          MeteringListings.function(name, "TASK_NAME", arguments, session, services.warehouses());
      case "SERVERLESS_ALERT_HISTORY" ->
          MeteringListings.function(name, "ALERT_NAME", arguments, session, services.warehouses());
      case "PIPE_USAGE_HISTORY" ->
          MeteringListings.function(name, "PIPE_NAME", arguments, session, services.warehouses());
      case "QUERY_HISTORY" -> QueryListings.function(null, arguments, session);
      case "QUERY_HISTORY_BY_SESSION" -> QueryListings.function("SESSION_ID", arguments, session);
      case "QUERY_HISTORY_BY_USER" -> QueryListings.function("USER_NAME", arguments, session);
      case "QUERY_HISTORY_BY_WAREHOUSE" ->
          QueryListings.function("WAREHOUSE_NAME", arguments, session);
      default -> null;
    };
  }

  public static @Nullable SystemRelation view(
      List<String> written, Session session, Services services) {
    List<String> name = inCurrentSchema(written, "", session);
    String view = name.getLast();
    List<String> container = name.subList(0, name.size() - 1);
    if (container.isEmpty()) {
      Result piped =
          view.matches("\\$\\d{1,9}")
              ? session.runner().piped(Integer.parseInt(view.substring(1)))
              : null;
      return piped == null ? null : scanned(piped);
    } else if (container.equals(List.of(SHARED_DATABASE, ACCOUNT_USAGE))) {
      return relation(
          declaredView(ACCOUNT_USAGE, view),
          () -> new AccountUsage(session, services).view(view),
          session);
    } else if (!container.getLast().equals(INFORMATION_SCHEMA)) {
      return null;
    }
    CatalogObject database =
        container.getFirst().equals(SHARED_DATABASE)
            ? null
            : session.names().container(ObjectKind.SCHEMA, container);
    return relation(
        declaredView(INFORMATION_SCHEMA, view),
        () -> InformationSchema.view(view, database, session),
        session);
  }

  /** Where USE leads, if it names one of Snowflake's own containers, which the catalog lacks. */
  public static Optional<NameContext> contextOf(
      boolean isSchema, List<String> name, Session session) {
    NameContext now = session.context();
    String database = isSchema && name.size() == 1 ? now.database() : name.getFirst();
    String schema = isSchema ? name.getLast() : null;
    if (SHARED_DATABASE.equals(database)
        && (schema == null || isOwnSchema(SHARED_DATABASE, schema))) {
      return Optional.of(now.in(database, schema));
    } else if (INFORMATION_SCHEMA.equals(schema)) {
      CatalogObject holder = session.names().container(ObjectKind.SCHEMA, name);
      session.names().require(Access.USAGE, holder);
      return Optional.of(now.in(holder.name(), schema));
    }
    return Optional.empty();
  }

  private static boolean isOwnSchema(String database, String schema) {
    return schema.equals(INFORMATION_SCHEMA)
        || (database.equals(SHARED_DATABASE) && schema.equals(ACCOUNT_USAGE));
  }

  /** The whole name, if the session is in one of Snowflake's own containers and that holds it. */
  private static List<String> inCurrentSchema(List<String> name, String suffix, Session session) {
    String database = session.context().database();
    String schema = name.size() == 1 ? session.context().schema() : name.getFirst();
    return name.size() < 3
            && database != null
            && schema != null
            && isOwnSchema(database, schema)
            && DeclaredColumns.of(schema + "." + name.getLast() + suffix).isPresent()
        ? List.of(database, schema, name.getLast())
        : name;
  }

  private static DeclaredColumns declaredView(String schema, String view) {
    String name = schema + "." + view;
    return DeclaredColumns.of(name)
        .orElseThrow(() ->
            SqlException.unsupported(name + ", whose columns it does not know")
                .suggesting(name, DeclaredColumns.names()));
  }

  /** The run is told of each read for which there is no listing at all. */
  private static SystemRelation relation(
      DeclaredColumns declared, Supplier<@Nullable Result> listing, Session session) {
    return new SystemRelation(
        declared.columns(),
        () -> {
          Result known = listing.get();
          if (known == null) {
            session.readUnknownRows(
                declared.name(),
                "A statement read " + declared.name() + ", for which Freshet has no rows.");
            return new ArrayList<>();
          }
          return declared.rowsOf(known, session.zone());
        },
        declared.confirmed() ? null : declared.name());
  }

  private static SystemRelation scanned(Result result) {
    return new SystemRelation(
        result.columns(),
        result::rows,
        DeclaredColumns.unconfirmedStatementOf(result).orElse(null));
  }

  private static Result resultScan(Arguments arguments, Session session) {
    return resultOf(
        arguments.byParameter("QUERY_ID").getOrDefault("QUERY_ID", TypedValue.text("NULL")),
        session);
  }

  /** What a statement of the session returned, by its id or its place. */
  static Result resultOf(TypedValue which, Session session) {
    String id = String.valueOf(which.asText(session.zone()));
    SessionState.Finished statement =
        (which.value() instanceof Long place
                ? session.state().statementAt(place)
                : session.state().statement(id))
            .orElseThrow(() -> ErrorCode.UNKNOWN_QUERY.error("Statement " + id + " not found"));
    if (statement.result() == null) {
      throw ErrorCode.EXECUTION.error("Query " + id + " has no result because it failed");
    }
    return statement.result();
  }
}
