package dev.freshet.account.system;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.Retention;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.expression.Sequences;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.Overloads;
import dev.freshet.query.stage.Options;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.SqlType;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the views that list objects, which INFORMATION_SCHEMA and ACCOUNT_USAGE share. Each
 * listing has the columns of both, and each view takes those that it declares.
 *
 * @param objects those of some kinds that the view covers
 */
public record CatalogViews(
    Session session, Function<List<ObjectKind>, List<CatalogObject>> objects) {
  public static final List<ObjectKind> RELATIONS =
      List.of(
          ObjectKind.TABLE,
          ObjectKind.VIEW,
          ObjectKind.MATERIALIZED_VIEW,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.EXTERNAL_TABLE);

  /** Null if it is no such view. */
  @Nullable Result view(String name) {
    return switch (name) {
      case "DATABASES" ->
          list(container("DATABASE").text("TYPE", _ -> "STANDARD"), ObjectKind.DATABASE);
      case "SCHEMATA" -> list(schemas(), ObjectKind.SCHEMA);
      case "TABLES" -> tables().of(objects.apply(RELATIONS));
      case "VIEWS" -> list(views(), ObjectKind.VIEW);
      case "EXTERNAL_TABLES" ->
          list(withProperties(inSchema("TABLE"), "LOCATION"), ObjectKind.EXTERNAL_TABLE);
      case "COLUMNS" ->
          ColumnListings.columns(
              inSchema("TABLE"),
              objects.apply(RELATIONS),
              relation -> columnsOf(relation, session));
      case "CHECK_CONSTRAINTS" -> constraints(true);
      case "TABLE_CONSTRAINTS" -> {
        session.readUnknownRows(
            "TABLE_CONSTRAINTS",
            "A statement read TABLE_CONSTRAINTS, where Freshet lists no unique or foreign"
                + " keys.");
        yield constraints(false);
      }
      case "FUNCTIONS" -> list(routines("FUNCTION"), ObjectKind.FUNCTION);
      case "PROCEDURES" -> list(routines("PROCEDURE"), ObjectKind.PROCEDURE);
      case "SEQUENCES" -> list(sequences(), ObjectKind.SEQUENCE);
      case "STAGES" -> list(stages(), ObjectKind.STAGE);
      case "FILE_FORMATS" -> list(formats(), ObjectKind.FILE_FORMAT);
      case "PIPES" -> list(pipes(), ObjectKind.PIPE);
      case "STREAMS" ->
          list(
              inSchema("STREAM")
                  .including(ObjectListings.streams(session).inUpperCase(), Function.identity()),
              ObjectKind.STREAM);
      case "TAGS" -> list(inSchema("TAG"), ObjectKind.TAG);
      case "MASKING_POLICIES" -> list(inSchema("POLICY"), ObjectKind.MASKING_POLICY);
      case "ROW_ACCESS_POLICIES" -> list(inSchema("POLICY"), ObjectKind.ROW_ACCESS_POLICY);
      case "ROLES" -> list(common("ROLE").text("ROLE_TYPE", _ -> "ROLE"), ObjectKind.ROLE);
      case "USERS" ->
          list(
              withProperties(
                      common("USER"),
                      "LOGIN_NAME",
                      "DISPLAY_NAME",
                      "FIRST_NAME",
                      "LAST_NAME",
                      "EMAIL",
                      "DEFAULT_WAREHOUSE",
                      "DEFAULT_NAMESPACE",
                      "DEFAULT_ROLE",
                      "TYPE")
                  .flag("DISABLED", user -> Boolean.parseBoolean(user.property("DISABLED"))),
              ObjectKind.USER);
      default -> null;
    };
  }

  private Result list(Listing<CatalogObject> listing, ObjectKind kind) {
    return listing.of(objects.apply(List.of(kind)));
  }

  private Result constraints(boolean onlyChecks) {
    return ColumnListings.constraints(
        inSchema("TABLE"), objects.apply(List.of(ObjectKind.TABLE)), onlyChecks);
  }

  /** What every object has. Most views put a word before these names, as in TABLE_OWNER. */
  private Listing<CatalogObject> common(String word) {
    return new Listing<CatalogObject>()
        .number(word + "_ID", CatalogObject::id)
        .text("NAME", CatalogObject::name)
        .alsoAs(word + "_NAME")
        .text("OWNER", object -> object.isDropped() ? null : object.owner())
        .alsoAs(word + "_OWNER")
        .text("OWNER_ROLE_TYPE", object -> object.isDropped() ? null : "ROLE")
        .text("COMMENT", object -> object.property(Setting.COMMENT))
        .alsoAs(word + "_COMMENT")
        .time("CREATED", object -> object.state().createdOn())
        .alsoAs("CREATED_ON", "LAST_DDL")
        .time("LAST_ALTERED", this::lastAltered)
        .time("DELETED", CatalogViews::droppedOn)
        .alsoAs("DELETED_ON");
  }

  private long lastAltered(CatalogObject object) {
    long created = object.state().createdOn();
    return object.holdsRows() && !object.isDropped()
        ? session
            .storage()
            .table(object.id())
            .versionAt(Long.MAX_VALUE)
            .map(version -> version.position().time())
            .orElse(created)
        : created;
  }

  private static @Nullable Long droppedOn(CatalogObject object) {
    return object.state().droppedOn() != null || !object.isDropped()
        ? object.state().droppedOn()
        : droppedOn(object.parent());
  }

  private Listing<CatalogObject> inSchema(String word) {
    return common(word)
        .number(word + "_SCHEMA_ID", object -> object.parent().id())
        .text(word + "_SCHEMA", object -> object.parent().name())
        .number(word + "_CATALOG_ID", object -> object.parent().parent().id())
        .alsoAs(word + "_DATABASE_ID")
        .text(word + "_CATALOG", object -> object.parent().parent().name())
        .alsoAs(word + "_DATABASE");
  }

  private static Listing<CatalogObject> withProperties(
      Listing<CatalogObject> listing, String... names) {
    for (String name : names) {
      listing.text(name, object -> object.property(name));
    }
    return listing;
  }

  private Listing<CatalogObject> container(String word) {
    return common(word)
        .yesOrNo(
            "IS_TRANSIENT",
            object ->
                object.property("TRANSIENT") != null
                    || object.parent().property("TRANSIENT") != null)
        .number("RETENTION_TIME", object -> object.number(Setting.DATA_RETENTION_TIME_IN_DAYS));
  }

  private Listing<CatalogObject> schemas() {
    return container("SCHEMA")
        .number("CATALOG_ID", schema -> schema.parent().id())
        .text("CATALOG_NAME", schema -> schema.parent().name())
        .text("SCHEMA_TYPE", _ -> "STANDARD");
  }

  private Listing<CatalogObject> tables() {
    return inSchema("TABLE")
        .text(
            "TABLE_TYPE",
            table ->
                switch (table.kind()) {
                  case TABLE, DYNAMIC_TABLE ->
                      table.isTemporary() ? "TEMPORARY TABLE" : "BASE TABLE";
                  default -> table.kind().keyword();
                })
        .text(
            "IS_TRANSIENT",
            object ->
                object.definition() instanceof TableDefinition table
                    ? table.persistence() == TableDefinition.Persistence.PERMANENT ? "NO" : "YES"
                    : null)
        .number("ROW_COUNT", table -> ObjectListings.rowCount(table, session))
        .number(
            "RETENTION_TIME",
            table ->
                table.holdsRows()
                    ? Long.valueOf(Duration.ofMillis(Retention.millis(table)).toDays())
                    : null)
        .yesOrNo("IS_INSERTABLE_INTO", _ -> true)
        .alsoAs("IS_TYPED")
        .yesOrNo("IS_TEMPORARY", CatalogObject::isTemporary)
        .yesOrNo("IS_DYNAMIC", table -> table.kind() == ObjectKind.DYNAMIC_TABLE)
        .yesOrNo(
            "IS_ICEBERG",
            table ->
                table.property(Setting.CATALOG) != null
                    || table.property(Setting.BASE_LOCATION) != null)
        .yesOrNo(
            "IS_HYBRID",
            table -> table.definition().equals(new Definition.Unsupported("hybrid tables")))
        .yesOrNo("IS_IMMUTABLE", _ -> false)
        .alsoAs("IS_INTERACTIVE");
  }

  private Listing<CatalogObject> views() {
    return inSchema("TABLE")
        .text("VIEW_DEFINITION", ObjectListings::viewText)
        .text("CHECK_OPTION", _ -> "NONE")
        .yesOrNo("IS_UPDATABLE", _ -> false)
        .alsoAs("INSERTABLE_INTO")
        .yesOrNo(
            "IS_SECURE",
            object -> object.definition() instanceof Definition.View view && view.secure());
  }

  /** A broken view must not hide the columns of everything else. */
  static List<Column> columnsOf(CatalogObject relation, Session session) {
    try {
      return Describe.columnsOf(relation, session);
    } catch (SqlException error) {
      if (error.kind() == SqlException.Kind.UNSUPPORTED) {
        session.readUnknownRows(
            "COLUMNS",
            "A statement read COLUMNS, which lacks those of "
                + relation.fullName()
                + ". "
                + error.getMessage());
      }
      return List.of();
    }
  }

  private Listing<CatalogObject> routines(String word) {
    Listing<Create.Routine> declared =
        new Listing<Create.Routine>()
            .text(
                "ARGUMENT_SIGNATURE",
                tree ->
                    tree.parameters().stream()
                        .map(parameter ->
                            Identifiers.quote(parameter.name().text())
                                + " "
                                + typeText(parameter.type()).replaceFirst("\\(.*", ""))
                        .collect(joining(", ", "(", ")")))
            .text("DATA_TYPE", tree -> tree.returns() == null ? "TABLE" : typeText(tree.returns()))
            .including(
                ColumnListings.type(),
                tree -> Optional.ofNullable(tree.returns()).flatMap(CatalogViews::typeOf))
            .text(word + "_LANGUAGE", Create.Routine::language);
    return withProperties(
            inSchema(word), "RUNTIME_VERSION", "PACKAGES", "HANDLER", "IMPORTS", "API_INTEGRATION")
        .including(declared, routine -> ((Definition.Routine) routine.definition()).tree())
        .text(
            word + "_DEFINITION", routine -> ((Definition.Routine) routine.definition()).bodyText())
        .yesOrNo("IS_EXTERNAL", routine -> routine.property("API_INTEGRATION") != null);
  }

  private static String typeText(TypeName type) {
    return typeOf(type).map(SqlType::toString).orElse(type.name());
  }

  /** Absent for a type that Freshet cannot simulate. */
  private static Optional<SqlType> typeOf(TypeName type) {
    try {
      return Optional.of(Overloads.typeOf(type));
    } catch (SqlException _) {
      return Optional.empty();
    }
  }

  private Listing<CatalogObject> sequences() {
    return inSchema("SEQUENCE")
        .including(ColumnListings.type(), _ -> Optional.of(SqlType.INTEGER))
        .number("START_VALUE", sequence -> Sequences.setting(sequence, "START"))
        .number("INCREMENT", sequence -> Sequences.setting(sequence, "INCREMENT"))
        .yesOrNo("CYCLE_OPTION", _ -> false)
        .including(ObjectListings.sequences(session).inUpperCase(), Function.identity());
  }

  private Listing<CatalogObject> stages() {
    return withProperties(inSchema("STAGE"), "STORAGE_INTEGRATION", "ENDPOINT")
        .text("STAGE_URL", stage -> stage.property(Setting.URL))
        .text(
            "STAGE_TYPE",
            stage -> stage.property(Setting.URL) == null ? "Internal Named" : "External Named")
        .flag(
            "DIRECTORY_ENABLED",
            stage -> Options.of(stage).group("DIRECTORY", session).flag("ENABLE", false));
  }

  private Listing<CatalogObject> formats() {
    Function<CatalogObject, String> type =
        format -> Options.of(format).text("TYPE", "CSV").toUpperCase(Locale.ROOT);
    Listing<CatalogObject> listing = inSchema("FILE_FORMAT").text("FILE_FORMAT_TYPE", type);
    Map.of(
            "RECORD_DELIMITER",
            "\n",
            "FIELD_DELIMITER",
            ",",
            "SKIP_HEADER",
            "0",
            "ESCAPE",
            "NONE",
            "ESCAPE_UNENCLOSED_FIELD",
            "\\",
            "FIELD_OPTIONALLY_ENCLOSED_BY",
            "NONE",
            "NULL_IF",
            "[\\N]",
            "ERROR_ON_COLUMN_COUNT_MISMATCH",
            "true")
        .forEach((name, usual) ->
            listing.text(
                name,
                format ->
                    type.apply(format).equals("CSV")
                        ? Options.of(format).text(name, usual)
                        : format.property(name)));
    Map.of(
            "DATE_FORMAT",
            "AUTO",
            "TIME_FORMAT",
            "AUTO",
            "TIMESTAMP_FORMAT",
            "AUTO",
            "COMPRESSION",
            "AUTO",
            "BINARY_FORMAT",
            "HEX",
            "TRIM_SPACE",
            "false")
        .forEach(
            (name, usual) -> listing.text(name, format -> Options.of(format).text(name, usual)));
    return listing;
  }

  private Listing<CatalogObject> pipes() {
    Function<CatalogObject, Code> copy = pipe -> ((Definition.Pipe) pipe.definition()).copy();
    return inSchema("PIPE")
        .text("DEFINITION", pipe -> copy.apply(pipe).text())
        .yesOrNo(
            "IS_AUTOINGEST_ENABLED",
            pipe -> Boolean.parseBoolean(pipe.property(Setting.AUTO_INGEST)))
        .text(
            "PATTERN",
            pipe ->
                copy.apply(pipe).statement() instanceof Dml.Load load
                    ? Options.of(load.options(), session).text("PATTERN")
                    : null);
  }
}
