package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code UNPIVOT (value FOR name IN (columns))}.
 *
 * @param columns each a column, with the text that stands for it if that is not its name
 */
public record Unpivot(
    Relation input,
    boolean includeNulls,
    Identifier value,
    Identifier name,
    List<Query.Item> columns,
    Relation.@Nullable Alias alias,
    Span span)
    implements Relation.Reshaped {

  @Override
  public String keyword() {
    return "UNPIVOT";
  }

  @Override
  public List<Expr> expressions() {
    return columns.stream().map(Query.Item::expr).toList();
  }
}
