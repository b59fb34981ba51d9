package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constraint, whether written on a column or on the table. */
public record Constraint(
    Kind kind,
    @Nullable Identifier name,
    List<Identifier> columns,
    @Nullable Expr check,
    @Nullable Target target,
    boolean rely,
    Span span) {
  /** What a foreign key refers to. With no columns, that is the table's primary key. */
  public record Target(Name table, List<Identifier> columns) {}

  /** Only CHECK is enforced. */
  public enum Kind {
    PRIMARY_KEY,
    UNIQUE,
    FOREIGN_KEY,
    CHECK
  }
}
