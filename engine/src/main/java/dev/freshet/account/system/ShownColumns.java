package dev.freshet.account.system;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;

/** The rows of SHOW COLUMNS, which drivers read. */
final class ShownColumns {

  private ShownColumns() {}

  static Result columns(List<CatalogObject> relations, Predicate<String> like, Session session) {
    Listing<Column> ofColumn =
        new Listing<Column>()
            .text("column_name", Column::name)
            .text("data_type", ShownColumns::typeAsJson)
            .text("null?", column -> column.notNull() ? "NOT_NULL" : "true")
            .text(
                "default",
                column -> Objects.toString(column.virtual() ? null : column.defaultValue(), ""))
            .text("kind", column -> column.virtual() ? "VIRTUAL_COLUMN" : "COLUMN")
            .text(
                "expression",
                column -> Objects.toString(column.virtual() ? column.defaultValue() : null, ""))
            .text("comment", column -> requireNonNullElse(column.comment(), ""))
            .text(
                "autoincrement",
                column ->
                    column.identity() == null
                        ? ""
                        : "IDENTITY START "
                            + column.identity().start()
                            + " INCREMENT "
                            + column.identity().step());
    return new Listing<Map.Entry<CatalogObject, Column>>()
        .including(table(), Map.Entry::getKey)
        .including(ofColumn, Map.Entry::getValue)
        .of(
            relations.stream()
                .flatMap(relation ->
                    CatalogViews.columnsOf(relation, session).stream()
                        .filter(column -> like.test(column.name()))
                        .map(column -> Map.entry(relation, column)))
                .toList());
  }

  private static String typeAsJson(Column column) {
    SqlType type = column.type().kind() == SqlType.Kind.NULL ? SqlType.TEXT : column.type();
    String size =
        switch (type.kind()) {
          case TEXT, BINARY ->
              ",\"length\":%s,\"byteLength\":%s,\"fixed\":false"
                  .formatted(type.precision(), type.byteLength());
          default ->
              type.kind() == SqlType.Kind.NUMBER || type.hasTimeOfDay()
                  ? ",\"precision\":%s,\"scale\":%s".formatted(type.precision(), type.scale())
                  : "";
        };
    return "{\"type\":\"%s\"%s,\"nullable\":%s}"
        .formatted(type.internalName(), size, !column.notNull());
  }

  private static Listing<CatalogObject> table() {
    return ObjectListings.named()
        .alsoAs("table_name")
        .including(ObjectListings.place(ObjectKind.TABLE), Function.identity());
  }
}
