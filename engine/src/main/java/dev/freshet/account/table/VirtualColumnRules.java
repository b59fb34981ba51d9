package dev.freshet.account.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What Snowflake asks of a virtual column, and of the columns that it is computed from. */
final class VirtualColumnRules {
  private VirtualColumnRules() {}

  /** A virtual column, which may name those before it. */
  static Column define(ColumnDefinition tree, List<Column> earlier, int slot, Session session) {
    Expr expression = requireNonNull(tree.computed());
    String name = tree.name().text();
    if (tree.defaultValue() != null || tree.identity() != null) {
      throw ErrorCode.COMPILATION.at(
          tree.span(), "Virtual column " + name + " cannot have a default.");
    }
    SqlType declared = tree.type() == null ? null : TableColumns.declaredType(tree, session);
    try {
      SqlType found = typeOf(expression, name, earlier, session);
      if (declared != null && !fits(found, declared)) {
        throw ErrorCode.COMPILATION.at(
            expression.span(),
            "Data type of virtual column does not match the data type of its expression for column '%s'. Expected %s, found %s."
                .formatted(name, declared, found));
      }
      return TableColumns.of(tree, requireNonNullElse(declared, found), slot, session)
          .computedAs(Code.of(expression));
    } catch (SqlException error) {
      if (error.kind() != SqlException.Kind.UNSUPPORTED) {
        throw error;
      }
      return TableColumns.of(tree, requireNonNullElse(declared, SqlType.VARIANT), slot, session)
          .computedAs(Code.of(expression))
          .needing("the expression " + expression.span().text());
    }
  }

  static void requireNoConstraints(TableDefinition table) {
    for (Column column : table.columns()) {
      if (column.virtual() && column.notNull()) {
        throw ErrorCode.COMPILATION.error(
            "Cannot set NOT NULL constraint on virtual column " + column.name() + ".");
      }
    }
  }

  /** The first virtual column that is computed from a column. */
  static Optional<Column> dependentOn(TableDefinition table, Identifier name) {
    return table.columns().stream()
        .filter(Column::virtual)
        .filter(column ->
            Trees.expressions(requireNonNull(column.defaultValue()).expression()).stream()
                .anyMatch(part ->
                    part instanceof Expr.Column named && named.name().last().equals(name.text())))
        .findFirst();
  }

  private static SqlType typeOf(
      Expr expression, String name, List<Column> earlier, Session session) {
    List<Field> fields = new ArrayList<>();
    for (Column column : earlier) {
      fields.add(
          new Field(
              List.of(),
              column.name(),
              column.type(),
              fields.size(),
              Field.Visibility.PLAIN,
              column.unsupported(),
              new Term.Unknown(column.type())));
    }
    var binding = new Binding(session);
    Operand value =
        new ExpressionBinder(QueryBinder.contextOf(binding), new ColumnScope(fields, fields.size()))
            .bind(expression);
    String invalid = null;
    if (!binding.recorder().reads().isEmpty() || binding.cellCount() > 0) {
      invalid = "a subquery, a variable or a user's function";
    } else if (Stream.of(Term.Kind.CLOCK, Term.Kind.CHANCE, Term.Kind.SESSION)
        .anyMatch(value.term()::calls)) {
      invalid = "a non-deterministic function";
    }
    if (invalid != null) {
      throw ErrorCode.COMPILATION.at(
          expression.span(),
          "Invalid usage of " + invalid + " in " + name + " virtual column definition.");
    }
    return value.type();
  }

  private static boolean fits(SqlType found, SqlType declared) {
    return found.kind() == declared.kind()
        || found.kind() == SqlType.Kind.NULL
        || (found.isNumeric() && declared.isNumeric())
        || (found.isTemporal() && declared.isTemporal())
        || (found.isSemiStructured() && declared.isSemiStructured());
  }
}
