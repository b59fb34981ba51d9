package dev.freshet.query.plan;

import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.run.Execution;
import dev.freshet.sql.tree.Query;
import dev.freshet.storage.Keys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** UNION ALL, or the rows of the left side that INTERSECT or EXCEPT keeps, duplicates and all. */
public record SetOperation(Query.SetOperator operator, Plan left, Plan right) implements Plan {
  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    List<@Nullable Object[]> rows = new ArrayList<>(left.rows(execution));
    List<@Nullable Object[]> others = right.rows(execution);
    switch (operator) {
      case UNION, UNION_ALL -> rows.addAll(others);
      case INTERSECT, EXCEPT -> {
        Set<@Nullable Object> keys = new HashSet<>();
        others.forEach(row -> keys.add(Keys.forGrouping(row)));
        rows.removeIf(
            row -> keys.contains(Keys.forGrouping(row)) == (operator == Query.SetOperator.EXCEPT));
      }
    }
    execution.checkSize(rows.size());
    return rows;
  }

  @Override
  public Plan narrowedBy(Narrowing narrowing) {
    return new SetOperation(operator, left.narrowedBy(narrowing), right.narrowedBy(narrowing));
  }

  @Override
  public Optional<Follower> follower(FollowedTables tables) {
    return operator == Query.SetOperator.UNION_ALL
        ? left.follower(tables).flatMap(first -> right.follower(tables).map(first::plus))
        : Optional.empty();
  }
}
