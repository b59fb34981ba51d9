package dev.freshet.query.plan;

import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows whose keys equal some fixed values. The lookup is made once in an execution, which is
 * what keeps a correlated subquery from reading its table again for each outer row.
 */
public record Probe(
    Plan input, List<Operand> keys, List<Operand> values, Execution.Cell<Lookup> cell)
    implements Plan {
  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    Object key = RowOperations.matchKey(values, Execution.NO_ROW, execution);
    return key == null
        ? List.of()
        : execution.once(cell, () -> input.lookup(execution, keys)).find(key);
  }

  /** Its lookup is kept for the execution, and so cannot be narrowed anew. */
  @Override
  public Plan narrowedBy(Narrowing narrowing) {
    return narrowing.leavesFew() ? asFilter().narrowedBy(narrowing) : this;
  }

  @Override
  public Optional<Follower> follower(FollowedTables tables) {
    return asFilter().follower(tables);
  }

  private Plan asFilter() {
    Evaluator matches =
        (row, environment) -> {
          Object key = RowOperations.matchKey(keys, row, environment);
          return key != null
              && key.equals(RowOperations.matchKey(values, Execution.NO_ROW, environment));
        };
    return new Filter(input, List.of(new Operand(SqlType.BOOLEAN, matches)));
  }
}
