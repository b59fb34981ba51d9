package dev.freshet.query.plan;

import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.run.Execution;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are worked out once, however often a statement reads them.
 *
 * @param repeatable whether working them out again would give the same rows
 */
public record SharedRows(
    Plan source, boolean repeatable, Execution.Cell<List<@Nullable Object[]>> cell)
    implements Plan {
  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    return execution.once(cell, () -> source.rows(execution));
  }

  @Override
  public Plan narrowedBy(Narrowing narrowing) {
    return repeatable && source.rowByRow().isPresent() ? source.narrowedBy(narrowing) : this;
  }

  @Override
  public Optional<Follower> follower(FollowedTables tables) {
    return source.follower(tables);
  }
}
