package dev.freshet.export.migration;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import java.util.Optional;

/** What it takes to give a column another type. */
enum TypeChange {
  NONE,
  /** ALTER COLUMN can do it. */
  IN_PLACE,
  /** ALTER COLUMN can do it, if every value fits in fewer digits. */
  NARROWED,
  /** The rows must be copied, and every value either survives the cast or fails it. */
  EXACT_COPY,
  LOSSY_COPY;

  /** Empty for a type that is not simulated. */
  static Optional<SqlType.Kind> kindOf(ColumnDefinition column) {
    TypeName type = TableShape.typeOf(column);
    try {
      return Optional.of(Types.resolve(type.name(), type.arguments()).kind());
    } catch (SqlException _) {
      return Optional.empty();
    }
  }

  static TypeChange between(ColumnDefinition was, ColumnDefinition column) {
    return between(TableShape.typeOf(was), TableShape.typeOf(column));
  }

  private static TypeChange between(TypeName before, TypeName after) {
    if (Tokens.essence(before.span()).equals(Tokens.essence(after.span()))) {
      return NONE;
    }
    try {
      return between(
          Types.resolve(before.name(), before.arguments()),
          Types.resolve(after.name(), after.arguments()));
    } catch (SqlException _) {
      // Nothing is known of a type that is not simulated.
      return LOSSY_COPY;
    }
  }

  private static TypeChange between(SqlType from, SqlType to) {
    if (from.equals(to)) {
      return NONE;
    }
    boolean sameKind = from.kind() == to.kind();
    return switch (to.kind()) {
      case NUMBER -> {
        if (!sameKind || to.scale() < from.scale()) {
          yield LOSSY_COPY;
        }
        if (to.scale() > from.scale()) {
          yield EXACT_COPY;
        }
        yield to.precision() < from.precision() ? NARROWED : IN_PLACE;
      }
      case TEXT ->
          switch (from.kind()) {
            case TEXT -> to.precision() >= from.precision() ? IN_PLACE : EXACT_COPY;
            case NUMBER, BOOLEAN, DATE -> EXACT_COPY;
            default -> LOSSY_COPY;
          };
      case TIMESTAMP_NTZ -> from.kind() == SqlType.Kind.DATE ? EXACT_COPY : LOSSY_COPY;
      default -> LOSSY_COPY;
    };
  }
}
