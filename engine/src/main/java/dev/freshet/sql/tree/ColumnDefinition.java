package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/**
 * A column in CREATE TABLE or ALTER TABLE.
 *
 * @param type absent where the query of a CREATE TABLE AS gives it
 * @param computed the expression after AS
 * @param unsupported a clause that would change results and is not simulated, such as "masking
 *     policies" or "collations"
 */
public record ColumnDefinition(
    Identifier name,
    @Nullable TypeName type,
    boolean notNull,
    @Nullable Expr defaultValue,
    @Nullable Expr computed,
    @Nullable Identity identity,
    @Nullable String comment,
    @Nullable String collation,
    @Nullable String unsupported,
    Span span) {
  /** AUTOINCREMENT or IDENTITY. */
  public record Identity(long start, long step) {}
}
