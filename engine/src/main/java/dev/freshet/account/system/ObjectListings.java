package dev.freshet.account.system;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.Retention;
import dev.freshet.catalog.RoutineSignature;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.TaskLinks;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.query.bind.expression.Sequences;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns in which SHOW lists each kind of object. */
final class ObjectListings {
  private ObjectListings() {}

  static Listing<CatalogObject> of(ObjectKind kind, Session session, Services services) {
    return switch (kind) {
      case TASK -> TaskListings.tasks(new TaskLinks(session.catalog()), session.catalog());
      case TASK_GRAPH -> GraphListings.graphs(session.catalog());
      case STREAM -> streams(session);
      case TABLE -> TableListings.tables(common(kind), session);
      case WAREHOUSE -> warehouses(services.warehouses(), session);
      case RESOURCE_MONITOR ->
          MeteringListings.monitors(services.warehouses().monitors(), session.catalog());
      case DYNAMIC_TABLE -> DynamicListings.shown(common(kind), session, services.dynamicTables());
      case STAGE, FILE_FORMAT, PIPE, EXTERNAL_TABLE -> FileListings.of(kind, common(kind), session);
      case VIEW, MATERIALIZED_VIEW -> TableListings.views(common(kind), session);
      case DATABASE, SCHEMA -> containers(kind, session);
      case ROLE ->
          common(kind)
              .letter("is_default", _ -> false)
              .letter("is_current", role -> role.name().equals(session.context().role()))
              .letter(
                  "is_inherited",
                  role ->
                      !role.name().equals(session.context().role())
                          && session
                              .account()
                              .access()
                              .rolesOf(session.context().role())
                              .contains(role.name()));
      case INTEGRATION ->
          common(kind)
              .text("type", integration -> integration.property(Setting.TYPE))
              .text("enabled", integration -> integration.property(Setting.ENABLED));
      case MASKING_POLICY, ROW_ACCESS_POLICY -> common(kind).text("kind", _ -> kind.name());
      case ALERT ->
          common(kind)
              .text("warehouse", alert -> alert.property(Setting.WAREHOUSE))
              .text("schedule", alert -> alert.property(Setting.SCHEDULE))
              .text("state", alert -> ((Definition.Alert) alert.definition()).activation().state())
              .text(
                  "condition", alert -> ((Definition.Alert) alert.definition()).condition().text())
              .text("action", alert -> ((Definition.Alert) alert.definition()).action().text())
              .text("runbook", alert -> alert.property(Setting.RUNBOOK))
              .text("config", alert -> alert.property(Setting.CONFIG))
              .column(
                  "was_auto_suspended",
                  SqlType.BOOLEAN,
                  alert ->
                      ((Definition.Alert) alert.definition()).activation().isSuspendedByErrors()
                          ? true
                          : null);
      case SEQUENCE -> sequences(session);
      case PROCEDURE, FUNCTION -> routines(kind);
      default -> common(kind);
    };
  }

  static Listing<CatalogObject> terse(ObjectKind kind, Session session) {
    Listing<CatalogObject> listing =
        named()
            .text(
                "kind",
                object ->
                    kind == ObjectKind.STREAM
                        ? "DELTA"
                        : kind == ObjectKind.TABLE
                            ? TableListings.kindOf(object)
                            : object.kind().name())
            .including(place(kind), Function.identity());
    return switch (kind) {
      case STREAM ->
          listing.text(
              "tableOn",
              object -> stream(object, session).map(stream -> stream.source().name()).orElse(null));
      case TASK -> listing.text("schedule", task -> task.property(Setting.SCHEDULE));
      default -> listing;
    };
  }

  static Listing<CatalogObject> named() {
    return new Listing<CatalogObject>()
        .time("created_on", object -> object.state().createdOn())
        .text("name", CatalogObject::name);
  }

  static Listing<CatalogObject> place(ObjectKind kind) {
    var listing = new Listing<CatalogObject>();
    if (kind.livesInSchema()) {
      return listing
          .text("database_name", object -> object.parent().parent().name())
          .text("schema_name", object -> object.parent().name());
    }
    return kind == ObjectKind.SCHEMA
        ? listing.text("database_name", schema -> schema.parent().name())
        : listing;
  }

  static Listing<CatalogObject> ownership() {
    return new Listing<CatalogObject>()
        .text("owner", CatalogObject::owner)
        .text("comment", object -> requireNonNullElse(object.property(Setting.COMMENT), ""));
  }

  static @Nullable Long rowCount(CatalogObject object, Session session) {
    return object.definition() instanceof TableDefinition
        ? Long.valueOf(session.storage().table(object.id()).rowCount())
        : null;
  }

  static @Nullable String viewText(CatalogObject object) {
    return object.definition() instanceof Definition.View view ? view.query().text() : null;
  }

  private static Listing<CatalogObject> common(ObjectKind kind) {
    return named()
        .including(place(kind), Function.identity())
        .including(ownership(), Function.identity())
        .text("owner_role_type", _ -> "ROLE");
  }

  static Listing<CatalogObject> sequences(Session session) {
    return common(ObjectKind.SEQUENCE)
        .number(
            "next_value",
            sequence ->
                session
                    .storage()
                    .peek(Sequences.counterOf(sequence), Sequences.setting(sequence, "START")))
        .number("interval", sequence -> Sequences.setting(sequence, "INCREMENT"));
  }

  static String retentionDays(CatalogObject object) {
    return String.valueOf(Duration.ofMillis(Retention.millis(object)).toDays());
  }

  private static Listing<CatalogObject> containers(ObjectKind kind, Session session) {
    NameContext current = session.context();
    return common(kind)
        .letter("is_default", _ -> false)
        .letter(
            "is_current",
            object ->
                kind == ObjectKind.DATABASE
                    ? object.name().equals(current.database())
                    : object.name().equals(current.schema())
                        && object.parent().name().equals(current.database()))
        .text("origin", _ -> "")
        .text("options", object -> object.property("TRANSIENT") == null ? "" : "TRANSIENT")
        .text("retention_time", ObjectListings::retentionDays)
        .text("kind", _ -> "STANDARD");
  }

  private static Listing<CatalogObject> routines(ObjectKind kind) {
    Function<CatalogObject, Definition.Routine> routine =
        object -> (Definition.Routine) object.definition();
    Listing<Create.Routine> ofTree =
        new Listing<Create.Routine>()
            .number(
                "min_num_arguments",
                tree ->
                    tree.parameters().stream()
                        .filter(parameter -> parameter.defaultValue() == null)
                        .count())
            .number("max_num_arguments", tree -> (long) tree.parameters().size())
            .letter("is_table_function", tree -> tree.returns() == null)
            .letter("is_secure", tree -> tree.header().modifiers().contains(Create.Modifier.SECURE))
            .letter("is_external_function", tree -> tree.language().equals("EXTERNAL"))
            .text("language", Create.Routine::language);
    return common(kind)
        .text("catalog_name", object -> object.parent().parent().name())
        .letter("is_builtin", _ -> false)
        .alsoAs("is_aggregate", "is_ansi", "valid_for_clustering", "is_data_metric")
        .text(
            "arguments",
            object ->
                object.name()
                    + routine.apply(object).signature()
                    + " RETURN "
                    + returnsOf(routine.apply(object).tree()))
        .text(
            "description",
            object ->
                requireNonNullElse(
                    object.property(Setting.COMMENT),
                    "user-defined " + kind.keyword().toLowerCase(Locale.ROOT)))
        .including(ofTree, object -> routine.apply(object).tree());
  }

  static String returnsOf(Create.Routine tree) {
    return tree.returns() == null
        ? "TABLE"
        : RoutineSignature.of(List.of(tree.returns())).text().replaceAll("^\\(|\\)$", "");
  }

  private static Listing<CatalogObject> warehouses(Warehouses warehouses, Session session) {
    BiFunction<CatalogObject, String, Long> clusters =
        (warehouse, property) ->
            Long.parseLong(requireNonNullElse(warehouse.property(property), "1"));
    return common(ObjectKind.WAREHOUSE)
        .text("kind", _ -> "WAREHOUSE")
        .number("min_cluster_count", warehouse -> clusters.apply(warehouse, "MIN_CLUSTER_COUNT"))
        .number("max_cluster_count", warehouse -> clusters.apply(warehouse, "MAX_CLUSTER_COUNT"))
        .number("started_clusters", warehouse -> warehouses.occupancyOf(warehouse).clusters())
        .number("running", warehouse -> warehouses.occupancyOf(warehouse).running())
        .number("queued", warehouse -> warehouses.occupancyOf(warehouse).queued())
        .letter("is_default", _ -> false)
        .alsoAs("is_interactive")
        .letter("is_current", warehouse -> warehouse.name().equals(session.state().warehouse()))
        .text(
            "enable_query_acceleration",
            warehouse ->
                String.valueOf(
                    Boolean.parseBoolean(warehouse.property("ENABLE_QUERY_ACCELERATION"))))
        .text(
            "query_acceleration_max_scale_factor",
            warehouse ->
                requireNonNullElse(warehouse.property("QUERY_ACCELERATION_MAX_SCALE_FACTOR"), "8"))
        .text(
            "scaling_policy",
            warehouse ->
                requireNonNullElse(warehouse.property("SCALING_POLICY"), "STANDARD")
                    .toUpperCase(Locale.ROOT))
        .text("resource_constraint", warehouse -> warehouse.property(Setting.RESOURCE_CONSTRAINT))
        .text("state", warehouse -> warehouses.isRunning(warehouse) ? "STARTED" : "SUSPENDED")
        .text(
            "type",
            warehouse ->
                requireNonNullElse(warehouse.property("WAREHOUSE_TYPE"), "STANDARD")
                    .toUpperCase(Locale.ROOT))
        .text("size", warehouse -> Warehouses.sizeOf(warehouse).label())
        .number("auto_suspend", Warehouses::autoSuspendSeconds)
        .text("auto_resume", warehouse -> String.valueOf(Warehouses.resumesItself(warehouse)))
        .text("generation", warehouse -> String.valueOf(Warehouses.generationOf(warehouse)))
        .text(
            "resource_monitor",
            warehouse ->
                Optional.ofNullable(warehouse.property(Setting.RESOURCE_MONITOR))
                    .filter(name -> !name.isEmpty())
                    .orElse("null"));
  }

  static Listing<CatalogObject> streams(Session session) {
    Function<CatalogObject, Optional<ChangeStream>> intact =
        object -> stream(object, session).filter(stream -> !stream.isBroken());
    String dropped = "No privilege or table dropped";
    return named()
        .including(place(ObjectKind.STREAM), Function.identity())
        .including(ownership(), Function.identity())
        .text(
            "table_name",
            object ->
                stream(object, session)
                    .map(ChangeStream::source)
                    .filter(source -> !source.isDropped())
                    .map(CatalogObject::fullName)
                    .orElse(dropped))
        .text(
            "source_type",
            object ->
                stream(object, session)
                    .map(stream ->
                        switch (stream.source().kind()) {
                          case TABLE -> "Table";
                          case STAGE -> "Stage";
                          case EXTERNAL_TABLE -> "External Table";
                          case DYNAMIC_TABLE -> "Dynamic Table";
                          default -> "View";
                        })
                    .orElse(null))
        .text(
            "base_tables",
            object ->
                stream(object, session)
                    .filter(stream -> !stream.source().isDropped())
                    .map(ObjectListings::baseTables)
                    .orElse(dropped))
        .text("type", _ -> "DELTA")
        .text(
            "stale",
            object ->
                String.valueOf(stream(object, session).filter(ChangeStream::isStale).isPresent()))
        .text(
            "mode",
            object ->
                stream(object, session)
                    .map(stream ->
                        stream.source().kind() == ObjectKind.EXTERNAL_TABLE
                            ? "INSERT_ONLY"
                            : stream.appendOnly() ? "APPEND_ONLY" : "DEFAULT")
                    .orElse(null))
        .time(
            "stale_after",
            object -> intact.apply(object).map(ChangeStream::staleAfter).orElse(null))
        .text("invalid_reason", _ -> "N/A")
        .text("owner_role_type", _ -> "ROLE");
  }

  private static String baseTables(ChangeStream stream) {
    long lost = stream.tables().stream().filter(CatalogObject::isDropped).count();
    return lost > 0
        ? lost + " inaccessible table(s)"
        : stream.tables().stream().map(CatalogObject::fullName).collect(joining(", "));
  }

  private static Optional<ChangeStream> stream(CatalogObject object, Session session) {
    return object.definition() instanceof StreamDefinition
        ? Optional.of(new ChangeStream(session.catalog(), session.storage(), object))
        : Optional.empty();
  }
}
