package dev.freshet.check.model;

import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.value.SqlType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the trial deployment found out: the analysis of each statement, and each table's columns.
 */
public final class Analyses {
  private final Map<Statement, Analysis> byStatement = new IdentityHashMap<>();
  private final Map<Expr, Term> terms = new IdentityHashMap<>();
  private final Map<ObjectId, Analysis> byDefinition = new HashMap<>();
  private final Map<ObjectId, List<Column>> columns = new HashMap<>();

  private final Set<ObjectId> incremental = new HashSet<>();

  public void add(Statement statement, Analysis analysis) {
    byStatement.put(statement, analysis);
    terms.putAll(analysis.terms());
  }

  /** Notes what a view, a dynamic table or a stream reads. */
  public void addDefinition(ObjectId object, Analysis analysis) {
    byDefinition.put(object, analysis);
    terms.putAll(analysis.terms());
  }

  public void addColumns(ObjectId table, List<Column> listed) {
    columns.put(table, listed);
  }

  public void addIncremental(ObjectId dynamicTable) {
    incremental.add(dynamicTable);
  }

  public boolean isIncremental(ObjectId dynamicTable) {
    return incremental.contains(dynamicTable);
  }

  public Analysis of(Statement statement) {
    return byStatement.getOrDefault(statement, Analysis.empty());
  }

  /** All that a view, a dynamic table or a stream reads, through views and SQL functions. */
  public List<ObjectId> readBy(ObjectId object) {
    return byDefinition.getOrDefault(object, Analysis.empty()).reads().stream()
        .map(Analysis.Read::id)
        .filter(id -> id.family() != ObjectKind.FUNCTION && !id.equals(object))
        .toList();
  }

  public List<Column> columnsOf(ObjectId table) {
    return columns.getOrDefault(table, List.of());
  }

  /** What an expression computes, which is unknown if it could not be bound. */
  public Term termOf(Expr expr) {
    if (expr instanceof Expr.Literal literal && literal.kind() == Expr.LiteralKind.BOOLEAN) {
      return new Term.Constant(Boolean.valueOf(literal.text()), SqlType.BOOLEAN);
    }
    return terms.getOrDefault(expr, new Term.Unknown(SqlType.NULL));
  }
}
