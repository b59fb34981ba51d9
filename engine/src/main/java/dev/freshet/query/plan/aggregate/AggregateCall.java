package dev.freshet.query.plan.aggregate;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Accumulator;
import dev.freshet.query.function.declare.BoundAggregate;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.plan.Sort;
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
  public final class Running {

    private final Accumulator accumulator = function.accumulator().get();
    private final Operand[] operands = function.arguments().toArray(new Operand[0]);
    private final @Nullable Object[] arguments = new Object[operands.length];
    private final @Nullable Set<@Nullable Object> seen = distinct ? new HashSet<>() : null;
    private final @Nullable List<@Nullable Object[]> unsorted =
        order.isEmpty() ? null : new ArrayList<>();

    public void add(@Nullable Object[] row, Execution execution) {
      if (unsorted == null) {
        accumulate(row, execution);
      } else {
        unsorted.add(row);
      }
    }

    /** Takes a row back, if it can. */
    boolean remove(@Nullable Object[] row, Execution execution) {
      return seen == null && unsorted == null && accumulator.remove(argumentsOf(row, execution));
    }

    boolean ignoresOrder() {
      return seen == null && accumulator.ignoresOrder();
    }

    public @Nullable Object result(Execution execution) {
      if (unsorted != null) {
        Sort.sorted(unsorted, order, execution)
            .forEach(keyed -> accumulate(keyed.row(), execution));
        unsorted.clear();
      }
      return accumulator.result();
    }

    private void accumulate(@Nullable Object[] row, Execution execution) {
      @Nullable Object[] values = argumentsOf(row, execution);
      if (seen == null || seen.add(Keys.forGrouping(values))) {
        accumulator.add(values);
      }
    }

    private @Nullable Object[] argumentsOf(@Nullable Object[] row, Execution execution) {
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = operands[i].evaluate(row, execution);
      }
      return arguments;
    }
  }

  /** This aggregate of only the rows that pass a test. */
  public AggregateCall onlyWhere(Operand test) {
    List<Operand> arguments = new ArrayList<>();
    for (Operand argument : function.arguments()) {
      arguments.add(Operators.caseWhen(List.of(test), List.of(argument), null));
    }
    arguments.add(test);
    return new AggregateCall(
        new BoundAggregate(
            function.type(), arguments, () -> new Tested(function.accumulator().get())),
        distinct,
        order);
  }

  /** Passes on the rows whose last argument is true, without it. */
  private record Tested(Accumulator inner) implements Accumulator {
    @Override
    public void add(@Nullable Object[] arguments) {
      if (arguments[arguments.length - 1] instanceof Boolean passes && passes) {
        inner.add(RowOperations.resized(arguments, arguments.length - 1));
      }
    }

    @Override
    public @Nullable Object result() {
      return inner.result();
    }
  }

  public Running start() {
    return new Running();
  }
}
