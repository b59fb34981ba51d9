package dev.freshet.account.system;

import dev.freshet.account.session.Listing;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The rows of the views of columns and constraints, and the way in which views describe a type. */
final class ColumnListings {

  private record Described<T>(T relation, Column column, long position) {}

  private record Constraint(
      CatalogObject table, String name, String type, @Nullable String clause) {}

  private ColumnListings() {}

  static <T> Result columns(
      Listing<T> names, List<T> relations, Function<T, List<Column>> columnsOf) {
    List<Described<T>> all = new ArrayList<>();
    for (T relation : relations) {
      long position = 0;
      for (Column column : columnsOf.apply(relation)) {
        all.add(new Described<>(relation, column, ++position));
      }
    }
    return new Listing<Described<T>>()
        .including(column(), Described::column)
        .number("ORDINAL_POSITION", Described::position)
        .including(names, Described::relation)
        .of(all);
  }

  private static Listing<Column> column() {
    Function<Column, Optional<ColumnDefinition.Identity>> identity =
        column -> Optional.ofNullable(column.identity());
    return new Listing<Column>()
        .text("COLUMN_NAME", Column::name)
        .text(
            "COLUMN_DEFAULT",
            column -> Objects.toString(column.virtual() ? null : column.defaultValue(), null))
        .yesOrNo("IS_NULLABLE", column -> !column.notNull())
        .including(type(), column -> Optional.of(column.type()))
        .yesOrNo("IS_SELF_REFERENCING", _ -> false)
        .yesOrNo("IS_IDENTITY", column -> column.identity() != null)
        .text("IDENTITY_GENERATION", column -> column.identity() == null ? null : "BY DEFAULT")
        .number(
            "IDENTITY_START",
            column -> identity.apply(column).map(ColumnDefinition.Identity::start).orElse(null))
        .number(
            "IDENTITY_INCREMENT",
            column -> identity.apply(column).map(ColumnDefinition.Identity::step).orElse(null))
        .text("COMMENT", Column::comment)
        .text("KIND", column -> column.virtual() ? "VIRTUAL_COLUMN" : "COLUMN");
  }

  static Listing<Optional<SqlType>> type() {
    Predicate<SqlType> isText = type -> type.kind() == SqlType.Kind.TEXT;
    Predicate<SqlType> isNumber = type -> type.kind() == SqlType.Kind.NUMBER;
    return new Listing<Optional<SqlType>>()
        .text(
            "DATA_TYPE",
            type ->
                type.map(known -> known.kind() == SqlType.Kind.NULL ? "TEXT" : known.kind().name())
                    .orElse(null))
        .number("CHARACTER_MAXIMUM_LENGTH", measure(isText, SqlType::precision))
        .number("CHARACTER_OCTET_LENGTH", measure(isText, SqlType::byteLength))
        .number("NUMERIC_PRECISION", measure(isNumber, SqlType::precision))
        .number("NUMERIC_PRECISION_RADIX", measure(isNumber, _ -> 10))
        .number("NUMERIC_SCALE", measure(isNumber, SqlType::scale))
        .number("DATETIME_PRECISION", measure(SqlType::hasTimeOfDay, SqlType::scale));
  }

  private static Function<Optional<SqlType>, @Nullable Long> measure(
      Predicate<SqlType> applies, ToLongFunction<SqlType> amount) {
    return type -> type.filter(applies).map(amount::applyAsLong).orElse(null);
  }

  static Result constraints(
      Listing<CatalogObject> names, List<CatalogObject> tables, boolean onlyChecks) {
    List<Constraint> all = new ArrayList<>();
    for (CatalogObject object : tables) {
      if (object.definition() instanceof TableDefinition table) {
        if (!onlyChecks && !table.primaryKey().isEmpty()) {
          all.add(new Constraint(object, table.key().nameIn(object), "PRIMARY KEY", null));
        }
        table.otherKeys().stream()
            .filter(_ -> !onlyChecks)
            .forEach(key ->
                all.add(
                    new Constraint(
                        object,
                        key.nameIn(object),
                        key.target() == null ? "UNIQUE" : "FOREIGN KEY",
                        null)));
        table
            .checks()
            .forEach(check ->
                all.add(new Constraint(object, check.name(), "CHECK", check.condition().text())));
      }
    }
    return new Listing<Constraint>()
        .text("CONSTRAINT_CATALOG", item -> item.table().parent().parent().name())
        .text("CONSTRAINT_SCHEMA", item -> item.table().parent().name())
        .text("CONSTRAINT_TABLE", item -> item.table().name())
        .text("CONSTRAINT_NAME", Constraint::name)
        .text("CONSTRAINT_TYPE", Constraint::type)
        .text("CHECK_CLAUSE", Constraint::clause)
        .yesOrNo("ENFORCED", item -> item.clause() != null)
        .text("COMMENT", _ -> null)
        .including(names, Constraint::table)
        .of(all);
  }
}
