package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. The span of one in brackets includes them. */
public sealed interface Expr {
  Span span();

  /** The kinds of literal. */
  enum LiteralKind {
    NULL,
    BOOLEAN,
    NUMBER,
    TEXT,
    BINARY
  }

  /** Operators with two operands. */
  enum Operator {
    OR,
    AND,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    DISTINCT,
    NOT_DISTINCT,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    MODULO,
    CONCAT
  }

  /** The text is TRUE or FALSE, the digits, the string with escapes read, or the hex digits. */
  record Literal(LiteralKind kind, String text, Span span) implements Expr {}

  /** A column, an alias, a Scripting variable, a date part or {@code sequence.NEXTVAL}. */
  record Column(Name name, Span span) implements Expr {}

  /** {@code $1} or {@code t.$1}. */
  record Positional(@Nullable Name qualifier, int position, Span span) implements Expr {}

  /** {@code $name}, upper case and without the sign. */
  record SessionVariable(String name, Span span) implements Expr {}

  /**
   * {@code :name}, folded and without the colon. The n-th {@code ?} of a statement is named "n".
   */
  record Bind(String name, Span span) implements Expr {}

  /** Also wraps the negated form of IS NULL, IN, BETWEEN, LIKE and EXISTS. */
  record Not(Expr operand, Span span) implements Expr {}

  /** A leading minus. A leading plus leaves no node. */
  record Negate(Expr operand, Span span) implements Expr {}

  /** An operator between two operands. */
  record Binary(Operator operator, Expr left, Expr right, Span span) implements Expr {}

  /** {@code x IS NULL}. */
  record IsNull(Expr operand, Span span) implements Expr {}

  /** {@code x BETWEEN low AND high}. */
  record Between(Expr operand, Expr low, Expr high, Span span) implements Expr {}

  /** {@code x IN (a, b)}. */
  record InList(Expr operand, List<Expr> items, Span span) implements Expr {}

  /** {@code x > ALL (query)} or {@code x = ANY (query)}, which is also how IN is given. */
  record Quantified(Expr operand, Operator operator, boolean all, Query query, Span span)
      implements Expr {}

  /** {@code EXISTS (query)}. */
  record Exists(Query query, Span span) implements Expr {}

  /** A query that gives one value. */
  record Subquery(Query query, Span span) implements Expr {}

  /** CASE, with an operand or without. */
  record Case(@Nullable Expr operand, List<When> whens, @Nullable Expr otherwise, Span span)
      implements Expr {}

  /** One branch of a CASE. */
  record When(Expr test, Expr result) {}

  /** CAST, {@code ::}, TRY_CAST (which is {@code lenient}) or {@code DATE '...'}. */
  record Cast(Expr operand, TypeName type, boolean lenient, Span span) implements Expr {}

  /**
   * A function call. Special syntax is given as the call that it means: LIKE, ILIKE and RLIKE (an
   * escape comes third; ANY and ALL become OR and AND), a path step as GET, EXTRACT as DATE_PART,
   * {@code POSITION(a IN b)}, COLLATE, {@code [...]} as ARRAY_CONSTRUCT, {@code {...}} as
   * OBJECT_CONSTRUCT, a bare CURRENT_TIMESTAMP and its kin, and the prefixes PRIOR,
   * CONNECT_BY_ROOT, RUNNING and FINAL.
   */
  record Call(Name function, List<Argument> arguments, CallOptions options, Span span)
      implements Expr {}

  /** An argument, named if written {@code name => value}. */
  record Argument(@Nullable Identifier name, Expr value) {}

  /** What only aggregate and window functions take. */
  record CallOptions(
      boolean distinct,
      boolean ignoreNulls,
      List<Query.Ordering> withinGroup,
      @Nullable Window over) {
    public static final CallOptions NONE = new CallOptions(false, false, List.of(), null);
  }

  /** The content of {@code OVER (...)}. */
  record Window(List<Expr> partitionBy, List<Query.Ordering> orderBy, @Nullable Frame frame) {}

  /** A ROWS or RANGE frame. */
  record Frame(boolean range, FrameEdge start, FrameEdge end) {}

  /** Which way the edge of a frame lies from the current row. */
  enum Direction {
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING
  }

  /** One end of a frame. With no distance it is UNBOUNDED, or the current row. */
  record FrameEdge(Direction direction, @Nullable Expr distance) {}

  /** {@code *} or {@code t.*}, in a select list or as an argument. */
  record Star(
      @Nullable Name qualifier,
      @Nullable String ilike,
      List<Identifier> exclude,
      List<Query.Item> replace,
      List<Rename> rename,
      Span span)
      implements Expr {}

  /** {@code RENAME from AS to} after a star. */
  record Rename(Identifier from, Identifier to) {}

  /** {@code INTERVAL '1 day, 2 hours'}. {@code INTERVAL '1' DAY} has the text "1 DAY". */
  record Interval(String text, Span span) implements Expr {}

  /** {@code (a, b)}. */
  record Tuple(List<Expr> items, Span span) implements Expr {}

  /** {@code (a INT, b) -> body}, as an argument. */
  record Lambda(List<LambdaParameter> parameters, Expr body, Span span) implements Expr {}

  /** A parameter of a lambda, which need not have a type. */
  record LambdaParameter(Identifier name, @Nullable TypeName type) {}

  /** DEFAULT, in VALUES or SET. */
  record Default(Span span) implements Expr {}

  /**
   * Valid syntax with no node of its own, such as a class's method. The feature names it in the
   * refusal.
   */
  record Unsupported(String feature, Span span) implements Expr {}
}
