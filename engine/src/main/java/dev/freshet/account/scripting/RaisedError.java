package dev.freshet.account.scripting;

import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Script;
import org.jspecify.annotations.Nullable;

/** An error on its way through blocks, with what their handlers match it by. */
final class RaisedError extends RuntimeException {
  static final String STATEMENT_ERROR = "STATEMENT_ERROR";
  static final String EXPRESSION_ERROR = "EXPRESSION_ERROR";

  private final String type;
  private final SqlException error;
  private final Frame.@Nullable DeclaredException declared;
  private final Span place;

  RaisedError(String type, SqlException error, Span place) {
    this(type, error, null, place);
  }

  private RaisedError(
      String type, SqlException error, Frame.@Nullable DeclaredException declared, Span place) {
    super(null, null, false, false);
    this.type = type;
    this.error = error;
    this.declared = declared;
    this.place = place;
  }

  static RaisedError raised(Frame.DeclaredException declared, Span place) {
    return new RaisedError(
        declared.name(),
        new SqlException(String.valueOf(declared.number()), "P0001", declared.message()),
        declared,
        place);
  }

  boolean isCaughtBy(Script.Handler handler, Frame frame) {
    return handler.exceptions().stream()
        .map(Identifier::text)
        .anyMatch(name ->
            name.equals("OTHER")
                || (declared == null ? name.equals(type) : frame.find(name) == declared));
  }

  /** Declares SQLCODE, SQLERRM and SQLSTATE for a handler. */
  void describeIn(Frame frame) {
    frame.set("SQLCODE", TypedValue.integer(Long.parseLong(error.code())));
    frame.set("SQLERRM", TypedValue.text(error.getMessage()));
    frame.set("SQLSTATE", TypedValue.text(error.sqlState()));
  }

  /** The error as the caller of a block sees it. Lines count from the block's first. */
  SqlException uncaught(Span block) {
    int line = place.source() == block.source() ? place.line() - block.line() + 1 : place.line();
    return error
        .prefixed(
            "Uncaught exception of type '%s' on line %s at position %s : "
                .formatted(type, line, place.column() - 1))
        .at(place);
  }
}
