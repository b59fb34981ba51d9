package dev.freshet.query.dml;

import static java.util.Objects.requireNonNull;

import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.Functions;
import dev.freshet.value.SqlType;
import java.util.List;

/** How a kind of statement converts a value to its column's type. */
enum Conversion {
  /** Along any implicit cast, as COPY does. */
  IMPLICIT,
  /** As INSERT does. */
  STRICT,
  /** As UPDATE and MERGE do, which also read a constant text as JSON. */
  STRICT_OR_JSON;

  Operand apply(Operand value, SqlType type) {
    if (this == STRICT_OR_JSON && type.isSemiStructured() && isConstantText(value)) {
      return Coercions.cast(
          requireNonNull(Functions.scalar("PARSE_JSON")).bind(List.of(value)), type);
    } else if (this != IMPLICIT && !Coercions.isAssignable(value.type(), type)) {
      throw Coercions.typeMismatch(value.type(), type);
    }
    return Coercions.assign(value, type);
  }

  private static boolean isConstantText(Operand value) {
    return value.type().kind() == SqlType.Kind.TEXT
        && (value.term() instanceof Term.Constant || value.term() instanceof Term.Variable);
  }
}
