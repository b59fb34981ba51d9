package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code PIVOT (aggregate AS suffix FOR column IN (values) DEFAULT ON NULL (otherwise))}. */
public record Pivot(
    Relation input,
    Expr.Call aggregate,
    @Nullable Identifier suffix,
    Expr column,
    Headings values,
    @Nullable Expr otherwise,
    Relation.@Nullable Alias alias,
    Span span)
    implements Relation.Reshaped {

  /** The values that become columns. */
  public sealed interface Headings {}

  /** Constants, each with or without a name for its column. */
  public record Listed(List<Query.Item> items) implements Headings {}

  /** ANY: all that the input holds. */
  public record Any(List<Query.Ordering> orderBy) implements Headings {}

  /** All that a query gives. */
  public record Queried(Expr.Subquery subquery) implements Headings {}

  @Override
  public String keyword() {
    return "PIVOT";
  }

  @Override
  public List<Expr> expressions() {
    List<Expr> all = new ArrayList<>(List.of(aggregate, column));
    switch (values) {
      case Listed listed -> listed.items().forEach(item -> all.add(item.expr()));
      case Any any -> any.orderBy().forEach(key -> all.add(key.expr()));
      case Queried queried -> all.add(queried.subquery());
    }
    if (otherwise != null) {
      all.add(otherwise);
    }
    return all;
  }
}
