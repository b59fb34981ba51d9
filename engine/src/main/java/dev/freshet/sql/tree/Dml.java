package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes rows. */
public sealed interface Dml extends Statement {
  /** INSERT into one table, of VALUES or any other query. */
  record Insert(boolean overwrite, Name table, List<Identifier> columns, Query source, Span span)
      implements Dml {}

  /** INSERT ALL or INSERT FIRST. An unconditional one has a single branch, with no condition. */
  record MultiInsert(
      boolean overwrite,
      boolean first,
      List<Branch> branches,
      List<Into> otherwise,
      Query source,
      Span span)
      implements Dml {}

  /** {@code WHEN condition THEN INTO ... INTO ...}. */
  record Branch(@Nullable Expr condition, List<Into> targets) {}

  /** {@code INTO table (columns) VALUES (values)}; either list may be empty. */
  record Into(Name table, List<Identifier> columns, List<Expr> values) {}

  /** UPDATE, with or without FROM. */
  record Update(
      Relation.Table target,
      List<Assignment> assignments,
      @Nullable Relation from,
      @Nullable Expr where,
      Span span)
      implements Dml {}

  /** {@code column = value}; the column may be qualified. */
  record Assignment(Name column, Expr value) {}

  /** DELETE, with or without USING. */
  record Delete(Relation.Table target, @Nullable Relation using, @Nullable Expr where, Span span)
      implements Dml {}

  /** TRUNCATE, of a table or of its ERROR_TABLE. */
  record Truncate(Name table, boolean ofErrors, boolean ifExists, Span span) implements Dml {}

  /**
   * COPY INTO a table.
   *
   * @param transform the query that stands round {@code from}, if there is one
   */
  record Load(
      Name table,
      List<Identifier> columns,
      Location from,
      @Nullable Query transform,
      List<Property> options,
      Span span)
      implements Dml {}

  /** COPY INTO a stage. A table after FROM is given as a query of all of it. */
  record Unload(
      Location into, Query source, @Nullable Expr partition, List<Property> options, Span span)
      implements Dml {}

  /** MERGE. */
  record Merge(
      Relation.Table target, Relation source, Expr on, List<MergeClause> clauses, Span span)
      implements Dml {}

  /** One WHEN of a MERGE. */
  sealed interface MergeClause {
    @Nullable Expr condition();

    Span span();
  }

  /** With no assignments, UPDATE ALL BY NAME. */
  record MergeUpdate(@Nullable Expr condition, List<Assignment> assignments, Span span)
      implements MergeClause {}

  /** WHEN MATCHED THEN DELETE. */
  record MergeDelete(@Nullable Expr condition, Span span) implements MergeClause {}

  /** With no values, INSERT ALL BY NAME. */
  record MergeInsert(
      @Nullable Expr condition, List<Identifier> columns, List<Expr> values, Span span)
      implements MergeClause {}
}
