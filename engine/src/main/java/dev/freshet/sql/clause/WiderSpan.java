package dev.freshet.sql.clause;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;

/** Copies a node with a wider span, which takes in the brackets round it. */
final class WiderSpan {
  private WiderSpan() {}

  static Expr of(Expr expr, Span span) {
    return switch (expr) {
      case Expr.Literal e -> new Expr.Literal(e.kind(), e.text(), span);
      case Expr.Column e -> new Expr.Column(e.name(), span);
      case Expr.Positional e -> new Expr.Positional(e.qualifier(), e.position(), span);
      case Expr.SessionVariable e -> new Expr.SessionVariable(e.name(), span);
      case Expr.Bind e -> new Expr.Bind(e.name(), span);
      case Expr.Not e -> new Expr.Not(e.operand(), span);
      case Expr.Negate e -> new Expr.Negate(e.operand(), span);
      case Expr.Binary e -> new Expr.Binary(e.operator(), e.left(), e.right(), span);
      case Expr.IsNull e -> new Expr.IsNull(e.operand(), span);
      case Expr.Between e -> new Expr.Between(e.operand(), e.low(), e.high(), span);
      case Expr.InList e -> new Expr.InList(e.operand(), e.items(), span);
      case Expr.Quantified e ->
          new Expr.Quantified(e.operand(), e.operator(), e.all(), e.query(), span);
      case Expr.Exists e -> new Expr.Exists(e.query(), span);
      case Expr.Subquery e -> new Expr.Subquery(e.query(), span);
      case Expr.Case e -> new Expr.Case(e.operand(), e.whens(), e.otherwise(), span);
      case Expr.Cast e -> new Expr.Cast(e.operand(), e.type(), e.lenient(), span);
      case Expr.Call e -> new Expr.Call(e.function(), e.arguments(), e.options(), span);
      case Expr.Star e ->
          new Expr.Star(e.qualifier(), e.ilike(), e.exclude(), e.replace(), e.rename(), span);
      case Expr.Interval e -> new Expr.Interval(e.text(), span);
      case Expr.Tuple e -> new Expr.Tuple(e.items(), span);
      case Expr.Lambda e -> new Expr.Lambda(e.parameters(), e.body(), span);
      case Expr.Default _ -> new Expr.Default(span);
      case Expr.Unsupported e -> new Expr.Unsupported(e.feature(), span);
    };
  }

  static Query of(Query query, Span span) {
    return switch (query) {
      case Query.Select q -> select(q, q.tail(), span);
      case Query.SetOperation q ->
          new Query.SetOperation(q.operator(), q.byName(), q.left(), q.right(), span);
      case Query.Ordered q -> new Query.Ordered(q.query(), q.tail(), span);
      case Query.With q -> new Query.With(q.ctes(), q.body(), span);
      case Query.Values q -> new Query.Values(q.rows(), span);
    };
  }

  /** The SELECT with a tail, which is known to be its own only once no set operator follows. */
  static Query.Select select(Query.Select q, Query.Tail tail, Span span) {
    return new Query.Select(
        q.distinct(),
        q.items(),
        q.into(),
        q.from(),
        q.where(),
        q.groupBy(),
        q.having(),
        q.qualify(),
        tail,
        span);
  }
}
