package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Snowflake Scripting statement. Only a block may stand outside a block. */
public sealed interface Script extends Statement {
  /** {@code DECLARE ... BEGIN ... EXCEPTION ... END}. */
  record Block(
      List<Declaration> declarations, List<Statement> body, List<Handler> handlers, Span span)
      implements Script {}

  /** One WHEN of an EXCEPTION section. OTHER is a name like the rest. */
  record Handler(List<Identifier> exceptions, boolean continues, List<Statement> body, Span span) {}

  /** An entry of DECLARE, or a LET in a body. */
  sealed interface Declaration extends Script {
    Identifier name();
  }

  /** A variable. */
  record DeclareVariable(Identifier name, @Nullable TypeName type, @Nullable Value value, Span span)
      implements Declaration {}

  /** A cursor, over a query or over the RESULTSET of that name. */
  record DeclareCursor(
      Identifier name, @Nullable Query query, @Nullable Identifier resultSet, Span span)
      implements Declaration {}

  /** A RESULTSET. */
  record DeclareResultSet(Identifier name, @Nullable Statement statement, Span span)
      implements Declaration {}

  /** An exception. */
  record DeclareException(
      Identifier name, @Nullable Integer number, @Nullable String message, Span span)
      implements Declaration {}

  /** The right-hand side of {@code :=}. */
  sealed interface Value {}

  /** An expression, which may be a subquery. */
  record Computed(Expr expr) implements Value {}

  /** A statement in brackets that is no query, such as CALL, SHOW or EXECUTE IMMEDIATE. */
  record Executed(Statement statement) implements Value {}

  /** {@code name := value}. */
  record Assign(Identifier name, Value value, Span span) implements Script {}

  /** IF, or CASE with or without an operand. */
  record Conditional(
      @Nullable Expr operand, List<Branch> branches, List<Statement> otherwise, Span span)
      implements Script {}

  /** One branch of an IF or a CASE. */
  record Branch(Expr test, List<Statement> body) {}

  /** {@code FOR counter IN from TO to}. */
  record ForRange(
      Identifier counter,
      boolean reverse,
      Expr from,
      Expr to,
      List<Statement> body,
      @Nullable Identifier label,
      Span span)
      implements Script {}

  /** {@code FOR row IN source}: over a cursor, a RESULTSET, or the elements of a value. */
  record ForRows(
      Identifier row, Expr source, List<Statement> body, @Nullable Identifier label, Span span)
      implements Script {
    /** The source if it is a bare name, as a cursor and a RESULTSET must be. */
    public @Nullable Identifier sourceName() {
      return source instanceof Expr.Column(Name name, _) && name.parts().size() == 1
          ? name.parts().getFirst()
          : null;
    }
  }

  /** WHILE, REPEAT ... UNTIL, or with neither condition LOOP. */
  record Loop(
      @Nullable Expr whileTrue,
      List<Statement> body,
      @Nullable Expr until,
      @Nullable Identifier label,
      Span span)
      implements Script {}

  /** BREAK, or if it {@code continues} CONTINUE. */
  record Jump(boolean continues, @Nullable Identifier label, Span span) implements Script {}

  /** RETURN. */
  record Return(@Nullable Expr value, Span span) implements Script {}

  /** {@code RETURN TABLE(rs)} or {@code RETURN TABLE(RESULTSET_FROM_CURSOR(c))}. */
  record ReturnTable(Identifier source, Span span) implements Script {}

  /** RAISE, which with no name throws the current exception again. */
  record Raise(@Nullable Identifier exception, Span span) implements Script {}

  /** OPEN. */
  record Open(Identifier cursor, List<Expr> using, Span span) implements Script {}

  /** FETCH. */
  record Fetch(Identifier cursor, List<Identifier> into, Span span) implements Script {}

  /** CLOSE. */
  record Close(Identifier cursor, Span span) implements Script {}

  /** {@code ASYNC (statement)}, on its own or as the value of a RESULTSET. */
  record Async(Statement statement, Span span) implements Script {}

  /** AWAIT of a RESULTSET's job, or with no name of all jobs. */
  record Await(@Nullable Identifier resultSet, Span span) implements Script {}

  /** CANCEL of a RESULTSET's job. */
  record Cancel(Identifier resultSet, Span span) implements Script {}

  /** A system function that stands as a statement, such as SYSTEM$LOG. */
  record Evaluate(Expr call, Span span) implements Script {}

  /** NULL, the statement that does nothing. */
  record Nothing(Span span) implements Script {}
}
