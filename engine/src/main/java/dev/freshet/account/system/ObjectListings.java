package dev.freshet.account.system;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.Retention;
import dev.freshet.catalog.Setting;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.TaskLinks;
import dev.freshet.query.bind.Sequences;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns in which SHOW lists each kind of object. */
final class ObjectListings {
  private ObjectListings() {}

  static Listing<CatalogObject> of(ObjectKind kind, Session session, Services services) {
    return switch (kind) {
      case TASK -> TaskListings.tasks(new TaskLinks(session.catalog()), session.catalog());
      case STREAM -> streams(session);
      case TABLE -> tables(session);
      case WAREHOUSE -> warehouses(services.warehouses());
      case RESOURCE_MONITOR ->
          MeteringListings.monitors(services.warehouses().monitors(), session.catalog());
      case DYNAMIC_TABLE -> DynamicListings.shown(common(kind), session, services.dynamicTables());
      case STAGE, FILE_FORMAT, PIPE, EXTERNAL_TABLE -> FileListings.of(kind, common(kind), session);
      case VIEW -> common(kind).text("text", ObjectListings::viewText);
      case ALERT ->
          common(kind)
              .text("warehouse", alert -> alert.property(Setting.WAREHOUSE))
              .text("schedule", alert -> alert.property(Setting.SCHEDULE))
              .text("state", alert -> ((Definition.Alert) alert.definition()).activation().state())
              .text(
                  "condition", alert -> ((Definition.Alert) alert.definition()).condition().text())
              .text("action", alert -> ((Definition.Alert) alert.definition()).action().text());
      case SEQUENCE -> sequences(session);
      case PROCEDURE, FUNCTION ->
          common(kind)
              .text(
                  "arguments",
                  routine ->
                      routine.name() + ((Definition.Routine) routine.definition()).signature());
      default -> common(kind);
    };
  }

  static Listing<CatalogObject> terse(ObjectKind kind, Session session) {
    Listing<CatalogObject> listing =
        named()
            .text(
                "kind",
                object -> object.kind() == ObjectKind.STREAM ? "DELTA" : object.kind().name())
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
        .including(ownership(), Function.identity());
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

  private static Listing<CatalogObject> tables(Session session) {
    return common(ObjectKind.TABLE)
        .text(
            "kind",
            object ->
                object.definition() instanceof TableDefinition table
                        && table.persistence() != TableDefinition.Persistence.PERMANENT
                    ? table.persistence().name()
                    : "TABLE")
        .number("rows", table -> rowCount(table, session))
        .text(
            "retention_time",
            table -> String.valueOf(Duration.ofMillis(Retention.millis(table)).toDays()))
        .text(
            "change_tracking",
            object ->
                object.definition() instanceof TableDefinition table && table.trackedSince() != null
                    ? "ON"
                    : "OFF");
  }

  private static Listing<CatalogObject> warehouses(Warehouses warehouses) {
    return new Listing<CatalogObject>()
        .text("name", CatalogObject::name)
        .text("state", warehouse -> warehouses.isRunning(warehouse) ? "STARTED" : "SUSPENDED")
        .text("type", _ -> "STANDARD")
        .text("size", warehouse -> Warehouses.sizeOf(warehouse).label())
        .number("auto_suspend", Warehouses::autoSuspendSeconds)
        .text("auto_resume", warehouse -> String.valueOf(Warehouses.resumesItself(warehouse)))
        .text("generation", warehouse -> String.valueOf(Warehouses.generationOf(warehouse)))
        .text(
            "resource_monitor",
            warehouse ->
                Optional.ofNullable(warehouse.property(Setting.RESOURCE_MONITOR))
                    .filter(name -> !name.isEmpty())
                    .orElse("null"))
        .including(ownership(), Function.identity());
  }

  static Listing<CatalogObject> streams(Session session) {
    Function<CatalogObject, Optional<ChangeStream>> intact =
        object -> stream(object, session).filter(stream -> !stream.isBroken());
    String dropped = "No privilege or table dropped";
    return common(ObjectKind.STREAM)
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
