package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MATCH_RECOGNIZE.
 *
 * @param definitions each a condition, with its symbol as the alias
 */
public record MatchRecognize(
    Relation input,
    List<Expr> partitionBy,
    List<Query.Ordering> orderBy,
    List<Query.Item> measures,
    Output output,
    Skip skip,
    RowPattern pattern,
    List<Query.Item> definitions,
    Relation.@Nullable Alias alias,
    Span span)
    implements Relation.Reshaped {

  /** ONE ROW PER MATCH, and the three forms of ALL ROWS PER MATCH. */
  public enum Output {
    ONE_ROW,
    SHOW_EMPTY_MATCHES,
    OMIT_EMPTY_MATCHES,
    WITH_UNMATCHED_ROWS
  }

  /** Where the search goes on after a match. */
  public enum SkipTo {
    PAST_LAST_ROW,
    NEXT_ROW,
    FIRST,
    LAST
  }

  /** AFTER MATCH SKIP. FIRST and LAST have a symbol. */
  public record Skip(SkipTo to, @Nullable Identifier symbol) {}

  @Override
  public String keyword() {
    return "MATCH_RECOGNIZE";
  }

  @Override
  public List<Expr> expressions() {
    List<Expr> all = new ArrayList<>(partitionBy);
    orderBy.forEach(key -> all.add(key.expr()));
    measures.forEach(measure -> all.add(measure.expr()));
    definitions.forEach(definition -> all.add(definition.expr()));
    return all;
  }
}
