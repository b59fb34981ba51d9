package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something in a FROM clause. */
public sealed interface Relation {
  Span span();

  /** {@code AS name (columns)}. */
  record Alias(Identifier name, List<Identifier> columns) {}

  /** A table, view, stream or CTE. After {@code ->>}, {@code $1} is a table of that name. */
  record Table(
      Name name,
      @Nullable Changes changes,
      @Nullable TimePoint at,
      @Nullable Alias alias,
      Span span)
      implements Relation {}

  /** {@code CHANGES (INFORMATION => ...)}, and the END that follows the table's AT. */
  record Changes(boolean appendOnly, @Nullable TimePoint end) {}

  /** A query in brackets, or VALUES. */
  record Derived(Query query, boolean lateral, @Nullable Alias alias, Span span)
      implements Relation {}

  /** {@code TABLE(f(...))} or {@code LATERAL f(...)}. */
  record TableFunction(Expr.Call call, @Nullable Alias alias, Span span) implements Relation {}

  /** The files of a stage, with as many columns as the highest {@code $n} of the statement. */
  record Staged(
      Location location, List<Property> options, int columns, @Nullable Alias alias, Span span)
      implements Relation {}

  /** {@code DIRECTORY(@stage)}. */
  record Directory(Location location, @Nullable Alias alias, Span span) implements Relation {}

  /** {@code DYNAMIC_TABLE_REFRESH_BOUNDARY(name)}. */
  record Boundary(Table input, Span span) implements Relation {}

  /** {@code ERROR_TABLE(name)}. */
  record Errors(Table input, Span span) implements Relation {}

  /** The kinds of join. */
  enum JoinKind {
    CROSS,
    INNER,
    LEFT,
    RIGHT,
    FULL
  }

  /**
   * Two relations joined.
   *
   * @param match the MATCH_CONDITION of an ASOF join, whose kind is LEFT
   */
  record Join(
      JoinKind kind,
      boolean natural,
      Relation left,
      Relation right,
      @Nullable Expr on,
      List<Identifier> using,
      @Nullable Expr match,
      Span span)
      implements Relation {}

  /** SAMPLE, of a number of {@code rows} or else of a percentage. */
  record Sample(Relation input, Expr size, boolean rows, @Nullable Expr seed, Span span)
      implements Relation {}

  /** A clause that makes new rows from those of one relation. */
  sealed interface Reshaped extends Relation permits Hierarchy, Pivot, Unpivot, MatchRecognize {
    Relation input();

    /** The clause as SQL spells it, such as "CONNECT BY". */
    String keyword();

    /** The expressions that it computes over its input. */
    List<Expr> expressions();
  }

  /** Valid syntax with no node of its own, such as RESAMPLE, and what it reads if known. */
  record Unsupported(String feature, List<Relation> inputs, Span span) implements Relation {}
}
