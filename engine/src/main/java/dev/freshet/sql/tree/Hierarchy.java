package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** START WITH and CONNECT BY, which apply to all of a FROM clause. */
public record Hierarchy(Relation input, @Nullable Expr startWith, Expr connectBy, Span span)
    implements Relation.Reshaped {

  @Override
  public String keyword() {
    return "CONNECT BY";
  }

  @Override
  public List<Expr> expressions() {
    return startWith == null ? List.of(connectBy) : List.of(startWith, connectBy);
  }
}
