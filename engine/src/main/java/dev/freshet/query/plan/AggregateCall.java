package dev.freshet.query.plan;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.Accumulator;
import dev.freshet.query.function.BoundAggregate;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Keys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An aggregate function with its DISTINCT and its WITHIN GROUP order. */
public record AggregateCall(BoundAggregate function, boolean distinct, List<Sort.Key> order) {
  /** The aggregate of the rows that it has been given so far. */
  final class Running {
    private final Execution execution;
    private final Accumulator accumulator = function.accumulator().get();
    private final Operand[] operands = function.arguments().toArray(new Operand[0]);
    private final @Nullable Object[] arguments = new Object[operands.length];
    private final @Nullable Set<@Nullable Object> seen = distinct ? new HashSet<>() : null;
    private final @Nullable List<@Nullable Object[]> unsorted =
        order.isEmpty() ? null : new ArrayList<>();

    Running(Execution execution) {
      this.execution = execution;
    }

    void add(@Nullable Object[] row) {
      if (unsorted == null) {
        accumulate(row);
      } else {
        unsorted.add(row);
      }
    }

    @Nullable Object result() {
      if (unsorted != null) {
        Sort.sorted(unsorted, order, execution).forEach(keyed -> accumulate(keyed.row()));
        unsorted.clear();
      }
      return accumulator.result();
    }

    private void accumulate(@Nullable Object[] row) {
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = operands[i].evaluate(row, execution);
      }
      if (seen == null || seen.add(Keys.forGrouping(arguments))) {
        accumulator.add(arguments);
      }
    }
  }

  Running start(Execution execution) {
    return new Running(execution);
  }
}
