package dev.freshet.account.system;

import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What SHOW tells of tables and views. */
final class TableListings {
  private TableListings() {}

  static Listing<CatalogObject> tables(Listing<CatalogObject> common, Session session) {
    return common
        .text("kind", TableListings::kindOf)
        .number(
            "rows",
            table ->
                table.kind() == ObjectKind.EXTERNAL_TABLE
                    ? null
                    : ObjectListings.rowCount(table, session))
        .text("retention_time", ObjectListings::retentionDays)
        .text("change_tracking", object -> onOrOff(isTracked(object)))
        .text(
            "cluster_by",
            table ->
                Optional.ofNullable(table.property(Property.CLUSTER_BY))
                    .map("LINEAR"::concat)
                    .orElse(""))
        .text("automatic_clustering", _ -> onOrOff(false))
        .alsoAs("search_optimization")
        .letter("is_external", object -> object.kind() == ObjectKind.EXTERNAL_TABLE)
        .letter("is_dynamic", object -> object.kind() == ObjectKind.DYNAMIC_TABLE)
        .letter(
            "enable_schema_evolution",
            object -> Boolean.parseBoolean(object.property(Setting.ENABLE_SCHEMA_EVOLUTION)))
        .letter("is_immutable", _ -> false)
        .alsoAs("is_interactive")
        .text(
            "is_hybrid",
            object -> object.definition() instanceof Definition.Unsupported ? null : "N")
        .alsoAs("is_event")
        .letter(
            "is_iceberg",
            object ->
                Stream.of("CATALOG", "EXTERNAL_VOLUME", "BASE_LOCATION")
                    .anyMatch(name -> object.property(name) != null));
  }

  static Listing<CatalogObject> views(Listing<CatalogObject> common, Session session) {
    Set<Long> underStreams = new HashSet<>();
    for (CatalogObject stream : session.catalog().live(ObjectKind.STREAM)) {
      if (stream.definition() instanceof StreamDefinition definition) {
        underStreams.addAll(definition.dependencies());
      }
    }
    return common
        .text("reserved", _ -> "")
        .text("kind", view -> view.kind().name())
        .text("text", ObjectListings::viewText)
        .flag(
            "is_secure",
            object -> object.definition() instanceof Definition.View view && view.secure())
        .flag("is_materialized", view -> view.kind() == ObjectKind.MATERIALIZED_VIEW)
        .text(
            "change_tracking",
            view ->
                onOrOff(
                    underStreams.contains(view.id())
                        || Boolean.parseBoolean(view.property(Setting.CHANGE_TRACKING))));
  }

  /** A dynamic table is a TABLE here, and a materialized view a VIEW. */
  static String kindOf(CatalogObject object) {
    if (object.kind() == ObjectKind.VIEW || object.kind() == ObjectKind.MATERIALIZED_VIEW) {
      return "VIEW";
    }
    return object.definition() instanceof TableDefinition table
            && table.persistence() != TableDefinition.Persistence.PERMANENT
        ? table.persistence().name()
        : "TABLE";
  }

  private static boolean isTracked(CatalogObject object) {
    return object.definition() instanceof TableDefinition table && table.trackedSince() != null;
  }

  private static String onOrOff(boolean on) {
    return on ? "ON" : "OFF";
  }
}
