package dev.freshet.query.delta;

import java.util.Optional;
import java.util.function.UnaryOperator;

/** Tells how a plan's rows change each time that its {@link FollowedTables} advance. */
@FunctionalInterface
public interface Follower {
  /** Gives nothing, and is of no more use, if only the whole plan can tell. */
  Optional<Delta> next();

  default Follower then(UnaryOperator<Delta> step) {
    return () -> next().map(step);
  }

  /** Follows the rows of both plans together, as UNION ALL has them. */
  default Follower plus(Follower other) {
    return () -> next().flatMap(first -> other.next().map(first::plus));
  }
}
