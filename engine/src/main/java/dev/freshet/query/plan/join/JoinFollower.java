package dev.freshet.query.plan.join;

import dev.freshet.query.delta.Delta;
import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows an inner or a left join: it joins each side's changes to the other side. */
record JoinFollower(Join join, Follower left, Follower right, FollowedTables tables)
    implements Follower {
  @Override
  public Optional<Delta> next() {
    return left.next()
        .flatMap(ofLeft ->
            right.next().map(ofRight -> fromLeft(ofLeft.net()).plus(fromRight(ofRight.net()))));
  }

  /** What the left's changes do, with the right as it is now. */
  private Delta fromLeft(Delta changes) {
    return changes.through(rows -> join.rowsFor(rows, tables.now()));
  }

  /** What the right's changes do, with the left as it was. */
  private Delta fromRight(Delta changes) {
    if (changes.isEmpty()) {
      return changes;
    }
    List<@Nullable Object[]> touched =
        join.leftRowsFor(
            Stream.concat(changes.removed().stream(), changes.added().stream()).toList(),
            tables.before());
    // A left row may gain or lose its last match, which the changed rows alone do not tell.
    return join.keepsUnmatched()
        ? new Delta(join.rowsFor(touched, tables.before()), join.rowsFor(touched, tables.now()))
        : changes.through(rows -> join.rowsFor(touched, rows, tables.now()));
  }
}
