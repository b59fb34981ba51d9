package dev.freshet.account.table;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.Code;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.util.List;

/** What Snowflake takes as the default of a column. */
final class ColumnDefaults {
  private ColumnDefaults() {}

  /** A default, checked against its column. A sequence in it is pinned to its schema. */
  static Code of(Expr value, String column, SqlType type, Session session) {
    try {
      SqlType given =
          new ExpressionBinder(QueryBinder.contextOf(new Binding(session)), ColumnScope.EMPTY)
              .bind(value)
              .type();
      if (!suits(given, type)) {
        throw ErrorCode.DEFAULT_TYPE
            .error("Default value data type does not match data type for column " + column)
            .withHint("Cast the default to " + type + ".");
      }
    } catch (SqlException error) {
      if (error.kind() != SqlException.Kind.UNSUPPORTED) {
        throw error.at(value.span());
      }
    }
    if (value instanceof Expr.Column sequence && isSequence(value)) {
      List<String> parts = sequence.name().texts();
      return new Code(
          session.names().get(ObjectKind.SEQUENCE, parts.subList(0, parts.size() - 1)).fullName()
              + ".NEXTVAL");
    }
    return Code.of(value);
  }

  static boolean isSequence(Expr value) {
    return value instanceof Expr.Column column && column.name().last().equals("NEXTVAL");
  }

  /** ADD COLUMN takes only NULL, or a bare literal of the column's own kind. */
  static void requireLiteral(Expr value, SqlType type, Session session) {
    Expr unsigned = value instanceof Expr.Negate negative ? negative.operand() : value;
    if (!(unsigned instanceof Expr.Literal)) {
      throw ErrorCode.COMPILATION
          .at(value.span(), "Invalid column default expression [" + value.span().text() + "]")
          .withHint(
              "An added column's default must be a bare literal. Add it without, and UPDATE it.");
    }
    SqlType given = session.constant(value).type();
    boolean ownKind =
        given.kind() == SqlType.Kind.NULL
            || given.kind() == type.kind()
            || (given.isNumeric() && type.isNumeric())
            || (given.kind() == SqlType.Kind.TEXT && type.kind() == SqlType.Kind.VARIANT);
    if (!ownKind) {
      throw Coercions.typeMismatch(given, type).at(value.span());
    }
  }

  private static boolean suits(SqlType given, SqlType column) {
    boolean isText = given.kind() == SqlType.Kind.TEXT;
    boolean refused =
        switch (column.kind()) {
          case NUMBER, FLOAT, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> isText;
          case DATE, TIME -> isText || given.isTimestamp();
          case TEXT -> given.isNumeric() || given.isTemporal();
          case BOOLEAN, VARIANT -> given.isNumeric();
          default -> false;
        };
    return !refused
        && (Coercions.isImplicit(given, column)
            || (isText && column.kind() == SqlType.Kind.VARIANT));
  }
}
