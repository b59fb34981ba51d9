package dev.freshet.account.ddl;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.SettingType;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes the CREATE of an object from what the catalog keeps of it.
 *
 * @param fullNames whether the object's own name has its database and schema
 */
public record CreateStatements(Catalog catalog, boolean fullNames) {
  /** Marks that are written as words of the statement, or that count only at creation. */
  private static final Set<String> NO_PROPERTIES =
      Set.of("TRANSIENT", "FINALIZE", "INITIALLY_SUSPENDED");

  public String of(CatalogObject object) {
    return of(object, object.state());
  }

  /** The object as it was in a state. */
  public String of(CatalogObject object, ObjectState state) {
    String head =
        "create or replace "
            + modifierOf(object)
            + object.kind().keyword()
            + " "
            + (fullNames ? object.fullName() : Identifiers.quote(object.name()));
    String properties = propertiesOf(state.properties(), "\n\t");
    return switch (state.definition()) {
      case Definition.Unsupported(String feature) ->
          throw SqlException.unsupported(
              "GET_DDL of " + feature + ", such as " + object.fullName());
      case Definition.Plain _ -> head + properties;
      case TableDefinition _ when object.kind() == ObjectKind.STAGE -> head + properties;
      case TableDefinition table when table.dynamic() != null ->
          head
              + names(table.columnNames(), name -> table.column(name).orElseThrow().comment())
              + properties
              + (table.dynamic().frozen() == null
                  ? ""
                  : "\n\tfrozen where (" + table.dynamic().frozen() + ")")
              + "\nas "
              + table.dynamic().query();
      case TableDefinition table ->
          head
              + columnsOf(object, table)
              + properties
              + (table.trackedSince() != null && object.kind() == ObjectKind.TABLE
                  ? "\n\tCHANGE_TRACKING = TRUE"
                  : "");
      case Definition.View view ->
          head
              + names(view.columns(), view.columnComments()::get)
              + properties
              + " as "
              + view.query();
      case Definition.Routine routine -> head + afterName(routine.tree());
      case Definition.Pipe pipe -> head + properties + " as " + pipe.copy();
      case Definition.Alert alert when alert.isFromTemplate() ->
          head + " " + alert.condition() + properties;
      case Definition.Alert alert ->
          head
              + properties
              + "\n\tif (exists ("
              + alert.condition()
              + "))\n\tthen "
              + alert.action();
      case StreamDefinition stream -> head + sourceOf(object, stream) + properties;
      case GraphDefinition graph ->
          head
              + endsOf(graph)
              + properties
              + (graph.defaults().isEmpty()
                  ? ""
                  : "\n\tTASK_DEFAULTS (" + propertiesOf(graph.defaults(), ", ").substring(2) + ")")
              + (graph.condition() == null ? "" : "\n\twhen " + graph.condition());
      case TaskDefinition task ->
          head
              + properties
              + linksOf(task)
              + (task.condition() == null ? "" : "\n\twhen " + task.condition())
              + "\n\tas "
              + task.body();
    };
  }

  private static String modifierOf(CatalogObject object) {
    return switch (object.definition()) {
      case TableDefinition table
          when table.persistence() != TableDefinition.Persistence.PERMANENT ->
          table.persistence() + " ";
      case Definition.View view when view.secure() -> "SECURE ";
      default -> object.property("TRANSIENT") == null ? "" : "TRANSIENT ";
    };
  }

  private static String propertiesOf(Map<String, String> properties, String before) {
    return properties.entrySet().stream()
        .filter(property ->
            !NO_PROPERTIES.contains(property.getKey())
                && !(is(property.getKey(), SettingType.NAME) && property.getValue().isEmpty()))
        .map(property -> before + clauseOf(property.getKey(), property.getValue()))
        .collect(joining());
  }

  private static String clauseOf(String name, String text) {
    return switch (name) {
      case Property.EXECUTE_AS_USER -> "EXECUTE AS USER " + valueOf(name, text);
      case Property.CLUSTER_BY -> "cluster by " + text;
      default -> name + " = " + valueOf(name, text);
    };
  }

  private static String valueOf(String name, String text) {
    if (is(name, SettingType.NAME)) {
      return Identifiers.quote(text);
    }
    boolean isBare =
        (is(name, SettingType.LIST) && text.startsWith("("))
            || (!name.equals("COMMENT") && text.matches("(?i)-?\\d+|true|false|downstream"));
    return isBare ? text : Identifiers.literal(text);
  }

  private static boolean is(String name, SettingType type) {
    return Setting.named(name).filter(setting -> setting.type() == type).isPresent();
  }

  private static String names(List<String> columns, Function<String, @Nullable String> comments) {
    return columns.isEmpty()
        ? ""
        : columns.stream()
            .map(name -> Identifiers.quote(name) + commentClause(comments.apply(name)))
            .collect(joining(",\n\t", " (\n\t", "\n)"));
  }

  /** An external table's first column is VALUE, which it always has. */
  private String columnsOf(CatalogObject object, TableDefinition table) {
    boolean external = object.kind() == ObjectKind.EXTERNAL_TABLE;
    List<String> lines = new ArrayList<>();
    table.columns().stream()
        .skip(external ? 1 : 0)
        .forEach(column -> lines.add(columnOf(column, external)));
    if (!table.primaryKey().isEmpty()) {
      lines.add(keyOf("primary key", table.key()));
    }
    for (TableDefinition.Key key : table.otherKeys()) {
      if (key.target() == null) {
        lines.add(keyOf("unique", key));
      }
      key.targetIn(object, catalog)
          .ifPresent(target ->
              lines.add(
                  nameOf(key)
                      + "foreign key"
                      + bracketed(key.columns())
                      + " references "
                      + nameFrom(object, target)
                      + bracketed(key.columnsIn(target))
                      + (key.rely() ? " rely" : "")));
    }
    table
        .checks()
        .forEach(check ->
            lines.add(
                "constraint "
                    + Identifiers.quote(check.name())
                    + " check ("
                    + check.condition()
                    + ")"));
    return lines.isEmpty() ? "" : " (\n\t" + String.join(",\n\t", lines) + "\n)";
  }

  private static String keyOf(String kind, TableDefinition.Key key) {
    return nameOf(key) + kind + bracketed(key.columns()) + (key.rely() ? " rely" : "");
  }

  private static String nameOf(TableDefinition.Key key) {
    return key.name() == null ? "" : "constraint " + Identifiers.quote(key.name()) + " ";
  }

  private static String bracketed(List<String> columns) {
    return columns.isEmpty()
        ? ""
        : columns.stream().map(Identifiers::quote).collect(joining(", ", " (", ")"));
  }

  private static String columnOf(Column column, boolean external) {
    if (column.unsupported() != null) {
      throw SqlException.unsupported("GET_DDL of a table with " + column.unsupported());
    }
    return Identifiers.quote(column.name())
        + " "
        + column.type()
        + (column.notNull() ? " NOT NULL" : "")
        + (column.defaultValue() == null
            ? ""
            : (external || column.virtual() ? " AS " : " DEFAULT ") + column.defaultValue())
        + (column.identity() == null
            ? ""
            : " autoincrement start "
                + column.identity().start()
                + " increment "
                + column.identity().step())
        + commentClause(column.comment());
  }

  private static String commentClause(@Nullable String comment) {
    return comment == null ? "" : " COMMENT " + Identifiers.literal(comment);
  }

  /** A routine is kept as it was written, but may have been renamed since. */
  private static String afterName(Create.Routine tree) {
    return tree.span().source().span(tree.header().name().span().end(), tree.span().end()).text();
  }

  private String sourceOf(CatalogObject object, StreamDefinition stream) {
    CatalogObject source =
        live(List.of(stream.source())).stream()
            .findFirst()
            .orElseThrow(() ->
                ErrorCode.STREAM_SOURCE_DROPPED.error(
                    "Base table of the stream " + object.fullName() + " was dropped."));
    return " on "
        + source.kind().keyword().toLowerCase(Locale.ROOT)
        + " "
        + nameFrom(object, source)
        + (source.kind() == ObjectKind.EXTERNAL_TABLE
            ? " INSERT_ONLY = TRUE"
            : stream.appendOnly() ? " APPEND_ONLY = TRUE" : "");
  }

  private String nameFrom(CatalogObject user, CatalogObject used) {
    return fullNames || user.parent() != used.parent()
        ? used.fullName()
        : Identifiers.quote(used.name());
  }

  /** The tasks of a graph share one schema. */
  private String linksOf(TaskDefinition task) {
    Function<List<Long>, String> names =
        ids -> live(ids).stream().map(other -> nameFrom(other, other)).collect(joining(", "));
    String after = names.apply(task.predecessors());
    String root = task.finalizes() == null ? "" : names.apply(List.of(task.finalizes()));
    return (root.isEmpty() ? "" : "\n\tFINALIZE = " + root)
        + (after.isEmpty() ? "" : "\n\tafter " + after);
  }

  private String endsOf(GraphDefinition graph) {
    var members = new GraphMembers(catalog);
    return members
            .rootOf(graph)
            .map(root -> "\n\tROOTS = (" + nameFrom(root, root) + ")")
            .orElse("")
        + members
            .finalizerOf(graph)
            .map(last -> "\n\tFINALIZER = " + nameFrom(last, last))
            .orElse("");
  }

  public List<CatalogObject> live(List<Long> ids) {
    return ids.stream()
        .filter(catalog::holds)
        .map(catalog::get)
        .filter(object -> !object.isDropped())
        .toList();
  }
}
