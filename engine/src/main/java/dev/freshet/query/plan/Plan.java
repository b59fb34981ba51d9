package dev.freshet.query.plan;

import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A reusable recipe for rows. Callers must not change the list that it gives. */
@FunctionalInterface
public interface Plan {
  List<@Nullable Object[]> rows(Execution execution);

  /** Hands over the same rows, without holding them all if it need not. */
  default void forEach(Execution execution, RowSink sink) {
    sink.accept(rows(execution));
  }

  /** Whether {@link #lookup} finds rows by these keys without reading the others. */
  default boolean isIndexedBy(List<Operand> keys) {
    return false;
  }

  /** How many rows lie behind the index. Meaningful only for a plan that has one. */
  default int indexedRows() {
    return 0;
  }

  default Lookup lookup(Execution execution, List<Operand> keys) {
    return Lookup.hashing(rows(execution), keys, execution);
  }

  /** This plan for one row of a table at a time, if that is how it works. */
  default Optional<RowByRow> rowByRow() {
    return Optional.empty();
  }

  /** This plan with only the rows that pass all the tests. */
  default Plan where(List<Conjunct> tests) {
    Plan input = this;
    for (Conjunct test : tests) {
      for (Narrowing narrowing : test.narrowings()) {
        input = input.narrowedBy(narrowing);
      }
    }
    return tests.isEmpty() ? this : new Filter(input, tests.stream().map(Conjunct::test).toList());
  }

  /** This plan, free to leave out the rows that a narrowing does not want. */
  default Plan narrowedBy(Narrowing narrowing) {
    return this;
  }

  /** Whether it reads only a table's changes, or the rows that match some. */
  default boolean hasFewRows(Execution execution) {
    return false;
  }

  /** What follows its rows on from now, if anything can. They must depend on the tables alone. */
  default Optional<Follower> follower(FollowedTables tables) {
    return Optional.empty();
  }
}
