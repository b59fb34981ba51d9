package dev.freshet.account.system;

import dev.freshet.account.ddl.Targets;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.query.Prepared;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.SystemRelation;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out DESCRIBE. */
public final class Describe {
  /** The kinds that are described by a row of their SHOW. */
  private static final Set<ObjectKind> LIKE_SHOW =
      Set.of(
          ObjectKind.STREAM,
          ObjectKind.TASK,
          ObjectKind.TASK_GRAPH,
          ObjectKind.ALERT,
          ObjectKind.SEQUENCE,
          ObjectKind.PIPE,
          ObjectKind.WAREHOUSE);

  private Describe() {}

  public static Result run(Ddl.Target target, Session session, Services services) {
    ObjectKind kind = target.kind();
    String statement =
        kind == ObjectKind.WAREHOUSE
            ? "DESCRIBE WAREHOUSE"
            : hasColumns(kind)
                ? "DESCRIBE TABLE"
                : LIKE_SHOW.contains(kind) ? Show.statementFor(kind) : "";
    return DeclaredColumns.shaped(statement, known(target, session, services), session.zone());
  }

  private static boolean hasColumns(ObjectKind kind) {
    return kind != ObjectKind.STREAM && Catalog.namespaceOf(kind) == ObjectKind.TABLE;
  }

  private static Result known(Ddl.Target target, Session session, Services services) {
    ObjectKind kind = target.kind();
    boolean hasColumns = hasColumns(kind);
    SystemRelation system =
        hasColumns && target.name() != null
            ? session.systemView(session.name(target.name()))
            : null;
    if (system != null) {
      return columns(null).of(columnsOf(system.columns()));
    }
    CatalogObject object =
        hasColumns && target.name() != null
            ? session.names().relation(session.name(target.name()))
            : Targets.get(target, session);
    if (!session.account().access().sees(session.context().role(), object)) {
      throw Resolver.missing(kind, object.fullName());
    }
    if (hasColumns) {
      return columns(object.definition() instanceof TableDefinition table ? table : null)
          .of(columnsOf(object, session));
    }
    if (LIKE_SHOW.contains(kind)) {
      return ObjectListings.of(kind, session, services).of(List.of(object));
    }
    return switch (kind) {
      case DATABASE, SCHEMA ->
          ObjectListings.named()
              .text("kind", child -> child.kind().name())
              .of(
                  Show.visible(
                      kind == ObjectKind.DATABASE
                          ? List.of(ObjectKind.SCHEMA)
                          : List.of(ObjectKind.TABLE, ObjectKind.VIEW),
                      object,
                      session));
      case STAGE -> PropertyListings.ofStage(object, session);
      case FILE_FORMAT, INTEGRATION -> PropertyListings.typed(object);
      default -> PropertyListings.plain(object);
    };
  }

  public static Result result(TypedValue id, Session session) {
    return DeclaredColumns.shaped(
        "DESCRIBE TABLE",
        columns(null).of(columnsOf(SystemTables.resultOf(id, session).columns())),
        session.zone());
  }

  static List<Column> columnsOf(CatalogObject relation, Session session) {
    if (relation.definition() instanceof TableDefinition table) {
      return table.columns();
    }
    List<Column> columns = columnsOf(Prepared.read(relation, session).columns());
    return relation.definition() instanceof Definition.View view
        ? columns.stream()
            .map(column -> column.withComment(view.columnComments().get(column.name())))
            .toList()
        : columns;
  }

  static List<Column> columnsOf(List<Result.Heading> headings) {
    return headings.stream()
        .map(heading -> Column.plain(heading.name(), heading.type(), 0))
        .toList();
  }

  private static Listing<Column> columns(@Nullable TableDefinition table) {
    List<String> primaryKey = table == null ? List.of() : table.primaryKey();
    List<String> unique =
        table == null
            ? List.of()
            : table.otherKeys().stream()
                .filter(key -> key.target() == null)
                .flatMap(key -> key.columns().stream())
                .toList();
    return new Listing<Column>()
        .text("name", Column::name)
        .text("type", column -> column.type().toString())
        .text("kind", column -> column.virtual() ? "VIRTUAL" : "COLUMN")
        .text("null?", column -> column.notNull() ? "N" : "Y")
        .text(
            "default",
            column ->
                column.identity() == null
                    ? Objects.toString(column.virtual() ? null : column.defaultValue(), null)
                    : "IDENTITY START "
                        + column.identity().start()
                        + " INCREMENT "
                        + column.identity().step())
        .text("primary key", column -> primaryKey.contains(column.name()) ? "Y" : "N")
        .text("unique key", column -> unique.contains(column.name()) ? "Y" : "N")
        .text(
            "expression",
            column -> Objects.toString(column.virtual() ? column.defaultValue() : null, null))
        .text("comment", Column::comment);
  }
}
