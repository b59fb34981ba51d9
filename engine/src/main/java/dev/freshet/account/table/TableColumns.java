package dev.freshet.account.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns column definitions and constraints into those of a table. */
public final class TableColumns {
  private TableColumns() {}

  static Column of(ColumnDefinition column, SqlType type, int slot, Session session) {
    Expr value = column.defaultValue();
    return new Column(
        column.name().text(),
        type,
        column.notNull(),
        value == null ? null : ColumnDefaults.of(value, column.name().text(), type, session),
        column.identity(),
        column.comment(),
        slot,
        null,
        column.unsupported(),
        false);
  }

  /** A column whose type is not a query's to give. */
  static Column declared(ColumnDefinition column, List<Column> earlier, int slot, Session session) {
    return column.computed() == null
        ? of(column, declaredType(column, session), slot, session)
        : VirtualColumnRules.define(column, earlier, slot, session);
  }

  public static SqlType declaredType(ColumnDefinition column, Session session) {
    if (column.type() == null) {
      throw ErrorCode.SYNTAX.at(column.span(), "Column " + column.name().text() + " needs a type.");
    }
    return Overloads.typeOf(column.type(), session);
  }

  /** A table with one more constraint. Of a key, only its NOT NULL is enforced. */
  static TableDefinition constrained(
      TableDefinition table,
      CatalogObject schema,
      String tableName,
      Constraint constraint,
      Session session) {
    List<String> named =
        constraint.columns().stream().map(column -> get(table, column).name()).toList();
    String given = constraint.name() == null ? null : constraint.name().text();
    Function<TableDefinition.@Nullable KeyTarget, TableDefinition> withKey =
        target ->
            table.withOtherKeys(
                Stream.concat(
                        table.otherKeys().stream(),
                        Stream.of(new TableDefinition.Key(named, given, constraint.rely(), target)))
                    .toList());
    return switch (constraint.kind()) {
      case UNIQUE -> withKey.apply(null);
      case FOREIGN_KEY ->
          targetOf(requireNonNull(constraint.target()), schema, tableName, session)
              .map(withKey)
              .orElse(table);
      case PRIMARY_KEY -> {
        if (!table.primaryKey().isEmpty()) {
          throw ErrorCode.COMPILATION.at(
              constraint.span(), "primary key already exists for the table");
        }
        yield table
            .withKey(new TableDefinition.Key(named, given, constraint.rely(), null))
            .withColumns(
                table.columns().stream()
                    .map(
                        column -> named.contains(column.name()) ? column.withNotNull(true) : column)
                    .toList());
      }
      case CHECK -> {
        List<TableDefinition.Check> checks = new ArrayList<>(table.checks());
        String name = requireNonNullElse(given, "SYS_CONSTRAINT_" + (checks.size() + 1));
        checks.add(new TableDefinition.Check(name, Code.of(requireNonNull(constraint.check()))));
        yield table.withChecks(checks);
      }
    };
  }

  /** A key does nothing, so one that refers to a table outside the design is just left out. */
  private static Optional<TableDefinition.KeyTarget> targetOf(
      Constraint.Target target, CatalogObject schema, String ownName, Session session) {
    List<String> columns = target.columns().stream().map(Identifier::text).toList();
    try {
      List<String> name = session.name(target.table());
      if (name.getLast().equals(ownName)
          && session.names().container(ObjectKind.TABLE, name).equals(schema)) {
        return Optional.of(new TableDefinition.KeyTarget(null, columns));
      }
      return session
          .names()
          .find(ObjectKind.TABLE, name)
          .filter(table -> table.definition() instanceof TableDefinition)
          .map(table ->
              new TableDefinition.KeyTarget(
                  table.id(), columns.equals(table.table().primaryKey()) ? List.of() : columns));
    } catch (SqlException _) {
      return Optional.empty();
    }
  }

  static Column get(TableDefinition table, Identifier name) {
    return table
        .column(name.text())
        .orElseThrow(() ->
            ErrorCode.INVALID_IDENTIFIER
                .at(name.span(), "invalid identifier '" + name.text() + "'")
                .suggesting(name.text(), table.columnNames()));
  }

  public static void requireDistinct(List<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw ErrorCode.COMPILATION.error("duplicate column name '" + name + "'");
      }
    }
  }

  /** Snowflake changes a type only where no stored value would have to be rewritten. */
  static void requireChangeable(Column column, SqlType to) {
    SqlType from = column.type();
    boolean allowed =
        from.equals(to)
            || (from.kind() == to.kind()
                && from.scale() == to.scale()
                && (from.kind() == SqlType.Kind.NUMBER || to.precision() >= from.precision()));
    if (!allowed) {
      throw ErrorCode.COMPILATION.error(
          "cannot change column " + column.name() + " from type " + from + " to " + to);
    }
  }
}
